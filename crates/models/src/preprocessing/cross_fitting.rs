//! The folds with which a transformer that reads the target keeps each row's own label out of that row's output.

use aula_base::{Error, Labels, Random, Result, TargetView, TrainingRows, check};
use ndarray::Array1;

/// How the training rows are shared out among folds.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct CrossFitting {
    pub n_folds: usize,
    pub seed: u32,
}

/// The rows whose output is computed, and the other rows, which it is learnt from.
pub(super) struct Fold {
    pub held_out: Vec<usize>,
    pub training: Vec<usize>,
}

impl Default for CrossFitting {
    fn default() -> Self {
        Self {
            n_folds: 5,
            seed: 42,
        }
    }
}

impl CrossFitting {
    /// Two or more folds, which hold out every row once.
    ///
    /// A group stays in one fold. Without groups, rows with times are cut into runs of neighbours, since neighbours
    /// are alike. Other rows are dealt at random, with each class spread evenly.
    pub fn folds(&self, rows: &TrainingRows<'_>) -> Result<Vec<Fold>> {
        check::at_least("folds", self.n_folds, 2)?;
        let n_rows = rows.features().n_rows();
        let n_folds = self.n_folds.min(n_rows);
        let weighted_rows: Vec<usize> = (0..n_rows).filter(|&row| rows.weight(row) > 0.0).collect();
        if weighted_rows.len() < 2 {
            return Err(Error::InvalidData(
                "preprocessing that reads the target learns each row's value from the other rows, and there are \
                 none; give two or more rows with a weight above 0"
                    .into(),
            ));
        }
        // One group, or one time, says nothing about which rows belong together.
        let splits_the_rows = |fold_of: &Vec<usize>| {
            let first = fold_of[weighted_rows[0]];
            weighted_rows.iter().any(|&row| fold_of[row] != first)
        };
        let by_group = || Some(self.by_group(rows.groups()?, &weighted_rows, n_folds));
        let by_time = || Some(by_time(rows.times()?, n_folds));
        let fold_of = by_group()
            .filter(splits_the_rows)
            .or_else(|| by_time().filter(splits_the_rows))
            .unwrap_or_else(|| self.at_random(rows, weighted_rows.clone(), n_folds));

        let mut folds = Vec::new();
        for fold in 0..n_folds {
            let (held_out, training): (Vec<usize>, Vec<usize>) =
                (0..n_rows).partition(|&row| fold_of[row] == fold);
            if !held_out.is_empty() {
                folds.push(Fold { held_out, training });
            }
        }
        Ok(folds)
    }

    /// Each row's fold. The largest group goes first, and each goes to the fold with the fewest rows so far.
    fn by_group(&self, groups: &Labels, weighted_rows: &[usize], n_folds: usize) -> Vec<usize> {
        let mut sizes = vec![0; groups.n_classes()];
        for &row in weighted_rows {
            sizes[groups.codes()[row] as usize] += 1;
        }
        let mut largest_first = Random::new(self.seed).permutation(sizes.len());
        largest_first.sort_by_key(|&group| std::cmp::Reverse(sizes[group]));
        let mut fold_sizes = vec![0_usize; n_folds];
        let mut fold_of_group = vec![0; sizes.len()];
        for group in largest_first {
            let smallest = (0..n_folds).min_by_key(|&fold| fold_sizes[fold]);
            fold_of_group[group] = smallest.unwrap_or(0);
            fold_sizes[fold_of_group[group]] += sizes[group];
        }
        let codes = groups.codes().iter();
        codes.map(|&group| fold_of_group[group as usize]).collect()
    }

    /// Each row's fold. A row with no weight teaches nothing, so it can stay in the first.
    fn at_random(
        &self,
        rows: &TrainingRows<'_>,
        mut order: Vec<usize>,
        n_folds: usize,
    ) -> Vec<usize> {
        Random::new(self.seed).shuffle(&mut order);
        if let Some(TargetView::Classes(labels)) = rows.target() {
            order.sort_by_key(|&row| labels.codes()[row]);
        }
        let mut fold_of = vec![0; rows.features().n_rows()];
        for (turn, row) in order.into_iter().enumerate() {
            fold_of[row] = turn % n_folds;
        }
        fold_of
    }
}

/// Each row's fold, where a fold is a stretch of time. Rows of one time stay together.
fn by_time(times: &Array1<f64>, n_folds: usize) -> Vec<usize> {
    let mut sorted = times.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let fold_at = |&time: &f64| {
        let earlier_rows = sorted.partition_point(|&other| other < time);
        earlier_rows * n_folds / sorted.len()
    };
    times.iter().map(fold_at).collect()
}
