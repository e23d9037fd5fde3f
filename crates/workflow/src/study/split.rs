//! The second stage: holding the test rows out.

use aula_base::{Dataset, Finding, Result, Target, TargetView};
use aula_eval::{Fold, Holdout, Splitter};

use super::Study;
use super::audit::{Audited, Source, without_columns};
use super::levels::Levels;

pub(super) struct Split<T: Target> {
    pub train: Dataset<T>,
    pub test: Dataset<T>,
    /// Both sides together, if the study made the split and has a use for them.
    pub whole: Option<Whole<T>>,
    /// Whether the user made the split.
    pub is_given: bool,
    pub levels: Option<Levels>,
    pub source: Option<Source>,
    /// The rows that were given, without their features.
    pub targets: Dataset<T>,
    /// How the test rows were picked, in a sentence.
    pub description: String,
    /// The audit's findings that bear on this way of splitting.
    pub findings: Vec<Finding>,
}

pub(super) struct Whole<T: Target> {
    pub data: Dataset<T>,
    /// The positions of each side's rows.
    pub holdout: Fold,
}

impl<T: Target> Whole<T> {
    /// Puts the training rows first and the test rows after them. Each side can then share its memory with the whole.
    fn side_by_side(data: Dataset<T>, holdout: &Fold) -> Result<Self> {
        let mut rows = holdout.train();
        let n_train = rows.len();
        rows.extend(holdout.test());
        let end_of_test = rows.len();
        // A split by time and group leaves some rows on neither side. A refit still learns from them.
        let mut is_placed = vec![false; data.n_rows()];
        for &row in &rows {
            is_placed[row] = true;
        }
        rows.extend((0..data.n_rows()).filter(|&row| !is_placed[row]));
        Ok(Self {
            data: data.select_rows(&rows)?,
            holdout: Fold::new(
                Vec::from_iter(0..n_train),
                Vec::from_iter(n_train..end_of_test),
            )?,
        })
    }
}

pub(super) fn split<T: Target>(study: &Study, audited: Audited<T>) -> Result<Split<T>> {
    let Audited {
        mut data,
        test,
        levels,
        source,
        repeats,
        mut findings,
    } = audited;
    let is_given = test.is_some();
    let mut description = describe(&data, is_given);

    // Groups or times that the user gave decide the split, and copies share both.
    let is_random = data.groups().is_none() && data.times().is_none();
    findings.extend(repeats.subjects.filter(|_| is_random && !is_given));
    if let Some(copies) = repeats.copies {
        if is_random {
            let groups = copies.groups(&data);
            data = data.with_groups(groups)?;
        }
        if is_random && !is_given {
            description += " Identical rows were kept on one side.";
        }
        findings.extend(copies.finding);
    }

    let targets = data.with_features(data.features().select_columns(&[])?)?;
    let mut whole = None;
    let (train, test) = match test {
        Some(test) => (data, test),
        None => {
            let holdout = Holdout::new(study.test_share)
                .seed(study.seed)
                .split(&data)?[0]
                .clone();
            if study.refit || Study::nests(study, data.n_rows()) {
                let kept = whole.insert(Whole::side_by_side(data, &holdout)?);
                kept.holdout.datasets(&kept.data)?
            } else {
                holdout.datasets(&data)?
            }
        }
    };
    Ok(Split {
        train,
        test,
        whole,
        is_given,
        levels,
        source,
        targets,
        description,
        findings,
    })
}

impl<T: Target> Split<T> {
    pub fn is_nested(&self, study: &Study) -> bool {
        !self.is_given && Study::nests(study, self.targets.n_rows())
    }

    /// The same rows on each side, with fewer columns.
    pub fn without_columns(&self, columns: &[usize]) -> Result<Self> {
        let mut whole = None;
        if let Some(Whole { data, holdout }) = &self.whole {
            whole = Some(Whole {
                data: without_columns(data, columns)?,
                holdout: holdout.clone(),
            });
        }
        Ok(Self {
            whole,
            is_given: self.is_given,
            levels: self.levels.clone(),
            source: self.source.clone(),
            train: without_columns(&self.train, columns)?,
            test: without_columns(&self.test, columns)?,
            targets: self.targets.clone(),
            description: self.description.clone(),
            findings: self.findings.clone(),
        })
    }
}

fn describe<T: Target>(data: &Dataset<T>, is_given: bool) -> String {
    let kept = match T::view(data.target()) {
        TargetView::Classes(_) => "the classes' shares",
        TargetView::Quantities(_) => "the target's spread",
    };
    match (data.times(), data.groups()) {
        _ if is_given => "The test rows were given.".into(),
        (Some(_), Some(_)) => "The latest rows were held out, less those whose group has earlier rows.".into(),
        (Some(_), None) => {
            "The latest rows were held out, and each fold was tested on later rows than it trained on.".into()
        }
        (None, Some(_)) => format!("Whole groups were held out, keeping {kept}."),
        (None, None) => format!("The test rows were drawn at random, keeping {kept}."),
    }
}
