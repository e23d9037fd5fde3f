//! The kernel SVM's settings, and its fit of one machine for each pair of classes.

use aula_base::{Class, Dataset, Error, FitReport, Learner, Result, check};
use aula_numeric::distance::rows_of;
use aula_numeric::smo::DualVariable;

use super::model::{KernelSvmModel, PairwiseSvm};
use super::settings::{DualSettings, MOST_ROWS, dual_setters};
use super::solver::{Limits, Solution, solve};
use crate::nonlinear::guard;
use crate::nonlinear::kernel::{FittedKernel, Kernel};
use crate::nonlinear::rows::{DistinctRows, select_rows};

const MOST_CLASSES: usize = 500;
/// A row's cost C × weight stays within this factor of 1.
const COST_RANGE: f64 = 1e100;

/// A support vector machine with a kernel, solved in its dual form. scikit-learn calls it `SVC`.
///
/// It maximises Σαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ), with Σαᵢyᵢ = 0 and 0 ≤ αᵢ ≤ C × the row's weight × its class's weight.
/// The decision value is f(x) = Σαᵢyᵢ K(xᵢ, x) + b. Past two classes there is a machine for each pair, and they vote.
///
/// The solver is SMO on working sets, with shrinking. It never builds the n × n kernel matrix. Its stopping measure is
/// the largest violation of the optimality conditions, in units of f. Time grows about with the square of the rows, and
/// the limits are 1,000,000 rows and 500 classes. A kernel mixes all the columns, so scale them first.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Dataset, Learner, Model, ndarray::array};
/// use aula::models::KernelSvm;
///
/// // No line separates these.
/// let data = Dataset::classification(array![[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]], [0, 0, 1, 1])?;
/// let model = KernelSvm::new().c(10.0).gamma(1.0).fit(&data)?;
/// assert_eq!(&model.predict(&data)?, data.target());
/// assert_eq!(model.n_support_vectors(), 4);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct KernelSvm {
    dual: DualSettings,
    class_weights: Vec<(String, f64)>,
    margin_scores: bool,
}

impl Default for KernelSvm {
    fn default() -> Self {
        Self::new()
    }
}

impl KernelSvm {
    /// The RBF kernel, with C = 1.
    pub fn new() -> Self {
        Self {
            dual: DualSettings::USUAL,
            class_weights: Vec::new(),
            margin_scores: false,
        }
    }

    dual_setters!();

    /// Multiplies C for the rows of these classes. `ClassWeighted::balanced` works such weights out from the data.
    pub fn class_weights(
        self,
        weights: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Self {
        Self {
            class_weights: weights
                .into_iter()
                .map(|(class, weight)| (class.into(), weight))
                .collect(),
            ..self
        }
    }

    /// Whether a class's score is its least decision value against any other class. Unlike votes, that says how sure
    /// the model is.
    #[doc(hidden)]
    pub fn margin_scores(self, margin_scores: bool) -> Self {
        Self {
            margin_scores,
            ..self
        }
    }

    /// Each class's C.
    fn class_costs(&self, data: &Dataset<Class>) -> Result<Vec<f64>> {
        let c = self.dual.c(data.total_weight())?;
        let mut costs = vec![c; data.classes().len()];
        for (class, weight) in &self.class_weights {
            check::positive(&format!("the weight of class {class}"), *weight)?;
            costs[data.target().position(class)?] = c * weight;
        }
        match costs
            .iter()
            .find(|cost| !(1.0 / COST_RANGE..=COST_RANGE).contains(cost))
        {
            Some(cost) => Err(Error::setting(
                "c",
                format!("{cost:e}"),
                "a number from 1e-100 to 1e100",
            )),
            None => Ok(costs),
        }
    }
}

impl Learner for KernelSvm {
    type Target = Class;
    type Model = KernelSvmModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<KernelSvmModel> {
        let costs = self.class_costs(data)?;
        let present = data.present_classes()?;
        check::limit(
            "the rows of a kernel SVM",
            data.n_rows(),
            MOST_ROWS,
            "fit a sample, or use `LinearSvm`",
        )?;
        check::limit(
            "the classes of a kernel SVM",
            present.len(),
            MOST_CLASSES,
            "merge classes, or use a forest",
        )?;
        guard::measurable(data.features())?;
        let rows = DistinctRows::of(data)?;
        let limits = self.dual.limits(rows.len())?;
        let kernel = FittedKernel::new(self.dual.kernel, self.dual.gamma, &rows, true)?;
        let inputs = kernel.inputs(&rows.values);
        kernel.check_range(&rows_of(&inputs))?;

        let mut by_class = vec![Vec::new(); costs.len()];
        for row in 0..rows.len() {
            by_class[rows.class(row)].push(row);
        }
        let mut fits = Vec::new();
        for (at, &negative) in present.iter().enumerate() {
            for &positive in &present[at + 1..] {
                let mut members = [&by_class[negative][..], &by_class[positive][..]].concat();
                members.sort_unstable();
                let variable = |&row: &usize| {
                    let cost = costs[rows.class(row)] * rows.weights[row];
                    dual_variable(rows.class(row) == positive, cost)
                };
                let variables: Vec<DualVariable> = members.iter().map(variable).collect();
                let subset =
                    (members.len() < rows.len()).then(|| select_rows(inputs.view(), &members));
                let of_pair = subset.as_ref().unwrap_or(&inputs);
                let solution = solve(of_pair, kernel.function(), &variables, limits);
                fits.push(PairFit::new([negative, positive], &members, solution));
            }
        }
        Ok(KernelSvmModel {
            margin_scores: self.margin_scores,
            ..assemble(data, &rows, kernel, fits, limits)
        })
    }
}

/// A row's β = yα, which starts at 0, and whose gradient starts at y.
fn dual_variable(is_positive: bool, cost: f64) -> DualVariable {
    let sign = if is_positive { 1.0 } else { -1.0 };
    DualVariable {
        value: 0.0,
        low: (sign * cost).min(0.0),
        high: (sign * cost).max(0.0),
        gradient: sign,
    }
}

/// One pair's solution, cut down to its support vectors.
struct PairFit {
    classes: [usize; 2],
    support: Vec<usize>,
    solution: Solution,
}

impl PairFit {
    fn new(classes: [usize; 2], members: &[usize], mut solution: Solution) -> Self {
        let support = members
            .iter()
            .zip(&solution.coefficients)
            .filter_map(|(&row, &coefficient)| (coefficient != 0.0).then_some(row))
            .collect();
        solution
            .coefficients
            .retain(|&coefficient| coefficient != 0.0);
        Self {
            classes,
            support,
            solution,
        }
    }
}

/// Gathers the pairs' support vectors into one list that they share.
fn assemble(
    data: &Dataset<Class>,
    rows: &DistinctRows,
    kernel: FittedKernel,
    fits: Vec<PairFit>,
    limits: Limits,
) -> KernelSvmModel {
    let mut support: Vec<usize> = fits
        .iter()
        .flat_map(|fit| fit.support.iter().copied())
        .collect();
    support.sort_unstable();
    support.dedup();
    let copies = support.iter().flat_map(|&row| &rows.sources(row)[1..]);
    let support_rows = support
        .iter()
        .map(|&row| &rows.sources(row)[0])
        .chain(copies)
        .copied()
        .collect();
    let report = report(&fits, limits);
    let machine = |fit: PairFit| PairwiseSvm {
        classes: fit.classes,
        support: fit
            .support
            .iter()
            .map(|row| support.partition_point(|other| other < row))
            .collect(),
        dual_coefficients: fit.solution.coefficients,
        intercept: fit.solution.intercept,
        dual_objective: fit.solution.objective,
    };
    KernelSvmModel {
        schema: data.schema().clone(),
        classes: data.classes().to_vec(),
        kernel,
        support_vectors: select_rows(rows.values.view(), &support),
        support_rows,
        machines: fits.into_iter().map(machine).collect(),
        margin_scores: false,
        report,
    }
}

/// The pairs' costs are added round by round, and the worst violation stands for them all.
fn report(fits: &[PairFit], limits: Limits) -> FitReport {
    let solutions = || fits.iter().map(|fit| &fit.solution);
    let rounds = solutions()
        .map(|solution| solution.costs.len())
        .max()
        .unwrap_or(0);
    let cost_at = |round: usize| {
        solutions()
            .map(|each| each.costs[round.min(each.costs.len() - 1)])
            .sum()
    };
    let violation = solutions()
        .map(|solution| solution.violation)
        .fold(0.0, f64::max);
    let costs = (0..rounds).map(cost_at).collect();
    FitReport::new()
        .with_costs(costs)
        .with_stopping_measure(violation)
        .with_findings(limits.shortfall(violation))
}
