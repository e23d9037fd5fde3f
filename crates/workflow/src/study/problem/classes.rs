//! A study whose target is a class.

use aula_base::wording::three_digits;
use aula_base::{Class, Dataset, Error, Finding, Labels, Model, Predictions, Result, check};
use aula_data::{Task, positive_class};
use aula_eval::{
    Average, CalibrationCurve, ClassWeighted, ConfusionMatrix, GainsCurve, Intervals, Metric,
    Needs, OutOfFold, ThresholdCurve, ThresholdRule, Top, TunedThresholdModel,
};
use aula_models::MajorityBaseline;
use ndarray::Array1;

use super::{Problem, WORST_ROWS};
use crate::modelling::blend::Stacking;
use crate::study::audit::class_findings;
use crate::study::signal::Signal;
use crate::study::{
    ClassCurves, ClassDetails, Details, Family, Study, ThresholdDetails, WorstRow, wording,
};
use crate::{AnyLearner, AnyModel, Savable};

const MOST_CLASSES: usize = 1_000;
const MOST_CURVES: usize = 6;
const POINTS_ON_A_CURVE: usize = 200;
/// Below this share of positives, ROC AUC hides a flood of false alarms.
const RARE_POSITIVES: f64 = 0.1;

pub(in crate::study) struct Classes {
    metric: Metric<Class>,
    custom_learner: Option<AnyLearner<Class>>,
    n_classes: usize,
    /// With two classes: the positive one, and how to choose its threshold.
    binary: Option<(String, ThresholdRule)>,
    is_rule_given: bool,
    top: Option<Top>,
    costs: Option<(f64, f64)>,
    balanced: bool,
}

/// The study's own metric if it weighs both kinds of error; otherwise F1 for a rare class, or balanced accuracy.
fn usual_rule(metric: &Metric<Class>, positive: &str, share: f64) -> ThresholdRule {
    let is_one_sided = matches!(
        metric.name(),
        "precision" | "recall" | "specificity" | "npv" | "precision_macro"
    );
    ThresholdRule::best(match metric.needs() {
        Needs::Values if !is_one_sided => metric.clone(),
        _ if share < 0.25 => Metric::f1(positive),
        _ => Metric::balanced_accuracy(),
    })
}

/// A metric of predicted classes, on the confusion matrix that guessing in the classes' proportions gives on average.
fn score_of_guessing(metric: &Metric<Class>, data: &Dataset<Class>) -> Result<Option<f64>> {
    let totals = data.class_totals();
    let total = data.total_weight();
    let mut actual = Vec::new();
    let mut guessed = Vec::new();
    let mut weights = Vec::new();
    for (actual_class, actual_total) in totals.iter().enumerate() {
        for (guessed_class, guessed_total) in totals.iter().enumerate() {
            actual.push(actual_class as u32);
            guessed.push(guessed_class as u32);
            weights.push(actual_total * (guessed_total / total));
        }
    }
    let actual = Labels::from_codes(data.classes(), actual)?;
    let guessed = Predictions::new(Labels::from_codes(data.classes(), guessed)?);
    metric.score((&actual, &Array1::from(weights)), &guessed)
}

impl Problem for Classes {
    type Target = Class;

    fn new(study: &Study, train: &Dataset<Class>) -> Result<Self> {
        let n_classes = train.classes().len();
        train.present_classes()?;
        check::limit(
            "classes",
            n_classes,
            MOST_CLASSES,
            "merge classes, or treat the target as a quantity",
        )?;
        if study.log_target {
            return Err(Error::Unsupported(
                "the target is a class, which has no log; leave out `Study::log_target`".into(),
            ));
        }
        if n_classes > 2
            && (study.threshold.is_some() || study.positive.is_some() || study.top.is_some())
        {
            return Err(Error::NotBinary {
                what: "a positive class, a threshold or the top rows".into(),
                found: n_classes,
                remedy: "leave it out, or merge classes".into(),
            });
        }
        let positive = (n_classes == 2)
            .then(|| positive_class(train.target(), study.positive.as_deref()))
            .transpose()?;
        let position = positive
            .as_deref()
            .map_or(Ok(0), |positive| train.target().position(positive))?;
        let share = train.class_totals()[position] / train.total_weight();
        let metric = match (&study.metric, &positive) {
            _ if let Some(custom) = study.custom.metric()? => custom,
            (Some(name), _) => Metric::classification(name, positive.as_deref())?,
            (None, Some(positive)) if share < RARE_POSITIVES => Metric::average_precision(positive),
            (None, Some(positive)) => Metric::roc_auc(positive),
            (None, None) => Metric::f1_averaged(Average::Macro),
        };
        let binary = positive.map(|positive| {
            let rule = study
                .threshold
                .clone()
                .unwrap_or_else(|| usual_rule(&metric, &positive, share));
            (positive, rule)
        });
        let is_rule_given = study.threshold.is_some();
        Ok(Self {
            metric,
            custom_learner: study.custom.learner()?,
            n_classes,
            binary,
            is_rule_given,
            top: study.top,
            costs: study.costs,
            balanced: study.balanced,
        })
    }

    fn custom_learner(&self) -> Option<&AnyLearner<Class>> {
        self.custom_learner.as_ref()
    }

    fn task(&self) -> Task {
        if self.binary.is_some() {
            Task::Binary
        } else {
            Task::Multiclass
        }
    }

    fn metric(&self) -> &Metric<Class> {
        &self.metric
    }

    fn n_classes(&self) -> usize {
        self.n_classes
    }

    fn positive(&self) -> Option<&str> {
        self.binary.as_ref().map(|(positive, _)| positive.as_str())
    }

    /// Some metrics, such as MCC, have no value when every row gets one class. That is a guess, and is scored as one.
    fn score(
        &self,
        data: &Dataset<Class>,
        predictions: &Predictions<Class>,
    ) -> Result<Option<f64>> {
        // An SVM is calibrated once its settings are chosen. Until then, rough probabilities rank them.
        if self.metric.needs() == Needs::Probabilities && !predictions.has_probabilities() {
            return self
                .metric
                .score(data, &Stacking::uncalibrated(predictions)?);
        }
        let score = self.metric.score(data, predictions)?;
        let codes = predictions.values().codes();
        let is_constant = codes.iter().all(|&code| code == codes[0]);
        if score.is_none() && is_constant && self.metric.needs() == Needs::Values {
            return score_of_guessing(&self.metric, data);
        }
        Ok(score)
    }

    /// The baseline is never reweighted: it would stop guessing the commonest class, and be too easy to beat.
    fn for_training(&self, family: Family, train: &Dataset<Class>) -> Result<Dataset<Class>> {
        if self.balanced && family != Family::Baseline {
            ClassWeighted::balanced(MajorityBaseline::new()).reweigh(train)
        } else {
            Ok(train.clone())
        }
    }

    /// Each fold needs rows of two classes, so the second largest class sets the limit.
    fn most_folds(&self, train: &Dataset<Class>) -> usize {
        let mut counts = vec![0; self.n_classes];
        train
            .target()
            .codes()
            .iter()
            .for_each(|&code| counts[code as usize] += 1);
        counts.sort_unstable();
        counts[self.n_classes - 2]
    }

    fn can_train_on(&self, data: &Dataset<Class>, rows: &[usize]) -> bool {
        let codes = data.target().codes();
        rows.iter().any(|&row| codes[row] != codes[rows[0]])
    }

    fn log_loss(&self, data: &Dataset<Class>, predictions: &Predictions<Class>) -> Option<f64> {
        Metric::log_loss().score(data, predictions).ok().flatten()
    }

    fn signal(&self, data: &Dataset<Class>, predictions: &Predictions<Class>) -> Result<Signal> {
        Signal::of_classes(data, predictions)
    }

    /// The positive class or, past two classes, the commonest.
    fn followed_class(&self, train: &Dataset<Class>) -> Option<String> {
        let totals = train.classes().iter().zip(train.class_totals());
        let (commonest, _) = totals.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.positive().unwrap_or(commonest).into())
    }

    fn findings(&self, data: &Dataset<Class>) -> Vec<Finding> {
        class_findings(data)
    }

    fn with_threshold(
        &self,
        family: Family,
        model: AnyModel<Class>,
        held_out: &OutOfFold<Class>,
    ) -> Result<(AnyModel<Class>, Option<ThresholdDetails>)> {
        let Some((positive, rule)) = &self.binary else {
            return Ok((model, None));
        };
        let mut predictions = held_out.predictions.clone();
        let mut rule = rule.clone();
        if family == Family::Baseline {
            // The folds' constants differ a little, and a threshold between them would mean nothing.
            predictions = model.predictions(held_out.data.features())?;
            if !self.is_rule_given {
                rule = ThresholdRule::fixed(0.5);
            }
        }
        let scores = ThresholdRule::scores(&predictions, positive)?;
        let value = rule.choose(&held_out.data, &scores, positive)?;

        let curve = ThresholdCurve::new(&held_out.data, &scores, positive)?;
        let thinned = curve.thinned(POINTS_ON_A_CURVE);
        let evenly = (0..=100).map(|step| f64::from(step) / 100.0);
        let mut thresholds: Vec<f64> = thinned
            .thresholds()
            .iter()
            .map(|&threshold| easy_to_type(threshold))
            .chain(evenly)
            .chain([value])
            .collect();
        thresholds.retain(|threshold| threshold.is_finite());
        thresholds.sort_by(f64::total_cmp);
        thresholds.dedup();
        let details = ThresholdDetails {
            positive: positive.clone(),
            negative: predictions.classes()[1 - held_out.data.target().position(positive)?].clone(),
            value,
            is_probability: predictions.has_probabilities(),
            is_users_rule: self.is_rule_given,
            reason: format!(
                "The threshold is {rule}, judged on {} out of fold.",
                wording::rows(scores.len())
            ),
            steps: thresholds
                .into_iter()
                .map(|threshold| (threshold, curve.at(threshold)))
                .collect(),
            curve: thinned,
        };
        Ok((
            TunedThresholdModel::new(model, positive, value).to_any(),
            Some(details),
        ))
    }

    fn details(
        &self,
        test: &Dataset<Class>,
        predictions: &Predictions<Class>,
        threshold: Option<ThresholdDetails>,
        intervals: &Intervals,
    ) -> Result<Details> {
        let mut details = ClassDetails {
            confusion: ConfusionMatrix::new(test, predictions.values())?,
            curves: class_curves(test, predictions, self.positive(), intervals)?,
            threshold,
            top: None,
            gains: None,
            costs: None,
        };
        if let Some(positive) = self.positive().filter(|_| !details.curves.is_empty()) {
            let scores = predictions.score_of(positive)?;
            details.gains =
                Some(GainsCurve::new(test, &scores, positive)?.thinned(POINTS_ON_A_CURVE));
            if let Some(top) = self.top {
                details.top = Some(intervals.top(test, &scores, positive, top)?);
            }
            if let Some((false_positive, false_negative)) = self.costs {
                details.costs = Some(intervals.costs(
                    test,
                    predictions.values(),
                    positive,
                    false_positive,
                    false_negative,
                )?);
            }
        }
        Ok(Details::Classes(details))
    }

    fn worst_rows(
        &self,
        test: &Dataset<Class>,
        predictions: &Predictions<Class>,
    ) -> Result<Vec<WorstRow>> {
        let actual = test.target().codes();
        let predicted = predictions.values().codes();
        let probabilities = predictions.probabilities().ok();
        let scores = probabilities.map_or_else(|| predictions.scores(), Ok)?;
        let of_truth = |row: usize| scores[[row, actual[row] as usize]];
        let mut wrong: Vec<usize> = (0..test.n_rows())
            .filter(|&row| actual[row] != predicted[row])
            .collect();
        wrong.sort_by(|&a, &b| of_truth(a).total_cmp(&of_truth(b)));
        let describe = |row: usize| WorstRow {
            line: test.origin(row),
            actual: test.classes()[actual[row] as usize].clone(),
            predicted: test.classes()[predicted[row] as usize].clone(),
            error: None,
            probability: probabilities.map(|_| of_truth(row)),
        };
        Ok(wrong.into_iter().take(WORST_ROWS).map(describe).collect())
    }
}

/// The threshold to three significant digits, which near 1 are those of its distance from 1.
fn easy_to_type(threshold: f64) -> f64 {
    let decimals = three_digits(threshold).max(three_digits(1.0 - threshold));
    format!("{threshold:.decimals$}")
        .parse()
        .unwrap_or(threshold)
}

/// The curves of the positive class or, past two classes, of the largest. A class needs test rows inside it and out.
fn class_curves(
    test: &Dataset<Class>,
    predictions: &Predictions<Class>,
    positive: Option<&str>,
    intervals: &Intervals,
) -> Result<Vec<ClassCurves>> {
    let totals = test.class_totals();
    let mut classes: Vec<usize> = (0..totals.len())
        .filter(|&class| totals[class] > 0.0)
        .collect();
    if classes.len() < 2 {
        return Ok(Vec::new());
    }
    classes.retain(|&class| positive.is_none_or(|positive| test.classes()[class] == positive));
    classes.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    classes.truncate(MOST_CURVES);
    classes.sort_unstable();

    let mut curves = Vec::new();
    for class in classes {
        let class = &test.classes()[class];
        let scores = predictions.score_of(class)?;
        let probabilities = predictions.probability_of(class).ok();
        curves.push(ClassCurves {
            class: class.clone(),
            roc: intervals
                .roc_curve(test, &scores, class)?
                .thinned(POINTS_ON_A_CURVE),
            precision_recall: intervals
                .precision_recall_curve(test, &scores, class)?
                .thinned(POINTS_ON_A_CURVE),
            calibration: probabilities
                .map(|of_class| CalibrationCurve::new(test, &of_class, class))
                .transpose()?,
        });
    }
    Ok(curves)
}
