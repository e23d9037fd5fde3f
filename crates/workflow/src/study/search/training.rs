//! The training rows and their folds: all the data that `search` and `select` can see.

use aula_base::{Dataset, Error, Random, Result, Target};
use aula_eval::{AutoFolds, Fold, Folds, Splitter};

use crate::families::Shape;
use crate::study::context::Context;
use crate::study::problem::Problem;
use crate::study::wording;

/// A fold is scored on at most this many rows, and on at most this many rows × classes.
const MOST_VALIDATION_ROWS: usize = 25_000;
const MOST_VALIDATION_SCORES: usize = 200_000;

pub(in crate::study) struct Training<T: Target> {
    pub data: Dataset<T>,
    /// The same rows without their features, which are cheap to select from.
    pub targets: Dataset<T>,
    /// Two or more.
    pub folds: Folds,
    pub shape: Shape,
    /// Where the folds are not the usual ones.
    pub notes: Vec<String>,
}

impl<T: Target> Training<T> {
    /// Makes as many folds as were asked for and the rows allow, each with something to learn from.
    pub fn new<P: Problem<Target = T>>(
        context: &Context<P>,
        data: Dataset<T>,
        n_folds: usize,
    ) -> Result<Self> {
        let Context { study, problem, .. } = *context;
        let mut notes = Vec::new();
        let split = |count: usize| AutoFolds::new(count).seed(study.seed).split(&data);
        let all = match split(n_folds.min(problem.most_folds(&data)).max(2)) {
            Err(Error::TooManyFolds { available, .. }) if available >= 2 => split(available)?,
            other => other?,
        };
        let most_tested =
            MOST_VALIDATION_ROWS.min(MOST_VALIDATION_SCORES / problem.n_classes().max(1));
        if all.iter().any(|fold| fold.test().len() > most_tested) {
            notes.push(format!(
                "Each fold was scored on a sample of {}.",
                wording::rows(most_tested)
            ));
        }
        let mut folds = Vec::new();
        for (position, fold) in all.iter().enumerate() {
            let trained = fold.train();
            if problem.can_train_on(&data, &trained) {
                let random = Random::stream(study.seed, position);
                let tested = sample(fold.test(), most_tested, random);
                folds.push(Fold::new(trained, tested)?);
            }
        }
        if folds.len() < 2 {
            return Err(Error::InvalidData(
                "all but one class lie in so few training rows, groups or times that they cannot be both learnt and \
                 validated; give more rows of the rarer classes"
                    .into(),
            ));
        }
        if folds.len() < n_folds {
            notes.push(format!(
                "The rows, classes or groups allowed only {} folds.",
                folds.len()
            ));
        }
        let mut shape = Shape::new(&data, study.effort);
        shape.tries_log_target = study.blends() && problem.suits_log_target(&data);
        // On the log scale the tail is gone, and a target may be negative.
        shape.is_skewed &= !study.log_target;
        Ok(Self {
            targets: data.with_features(data.features().select_columns(&[])?)?,
            data,
            folds: Folds::new(folds),
            shape,
            notes,
        })
    }

    /// The most rows that a fold has to train on.
    pub fn rows_in_a_fold(&self) -> usize {
        self.folds.iter().map(Fold::n_train).max().unwrap_or(0)
    }

    /// The folds' test rows over their training rows, which says how much the folds overlap.
    ///
    /// It stands for every family: a smaller training sample overlaps less, and needs no larger correction.
    pub fn test_to_train(&self) -> f64 {
        let tested: usize = self.folds.iter().map(|fold| fold.test().len()).sum();
        let trained: usize = self.folds.iter().map(Fold::n_train).sum();
        tested as f64 / trained as f64
    }
}

fn sample(rows: &[usize], most: usize, mut random: Random) -> Vec<usize> {
    let mut rows = rows.to_vec();
    if rows.len() > most {
        random.shuffle(&mut rows);
        rows.truncate(most);
        rows.sort_unstable();
    }
    rows
}
