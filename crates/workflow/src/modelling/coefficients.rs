//! A linear model's coefficients, named and in the data's own units.

use std::collections::HashMap;

use aula_base::Schema;
use aula_models::{Coefficient, Equation, Inference, OneHotTransform, StandardScalerTransform};

use super::any::Step;

/// A linear model's coefficients, in the units of the columns that went into its preprocessing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Coefficients {
    /// One equation for a quantity or for two classes, and otherwise one for each class.
    pub equations: Vec<ClassTerms>,
    /// The level of each category that has no term, and that the others are measured from, as `sex=female`.
    pub references: Vec<String>,
    /// Whether the one equation gives log-odds, so that [`Term::odds_ratio`] means something.
    pub are_log_odds: bool,
    /// Whether the one equation gives the log of a quantity, so that one unit of a term multiplies the prediction by
    /// the exponential of its value. In Poisson regression that is a rate ratio.
    pub are_log_ratios: bool,
    /// The column that the prediction is in proportion to. It has no term.
    pub exposure: Option<String>,
}

/// The terms of one equation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ClassTerms {
    /// The class that a positive coefficient favours, or `None` for a quantity.
    pub class: Option<String>,
    /// The score where every term is 0. It is 0 for a model fitted with no intercept.
    pub intercept: Term,
    /// The other terms, in the order of the columns.
    pub terms: Vec<Term>,
}

/// One coefficient. The optional parts come from an unpenalised [`Fitting`](crate::Fitting), where the rows fix them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// Its name, such as `age`, `age^2`, `age*income` or `sex=male`.
    pub name: String,
    /// How much the score rises with one unit of the term.
    pub value: f64,
    /// The value's standard error.
    pub standard_error: Option<f64>,
    /// The chance of a value this far from 0, if the true one were 0.
    pub p_value: Option<f64>,
    /// The value's 95% interval.
    pub interval: Option<(f64, f64)>,
}

impl Term {
    fn new(name: &str, value: f64) -> Self {
        Self {
            name: name.into(),
            value,
            standard_error: None,
            p_value: None,
            interval: None,
        }
    }

    /// In logistic regression, what one unit of the term multiplies the odds by.
    pub fn odds_ratio(&self) -> f64 {
        self.ratio()
    }

    /// The exponential of the value: what one unit of the term multiplies the odds by, or else the prediction, if the
    /// coefficients [are log-odds](Coefficients::are_log_odds) or [log-ratios](Coefficients::are_log_ratios).
    pub fn ratio(&self) -> f64 {
        self.value.exp()
    }

    /// The 95% interval of the [`ratio`](Self::ratio).
    pub fn ratio_interval(&self) -> Option<(f64, f64)> {
        self.interval.map(|(low, high)| (low.exp(), high.exp()))
    }

    fn add_inference(&mut self, inferred: &Coefficient) {
        self.standard_error = inferred.standard_error;
        self.p_value = inferred.p_value;
        self.interval = inferred.low.zip(inferred.high);
    }

    fn negate(&mut self) {
        // Unlike negation, subtraction leaves 0 without a sign.
        self.value = 0.0 - self.value;
        self.interval = self.interval.map(|(low, high)| (-high, -low));
    }
}

impl ClassTerms {
    fn new(class: Option<&str>, equation: &Equation, schema: &Schema) -> Self {
        let terms = schema
            .names()
            .into_iter()
            .zip(equation.weights())
            .map(|(name, &value)| Term::new(name, value));
        Self {
            class: class.map(Into::into),
            intercept: Term::new("intercept", equation.intercept()),
            terms: terms.collect(),
        }
    }

    /// The term of this name.
    pub fn term(&self, name: &str) -> Option<&Term> {
        self.terms.iter().find(|term| term.name == name)
    }

    /// Rewrites w·(x − mean)/scale as (w/scale)·x and a shift of the intercept.
    ///
    /// Every term must be one of the scaler's columns, unless the scaler `is_partial`: it took only some of the table.
    fn undo(&mut self, scaler: &StandardScalerTransform, is_partial: bool) -> Option<()> {
        let positions: HashMap<&str, usize> =
            scaler.schema().names().into_iter().zip(0..).collect();
        for term in &mut self.terms {
            let column = match positions.get(term.name.as_str()) {
                Some(&column) => column,
                None if is_partial => continue,
                None => return None,
            };
            term.value /= scaler.scales()[column];
            self.intercept.value -= term.value * scaler.means()[column];
        }
        Some(())
    }
}

impl Coefficients {
    /// Whether any term has a standard error.
    pub fn has_standard_errors(&self) -> bool {
        let has_error = |term: &Term| term.standard_error.is_some();
        self.equations
            .iter()
            .any(|equation| has_error(&equation.intercept) || equation.terms.iter().any(has_error))
    }

    /// The coefficients of a model of a quantity.
    pub(crate) fn of_quantity(equation: &Equation, schema: &Schema) -> Self {
        Self {
            equations: vec![ClassTerms::new(None, equation, schema)],
            references: Vec::new(),
            are_log_odds: false,
            are_log_ratios: false,
            exposure: None,
        }
    }

    /// The coefficients of a model that has an equation for one of two classes, or for each of more.
    pub(crate) fn of_classes(equations: &[(&str, &Equation)], schema: &Schema) -> Self {
        let terms =
            |&(class, equation): &(&str, &Equation)| ClassTerms::new(Some(class), equation, schema);
        Self {
            equations: equations.iter().map(terms).collect(),
            references: Vec::new(),
            are_log_odds: false,
            are_log_ratios: false,
            exposure: None,
        }
    }

    /// The same equations, in the units that `steps` start from.
    pub(super) fn before(mut self, steps: &[Step]) -> Option<Self> {
        self.undo(steps, false, false)?;
        Some(self)
    }

    /// Undoes the scaling in `steps`. `is_curved` says that a later step made products or splines of their output.
    fn undo(&mut self, steps: &[Step], mut is_curved: bool, is_partial: bool) -> Option<()> {
        for step in steps.iter().rev() {
            match step {
                Step::Scale(_) if is_curved => return None,
                Step::Scale(scaler) => self
                    .equations
                    .iter_mut()
                    .try_for_each(|equation| equation.undo(scaler, is_partial))?,
                Step::Polynomial(_) | Step::Splines(_) => is_curved = true,
                Step::Pca(_) | Step::RobustScale(_) => return None,
                Step::OneHot(coding) => self.references.extend(reference_levels(coding)),
                Step::ByColumn(joined) => joined
                    .parts()
                    .try_for_each(|part| self.undo(part.steps(), is_curved, true))?,
                Step::ClassScore(_)
                | Step::DateParts(_)
                | Step::Impute(_)
                | Step::MissingIndicator(_)
                | Step::QuantityScore(_)
                | Step::Select(_)
                | Step::TargetEncoder(_)
                | Step::Tfidf(_) => {}
            }
        }
        Some(())
    }

    /// With two classes, turns the equation if need be, so that a positive coefficient favours `positive`.
    pub(super) fn favouring(mut self, positive: Option<&str>) -> Self {
        if let ([equation], Some(positive)) = (&mut self.equations[..], positive)
            && equation.class.as_deref() != Some(positive)
        {
            equation.class = Some(positive.into());
            equation.intercept.negate();
            equation.terms.iter_mut().for_each(Term::negate);
        }
        self
    }

    /// Adds the inference of a model whose terms were not scaled.
    pub(super) fn with_inference(mut self, inference: &Inference) -> Self {
        for (equation, inferred) in self.equations.iter_mut().zip(&inference.equations) {
            if let Some(intercept) = &inferred.intercept {
                equation.intercept.add_inference(intercept);
            }
            for (term, weight) in equation.terms.iter_mut().zip(&inferred.weights) {
                term.add_inference(weight);
            }
        }
        self
    }
}

fn reference_levels(coding: &OneHotTransform) -> impl Iterator<Item = String> {
    coding
        .schema()
        .columns()
        .iter()
        .enumerate()
        .filter_map(|(position, column)| {
            Some(format!(
                "{}={}",
                column.name(),
                column.levels()?[coding.reference(position)?]
            ))
        })
}
