//! TreeSHAP: each column's Shapley value in a tree's prediction (Lundberg and others, 2020).
//!
//! A column is either known, and the row takes its own side of that column's splits, or unknown, and the row takes both
//! sides in the training rows' proportions. A Shapley value is what knowing one column changes, averaged over the orders
//! in which the columns could become known. That average equals an integral over t from 0 to 1, where each other column
//! is known with the chance t. The integrand is a polynomial, so a few values of t give it exactly, in one walk of the tree.

use std::f64::consts::PI;

use aula_base::ndarray::Array2;
use aula_base::{Result, check};
use rayon::prelude::*;

/// How much each column adds to each row's prediction: its SHAP value.
///
/// `base` plus a row's values is that row's prediction, on the given scale.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Contributions {
    /// The mean over the training rows.
    pub base: f64,
    /// One for each row, and each of the model's columns.
    pub values: Array2<f64>,
    /// What they add up to.
    pub scale: ContributionScale,
}

/// What a row's [`Contributions`] add up to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContributionScale {
    /// The predicted quantity.
    Prediction,
    /// The class's probability.
    Probability,
    /// The log-odds of one of two classes.
    LogOdds,
    /// The logarithm of a predicted mean, or the score of one of several classes before the softmax.
    Logarithm,
}

impl Contributions {
    /// Those of a model that has no trees yet.
    #[doc(hidden)]
    pub fn zeros(n_rows: usize, n_columns: usize, scale: ContributionScale) -> Result<Self> {
        check::cells(
            "the contributions",
            n_rows,
            n_columns,
            "explain fewer rows at a time",
        )?;
        Ok(Self {
            base: 0.0,
            values: Array2::zeros((n_rows, n_columns)),
            scale,
        })
    }

    /// Adds those of one tree. `goes_right` takes a row and a split.
    #[doc(hidden)]
    pub fn add_tree(
        &mut self,
        tree: &WeightedTree,
        goes_right: &(dyn Fn(usize, usize) -> bool + Sync),
    ) {
        const SPLITS_PER_JOB: usize = 1 << 12;
        self.base += tree.mean;
        if tree.forks.is_empty() {
            return;
        }
        let n_columns = self.values.ncols();
        let rows_per_job = SPLITS_PER_JOB.div_ceil(tree.forks.len());
        let explain_rows = |(job, cells): (usize, &mut [f64])| {
            let mut walk = Walk::new(tree, n_columns);
            for (row, values) in (job * rows_per_job..).zip(cells.chunks_exact_mut(n_columns)) {
                walk.explain(&|split| goes_right(row, split), values);
            }
        };
        let cells = self
            .values
            .as_slice_mut()
            .expect("a new array is contiguous");
        cells
            .par_chunks_mut(rows_per_job * n_columns)
            .enumerate()
            .for_each(explain_rows);
    }
}

/// A split's position, or for a leaf −1 − its position.
pub type Link = i32;

/// A split.
#[derive(Debug, Clone, Copy)]
pub struct Fork {
    /// The column that it asks about.
    pub column: usize,
    /// Its left and right sides. A split comes after its parent.
    pub children: [Link; 2],
}

/// A tree that knows how the training rows spread over it.
#[derive(Debug)]
pub struct WeightedTree {
    forks: Vec<Fork>,
    /// For each split, the shares of its weight that went left and right.
    shares: Vec<[f64; 2]>,
    values: Vec<f64>,
    mean: f64,
    depth: usize,
    points: Vec<Point>,
}

impl WeightedTree {
    /// Each leaf has a value and a weight.
    pub fn new(forks: Vec<Fork>, values: Vec<f64>, weights: &[f64]) -> Self {
        let mut totals = vec![0.0; forks.len()];
        let mut means = vec![0.0; forks.len()];
        let mut heights = vec![0; forks.len()];
        let mut shares = vec![[0.5; 2]; forks.len()];
        for (split, fork) in forks.iter().enumerate().rev() {
            let [left, right] = fork.children.map(|link| match usize::try_from(link) {
                Ok(child) => (totals[child], means[child], heights[child]),
                Err(_) => (weights[!link as usize], values[!link as usize], 0),
            });
            totals[split] = left.0 + right.0;
            if totals[split] > 0.0 {
                shares[split] = [left.0 / totals[split], right.0 / totals[split]];
            }
            means[split] = shares[split][0] * left.1 + shares[split][1] * right.1;
            heights[split] = 1 + usize::max(left.2, right.2);
        }
        let depth = heights.first().copied().unwrap_or(0);
        let n_columns = forks.iter().map(|fork| fork.column + 1).max().unwrap_or(0);
        Self {
            mean: means.first().copied().unwrap_or(values[0]),
            // The polynomial's degree is below the number of columns on a path.
            points: gauss_legendre(depth.min(n_columns).div_ceil(2)),
            forks,
            shares,
            values,
            depth,
        }
    }
}

/// What a path from the root asks of one column.
#[derive(Debug, Clone, Copy)]
struct Condition {
    /// Whether the row meets it.
    is_met: bool,
    /// The share of the training rows that the path's splits on this column let through.
    share: f64,
}

impl Condition {
    const NONE: Self = Self {
        is_met: true,
        share: 1.0,
    };

    /// The chance of getting through, if the column is known with the chance `known`.
    fn chance(self, known: f64) -> f64 {
        known * f64::from(self.is_met) + (1.0 - known) * self.share
    }

    /// What knowing the column adds to that chance, as a multiple of it.
    fn effect(self, known: f64) -> f64 {
        if self.is_met {
            (1.0 - self.share) / self.chance(known)
        } else {
            -1.0 / (1.0 - known)
        }
    }
}

/// A node on the path from the root.
struct Step {
    link: Link,
    n_sides_done: usize,
    /// The column of its parent's split, and what was asked of that column before.
    column: usize,
    before: Condition,
}

/// A walk over every node of a tree, with a stack of its own so that no depth can overflow the thread's.
struct Walk<'a> {
    tree: &'a WeightedTree,
    path: Vec<Step>,
    conditions: Vec<Condition>,
    /// For each step of the path and each point, the chance of reaching that node.
    chances: Vec<f64>,
    /// Likewise, the sum of chance × value over the leaves below it that have been visited.
    sums: Vec<f64>,
}

impl<'a> Walk<'a> {
    fn new(tree: &'a WeightedTree, n_columns: usize) -> Self {
        let size = (tree.depth + 1) * tree.points.len();
        Self {
            tree,
            path: Vec::new(),
            conditions: vec![Condition::NONE; n_columns],
            chances: vec![1.0; size],
            sums: vec![0.0; size],
        }
    }

    fn explain(&mut self, goes_right: &dyn Fn(usize) -> bool, contributions: &mut [f64]) {
        self.path.push(Step {
            link: 0,
            n_sides_done: 0,
            column: 0,
            before: Condition::NONE,
        });
        while let Some(step) = self.path.last_mut() {
            match usize::try_from(step.link) {
                Ok(split) if step.n_sides_done < 2 => {
                    let side = step.n_sides_done;
                    step.n_sides_done += 1;
                    self.descend(split, side, usize::from(goes_right(split)) == side);
                }
                Ok(_) | Err(_) => self.ascend(contributions),
            }
        }
    }

    fn descend(&mut self, split: usize, side: usize, is_rows_side: bool) {
        let tree = self.tree;
        let Fork { column, children } = tree.forks[split];
        let link = children[side];
        let share = tree.shares[split][side];
        let before = self.conditions[column];
        let after = Condition {
            is_met: before.is_met && is_rows_side,
            share: before.share * share,
        };
        // Taking away the mean changes no contribution, and keeps the digits of a target with a large offset.
        let value = if link < 0 {
            tree.values[!link as usize] - tree.mean
        } else {
            0.0
        };
        let n_points = tree.points.len();
        let start = self.path.len() * n_points;
        let (parents, chances) = self.chances[start - n_points..].split_at_mut(n_points);
        let places = chances.iter_mut().zip(&mut self.sums[start..]);
        for ((chance, sum), (parent, point)) in places.zip(parents.iter().zip(&tree.points)) {
            *chance = if before.is_met {
                parent * after.chance(point.at) / before.chance(point.at)
            } else {
                parent * share
            };
            *sum = *chance * value;
        }
        self.conditions[column] = after;
        self.path.push(Step {
            link,
            n_sides_done: 0,
            column,
            before,
        });
    }

    /// Leaves a node. The leaves below it credit its column with the effect of the new condition, in place of the old.
    fn ascend(&mut self, contributions: &mut [f64]) {
        let Some(Step { column, before, .. }) = self.path.pop().filter(|_| !self.path.is_empty())
        else {
            return;
        };
        let after = std::mem::replace(&mut self.conditions[column], before);
        let points = &self.tree.points;
        let start = self.path.len() * points.len();
        let (parents, sums) = self.sums[start - points.len()..].split_at_mut(points.len());
        for (parent, sum) in parents.iter_mut().zip(&*sums) {
            *parent += sum;
        }
        if before.is_met {
            let term = |(point, sum): (&Point, &f64)| {
                point.weight * sum * (after.effect(point.at) - before.effect(point.at))
            };
            contributions[column] += points.iter().zip(&*sums).map(term).sum::<f64>();
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Point {
    at: f64,
    weight: f64,
}

/// Points whose weighted sum is the integral from 0 to 1 of any polynomial of a degree below `2 * count`.
fn gauss_legendre(count: usize) -> Vec<Point> {
    const NEWTON_STEPS: usize = 6;
    let order = count as f64;
    let value_and_slope = |x: f64| {
        let mut previous = 0.0;
        let mut value = 1.0;
        for degree in (0..count).map(|degree| degree as f64) {
            let next = ((2.0 * degree + 1.0) * x * value - degree * previous) / (degree + 1.0);
            previous = value;
            value = next;
        }
        (value, order * (x * value - previous) / (x * x - 1.0))
    };
    let point = |number: usize| {
        // The points are the roots of Legendre's polynomial, moved from between −1 and 1.
        let mut root = (PI * (number as f64 + 0.75) / (order + 0.5)).cos();
        for _ in 0..NEWTON_STEPS {
            let (value, slope) = value_and_slope(root);
            root -= value / slope;
        }
        let (_, slope) = value_and_slope(root);
        Point {
            at: (1.0 + root) / 2.0,
            weight: 1.0 / ((1.0 - root * root) * slope * slope),
        }
    };
    (0..count).map(point).collect()
}
