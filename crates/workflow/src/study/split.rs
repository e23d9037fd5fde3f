//! Holding the test rows out, and what the data shows before any model is fitted.

use aula_base::{Dataset, Error, Finding, Result, Target, TargetView};
use aula_eval::{Holdout, Splitter};

use super::audit::{self, Copies};
use super::{Study, words};

const FEWEST_ROWS: usize = 10;

/// The rows that a study is given.
pub(super) struct Rows<T: Target> {
    /// All the rows or, with `test`, the training rows.
    pub data: Dataset<T>,
    pub test: Option<Dataset<T>>,
    /// The reader's findings, if the rows come from a table.
    pub of_reader: Option<Vec<Finding>>,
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
        let mut findings = match of_reader {
            Some(findings) => findings,
            None => {
                let (ids, findings) = audit::useless_columns(data.features());
                data = without_columns(&data, &ids)?;
                test = test.map(|test| without_columns(&test, &ids)).transpose()?;
                findings
                    .into_iter()
                    .chain(audit::missing_cells(data.features()))
                    .collect()
            }
        };
        if data.n_columns() == 0 {
            return Err(Error::InvalidData(
                "there is no column to predict from; give at least one that is not an id".into(),
            ));
        }
        let mut description = describe(&data, test.is_some());
        findings.extend(
            test.iter()
                .filter_map(|test| audit::shared_rows(&data, test)),
        );
        if let Some(copies) = Copies::find(&data) {
            findings.extend(copies.finding);
            // Copies share their group and their time, so a split by either keeps them together already.
            if data.groups().is_none() && data.times().is_none() {
                data = data.with_groups(copies.groups)?;
                description += if test.is_none() {
                    " Identical rows were kept on one side."
                } else {
                    ""
                };
            }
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
