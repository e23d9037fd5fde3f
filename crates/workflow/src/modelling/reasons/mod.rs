//! Why a model predicted what it did: each row's prediction, shared out among the user's columns.

#[cfg(feature = "files")]
mod csv;
mod linear;
mod sampled;
mod terms;

use aula_base::{
    Class, Error, FeatureKind, Features, Finding, FindingCode, Model, Predictions, Result, Target,
    Transform, check,
};
use ndarray::{Array1, Array2, ArrayView1};
use serde::Serialize;

use super::any::{Chain, Contributions, Explained};
use crate::{AnyModel, SavedModel};

/// Rows are explained in blocks of about this many contributions, so that memory stays small.
const CELLS_PER_BLOCK: usize = 1 << 18;

/// The largest reasons for each of some rows' predictions. [`SavedModel::reasons`] makes them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// What each row's base, reasons and rest add up to.
    pub scale: ReasonScale,
    /// The reasons of each row, in order.
    pub rows: Vec<RowReasons>,
    /// A finding says so if the contributions are estimates.
    pub findings: Vec<Finding>,
}

/// The units of [`Reasons`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReasonScale {
    /// The predicted quantity.
    Prediction,
    /// The class's probability.
    Probability,
    /// The log-odds of the class, one of two.
    LogOdds,
    /// The class's decision value, or its score before the softmax.
    Score,
}

/// One row of [`Reasons`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct RowReasons {
    /// The class that is explained: the positive one of two, or else the predicted one. `None` for a quantity.
    pub class: Option<String>,
    /// What the model gives for a typical row or, if it is made of trees, on average over its training rows.
    pub base: f64,
    /// The columns that move this row farthest from the base, the farthest first.
    pub largest: Vec<Reason>,
    /// The sum of the other columns' contributions.
    pub rest: f64,
}

/// How far one cell moves its row's prediction.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The column's name.
    pub column: String,
    /// The row's cell there, unless it is missing.
    pub value: Option<ReasonValue>,
    /// What it adds.
    pub contribution: f64,
}

/// The cell of a [`Reason`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ReasonValue {
    /// A number.
    Number(f64),
    /// A level, a text, or a date as in ISO 8601.
    Text(String),
}

impl SavedModel {
    /// The `count` columns that do most to each row's prediction, by their Shapley values.
    ///
    /// A linear model's are exact, and measured from a typical row: each number's mean and each category's commonest
    /// level. Trees' are exact too, by TreeSHAP. Any other model's are estimated from a fixed sample of orders of the
    /// columns. All of them add up to the prediction, on the [scale](ReasonScale) that the result names.
    ///
    /// ```
    /// # mod aula { pub use aula_base::*; pub use {aula_data as data, aula_models as models, aula_workflow as workflow}; }
    /// use aula::models::LinearRegression;
    /// use aula::workflow::Fitting;
    ///
    /// let data = aula::data::diabetes();
    /// let model = Fitting::new(LinearRegression::new()).run(&data)?.model;
    /// let reasons = model.reasons(data.features(), 3)?;
    /// assert_eq!(reasons.rows[0].largest.len(), 3);
    /// # Ok::<(), aula::Error>(())
    /// ```
    pub fn reasons(&self, features: &Features, count: usize) -> Result<Reasons> {
        check::at_least("reasons", count, 1)?;
        let features = self.schema().align(features)?;
        if features.n_rows() == 0 {
            return Err(Error::NoRows);
        }
        let (scale, classes) = self.scale_and_classes(&features)?;
        let typical = self.typical_row(&features)?;
        let mut order: Vec<usize> = (0..features.n_rows()).collect();
        order.sort_by_key(|&row| classes[row]);
        let block_size = (CELLS_PER_BLOCK / features.n_columns().max(1)).clamp(1, 1_024);
        let of_each_class = order.chunk_by(|&a, &b| classes[a] == classes[b]);

        let mut rows = vec![RowReasons::default(); features.n_rows()];
        let mut is_exact = true;
        for block in of_each_class.flat_map(|rows| rows.chunks(block_size)) {
            let explained = Explained {
                features: &features.select_rows(block)?,
                typical: &typical,
                class: classes[block[0]],
            };
            let contributions = self.chain().contributions(&explained)?;
            check::finite("a contribution", &contributions.values)?;
            is_exact &= contributions.is_exact;
            let class = self.classes().zip(explained.class);
            for (place, &row) in block.iter().enumerate() {
                let values = contributions.values.row(place);
                let (largest, rest) = largest(values, explained.features, place, count);
                rows[row] = RowReasons {
                    class: class.map(|(names, class)| names[class].clone()),
                    base: contributions.base,
                    largest,
                    rest,
                };
            }
        }
        let message = "The reasons are approximate, since part of this model has no formula for them. They still add \
                       up to each prediction";
        let approximate = (!is_exact).then(|| Finding::new(FindingCode::Assumption, message));
        Ok(Reasons {
            scale,
            rows,
            findings: Vec::from_iter(approximate),
        })
    }

    /// What is explained, and for which class in each row.
    fn scale_and_classes(&self, features: &Features) -> Result<(ReasonScale, Vec<Option<usize>>)> {
        let Some(names) = self.classes() else {
            return Ok((ReasonScale::Prediction, vec![None; features.n_rows()]));
        };
        let predictions = self.model::<Class>()?.predictions(features)?;
        let positive = names
            .iter()
            .position(|name| Some(name.as_str()) == self.positive());
        let class_of = |&predicted: &u32| match names {
            [_, _] => positive.or(Some(1)),
            _ => Some(predicted as usize),
        };
        let classes = predictions.values().codes().iter().map(class_of).collect();
        Ok((scale_of(&predictions), classes))
    }

    /// The saved typical row. Without one, the model's own filling of missing cells gives it, or else it is all zeros.
    fn typical_row(&self, features: &Features) -> Result<Features> {
        let first = features.select_rows(&[0])?;
        let shape = (1, features.n_columns());
        if let Some(summaries) = &self.summary.features {
            let columns = self.schema().columns();
            let cell = |(_, at): (usize, usize)| summaries.columns[at].typical(&columns[at]);
            return first.with_values(Array2::from_shape_fn(shape, cell));
        }
        let missing = first.with_values(Array2::from_elem(shape, f64::NAN))?;
        let class = self.classes().map(|_| 0);
        if self.chain().outputs(&missing, class).is_ok() {
            return Ok(missing);
        }
        first.with_values(Array2::zeros(shape))
    }
}

fn scale_of(predictions: &Predictions<Class>) -> ReasonScale {
    if !predictions.has_decision_values() {
        return ReasonScale::Probability;
    }
    let (Ok(scores), Ok(probabilities)) = (predictions.scores(), predictions.probabilities())
    else {
        return ReasonScale::Score;
    };
    let is_log_odds = |(score, probability): (&f64, &f64)| {
        (1.0 / (1.0 + (-score).exp()) - probability).abs() < 1e-9
    };
    if scores.ncols() == 2 && scores.iter().zip(probabilities).all(is_log_odds) {
        ReasonScale::LogOdds
    } else {
        ReasonScale::Score
    }
}

/// One row's largest contributions, and the sum of the others.
fn largest(
    values: ArrayView1<f64>,
    features: &Features,
    row: usize,
    count: usize,
) -> (Vec<Reason>, f64) {
    let mut columns: Vec<usize> = (0..values.len()).collect();
    columns.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
    let (shown, others) = columns.split_at(count.min(columns.len()));
    let reason = |&column: &usize| Reason {
        column: features.schema().columns()[column].name().into(),
        value: cell(features, row, column),
        // Adding 0 removes the sign of a negative zero.
        contribution: values[column] + 0.0,
    };
    let rest = others.iter().fold(0.0, |sum, &column| sum + values[column]);
    (shown.iter().map(reason).collect(), rest)
}

fn cell(features: &Features, row: usize, column: usize) -> Option<ReasonValue> {
    const SECONDS_PER_DAY: f64 = 86_400.0;

    let value = features.cells_of(column)[row];
    if value.is_nan() {
        return None;
    }
    if let Some(texts) = features.texts(column) {
        return Some(ReasonValue::Text(texts[value as usize].clone()));
    }
    let is_date = features.schema().columns()[column].kind() == FeatureKind::Date;
    match jiff::Timestamp::from_second((value * SECONDS_PER_DAY).round() as i64) {
        Ok(time) if is_date => {
            let text = time.to_string().replace("T00:00:00", "").replace('Z', "");
            Some(ReasonValue::Text(text))
        }
        _ => Some(ReasonValue::Number(value)),
    }
}

impl<T: Target> AnyModel<T> {
    /// The contributions of the columns that it takes, for a model that holds this one.
    pub(crate) fn contributions(&self, rows: &Explained) -> Result<Contributions> {
        self.chain().contributions(rows)
    }
}

impl Chain {
    /// By the model's own method, by its coefficients, or else from a sample.
    fn contributions(&self, rows: &Explained) -> Result<Contributions> {
        let rows = Explained {
            features: &self.schema().align(rows.features)?,
            typical: &self.schema().align(rows.typical)?,
            class: rows.class,
        };
        match self.contributions_of_terms(&rows)? {
            Some(contributions) => Ok(contributions),
            None => sampled::contributions(self, &rows),
        }
    }

    /// `None` if the model has no formula, or one of its terms mixes columns.
    fn contributions_of_terms(&self, rows: &Explained) -> Result<Option<Contributions>> {
        let Some(sources) = terms::sources(self) else {
            return Ok(None);
        };
        let terms_of = |features| {
            self.model
                .schema()
                .align(&self.preprocessing.transform(features)?)
        };
        let terms = Explained {
            features: &terms_of(rows.features)?,
            typical: &terms_of(rows.typical)?,
            class: rows.class,
        };
        let Some(of_terms) = self.model.contributions(&terms).transpose()? else {
            return linear::contributions(self, rows, &terms, &sources);
        };
        let mut values = Array2::zeros((rows.features.n_rows(), rows.features.n_columns()));
        for (term, &column) in of_terms.values.columns().into_iter().zip(&sources) {
            values.column_mut(column).scaled_add(1.0, &term);
        }
        Ok(Some(Contributions { values, ..of_terms }))
    }

    /// What the contributions add up to in each row.
    fn outputs(&self, features: &Features, class: Option<usize>) -> Result<Array1<f64>> {
        let terms = self.preprocessing.transform(features)?;
        match class {
            Some(class) => {
                let predictions = self.model.predictions::<Class>(&terms)?;
                Ok(predictions.scores()?.column(class).to_owned())
            }
            None => Ok(self.model.predictions::<f64>(&terms)?.into_values()),
        }
    }
}
