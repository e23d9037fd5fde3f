//! Remedies for a rare class: weighting the classes, and resampling the rows.

use aula_base::{
    Class, Dataset, Labels, Learner, Random, Result, check, find_name, for_each_group,
};
use ndarray::Array1;

use super::split::DEFAULT_SEED;
use super::threshold_rule::check_share;

/// Oversampling makes at most this many cells: 8 GB.
const MOST_CELLS: usize = 1 << 30;

/// Fits a learner with each row's weight multiplied by its class's.
///
/// Only the fit sees these weights; scores on held-out rows do not. The model's probabilities then describe the
/// reweighted data, and overstate a class that was weighted up.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassWeighted<L> {
    learner: L,
    /// `None` for balanced weights.
    given: Option<Vec<(String, f64)>>,
}

impl<L: Learner<Target = Class>> ClassWeighted<L> {
    /// Gives the named classes these weights, and the others 1.
    pub fn new(learner: L, weights: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        Self {
            learner,
            given: Some(
                weights
                    .into_iter()
                    .map(|(class, weight)| (class.into(), weight))
                    .collect(),
            ),
        }
    }

    /// Gives every class the same total weight: n / (k · its own total), as scikit-learn's `class_weight="balanced"`.
    pub fn balanced(learner: L) -> Self {
        Self {
            learner,
            given: None,
        }
    }

    /// The learner inside.
    pub fn learner(&self) -> &L {
        &self.learner
    }

    /// The data as the learner inside sees it.
    pub fn reweigh(&self, data: &Dataset<Class>) -> Result<Dataset<Class>> {
        let mut of_class = vec![1.0; data.classes().len()];
        if let Some(given) = &self.given {
            for (class, weight) in given {
                check::non_negative(&format!("the weight of class {class}"), *weight)?;
                of_class[find_name("class", class, data.classes())?] = *weight;
            }
        } else {
            let present = data.present_classes()?;
            let totals = data.class_totals();
            let even_total = data.total_weight() / present.len() as f64;
            for class in present {
                of_class[class] = even_total / totals[class];
            }
        }
        let codes = data.target().codes().iter().enumerate();
        data.clone().with_weights(
            codes
                .map(|(row, &code)| data.weight(row) * of_class[code as usize])
                .collect::<Array1<_>>(),
        )
    }
}

impl<L: Learner<Target = Class>> Learner for ClassWeighted<L> {
    type Target = Class;
    type Model = L::Model;

    fn fit(&self, data: &Dataset<Class>) -> Result<L::Model> {
        self.learner.fit(&self.reweigh(data)?)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<L::Model>> {
        let same_weights = |a: &Self, b: &Self| a.given == b.given;
        for_each_group(candidates, same_weights, |group| {
            let learners: Vec<&L> = group.iter().map(|wrapper| &wrapper.learner).collect();
            Ok(L::fit_each(&learners, &group[0].reweigh(data)?))
        })
    }
}

/// Fits a learner on rows that were resampled at random to even out the classes.
///
/// Being part of the fit, the resampling never touches held-out rows. The model's probabilities describe the resampled
/// data, and overstate a rare class.
#[derive(Debug, Clone, PartialEq)]
pub struct Resampled<L> {
    learner: L,
    resampling: Resampling,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Resampling {
    adds_rows: bool,
    ratio: f64,
    seed: u32,
}

impl<L: Learner<Target = Class>> Resampled<L> {
    /// PoissonCount rows of the smaller classes until each is as large as the largest.
    ///
    /// The copies of a row form a group, so that a search inside it does not test on what it trained on.
    pub fn oversample(learner: L) -> Self {
        Self {
            learner,
            resampling: Resampling {
                adds_rows: true,
                ratio: 1.0,
                seed: DEFAULT_SEED,
            },
        }
    }

    /// Drops rows of the larger classes until each is as small as the smallest.
    pub fn undersample(learner: L) -> Self {
        Self {
            learner,
            resampling: Resampling {
                adds_rows: false,
                ratio: 1.0,
                seed: DEFAULT_SEED,
            },
        }
    }

    /// Stops once the smallest class is this share of the largest: 1 by default.
    #[must_use]
    pub fn ratio(mut self, ratio: f64) -> Self {
        self.resampling.ratio = ratio;
        self
    }

    /// The seed of the draws: 42 by default.
    #[must_use]
    pub fn seed(mut self, seed: u32) -> Self {
        self.resampling.seed = seed;
        self
    }

    /// The learner inside.
    pub fn learner(&self) -> &L {
        &self.learner
    }

    /// The data as the learner inside sees it. A class's size is its total weight, and rows keep their weights.
    pub fn resample(&self, data: &Dataset<Class>) -> Result<Dataset<Class>> {
        let Resampling {
            adds_rows,
            ratio,
            seed,
        } = self.resampling;
        check_share("ratio", ratio)?;
        let present = data.present_classes()?;
        let totals = data.class_totals();
        let sizes = present.iter().map(|&class| totals[class]);
        let size_after = |size: f64| {
            if adds_rows {
                size.max(sizes.clone().fold(0.0, f64::max) * ratio)
            } else {
                size.min(sizes.clone().fold(f64::INFINITY, f64::min) / ratio)
            }
        };
        let mut by_class = vec![Vec::new(); totals.len()];
        let counted = (0..data.n_rows()).filter(|&row| data.weight(row) > 0.0);
        for row in counted {
            by_class[data.target().codes()[row] as usize].push(row);
        }

        let mut random = Random::new(seed);
        let mut chosen = Vec::new();
        for &class in &present {
            let rows = &mut by_class[class];
            let growth = size_after(totals[class]) / totals[class];
            let wanted = ((growth * rows.len() as f64).round() as usize).max(1);
            if wanted > rows.len() {
                let cells = wanted
                    .saturating_add(chosen.len())
                    .saturating_mul(data.n_columns().max(1));
                check::limit(
                    "the cells after oversampling",
                    cells,
                    MOST_CELLS,
                    "use `ClassWeighted`, or a lower ratio",
                )?;
                chosen.extend((rows.len()..wanted).map(|_| rows[random.below(rows.len())]));
            } else {
                random.shuffle(rows);
                rows.truncate(wanted);
            }
            chosen.append(rows);
        }
        chosen.sort_unstable();
        let resampled = data.select_rows(&chosen)?;
        if adds_rows && data.groups().is_none() {
            resampled.with_groups(Labels::new(chosen))
        } else {
            Ok(resampled)
        }
    }
}

impl<L: Learner<Target = Class>> Learner for Resampled<L> {
    type Target = Class;
    type Model = L::Model;

    fn fit(&self, data: &Dataset<Class>) -> Result<L::Model> {
        self.learner.fit(&self.resample(data)?)
    }

    fn fit_each(candidates: &[&Self], data: &Dataset<Class>) -> Vec<Result<L::Model>> {
        let same_rows = |a: &Self, b: &Self| a.resampling == b.resampling;
        for_each_group(candidates, same_rows, |group| {
            let learners: Vec<&L> = group.iter().map(|wrapper| &wrapper.learner).collect();
            Ok(L::fit_each(&learners, &group[0].resample(data)?))
        })
    }
}
