//! Features with their target, and everything else that belongs to a row.

use std::sync::Arc;

use ndarray::{Array1, ArrayView2};

use crate::{Class, Error, Features, Labels, Result, Schema, Target, Truth, check};

/// [`Features`] with their target, and optionally weights, groups and times.
///
/// Selecting rows keeps all of these, so a fold cannot lose its weights or a class. Clones share the arrays.
///
/// ```
/// # use aula_base as aula;
/// use aula::{Dataset, ndarray::array};
///
/// let data = Dataset::classification(array![[54.0], [139.0]], ["no", "yes"])?.with_names(["area"])?;
/// assert_eq!(data.classes(), ["no", "yes"]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dataset<T: Target> {
    features: Features,
    target: Arc<T::Values>,
    weights: Option<Arc<Array1<f64>>>,
    groups: Option<Arc<Labels>>,
    times: Option<Arc<Array1<f64>>>,
    origins: Option<Arc<Vec<usize>>>,
}

impl Dataset<f64> {
    /// A dataset whose target is a quantity.
    pub fn regression(
        features: impl Into<Features>,
        target: impl Into<Array1<f64>>,
    ) -> Result<Self> {
        Self::new(features.into(), target.into())
    }
}

impl Dataset<Class> {
    /// A dataset whose target is a class.
    pub fn classification(
        features: impl Into<Features>,
        target: impl Into<Labels>,
    ) -> Result<Self> {
        Self::new(features.into(), target.into())
    }

    /// The classes' names, in sorted order. Some may have no row here.
    pub fn classes(&self) -> &[String] {
        self.target.classes()
    }

    /// The total weight of each class: its number of rows, if there are no weights.
    pub fn class_totals(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.classes().len()];
        for (row, &code) in self.target.codes().iter().enumerate() {
            totals[code as usize] += self.weight(row);
        }
        totals
    }

    /// The positions of the classes that have any weight here. Fewer than two is an error.
    pub fn present_classes(&self) -> Result<Vec<usize>> {
        let totals = self.class_totals();
        let present: Vec<usize> = (0..totals.len())
            .filter(|&class| totals[class] > 0.0)
            .collect();
        match present[..] {
            [only] => Err(Error::OneClass {
                class: self.classes()[only].clone(),
            }),
            _ => Ok(present),
        }
    }
}

impl<T: Target> Dataset<T> {
    pub(crate) fn new(features: Features, target: T::Values) -> Result<Self> {
        check::length(
            "the number of targets",
            features.n_rows(),
            T::view(&target).n_rows(),
        )?;
        Truth::<T>::new(&target, None).check()?;
        Ok(Self {
            features,
            target: Arc::new(target),
            weights: None,
            groups: None,
            times: None,
            origins: None,
        })
    }

    /// Names the features' columns, as columns of numbers.
    pub fn with_names(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self> {
        self.features = self.features.with_names(names)?;
        Ok(self)
    }

    /// Gives each row a weight. Weights are frequencies: a weight of 2 is a repeated row.
    pub fn with_weights(mut self, weights: impl Into<Array1<f64>>) -> Result<Self> {
        let weights = weights.into();
        check::weights(&weights, self.n_rows())?;
        self.weights = Some(Arc::new(weights));
        Ok(self)
    }

    /// Gives each row a group, such as its patient. Group splits keep a group on one side.
    pub fn with_groups(mut self, groups: impl Into<Labels>) -> Result<Self> {
        let groups = groups.into();
        check::length("the number of groups", self.n_rows(), groups.len())?;
        self.groups = Some(Arc::new(groups));
        Ok(self)
    }

    /// Gives each row a time, in any unit. Time-ordered splits test on later rows than they train on.
    pub fn with_times(mut self, times: impl Into<Array1<f64>>) -> Result<Self> {
        let times = times.into();
        check::length("the number of times", self.n_rows(), times.len())?;
        check::finite("the times", &times)?;
        self.times = Some(Arc::new(times));
        Ok(self)
    }

    /// Records where each row came from, such as its line in a file.
    pub fn with_origins(mut self, origins: Vec<usize>) -> Result<Self> {
        check::length("the number of origins", self.n_rows(), origins.len())?;
        self.origins = Some(Arc::new(origins));
        Ok(self)
    }

    /// The same rows with other features.
    pub fn with_features(&self, features: impl Into<Features>) -> Result<Self> {
        let features = features.into();
        check::length("the number of rows", self.n_rows(), features.n_rows())?;
        Ok(Self {
            features,
            ..self.clone()
        })
    }

    /// The same rows with another target, of either kind.
    pub fn with_target<U: Target>(&self, target: U::Values) -> Result<Dataset<U>> {
        Ok(Dataset {
            weights: self.weights.clone(),
            groups: self.groups.clone(),
            times: self.times.clone(),
            origins: self.origins.clone(),
            ..Dataset::new(self.features.clone(), target)?
        })
    }

    /// A copy of these rows, in this order. A row may be given more than once.
    pub fn select_rows(&self, rows: &[usize]) -> Result<Self> {
        let features = self.features.select_rows(rows)?;
        if !rows.iter().any(|&row| self.weight(row) > 0.0) {
            return Err(Error::NoRows);
        }
        Ok(Self {
            features,
            target: Arc::new(T::select(&self.target, rows)),
            weights: self
                .weights()
                .map(|weights| Arc::new(f64::select(weights, rows))),
            groups: self.groups().map(|groups| Arc::new(groups.select(rows))),
            times: self.times().map(|times| Arc::new(f64::select(times, rows))),
            origins: Some(Arc::new(rows.iter().map(|&row| self.origin(row)).collect())),
        })
    }

    /// The first `count` rows, and the rest.
    pub fn split_at(&self, count: usize) -> Result<(Self, Self)> {
        if count == 0 || count >= self.n_rows() {
            return Err(Error::setting(
                "count",
                count,
                format!("at least 1 and below the {} rows", self.n_rows()),
            ));
        }
        let rows: Vec<usize> = (0..self.n_rows()).collect();
        Ok((
            self.select_rows(&rows[..count])?,
            self.select_rows(&rows[count..])?,
        ))
    }

    /// The features.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// The features' matrix: see [`Features::values`], and its limit for sparse features.
    pub fn values(&self) -> ArrayView2<'_, f64> {
        self.features.values()
    }

    /// The features' names and kinds.
    pub fn schema(&self) -> &Schema {
        self.features.schema()
    }

    /// The target: an `Array1<f64>` or [`Labels`].
    pub fn target(&self) -> &T::Values {
        &self.target
    }

    /// The weights, if there are any.
    pub fn weights(&self) -> Option<&Array1<f64>> {
        self.weights.as_deref()
    }

    /// One row's weight: 1 if there are no weights.
    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// The sum of the weights: the n of every formula.
    pub fn total_weight(&self) -> f64 {
        self.weights().map_or(self.n_rows() as f64, Array1::sum)
    }

    /// The groups, if there are any.
    pub fn groups(&self) -> Option<&Labels> {
        self.groups.as_deref()
    }

    /// The times, if there are any.
    pub fn times(&self) -> Option<&Array1<f64>> {
        self.times.as_deref()
    }

    /// Where a row came from: its line in a file, or else its position before any rows were selected.
    pub fn origin(&self, row: usize) -> usize {
        self.origins.as_ref().map_or(row, |origins| origins[row])
    }

    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        self.features.n_rows()
    }

    /// The number of feature columns.
    pub fn n_columns(&self) -> usize {
        self.features.n_columns()
    }
}

impl<T: Target> From<&Dataset<T>> for Features {
    fn from(data: &Dataset<T>) -> Self {
        data.features.clone()
    }
}
