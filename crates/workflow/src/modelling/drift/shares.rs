//! Two-sample tests on counts.

use aula_base::student::two_sided_p;

/// So many rows, of so many.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub part: f64,
    pub whole: f64,
}

impl Share {
    pub fn value(self) -> f64 {
        self.part / self.whole
    }

    /// Cohen's h: the distance between two shares, on the scale where a share's variance does not depend on its size.
    pub fn distance(self, other: Self) -> f64 {
        let angle = |share: Self| 2.0 * share.value().sqrt().asin();
        (angle(self) - angle(other)).abs()
    }

    /// The p-value of the G-test with Yates's correction, which stays close to Fisher's exact test when counts are small.
    /// Every `rows_per_group` rows count as one.
    pub fn p_value(self, other: Self, rows_per_group: f64) -> f64 {
        let pooled = (self.part + other.part) / (self.whole + other.whole);
        let mut statistic = 0.0;
        for share in [self, other] {
            let whole = share.whole / rows_per_group;
            let expected = pooled * whole;
            let excess = share.part / rows_per_group - expected;
            let excess = (excess.abs() - 0.5).max(0.0).copysign(excess);
            statistic += deviance(expected, excess) + deviance(whole - expected, -excess);
        }
        two_sided_p(statistic.max(0.0).sqrt(), f64::INFINITY)
    }
}

/// One cell's term of the G statistic.
fn deviance(expected: f64, excess: f64) -> f64 {
    if excess == 0.0 {
        return 0.0;
    }
    2.0 * (expected + excess) * (excess / expected).ln_1p()
}

/// The p-value of Wilcoxon's rank-sum test on two samples' counts in ordered bins, where a bin's rows tie.
pub(super) fn rank_sum_p_value(old: &[f64], new: &[f64], rows_per_group: f64) -> f64 {
    let n_old: f64 = old.iter().sum();
    let n_new: f64 = new.iter().sum();
    let total = n_old + n_new;
    let mut below = 0.0;
    let mut gap = 0.0;
    let mut variance = 0.0;
    for (old, new) in old.iter().zip(new) {
        let share = (old + new) / total;
        // The middle rank, as a share of all, and measured from the mean.
        let rank = below + share / 2.0 - 0.5;
        gap += rank * (new / n_new - old / n_old);
        variance += share * rank * rank;
        below += share;
    }
    let standard_error = (variance * rows_per_group * (1.0 / n_old + 1.0 / n_new)).sqrt();
    two_sided_p(gap / standard_error, f64::INFINITY)
}
