//! Categories as columns of 0 and 1.

use std::collections::BTreeMap;

use aula_base::wording::{counted, listed_names, quoted};
use aula_base::{
    Column, Error, FeatureKind, Features, Finding, FindingCode, Result, Schema, SparseMatrix,
    TrainingRows, Transform, Transformer, Validate, check, find_name,
};
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::output::{check_width, dense_features, positions_of, replace_columns};
use super::statistics::level_totals;

/// Replaces each column of categories by a column of 0 and 1 for each level in the training rows, named `sex=male`.
///
/// Other columns pass through, and a missing cell stays missing. A level that the training rows lacked is coded as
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
    sparse: bool,
    /// Pairs of a column's name and its reference level's.
    reference_levels: Vec<(String, String)>,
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

    /// Whether the output is sparse, so that its size follows the rows and not the number of levels.
    ///
    /// A level that the training rows lacked, and a missing cell, are then 0 in every column. Under a penalty that is
    /// near the average level, but with a reference level it is that level.
    #[must_use]
    pub fn sparse(mut self, sparse: bool) -> Self {
        self.sparse = sparse;
        self
    }

    /// Leaves out this level of this column, so that the other levels' coefficients are measured from it.
    #[must_use]
    pub fn reference_level(mut self, column: impl Into<String>, level: impl Into<String>) -> Self {
        self.reference_levels.push((column.into(), level.into()));
        self
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<OneHotTransform> {
        if let Some(most) = self.max_levels {
            check::at_least("max_levels", most, 1)?;
        }
        let schema = rows.features().schema();
        let references = self.find_references(rows)?;
        let mut level_shares = vec![Vec::new(); schema.n_columns()];
        for (position, column) in schema.columns().iter().enumerate() {
            if let Some(levels) = column.levels() {
                let totals = level_totals(rows, position, levels.len());
                level_shares[position] = self.shares(totals, references.get(&position).copied());
            }
        }
        Ok(OneHotTransform {
            schema: schema.clone(),
            drop_first: self.drop_first,
            level_shares,
            references: references.into_iter().collect(),
            sparse: self.sparse,
        })
    }

    /// The position of each chosen reference level, by its column's position.
    fn find_references(&self, rows: &TrainingRows<'_>) -> Result<BTreeMap<usize, usize>> {
        let schema = rows.features().schema();
        let mut references = BTreeMap::new();
        for (column, level) in &self.reference_levels {
            let position = schema.position(column)?;
            let column = quoted(column);
            let Some(levels) = schema.columns()[position].levels() else {
                return Err(Error::InvalidData(format!(
                    "column {column} is not a category, so it has no reference level; read it as a category, or \
                     leave it out of `OneHot::reference_level`"
                )));
            };
            let reference = find_name(&format!("{column} level"), level, levels)?;
            if level_totals(rows, position, levels.len())[reference] == 0.0 {
                return Err(Error::InvalidData(format!(
                    "no training row has {} in column {column}, so nothing can be measured from it; \
                     choose a commoner level with `OneHot::reference_level`",
                    quoted(level)
                )));
            }
            references.insert(position, reference);
        }
        Ok(references)
    }

    /// Each level's share of the rows, where the levels past `max_levels` have none. A reference is always kept.
    fn shares(&self, mut totals: Vec<f64>, reference: Option<usize>) -> Vec<f64> {
        let mut ranking: Vec<usize> = (0..totals.len()).collect();
        ranking.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        ranking.sort_by_key(|&level| Some(level) != reference);
        for &level in ranking.iter().skip(self.max_levels.unwrap_or(usize::MAX)) {
            totals[level] = 0.0;
        }
        let sum = totals.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        totals.into_iter().map(|total| total / sum).collect()
    }
}

impl Transformer for OneHot {
    type Transform = OneHotTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<OneHotTransform> {
        self.fitted(&rows.into())
    }
}

/// A fitted [`OneHot`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OneHotTransform {
    schema: Schema,
    drop_first: bool,
    /// For each column, each level's share of the training rows.
    level_shares: Vec<Vec<f64>>,
    /// The positions of a column and of its chosen reference level, for each that has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    references: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sparse: bool,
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
            if column.levels().is_some() {
                let levels = self.coded_levels(position).into_iter();
                sources.extend(levels.map(|level| (position, Some(level))));
            } else {
                sources.push((position, None));
            }
        }
        sources
    }

    /// The position of the level that was left out of the column at `position`, as its reference.
    pub fn reference(&self, position: usize) -> Option<usize> {
        let mut references = self.references.iter();
        if let Some(&(_, chosen)) = references.find(|(column, _)| *column == position) {
            return Some(chosen);
        }
        let shares = self.level_shares.get(position)?;
        let first_seen = shares.iter().position(|&share| share > 0.0);
        first_seen.filter(|_| self.drop_first)
    }

    /// The columns that it gives.
    pub fn output_schema(&self) -> Result<Schema> {
        let output = |(position, level): (usize, Option<usize>)| match level {
            Some(level) => self.level_column(position, level),
            None => self.schema.columns()[position].clone(),
        };
        Schema::new(self.sources().into_iter().map(output))
    }

    /// A finding for each column in which these rows hold a level that the training rows lacked.
    pub fn unseen_levels(&self, features: impl Into<Features>) -> Result<Vec<Finding>> {
        let rows = TrainingRows::from(self.schema.align(&features.into())?);
        let positions = 0..self.schema.n_columns();
        let findings = positions.filter_map(|position| self.unseen_in_column(&rows, position));
        Ok(findings.collect())
    }

    fn unseen_in_column(&self, rows: &TrainingRows<'_>, position: usize) -> Option<Finding> {
        let column = &rows.features().schema().columns()[position];
        let levels = column.levels()?;
        let mut names = Vec::new();
        let mut n_rows = 0;
        for (level, &total) in level_totals(rows, position, levels.len())
            .iter()
            .enumerate()
        {
            if total > 0.0 && !self.was_seen(position, level) {
                names.push(&levels[level]);
                n_rows += total as usize;
            }
        }
        if names.is_empty() {
            return None;
        }
        let treatment = match (self.sparse, self.reference(position)) {
            (false, _) => "an average of the known levels",
            (true, None) => "none of the known levels",
            (true, Some(_)) => "the reference level",
        };
        let message = format!(
            "column {} holds {} in {}, rare or absent in the training rows; that counts as {treatment}, so check \
             the spelling, or fit again with such rows",
            quoted(column.name()),
            listed_names(&names),
            counted(n_rows, "row"),
        );
        Some(Finding::new(FindingCode::UnseenCategory, message).with_columns([column.name()]))
    }

    fn was_seen(&self, position: usize, level: usize) -> bool {
        let share = self.level_shares[position].get(level);
        share.is_some_and(|&share| share > 0.0)
    }

    /// The levels of one category that get a column.
    fn coded_levels(&self, position: usize) -> Vec<usize> {
        let reference = self.reference(position);
        (0..self.level_shares[position].len())
            .filter(|&level| self.was_seen(position, level) && Some(level) != reference)
            .collect()
    }

    fn level_column(&self, position: usize, level: usize) -> Column {
        let column = &self.schema.columns()[position];
        let levels = column.levels().unwrap_or_default();
        Column::number(format!("{}={}", column.name(), levels[level]))
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        let categories = positions_of(&self.schema, &[FeatureKind::Category]);
        if !self.sparse {
            let widths = categories.iter().map(|&at| self.coded_levels(at).len());
            check_width(
                &features,
                "the coded categories",
                widths.sum(),
                "code them with `OneHot::sparse(true)`, keep fewer levels with `OneHot::max_levels`, or leave out \
                 the column with the most",
            )?;
        }
        let mut replacements = Vec::new();
        for position in categories {
            replacements.push((position, self.code_category(&features, position)?));
        }
        replace_columns(&features, replacements)
    }

    fn code_category(&self, features: &Features, position: usize) -> Result<Features> {
        let levels = self.coded_levels(position);
        let columns = levels.iter().map(|&at| self.level_column(position, at));
        let cells = features.cells_of(position);
        let column_of = |cell: f64| levels.binary_search(&(cell as usize)).ok();

        if self.sparse {
            let rows = cells.iter().map(|&cell| {
                let column = column_of(cell).filter(|_| !cell.is_nan());
                column.map(|column| (column, 1.0))
            });
            let matrix = SparseMatrix::from_rows(levels.len(), rows)?;
            return Features::from_sparse(matrix, Schema::new(columns)?);
        }
        let shares = &self.level_shares[position];
        let average: Array1<f64> = levels.iter().map(|&level| shares[level]).collect();
        let mut values = Array2::zeros((cells.len(), levels.len()));
        for (mut coded, &cell) in values.rows_mut().into_iter().zip(&cells) {
            if cell.is_nan() {
                coded.fill(f64::NAN);
            } else if !self.was_seen(position, cell as usize) {
                coded.assign(&average);
            } else if let Some(column) = column_of(cell) {
                coded[column] = 1.0;
            }
        }
        dense_features(values, columns)
    }
}

impl Transform for OneHotTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for OneHotTransform {
    fn validate(&self) -> Result<()> {
        let columns = self.schema.columns().iter();
        let n_levels = columns.map(|column| column.levels().map_or(0, <[String]>::len));
        check::consistent(
            self.level_shares.iter().map(Vec::len).eq(n_levels),
            "the categories' levels",
        )?;
        let is_level = |&(position, level): &(usize, usize)| {
            position < self.level_shares.len() && self.was_seen(position, level)
        };
        check::consistent(self.references.iter().all(is_level), "the reference levels")
    }
}
