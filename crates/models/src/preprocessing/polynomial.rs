//! Powers and products of columns.

use aula_base::{
    Column, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check,
};
use serde::{Deserialize, Serialize};

use super::output::{check_width, map_rows};

const HIGHEST_DEGREE: usize = 50;
const MOST_TERMS: usize = 100_000;

/// Every product of the columns up to a degree, so that a linear model can fit a curve.
///
/// The terms are in scikit-learn's order and are named `age`, `age^2` and `age*income`. There is no column of ones,
/// since models have their own intercept. The limits are degree 50, 100,000 terms, and
/// [`CELL_LIMIT`](aula_base::check::CELL_LIMIT) for the rows times the terms.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, ndarray::array};
///
/// let (_, terms) = aula::models::PolynomialFeatures::new(2).fit_transform(array![[2.0, 3.0]])?;
/// assert_eq!(terms.schema().names(), ["x1", "x2", "x1^2", "x1*x2", "x2^2"]);
/// assert_eq!(terms.values(), array![[2.0, 3.0, 4.0, 6.0, 9.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct PolynomialFeatures {
    degree: usize,
}

impl PolynomialFeatures {
    /// The terms of degree 1 to `degree`.
    pub fn new(degree: usize) -> Self {
        Self { degree }
    }

    /// The binomial coefficient (columns + degree choose degree), less the constant term.
    fn count_terms(&self, n_columns: usize) -> usize {
        let mut with_constant = 1.0;
        for degree in 1..=self.degree {
            with_constant = with_constant * (n_columns + degree) as f64 / degree as f64;
        }
        (with_constant.round() - 1.0) as usize
    }

    fn terms(&self, n_columns: usize) -> Result<Vec<Vec<usize>>> {
        check::at_least("degree", self.degree, 1)?;
        check_degree(self.degree)?;
        check_terms(self.count_terms(n_columns), n_columns)?;

        let mut terms: Vec<Vec<usize>> = (0..n_columns).map(|column| vec![column]).collect();
        let mut first_of_degree = 0;
        for _ in 1..self.degree {
            let mut raised = Vec::new();
            for term in &terms[first_of_degree..] {
                let last_column = term[term.len() - 1];
                for column in last_column..n_columns {
                    raised.push([term, &[column][..]].concat());
                }
            }
            first_of_degree = terms.len();
            terms.extend(raised);
        }
        Ok(terms)
    }
}

pub(super) fn check_degree(degree: usize) -> Result<()> {
    check::limit(
        "the polynomial's degree",
        degree,
        HIGHEST_DEGREE,
        "lower `PolynomialFeatures::degree`",
    )
}

pub(super) fn check_terms(n_terms: usize, n_columns: usize) -> Result<()> {
    check::limit(
        "the polynomial's terms",
        n_terms,
        MOST_TERMS.max(n_columns),
        "lower `PolynomialFeatures::degree`, or choose fewer columns",
    )
}

impl Transformer for PolynomialFeatures {
    type Transform = PolynomialFeaturesTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<PolynomialFeaturesTransform> {
        let rows = rows.into();
        rows.features().require_no_categories()?;
        let schema = rows.features().schema();
        let terms = self.terms(schema.n_columns())?;
        Ok(PolynomialFeaturesTransform::new(schema.clone(), terms))
    }
}

/// A fitted [`PolynomialFeatures`] or [`Interactions`](crate::Interactions).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PolynomialFeaturesTransform {
    schema: Schema,
    terms: Vec<Vec<usize>>,
}

impl PolynomialFeaturesTransform {
    pub(super) fn new(schema: Schema, terms: Vec<Vec<usize>>) -> Self {
        Self { schema, terms }
    }

    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Each term, as the positions of the columns that it multiplies: `[0, 0, 1]` is x1²·x2.
    pub fn terms(&self) -> &[Vec<usize>] {
        &self.terms
    }

    /// Keeps only the [`terms`](Self::terms) that pass a test.
    #[must_use]
    pub fn retain(mut self, mut keep: impl FnMut(&[usize]) -> bool) -> Self {
        self.terms.retain(|term| keep(term));
        self
    }

    /// The columns that it gives.
    pub fn output_schema(&self) -> Result<Schema> {
        let names = self.terms.iter().map(|term| self.name_of(term));
        Schema::new(names.map(Column::number))
    }

    fn name_of(&self, term: &[usize]) -> String {
        let mut factors = Vec::new();
        for (column, power) in powers(term) {
            let name = self.schema.columns()[column].name();
            factors.push(match power {
                1 => name.into(),
                _ => format!("{name}^{power}"),
            });
        }
        factors.join("*")
    }

    /// Whether the terms are just the columns.
    fn changes_nothing(&self) -> bool {
        let mut numbered_terms = self.terms.iter().enumerate();
        self.terms.len() == self.schema.n_columns()
            && numbered_terms.all(|(column, term)| *term == [column])
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align_numbers(features)?;
        if self.changes_nothing() {
            return Ok(features);
        }
        check_width(
            &features,
            "the polynomial's terms",
            self.terms.len(),
            "lower `PolynomialFeatures::degree`, or choose fewer columns",
        )?;
        let values = map_rows(&features, self.terms.len(), |row, values| {
            for (value, term) in values.iter_mut().zip(&self.terms) {
                *value = product(term, row);
            }
        })?;
        Features::new(values).with_schema(self.output_schema()?)
    }
}

#[inline]
fn product(term: &[usize], row: &[f64]) -> f64 {
    match *term {
        [only] => row[only],
        [first, second] => row[first] * row[second],
        // `powf` rounds once, where repeated multiplication would round at every step.
        _ => powers(term)
            .map(|(column, power)| row[column].powf(power as f64))
            .product(),
    }
}

/// Each column of a term, with its power.
fn powers(term: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    term.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
}

impl Transform for PolynomialFeaturesTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for PolynomialFeaturesTransform {
    fn validate(&self) -> Result<()> {
        let is_term = |term: &Vec<usize>| {
            (1..=HIGHEST_DEGREE).contains(&term.len())
                && term.iter().all(|&column| column < self.schema.n_columns())
        };
        check::consistent(self.terms.iter().all(is_term), "the polynomial's terms")
    }
}
