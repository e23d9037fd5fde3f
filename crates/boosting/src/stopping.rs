//! Early stopping: boosting ends when the loss on rows that it does not train on has stopped falling.

use aula_base::{Dataset, Random, Target, TargetView};

/// The share of the rows that is held out.
const HELD_OUT: f64 = 0.2;
/// With fewer held-out rows than this, their loss says too little.
const FEWEST_HELD_OUT: usize = 10;
/// A fall of less than this share of the first round's loss is no progress.
const LEAST_PROGRESS: f64 = 1e-4;

pub(crate) struct EarlyStopping {
    patience: usize,
    first_loss: Option<f64>,
    loss_to_beat: f64,
    rounds_without_progress: usize,
}

impl EarlyStopping {
    pub fn new(patience: usize) -> Self {
        Self {
            patience,
            first_loss: None,
            loss_to_beat: f64::INFINITY,
            rounds_without_progress: 0,
        }
    }

    /// Takes in one more round's held-out loss.
    pub fn should_stop(&mut self, loss: f64) -> bool {
        let first_loss = *self.first_loss.get_or_insert(loss);
        if loss < self.loss_to_beat {
            self.loss_to_beat = loss - LEAST_PROGRESS * first_loss;
            self.rounds_without_progress = 0;
        } else {
            self.rounds_without_progress += 1;
        }
        self.rounds_without_progress >= self.patience
    }
}

/// The number of rounds after which the loss was first at its lowest.
pub(crate) fn best_round(losses: &[f64]) -> usize {
    let best = (0..losses.len()).min_by(|&a, &b| losses[a].total_cmp(&losses[b]));
    best.map_or(0, |round| round + 1)
}

/// Rows to train on, and rows to stop on.
pub(crate) struct HoldOut {
    pub training: Vec<usize>,
    pub validation: Vec<usize>,
}

/// Holds out a fifth of `rows` that resembles the rows to come: the latest if there are times, whole groups if there
/// are groups, and otherwise a part of each class. Returns `None` if there are too few rows, groups or times for that.
pub(crate) fn hold_out<T: Target>(data: &Dataset<T>, rows: &[usize], seed: u32) -> Option<HoldOut> {
    let mut random = Random::new(seed);
    let mut is_held_out = vec![false; data.n_rows()];
    if let Some(keys) = sort_keys(data, rows, &mut random) {
        let first_held_out = boundary(rows.iter().map(|&row| keys[row]).collect())?;
        for &row in rows {
            is_held_out[row] = keys[row] >= first_held_out;
        }
    } else {
        for mut stratum in strata(data, rows) {
            random.shuffle(&mut stratum);
            for &row in &stratum[..(stratum.len() as f64 * HELD_OUT).round() as usize] {
                is_held_out[row] = true;
            }
        }
    }
    let (validation, training): (Vec<usize>, Vec<usize>) =
        rows.iter().partition(|&&row| is_held_out[row]);
    (validation.len() >= FEWEST_HELD_OUT).then_some(HoldOut {
        training,
        validation,
    })
}

/// A number for each row, such that the highest are to be held out and equal ones must stay together. With both groups
/// and times, a group counts from its first row, so the groups that began last are held out. If all began together,
/// as in a panel, they are drawn at random.
fn sort_keys<T: Target>(
    data: &Dataset<T>,
    rows: &[usize],
    random: &mut Random,
) -> Option<Vec<f64>> {
    let Some(groups) = data.groups() else {
        return data.times().map(|times| times.to_vec());
    };
    let mut starts = vec![f64::INFINITY; groups.n_classes()];
    if let Some(times) = data.times() {
        for &row in rows {
            let start = &mut starts[groups.codes()[row] as usize];
            *start = start.min(times[row]);
        }
    }
    let mut order = random.permutation(starts.len());
    order.sort_by(|&a, &b| starts[a].total_cmp(&starts[b]));
    let mut ranks = vec![0.0; order.len()];
    for (rank, &group) in order.iter().enumerate() {
        ranks[group] = rank as f64;
    }
    Some(
        groups
            .codes()
            .iter()
            .map(|&group| ranks[group as usize])
            .collect(),
    )
}

/// The key at which to start holding out, so as to come nearest the wanted share. `None` if all are equal.
fn boundary(mut keys: Vec<f64>) -> Option<f64> {
    keys.sort_unstable_by(f64::total_cmp);
    let wanted = (keys.len() as f64 * (1.0 - HELD_OUT)) as usize;
    let changes = (1..keys.len()).filter(|&at| keys[at - 1] < keys[at]);
    changes
        .min_by_key(|at| at.abs_diff(wanted))
        .map(|at| keys[at])
}

/// The rows of each class, or all the rows of a quantity.
fn strata<T: Target>(data: &Dataset<T>, rows: &[usize]) -> Vec<Vec<usize>> {
    match T::view(data.target()) {
        TargetView::Quantities(_) => vec![rows.to_vec()],
        TargetView::Classes(labels) => {
            let mut strata = vec![Vec::new(); labels.n_classes()];
            for &row in rows {
                strata[labels.codes()[row] as usize].push(row);
            }
            strata
        }
    }
}
