//! Holding the test rows out, and what the data shows before any model is fitted.

use aula_base::{Dataset, Error, Finding, FindingCode, Result, Target, TargetView};
use aula_eval::{Holdout, Splitter};

use super::audit::{self, Records, Repeats};
use super::{Study, words};
use crate::modelling::large_weights;

const FEWEST_ROWS: usize = 10;

/// The rows that a study is given.
pub(super) struct Rows<T: Target> {
    /// All the rows or, with `test`, the training rows.
    pub data: Dataset<T>,
    pub test: Option<Dataset<T>>,
    /// What is known already, if the rows come from a table.
    pub of_reader: Option<TableAudit>,
}

/// What a table shows before any of its columns is left out.
pub(super) struct TableAudit {
    pub findings: Vec<Finding>,
    pub repeats: Repeats,
}

pub(super) struct Split<T: Target> {
    pub train: Dataset<T>,
    pub test: Dataset<T>,
    /// The rows that were given, without their features.
    pub targets: Dataset<T>,
    /// How the test rows were picked, in a sentence.
    pub description: String,
    pub findings: Vec<Finding>,
}

impl<T: Target> Split<T> {
    pub fn new(
        study: &Study,
        Rows {
            mut data,
            mut test,
            of_reader,
        }: Rows<T>,
    ) -> Result<Self> {
        if data.n_rows() < FEWEST_ROWS {
            return Err(Error::InvalidData(format!(
                "there are {} to learn from, too few to both choose a model and test it; give at least {FEWEST_ROWS}",
                words::rows(data.n_rows())
            )));
        }
        let TableAudit {
            mut findings,
            repeats,
        } = match of_reader {
            Some(audit) => audit,
            None => {
                let (ids, mut findings) = audit::useless_columns(data.features());
                let repeats = Repeats::find(&Records::of_dataset(&data, &ids));
                data = without_columns(&data, &ids)?;
                test = test.map(|test| without_columns(&test, &ids)).transpose()?;
                findings.extend(audit::missing_cells(data.features()));
                TableAudit { findings, repeats }
            }
        };
        if large_weights(data.weights()).is_some() {
            let mean = data.total_weight() / data.n_rows() as f64;
            findings.push(rescaled_weights(&data, mean));
            data = divide_weights(data, mean)?;
            test = test.map(|test| divide_weights(test, mean)).transpose()?;
        }
        if data.n_columns() == 0 {
            return Err(Error::InvalidData(
                "there is no column to predict from; give at least one that is not an id".into(),
            ));
        }
        let mut description = describe(&data, test.is_some());
        if let Some(test) = &test {
            findings.extend(audit::shared_rows(
                &Records::of_dataset(&data, &[]),
                &Records::of_dataset(test, &[]),
            ));
        }
        // Groups or times that the user gave decide the split, and copies share both.
        let is_split_at_random = data.groups().is_none() && data.times().is_none();
        findings.extend(
            repeats
                .subjects
                .filter(|_| is_split_at_random && test.is_none()),
        );
        if let Some(copies) = repeats.copies {
            if is_split_at_random {
                let groups = copies.groups(&data);
                data = data.with_groups(groups)?;
                description += if test.is_none() {
                    " Identical rows were kept on one side."
                } else {
                    ""
                };
            }
            findings.extend(copies.finding);
        }
        let targets = without_columns(&data, &(0..data.n_columns()).collect::<Vec<_>>())?;
        let (train, test) = match test {
            Some(test) => (data, test),
            None => Holdout::new(study.test_share)
                .seed(study.seed)
                .split(&data)?[0]
                .datasets(&data)?,
        };
        Ok(Self {
            train,
            test,
            targets,
            description,
            findings,
        })
    }
}

fn divide_weights<T: Target>(data: Dataset<T>, divisor: f64) -> Result<Dataset<T>> {
    match data.weights().map(|weights| weights / divisor) {
        Some(weights) => data.with_weights(weights),
        None => Ok(data),
    }
}

fn rescaled_weights<T: Target>(data: &Dataset<T>, mean: f64) -> Finding {
    let message = format!(
        "The weights of {} add up to {}, as a survey's do when they stand for a population. They were divided by {}, \
         so that the intervals and the models' penalties rest on the rows that were seen.",
        words::rows(data.n_rows()),
        words::number(data.total_weight()),
        words::number(mean),
    );
    Finding::new(FindingCode::LargeWeights, message)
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

pub(super) fn without_columns<T: Target>(
    data: &Dataset<T>,
    dropped: &[usize],
) -> Result<Dataset<T>> {
    if dropped.is_empty() {
        return Ok(data.clone());
    }
    let kept: Vec<usize> = (0..data.n_columns())
        .filter(|column| !dropped.contains(column))
        .collect();
    data.with_features(data.features().select_columns(&kept)?)
}
