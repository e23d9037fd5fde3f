//! The two halves of preprocessing: settings, and the transform that fitting them gives.

use ndarray::{Array1, Array2, ArrayBase, Data, Ix2};

use crate::{Dataset, Error, Features, Labels, Result, SparseMatrix, Target, TargetView, Validate};

/// Settings for preprocessing. In a [`Pipeline`](crate::Pipeline) they are fitted on training rows only.
///
/// A tuple of two to five transformers is a transformer that applies them in turn, and an `Option` of one applies it or
/// does nothing.
pub trait Transformer: Sync + PartialEq {
    /// The fitted transform.
    type Transform: Transform;

    /// Learns the transform from a `&Dataset`, from features or from a bare array.
    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform>;

    /// Fits, and transforms the same rows.
    ///
    /// A transformer that reads the target cross-fits here, so that no row's output has seen its own label. The result
    /// then differs from fitting and transforming in two steps, so a wrapper must forward this method.
    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(Self::Transform, Features)> {
        let rows = rows.into();
        let transform = self.fit(rows.clone())?;
        let features = transform.transform(rows.features)?;
        Ok((transform, features))
    }
}

/// Fitted preprocessing.
pub trait Transform: Send + Sync {
    /// Transforms the rows of a dataset, features or a bare array.
    fn transform(&self, features: impl Into<Features>) -> Result<Features>;
}

/// The rows that a [`Transformer`] learns from: features and, if they came from a dataset, the rest of it.
#[derive(Debug, Clone)]
pub struct TrainingRows<'a> {
    features: Features,
    weights: Option<&'a Array1<f64>>,
    target: Option<TargetView<'a>>,
    groups: Option<&'a Labels>,
    times: Option<&'a Array1<f64>>,
}

impl<'a> TrainingRows<'a> {
    /// The features.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The same rows with other features, as the next step of some preprocessing sees them.
    pub fn with_features(self, features: Features) -> Result<Self> {
        crate::check::length(
            "the number of rows",
            self.features.n_rows(),
            features.n_rows(),
        )?;
        Ok(Self { features, ..self })
    }

    /// The weights, if there are any.
    pub fn weights(&self) -> Option<&'a Array1<f64>> {
        self.weights
    }

    /// One row's weight: 1 if there are no weights.
    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }

    /// The target, if there is one.
    pub fn target(&self) -> Option<TargetView<'a>> {
        self.target
    }

    /// The groups, if there are any.
    pub fn groups(&self) -> Option<&'a Labels> {
        self.groups
    }

    /// The times, if there are any.
    pub fn times(&self) -> Option<&'a Array1<f64>> {
        self.times
    }

    /// The rows as a dataset, for a transformer that fits a learner of its own. The target must be of that kind.
    pub fn dataset<T: Target>(&self) -> Result<Dataset<T>> {
        let Some(target) = self.target.and_then(T::from_view) else {
            return Err(Error::InvalidData(
                "this preprocessing fits a learner, and the rows have no target of the kind that it predicts; \
                 fit it to a `Dataset` with such a target"
                    .into(),
            ));
        };
        let mut data = Dataset::new(self.features.clone(), target.clone())?;
        if let Some(weights) = self.weights {
            data = data.with_weights(weights.clone())?;
        }
        if let Some(groups) = self.groups {
            data = data.with_groups(groups.clone())?;
        }
        if let Some(times) = self.times {
            data = data.with_times(times.clone())?;
        }
        Ok(data)
    }
}

impl<'a, T: Target> From<&'a Dataset<T>> for TrainingRows<'a> {
    fn from(data: &'a Dataset<T>) -> Self {
        Self {
            features: data.into(),
            weights: data.weights(),
            target: Some(T::view(data.target())),
            groups: data.groups(),
            times: data.times(),
        }
    }
}

impl From<Features> for TrainingRows<'_> {
    fn from(features: Features) -> Self {
        Self {
            features,
            weights: None,
            target: None,
            groups: None,
            times: None,
        }
    }
}

impl From<&Features> for TrainingRows<'_> {
    fn from(features: &Features) -> Self {
        features.clone().into()
    }
}

impl From<SparseMatrix> for TrainingRows<'_> {
    fn from(matrix: SparseMatrix) -> Self {
        Features::from(matrix).into()
    }
}

impl From<Array2<f64>> for TrainingRows<'_> {
    fn from(values: Array2<f64>) -> Self {
        Features::from(values).into()
    }
}

impl<S: Data<Elem = f64>> From<&ArrayBase<S, Ix2>> for TrainingRows<'_> {
    fn from(values: &ArrayBase<S, Ix2>) -> Self {
        Features::from(values).into()
    }
}

impl<Step: Transformer> Transformer for Option<Step> {
    type Transform = Option<Step::Transform>;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform> {
        self.as_ref().map(|step| step.fit(rows)).transpose()
    }

    fn fit_transform<'a>(
        &self,
        rows: impl Into<TrainingRows<'a>>,
    ) -> Result<(Self::Transform, Features)> {
        let Some(step) = self else {
            return Ok((None, rows.into().features));
        };
        let (transform, features) = step.fit_transform(rows)?;
        Ok((Some(transform), features))
    }
}

impl<Step: Transform> Transform for Option<Step> {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        match self {
            Some(step) => step.transform(features),
            None => Ok(features.into()),
        }
    }
}

macro_rules! steps_in_turn {
    ($($Step:ident $position:tt),+) => {
        impl<$($Step: Transformer),+> Transformer for ($($Step,)+) {
            type Transform = ($($Step::Transform,)+);

            fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<Self::Transform> {
                Ok(self.fit_transform(rows)?.0)
            }

            fn fit_transform<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<(Self::Transform, Features)> {
                let mut rows = rows.into();
                let transforms = ($({
                    let (transform, features) = self.$position.fit_transform(rows.clone())?;
                    rows.features = features;
                    transform
                },)+);
                Ok((transforms, rows.features))
            }
        }

        impl<$($Step: Transform),+> Transform for ($($Step,)+) {
            fn transform(&self, features: impl Into<Features>) -> Result<Features> {
                let mut features = features.into();
                $(features = self.$position.transform(features)?;)+
                Ok(features)
            }
        }

        impl<$($Step: Validate),+> Validate for ($($Step,)+) {
            fn validate(&self) -> Result<()> {
                $(self.$position.validate()?;)+
                Ok(())
            }
        }
    };
}
steps_in_turn!(A 0, B 1);
steps_in_turn!(A 0, B 1, C 2);
steps_in_turn!(A 0, B 1, C 2, D 3);
steps_in_turn!(A 0, B 1, C 2, D 3, E 4);
