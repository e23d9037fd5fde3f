//! Fitted preprocessing of any kind.

use aula_base::{Features, Result, Schema, Transform, Validate};
use aula_models::*;
use serde::{Deserialize, Serialize};

/// Fitted preprocessing that a model file can hold: any of aula's transforms, or a tuple or `Option` of them.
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

            fn apply(&self, features: Features) -> Result<Features> {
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

        $(impl SavableTransform for $Transform {
            fn to_any(&self) -> AnyTransform {
                AnyTransform { steps: vec![Step::$Kind(self.clone())] }
            }
        })*
    };
}

steps! {
    Impute: ImputeTransform,
    OneHot: OneHotTransform,
    Polynomial: PolynomialFeaturesTransform,
    Scale: StandardScalerTransform,
    Select: SelectBestTransform,
    Pca: PcaTransform,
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
