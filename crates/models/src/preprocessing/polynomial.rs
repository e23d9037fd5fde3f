//! Powers and products of columns.

use aula_base::{
    Column, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate, check,
};
use serde::{Deserialize, Serialize};

use super::map_rows;

const HIGHEST_DEGREE: usize = 50;
const MOST_TERMS: usize = 100_000;

/// Every product of the columns up to a degree, so that a linear model can fit a curve.
///
/// The terms are in scikit-learn's order and are named `age`, `age^2` and `age*income`. There is no column of ones,
/// since models have their own intercept. The limits are degree 50 and 100,000 terms.
///
/// ```
/// use aula_base::{Transformer, ndarray::array};
///
/// let (_, terms) = aula_models::PolynomialFeatures::new(2).fit_transform(array![[2.0, 3.0]])?;
/// assert_eq!(terms.schema().names(), ["x1", "x2", "x1^2", "x1*x2", "x2^2"]);
/// assert_eq!(terms.values(), array![[2.0, 3.0, 4.0, 6.0, 9.0]]);
/// # Ok::<(), aula_base::Error>(())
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

    fn terms(&self, n_columns: usize) -> Result<Vec<Vec<usize>>> {
        check::at_least("degree", self.degree, 1)?;
        check::limit(
            "the polynomial's degree",
            self.degree,
            HIGHEST_DEGREE,
            "use a lower degree",
        )?;
        let with_constant = (1..=self.degree).fold(1.0, |count, degree| {
            count * (n_columns + degree) as f64 / degree as f64
        });
        let count = (with_constant.round() - 1.0) as usize;
        check::limit(
            "the polynomial's terms",
            count,
            MOST_TERMS.max(n_columns),
            "use a lower degree, or choose fewer columns",
        )?;

        let mut terms: Vec<Vec<usize>> = (0..n_columns).map(|column| vec![column]).collect();
        let mut first_of_degree = 0;
        for _ in 1..self.degree {
            let raise = |term: &Vec<usize>| {
                (term[term.len() - 1]..n_columns)
                    .map(|column| [term, &[column][..]].concat())
                    .collect::<Vec<_>>()
            };
            let raised: Vec<Vec<usize>> = terms[first_of_degree..].iter().flat_map(raise).collect();
            first_of_degree = terms.len();
            terms.extend(raised);
        }
        Ok(terms)
    }
}

impl Transformer for PolynomialFeatures {
    type Transform = PolynomialFeaturesTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<PolynomialFeaturesTransform> {
        let rows = rows.into();
        rows.features().require_no_categories()?;
        Ok(PolynomialFeaturesTransform {
            schema: rows.features().schema().clone(),
            terms: self.terms(rows.features().n_columns())?,
        })
    }
}

/// A fitted [`PolynomialFeatures`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PolynomialFeaturesTransform {
    schema: Schema,
    terms: Vec<Vec<usize>>,
}

impl PolynomialFeaturesTransform {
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
        let name_of_power = |(column, power): (usize, usize)| {
            let name = self.schema.columns()[column].name();
            if power == 1 {
                name.into()
            } else {
                format!("{name}^{power}")
            }
        };
        Schema::new(self.terms.iter().map(|term| {
            Column::number(
                powers(term)
                    .map(name_of_power)
                    .collect::<Vec<String>>()
                    .join("*"),
            )
        }))
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align_numbers(features)?;
        if self.terms.len() == features.n_columns()
            && self
                .terms
                .iter()
                .enumerate()
                .all(|(column, term)| *term == [column])
        {
            return Ok(features);
        }
        map_rows(&features, self.output_schema()?, |row, values| {
            for (value, term) in values.iter_mut().zip(&self.terms) {
                *value = match term[..] {
                    [only] => row[only],
                    [first, second] => row[first] * row[second],
                    // `powf` rounds once, where repeated multiplication would round at every step.
                    _ => powers(term)
                        .map(|(column, power)| row[column].powf(power as f64))
                        .product(),
                };
            }
        })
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
