//! Predictions for each row from a model that did not train on it.

use aula_base::{Dataset, Finding, Learner, Model, Predictions, Result, Target, check};

use super::{Folds, Splitter, map_folds};

/// Predictions for each tested row from a model that did not train on it, in row order.
///
/// Time-ordered folds never test the earliest rows, and repeated folds test each row several times, so compare
/// `predictions` with `data` here, and not with the dataset that was split.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct OutOfFold<T: Target> {
    /// Each tested row's position in the dataset that was split.
    pub rows: Vec<usize>,
    /// The tested rows. When each row was tested once, it shares the original's arrays.
    pub data: Dataset<T>,
    /// The prediction for each of them.
    pub predictions: Predictions<T>,
    /// What the user should know about the folds.
    pub findings: Vec<Finding>,
}

impl<T: Target> OutOfFold<T> {
    /// Puts the predictions for each fold's test rows together.
    pub fn new(data: &Dataset<T>, folds: &Folds, by_fold: &[Predictions<T>]) -> Result<Self> {
        check::length("the number of folds", folds.len(), by_fold.len())?;
        for (fold, predictions) in folds.iter().zip(by_fold) {
            check::length(
                "the number of a fold's predictions",
                fold.test().len(),
                predictions.n_rows(),
            )?;
        }
        let mut tested: Vec<(usize, usize)> = folds
            .iter()
            .flat_map(|fold| fold.test())
            .copied()
            .zip(0..)
            .collect();
        tested.sort_unstable();
        let (rows, places): (Vec<usize>, Vec<usize>) = tested.into_iter().unzip();
        let each_once = rows.iter().copied().eq(0..data.n_rows());
        Ok(Self {
            data: if each_once {
                data.clone()
            } else {
                data.select_rows(&rows)?
            },
            predictions: Predictions::concatenate(by_fold)?.select_rows(&places)?,
            rows,
            findings: folds.findings().to_vec(),
        })
    }
}

/// Predicts each fold's test rows with a model fitted on its training rows, as scikit-learn's `cross_val_predict`.
pub fn out_of_fold<L: Learner>(
    learner: &L,
    data: &Dataset<L::Target>,
    folds: impl Splitter,
) -> Result<OutOfFold<L::Target>> {
    out_of_fold_each(&[learner], data, &folds.split(data)?)?.remove(0)
}

/// The out-of-fold predictions of each candidate, with the fits sharing what work they can.
pub(super) fn out_of_fold_each<L: Learner>(
    candidates: &[&L],
    data: &Dataset<L::Target>,
    folds: &Folds,
) -> Result<Vec<Result<OutOfFold<L::Target>>>> {
    let by_fold = map_folds(data, folds, |fold| {
        let models = L::fit_each(candidates, &data.select_rows(&fold.train())?);
        let test = data.features().select_rows(fold.test())?;
        let predictions = models.into_iter().map(|model| model?.predictions(&test));
        Ok(predictions.collect::<Vec<_>>())
    })?;
    let mut by_candidate = vec![Vec::new(); candidates.len()];
    for of_fold in by_fold {
        for (parts, predictions) in by_candidate.iter_mut().zip(of_fold) {
            parts.push(predictions);
        }
    }
    let join = |parts: Vec<Result<Predictions<L::Target>>>| {
        let parts: Vec<_> = parts.into_iter().collect::<Result<_>>()?;
        OutOfFold::new(data, folds, &parts)
    };
    Ok(by_candidate.into_iter().map(join).collect())
}
