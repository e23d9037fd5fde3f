//! Every kind of fitted model, in one list.

use aula_base::{Class, Features, FitReport, Model, Predictions, Result, Schema, Target, Validate};
use aula_models::*;
use serde::{Deserialize, Serialize};

use super::{AnyModel, Chain, Savable, retype, wrong_target};
use crate::CalibratedModel;

/// Each kind's name in snake case is its tag in the model file, so a name here can never change.
macro_rules! estimators {
    (
        regressors { $($Regressor:ident: $RegressorModel:ty,)* }
        classifiers { $($Classifier:ident: $ClassifierModel:ty,)* }
        wrappers { $($Wrapper:ident: $WrapperModel:ty,)* }
    ) => {
        estimators!(@every $($Regressor: $RegressorModel,)* $($Classifier: $ClassifierModel,)* $($Wrapper: $WrapperModel,)*);
        estimators!(@plain $($Regressor: $RegressorModel,)* $($Classifier: $ClassifierModel,)*);

        impl Estimator {
            pub(crate) fn schema(&self) -> &Schema {
                match self {
                    $(Self::$Regressor(model) => model.schema(),)*
                    $(Self::$Classifier(model) => model.schema(),)*
                    Self::OneVsRest(model) => model.models()[0].1.schema(),
                    Self::Calibrated(model) => model.model().schema(),
                }
            }

            /// `None` for a model of quantities.
            pub(crate) fn classes(&self) -> Option<&[String]> {
                match self {
                    $(Self::$Regressor(_) => None,)*
                    $(Self::$Classifier(model) => Some(model.classes()),)*
                    $(Self::$Wrapper(model) => Some(model.classes()),)*
                }
            }
        }
    };
    (@plain $($Kind:ident: $Model:ty,)*) => {$(
        impl Savable for $Model {
            fn to_any(&self) -> AnyModel<Self::Target> {
                AnyModel::from_chain(Chain::new(self.clone()))
            }
        }
    )*};
    (@every $($Kind:ident: $Model:ty,)*) => {
        /// The model at the end of a chain. It always sits behind an `Arc`, so its variants' sizes cost nothing.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Estimator {
            $($Kind($Model),)*
        }

        $(impl From<$Model> for Estimator {
            fn from(model: $Model) -> Self {
                Self::$Kind(model)
            }
        })*

        impl Estimator {
            pub(super) fn report(&self) -> &FitReport {
                match self {
                    $(Self::$Kind(model) => model.report(),)*
                }
            }

            pub(super) fn predictions<T: Target>(&self, features: &Features) -> Result<Predictions<T>> {
                match self {
                    $(Self::$Kind(model) => retype(model.predictions(features)?).ok_or_else(wrong_target),)*
                }
            }

            /// The predictions of one or more models of the same kind, which may share their work.
            pub(super) fn predictions_each<T: Target>(
                alike: &[&Self],
                features: &Features,
            ) -> Result<Vec<Result<Predictions<T>>>> {
                match alike[0] {
                    $(Self::$Kind(_) => {
                        let models: Vec<&$Model> =
                            alike.iter().filter_map(|any| if let Self::$Kind(model) = any { Some(model) } else { None }).collect();
                        retype(<$Model>::predictions_each(&models, features)).ok_or_else(wrong_target)
                    })*
                }
            }
        }

        impl Validate for Estimator {
            fn validate(&self) -> Result<()> {
                match self {
                    $(Self::$Kind(model) => model.validate(),)*
                }
            }
        }
    };
}

estimators! {
    regressors {
        MeanBaseline: MeanBaselineModel,
        Linear: LinearModel,
        KernelRidge: KernelRidgeModel,
        KnnRegressor: KNeighboursRegressorModel,
        TreeRegressor: DecisionTreeRegressorModel,
        ForestRegressor: RandomForestRegressorModel,
        MlpRegressor: MlpRegressorModel,
    }
    classifiers {
        MajorityBaseline: MajorityBaselineModel,
        Logistic: LogisticModel,
        LinearSvm: LinearSvmModel,
        KernelSvm: KernelSvmModel,
        KnnClassifier: KNeighboursClassifierModel,
        NearestCentre: NearestCentreModel,
        TreeClassifier: DecisionTreeClassifierModel,
        ForestClassifier: RandomForestClassifierModel,
        MlpClassifier: MlpClassifierModel,
    }
    wrappers {
        OneVsRest: OneVsRestModel<AnyModel<Class>>,
        Calibrated: CalibratedModel<AnyModel<Class>>,
    }
}

impl Estimator {
    pub(crate) fn gives_probabilities(&self) -> bool {
        match self {
            Self::LinearSvm(_) | Self::KernelSvm(_) => false,
            Self::OneVsRest(model) => model
                .models()
                .iter()
                .all(|(_, one)| one.chain().model.gives_probabilities()),
            other => other.classes().is_some(),
        }
    }
}
