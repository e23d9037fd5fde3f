//! The values that a search tries.

use aula_base::{Finding, FindingCode};

/// A value that a [`GridSearch`](super::GridSearch) tries: a number, or a tuple of two or three numbers.
pub trait Setting: Copy {
    /// The value's place on each of the grid's axes.
    fn coordinates(self) -> Vec<f64>;
}

macro_rules! number_settings {
    ($($Number:ty),*) => {$(
        impl Setting for $Number {
            fn coordinates(self) -> Vec<f64> {
                vec![self as f64]
            }
        }
    )*};
}
number_settings!(f64, usize, u32, i32);

impl<A: Setting, B: Setting> Setting for (A, B) {
    fn coordinates(self) -> Vec<f64> {
        [self.0.coordinates(), self.1.coordinates()].concat()
    }
}

impl<A: Setting, B: Setting, C: Setting> Setting for (A, B, C) {
    fn coordinates(self) -> Vec<f64> {
        ((self.0, self.1), self.2).coordinates()
    }
}

/// Which end of a list of settings gives the simplest model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simplest {
    /// The first, as with a rising degree or a rising C.
    First,
    /// The last, as with a rising λ or a rising number of neighbours.
    Last,
}

/// `count` values from `first` to `last`, each the same multiple of the one before, as NumPy's `geomspace`.
///
/// Both ends must be above 0, or else the values between them are NaN, which a search refuses.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// assert_eq!(aula::eval::log_space(0.1, 100.0, 4), [0.1, 1.0, 10.0, 100.0]);
/// ```
pub fn log_space(first: f64, last: f64, count: usize) -> Vec<f64> {
    let value = |step: usize| match step {
        0 => first,
        _ if step == count - 1 => last,
        _ if !(first > 0.0 && last > 0.0) => f64::NAN,
        _ => {
            let spacing = (last.log10() - first.log10()) / (count - 1) as f64;
            10f64.powf(first.log10() + spacing * step as f64)
        }
    };
    (0..count).map(value).collect()
}

/// Says so if the best setting lies at an end of any axis that has a middle.
///
/// Nothing lies below 0, or below 1 on an axis of small counts such as degrees, so those ends are no cause for alarm.
pub(super) fn grid_edge(settings: &[Vec<f64>], best: usize) -> Option<Finding> {
    let mut axes = settings[best].iter().enumerate();
    axes.find_map(|(axis, &value)| {
        axis_edge(
            settings.iter().map(|setting| setting[axis]).collect(),
            value,
        )
    })
}

fn axis_edge(mut tried: Vec<f64>, best: f64) -> Option<Finding> {
    tried.sort_by(f64::total_cmp);
    tried.dedup();
    let [smallest, second, .., largest] = tried[..] else {
        return None;
    };
    let is_floor = smallest == 0.0 || (smallest == 1.0 && (second == 2.0 || second == 3.0));
    let (end, beyond) = if best == largest {
        ("largest", "larger")
    } else if best == smallest && !is_floor {
        ("smallest", "smaller")
    } else {
        return None;
    };
    let message = format!(
        "The best setting, {best}, is the {end} one tried, so a {beyond} one may do better. Extend the grid."
    );
    Some(Finding::new(FindingCode::GridEdge, message))
}
