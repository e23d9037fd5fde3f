//! Shapley values for any model, from a sample of orders of the columns.
//!
//! In each order the typical row becomes the explained one, a cell at a time, and each column is credited with the
//! change that it brings. The changes always add up. Each order is also walked backwards, which makes the mean exact
//! when no more than two columns interact.

use aula_base::{FeatureKind, Random, Result};
use ndarray::{Array1, Array2, ArrayView1, Axis};
use rayon::prelude::*;

use crate::modelling::any::{Chain, Contributions, Explained};

/// Each row takes about twice this many predictions, with from 4 to 16 pairs of orders.
const STEPS: usize = 160;
/// A walk holds a row for each column.
const MOST_COLUMNS: usize = 1_000;
const SEED: u32 = 42;

pub(super) fn contributions(chain: &Chain, rows: &Explained) -> Result<Contributions> {
    let n_columns = rows.features.n_columns();
    aula_base::check::limit(
        "the columns of a model whose reasons are sampled",
        n_columns,
        MOST_COLUMNS,
        "use a linear model with no products, or trees",
    )?;
    let mut typical = rows.typical.try_values()?.row(0).to_owned();
    for (cell, column) in typical.iter_mut().zip(chain.schema().columns()) {
        // A text's cell points among its own row's documents, so only a missing one can be lent.
        if column.kind() == FeatureKind::Text {
            *cell = f64::NAN;
        }
    }
    // Every row has the same orders, so that its reasons do not depend on the rows beside it.
    let mut random = Random::new(SEED);
    let mut orders = Vec::new();
    for _ in 0..(STEPS / n_columns.max(1)).clamp(4, 16) {
        let forwards = random.permutation(n_columns);
        let backwards = forwards.iter().rev().copied().collect();
        orders.extend([forwards, backwards]);
    }
    let walks = Walks {
        chain,
        rows,
        typical,
        orders,
    };

    let cells = rows.features.try_values()?;
    let of_row = |row: usize| walks.credits_by_pair(cells.row(row));
    let estimates: Vec<Result<Array2<f64>>> =
        (0..cells.nrows()).into_par_iter().map(of_row).collect();
    let mut values = Array2::zeros(cells.dim());
    let mut is_exact = true;
    for (row, by_pair) in estimates.into_iter().enumerate() {
        let by_pair = by_pair?;
        let mean = by_pair.sum_axis(Axis(0)) / by_pair.nrows() as f64;
        let tolerance = 1e-7 * mean.abs().sum();
        is_exact &= (&by_pair - &mean).iter().all(|gap| gap.abs() <= tolerance);
        values.row_mut(row).assign(&mean);
    }
    Ok(Contributions {
        base: walks.outputs(walks.typical.clone().insert_axis(Axis(0)))?[0],
        values,
        is_exact,
    })
}

struct Walks<'a> {
    chain: &'a Chain,
    rows: &'a Explained<'a>,
    typical: Array1<f64>,
    /// Each order of the columns is followed by its reverse.
    orders: Vec<Vec<usize>>,
}

impl Walks<'_> {
    /// Each pair of orders' estimate of one row's contributions.
    fn credits_by_pair(&self, cells: ArrayView1<f64>) -> Result<Array2<f64>> {
        let differs = |&&column: &&usize| cells[column].total_cmp(&self.typical[column]).is_ne();
        let mut visited = self.typical.clone().insert_axis(Axis(0));
        for order in &self.orders {
            let mut row = self.typical.clone();
            for &column in order.iter().filter(differs) {
                row[column] = cells[column];
                visited
                    .push_row(row.view())
                    .expect("every row has the same columns");
            }
        }
        let outputs = self.outputs(visited)?;

        let mut credits = Array2::zeros((self.orders.len() / 2, cells.len()));
        let mut step = 0;
        for (number, order) in self.orders.iter().enumerate() {
            let mut before = outputs[0];
            for &column in order.iter().filter(differs) {
                step += 1;
                credits[[number / 2, column]] += (outputs[step] - before) / 2.0;
                before = outputs[step];
            }
        }
        Ok(credits)
    }

    fn outputs(&self, cells: Array2<f64>) -> Result<Array1<f64>> {
        let features = self.rows.features.with_values(cells)?;
        self.chain.outputs(&features, self.rows.class)
    }
}
