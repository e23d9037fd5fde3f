//! Minimises Σ weight × ‖row − its nearest centre‖², by Lloyd's algorithm from a greedy k-means++ start.

use aula_base::Random;
use aula_numeric::distance::{
    Nearest, Points, nearest, rows_of, squared_distances, sums_by_centre,
};
use aula_numeric::simd::dot;
use ndarray::{Array2, ArrayView1};

use crate::nonlinear::rows::{DistinctRows, WeightedDraws};

/// The outcome of one start.
pub(super) struct Run {
    pub centres: Array2<f64>,
    /// The inertia of the first centres, and then after each move. The last is that of `centres`.
    pub inertias: Vec<f64>,
    /// The centres' total squared movement in the last iteration.
    pub movement: f64,
}

impl Run {
    pub fn inertia(&self) -> f64 {
        self.inertias[self.inertias.len() - 1]
    }
}

pub(super) struct Lloyd<'a> {
    rows: Vec<&'a [f64]>,
    weights: &'a [f64],
    points: Points,
}

impl<'a> Lloyd<'a> {
    pub fn new(rows: &'a DistinctRows) -> Self {
        Self {
            rows: rows_of(&rows.values),
            weights: &rows.weights,
            points: Points::new(rows.values.view()),
        }
    }

    /// Draws a few candidates for each centre, with chances in proportion to the squared distance from the centres so
    /// far, and keeps the one that lowers the inertia most.
    pub fn first_centres(&self, k: usize, random: &mut Random) -> Array2<f64> {
        let mut chosen = vec![WeightedDraws::new(self.weights.iter().copied()).draw(random)];
        let mut least = squared_distances(&[self.rows[chosen[0]]], &self.points).swap_remove(0);
        while chosen.len() < k {
            let draws = WeightedDraws::new(
                least
                    .iter()
                    .zip(self.weights)
                    .map(|(distance, weight)| distance * weight),
            );
            let candidates: Vec<usize> = (0..2 + (k as f64).ln() as usize)
                .map(|_| draws.draw(random))
                .collect();
            let queries: Vec<&[f64]> = candidates.iter().map(|&row| self.rows[row]).collect();
            let mut outcomes = squared_distances(&queries, &self.points);
            for distances in &mut outcomes {
                for (distance, &least) in distances.iter_mut().zip(&least) {
                    *distance = distance.min(least);
                }
            }
            let inertias: Vec<f64> = outcomes
                .iter()
                .map(|distances| dot(distances, self.weights))
                .collect();
            let best = (0..inertias.len())
                .min_by(|&a, &b| inertias[a].total_cmp(&inertias[b]))
                .expect("there are at least two candidates");
            chosen.push(candidates[best]);
            least = outcomes.swap_remove(best);
        }
        Array2::from_shape_fn((k, self.rows[0].len()), |(centre, column)| {
            self.rows[chosen[centre]][column]
        })
    }

    /// Iterates until the centres' total squared movement is at most `tolerance`.
    pub fn run(&self, mut centres: Array2<f64>, max_iterations: usize, tolerance: f64) -> Run {
        let mut inertias = Vec::new();
        let mut movement = f64::INFINITY;
        let mut last_assignment = Vec::new();
        loop {
            let found = nearest(&rows_of(&centres), &self.points);
            inertias.push(dot(&found.squared_distances, self.weights));
            if found.centres == last_assignment {
                movement = 0.0;
            }
            if movement <= tolerance || inertias.len() > max_iterations {
                return Run {
                    centres,
                    inertias,
                    movement,
                };
            }
            let moved = self.means(&centres, &found);
            movement = (&moved - &centres).mapv(|change| change * change).sum();
            centres = moved;
            last_assignment = found.centres;
        }
    }

    /// The mean of each centre's rows. A centre that has none moves to the row that is furthest from its own.
    fn means(&self, centres: &Array2<f64>, found: &Nearest) -> Array2<f64> {
        let (offsets, totals) =
            sums_by_centre(&self.rows, self.weights, &rows_of(centres), &found.centres);
        let mut furthest = Vec::new();
        if totals.contains(&0.0) {
            furthest.extend(0..self.rows.len());
            furthest.sort_by(|&a, &b| {
                found.squared_distances[a].total_cmp(&found.squared_distances[b])
            });
        }
        let mut means = centres.clone();
        for ((mut mean, offset), total) in
            means.rows_mut().into_iter().zip(offsets.rows()).zip(totals)
        {
            if total > 0.0 {
                mean += &(&offset / total);
            } else if let Some(row) = furthest.pop() {
                mean.assign(&ArrayView1::from(self.rows[row]));
            }
        }
        means
    }
}
