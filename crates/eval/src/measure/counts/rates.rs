//! The four counts of one class against the rest, and their rates.

use aula_base::{Result, check};
use serde::Serialize;

/// The four counts of one class against the rest, and every rate that follows from them.
///
/// A rate whose denominator is 0 is `None`. Rates run from 0 to 1 and higher is better, unless their page says
/// otherwise.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// let rates = aula::eval::Rates::new(8.0, 5.0, 2.0, 85.0)?;
/// assert_eq!(rates.recall(), Some(0.8));
/// assert_eq!(rates.precision(), Some(8.0 / 13.0));
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// TP: positive rows that were called positive.
    pub true_positives: f64,
    /// FP: negative rows that were called positive, the false alarms.
    pub false_positives: f64,
    /// FN: positive rows that were called negative, the misses.
    pub false_negatives: f64,
    /// TN: negative rows that were called negative.
    pub true_negatives: f64,
}

impl Rates {
    /// From TP, FP, FN and TN, in that order. Refuses a count that is negative or not finite.
    pub fn new(
        true_positives: f64,
        false_positives: f64,
        false_negatives: f64,
        true_negatives: f64,
    ) -> Result<Self> {
        let rates = Self {
            true_positives,
            false_positives,
            false_negatives,
            true_negatives,
        };
        for count in [
            true_positives,
            false_positives,
            false_negatives,
            true_negatives,
            rates.total(),
        ] {
            check::non_negative("count", count)?;
        }
        Ok(rates)
    }

    /// TP + FN: the rows that are positive.
    pub fn positives(&self) -> f64 {
        self.true_positives + self.false_negatives
    }

    /// TN + FP: the rows that are negative.
    pub fn negatives(&self) -> f64 {
        self.true_negatives + self.false_positives
    }

    /// TP + FP: the rows that were called positive.
    pub fn predicted_positives(&self) -> f64 {
        self.true_positives + self.false_positives
    }

    /// TN + FN: the rows that were called negative.
    pub fn predicted_negatives(&self) -> f64 {
        self.true_negatives + self.false_negatives
    }

    /// n: all the rows.
    pub fn total(&self) -> f64 {
        self.positives() + self.negatives()
    }

    /// (TP + FN) / n: the share of rows that are positive. It describes the data, not the model.
    pub fn prevalence(&self) -> Option<f64> {
        share(self.positives(), self.total())
    }

    /// (TP + TN) / n: the share of rows that were called right.
    pub fn accuracy(&self) -> Option<f64> {
        share(self.true_positives + self.true_negatives, self.total())
    }

    /// (FP + FN) / n, the mean 0-1 loss. Lower is better.
    pub fn error_rate(&self) -> Option<f64> {
        share(self.false_positives + self.false_negatives, self.total())
    }

    /// TP / (TP + FP): how many alarms are real. Also called the positive predictive value.
    pub fn precision(&self) -> Option<f64> {
        share(self.true_positives, self.predicted_positives())
    }

    /// TP / (TP + FN): how many positive rows were found. Also called sensitivity, or the true positive rate.
    pub fn recall(&self) -> Option<f64> {
        share(self.true_positives, self.positives())
    }

    /// TN / (TN + FP): how many negative rows were left alone. Also called the true negative rate.
    pub fn specificity(&self) -> Option<f64> {
        share(self.true_negatives, self.negatives())
    }

    /// TN / (TN + FN), the negative predictive value: how many all-clears are right.
    pub fn npv(&self) -> Option<f64> {
        share(self.true_negatives, self.predicted_negatives())
    }

    /// FP / (TN + FP), or 1 − specificity. Lower is better.
    pub fn false_positive_rate(&self) -> Option<f64> {
        share(self.false_positives, self.negatives())
    }

    /// FN / (TP + FN), or 1 − recall. Lower is better.
    pub fn false_negative_rate(&self) -> Option<f64> {
        share(self.false_negatives, self.positives())
    }

    /// 2TP / (2TP + FP + FN): the harmonic mean of precision and recall.
    pub fn f1(&self) -> Option<f64> {
        self.f_beta(1.0)
    }

    /// (1 + β²)TP / ((1 + β²)TP + β²FN + FP): F1 with recall counted β times as much as precision.
    pub fn f_beta(&self, beta: f64) -> Option<f64> {
        let precision_part = 1.0 / (1.0 + beta * beta);
        let errors =
            precision_part * self.false_positives + (1.0 - precision_part) * self.false_negatives;
        share(self.true_positives, self.true_positives + errors)
    }

    /// (recall + specificity) / 2. Any constant answer scores 0.5.
    pub fn balanced_accuracy(&self) -> Option<f64> {
        Some((self.recall()? + self.specificity()?) / 2.0)
    }

    /// √(recall × specificity). Any constant answer scores 0.
    pub fn geometric_mean(&self) -> Option<f64> {
        Some((self.recall()? * self.specificity()?).sqrt())
    }

    /// Matthews' correlation, (TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)), from −1 to 1.
    pub fn mcc(&self) -> Option<f64> {
        let shares = self.shares()?;
        let spread = (shares.positives() * shares.negatives())
            * (shares.predicted_positives() * shares.predicted_negatives());
        share(shares.determinant(), spread.sqrt()).map(|mcc| mcc.clamp(-1.0, 1.0))
    }

    /// Cohen's kappa, 2(TP·TN − FP·FN) / ((TP + FP)(TN + FP) + (TP + FN)(TN + FN)), from −1 to 1.
    pub fn kappa(&self) -> Option<f64> {
        let shares = self.shares()?;
        let by_chance = shares.predicted_positives() * shares.negatives()
            + shares.positives() * shares.predicted_negatives();
        share(2.0 * shares.determinant(), by_chance)
    }

    /// The mean cost of a row, given the cost of one false positive and of one false negative. Lower is better.
    pub fn cost(&self, false_positive: f64, false_negative: f64) -> Option<f64> {
        share(
            false_positive * self.false_positives + false_negative * self.false_negatives,
            self.total(),
        )
    }

    fn determinant(&self) -> f64 {
        self.true_positives * self.true_negatives - self.false_positives * self.false_negatives
    }

    /// The counts over their total, so that their products cannot overflow.
    fn shares(&self) -> Option<Self> {
        let total = self.total();
        Some(Self {
            true_positives: share(self.true_positives, total)?,
            false_positives: self.false_positives / total,
            false_negatives: self.false_negatives / total,
            true_negatives: self.true_negatives / total,
        })
    }
}

/// A share, undefined when there is no whole.
pub(super) fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
