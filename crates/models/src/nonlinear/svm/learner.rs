//! The kernel SVM's settings, and its fit of one machine for each pair of classes.

use aula_base::{Class, Dataset, Error, Finding, FindingCode, FitReport, Learner, Result, check};
use aula_numeric::distance::rows_of;

use super::model::{KernelSvmModel, PairwiseSvm};
use super::solver::{Limits, Solution, solve};
use crate::nonlinear::guard;
use crate::nonlinear::kernel::{FittedKernel, Kernel};
use crate::nonlinear::rows::{DistinctRows, select_rows};

const MOST_ROWS: usize = 1_000_000;
const MOST_CLASSES: usize = 500;
/// A row's cost C × weight stays within this factor of 1.
const COST_RANGE: f64 = 1e100;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Strength {
    C(f64),
    Lambda(f64),
}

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
    kernel: Kernel,
    gamma: Option<f64>,
    strength: Strength,
    class_weights: Vec<(String, f64)>,
    tolerance: f64,
    max_iterations: Option<usize>,
    cache_megabytes: usize,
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
            kernel: Kernel::Rbf,
            gamma: None,
            strength: Strength::C(1.0),
            class_weights: Vec::new(),
            tolerance: 1e-3,
            max_iterations: None,
            cache_megabytes: 200,
        }
    }

    /// Sets the kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Sets the kernel's γ. A larger one bends the boundary more. [`Kernel`] gives the default.
    pub fn gamma(self, gamma: f64) -> Self {
        Self {
            gamma: Some(gamma),
            ..self
        }
    }

    /// Sets C, the cost of a row inside the margin. A larger one fits the training rows more closely.
    pub fn c(self, c: f64) -> Self {
        Self {
            strength: Strength::C(c),
            ..self
        }
    }

    /// Sets the penalty as λ = 1/(2nC), where n is the total weight.
    pub fn lambda(self, lambda: f64) -> Self {
        Self {
            strength: Strength::Lambda(lambda),
            ..self
        }
    }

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

    /// Sets the violation of the optimality conditions at which to stop. The default is 0.001.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets the most SMO steps for each pair of classes. The default is 10 million, or 100 a row if that is more. A fit
    /// that reaches the limit stops, and its report says that it did not converge.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self {
            max_iterations: Some(max_iterations),
            ..self
        }
    }

    /// Sets the most memory for kernel rows that are kept for later use. The default is 200.
    pub fn cache_megabytes(self, cache_megabytes: usize) -> Self {
        Self {
            cache_megabytes,
            ..self
        }
    }

    fn limits(&self, n_rows: usize) -> Result<Limits> {
        if !(self.tolerance > 0.0 && self.tolerance <= 1.0) {
            return Err(Error::setting(
                "tolerance",
                self.tolerance,
                "a number above 0 and at most 1",
            ));
        }
        let max_steps = self
            .max_iterations
            .unwrap_or((100 * n_rows).max(10_000_000));
        check::at_least("max_iterations", max_steps, 1)?;
        Ok(Limits {
            tolerance: self.tolerance,
            max_steps,
            cache_bytes: self.cache_megabytes.saturating_mul(1_000_000),
        })
    }

    /// Each class's C.
    fn class_costs(&self, data: &Dataset<Class>) -> Result<Vec<f64>> {
        let c = match self.strength {
            Strength::C(c) => check::positive("c", c).map(|()| c)?,
            Strength::Lambda(lambda) => {
                check::positive("lambda", lambda).map(|()| 0.5 / (data.total_weight() * lambda))?
            }
        };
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
        let limits = self.limits(rows.len())?;
        let kernel = FittedKernel::new(self.kernel, self.gamma, &rows, true)?;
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
                let bound = |&row: &usize| {
                    let sign = if rows.class(row) == positive {
                        1.0
                    } else {
                        -1.0
                    };
                    sign * costs[rows.class(row)] * rows.weights[row]
                };
                let bounds: Vec<f64> = members.iter().map(bound).collect();
                let subset =
                    (members.len() < rows.len()).then(|| select_rows(inputs.view(), &members));
                let of_pair = subset.as_ref().unwrap_or(&inputs);
                let solution = solve(of_pair, kernel.function(), &bounds, limits);
                fits.push(PairFit::new([negative, positive], &members, solution));
            }
        }
        Ok(assemble(data, &rows, kernel, fits, limits))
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
    let finding = (violation >= limits.tolerance).then(|| {
        let message = format!(
            "the kernel SVM stopped at its limit of {} steps, with a violation of {violation:.1e} against a tolerance of \
             {:e}; scale the columns, lower C, or raise `max_iterations`",
            limits.max_steps, limits.tolerance
        );
        Finding::new(FindingCode::NotConverged, message)
    });
    let costs = (0..rounds).map(cost_at).collect();
    FitReport::new()
        .with_costs(costs)
        .with_stopping_measure(violation)
        .with_findings(finding)
}
