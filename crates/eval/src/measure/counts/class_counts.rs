//! Three totals for each class, which is all that any metric needs of a confusion matrix.

use aula_base::{Class, Labels, Truth};

use super::rates::{Rates, share};

/// How the classes' precision, recall or F1 become one number.
///
/// A class that is neither true nor predicted in any row takes no part. If the rate of a class that does take part is
/// undefined, so is the average; scikit-learn counts such a rate as 0, with a warning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Average {
    /// The plain mean: every class counts alike, however rare.
    Macro,
    /// The mean weighted by each class's true rows.
    Weighted,
    /// The rate of the pooled counts. With one class a row, it equals accuracy.
    Micro,
}

/// A rate of one class against the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rate {
    Precision,
    Recall,
    Specificity,
    Npv,
    F1,
}

impl Rate {
    pub fn of(self, rates: &Rates) -> Option<f64> {
        match self {
            Self::Precision => rates.precision(),
            Self::Recall => rates.recall(),
            Self::Specificity => rates.specificity(),
            Self::Npv => rates.npv(),
            Self::F1 => rates.f1(),
        }
    }
}

/// A metric of predicted classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CountMetric {
    Accuracy,
    BalancedAccuracy,
    GeometricMean,
    Mcc,
    Kappa,
    OfPositive(Rate),
    /// Precision, recall or F1 only: the others need each class's true negatives.
    Averaged(Rate, Average),
}

impl CountMetric {
    /// The metric's value where there are two classes.
    pub fn of_rates(self, rates: &Rates) -> Option<f64> {
        match self {
            Self::Accuracy => rates.accuracy(),
            Self::BalancedAccuracy => rates.balanced_accuracy(),
            Self::GeometricMean => rates.geometric_mean(),
            Self::Mcc => rates.mcc(),
            Self::Kappa => rates.kappa(),
            Self::OfPositive(rate) => rate.of(rates),
            Self::Averaged(rate, average) => {
                ClassCounts::of_two_classes(rates).average(rate, average)
            }
        }
    }
}

/// Each class's true positives, false negatives and false positives.
#[derive(Debug, Clone)]
pub(crate) struct ClassCounts {
    pub true_positives: Vec<f64>,
    pub false_negatives: Vec<f64>,
    pub false_positives: Vec<f64>,
}

impl ClassCounts {
    /// From cells of (true class, predicted class, weight).
    pub fn new(n_classes: usize, cells: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let zeros = vec![0.0; n_classes];
        let mut counts = Self {
            true_positives: zeros.clone(),
            false_negatives: zeros.clone(),
            false_positives: zeros,
        };
        for (actual, predicted, weight) in cells {
            let right = if actual == predicted { weight } else { 0.0 };
            counts.true_positives[actual] += right;
            counts.false_negatives[actual] += weight - right;
            counts.false_positives[predicted] += weight - right;
        }
        counts
    }

    /// From rows whose true and predicted classes share one list of classes.
    pub fn of_rows(truth: Truth<Class>, predicted: &Labels) -> Self {
        let pairs = truth
            .values()
            .codes()
            .iter()
            .zip(predicted.codes())
            .enumerate();
        let cells = pairs.map(|(row, (&actual, &predicted))| {
            (actual as usize, predicted as usize, truth.weight(row))
        });
        Self::new(predicted.n_classes(), cells)
    }

    fn of_two_classes(rates: &Rates) -> Self {
        Self {
            true_positives: vec![rates.true_negatives, rates.true_positives],
            false_negatives: vec![rates.false_positives, rates.false_negatives],
            false_positives: vec![rates.false_negatives, rates.false_positives],
        }
    }

    pub fn classes(&self) -> std::ops::Range<usize> {
        0..self.true_positives.len()
    }

    pub fn actual(&self, class: usize) -> f64 {
        self.true_positives[class] + self.false_negatives[class]
    }

    pub fn predicted(&self, class: usize) -> f64 {
        self.true_positives[class] + self.false_positives[class]
    }

    pub fn total(&self) -> f64 {
        self.classes().map(|class| self.actual(class)).sum()
    }

    /// `positive` is read only by the rates of one class.
    pub fn value(&self, metric: CountMetric, positive: usize) -> Option<f64> {
        match metric {
            CountMetric::Accuracy => Some(self.accuracy()),
            CountMetric::BalancedAccuracy => self.mean_of_recalls(|recall| recall),
            CountMetric::GeometricMean => self.mean_of_recalls(f64::ln).map(f64::exp),
            CountMetric::Mcc => self.mcc(),
            CountMetric::Kappa => self.kappa(),
            CountMetric::OfPositive(rate) => rate.of(&self.rates(positive)),
            CountMetric::Averaged(rate, average) => self.average(rate, average),
        }
    }

    pub fn rates(&self, class: usize) -> Rates {
        let others = || self.classes().filter(move |&other| other != class);
        // Both of these are the true negatives, but for rounding. The smaller is exactly 0 when no row is negative or none
        // is called so, and a rate with that denominator then stays undefined.
        let by_truth =
            others().map(|other| self.actual(other)).sum::<f64>() - self.false_positives[class];
        let by_prediction =
            others().map(|other| self.predicted(other)).sum::<f64>() - self.false_negatives[class];
        let true_negatives = by_truth.min(by_prediction);
        Rates {
            true_negatives: if true_negatives > 0.0 {
                true_negatives
            } else {
                0.0
            },
            ..self.partial_rates(class)
        }
    }

    /// A class's counts with its true negatives left at 0.
    pub fn partial_rates(&self, class: usize) -> Rates {
        Rates {
            true_positives: self.true_positives[class],
            false_positives: self.false_positives[class],
            false_negatives: self.false_negatives[class],
            true_negatives: 0.0,
        }
    }

    pub fn accuracy(&self) -> f64 {
        self.true_positives.iter().sum::<f64>() / self.total()
    }

    fn mean_of_recalls(&self, scale: fn(f64) -> f64) -> Option<f64> {
        let recall = |class: usize| share(self.true_positives[class], self.actual(class));
        let mut sum = 0.0;
        let mut count = 0;
        for recall in self.classes().filter_map(recall) {
            sum += scale(recall);
            count += 1;
        }
        (count >= 2).then(|| sum / f64::from(count))
    }

    pub fn average(&self, rate: Rate, average: Average) -> Option<f64> {
        let mut sum = 0.0;
        let mut weights = 0.0;
        for class in self.classes() {
            let weight = match average {
                Average::Micro => return Some(self.accuracy()),
                Average::Macro => f64::from(self.actual(class) + self.predicted(class) > 0.0),
                Average::Weighted => self.actual(class),
            };
            if weight > 0.0 {
                sum += weight * rate.of(&self.partial_rates(class))?;
                weights += weight;
            }
        }
        share(sum, weights)
    }

    fn mcc(&self) -> Option<f64> {
        let spread = self.chance_to_differ(Self::actual, Self::actual)
            * self.chance_to_differ(Self::predicted, Self::predicted);
        let excess = self.chance_to_differ(Self::actual, Self::predicted) - self.error_rate();
        share(excess, spread.sqrt()).map(|mcc| mcc.clamp(-1.0, 1.0))
    }

    fn kappa(&self) -> Option<f64> {
        share(
            self.error_rate(),
            self.chance_to_differ(Self::actual, Self::predicted),
        )
        .map(|ratio| 1.0 - ratio)
    }

    fn error_rate(&self) -> f64 {
        self.false_negatives.iter().sum::<f64>() / self.total()
    }

    /// The chance that independent draws from two margins differ. Summing the products of unlike classes, instead of
    /// taking those of like classes from 1, keeps the digits of a rare class and gives an exact 0 for a single class.
    fn chance_to_differ(
        &self,
        first: fn(&Self, usize) -> f64,
        second: fn(&Self, usize) -> f64,
    ) -> f64 {
        let total = self.total();
        let mut chance = 0.0;
        let mut first_before = 0.0;
        let mut second_before = 0.0;
        for class in self.classes() {
            let first_share = first(self, class) / total;
            let second_share = second(self, class) / total;
            chance += first_share * second_before + second_share * first_before;
            first_before += first_share;
            second_before += second_share;
        }
        chance
    }
}
