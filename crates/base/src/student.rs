//! Student's t distribution, at any degrees of freedom. This is not part of the stable API.
//!
//! statrs loses its accuracy as the degrees of freedom grow. There, t is carried to a standard normal value by the first
//! terms of Hill's series (1970, Algorithm 395). Infinite degrees of freedom give the normal distribution itself.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// From here up, Hill's series is good to about ten digits.
const MANY_DEGREES: f64 = 1_000.0;

/// The value below which `share` of the distribution lies. It is NaN unless `degrees` is above 0.
pub fn quantile(share: f64, degrees: f64) -> f64 {
    if degrees < MANY_DEGREES {
        return StudentsT::new(0.0, 1.0, degrees).map_or(f64::NAN, |t| t.inverse_cdf(share));
    }
    let normal = Normal::standard().inverse_cdf(share);
    if degrees.is_infinite() {
        return normal;
    }
    let nearly_normal = normal - correction(normal, degrees);
    let square = degrees * (nearly_normal.powi(2) / (degrees - 0.5)).exp_m1();
    square.sqrt().copysign(normal)
}

/// The chance of a statistic at least this far from 0, on either side. It is NaN unless `degrees` is above 0.
pub fn two_sided_p(statistic: f64, degrees: f64) -> f64 {
    if degrees < MANY_DEGREES {
        return StudentsT::new(0.0, 1.0, degrees).map_or(f64::NAN, |t| 2.0 * t.sf(statistic.abs()));
    }
    if degrees.is_infinite() {
        return 2.0 * Normal::standard().sf(statistic.abs());
    }
    let nearly_normal = ((degrees - 0.5) * (statistic.powi(2) / degrees).ln_1p()).sqrt();
    2.0 * Normal::standard().sf(nearly_normal + correction(nearly_normal, degrees))
}

/// The second term of the series.
fn correction(value: f64, degrees: f64) -> f64 {
    (value.powi(3) + 3.0 * value) / (48.0 * (degrees - 0.5).powi(2))
}
