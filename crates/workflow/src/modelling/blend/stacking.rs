//! How a blend joins its members' predictions.

use std::any::Any;

use aula_base::{Class, Dataset, Predictions, Result, Target, TargetView, Validate, check};
use aula_eval::Metric;
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::newton::{Examples, TOWARDS_ONE, softmax};
use crate::modelling::any::{retype, wrong_target};

/// A member with less than this share of the weight is not worth its time and its room in the model file.
const LEAST_SHARE: f64 = 0.05;
/// Keeps the order of the rows, even if no member has learnt anything.
const LEAST_WEIGHT: f64 = 1e-3;
/// A handful of weights need no more rows × classes than this.
const MOST_OUTPUTS: usize = 150_000;

/// What is added to a probability before its log is taken. A forest's 0 means only that no tree voted for the class.
const FLOOR: f64 = 1e-6;
const FLOOR_OF_VOTES: f64 = 0.003;
/// An SVM's margin of 1 is worth about this much in log-odds.
const LOG_ODDS_OF_A_MARGIN: f64 = 1.5;
const WIDEST_MARGIN: f64 = 10.0;

/// How far past the training targets a prediction may go, as a share of their range. A trend needs more room.
const REACH: f64 = 0.25;
const REACH_IN_TIME: f64 = 1.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stacking {
    pub weights: Vec<f64>,
    pub(super) link: Link,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Link {
    /// Σ weight × prediction, with each prediction kept within the bounds. The weights add up to 1.
    Quantity { low: f64, high: f64 },
    /// The softmax of offset + Σ weight × log(probability + floor). A class with no offset had no rows.
    Classes {
        offsets: Vec<Option<f64>>,
        floors: Vec<f64>,
    },
}

impl Stacking {
    /// Fits the weights to predictions for `rows` from models that did not train on them.
    ///
    /// Returns the positions of the members that are worth keeping, and the stacking of those.
    pub fn fit<T: Target>(
        rows: &Dataset<T>,
        members: &[&Predictions<T>],
    ) -> Result<(Vec<usize>, Self)> {
        match T::view(rows.target()) {
            TargetView::Quantities(_) => {
                let members: Result<Vec<_>> = members.iter().map(|&each| typed(each)).collect();
                fit_quantities(typed(rows)?, &members?)
            }
            TargetView::Classes(_) => {
                let members: Result<Vec<_>> = members.iter().map(|&each| typed(each)).collect();
                fit_classes(typed(rows)?, &members?)
            }
        }
    }

    /// One member as it is, but kept near the range of these rows' targets. `None` for classes.
    pub fn bounds<T: Target>(rows: &Dataset<T>) -> Option<Self> {
        let (low, high) = bounds(typed(rows).ok()?);
        Some(Self {
            weights: vec![1.0],
            link: Link::Quantity { low, high },
        })
    }

    /// Rough probabilities from an SVM's margins, with nothing fitted.
    pub fn uncalibrated(scores: &Predictions<Class>) -> Result<Predictions<Class>> {
        let link = Link::Classes {
            offsets: vec![Some(0.0); scores.classes().len()],
            floors: vec![FLOOR],
        };
        Self {
            weights: vec![1.0],
            link,
        }
        .combine(&[scores])
    }

    /// The blend's predictions, from those of its members.
    pub fn combine<T: Target>(&self, members: &[&Predictions<T>]) -> Result<Predictions<T>> {
        let combined = match self.link {
            Link::Quantity { low, high } => {
                let mut sum = Array1::zeros(members[0].n_rows());
                for (&member, &weight) in members.iter().zip(&self.weights) {
                    let values = typed::<_, Predictions<f64>>(member)?.values();
                    sum.scaled_add(weight, &values.mapv(|value| value.clamp(low, high)));
                }
                retype(Predictions::<f64>::new(sum))
            }
            Link::Classes {
                ref offsets,
                ref floors,
            } => {
                let classes = typed::<_, Predictions<Class>>(members[0])?.classes();
                let offset = |(_, class): (_, usize)| offsets[class].unwrap_or(f64::NEG_INFINITY);
                let mut sums = Array2::from_shape_fn((members[0].n_rows(), classes.len()), offset);
                for ((&member, &weight), &floor) in members.iter().zip(&self.weights).zip(floors) {
                    sums.scaled_add(weight, &log_scores(typed(member)?, floor)?);
                }
                for mut row in sums.rows_mut() {
                    softmax(row.as_slice_mut().expect("a new matrix is stored by rows"));
                }
                retype(Predictions::from_probabilities(classes, sums)?)
            }
        };
        combined.ok_or_else(wrong_target)
    }
}

impl Validate for Stacking {
    fn validate(&self) -> Result<()> {
        let is_usual = |number: f64| (0.0..1e6).contains(&number);
        let has_weights = !self.weights.is_empty() && self.weights.iter().copied().all(is_usual);
        let has_link = match &self.link {
            Link::Quantity { low, high } => {
                low <= high && (self.weights.iter().sum::<f64>() - 1.0).abs() < 1e-9
            }
            Link::Classes { offsets, floors } => {
                offsets.iter().any(Option::is_some)
                    && floors.len() == self.weights.len()
                    && floors.iter().all(|&floor| floor > 0.0 && floor < 1.0)
            }
        };
        check::consistent(has_weights && has_link, "the blend's weights")
    }
}

pub(super) fn typed<From: Any, To: Any>(value: &From) -> Result<&To> {
    (value as &dyn Any).downcast_ref().ok_or_else(wrong_target)
}

/// A member's say for each class, on the scale of log-odds.
fn log_scores(member: &Predictions<Class>, floor: f64) -> Result<Array2<f64>> {
    Ok(match member.probabilities() {
        Ok(probabilities) => probabilities.mapv(|probability| (probability + floor).ln()),
        // Past two classes, the winner's margin must outweigh all the others'.
        Err(_) if member.classes().len() > 2 => member
            .scores()?
            .mapv(|margin| 2.0 * log_odds_of_margin(margin)),
        Err(_) => member.scores()?.mapv(log_odds_of_margin),
    })
}

pub(super) fn log_odds_of_margin(margin: f64) -> f64 {
    LOG_ODDS_OF_A_MARGIN * margin.clamp(-WIDEST_MARGIN, WIDEST_MARGIN)
}

fn bounds(rows: &Dataset<f64>) -> (f64, f64) {
    let counted = || (0..rows.n_rows()).filter(|&row| rows.weight(row) > 0.0);
    let values = || counted().map(|row| rows.target()[row]);
    let lowest = values().fold(f64::INFINITY, f64::min);
    let highest = values().fold(f64::NEG_INFINITY, f64::max);
    let share = if rows.times().is_some() {
        REACH_IN_TIME
    } else {
        REACH
    };
    let reach = share * (highest - lowest);
    // A count or a price stays one.
    let floor = if lowest >= 0.0 { 0.0 } else { f64::MIN };
    ((lowest - reach).max(floor), (highest + reach).min(f64::MAX))
}

fn fit_quantities(
    rows: &Dataset<f64>,
    members: &[&Predictions<f64>],
) -> Result<(Vec<usize>, Stacking)> {
    let (low, high) = bounds(rows);

    // The unit is the best member's error, which makes the penalties the same for every target.
    let mut unit = high - low;
    for &member in members {
        unit = unit.min(Metric::rmse().score(rows, member)?.unwrap_or(unit));
    }
    let unit = unit.max(1e-6 * (high - low)).max(f64::MIN_POSITIVE);

    // With weights that add up to 1, the blend's error is the weighted sum of the members' errors.
    let mut examples = Examples::new(1, members.len());
    for (row, weight) in sample(rows, 1) {
        let predicted = members.iter().map(|member| member.values()[row]);
        let errors = predicted.map(|value| (value.clamp(low, high) - rows.target()[row]) / unit);
        examples.terms.extend(errors.chain([0.0]));
        examples.weights.push(weight);
    }
    // However hard the sum is drawn towards 1, the weights keep their proportions.
    examples.towards_one = examples.weights.len() as f64;
    let (kept, weights, _) = examples.pruned_weights();
    let total: f64 = weights.iter().sum();
    let stacking = Stacking {
        weights: weights.iter().map(|weight| weight / total).collect(),
        link: Link::Quantity { low, high },
    };
    Ok((kept, stacking))
}

fn fit_classes(
    rows: &Dataset<Class>,
    members: &[&Predictions<Class>],
) -> Result<(Vec<usize>, Stacking)> {
    // One row more for each class keeps a class that these rows happen to lack.
    let mean_weight = rows.total_weight() / rows.n_rows() as f64;
    let counts = rows.class_totals().into_iter();
    let counts: Vec<f64> = counts.map(|total| total / mean_weight + 1.0).collect();
    // Two classes get an intercept. More get a multiple of their log shares, which is one number to fit.
    let directions: Vec<f64> = match counts.len() {
        2 => vec![0.0, 1.0],
        _ => counts.iter().map(|count| count.ln()).collect(),
    };
    let floors: Vec<f64> = members.iter().map(|&member| floor_of(member)).collect();
    let mut scores = Vec::new();
    for (&member, &floor) in members.iter().zip(&floors) {
        scores.push(log_scores(member, floor)?);
    }

    let mut examples = Examples::new(counts.len(), members.len());
    for (row, weight) in sample(rows, counts.len()) {
        for (class, &direction) in directions.iter().enumerate() {
            let terms = scores.iter().map(|of_member| of_member[[row, class]]);
            examples.terms.extend(terms.chain([direction]));
        }
        examples.classes.push(rows.target().codes()[row] as usize);
        examples.weights.push(weight);
    }
    let (kept, weights, offset) = examples.pruned_weights();
    let offset_of = |class: usize| {
        let is_known = counts[class] > 1.0 || members.iter().any(|each| has_learnt(each, class));
        is_known.then(|| offset * directions[class])
    };
    let link = Link::Classes {
        offsets: (0..counts.len()).map(offset_of).collect(),
        floors: kept.iter().map(|&member| floors[member]).collect(),
    };
    Ok((kept, Stacking { weights, link }))
}

fn floor_of(member: &Predictions<Class>) -> f64 {
    match member.probabilities() {
        Ok(probabilities) if probabilities.iter().any(|&each| each == 0.0) => FLOOR_OF_VOTES,
        _ => FLOOR,
    }
}

/// A class that had no training rows gets a probability of 0, or a score of minus infinity.
fn has_learnt(member: &Predictions<Class>, class: usize) -> bool {
    let absent = if member.has_probabilities() {
        0.0
    } else {
        f64::NEG_INFINITY
    };
    let columns = member.class_columns();
    columns.is_some_and(|columns| columns.column(class).iter().any(|&cell| cell > absent))
}

/// Evenly spaced rows, each with its weight over the mean weight.
fn sample<T: Target>(rows: &Dataset<T>, n_outputs: usize) -> Vec<(usize, f64)> {
    let mean_weight = rows.total_weight() / rows.n_rows() as f64;
    let size = rows.n_rows().min(MOST_OUTPUTS / n_outputs.max(3));
    let positions = (0..size).map(|step| step * rows.n_rows() / size);
    positions
        .map(|row| (row, rows.weight(row) / mean_weight))
        .collect()
}

impl Examples {
    fn new(n_outputs: usize, n_members: usize) -> Self {
        Self {
            n_outputs,
            n_terms: n_members + 1,
            terms: Vec::new(),
            classes: Vec::new(),
            towards_one: TOWARDS_ONE,
            weights: Vec::new(),
        }
    }

    /// The members that are worth keeping, their weights, and the offset's weight.
    fn pruned_weights(&self) -> (Vec<usize>, Vec<f64>, f64) {
        let n_members = self.n_terms - 1;
        let mut weights = self.best_weights(&vec![true; n_members]);
        let of_members = &weights[..n_members];
        let heaviest = of_members.iter().copied().fold(0.0, f64::max);
        let least = heaviest.min(LEAST_SHARE * of_members.iter().sum::<f64>());
        let allowed: Vec<bool> = of_members.iter().map(|&weight| weight >= least).collect();
        if allowed.contains(&false) {
            weights = self.best_weights(&allowed);
        }
        let mut kept: Vec<usize> = (0..n_members)
            .filter(|&member| weights[member] > 0.0)
            .collect();
        if kept.is_empty() {
            kept.push(0);
        }
        let of_kept = kept.iter().map(|&member| weights[member].max(LEAST_WEIGHT));
        let of_kept = of_kept.collect();
        (kept, of_kept, weights[n_members])
    }
}

#[cfg(test)]
mod tests {
    use aula_base::Random;

    use super::*;

    const N_ROWS: usize = 4_000;

    fn normals(random: &mut Random) -> Array1<f64> {
        (0..N_ROWS).map(|_| random.normal()).collect()
    }

    fn no_features() -> Array2<f64> {
        Array2::zeros((N_ROWS, 1))
    }

    #[test]
    fn the_weights_are_those_that_made_the_target_and_a_harmful_member_is_left_out() {
        let mut random = Random::new(1);
        let [first, second, third, noise] = [(); 4].map(|()| normals(&mut random));
        let target = 100.0 + 0.7 * &first + 0.3 * &second - 0.2 * &third + 0.1 * noise;
        let rows = Dataset::regression(no_features(), target).unwrap();
        let members = [first, second, third].map(|values| Predictions::new(values + 100.0));
        let (kept, stacking) = Stacking::fit(&rows, &members.each_ref()).unwrap();
        assert_eq!(kept, [0, 1]);
        assert!(
            (stacking.weights[0] - 0.7).abs() < 0.02 && (stacking.weights[1] - 0.3).abs() < 0.02
        );
    }

    #[test]
    fn a_member_that_is_twice_too_sure_is_halved() {
        let mut random = Random::new(2);
        let log_odds = 1.5 * normals(&mut random);
        let sigmoid = |score: f64| 1.0 / (1.0 + (-score).exp());
        let classes = log_odds.mapv(|score| random.uniform() < sigmoid(score - 1.0));
        let rows = Dataset::classification(no_features(), classes).unwrap();
        let too_sure = Array2::from_shape_fn((N_ROWS, 2), |(row, class)| {
            sigmoid([-2.0, 2.0][class] * log_odds[row])
        });
        let member = Predictions::from_probabilities(rows.classes(), too_sure).unwrap();
        let (_, stacking) = Stacking::fit(&rows, &[&member]).unwrap();
        assert!((stacking.weights[0] - 0.5).abs() < 0.05);
        let calibrated = stacking
            .combine(&[&member])
            .unwrap()
            .probability_of("true")
            .unwrap();
        let errors = calibrated - log_odds.mapv(|score| sigmoid(score - 1.0));
        assert!(errors.iter().all(|error| error.abs() < 0.04));
    }
}
