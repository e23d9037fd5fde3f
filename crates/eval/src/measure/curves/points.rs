//! What the curves share: the rows that they need, and the thinning of their points.

use aula_base::{Error, Result};

use crate::measure::ranking::Ranking;

pub(super) fn require_rows(weight: f64, curve: &str, kind: &str, positive: &str) -> Result<()> {
    if weight > 0.0 {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "{curve} needs rows that are {kind} `{positive}`, and there are none; give rows of both classes"
    )))
}

pub(super) fn require_both_classes(ranking: &Ranking, curve: &str, positive: &str) -> Result<()> {
    require_rows(ranking.positives(), curve, "of class", positive)?;
    require_rows(ranking.negatives(), curve, "not of class", positive)
}

/// The positions of at most `most` points (2 at least) that lie evenly along a curve, both ends among them.
pub(super) fn evenly_along(x: &[f64], y: &[f64], most: usize) -> Vec<usize> {
    let count = x.len().min(y.len());
    let most = most.max(2);
    if count <= most {
        return (0..count).collect();
    }
    let stretch = |point: usize| (x[point] - x[point - 1]).abs() + (y[point] - y[point - 1]).abs();
    // Each gap keeps two points, where it starts and where it ends, so that a long straight stretch keeps its corners.
    let gap = (1..count).map(stretch).sum::<f64>() / ((most - 2) / 2) as f64;
    let mut kept = vec![0];
    let mut travelled = 0.0;
    for point in 1..count {
        travelled += stretch(point);
        if travelled > gap {
            kept.extend([point - 1, point]);
            travelled = 0.0;
        }
    }
    kept.push(count - 1);
    kept.dedup();
    kept
}

pub(super) fn pick<Value: Copy>(values: &[Value], positions: &[usize]) -> Vec<Value> {
    positions
        .iter()
        .filter_map(|&position| values.get(position).copied())
        .collect()
}
