//! Chosen products of columns.

use std::collections::HashSet;

use aula_base::wording::quoted;
use aula_base::{Error, Result, Schema, TrainingRows, Transformer};

use super::polynomial::{PolynomialFeaturesTransform, check_degree, check_terms};

/// Adds chosen products of columns, written `gre*gpa`, after the columns themselves.
///
/// A product lets one column's effect depend on another's. Put this after [`OneHot`](crate::OneHot): a category's name
/// then stands for each of its levels' columns, so `rank*gpa` gives `rank=2*gpa`, `rank=3*gpa` and so on. The fitted
/// transform is a polynomial with just these terms.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Features, Transformer, models::Interactions, ndarray::array};
///
/// let marks = Features::new(array![[600.0, 3.5]]).with_names(["gre", "gpa"])?;
/// let (_, terms) = Interactions::new(["gre*gpa"]).fit_transform(marks)?;
/// assert_eq!(terms.column("gre*gpa")?, array![2100.0]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Interactions {
    products: Vec<String>,
}

impl Interactions {
    /// Each product is two or more names with `*` between them.
    pub fn new(products: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            products: products.into_iter().map(Into::into).collect(),
        }
    }

    fn terms(&self, schema: &Schema) -> Result<Vec<Vec<usize>>> {
        let mut terms: Vec<Vec<usize>> = (0..schema.n_columns()).map(|at| vec![at]).collect();
        let mut known = HashSet::new();
        for product in &self.products {
            for term in terms_of(product, schema)? {
                // `a*b` and `b*a` are one term.
                let mut sorted = term.clone();
                sorted.sort_unstable();
                if known.insert(sorted) {
                    terms.push(term);
                }
            }
        }
        Ok(terms)
    }
}

/// The terms of one product: one for each way to choose a column of every factor.
fn terms_of(product: &str, schema: &Schema) -> Result<Vec<Vec<usize>>> {
    let factors: Vec<&str> = product.split('*').map(str::trim).collect();
    if factors.len() < 2 {
        return Err(Error::InvalidData(format!(
            "the interaction {} names one column; write two or more with `*` between them, as in `age*dose`",
            quoted(product)
        )));
    }
    check_degree(factors.len())?;
    let mut terms = vec![Vec::new()];
    for factor in factors {
        let columns = columns_of(factor, schema)?;
        check_terms(terms.len() * columns.len(), schema.n_columns())?;
        let mut longer = Vec::new();
        for term in &terms {
            longer.extend(columns.iter().map(|&column| [term, &[column][..]].concat()));
        }
        terms = longer;
    }
    Ok(terms)
}

/// The column of this name, or else the columns that code the levels of a category of this name.
fn columns_of(factor: &str, schema: &Schema) -> Result<Vec<usize>> {
    let unknown = match schema.position(factor) {
        Ok(position) => return Ok(vec![position]),
        Err(error) => error,
    };
    let prefix = format!("{}=", factor.to_lowercase());
    let is_level = |&at: &usize| {
        schema.columns()[at]
            .name()
            .to_lowercase()
            .starts_with(&prefix)
    };
    let levels: Vec<usize> = (0..schema.n_columns()).filter(is_level).collect();
    if levels.is_empty() {
        return Err(unknown);
    }
    Ok(levels)
}

impl Transformer for Interactions {
    type Transform = PolynomialFeaturesTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<PolynomialFeaturesTransform> {
        let rows = rows.into();
        rows.features().require_no_categories()?;
        let schema = rows.features().schema();
        Ok(PolynomialFeaturesTransform::new(
            schema.clone(),
            self.terms(schema)?,
        ))
    }
}
