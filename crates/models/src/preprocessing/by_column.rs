//! Different preprocessing for different columns.

use aula_base::{
    Error, FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate,
    check,
};
use serde::{Deserialize, Serialize};

use super::either::Either;
use super::output::{check_width, positions_of};

/// Sparse parts with fewer columns than this, in all, do not make the joined features sparse.
const WIDE: usize = 100;

/// Some columns: those of a [`FeatureKind`], or one name, or an array or vector of names. It converts from each.
#[derive(Debug, Clone, PartialEq)]
pub struct ColumnSelector(Selection);

#[derive(Debug, Clone, PartialEq)]
enum Selection {
    Kind(FeatureKind),
    Names(Vec<String>),
}

impl ColumnSelector {
    fn positions(&self, schema: &Schema) -> Result<Vec<usize>> {
        match &self.0 {
            Selection::Kind(kind) => Ok(positions_of(schema, &[*kind])),
            Selection::Names(names) => names.iter().map(|name| schema.position(name)).collect(),
        }
    }
}

impl From<FeatureKind> for ColumnSelector {
    fn from(kind: FeatureKind) -> Self {
        Self(Selection::Kind(kind))
    }
}

impl From<&str> for ColumnSelector {
    fn from(name: &str) -> Self {
        [name].into()
    }
}

impl<Name: Into<String>, const N: usize> From<[Name; N]> for ColumnSelector {
    fn from(names: [Name; N]) -> Self {
        Vec::from(names).into()
    }
}

impl<Name: Into<String>> From<Vec<Name>> for ColumnSelector {
    fn from(names: Vec<Name>) -> Self {
        Self(Selection::Names(
            names.into_iter().map(Into::into).collect(),
        ))
    }
}

/// Applies each of several transformers to its own columns, and joins the results: scikit-learn's `ColumnTransformer`.
///
/// The parts' outputs come in order, and then the columns that no part chose. A column may go to several parts, and a
/// part that chooses no column is skipped. The result is sparse if the sparse outputs have 100 columns or more.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::models::{ByColumn, StandardScaler, Tfidf};
/// use aula::{FeatureKind, Features, Transformer, ndarray::array};
///
/// let prices = Features::new(array![[10.0], [30.0]]).with_names(["price"])?;
/// let table = Features::join(&[prices, Features::from_texts("title", ["red hat", "red coat"])?])?;
/// let steps = ByColumn::new("price", StandardScaler::new()).and(FeatureKind::Text, Tfidf::words());
/// let (_, numbers) = steps.fit_transform(table)?;
/// assert_eq!(numbers.schema().names(), ["price", "title:coat", "title:hat", "title:red"]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct ByColumn<T> {
    parts: Vec<(ColumnSelector, T)>,
    keeps_rest: bool,
}

impl<T: Transformer> ByColumn<T> {
    /// Applies `transformer` to these columns, and passes the others through.
    pub fn new(columns: impl Into<ColumnSelector>, transformer: T) -> Self {
        Self {
            parts: vec![(columns.into(), transformer)],
            keeps_rest: true,
        }
    }

    /// Adds a part. It sees the original columns, not an earlier part's output.
    pub fn and<U: Transformer>(
        self,
        columns: impl Into<ColumnSelector>,
        transformer: U,
    ) -> ByColumn<Either<T, U>> {
        let mut parts = Vec::new();
        for (earlier_columns, earlier) in self.parts {
            parts.push((earlier_columns, Either::First(earlier)));
        }
        parts.push((columns.into(), Either::Second(transformer)));
        ByColumn {
            parts,
            keeps_rest: self.keeps_rest,
        }
    }

    /// Leaves out the columns that no part chose.
    pub fn drop_rest(mut self) -> Self {
        self.keeps_rest = false;
        self
    }
}

/// Any number of parts of one type, each a pair of its columns and its transformer.
impl<Columns: Into<ColumnSelector>, T> FromIterator<(Columns, T)> for ByColumn<T> {
    fn from_iter<Parts: IntoIterator<Item = (Columns, T)>>(parts: Parts) -> Self {
        let part = |(columns, transformer): (Columns, T)| (columns.into(), transformer);
        Self {
            parts: parts.into_iter().map(part).collect(),
            keeps_rest: true,
        }
    }
}

impl<T: Transformer> Transformer for ByColumn<T> {
    type Transform = ByColumnTransform<T::Transform>;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform> {
        Ok(self.fit_transform(rows)?.0)
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(Self::Transform, Features)> {
        let rows = rows.into();
        let features = rows.features();
        let mut is_rest = vec![self.keeps_rest; features.n_columns()];
        let mut parts = Vec::new();
        let mut outputs = Outputs::of(features);
        for (selector, transformer) in &self.parts {
            let columns = selector.positions(features.schema())?;
            if columns.is_empty() {
                continue;
            }
            for &column in &columns {
                is_rest[column] = false;
            }
            let chosen = rows
                .clone()
                .with_features(features.select_columns(&columns)?)?;
            let (transform, output) = transformer.fit_transform(chosen)?;
            outputs.push(output)?;
            parts.push(Part { columns, transform });
        }
        let rest: Vec<usize> = (0..is_rest.len()).filter(|&at| is_rest[at]).collect();
        let joined = outputs.join_with_rest(&rest)?;
        let transform = ByColumnTransform {
            schema: features.schema().clone(),
            parts,
            rest,
        };
        Ok((transform, joined))
    }
}

/// A fitted [`ByColumn`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ByColumnTransform<T> {
    schema: Schema,
    parts: Vec<Part<T>>,
    /// The positions of the columns that pass through.
    rest: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Part<T> {
    columns: Vec<usize>,
    transform: T,
}

impl<T> ByColumnTransform<T> {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The fitted transform of each part that chose any column.
    pub fn parts(&self) -> impl Iterator<Item = &T> {
        self.parts.iter().map(|part| &part.transform)
    }

    /// The same with each part converted, as to the one type that a model file holds.
    #[doc(hidden)]
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> ByColumnTransform<U> {
        let converted = |part: &Part<T>| Part {
            columns: part.columns.clone(),
            transform: convert(&part.transform),
        };
        ByColumnTransform {
            schema: self.schema.clone(),
            parts: self.parts.iter().map(converted).collect(),
            rest: self.rest.clone(),
        }
    }
}

impl<T: Transform> Transform for ByColumnTransform<T> {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        let features = self.schema.align(&features.into())?;
        let mut outputs = Outputs::of(&features);
        for part in &self.parts {
            let chosen = features.select_columns(&part.columns)?;
            outputs.push(part.transform.transform(chosen)?)?;
        }
        outputs.join_with_rest(&self.rest)
    }
}

impl<T: Validate> Validate for ByColumnTransform<T> {
    fn validate(&self) -> Result<()> {
        let chosen = self.parts.iter().flat_map(|part| &part.columns);
        let mut positions = chosen.chain(&self.rest);
        check::consistent(
            positions.all(|&position| position < self.schema.n_columns()),
            "the columns that each transform takes",
        )?;
        self.parts().try_for_each(T::validate)
    }
}

/// The parts' outputs so far, whose size is checked as each one comes.
struct Outputs<'a> {
    input: &'a Features,
    parts: Vec<Features>,
    dense_width: usize,
    sparse_width: usize,
}

impl<'a> Outputs<'a> {
    fn of(input: &'a Features) -> Self {
        Self {
            input,
            parts: Vec::new(),
            dense_width: 0,
            sparse_width: 0,
        }
    }

    fn push(&mut self, output: Features) -> Result<()> {
        match output.sparse() {
            Some(_) => self.sparse_width += output.n_columns(),
            None => self.dense_width += output.n_columns(),
        }
        self.parts.push(output);
        check_width(
            self.input,
            "the joined columns",
            self.dense_width,
            "use fewer columns or levels",
        )
    }

    fn join_with_rest(mut self, rest: &[usize]) -> Result<Features> {
        if !rest.is_empty() {
            self.push(self.input.select_columns(rest)?)?;
        }
        if self.parts.is_empty() {
            return Err(Error::InvalidData(
                "no column was chosen, and the rest are dropped; give `ByColumn` a column that the data has".into(),
            ));
        }
        let width = self.dense_width + self.sparse_width;
        let fits_densely = self.input.n_rows().saturating_mul(width) <= check::CELL_LIMIT;
        if self.sparse_width < WIDE && fits_densely {
            for part in &mut self.parts {
                *part = part.to_dense()?;
            }
        }
        Features::join(&self.parts)
    }
}
