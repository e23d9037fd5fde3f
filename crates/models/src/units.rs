//! A unit in which very large or very small numbers can be squared.

/// A power of 2 near the largest of the values' sizes, or 1 if they are all 0. Dividing by it rounds nothing.
pub(crate) fn unit_of(values: impl IntoIterator<Item = f64>) -> f64 {
    let largest = values.into_iter().map(f64::abs).fold(0.0, f64::max);
    if largest == 0.0 {
        return 1.0;
    }
    largest.log2().floor().clamp(-1000.0, 1000.0).exp2()
}
