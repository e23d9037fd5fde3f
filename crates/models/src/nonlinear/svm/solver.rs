//! The dual problem of an SVM, in signed coefficients β:
//!
//! maximise yᵀβ − ½βᵀKβ, with Σβ = 0 and each βᵢ between its bounds.
//!
//! For two classes yᵢ is ±1, and βᵢ = yᵢαᵢ. For a quantity, yᵢ is the top or the bottom of a row's tube.
//!
//! It is solved by SMO on working sets. Each round picks a few hundred variables that violate the optimality
//! conditions, runs SMO on their small kernel matrix, and then updates the other gradients in one parallel pass.

use aula_base::{Finding, FindingCode};
use aula_numeric::distance::KernelFunction;
use aula_numeric::smo::{DualVariable, newton_on_free_variables, smo};
use ndarray::Array2;

use super::active::ActiveSet;

/// The variables in a working set. Their kernel matrix takes 2 MB.
const WORKING_SET: usize = 512;
/// A round ends once its own violation has fallen to this share of the whole problem's.
const ROUND_TOLERANCE: f64 = 0.1;
/// SMO that takes this many steps for each variable is crawling, and Newton's method ends the round.
const MOST_STEPS_PER_VARIABLE: usize = 20;
/// Newton's method counts towards the limit as the SMO steps that take about as long.
const NEWTON_STEPS_PER_VARIABLE: usize = 80;
/// Shrinking copies the active rows, so it waits until it would keep at most this share of them.
const SHRINK_TO_SHARE: f64 = 0.8;
const FEWEST_TO_SHRINK: usize = 64;

/// When to stop, and how much memory to use.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub tolerance: f64,
    pub max_steps: usize,
    pub cache_bytes: usize,
}

impl Limits {
    /// A finding if a fit ended with this violation because it ran out of steps.
    pub fn shortfall(self, violation: f64) -> Option<Finding> {
        (violation >= self.tolerance).then(|| {
            let message = format!(
                "the kernel SVM stopped at its limit of {} steps, with a violation of {violation:.1e} against a \
                 tolerance of {:.1e}; scale the columns, lower C, or raise `KernelSvm::max_iterations`",
                self.max_steps, self.tolerance
            );
            Finding::new(FindingCode::NotConverged, message)
        })
    }
}

pub(super) struct Solution {
    pub coefficients: Vec<f64>,
    pub intercept: f64,
    pub objective: f64,
    /// The objective's negative after each round.
    pub costs: Vec<f64>,
    pub violation: f64,
}

/// Solves the problem, from variables that are 0 and whose gradients are therefore y. Each has a row of `inputs`.
pub(super) fn solve(
    inputs: &Array2<f64>,
    function: KernelFunction,
    start: &[DualVariable],
    limits: Limits,
) -> Solution {
    let mut active = ActiveSet::new(inputs, function, start.to_vec(), limits.cache_bytes);
    let mut steps = 0;
    let mut costs = vec![0.0];
    let mut working = Vec::new();
    let mut kernel = Vec::new();
    loop {
        let extremes = Extremes::of(&active);
        if extremes.violation() < limits.tolerance || steps >= limits.max_steps {
            if !active.is_shrunk() {
                return finish(&active, start, extremes, costs);
            }
            active.restore();
            working.clear();
            continue;
        }
        shrink(&mut active, extremes, &mut working);
        working = next_working_set(&active, &working);
        active.kernel_among(&working, &mut kernel);

        let before: Vec<DualVariable> = working
            .iter()
            .map(|&position| active.get(position))
            .collect();
        let mut after = before.clone();
        let is_everything = working.len() == active.len();
        let tolerance = if is_everything {
            limits.tolerance
        } else {
            (0.5 * limits.tolerance).max(ROUND_TOLERANCE * extremes.violation())
        };
        let crawl = MOST_STEPS_PER_VARIABLE * working.len();
        let allowed = crawl.min(limits.max_steps - steps);
        let taken = smo(&kernel, &mut after, tolerance, allowed);
        if taken == crawl {
            newton_on_free_variables(&kernel, &mut after);
            steps = limits
                .max_steps
                .min(steps + NEWTON_STEPS_PER_VARIABLE * working.len());
        }
        // A round counts for some steps even if rounding left it none to take, so that the limit is soon reached.
        steps += taken.max(working.len().min(allowed) / 8).max(1);
        active.update(&working, &after);
        costs.push(costs[costs.len() - 1] - gain(&before, &after));
    }
}

/// At the optimum, no variable that can rise has a greater gradient than one that can fall.
#[derive(Debug, Clone, Copy)]
struct Extremes {
    greatest_rising: f64,
    least_falling: f64,
}

impl Extremes {
    fn of(active: &ActiveSet<'_>) -> Self {
        let rising = active
            .iter()
            .filter(DualVariable::can_rise)
            .map(|variable| variable.gradient);
        let falling = active
            .iter()
            .filter(DualVariable::can_fall)
            .map(|variable| variable.gradient);
        Self {
            greatest_rising: rising.fold(f64::NEG_INFINITY, f64::max),
            least_falling: falling.fold(f64::INFINITY, f64::min),
        }
    }

    fn violation(self) -> f64 {
        (self.greatest_rising - self.least_falling).max(0.0)
    }

    /// Whether some pair with this variable in it would improve the objective.
    fn has_partner(self, variable: &DualVariable) -> bool {
        (variable.can_rise() && variable.gradient >= self.least_falling)
            || (variable.can_fall() && variable.gradient <= self.greatest_rising)
    }
}

/// Sets aside the variables that have no partner, once there are enough of them to be worth it.
fn shrink(active: &mut ActiveSet<'_>, extremes: Extremes, working: &mut Vec<usize>) {
    let kept: Vec<usize> = (0..active.len())
        .filter(|&position| extremes.has_partner(&active.get(position)))
        .collect();
    if active.len() > FEWEST_TO_SHRINK && kept.len() as f64 <= SHRINK_TO_SHARE * active.len() as f64
    {
        active.shrink_to(&kept);
        *working = working
            .iter()
            .filter_map(|position| kept.binary_search(position).ok())
            .collect();
    }
}

/// The worst violators on each side, followed by the newest free variables of the last set, which damp zigzags.
fn next_working_set(active: &ActiveSet<'_>, last: &[usize]) -> Vec<usize> {
    if active.len() <= WORKING_SET {
        return (0..active.len()).collect();
    }
    let kept: Vec<usize> = last
        .iter()
        .copied()
        .filter(|&position| active.get(position).is_free())
        .take(WORKING_SET / 2)
        .collect();
    let mut is_chosen = vec![false; active.len()];
    for &position in &kept {
        is_chosen[position] = true;
    }
    let per_side = (WORKING_SET - kept.len()) / 2;
    let rising = steepest(active, &is_chosen, per_side, |each| {
        each.can_rise().then_some(each.gradient)
    });
    for &position in &rising {
        is_chosen[position] = true;
    }
    let falling = steepest(active, &is_chosen, per_side, |each| {
        each.can_fall().then_some(-each.gradient)
    });

    let mut working = Vec::with_capacity(WORKING_SET);
    for rank in 0..per_side {
        working.extend(rising.get(rank));
        working.extend(falling.get(rank));
    }
    working.extend(kept);
    working
}

/// Of the variables not yet chosen, the positions of up to `count` that have the greatest slope, steepest first.
fn steepest(
    active: &ActiveSet<'_>,
    is_chosen: &[bool],
    count: usize,
    slope_of: impl Fn(&DualVariable) -> Option<f64>,
) -> Vec<usize> {
    let mut ranked = Vec::new();
    for (position, variable) in active.iter().enumerate() {
        if !is_chosen[position]
            && let Some(slope) = slope_of(&variable)
        {
            ranked.push((slope, position));
        }
    }
    let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if ranked.len() > count {
        ranked.select_nth_unstable_by(count, order);
        ranked.truncate(count);
    }
    ranked.sort_unstable_by(order);
    ranked.into_iter().map(|(_, position)| position).collect()
}

/// How much the objective rose. It is quadratic, so the mean of the two gradients is exact.
fn gain(before: &[DualVariable], after: &[DualVariable]) -> f64 {
    before
        .iter()
        .zip(after)
        .map(|(old, new)| (new.value - old.value) * (old.gradient + new.gradient) / 2.0)
        .sum()
}

fn finish(
    active: &ActiveSet<'_>,
    start: &[DualVariable],
    extremes: Extremes,
    costs: Vec<f64>,
) -> Solution {
    // A free support vector lies on the margin, so its gradient is the intercept.
    let free: Vec<f64> = active
        .iter()
        .filter(DualVariable::is_free)
        .map(|variable| variable.gradient)
        .collect();
    let intercept = match free.len() {
        0 => extremes.greatest_rising.midpoint(extremes.least_falling),
        count => free.iter().sum::<f64>() / count as f64,
    };
    let terms = active
        .iter()
        .zip(start)
        .map(|(each, start)| each.value * (start.gradient + each.gradient) / 2.0);
    Solution {
        coefficients: active.iter().map(|variable| variable.value).collect(),
        intercept,
        objective: terms.sum(),
        costs,
        violation: extremes.violation(),
    }
}
