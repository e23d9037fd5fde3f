//! Fitted preprocessing of any kind.

use aula_base::{Class, Features, Result, Schema, TrainingRows, Transform, Transformer, Validate};
use aula_models::*;
use serde::{Deserialize, Serialize};

use super::model::{AnyModel, Savable};

/// Fitted preprocessing that a model file can hold: any of aula's transforms, or a tuple or `Option` of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved in a model file",
    note = "a model file holds no code, so apply a function of your own to the data before fitting and before predicting"
)]
pub trait SavableTransform: Transform {
    /// The same steps, under the one type that holds any.
    fn to_any(&self) -> AnyTransform;
}

/// Any of aula's fitted transforms, applied in turn. By default there are none.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AnyTransform {
    steps: Vec<Step>,
}

impl AnyTransform {
    fn of(step: Step) -> Self {
        Self { steps: vec![step] }
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The columns that the first step takes.
    pub(crate) fn schema(&self) -> Option<&Schema> {
        self.steps.first().map(Step::schema)
    }

    pub(crate) fn then(mut self, later: Self) -> Self {
        self.steps.extend(later.steps);
        self
    }
}

impl Transform for AnyTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.steps
            .iter()
            .try_fold(features.into(), |features, step| step.apply(features))
    }
}

impl Validate for AnyTransform {
    fn validate(&self) -> Result<()> {
        self.steps.validate()
    }
}

/// Each kind's name in snake case is its tag in the model file, so a name here can never change.
macro_rules! steps {
    (plain { $($Plain:ident: $PlainTransform:ty,)* } nested { $($Nested:ident: $NestedTransform:ty,)* }) => {
        steps! { $($Plain: $PlainTransform,)* $($Nested: $NestedTransform,)* }
        savable! { $($Plain: $PlainTransform,)* }
    };
    ($($Kind:ident: $Transform:ty,)*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Step {
            $($Kind($Transform),)*
        }

        impl Step {
            fn schema(&self) -> &Schema {
                match self {
                    $(Self::$Kind(step) => step.schema(),)*
                }
            }

            pub(crate) fn apply(&self, features: Features) -> Result<Features> {
                match self {
                    $(Self::$Kind(step) => step.transform(features),)*
                }
            }
        }

        impl Validate for Step {
            fn validate(&self) -> Result<()> {
                match self {
                    $(Self::$Kind(step) => step.validate(),)*
                }
            }
        }
    };
}

/// Makes each transform savable as the step that holds it.
macro_rules! savable {
    ($($Kind:ident: $Transform:ty,)*) => {
        $(impl SavableTransform for $Transform {
            fn to_any(&self) -> AnyTransform {
                AnyTransform::of(Step::$Kind(self.clone()))
            }
        })*
    };
}

steps! {
    plain {
        DateParts: DatePartsTransform,
        Impute: ImputeTransform,
        MissingIndicator: MissingIndicatorTransform,
        OneHot: OneHotTransform,
        Pca: PcaTransform,
        Polynomial: PolynomialFeaturesTransform,
        RobustScale: RobustScalerTransform,
        Scale: StandardScalerTransform,
        Select: SelectBestTransform,
        Splines: SplinesTransform,
        TargetEncoder: TargetEncoderTransform,
        Tfidf: TfidfTransform,
    }
    nested {
        ByColumn: ByColumnTransform<AnyTransform>,
        ClassScore: OutOfFoldScoreTransform<AnyModel<Class>>,
        QuantityScore: OutOfFoldScoreTransform<AnyModel<f64>>,
    }
}

impl<Part: SavableTransform> SavableTransform for ByColumnTransform<Part> {
    fn to_any(&self) -> AnyTransform {
        AnyTransform::of(Step::ByColumn(self.map(Part::to_any)))
    }
}

impl<M: Savable> SavableTransform for OutOfFoldScoreTransform<M> {
    fn to_any(&self) -> AnyTransform {
        let chain = self.model().to_any().into_chain();
        AnyTransform::of(if chain.predicts::<Class>() {
            Step::ClassScore(self.map(|_| AnyModel::from_chain(chain)))
        } else {
            Step::QuantityScore(self.map(|_| AnyModel::from_chain(chain)))
        })
    }
}

impl<A: SavableTransform, B: SavableTransform> SavableTransform for Either<A, B> {
    fn to_any(&self) -> AnyTransform {
        match self {
            Self::First(transform) => transform.to_any(),
            Self::Second(transform) => transform.to_any(),
        }
    }
}

impl SavableTransform for AnyTransform {
    fn to_any(&self) -> Self {
        self.clone()
    }
}

impl<Part: SavableTransform> SavableTransform for Option<Part> {
    fn to_any(&self) -> AnyTransform {
        self.as_ref().map(Part::to_any).unwrap_or_default()
    }
}

macro_rules! savable_in_turn {
    ($($Part:ident $position:tt),+) => {
        impl<$($Part: SavableTransform),+> SavableTransform for ($($Part,)+) {
            fn to_any(&self) -> AnyTransform {
                AnyTransform::default()$(.then(self.$position.to_any()))+
            }
        }
    };
}
savable_in_turn!(A 0, B 1);
savable_in_turn!(A 0, B 1, C 2);
savable_in_turn!(A 0, B 1, C 2, D 3);
savable_in_turn!(A 0, B 1, C 2, D 3, E 4);

/// Fits a transformer, and transforms the same rows.
pub(crate) fn fit_savable(
    transformer: &impl Transformer<Transform: SavableTransform>,
    rows: TrainingRows<'_>,
) -> Result<(AnyTransform, Features)> {
    let (transform, features) = transformer.fit_transform(rows)?;
    Ok((transform.to_any(), features))
}
