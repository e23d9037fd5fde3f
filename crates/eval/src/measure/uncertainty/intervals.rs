//! The settings that every interval and comparison shares.

use aula_base::{Class, Error, Labels, Predictions, Result, Target, Truth, check};
use ndarray::{Array1, ArrayView1, AsArray};

use super::bands::{Curve, band, wider_band};
use super::bca::bca_estimate;
use super::blocks::Timeline;
use super::caveats::caveats;
use super::of_counts::SmoothedMatrix;
use super::sampling::Sampling;
use super::scorecard::{estimates, suitable};
use super::{Estimate, Scorecard};
use crate::measure::confidence::{Confidence, wilson};
use crate::measure::inputs::Paired;
use crate::measure::ranking::{Ranking, ScoredRows};
use crate::measure::standard::Standard;
use crate::{Band, ConfusionMatrix, Metric, PrecisionRecallCurve, RocCurve};

const FEWEST_RESAMPLES: usize = 100;
const MOST_RESAMPLES: usize = 1_000_000;

/// Confidence intervals for scores on held-out rows, bands on curves, and paired comparisons of two models.
///
/// An interval says how far the score might move on other rows from the same source, with the model held fixed.
/// Weights are frequencies, so their sum is the sample's size: weights that add up to 1 give very wide intervals.
/// If the truth is a dataset with times, each interval and comparison is also made from blocks of consecutive times,
/// and the more cautious one is given.
///
/// | metric | method |
/// |---|---|
/// | accuracy, precision, recall, specificity, NPV, F1 | Wilson |
/// | balanced accuracy, macro recall | Newcombe's combination of the classes' Wilson intervals |
/// | the other metrics of a confusion matrix | Wilson, on the delta method's effective number of trials |
/// | ROC AUC | DeLong, on the logit scale |
/// | average precision | the jackknife, on the logit scale |
/// | MAE, MSE, RMSE, R², MAPE, deviances, log loss, Brier score | the studentised bootstrap |
/// | a metric of your own | the BCa bootstrap |
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; }
/// use aula::{Labels, Predictions};
/// use aula::eval::{Intervals, Metric};
///
/// let truth = Labels::from(["ill"; 10]);
/// let predictions = Predictions::new((0..10).map(|row| if row < 8 { "ill" } else { "well" }).collect());
/// let recall = Intervals::new().estimate(&truth, &predictions, &Metric::recall("ill"))?;
/// assert_eq!(format!("{recall:.2}"), "0.80 (0.49 to 0.94)");
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Intervals {
    level: f64,
    seed: u32,
    resamples: usize,
    groups: Option<Labels>,
}

impl Default for Intervals {
    fn default() -> Self {
        Self::new()
    }
}

impl Intervals {
    /// 95% intervals for independent rows, with 2,000 resamples and seed 42.
    pub fn new() -> Self {
        Self {
            level: 0.95,
            seed: 42,
            resamples: 2_000,
            groups: None,
        }
    }

    /// The confidence level, from 0.5 to 0.9999. A comparison names a winner when its p-value is below 1 − level.
    #[must_use]
    pub fn level(mut self, level: f64) -> Self {
        self.level = level;
        self
    }

    /// The bootstrap's seed.
    #[must_use]
    pub fn seed(mut self, seed: u32) -> Self {
        self.seed = seed;
        self
    }

    /// How many resamples a bootstrap draws, from 100 to 1,000,000. A band uses 500 of them at most.
    #[must_use]
    pub fn resamples(mut self, resamples: usize) -> Self {
        self.resamples = resamples;
        self
    }

    /// Each row's group, such as its patient: `data.groups()`. Whole groups are then what was sampled, and the
    /// intervals widen as far as a group's rows are alike.
    #[must_use]
    pub fn groups<'a>(mut self, groups: impl Into<Option<&'a Labels>>) -> Self {
        self.groups = groups.into().cloned();
        self
    }

    /// A metric's value and interval, by the method that suits it best.
    pub fn estimate<'a, T: Target>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
        metric: &Metric<T>,
    ) -> Result<Estimate> {
        let truth = truth.into();
        let Some(standard) = metric.standard() else {
            return self.bootstrap(truth, predictions, metric);
        };
        let paired = Paired::new(truth, predictions)?;
        let estimate = |sampling: &Sampling| {
            Ok(estimates(&[standard], &paired, metric.positive(), sampling)?[0])
        };
        self.allowing_for_time(truth, estimate, Estimate::widened_to)
    }

    /// A metric's value and its BCa bootstrap interval. This computes the metric once for each resample, and 200 more
    /// times at most. There is no interval if the resamples all agree, or most leave the metric undefined.
    pub fn bootstrap<'a, T: Target>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
        metric: &Metric<T>,
    ) -> Result<Estimate> {
        let truth = truth.into();
        let estimate = |sampling: &Sampling| bca_estimate(metric, truth, predictions, sampling);
        self.allowing_for_time(truth, estimate, Estimate::widened_to)
    }

    /// Every standard metric that these predictions allow, each as [`estimate`](Self::estimate) gives it.
    ///
    /// With a `positive` class, the card has that class's rates. Without one, or with more than two classes, it has the
    /// averages over the classes. Quantities ignore `positive`. The card's findings say when the intervals are
    /// probably too narrow.
    pub fn scorecard<'a, T: Target>(
        &self,
        truth: impl Into<Truth<'a, T>>,
        predictions: &Predictions<T>,
        positive: Option<&str>,
    ) -> Result<Scorecard> {
        let truth = truth.into();
        let paired = Paired::new(truth, predictions)?;
        let metrics = suitable(&paired, positive);
        let estimate_all = |sampling: &Sampling| estimates(&metrics, &paired, positive, sampling);
        let widen_each = |own: Vec<Estimate>, others: Vec<Estimate>| {
            let pairs = own.into_iter().zip(others);
            pairs.map(|(own, other)| own.widened_to(other)).collect()
        };
        let estimates = self.allowing_for_time(truth, estimate_all, widen_each)?;
        let mut card = Scorecard::new(&metrics, &estimates);
        if estimates.iter().any(|each| each.interval().is_some()) {
            let sampling = self.sampling(truth)?;
            card.findings
                .extend(caveats(&paired, truth.times(), &sampling));
        }
        Ok(card)
    }

    /// The value and interval of a built-in metric of predicted classes, from the counts of independent rows.
    pub fn of_matrix(&self, matrix: &ConfusionMatrix, metric: &Metric<Class>) -> Result<Estimate> {
        let Some(Standard::Count(of_counts)) = metric.standard() else {
            return Err(metric.not_of_counts());
        };
        let positive = metric
            .positive()
            .map_or(Ok(0), |class| matrix.position(class))?;
        Ok(SmoothedMatrix::new(matrix).estimate(of_counts, positive, &self.without_rows()?, None))
    }

    /// Wilson's interval for a share of independent trials. It is undefined with no trial.
    pub fn proportion(&self, successes: f64, trials: f64) -> Result<Estimate> {
        check::non_negative("trials", trials)?;
        if !(0.0..=trials).contains(&successes) {
            return Err(Error::setting(
                "successes",
                successes,
                format!("a number from 0 to the {trials} trials"),
            ));
        }
        let z = self.without_rows()?.confidence.z();
        let share = (trials > 0.0).then(|| successes / trials);
        Ok(share.map_or(Estimate::default(), |share| {
            Estimate::around(share, Some(wilson(share, trials, z)))
        }))
    }

    /// The ROC curve, with a bootstrap band for the recall at each false positive rate.
    pub fn roc_curve<'a, 'b>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<RocCurve> {
        let (ranking, band) =
            self.ranking_and_band(Curve::Roc, truth.into(), scores.into(), positive)?;
        Ok(RocCurve {
            band,
            ..RocCurve::of(&ranking, positive)?
        })
    }

    /// The precision-recall curve, with a bootstrap band for the precision at each recall.
    pub fn precision_recall_curve<'a, 'b>(
        &self,
        truth: impl Into<Truth<'a, Class>>,
        scores: impl AsArray<'b, f64>,
        positive: &str,
    ) -> Result<PrecisionRecallCurve> {
        let (ranking, band) = self.ranking_and_band(
            Curve::PrecisionRecall,
            truth.into(),
            scores.into(),
            positive,
        )?;
        Ok(PrecisionRecallCurve {
            band,
            ..PrecisionRecallCurve::of(&ranking, positive)?
        })
    }

    fn ranking_and_band(
        &self,
        curve: Curve,
        truth: Truth<Class>,
        scores: ArrayView1<f64>,
        positive: &str,
    ) -> Result<(Ranking, Option<Band>)> {
        let ranking = Ranking::new(truth, scores, positive)?;
        let rows = ScoredRows {
            truth,
            scores: scores.view(),
            positive: truth.values().position(positive)?,
        };
        let band = |sampling: &Sampling| Ok(band(curve, &ranking, rows, sampling));
        let band = self.allowing_for_time(truth, band, wider_band)?;
        Ok((ranking, band))
    }

    /// Measures with the rows, or their groups, as what was sampled. If the rows have times, it measures again with
    /// blocks of time as the groups, and `more_cautious` joins the two results.
    pub(super) fn allowing_for_time<T: Target, Output>(
        &self,
        truth: Truth<T>,
        measure: impl Fn(&Sampling) -> Result<Output>,
        more_cautious: impl Fn(Output, Output) -> Output,
    ) -> Result<Output> {
        let sampling = self.sampling(truth)?;
        let usual = measure(&sampling)?;
        let timeline = truth.times().map(|times| Timeline::new(times, &sampling));
        let Some(blocks) = timeline.and_then(|timeline| timeline.blocks()) else {
            return Ok(usual);
        };
        let by_blocks = measure(&Sampling {
            groups: Some(&blocks),
            ..sampling
        })?;
        Ok(more_cautious(usual, by_blocks))
    }

    pub(super) fn has_groups(&self) -> bool {
        self.groups.is_some()
    }

    /// The same settings, for some of the rows.
    pub(super) fn of_rows(&self, rows: &[usize]) -> Self {
        let select = |groups| Class::select(groups, rows);
        Self {
            groups: self.groups.as_ref().map(select),
            ..*self
        }
    }

    pub(super) fn sampling<'a, T: Target>(&'a self, truth: Truth<'a, T>) -> Result<Sampling<'a>> {
        if let Some(times) = truth.times() {
            check::length("the number of times", truth.n_rows(), times.len())?;
            check::finite("the times", times)?;
        }
        if let Some(groups) = &self.groups {
            check::length("the number of groups", truth.n_rows(), groups.len())?;
        }
        self.checked(truth.n_rows(), truth.weights())
    }

    /// The settings for a result that comes from totals, in which no group can be told from another.
    fn without_rows(&self) -> Result<Sampling<'_>> {
        if self.groups.is_some() {
            let message = "counts alone cannot show how alike a group's rows are; give the rows to `estimate`";
            return Err(Error::Unsupported(message.into()));
        }
        self.checked(0, None)
    }

    pub(super) fn confidence(&self) -> Result<Confidence> {
        Confidence::new(self.level)
    }

    fn checked<'a>(
        &'a self,
        n_rows: usize,
        weights: Option<&'a Array1<f64>>,
    ) -> Result<Sampling<'a>> {
        let Self {
            seed, resamples, ..
        } = *self;
        check::at_least("resamples", resamples, FEWEST_RESAMPLES)?;
        check::limit(
            "the number of resamples",
            resamples,
            MOST_RESAMPLES,
            "a few thousand are enough",
        )?;
        Ok(Sampling {
            confidence: self.confidence()?,
            seed,
            resamples,
            n_rows,
            weights,
            groups: self.groups.as_ref(),
        })
    }
}
