//! The usual steps between a user's table and a learner.

use aula_base::{Features, Result, TrainingRows, Transform, Transformer};
use aula_models::{Impute, OneHot, PolynomialFeatures, StandardScaler};

use crate::{AnyTransform, SavableTransform};

/// The usual steps between a table and a learner: impute, code categories, add polynomial terms, standardise.
///
/// Each category's first level is its reference. A step with nothing to do is left out, so a clean matrix of numbers
/// is copied only to be scaled.
///
/// ```
/// use aula_base::{Column, Features, Schema, Transformer, ndarray::array};
/// use aula_workflow::Preprocessing;
///
/// let schema = Schema::new([Column::number("age"), Column::category("sex", ["female", "male"])])?;
/// let table = Features::new(array![[30.0, 0.0], [f64::NAN, 1.0], [50.0, 1.0]]).with_schema(schema)?;
/// let (_, terms) = Preprocessing::new().degree(2).scale(false).fit_transform(table)?;
/// assert_eq!(terms.schema().names(), ["age", "sex=male", "age^2", "age*sex=male"]);
/// assert_eq!(terms.values().row(1), array![40.0, 1.0, 1600.0, 40.0]);
/// # Ok::<(), aula_base::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Preprocessing {
    coding: Coding,
    degree: usize,
    scale: bool,
    centre: bool,
    max_levels: usize,
}

/// What becomes of missing cells and categories.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Coding {
    /// They stay as they are.
    Native,
    /// Missing cells are filled in, and each level gets a column.
    OneHot,
}

impl Default for Preprocessing {
    fn default() -> Self {
        Self::new()
    }
}

impl Preprocessing {
    /// Imputes, codes categories and standardises.
    pub fn new() -> Self {
        Self {
            coding: Coding::OneHot,
            degree: 1,
            scale: true,
            centre: true,
            max_levels: usize::MAX,
        }
    }

    /// Leaves missing cells and the codes of categories as they are, for a learner that takes them.
    pub(crate) fn native() -> Self {
        Self {
            coding: Coding::Native,
            scale: false,
            ..Self::new()
        }
    }

    /// Does nothing at all.
    pub(crate) fn none() -> Self {
        Self::native()
    }

    /// Adds the products of up to this many columns.
    ///
    /// A product of two columns of one category is left out: it would be 0, or a copy.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// Whether to standardise the terms, as by default.
    pub fn scale(self, scale: bool) -> Self {
        Self { scale, ..self }
    }

    /// Whether standardising subtracts the means, as by default. It must not for a model with no intercept.
    pub fn centre(self, centre: bool) -> Self {
        Self { centre, ..self }
    }

    /// Codes only this many of each category's levels, as [`OneHot::max_levels`] does.
    pub fn max_levels(self, max_levels: usize) -> Self {
        Self { max_levels, ..self }
    }

    /// Every step but the scaling, and the terms that they give.
    fn fit_terms(&self, rows: TrainingRows<'_>) -> Result<(AnyTransform, Features)> {
        if self.coding == Coding::Native && self.degree == 1 {
            return Ok((AnyTransform::default(), rows.features().clone()));
        }
        let has_categories = rows
            .features()
            .schema()
            .columns()
            .iter()
            .any(|column| column.levels().is_some());
        let coding =
            has_categories.then(|| OneHot::new().drop_first(true).max_levels(self.max_levels));
        let (steps, coded) = (Impute::new(), coding).fit_transform(rows)?;
        if self.degree == 1 {
            return Ok((steps.to_any(), coded));
        }
        let sources = steps
            .1
            .as_ref()
            .map(|coding| coding.sources())
            .unwrap_or_default();
        let category_of = |term: usize| {
            sources
                .get(term)
                .and_then(|&(column, level)| level.and(Some(column)))
        };
        // A term lists its columns in order, so those of one category are neighbours.
        let repeats_a_category = |pair: &[usize]| {
            category_of(pair[0]).is_some_and(|at| category_of(pair[1]) == Some(at))
        };
        let products = PolynomialFeatures::new(self.degree)
            .fit(&coded)?
            .retain(|term| !term.windows(2).any(repeats_a_category));
        let terms = products.transform(coded)?;
        Ok(((steps, products).to_any(), terms))
    }
}

impl Transformer for Preprocessing {
    type Transform = AnyTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<AnyTransform> {
        Ok(self.fit_transform(rows)?.0)
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(AnyTransform, Features)> {
        let rows = rows.into();
        let (steps, terms) = self.fit_terms(rows.clone())?;
        let scaler = self
            .scale
            .then(|| StandardScaler::new().centre(self.centre));
        let (scaling, scaled) = scaler.fit_transform(rows.with_features(terms)?)?;
        Ok((steps.then(scaling.to_any()), scaled))
    }
}
