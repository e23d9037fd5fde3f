//! Categories as columns of 0 and 1.

use aula_base::{
    Column, Features, Finding, FindingCode, Result, Schema, TrainingRows, Transform, Transformer,
    Validate, check,
};
use serde::{Deserialize, Serialize};

use super::{level_totals, map_rows};
use crate::solvers::listed_names;

/// Replaces each column of categories by a column of 0 and 1 for each level in the training rows, named `sex=male`.
///
/// Columns of numbers pass through, and a missing cell stays missing. A level that the training rows lacked is coded as
/// their average: each column gets its level's share. [`OneHotTransform::unseen_levels`] names such levels.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Column, Features, Schema, Transformer, ndarray::array};
///
/// let schema = Schema::new([Column::category("sex", ["female", "male"])])?;
/// let features = Features::new(array![[1.0], [0.0]]).with_schema(schema)?;
/// let (_, coded) = aula::models::OneHot::new().drop_first(true).fit_transform(features)?;
/// assert_eq!(coded.schema().names(), ["sex=male"]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
pub struct OneHot {
    drop_first: bool,
    max_levels: Option<usize>,
}

impl OneHot {
    /// One column for every level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to leave out each category's first level, as the reference. An unpenalised fit needs that.
    #[must_use]
    pub fn drop_first(mut self, drop_first: bool) -> Self {
        self.drop_first = drop_first;
        self
    }

    /// Codes only this many of each category's levels, the commonest. The others count as unseen.
    #[must_use]
    pub fn max_levels(mut self, max_levels: usize) -> Self {
        self.max_levels = Some(max_levels);
        self
    }

    fn forget_rare_levels(&self, totals: &mut [f64]) {
        let mut commonest_first: Vec<usize> = (0..totals.len()).collect();
        commonest_first.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        commonest_first
            .iter()
            .skip(self.max_levels.unwrap_or(usize::MAX))
            .for_each(|&level| totals[level] = 0.0);
    }
}

impl Transformer for OneHot {
    type Transform = OneHotTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<OneHotTransform> {
        self.max_levels
            .map_or(Ok(()), |most| check::at_least("max_levels", most, 1))?;
        let rows = rows.into();
        let schema = rows.features().schema().clone();
        let shares_of = |(position, column): (usize, &Column)| {
            let mut totals = column.levels().map_or_else(Vec::new, |levels| {
                level_totals(&rows, position, levels.len())
            });
            self.forget_rare_levels(&mut totals);
            let sum = totals.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            totals.into_iter().map(|total| total / sum).collect()
        };
        let level_shares = schema.columns().iter().enumerate().map(shares_of).collect();
        Ok(OneHotTransform {
            schema,
            drop_first: self.drop_first,
            level_shares,
        })
    }
}

/// A fitted [`OneHot`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OneHotTransform {
    schema: Schema,
    drop_first: bool,
    /// For each column, each level's share of the training rows.
    level_shares: Vec<Vec<f64>>,
}

impl OneHotTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// For each column that it gives, the position of the column that it comes from and, for a category, of the level.
    pub fn sources(&self) -> Vec<(usize, Option<usize>)> {
        let mut sources = Vec::new();
        for (position, column) in self.schema.columns().iter().enumerate() {
            let Some(levels) = column.levels() else {
                sources.push((position, None));
                continue;
            };
            let seen = (0..levels.len()).filter(|&level| self.was_seen(position, level));
            sources.extend(
                seen.skip(self.drop_first.into())
                    .map(|level| (position, Some(level))),
            );
        }
        sources
    }

    /// The position of the level that was left out of the column at `position`, as its reference.
    pub fn reference(&self, position: usize) -> Option<usize> {
        self.level_shares
            .get(position)
            .filter(|_| self.drop_first)?
            .iter()
            .position(|&share| share > 0.0)
    }

    /// The columns that it gives.
    pub fn output_schema(&self) -> Result<Schema> {
        let output = |(position, level): (usize, Option<usize>)| {
            let column = &self.schema.columns()[position];
            match column.levels().zip(level) {
                Some((levels, level)) => {
                    Column::number(format!("{}={}", column.name(), levels[level]))
                }
                None => column.clone(),
            }
        };
        Schema::new(self.sources().into_iter().map(output))
    }

    /// A finding for each column in which these rows hold a level that the training rows lacked.
    pub fn unseen_levels(&self, features: impl Into<Features>) -> Result<Vec<Finding>> {
        let features = self.schema.align(&features.into())?;
        let finding = |(position, column): (usize, &Column)| {
            let levels = column.levels()?;
            let totals = level_totals(&(&features).into(), position, levels.len());
            let unseen: Vec<usize> = (0..levels.len())
                .filter(|&level| totals[level] > 0.0 && !self.was_seen(position, level))
                .collect();
            let names: Vec<&str> = unseen.iter().map(|&level| levels[level].as_str()).collect();
            let count: f64 = unseen.iter().map(|&level| totals[level]).sum();
            let message = format!(
                "column `{}` holds {} in {count} {}, rare or absent in the training rows; that counts as an average of the known \
                 levels, so check the spelling, or fit again with such rows",
                column.name(),
                listed_names(&names),
                if count == 1.0 { "row" } else { "rows" },
            );
            (count > 0.0).then(|| {
                Finding::new(FindingCode::UnseenCategory, message).with_columns([column.name()])
            })
        };
        Ok(features
            .schema()
            .columns()
            .iter()
            .enumerate()
            .filter_map(finding)
            .collect())
    }

    fn was_seen(&self, column: usize, level: usize) -> bool {
        self.level_shares[column]
            .get(level)
            .is_some_and(|&share| share > 0.0)
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        if self
            .schema
            .columns()
            .iter()
            .all(|column| column.levels().is_none())
        {
            return Ok(features);
        }
        let sources = self.sources();
        map_rows(&features, self.output_schema()?, |row, coded| {
            for (coded, &(column, level)) in coded.iter_mut().zip(&sources) {
                let cell = row[column];
                *coded = match level.filter(|_| !cell.is_nan()) {
                    None => cell,
                    Some(level) if self.was_seen(column, cell as usize) => {
                        f64::from(cell as usize == level)
                    }
                    Some(level) => self.level_shares[column][level],
                };
            }
        })
    }
}

impl Transform for OneHotTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for OneHotTransform {
    fn validate(&self) -> Result<()> {
        let n_levels = self
            .schema
            .columns()
            .iter()
            .map(|column| column.levels().map_or(0, <[String]>::len));
        check::consistent(
            self.level_shares.iter().map(Vec::len).eq(n_levels),
            "the categories' levels",
        )
    }
}
