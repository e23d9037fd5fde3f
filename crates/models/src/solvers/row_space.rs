//! The dual form, for data with more columns than rows.
//!
//! The best weights under an L2 penalty are a combination of the rows. So the rows are rewritten in an orthonormal
//! basis of their own span, which has fewer columns and the same distances, and any solver runs on that.

use aula_base::{Error, Features, Finding, FindingCode, FitReport, Result, check};
use aula_numeric::algebra::{Cholesky, gram, product, thin_svd};
use aula_numeric::simd::dot;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, CowArray, Ix2, s};

use super::solution::{Solution, not_finite};
use crate::design::is_wide;
use crate::equation::Equation;

/// The most rows or columns, whichever are fewer, of a linear fit. Its square matrix then takes 800 MB.
const LARGEST_SYSTEM: usize = 10_000;

/// The most columns of sparse features. A solver keeps some twenty vectors of this length.
const WIDEST_SPARSE: usize = 10_000_000;

/// Refuses categories and texts. Sparse features may be of any size.
pub(crate) fn check_columns(features: &Features) -> Result<()> {
    match features.sparse() {
        Some(_) => features.require_finite(),
        None => features.require_no_categories(),
    }
}

/// The features with every cell stored, for a method that cannot take sparse ones.
pub(crate) fn dense_for(features: &Features, method: &str, remedy: &str) -> Result<Features> {
    if features.sparse().is_some() {
        let what = format!("the dense copy that {method} needs");
        check::cells(&what, features.n_rows(), features.n_columns(), remedy)?;
    }
    features.to_dense()
}

/// Refuses features that no linear solver can take. Cells that are not finite show up later, in the first pass.
pub(crate) fn check_shape(features: &Features, has_intercept: bool) -> Result<()> {
    check_columns(features)?;
    if features.n_columns() == 0 && !has_intercept {
        return Err(Error::InvalidData(
            "there is nothing to fit; give at least one column, or keep the intercept".into(),
        ));
    }
    let size = if has_smaller_row_space(features) {
        features.n_rows()
    } else {
        features.n_columns()
    };
    check::limit(
        "the columns of a linear model",
        size,
        if is_wide(features) {
            WIDEST_SPARSE
        } else {
            LARGEST_SYSTEM
        },
        "select fewer columns, or lower the degree",
    )
}

/// A single row spans no space that the fit could move to, and the basis of wide sparse rows would be dense.
fn has_smaller_row_space(features: &Features) -> bool {
    (2..features.n_columns()).contains(&features.n_rows()) && !is_wide(features)
}

/// Runs `solve` on the features, or on their row space if that is smaller. It gives one solution for each λ.
pub(crate) fn in_smallest_space(
    features: &Features,
    has_intercept: bool,
    lambdas: &[f64],
    solve: impl FnOnce(&Features) -> Result<Vec<Solution>>,
) -> Result<Vec<Solution>> {
    if !has_smaller_row_space(features) {
        return solve(features);
    }
    let (space, coordinates) =
        RowSpace::of(features, has_intercept).ok_or_else(|| not_finite(features))?;
    let mut solutions = solve(&coordinates.into())?;
    for (solution, &lambda) in solutions.iter_mut().zip(lambdas) {
        for equation in &mut solution.equations {
            *equation = space.restore(equation);
        }
        let finding = (lambda == 0.0).then(|| too_few_rows(features));
        solution.report = without_column_names(&solution.report).with_findings(finding);
    }
    Ok(solutions)
}

struct RowSpace<'a> {
    origin: Array1<f64>,
    /// Rows that span the space.
    spanning: CowArray<'a, f64, Ix2>,
    /// The factor that makes them orthonormal, unless they are already.
    whitening: Option<Cholesky>,
}

impl<'a> RowSpace<'a> {
    /// The space, and the rows' coordinates in it.
    fn of(features: &'a Features, has_intercept: bool) -> Option<(Self, Array2<f64>)> {
        const MOST_SENSITIVITY: f64 = 1e6;
        let values = features.values();
        // An intercept absorbs any shift, and measuring from the first row removes large offsets.
        let origin = if has_intercept {
            values.row(0).to_owned()
        } else {
            Array1::zeros(values.ncols())
        };
        let skipped = usize::from(has_intercept);
        let rows: CowArray<'a, f64, Ix2> = if has_intercept {
            (&values.slice(s![1.., ..]) - &origin).into()
        } else {
            values.into()
        };

        let dot_products = gram(rows.t());
        let diagonal = dot_products.diag().to_vec();
        let is_accurate = |cholesky: &Cholesky| cholesky.sensitivity(&diagonal) <= MOST_SENSITIVITY;
        let whitening = Cholesky::new(dot_products).filter(is_accurate);
        let (spanning, found) = match &whitening {
            Some(cholesky) => (rows, cholesky.upper().reversed_axes()),
            None => {
                let basis = orthonormal_basis(rows.view())?;
                let found = product(rows.view(), basis.t());
                (basis.into(), found)
            }
        };
        let mut coordinates = Array2::zeros((values.nrows(), found.ncols()));
        coordinates.slice_mut(s![skipped.., ..]).assign(&found);
        let space = Self {
            origin,
            spanning,
            whitening,
        };
        Some((space, coordinates))
    }

    fn restore(&self, equation: &Equation) -> Equation {
        let mut shares = equation.weights().to_vec();
        if let Some(cholesky) = &self.whitening {
            cholesky.solve_upper(&mut shares);
        }
        let shares = ArrayView1::from(&shares).insert_axis(ndarray::Axis(0));
        let weights: Vec<f64> = product(shares, self.spanning.view()).into_iter().collect();
        Equation::new(
            equation.intercept() - dot(&weights, &self.origin.to_vec()),
            weights,
        )
    }
}

/// Orthonormal rows that span the same space as these, which may be nearly dependent.
fn orthonormal_basis(rows: ArrayView2<'_, f64>) -> Option<Array2<f64>> {
    let svd = thin_svd(rows)?;
    let is_above_rounding = |value: &&f64| **value > 1e-14 * svd.values[0];
    let rank = svd.values.iter().filter(is_above_rounding).count().max(1);
    Some(svd.right.slice(s![.., ..rank]).t().to_owned())
}

pub(super) fn too_few_rows(features: &Features) -> Finding {
    let n_rows = features.n_rows();
    let n_columns = features.n_columns();
    let message = format!(
        "{n_rows} rows cannot determine {n_columns} weights, so the columns are collinear and many sets of weights fit \
         equally well; add a penalty, or use fewer columns"
    );
    Finding::new(FindingCode::Collinear, message)
}

/// The solver named columns of the row space, which mean nothing to the user.
fn without_column_names(report: &FitReport) -> FitReport {
    const SEPARATED: &str = "with more columns than rows the classes are separated, so the weights have no finite best \
                             value; add a penalty";
    let mut findings = report.findings().to_vec();
    findings.retain(|finding| finding.code != FindingCode::Collinear);
    for finding in &mut findings {
        if finding.code == FindingCode::Separation {
            *finding = Finding::new(FindingCode::Separation, SEPARATED);
        }
    }
    let reworded = FitReport::new()
        .with_costs(report.costs().to_vec())
        .with_findings(findings);
    match report.stopping_measure() {
        Some(measure) => reworded.with_stopping_measure(measure),
        None => reworded,
    }
}
