//! linfa-svm's classification and regression.

use std::marker::PhantomData;

use aula_base::{
    Class, Dataset, Error, Features, Finding, FindingCode, FitReport, Learner, Model, Predictions,
    Result, Schema, Target, check,
};
use linfa::ParamGuard;
use linfa::traits::{Fit, Transformer};
use linfa_svm::{Svm, SvmParams, SvmValidParams};
use ndarray::{Array1, Array2, ArrayView1, s};

use crate::Linfa;
use crate::bridge::{
    failed, is_class, opposed, quantities, records, require_finite, spread, two_classes,
};

/// Its kernel matrix then takes 3.2 GB.
const MOST_ROWS: usize = 20_000;

impl Linfa<SvmParams<f64, bool>> {
    /// linfa's SVM with the linear kernel, and this C for both classes.
    pub fn linear_svm(c: f64) -> Self {
        Self(Svm::params().pos_neg_weights(c, c).linear_kernel())
    }

    /// linfa's SVM with the kernel exp(−γ‖x − z‖²). Its own `gaussian_kernel` takes 1/γ.
    pub fn rbf_svm(c: f64, gamma: f64) -> Self {
        Self(
            Svm::params()
                .pos_neg_weights(c, c)
                .gaussian_kernel(1.0 / gamma),
        )
    }
}

#[derive(Debug, Clone, PartialEq)]
enum Boundary {
    Linear(Array1<f64>),
    OfClasses(Svm<f64, bool>),
    OfQuantities(Svm<f64, f64>),
}

/// A support vector machine by linfa. For classes, a positive decision value favours the second.
#[derive(Debug, Clone, PartialEq)]
pub struct LinfaSvmModel<T: Target = Class> {
    schema: Schema,
    /// Empty for a quantity.
    classes: Vec<String>,
    present: Vec<usize>,
    boundary: Boundary,
    intercept: f64,
    n_support_vectors: usize,
    report: FitReport,
    target: PhantomData<T>,
}

impl<T: Target> LinfaSvmModel<T> {
    /// One weight a column, if the kernel is linear.
    pub fn weights(&self) -> Option<&Array1<f64>> {
        match &self.boundary {
            Boundary::Linear(weights) => Some(weights),
            _ => None,
        }
    }

    /// The intercept: minus linfa's `rho`.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// The number of support vectors.
    pub fn n_support_vectors(&self) -> usize {
        self.n_support_vectors
    }

    fn new<Output>(
        data: &Dataset<T>,
        fitted: Svm<f64, Output>,
        is_linear: bool,
        keep: fn(Svm<f64, Output>) -> Boundary,
    ) -> Result<Self> {
        require_finite(fitted.alpha.iter().chain([&fitted.rho]))?;
        // The reason for stopping is private, and shows only in this text.
        let finding = fitted
            .to_string()
            .starts_with("Reached maximal iterations")
            .then(|| {
                Finding::new(
                    FindingCode::NotConverged,
                    "linfa's SVM stopped at its limit of iterations; scale the columns",
                )
            });
        Ok(Self {
            schema: data.schema().clone(),
            classes: Vec::new(),
            present: Vec::new(),
            intercept: -fitted.rho,
            n_support_vectors: fitted.nsupport(),
            boundary: match is_linear {
                true => Boundary::Linear(ArrayView1::from(&fitted.alpha).dot(&data.values())),
                false => keep(fitted),
            },
            report: FitReport::new().with_findings(finding),
            target: PhantomData,
        })
    }

    fn decisions(&self, features: &Features) -> Result<Array1<f64>> {
        let decide = |row: ArrayView1<'_, f64>| match &self.boundary {
            Boundary::Linear(weights) => row.dot(weights),
            Boundary::OfClasses(fitted) => fitted.weighted_sum(&row),
            Boundary::OfQuantities(fitted) => fitted.weighted_sum(&row),
        };
        Ok(self
            .schema
            .align_numbers(features)?
            .values()
            .outer_iter()
            .map(|row| decide(row) + self.intercept)
            .collect())
    }
}

/// Refuses the settings and sizes that linfa mishandles. Returns whether the kernel is linear.
fn check_fit<Output>(params: &SvmValidParams<f64, Output>, records: &Array2<f64>) -> Result<bool> {
    const PROBED_ROWS: usize = 256;
    check::limit(
        "the rows of linfa's SVM, which stores n² numbers",
        records.nrows(),
        MOST_ROWS,
        "use `KernelSvm`",
    )?;
    if params.solver_params().shrinking {
        return Err(Error::setting(
            "shrinking",
            true,
            "false: with it, linfa's SVM gives wrong models",
        ));
    }
    check::positive("eps", params.solver_params().eps)?;
    let mut settings = params
        .c()
        .or(params.nu())
        .into_iter()
        .flat_map(<[f64; 2]>::from);
    settings.try_for_each(|setting| check::positive("C or nu", setting))?;

    // The kernel's settings are private, so it is judged by its values.
    let kernel = params
        .kernel_params()
        .transform(records.slice(s![..records.nrows().min(PROBED_ROWS), ..]))
        .method;
    let first = records.row(0);
    let is_sound = |row: ArrayView1<'_, f64>| {
        let bound = kernel
            .distance(first, first)
            .abs()
            .max(kernel.distance(row, row).abs());
        bound < 1e100 && kernel.distance(first, row) <= bound * (1.0 + 1e-9)
    };
    if !records.outer_iter().all(is_sound) {
        return Err(failed(
            "its kernel is not valid on these rows, as when gamma is not above 0",
        ));
    }
    Ok(kernel.is_linear())
}

impl Learner for Linfa<SvmParams<f64, bool>> {
    type Target = Class;
    type Model = LinfaSvmModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<LinfaSvmModel> {
        let present = two_classes(data, "linfa's SVM", "wrap it in `OneVsRest`")?;
        let params = self.0.check_ref().map_err(failed)?;
        let records = records(data)?;
        let is_linear = check_fit(params, &records)?;
        let totals = data.class_totals();
        let highest_nu = 2.0 * totals[present[0]].min(totals[present[1]]) / data.total_weight();
        if let Some((nu, _)) = params.nu().filter(|&(nu, _)| nu > highest_nu) {
            return Err(Error::setting(
                "nu",
                nu,
                format!("at most {highest_nu}, twice the rarer class's share"),
            ));
        }
        let fitted = params
            .fit(&linfa::Dataset::new(records, is_class(data, present[1])))
            .map_err(failed)?;
        let model = LinfaSvmModel::new(data, fitted, is_linear, Boundary::OfClasses)?;
        Ok(LinfaSvmModel {
            classes: data.classes().to_vec(),
            present: present.to_vec(),
            ..model
        })
    }
}

impl Model for LinfaSvmModel<Class> {
    type Target = Class;

    fn predictions(&self, features: &Features) -> Result<Predictions<Class>> {
        let scores = opposed(&self.decisions(features)?);
        Predictions::from_scores(
            &self.classes,
            spread(
                scores.view(),
                &self.present,
                self.classes.len(),
                f64::NEG_INFINITY,
            ),
        )
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}

impl Learner for Linfa<SvmParams<f64, f64>> {
    type Target = f64;
    type Model = LinfaSvmModel<f64>;

    fn fit(&self, data: &Dataset<f64>) -> Result<LinfaSvmModel<f64>> {
        let params = self.0.check_ref().map_err(failed)?;
        let records = records(data)?;
        if params.nu().is_some() {
            return Err(Error::Unsupported(
                "linfa's `nu_svr` does not apply its nu; use `c_svr`".into(),
            ));
        }
        let is_linear = check_fit(params, &records)?;
        let target: Array1<f64> = data.target().iter().copied().collect();
        let fitted = params
            .fit(&linfa::Dataset::new(records, target))
            .map_err(failed)?;
        LinfaSvmModel::new(data, fitted, is_linear, Boundary::OfQuantities)
    }
}

impl Model for LinfaSvmModel<f64> {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        quantities(self.decisions(features)?)
    }

    fn report(&self) -> &FitReport {
        &self.report
    }
}
