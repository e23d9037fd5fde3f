//! The two kinds of thing that a model predicts.

use std::fmt::Debug;

use ndarray::Array1;

use crate::{Dataset, Labels, Result, check};

mod sealed {
    pub trait Sealed {}
    impl Sealed for f64 {}
    impl Sealed for super::Class {}
}

/// Marks a classification target, as in `Dataset<Class>`. Its values are [`Labels`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {}

/// What a model predicts: `f64` for a quantity, or [`Class`].
pub trait Target: sealed::Sealed + Debug + Copy + PartialEq + Send + Sync + 'static {
    /// One value a row: `Array1<f64>` or [`Labels`].
    type Values: Debug + Clone + PartialEq + Send + Sync + 'static;

    /// Tells the two kinds apart, for code that serves both.
    fn view(values: &Self::Values) -> TargetView<'_>;

    /// The reverse of [`view`](Self::view); `None` for values of the other kind.
    #[doc(hidden)]
    fn from_view(view: TargetView<'_>) -> Option<&Self::Values>;

    /// These rows' values. Panics if a row is out of range.
    #[doc(hidden)]
    fn select(values: &Self::Values, rows: &[usize]) -> Self::Values;

    /// The values of `first`, then those of `others`.
    #[doc(hidden)]
    fn join(first: &Self::Values, others: &[&Self::Values]) -> Result<Self::Values>;
}

impl Target for f64 {
    type Values = Array1<f64>;

    fn view(values: &Array1<f64>) -> TargetView<'_> {
        TargetView::Quantities(values)
    }

    fn from_view(view: TargetView<'_>) -> Option<&Array1<f64>> {
        match view {
            TargetView::Quantities(values) => Some(values),
            TargetView::Classes(_) => None,
        }
    }

    fn select(values: &Array1<f64>, rows: &[usize]) -> Array1<f64> {
        rows.iter().map(|&row| values[row]).collect()
    }

    fn join(first: &Array1<f64>, others: &[&Array1<f64>]) -> Result<Array1<f64>> {
        Ok(first
            .iter()
            .chain(others.iter().copied().flatten())
            .copied()
            .collect())
    }
}

impl Target for Class {
    type Values = Labels;

    fn view(values: &Labels) -> TargetView<'_> {
        TargetView::Classes(values)
    }

    fn from_view(view: TargetView<'_>) -> Option<&Labels> {
        match view {
            TargetView::Quantities(_) => None,
            TargetView::Classes(labels) => Some(labels),
        }
    }

    fn select(values: &Labels, rows: &[usize]) -> Labels {
        values.select(rows)
    }

    fn join(first: &Labels, others: &[&Labels]) -> Result<Labels> {
        if others
            .iter()
            .any(|other| other.classes() != first.classes())
        {
            let text = "the predictions name different classes; give each model's the classes of its dataset";
            return Err(crate::Error::InvalidData(text.into()));
        }
        let codes = first
            .codes()
            .iter()
            .chain(others.iter().flat_map(|other| other.codes()));
        Labels::from_codes(first.classes(), codes.copied().collect())
    }
}

/// Target values of either kind.
#[derive(Debug, Clone, Copy)]
pub enum TargetView<'a> {
    /// A number for each row.
    Quantities(&'a Array1<f64>),
    /// A class for each row.
    Classes(&'a Labels),
}

impl TargetView<'_> {
    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        match self {
            Self::Quantities(values) => values.len(),
            Self::Classes(labels) => labels.len(),
        }
    }
}

/// The true values that a metric compares predictions with, and their weights.
///
/// It converts from a `&Dataset`, whose weights and times then count, from bare `&Labels` or `&Array1<f64>`, and from a
/// pair `(&values, &weights)`.
#[derive(Debug)]
pub struct Truth<'a, T: Target> {
    values: &'a T::Values,
    weights: Option<&'a Array1<f64>>,
    times: Option<&'a Array1<f64>>,
}

// Deriving these would ask the values themselves to be `Copy`.
impl<T: Target> Copy for Truth<'_, T> {}

impl<T: Target> Clone for Truth<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, T: Target> Truth<'a, T> {
    /// True values, with a weight for each or none.
    pub fn new(values: &'a T::Values, weights: Option<&'a Array1<f64>>) -> Self {
        Self {
            values,
            weights,
            times: None,
        }
    }

    /// The same values, with a time for each or none. Intervals then allow for rows close in time being alike.
    #[must_use]
    pub fn with_times(self, times: Option<&'a Array1<f64>>) -> Self {
        Self { times, ..self }
    }

    /// The times, if there are any.
    pub fn times(&self) -> Option<&'a Array1<f64>> {
        self.times
    }

    /// The true values.
    pub fn values(&self) -> &'a T::Values {
        self.values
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

    /// The number of rows.
    pub fn n_rows(&self) -> usize {
        T::view(self.values).n_rows()
    }

    /// Refuses no rows, quantities that are not finite, and bad weights.
    pub fn check(&self) -> Result<()> {
        if self.n_rows() == 0 {
            return Err(crate::Error::NoRows);
        }
        if let TargetView::Quantities(values) = T::view(self.values) {
            check::finite_array("the target", values.view())?;
        }
        self.weights
            .map_or(Ok(()), |weights| check::weights(weights, self.n_rows()))
    }
}

impl<'a, T: Target> From<&'a Dataset<T>> for Truth<'a, T> {
    fn from(data: &'a Dataset<T>) -> Self {
        Self::new(data.target(), data.weights()).with_times(data.times())
    }
}

macro_rules! truth_from {
    ($values:ty, $target:ty) => {
        impl<'a> From<&'a $values> for Truth<'a, $target> {
            fn from(values: &'a $values) -> Self {
                Self::new(values, None)
            }
        }

        impl<'a> From<(&'a $values, &'a Array1<f64>)> for Truth<'a, $target> {
            fn from((values, weights): (&'a $values, &'a Array1<f64>)) -> Self {
                Self::new(values, Some(weights))
            }
        }
    };
}
truth_from!(Labels, Class);
truth_from!(Array1<f64>, f64);
