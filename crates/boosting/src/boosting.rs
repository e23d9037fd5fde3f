//! The boosting loop: fit trees to the gradients of the loss, add them to the scores, and repeat.

use std::sync::Arc;

use rayon::prelude::*;

use crate::binning::Binning;
use crate::blocks::{Block, ScoredBlock};
use crate::draws::Draws;
use crate::growing::{Derivatives, Grower, NARROW, Sketch, WIDE};
use crate::leaves;
use crate::loss::Loss;
use crate::settings::Plan;
use crate::stopping::EarlyStopping;
use crate::tree::{Round, Tree};

/// Binned rows, ready for any number of fits.
pub(crate) struct Problem {
    pub binning: Arc<Binning>,
    pub initial_scores: Vec<f64>,
    pub training: Vec<Block>,
    /// The rows that decide when to stop. With none, every planned round is run.
    pub validation: Vec<Block>,
}

/// What each round gave.
#[derive(Default)]
pub(crate) struct History {
    pub rounds: Vec<Round>,
    pub training_losses: Vec<f64>,
    pub validation_losses: Vec<f64>,
    pub stopped_early: bool,
}

impl History {
    /// That of a shorter fit with no validation rows.
    pub fn first(&self, n_rounds: usize) -> Self {
        Self {
            rounds: self.rounds[..n_rounds].to_vec(),
            training_losses: self.training_losses[..n_rounds].to_vec(),
            ..Self::default()
        }
    }
}

pub(crate) fn boost(problem: &Problem, plan: &Plan) -> History {
    let mut training = ScoredRows::new(&problem.training, &problem.initial_scores, plan.loss);
    let mut validation = ScoredRows::new(&problem.validation, &problem.initial_scores, plan.loss);
    let mut growers = Growers::new(problem, plan);
    let mut stopping = EarlyStopping::new(plan.patience);
    let mut history = History::default();

    // From inside the thread pool, the many short jobs of a fit need not wake this thread each time. The memory above
    // is taken outside it, where it can reuse what binning has freed.
    rayon::scope(|_| {
        for round in 0..plan.n_rounds {
            let trees =
                growers.fit_round(&training.blocks, plan, Draws::new(plan.seed).stream(round));
            history.training_losses.push(training.add(&trees));
            if !problem.validation.is_empty() {
                let loss = validation.add(&trees);
                history.validation_losses.push(loss);
                history.stopped_early = stopping.should_stop(loss);
            }
            history.rounds.push(trees.into());
            if history.stopped_early {
                break;
            }
        }
    });
    history
}

/// Rows with their scores so far, and the derivatives of the loss at those scores.
struct ScoredRows<'a> {
    blocks: Vec<ScoredBlock<'a>>,
    loss: Loss,
    total_weight: f64,
}

impl<'a> ScoredRows<'a> {
    fn new(blocks: &'a [Block], initial_scores: &[f64], loss: Loss) -> Self {
        let mut rows = Self {
            blocks: blocks
                .iter()
                .map(|block| ScoredBlock::new(block, initial_scores))
                .collect(),
            loss,
            total_weight: blocks.iter().flat_map(|block| block.weights.iter()).sum(),
        };
        rows.add(&[]);
        rows
    }

    /// Adds trees to the scores, and returns the mean loss that is left.
    fn add(&mut self, trees: &[Tree]) -> f64 {
        let add_to_block = |scored: &mut ScoredBlock<'_>| {
            for tree in trees {
                let scores = scored
                    .outputs
                    .iter_mut()
                    .map(|output| &mut output.scores[..]);
                tree.add_to(&scored.block.bins, scores);
            }
            self.loss.differentiate(scored)
        };
        let losses: Vec<f64> = self.blocks.par_iter_mut().map(add_to_block).collect();
        losses.iter().sum::<f64>() / self.total_weight
    }
}

enum Growers<'a> {
    /// A round has a tree for each output. Each grower has a thread, and takes some of the outputs.
    TreePerOutput(Vec<Grower<'a, NARROW>>),
    /// A round has one tree, whose leaves hold a value for each output.
    SharedTree(Grower<'a, WIDE>),
}

impl<'a> Growers<'a> {
    fn new(problem: &'a Problem, plan: &'a Plan) -> Self {
        let n_threads = rayon::current_num_threads();
        if plan.shared_trees {
            return Self::SharedTree(Grower::new(
                &problem.binning,
                &problem.training,
                plan,
                n_threads,
            ));
        }
        let count = plan.loss.n_outputs().min(n_threads);
        let grower = |_| Grower::new(&problem.binning, &problem.training, plan, n_threads / count);
        Self::TreePerOutput((0..count).map(grower).collect())
    }

    fn fit_round(&mut self, blocks: &[ScoredBlock<'_>], plan: &Plan, draws: Draws) -> Vec<Tree> {
        match self {
            Self::SharedTree(grower) => vec![fit_shared_tree(grower, blocks, plan, draws)],
            Self::TreePerOutput(growers) => {
                let outputs: Vec<usize> = (0..plan.loss.n_outputs()).collect();
                let shares = outputs.par_chunks(outputs.len().div_ceil(growers.len()));
                let fit_share = |(outputs, grower): (&[usize], &mut Grower<'_, NARROW>)| {
                    let fit = |&output: &usize| {
                        fit_tree(grower, output, blocks, plan, draws.stream(output))
                    };
                    outputs.iter().map(fit).collect::<Vec<Tree>>()
                };
                shares.zip(growers).flat_map_iter(fit_share).collect()
            }
        }
    }
}

fn fit_tree(
    grower: &mut Grower<'_, NARROW>,
    output: usize,
    blocks: &[ScoredBlock<'_>],
    plan: &Plan,
    draws: Draws,
) -> Tree {
    let derivatives: Vec<Derivatives<'_>> = blocks
        .iter()
        .map(|scored| Derivatives {
            weights: &scored.block.weights,
            hessians: &scored.outputs[output].hessians,
            gradients: vec![&scored.outputs[output].gradients],
        })
        .collect();
    let splits = grower.grow(&derivatives, draws);
    leaves::fit(splits, output..output + 1, blocks, plan)
}

fn fit_shared_tree(
    grower: &mut Grower<'_, WIDE>,
    blocks: &[ScoredBlock<'_>],
    plan: &Plan,
    draws: Draws,
) -> Tree {
    let sketches: Vec<Sketch> = blocks
        .par_iter()
        .map(|scored| Sketch::of(scored, draws.stream(0)))
        .collect();
    let derivatives: Vec<Derivatives<'_>> = sketches
        .iter()
        .zip(blocks)
        .map(|(sketch, scored)| sketch.derivatives(&scored.block.weights))
        .collect();
    let splits = grower.grow(&derivatives, draws.stream(1));
    leaves::fit(splits, 0..plan.loss.n_outputs(), blocks, plan)
}
