//! Any linfa learner, through linfa's own traits.

use std::marker::PhantomData;

use aula_base::{Class, Dataset, Features, Labels, Learner, Model, Predictions, Result, Schema};
use linfa::traits::{Fit, PredictInplace};
use ndarray::{Array1, Array2};

use crate::bridge::{failed, quantities, records};

/// Any linfa classifier of `usize` labels, such as linfa-trees', as a [`Learner`]. It gives classes, and no scores.
///
/// Weights and missing cells are refused. The other guards need [`Linfa`](crate::Linfa), so prefer that where it applies.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaClassifier<Params, Failure>(Params, PhantomData<fn() -> Failure>);

/// Any linfa regressor, such as `linear::TweedieRegressor`, as a [`Learner`]. See [`LinfaClassifier`].
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaRegressor<Params, Failure>(Params, PhantomData<fn() -> Failure>);

/// What [`LinfaClassifier`] gives.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaClassifierModel<Fitted> {
    schema: Schema,
    classes: Vec<String>,
    fitted: Fitted,
}

/// What [`LinfaRegressor`] gives.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaRegressorModel<Fitted> {
    schema: Schema,
    fitted: Fitted,
}

impl<Params, Failure> LinfaClassifier<Params, Failure> {
    /// Wraps a parameter set.
    pub fn new(params: Params) -> Self
    where
        Params: Fit<Array2<f64>, Array1<usize>, Failure>,
        Failure: std::error::Error + From<linfa::Error>,
    {
        Self(params, PhantomData)
    }
}

impl<Params, Failure> LinfaRegressor<Params, Failure> {
    /// Wraps a parameter set.
    pub fn new(params: Params) -> Self
    where
        Params: Fit<Array2<f64>, Array1<f64>, Failure>,
        Failure: std::error::Error + From<linfa::Error>,
    {
        Self(params, PhantomData)
    }
}

impl<Fitted> LinfaClassifierModel<Fitted> {
    /// linfa's own model. Its labels are positions among the sorted classes.
    pub fn fitted(&self) -> &Fitted {
        &self.fitted
    }
}

impl<Fitted> LinfaRegressorModel<Fitted> {
    /// linfa's own model.
    pub fn fitted(&self) -> &Fitted {
        &self.fitted
    }
}

impl<Params, Failure> Learner for LinfaClassifier<Params, Failure>
where
    Params: Fit<Array2<f64>, Array1<usize>, Failure> + Sync,
    Params::Object: PredictInplace<Array2<f64>, Array1<usize>> + Send + Sync,
    Failure: std::error::Error + From<linfa::Error>,
{
    type Target = Class;
    type Model = LinfaClassifierModel<Params::Object>;

    fn fit(&self, data: &Dataset<Class>) -> Result<Self::Model> {
        data.present_classes()?;
        let codes: Array1<usize> = data
            .target()
            .codes()
            .iter()
            .map(|&code| code as usize)
            .collect();
        let fitted = self
            .0
            .fit(&linfa::Dataset::new(records(data)?, codes))
            .map_err(failed)?;
        Ok(LinfaClassifierModel {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            fitted,
        })
    }
}

impl<Params, Failure> Learner for LinfaRegressor<Params, Failure>
where
    Params: Fit<Array2<f64>, Array1<f64>, Failure> + Sync,
    Params::Object: PredictInplace<Array2<f64>, Array1<f64>> + Send + Sync,
    Failure: std::error::Error + From<linfa::Error>,
{
    type Target = f64;
    type Model = LinfaRegressorModel<Params::Object>;

    fn fit(&self, data: &Dataset<f64>) -> Result<Self::Model> {
        let target: Array1<f64> = data.target().iter().copied().collect();
        let fitted = self
            .0
            .fit(&linfa::Dataset::new(records(data)?, target))
            .map_err(failed)?;
        Ok(LinfaRegressorModel {
            schema: data.schema().clone(),
            fitted,
        })
    }
}

impl<Fitted: PredictInplace<Array2<f64>, Array1<usize>> + Send + Sync> Model
    for LinfaClassifierModel<Fitted>
{
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let codes = predict(&self.fitted, &self.schema, features)?;
        Ok(Predictions::new(Labels::from_codes(
            &self.classes,
            codes.iter().map(|&code| code as u32).collect(),
        )?))
    }
}

impl<Fitted: PredictInplace<Array2<f64>, Array1<f64>> + Send + Sync> Model
    for LinfaRegressorModel<Fitted>
{
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        quantities(predict(&self.fitted, &self.schema, features)?)
    }
}

fn predict<Values>(
    fitted: &impl PredictInplace<Array2<f64>, Values>,
    schema: &Schema,
    features: &Features,
) -> Result<Values> {
    let records = schema
        .align_numbers(features)?
        .values()
        .as_standard_layout()
        .into_owned();
    let mut values = fitted.default_target(&records);
    fitted.predict_inplace(&records, &mut values);
    Ok(values)
}
