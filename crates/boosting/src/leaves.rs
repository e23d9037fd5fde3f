//! The step that each leaf of a new tree takes. It is fitted to all the leaf's rows, sampled for the tree or not.

use std::ops::Range;

use rayon::prelude::*;

use crate::blocks::ScoredBlock;
use crate::loss::{Loss, weighted_quantile};
use crate::monotone::constrain;
use crate::settings::Plan;
use crate::tree::{MOST_LEAVES, Split, Tree, leaves_of};

/// The longest step on a logarithmic scale. Where the loss is nearly flat, Newton's step would be wild.
const LONGEST_LOG_STEP: f64 = 10.0;

/// Gives the leaves that `splits` make their values for some outputs.
pub(crate) fn fit(
    splits: Vec<Split>,
    outputs: Range<usize>,
    blocks: &[ScoredBlock<'_>],
    plan: &Plan,
) -> Tree {
    let rows = RowsInLeaves {
        blocks,
        leaves: blocks
            .par_iter()
            .map(|scored| leaves_of(&splits, &scored.block.bins))
            .collect(),
        n_leaves: splits.len() + 1,
    };
    let weights = rows.weights();
    let first_output = outputs.start;
    let mut values = Vec::with_capacity(outputs.len() * rows.n_leaves);
    for output in outputs {
        let mut steps = rows.steps(output, plan);
        if splits
            .iter()
            .any(|split| plan.directions[split.feature].is_some())
        {
            constrain(&splits, &plan.directions, &weights, &mut steps);
        }
        values.extend(steps.iter().map(|step| (plan.learning_rate * step) as f32));
    }
    Tree {
        splits,
        first_output,
        values,
        shares: weights
            .iter()
            .map(|weight| (weight / plan.total_weight) as f32)
            .collect(),
    }
}

struct RowsInLeaves<'a> {
    blocks: &'a [ScoredBlock<'a>],
    /// For each block, the leaf of each row.
    leaves: Vec<Vec<u8>>,
    n_leaves: usize,
}

impl RowsInLeaves<'_> {
    /// The change in each leaf's scores that lowers its loss most, or Newton's estimate of it.
    fn steps(&self, output: usize, plan: &Plan) -> Vec<f64> {
        let newton = || self.newton_steps(output, plan.l2).into_iter();
        let shorten = |step: f64| step.clamp(-LONGEST_LOG_STEP, LONGEST_LOG_STEP);
        match plan.loss {
            Loss::Squared => newton().collect(),
            Loss::Logistic | Loss::Softmax(_) => newton().map(shorten).collect(),
            // The best step is ln(Σ target / Σ mean), and Newton's is that ratio less 1.
            Loss::Poisson => newton()
                .map(|step| shorten(step.max(-1.0).ln_1p()))
                .collect(),
            Loss::Absolute => self.residual_quantiles(0.5),
            Loss::Quantile(quantile) => self.residual_quantiles(quantile),
        }
    }

    /// −Σ gradient / (Σ Hessian + λ).
    fn newton_steps(&self, output: usize, l2: f64) -> Vec<f64> {
        let by_block: Vec<Vec<[f64; 2]>> = (0..self.blocks.len())
            .into_par_iter()
            .map(|block| self.derivative_sums(block, output))
            .collect();
        let step = |leaf: usize| {
            let gradient: f64 = by_block.iter().map(|sums| sums[leaf][0]).sum();
            let hessian: f64 = by_block.iter().map(|sums| sums[leaf][1]).sum();
            -gradient / (hessian + l2).max(f64::MIN_POSITIVE)
        };
        (0..self.n_leaves).map(step).collect()
    }

    /// Each leaf's weighted sums of gradients and Hessians in one block.
    fn derivative_sums(&self, block: usize, output: usize) -> Vec<[f64; 2]> {
        let scored = &self.blocks[block];
        let output = &scored.outputs[output];
        let derivatives = output.gradients.iter().zip(&output.hessians);
        let rows = self.leaves[block].iter().zip(scored.block.weights.iter());
        let mut sums = [[0.0; 2]; MOST_LEAVES];
        for ((&leaf, weight), (&gradient, &hessian)) in rows.zip(derivatives) {
            let sum = &mut sums[usize::from(leaf)];
            sum[0] += weight * f64::from(gradient);
            sum[1] += weight * f64::from(hessian);
        }
        sums[..self.n_leaves].to_vec()
    }

    fn residual_quantiles(&self, quantile: f64) -> Vec<f64> {
        let mut residuals = vec![Vec::new(); self.n_leaves];
        for (scored, leaves) in self.blocks.iter().zip(&self.leaves) {
            for (row, &leaf) in leaves.iter().enumerate() {
                let residual = scored.block.targets[row] - scored.outputs[0].scores[row];
                residuals[usize::from(leaf)].push((residual, scored.block.weights[row]));
            }
        }
        residuals
            .iter_mut()
            .map(|leaf| weighted_quantile(leaf, quantile))
            .collect()
    }

    fn weights(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.n_leaves];
        for (scored, leaves) in self.blocks.iter().zip(&self.leaves) {
            for (&leaf, weight) in leaves.iter().zip(scored.block.weights.iter()) {
                totals[usize::from(leaf)] += weight;
            }
        }
        totals
    }
}
