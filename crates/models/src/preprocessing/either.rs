//! One of two transformers, under one type.

use aula_base::{Features, Result, TrainingRows, Transform, Transformer, Validate};
use serde::{Deserialize, Serialize};

/// One of two transformers, or of two fitted transforms. It lets a program choose between them as it runs, and
/// [`ByColumn`](crate::ByColumn) hold parts of different types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Either<A, B> {
    /// One of the first type.
    First(A),
    /// One of the second type.
    Second(B),
}

impl<A: Transformer, B: Transformer> Transformer for Either<A, B> {
    type Transform = Either<A::Transform, B::Transform>;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform> {
        match self {
            Self::First(transformer) => transformer.fit(rows).map(Either::First),
            Self::Second(transformer) => transformer.fit(rows).map(Either::Second),
        }
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(Self::Transform, Features)> {
        match self {
            Self::First(transformer) => {
                let (transform, features) = transformer.fit_transform(rows)?;
                Ok((Either::First(transform), features))
            }
            Self::Second(transformer) => {
                let (transform, features) = transformer.fit_transform(rows)?;
                Ok((Either::Second(transform), features))
            }
        }
    }
}

impl<A: Transform, B: Transform> Transform for Either<A, B> {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        match self {
            Self::First(transform) => transform.transform(features),
            Self::Second(transform) => transform.transform(features),
        }
    }
}

impl<A: Validate, B: Validate> Validate for Either<A, B> {
    fn validate(&self) -> Result<()> {
        match self {
            Self::First(transform) => transform.validate(),
            Self::Second(transform) => transform.validate(),
        }
    }
}
