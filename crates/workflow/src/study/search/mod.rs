//! The third stage: cross-validating each family's candidates on the training rows.

mod budget;
mod family_search;
mod fold;
mod training;

use aula_base::{Error, Result, Target};
use aula_eval::Needs;

pub(super) use family_search::FamilySearch;
pub(super) use fold::{FoldResult, cross_validate};
pub(super) use training::Training;

use super::context::Context;
use super::problem::Problem;
use super::{Family, Skipped, wording};
use crate::AnyLearner;
use crate::families::{Grid, Priority};

/// A value, or else the reason why a family is not tried.
type OrSkipped<Value> = std::result::Result<Value, String>;

pub(super) struct Searched<T: Target> {
    /// From the simplest family up. The first is the baseline.
    pub families: Vec<FamilySearch<T>>,
    pub skipped: Vec<Skipped>,
}

pub(super) fn search<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
) -> Result<Searched<P::Target>> {
    let wanted = wanted_families(context, training);
    let context = context.part(1.0 / wanted.len() as f64);
    let mut families = Vec::new();
    let mut skipped = Vec::new();
    let mut first_error = None;
    for family in wanted {
        match search_family(&context, training, family) {
            Ok(Ok(searched)) => families.push(searched),
            Ok(Err(reason)) => skipped.push(Skipped { family, reason }),
            Err(error) if family == Family::Baseline => return Err(error),
            Err(error) => {
                let reason = format!("it could not be fitted: {error}");
                skipped.push(Skipped { family, reason });
                first_error.get_or_insert(error);
            }
        }
    }
    if let ([_baseline], Some(Skipped { family, reason })) = (&families[..], skipped.first()) {
        let message = format!("the {family} cannot be tried, as {reason}; choose another model");
        return Err(first_error.unwrap_or(Error::Unsupported(message)));
    }
    Ok(Searched { families, skipped })
}

fn wanted_families<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
) -> Vec<Family> {
    if training.data.n_columns() == 0 {
        return vec![Family::Baseline];
    }
    let has_classes = context.problem.n_classes() > 0;
    let is_usual = |family: &Family| match family.description().priority {
        Priority::Main => family.suits(has_classes).is_ok(),
        Priority::Baseline | Priority::Usual => true,
        Priority::WhenNamed => false,
    };
    let mut families = match &context.study.families[..] {
        [] => Family::built_in().filter(is_usual).collect(),
        named => named.to_vec(),
    };
    families.push(Family::Baseline);
    if context.problem.custom_learner().is_some() {
        families.push(Family::Custom);
    }
    families.sort_unstable();
    families.dedup();
    families
}

/// Cross-validates one family, or says why it is not tried.
pub(super) fn search_family<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    family: Family,
) -> Result<OrSkipped<FamilySearch<P::Target>>> {
    let (grid, most_rows) = match plan(context, training, family) {
        Ok(plan) => plan,
        Err(reason) => {
            context.advance(1.0, &format!("skipping the {family}"));
            return Ok(Err(reason));
        }
    };
    let learners: Vec<&AnyLearner<P::Target>> =
        grid.points.iter().map(|point| &point.learner).collect();
    let stage = format!("cross-validating the {family}");
    let results = cross_validate(context, training, family, &learners, most_rows, &stage)?;
    FamilySearch::new(context.problem, family, most_rows, grid, results).map(Ok)
}

/// A family's candidates, and the most rows that they may train on.
fn plan<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    family: Family,
) -> OrSkipped<(Grid<P::Target>, usize)> {
    let Context { study, problem, .. } = *context;
    let shape = &training.shape;
    if let (Family::Custom, Some(learner)) = (family, problem.custom_learner()) {
        return Ok((Grid::single(learner.clone()), shape.rows));
    }
    family.suits(shape.has_classes())?;
    let metric = problem.metric();
    if metric.needs() == Needs::Probabilities && !family.description().gives_probabilities {
        return Err(format!(
            "it gives no probabilities, which the {metric} needs"
        ));
    }
    let grid = family
        .grid(shape, study.seed)
        .map_err(|error| error.to_string())?;
    match budget::affordable_rows(shape, family, study.families.contains(&family)) {
        Some(most_rows) => Ok((grid, most_rows)),
        None => Err(format!(
            "it is too costly on {} and {} columns",
            wording::rows(shape.rows),
            wording::count(shape.width)
        )),
    }
}
