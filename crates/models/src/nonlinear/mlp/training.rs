//! Trains a network by Adam on shuffled mini-batches.

use aula_base::{Error, Finding, FindingCode, FitReport, Random, Result, check};

use super::adam::Adam;
use super::network::{Batch, Loss, Network};
use crate::nonlinear::rows::select_rows;

const MOST_PARAMETERS: usize = 50_000_000;
/// The most outputs that all the units may have for the rows of one batch: 800 MB.
const MOST_ACTIVATIONS: usize = 100_000_000;
/// Training stops after more than this many epochs in a row without progress.
const PATIENCE: usize = 10;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Training {
    pub hidden_layers: Vec<usize>,
    pub alpha: f64,
    pub learning_rate: f64,
    pub batch_size: usize,
    pub max_epochs: usize,
    pub tolerance: f64,
    pub seed: u32,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            hidden_layers: vec![100],
            alpha: 1e-4,
            learning_rate: 1e-3,
            batch_size: 200,
            max_epochs: 200,
            tolerance: 1e-4,
            seed: 42,
        }
    }
}

impl Training {
    pub fn run(&self, all: &Batch, loss: Loss, n_outputs: usize) -> Result<(Network, FitReport)> {
        let sizes = [&[all.inputs.ncols()], &self.hidden_layers[..], &[n_outputs]].concat();
        self.check(&sizes, all.targets.len())?;
        let mut random = Random::new(self.seed);
        let mut network = Network::new(&sizes, &mut random);
        let mut adam = Adam::new(self.learning_rate, &network.layers);
        let mut order: Vec<usize> = (0..all.targets.len()).collect();
        let mut costs = Vec::new();
        let mut best = f64::INFINITY;
        let mut idle_epochs = 0;
        let mut progress = f64::INFINITY;
        while costs.len() < self.max_epochs && idle_epochs <= PATIENCE {
            random.shuffle(&mut order);
            let cost = self.epoch(&mut network, &mut adam, all, &order, loss);
            if !cost.is_finite() || network.validate(sizes[0], n_outputs).is_err() {
                let remedy = "a smaller number, or lower `alpha`: the network's cost overflowed";
                return Err(Error::setting(
                    "learning_rate",
                    format!("{:e}", self.learning_rate),
                    remedy,
                ));
            }
            progress = best - cost;
            idle_epochs = if progress < self.tolerance {
                idle_epochs + 1
            } else {
                0
            };
            best = best.min(cost);
            costs.push(cost);
        }
        let finding = self.finding(&costs, idle_epochs > PATIENCE);
        let report = FitReport::new()
            .with_costs(costs)
            .with_stopping_measure(progress)
            .with_findings(finding);
        Ok((network, report))
    }

    /// Takes one step for each batch of the rows in `order`. Returns the batches' mean cost.
    fn epoch(
        &self,
        network: &mut Network,
        adam: &mut Adam,
        all: &Batch,
        order: &[usize],
        loss: Loss,
    ) -> f64 {
        let mut cost = 0.0;
        for rows in order.chunks(self.batch_size) {
            let (batch_cost, gradient) =
                network.cost_and_gradient(&select(all, rows), loss, self.alpha);
            adam.step(&mut network.layers, &gradient);
            cost += batch_cost * rows.len() as f64 / order.len() as f64;
        }
        cost
    }

    fn check(&self, sizes: &[usize], n_rows: usize) -> Result<()> {
        self.hidden_layers
            .iter()
            .try_for_each(|&units| check::at_least("hidden_layers", units, 1))?;
        let of_layer = |pair: &[usize]| pair[0].saturating_add(1).saturating_mul(pair[1]);
        let n_parameters = sizes
            .windows(2)
            .map(of_layer)
            .fold(0, usize::saturating_add);
        check::limit(
            "the network's weights",
            n_parameters,
            MOST_PARAMETERS,
            "use smaller layers",
        )?;
        let n_units: usize = sizes[1..].iter().sum();
        check::limit(
            "the network's units times the rows of a batch",
            n_units.saturating_mul(self.batch_size.min(n_rows)),
            MOST_ACTIVATIONS,
            "use smaller layers or batches",
        )?;
        check::non_negative("alpha", self.alpha)?;
        check::positive("learning_rate", self.learning_rate)?;
        check::at_least("batch_size", self.batch_size, 1)?;
        check::at_least("max_epochs", self.max_epochs, 1)?;
        check::non_negative("tolerance", self.tolerance)
    }

    fn finding(&self, costs: &[f64], has_stalled: bool) -> Option<Finding> {
        let first = costs[0];
        let last = costs[costs.len() - 1];
        let message = if last > 2.0 * first {
            format!("the network's cost rose from {first:.3e} to {last:.3e}; lower `learning_rate`")
        } else if !has_stalled {
            format!(
                "the network's cost had not settled after {} epochs; raise `max_epochs` or `learning_rate`",
                costs.len()
            )
        } else {
            return None;
        };
        Some(Finding::new(FindingCode::NotConverged, message))
    }
}

fn select(all: &Batch, rows: &[usize]) -> Batch {
    let inputs = select_rows(all.inputs.view(), rows);
    let pick = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
    Batch {
        inputs,
        targets: pick(&all.targets),
        weights: pick(&all.weights),
    }
}
