//! Which steps each recipe takes, and in what order.

use aula_base::{
    Column, Error, FeatureKind, Features, Result, TrainingRows, Transform, Transformer,
};
use aula_data::levels::{are_many, are_phrases};
use aula_models::{
    ByColumn, ColumnSelector, DateParts, Impute, Interactions, MissingIndicator, OneHot,
    PolynomialFeatures, PolynomialFeaturesTransform, RobustScaler, StandardScaler,
};

use super::parts::Part;
use super::{Preprocessing, Recipe};
use crate::modelling::any::{Step, fit_savable};
use crate::{AnyTransform, SavableTransform};

/// Hours, weekdays and months take 40 columns as levels, which is too many for fewer rows than this.
const FEWEST_ROWS_FOR_DATE_LEVELS: usize = 1_000;

/// Past either size, the columns of a linear model's levels are sparse.
const MOST_DENSE_LEVELS: usize = 1_000;
const MOST_DENSE_CELLS: usize = 20_000_000;

/// The steps that are fitted so far, and the rows as those steps leave them.
struct Fitted<'a> {
    transform: AnyTransform,
    rows: TrainingRows<'a>,
}

impl Fitted<'_> {
    fn then(self, step: &impl Transformer<Transform: SavableTransform>) -> Result<Self> {
        let (transform, features) = fit_savable(step, self.rows.clone())?;
        self.with(transform, features)
    }

    fn with(self, later: AnyTransform, features: Features) -> Result<Self> {
        Ok(Self {
            transform: self.transform.then(later),
            rows: self.rows.with_features(features)?,
        })
    }

    fn features(&self) -> &Features {
        self.rows.features()
    }

    fn columns(&self) -> &[Column] {
        self.features().schema().columns()
    }

    fn has(&self, kind: FeatureKind) -> bool {
        self.columns().iter().any(|column| column.kind() == kind)
    }
}

impl Preprocessing {
    pub(super) fn fit_steps(&self, rows: TrainingRows<'_>) -> Result<(AnyTransform, Features)> {
        let start = Fitted {
            transform: AnyTransform::default(),
            rows,
        };
        let fitted = match &self.untouched {
            Some(column) => self.fit_all_but(column, start)?,
            None if self.recipe == Recipe::Nothing && !self.has_products() => start,
            None => self.fit_every_column(start)?,
        };
        let features = fitted.features().clone();
        Ok((fitted.transform, features))
    }

    fn fit_all_but<'a>(&self, untouched: &str, fitted: Fitted<'a>) -> Result<Fitted<'a>> {
        let schema = fitted.features().schema();
        let mut others = schema.names();
        others.remove(schema.position(untouched)?);
        let for_others = Self {
            untouched: None,
            ..self.clone()
        };
        let steps = ByColumn::new(others, for_others);
        fitted.then(&steps)
    }

    fn fit_every_column<'a>(&self, mut fitted: Fitted<'a>) -> Result<Fitted<'a>> {
        if fitted.has(FeatureKind::Date) {
            let date_parts = self.date_parts(fitted.features().n_rows());
            fitted = fitted.then(&date_parts)?;
        }
        if let Some(parts) = self.wide_parts(&fitted) {
            return fitted.then(&parts);
        }
        if let Some(parts) = self.narrowing_parts(&fitted) {
            fitted = fitted.then(&parts)?;
        }
        if self.recipe == Recipe::Native && !self.has_products() {
            return Ok(fitted);
        }
        self.fit_numbers_and_levels(fitted)
    }

    fn has_products(&self) -> bool {
        self.degree != 1 || !self.interactions.is_empty()
    }

    /// Whether the learner is linear in the columns, and can take them sparse.
    fn may_be_sparse(&self) -> bool {
        self.recipe == Recipe::Sparse && !self.has_products()
    }

    fn is_for_trees(&self) -> bool {
        matches!(self.recipe, Recipe::Trees | Recipe::Native)
    }

    fn date_parts(&self, n_rows: usize) -> DateParts {
        let is_linear = self.recipe == Recipe::Sparse && self.degree == 1;
        if self.is_for_trees() {
            DateParts::numbers()
        } else if is_linear && n_rows >= FEWEST_ROWS_FOR_DATE_LEVELS {
            DateParts::levels()
        } else {
            DateParts::cycles()
        }
    }

    /// A sparse column for every level and every term, if the learner can take them and the table needs them.
    fn wide_parts(&self, fitted: &Fitted<'_>) -> Option<ByColumn<Part>> {
        let can_be_wide =
            self.may_be_sparse() && self.is_penalised && self.reference_levels.is_empty();
        let is_wide = |column: &Column| is_text(column) || has_many_levels(column);
        if !can_be_wide || !fitted.columns().iter().any(is_wide) {
            return None;
        }
        let numbers = Part::Numbers {
            scale: self.scale,
            centre: self.centre && fitted.features().sparse().is_none(),
        };
        let mut parts: Vec<(ColumnSelector, Part)> = vec![
            (FeatureKind::Number.into(), numbers),
            (FeatureKind::Category.into(), Part::Levels),
        ];
        for column in fitted.columns() {
            if is_text(column) || has_many_phrases(column) {
                parts.push((column.name().into(), Part::Terms));
            }
        }
        Some(parts.into_iter().collect())
    }

    /// A few numbers in place of each text, and of each category whose levels are too many for a column each.
    fn narrowing_parts(&self, fitted: &Fitted<'_>) -> Option<ByColumn<Part>> {
        let has_target = fitted.rows.target().is_some();
        let mut parts = Vec::new();
        for column in fitted.columns() {
            let name = column.name();
            if is_text(column) {
                parts.push((name, if has_target { Part::Score } else { Part::Terms }));
            } else if has_target && self.encodes(column, fitted.features()) {
                parts.push((name, Part::MeanTarget));
                if self.is_for_trees() && has_many_phrases(column) {
                    parts.push((name, Part::Score));
                }
            }
        }
        (!parts.is_empty()).then(|| parts.into_iter().collect())
    }

    /// Whether a column is target-encoded. One that the user has named in a term keeps its levels.
    fn encodes(&self, column: &Column, features: &Features) -> bool {
        let Some(levels) = column.levels().filter(|levels| are_many(levels)) else {
            return false;
        };
        let with_reference = self.reference_levels.iter().map(|(name, _)| name.as_str());
        let factors = self.interactions.iter().flat_map(|term| term.split('*'));
        let schema = features.schema();
        let mut named = with_reference
            .chain(factors)
            .map(|name| schema.position(name));
        if named.any(|found| found.is_ok_and(|at| schema.columns()[at].name() == column.name())) {
            return false;
        }
        let are_mostly_lone_rows = 2 * levels.len() > features.n_rows();
        !self.may_be_sparse() || are_mostly_lone_rows
    }

    /// Imputes, codes the levels, multiplies and scales.
    fn fit_numbers_and_levels<'a>(&self, mut fitted: Fitted<'a>) -> Result<Fitted<'a>> {
        let stays_sparse = self.may_be_sparse() && fitted.features().sparse().is_some();
        let is_robust = self.is_robust && !stays_sparse;
        if is_robust {
            let scaler = self.scale.then(RobustScaler::new);
            fitted = fitted.then(&scaler)?.then(&MissingIndicator::new())?;
        }
        fitted = fitted.then(&Impute::new())?;
        if fitted.has(FeatureKind::Category) || !self.reference_levels.is_empty() {
            let coding = self.one_hot(&fitted);
            fitted = fitted.then(&coding)?;
        }
        if self.has_products() {
            let products = self.products(&fitted)?;
            let terms = products.transform(fitted.features())?;
            fitted = fitted.with(products.to_any(), terms)?;
        }
        if !self.scale || is_robust {
            return Ok(fitted);
        }
        // Centring would fill in every zero, and a linear model's intercept makes it needless.
        let is_sparse = self.may_be_sparse() && fitted.features().sparse().is_some();
        fitted.then(&StandardScaler::new().centre(self.centre && !is_sparse))
    }

    fn one_hot(&self, fitted: &Fitted<'_>) -> OneHot {
        let mut coding = OneHot::new().drop_first(!self.codes_every_level);
        for (column, level) in &self.reference_levels {
            coding = coding.reference_level(column, level);
        }
        let categories = fitted.columns().iter().filter_map(Column::levels);
        let n_levels: usize = categories.map(<[String]>::len).sum();
        let n_cells = n_levels.saturating_mul(fitted.features().n_rows());
        let is_large = n_levels > MOST_DENSE_LEVELS || n_cells > MOST_DENSE_CELLS;
        if self.may_be_sparse() && is_large && fitted.columns().iter().any(has_many_levels) {
            coding.sparse(true)
        } else {
            coding.max_levels(self.max_levels)
        }
    }

    /// The chosen interactions, or the terms of a polynomial, which include them.
    fn products(&self, fitted: &Fitted<'_>) -> Result<PolynomialFeaturesTransform> {
        let coded = fitted.features();
        let chosen = Interactions::new(&self.interactions).fit(coded)?;
        if self.degree == 1 {
            return Ok(chosen);
        }
        if chosen.terms().iter().any(|term| term.len() > self.degree) {
            return Err(Error::Unsupported(
                "an interaction has more factors than the polynomial's degree; raise `Preprocessing::degree`, or \
                 leave it out"
                    .into(),
            ));
        }
        let sources = match fitted.transform.steps().last() {
            Some(Step::OneHot(coding)) => coding.sources(),
            _ => Vec::new(),
        };
        let category_of = |term: usize| {
            let &(column, level) = sources.get(term)?;
            level.and(Some(column))
        };
        // A term lists its columns in order, so those of one category are neighbours.
        let repeats_a_category = |pair: &[usize]| {
            category_of(pair[0]).is_some_and(|at| category_of(pair[1]) == Some(at))
        };
        let all = PolynomialFeatures::new(self.degree).fit(coded)?;
        Ok(all.retain(|term| !term.windows(2).any(repeats_a_category)))
    }
}

fn is_text(column: &Column) -> bool {
    column.kind() == FeatureKind::Text
}

fn has_many_levels(column: &Column) -> bool {
    column.levels().is_some_and(are_many)
}

fn has_many_phrases(column: &Column) -> bool {
    has_many_levels(column) && column.levels().is_some_and(are_phrases)
}
