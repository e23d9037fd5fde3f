//! The usual steps between a user's table and a learner.

mod parts;
mod steps;
mod text;

use aula_base::{Features, Result, TrainingRows, Transformer};

use crate::AnyTransform;

/// The usual steps between a table and a learner, for numbers, categories, dates and text.
///
/// It imputes, codes categories, adds any products and standardises. Each category's first level is its reference. A
/// date becomes its parts. To keep the result narrow, a category of more than 60 levels is target-encoded, and a text
/// becomes a linear model's cross-fitted score; rows with no target get a column for each level and term instead.
///
/// A step with nothing to do is left out, so a clean matrix of numbers is copied only to be scaled.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_workflow as workflow; }
/// use aula::{Column, Features, Schema, Transformer, ndarray::array};
/// use aula::workflow::Preprocessing;
///
/// let schema = Schema::new([Column::number("age"), Column::category("sex", ["female", "male"])])?;
/// let table = Features::new(array![[30.0, 0.0], [f64::NAN, 1.0], [50.0, 1.0]]).with_schema(schema)?;
/// let (_, terms) = Preprocessing::new().degree(2).scale(false).fit_transform(table)?;
/// assert_eq!(terms.schema().names(), ["age", "sex=male", "age^2", "age*sex=male"]);
/// assert_eq!(terms.values().row(1), array![40.0, 1.0, 1600.0, 40.0]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Preprocessing {
    recipe: Recipe,
    degree: usize,
    scale: bool,
    centre: bool,
    is_robust: bool,
    is_penalised: bool,
    codes_every_level: bool,
    max_levels: usize,
    /// Pairs of a column's name and its reference level's.
    reference_levels: Vec<(String, String)>,
    interactions: Vec<String>,
    /// The column that reaches the learner as it is.
    untouched: Option<String>,
}

/// The kind of learner that the columns are prepared for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Recipe {
    /// One that takes any column as it is.
    Nothing,
    /// One that needs a few dense columns, as distances and kernels do.
    Dense,
    /// A linear model that fits sparse features.
    Sparse,
    /// Trees that need every cell to be a number.
    Trees,
    /// Trees that take missing cells and the codes of categories.
    Native,
}

impl Default for Preprocessing {
    fn default() -> Self {
        Self::new()
    }
}

impl Preprocessing {
    /// Gives a few dense, standardised columns, as suits kernels, neighbours and networks.
    pub fn new() -> Self {
        Self {
            recipe: Recipe::Dense,
            degree: 1,
            scale: true,
            centre: true,
            is_robust: false,
            is_penalised: true,
            codes_every_level: false,
            max_levels: usize::MAX,
            reference_levels: Vec::new(),
            interactions: Vec::new(),
            untouched: None,
        }
    }

    /// For trees and forests: nothing is scaled, a date's parts are plain numbers, and a category whose many levels are
    /// phrases also gets a score from their spelling.
    pub fn for_trees() -> Self {
        Self {
            recipe: Recipe::Trees,
            scale: false,
            ..Self::new()
        }
    }

    /// For boosting: as [`for_trees`](Self::for_trees), but missing cells and the codes of small categories stay as
    /// they are.
    pub fn native() -> Self {
        Self {
            recipe: Recipe::Native,
            ..Self::for_trees()
        }
    }

    /// Does nothing at all.
    pub(crate) fn none() -> Self {
        Self {
            recipe: Recipe::Nothing,
            ..Self::for_trees()
        }
    }

    /// For a linear model with a penalty: text becomes the TF-IDF of its words and characters, and every level of a
    /// category gets a column. Only the numbers are scaled, and sparse features stay sparse.
    ///
    /// A table with no text and no category of more than 60 levels stays dense. With products or a reference level,
    /// text is a score, as usual.
    pub fn sparse(self) -> Self {
        Self {
            recipe: Recipe::Sparse,
            ..self
        }
    }

    /// Scales the numbers with [`RobustScaler`](aula_models::RobustScaler), before any products, and marks which were
    /// missing. Columns of 0 and 1 that code levels are not scaled.
    pub fn robust(self) -> Self {
        Self {
            is_robust: true,
            ..self
        }
    }

    /// For a fit that needs far fewer columns than rows, and none that is a combination of others.
    pub(crate) fn without_penalty(self) -> Self {
        Self {
            is_penalised: false,
            ..self
        }
    }

    /// Adds the products of up to this many columns.
    ///
    /// A product of two columns of one category is left out: it would be 0, or a copy.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// Adds these products, each written as `gre*gpa`. See [`Interactions`](aula_models::Interactions).
    pub fn interactions(self, products: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            interactions: products.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Measures this category's other levels from this one, in place of its first.
    pub fn reference_level(mut self, column: impl Into<String>, level: impl Into<String>) -> Self {
        self.reference_levels.push((column.into(), level.into()));
        self
    }

    /// Gives every level a column, so that none is a reference.
    #[doc(hidden)]
    pub fn every_level(self) -> Self {
        Self {
            codes_every_level: true,
            ..self
        }
    }

    /// Hands this column to the learner as it is, after the others.
    #[doc(hidden)]
    pub fn pass_through(self, column: impl Into<String>) -> Self {
        Self {
            untouched: Some(column.into()),
            ..self
        }
    }

    /// Whether to standardise the terms, as by default.
    pub fn scale(self, scale: bool) -> Self {
        Self { scale, ..self }
    }

    /// Whether standardising subtracts the means, as by default. It must not for a model with no intercept.
    pub fn centre(self, centre: bool) -> Self {
        Self { centre, ..self }
    }

    /// Codes only this many of each category's levels in a dense result, as
    /// [`OneHot::max_levels`](aula_models::OneHot::max_levels) does.
    pub fn max_levels(self, max_levels: usize) -> Self {
        Self { max_levels, ..self }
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
        self.fit_steps(rows.into())
    }
}
