//! The weights of a blend, by Newton's method with bounds.
//!
//! The cost is the loss on the out-of-fold rows plus a penalty. Members resemble each other, so the rows alone fix their
//! weights poorly, and the penalty draws the weights towards each other and their sum towards 1.

use ndarray::{Array1, Array2};

/// The penalty on each weight's distance from their mean, as a normal prior's precision.
const TOWARDS_EQUAL: f64 = 16.0;
/// What each row adds to that, since a few outlying rows make many rows worth less than their number.
const TOWARDS_EQUAL_PER_ROW: f64 = 0.005;
/// The penalty on the sum's distance from 1, and on the offset's weight.
pub(super) const TOWARDS_ONE: f64 = 0.5;

const MOST_STEPS: usize = 30;
const MOST_HALVINGS: i32 = 20;
const MOST_SWEEPS: usize = 2_000;
const TOLERANCE: f64 = 1e-6;

/// The rows to fit. A row has one output for a quantity, or one for each class.
pub(super) struct Examples {
    pub n_outputs: usize,
    /// The members, and then the offset.
    pub n_terms: usize,
    /// By row, then by output, then by term.
    pub terms: Vec<f64>,
    /// Each row's true class. A quantity has none: its terms are the members' errors.
    pub classes: Vec<usize>,
    pub weights: Vec<f64>,
    pub towards_one: f64,
}

/// The cost at some weights, with its slope and curvature there.
struct Expansion {
    cost: f64,
    gradient: Vec<f64>,
    hessian: Vec<f64>,
}

impl Examples {
    /// A weight for each term. Only the offset's may be negative, and a member that is not `allowed` gets 0.
    pub fn best_weights(&self, allowed: &[bool]) -> Vec<f64> {
        let n_allowed = allowed.iter().filter(|&&is_allowed| is_allowed).count() as f64;
        let equal = allowed.iter().map(|&each| f64::from(each) / n_allowed);
        let mut weights: Vec<f64> = equal.chain([0.0]).collect();
        let mut here = self.expand(&weights, allowed);
        for _ in 0..MOST_STEPS {
            let goal = here.minimum(&weights, allowed);
            let better = (0..MOST_HALVINGS).find_map(|halvings| {
                let size = 0.5_f64.powi(halvings);
                let ends = weights.iter().zip(&goal);
                let moved: Vec<f64> = ends.map(|(from, to)| from + size * (to - from)).collect();
                let there = self.expand(&moved, allowed);
                (there.cost <= here.cost * (1.0 + TOLERANCE)).then_some((moved, there))
            });
            let Some((moved, there)) = better else { break };
            let has_settled = here.cost - there.cost <= 100.0 * TOLERANCE * here.cost;
            weights = moved;
            here = there;
            if has_settled {
                break;
            }
        }
        weights
    }

    fn expand(&self, weights: &[f64], allowed: &[bool]) -> Expansion {
        let mut expansion = self.penalty(weights, allowed);
        let rows = self.terms.chunks_exact(self.n_outputs * self.n_terms);
        let mut scratch = vec![0.0; self.n_outputs + self.n_terms];
        for (row, (terms, &weight)) in rows.zip(&self.weights).enumerate() {
            match self.classes.get(row) {
                Some(&class) => expansion.add_log_loss(terms, weights, class, weight, &mut scratch),
                None => expansion.add_squared_error(terms, weights, weight),
            }
        }
        expansion
    }

    fn penalty(&self, weights: &[f64], allowed: &[bool]) -> Expansion {
        let offset = self.n_terms - 1;
        let members: Vec<usize> = (0..offset).filter(|&member| allowed[member]).collect();
        let towards_equal = TOWARDS_EQUAL + TOWARDS_EQUAL_PER_ROW * self.weights.len() as f64;
        let mut hessian = Array2::zeros((self.n_terms, self.n_terms));
        // The penalty is least at equal weights that add up to 1.
        let mut distance = Array1::from(weights.to_vec());
        for &first in &members {
            distance[first] -= 1.0 / members.len() as f64;
            for &second in &members {
                let centring = f64::from(first == second) - 1.0 / members.len() as f64;
                hessian[[first, second]] = towards_equal * centring + self.towards_one;
            }
        }
        hessian[[offset, offset]] = TOWARDS_ONE;
        let gradient: Array1<f64> = hessian.dot(&distance);
        Expansion {
            cost: gradient.dot(&distance) / 2.0,
            gradient: gradient.to_vec(),
            hessian: hessian.into_iter().collect(),
        }
    }
}

impl Expansion {
    fn add_squared_error(&mut self, terms: &[f64], weights: &[f64], weight: f64) {
        let error = dot(terms, weights);
        self.cost += weight * error * error / 2.0;
        add_scaled(&mut self.gradient, weight * error, terms);
        self.add_outer_product(weight, terms);
    }

    /// The gradient is the terms' mean under the softmax, less the true class's terms. The Hessian is their covariance.
    fn add_log_loss(
        &mut self,
        terms: &[f64],
        weights: &[f64],
        class: usize,
        weight: f64,
        scratch: &mut [f64],
    ) {
        /// A class less likely than this adds nothing that matters.
        const NEGLIGIBLE: f64 = 1e-7;

        let (mean_terms, scores) = scratch.split_at_mut(weights.len());
        let by_class = || terms.chunks_exact(weights.len());
        for (score, of_class) in scores.iter_mut().zip(by_class()) {
            *score = dot(of_class, weights);
        }
        let true_score = scores[class];
        let log_total = softmax(scores);
        self.cost += weight * (log_total - true_score);

        mean_terms.fill(0.0);
        for (position, (&probability, of_class)) in scores.iter().zip(by_class()).enumerate() {
            if position == class {
                add_scaled(&mut self.gradient, -weight, of_class);
            }
            if probability > NEGLIGIBLE {
                add_scaled(mean_terms, probability, of_class);
                self.add_outer_product(weight * probability, of_class);
            }
        }
        add_scaled(&mut self.gradient, weight, mean_terms);
        self.add_outer_product(-weight, mean_terms);
    }

    fn add_outer_product(&mut self, factor: f64, terms: &[f64]) {
        for (row, &term) in self.hessian.chunks_exact_mut(terms.len()).zip(terms) {
            add_scaled(row, factor * term, terms);
        }
    }

    /// The lowest point of this quadratic within the bounds, by coordinate descent.
    fn minimum(&self, start: &[f64], allowed: &[bool]) -> Vec<f64> {
        let mut weights = start.to_vec();
        let mut gradient = self.gradient.clone();
        for _ in 0..MOST_SWEEPS {
            let mut largest_move: f64 = 0.0;
            for (term, curvatures) in self.hessian.chunks_exact(start.len()).enumerate() {
                let free = || weights[term] - gradient[term] / curvatures[term];
                let bounded = match allowed.get(term) {
                    Some(true) => free().max(0.0),
                    Some(false) => 0.0,
                    None => free(),
                };
                let step = bounded - weights[term];
                weights[term] = bounded;
                add_scaled(&mut gradient, step, curvatures);
                largest_move = largest_move.max(step.abs());
            }
            if largest_move < TOLERANCE {
                break;
            }
        }
        weights
    }
}

/// Turns scores into probabilities, and returns the log of the sum of their exponentials.
pub(super) fn softmax(scores: &mut [f64]) -> f64 {
    let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let mut total = 0.0;
    for score in scores.iter_mut() {
        *score = (*score - highest).exp();
        total += *score;
    }
    for score in scores.iter_mut() {
        *score /= total;
    }
    highest + total.ln()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn add_scaled(sums: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}
