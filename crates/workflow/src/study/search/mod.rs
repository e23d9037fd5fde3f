//! The third stage: cross-validating each family's candidates on the training rows, and blending them.

mod blend;
mod budget;
mod family_search;
mod finalist;
mod fold;
mod race;
mod training;

use aula_base::{Error, Result, Target};
use aula_eval::Fold;

pub(super) use family_search::{FamilySearch, training_scores, validation_scores};
pub(super) use finalist::Finalist;
pub(super) use fold::CrossValidation;
pub(super) use training::Training;

use super::context::Context;
use super::problem::Problem;
use super::{Family, Skipped, wording};
use crate::families::{Effort, Grid, Priority};
use budget::Budget;

/// Every candidate gets this many folds before any is dropped. They are the last, which under time have the most rows.
const FOLDS_FOR_ALL: usize = 2;

/// The shares of the search's work.
const FIRST_FOLDS: f64 = 0.55;
const OTHER_FOLDS: f64 = 0.4;
const BLENDING: f64 = 0.05;

pub(super) struct Searched<T: Target> {
    /// Every candidate that went through all the folds.
    pub families: Vec<FamilySearch<T>>,
    /// From the simplest up. The first is the baseline.
    pub finalists: Vec<Finalist<T>>,
    pub skipped: Vec<Skipped>,
}

pub(super) fn search<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
) -> Result<Searched<P::Target>> {
    let (other_folds, first_folds) = training
        .folds
        .split_at(training.folds.len() - FOLDS_FOR_ALL);
    let mut searched = Searched::planned(context, training);
    searched.cross_validate(&context.part(FIRST_FOLDS), training, first_folds)?;
    if !other_folds.is_empty() {
        let dropped = race::drop_hopeless(context, training, first_folds, &mut searched.families)?;
        searched.skipped.extend(dropped);
        searched.cross_validate(&context.part(OTHER_FOLDS), training, other_folds)?;
    }
    context.advance(0.0, "calibrating and blending");
    searched.find_finalists(context, training)?;
    context.advance(BLENDING, "calibrating and blending");
    searched.skipped.sort_by_key(|skipped| skipped.family);
    Ok(searched)
}

/// One family's best candidate on every fold, whether or not the study asked for it. `None` if it cannot be tried.
pub(super) fn search_family<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    family: Family,
) -> Option<Finalist<P::Target>> {
    let mut searched = plan(context, training, family).ok()?;
    let stage = format!("cross-validating the {family}");
    searched
        .cross_validate(context, training, &training.folds, &stage)
        .ok()?;
    Finalist::of_family(context, training, &searched).ok()?
}

impl<T: Target> Searched<T> {
    fn planned<P: Problem<Target = T>>(context: &Context<P>, training: &Training<T>) -> Self {
        let mut searched = Self {
            families: Vec::new(),
            finalists: Vec::new(),
            skipped: Vec::new(),
        };
        for family in wanted_families(context, training) {
            match plan(context, training, family) {
                Ok(planned) => searched.families.push(planned),
                Err(reason) => searched.skipped.push(Skipped { family, reason }),
            }
        }
        searched
    }

    /// Takes each family through these folds. It is an error if only the baseline is left, and others were wanted.
    fn cross_validate<P: Problem<Target = T>>(
        &mut self,
        context: &Context<P>,
        training: &Training<T>,
        folds: &[Fold],
    ) -> Result<()> {
        let context = context.part(1.0 / self.families.len() as f64);
        let mut first_error = None;
        let mut position = 0;
        while position < self.families.len() {
            let family = self.families[position].family;
            let stage = match race::leader(&self.families, context.problem.metric()) {
                Some((leader, _)) => format!("trying the {family}; best so far: the {leader}"),
                None => format!("trying the {family}"),
            };
            match self.families[position].cross_validate(&context, training, folds, &stage) {
                Ok(()) => position += 1,
                Err(error) if family == Family::Baseline => return Err(error),
                Err(error) => {
                    let reason = format!("it could not be fitted: {error}");
                    self.skipped.push(Skipped { family, reason });
                    self.families.remove(position);
                    first_error.get_or_insert(error);
                }
            }
        }
        if let ([_baseline], [Skipped { family, reason }, ..]) =
            (&self.families[..], &self.skipped[..])
        {
            let message =
                format!("the {family} cannot be tried, as {reason}; choose another model");
            return Err(first_error.unwrap_or(Error::Unsupported(message)));
        }
        Ok(())
    }

    fn find_finalists<P: Problem<Target = T>>(
        &mut self,
        context: &Context<P>,
        training: &Training<T>,
    ) -> Result<()> {
        for searched in &self.families {
            self.finalists
                .extend(Finalist::of_family(context, training, searched)?);
        }
        if context.study.blends() && training.data.n_columns() > 0 {
            match Finalist::blend(context, training, &self.families)? {
                Some(blend) => self.finalists.push(blend),
                None => self.skipped.push(Skipped {
                    family: Family::Blend,
                    reason: "no second model added anything".into(),
                }),
            }
        }
        self.finalists.sort_by_key(|finalist| finalist.family);
        Ok(())
    }
}

/// The families that have candidates of their own, from the simplest up.
fn wanted_families<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
) -> Vec<Family> {
    let study = context.study;
    if training.data.n_columns() == 0 {
        return vec![Family::Baseline];
    }
    let is_usual = |family: &Family| {
        let is_wanted = match family.description().priority {
            Priority::Baseline | Priority::Main => true,
            Priority::Usual => study.effort > Effort::Quick,
            Priority::WhenNamed => false,
        };
        is_wanted && family.suits(training.shape.has_classes()).is_ok()
    };
    let mut families = match &study.families[..] {
        [] | [Family::Blend] => Family::built_in().filter(is_usual).collect(),
        named => named.to_vec(),
    };
    families.retain(|&family| family != Family::Blend);
    families.push(Family::Baseline);
    if context.problem.custom_learner().is_some() {
        families.push(Family::Custom);
    }
    families.sort_unstable();
    families.dedup();
    families
}

/// A family's candidates and their budget, or else the reason why it is not tried.
fn plan<P: Problem>(
    context: &Context<P>,
    training: &Training<P::Target>,
    family: Family,
) -> std::result::Result<FamilySearch<P::Target>, String> {
    let Context { study, problem, .. } = *context;
    let shape = &training.shape;
    if let (Family::Custom, Some(learner)) = (family, problem.custom_learner()) {
        let grid = Grid::single(learner.clone());
        return Ok(FamilySearch::new(family, grid, Budget::UNLIMITED));
    }
    family.suits(shape.has_classes())?;
    let Some(budget) = Budget::new(shape, family, study.families.contains(&family)) else {
        return Err(format!(
            "it is too costly on {} and {} columns",
            wording::rows(shape.rows),
            wording::count(shape.width)
        ));
    };
    let has_log_target = study.log_target && family != Family::Baseline;
    let grid = family
        .grid(shape, study.seed, has_log_target)
        .map_err(|error| error.to_string())?;
    Ok(FamilySearch::new(family, grid, budget))
}
