//! Smaller training sets that resemble the whole.

use aula_base::{Dataset, Random, Result, Target, TargetView};

use super::Fold;

/// The positions of `size` rows, or of all if there are no more.
///
/// They are drawn in a random order that keeps the classes' shares, a group at a time; or, if the data has times, the
/// latest first. With one seed, a larger sample holds every smaller one.
pub fn sample_rows<T: Target>(data: &Dataset<T>, size: usize, seed: u32) -> Vec<usize> {
    sample_among(data, (0..data.n_rows()).collect(), size, seed)
}

impl Fold {
    /// `size` of the training rows, drawn as by [`sample_rows`].
    pub fn sample<T: Target>(
        &self,
        data: &Dataset<T>,
        size: usize,
        seed: u32,
    ) -> Result<Vec<usize>> {
        self.check(data.n_rows())?;
        Ok(sample_among(data, self.train(), size, seed))
    }
}

fn sample_among<T: Target>(
    data: &Dataset<T>,
    mut rows: Vec<usize>,
    size: usize,
    seed: u32,
) -> Vec<usize> {
    if size >= rows.len() {
        return rows;
    }
    let mut random = Random::new(seed);
    random.shuffle(&mut rows);
    if let Some(times) = data.times() {
        rows.sort_by(|&a, &b| times[b].total_cmp(&times[a]));
    } else if let Some(groups) = data.groups() {
        let turn = random.permutation(groups.n_classes());
        rows.sort_by_key(|&row| turn[groups.codes()[row] as usize]);
    }
    if let TargetView::Classes(labels) = T::view(data.target()) {
        rows = interleave(&rows, labels.codes(), labels.n_classes());
    }
    rows.truncate(size);
    rows.sort_unstable();
    rows
}

/// Reorders rows so that one of each class comes first, and any run from the start has about the classes' shares.
fn interleave(rows: &[usize], codes: &[u32], n_classes: usize) -> Vec<usize> {
    let mut totals = vec![0.0; n_classes];
    let mut taken = vec![0.0; n_classes];
    for &row in rows {
        totals[codes[row] as usize] += 1.0;
    }
    let with_progress = |&row: &usize| {
        let class = codes[row] as usize;
        taken[class] += 1.0;
        ((taken[class] - 1.0) / totals[class], row)
    };
    let mut keyed: Vec<(f64, usize)> = rows.iter().map(with_progress).collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().map(|(_, row)| row).collect()
}
