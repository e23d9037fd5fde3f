//! The dual form, for data with more columns than rows.
//!
//! The best weights under an L2 penalty are a combination of the rows. So the rows are rewritten in an orthonormal
//! basis of their own span, which has fewer columns and the same distances, and any solver runs on that.

use aula_base::{Features, Finding, FindingCode, FitReport, Result};
use aula_numeric::algebra::{Cholesky, gram, product, thin_svd};
use aula_numeric::simd::dot;
use ndarray::{Array1, Array2, ArrayView1, CowArray, Ix2, s};

use super::{Solution, not_finite};
use crate::Equation;

/// Runs `solve` on the features, or on their row space if that is smaller. It gives one solution for each λ.
pub(crate) fn in_smallest_space(
    features: &Features,
    has_intercept: bool,
    lambdas: &[f64],
    solve: impl FnOnce(&Features) -> Result<Vec<Solution>>,
) -> Result<Vec<Solution>> {
    if features.n_columns() <= features.n_rows() || features.n_rows() < 2 {
        return solve(features);
    }
    let (space, coordinates) =
        RowSpace::of(features, has_intercept).ok_or_else(|| not_finite(features))?;
    let restore = |(solution, &lambda): (Solution, &f64)| Solution {
        equations: solution
            .equations
            .iter()
            .map(|equation| space.restore(equation))
            .collect(),
        report: without_column_names(&solution.report)
            .with_findings((lambda == 0.0).then(|| too_few_rows(features))),
    };
    Ok(solve(&coordinates.into())?
        .into_iter()
        .zip(lambdas)
        .map(restore)
        .collect())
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
        let (spanning, whitening, found) = match Cholesky::new(dot_products).filter(is_accurate) {
            Some(cholesky) => {
                let coordinates = cholesky.upper().reversed_axes();
                (rows, Some(cholesky), coordinates)
            }
            None => {
                let svd = thin_svd(rows.view())?;
                let rank = svd
                    .values
                    .iter()
                    .filter(|&&value| value > 1e-14 * svd.values[0])
                    .count()
                    .max(1);
                let basis = svd.right.slice(s![.., ..rank]);
                (
                    basis.t().to_owned().into(),
                    None,
                    product(rows.view(), basis),
                )
            }
        };
        let mut coordinates = Array2::zeros((values.nrows(), found.ncols()));
        coordinates.slice_mut(s![skipped.., ..]).assign(&found);
        Some((
            Self {
                origin,
                spanning,
                whitening,
            },
            coordinates,
        ))
    }

    fn restore(&self, equation: &Equation) -> Equation {
        let mut shares = equation.weights().to_vec();
        self.whitening
            .iter()
            .for_each(|cholesky| cholesky.solve_upper(&mut shares));
        let shares = ArrayView1::from(&shares).insert_axis(ndarray::Axis(0));
        let weights: Vec<f64> = product(shares, self.spanning.view()).into_iter().collect();
        Equation::new(
            equation.intercept() - dot(&weights, &self.origin.to_vec()),
            weights,
        )
    }
}

fn too_few_rows(features: &Features) -> Finding {
    let (n_rows, n_columns) = features.values().dim();
    let message = format!(
        "{n_rows} rows cannot determine {n_columns} weights, so the columns are collinear and many sets of weights fit \
         equally well; add a penalty, or use fewer columns"
    );
    Finding::new(FindingCode::Collinear, message)
}

/// The solver named columns of the row space, which mean nothing to the user.
fn without_column_names(report: &FitReport) -> FitReport {
    let reworded = report.findings().iter().filter_map(|finding| match finding.code {
        FindingCode::Collinear => None,
        FindingCode::Separation => Some(Finding::new(
            FindingCode::Separation,
            "with more columns than rows the classes are separated, so the weights have no finite best value; add a penalty",
        )),
        _ => Some(finding.clone()),
    });
    let reworded = FitReport::new()
        .with_costs(report.costs().to_vec())
        .with_findings(reworded);
    report
        .stopping_measure()
        .into_iter()
        .fold(reworded, FitReport::with_stopping_measure)
}
