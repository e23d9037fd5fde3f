//! Preprocessing from a plain function.

use std::fmt;
use std::sync::Arc;

use aula_base::{
    FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer, check,
};

use super::output::positions_of;

type Function = dyn Fn(&Features) -> Result<Features> + Send + Sync;

/// Applies a function that learns nothing from the training rows, such as a log or a ratio of two columns.
///
/// **It cannot be saved**, since a model file holds no code: a program that tries does not compile. To save such a
/// model, apply the function to the data before fitting, and again before predicting.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Transformer, models::FunctionTransformer, ndarray::array};
///
/// let (_, roots) = FunctionTransformer::each_number(f64::sqrt).fit_transform(array![[4.0], [9.0]])?;
/// assert_eq!(roots.values(), array![[2.0], [3.0]]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Clone)]
pub struct FunctionTransformer {
    function: Arc<Function>,
}

impl FunctionTransformer {
    /// Applies `function` to the features. It must keep their rows, and treat each row on its own.
    pub fn new(function: impl Fn(&Features) -> Result<Features> + Send + Sync + 'static) -> Self {
        Self {
            function: Arc::new(function),
        }
    }

    /// Applies `function` to every cell of the columns of numbers. The result is dense.
    pub fn each_number(function: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self::new(move |features| {
            let mut values = features.try_values()?.to_owned();
            for position in positions_of(features.schema(), &[FeatureKind::Number]) {
                values.column_mut(position).mapv_inplace(&function);
            }
            features.with_values(values)
        })
    }
}

/// Functions cannot be compared, so only clones are equal.
impl PartialEq for FunctionTransformer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function)
    }
}

impl fmt::Debug for FunctionTransformer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("FunctionTransformer")
    }
}

impl Transformer for FunctionTransformer {
    type Transform = FunctionTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<FunctionTransform> {
        Ok(FunctionTransform {
            schema: rows.into().features().schema().clone(),
            transformer: self.clone(),
        })
    }
}

/// A fitted [`FunctionTransformer`]. It cannot be saved. The function gets its columns in their training order.
#[derive(Debug, Clone, PartialEq)]
pub struct FunctionTransform {
    schema: Schema,
    transformer: FunctionTransformer,
}

impl Transform for FunctionTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        let features = self.schema.align(&features.into())?;
        let output = (self.transformer.function)(&features)?;
        check::length(
            "the number of rows that the function returns",
            features.n_rows(),
            output.n_rows(),
        )?;
        Ok(output)
    }
}
