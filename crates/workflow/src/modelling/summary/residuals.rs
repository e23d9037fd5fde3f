//! Conformal prediction intervals.
//!
//! Each held-out error is divided by its row's likely size of error. A new row's scaled error is as likely to fall in
//! any place among those, so their quantiles, times the new row's scale, give its interval.

use aula_base::wording::{counted, percent};
use aula_base::{Dataset, Error, Features, Finding, FindingCode, Model, Result, Schema, Target};
use aula_eval::sample_rows;
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::error_scale::{ErrorScale, SteppedRows};
use crate::SavedModel;

const MOST_ROWS: usize = 10_000;
const MOST_QUANTILES: usize = 401;
/// A row is scaled by a fit to the other parts, since a fit to its own error would make that look small.
const PARTS: usize = 5;
/// With fewer held-out rows, the share that a 90% interval covers is uncertain by more than 3 points.
const FEW_ROWS: usize = 100;
/// The level at which intervals are tried on the latest rows.
const BACKTEST_LEVEL: f64 = 0.9;
const SEED: u32 = 42;

/// A range for each row's true value. [`SavedModel::prediction_intervals`] makes them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PredictionIntervals {
    /// Each row's lower end.
    pub low: Array1<f64>,
    /// Each row's upper end.
    pub high: Array1<f64>,
    /// Why they may hold the truth less often than their level says.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Residuals {
    scale: ErrorScale,
    scaled_errors: Quantiles,
    /// No held-out target was below 0, so no interval reaches there.
    never_negative: bool,
    /// If the rows had times: the share of the latest quarter that 90% intervals from the earlier rows covered.
    later_coverage: Option<f64>,
}

/// Evenly spaced order statistics of `count` values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Quantiles {
    count: usize,
    values: Vec<f64>,
}

impl Quantiles {
    fn new(mut values: Vec<f64>) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        let count = values.len();
        if count > MOST_QUANTILES {
            let at = |place: usize| values[place * (count - 1) / (MOST_QUANTILES - 1)];
            values = (0..MOST_QUANTILES).map(at).collect();
        }
        Self { count, values }
    }

    /// The two values between which one more falls with a chance of at least `level`. `None` if there are too few.
    fn interval(&self, level: f64) -> Option<(f64, f64)> {
        let count = self.count as f64;
        // The small term keeps 20 × 0.05 from rounding to just under 1.
        let left_out = ((count + 1.0) * (1.0 - level) / 2.0 + 1e-9).floor();
        (left_out >= 1.0).then(|| (self.at(left_out - 1.0), self.at(count - left_out)))
    }

    /// The value with so many others below it.
    fn at(&self, rank: f64) -> f64 {
        let last = (self.values.len() - 1) as f64;
        let place = (rank * last / (self.count as f64 - 1.0).max(1.0)).clamp(0.0, last);
        let below = self.values[place.floor() as usize];
        let above = self.values[place.ceil() as usize];
        below + place.fract() * (above - below)
    }
}

impl Residuals {
    pub fn new(schema: &Schema, held_out: &Dataset<f64>, predicted: &Array1<f64>) -> Result<Self> {
        let mut rows = sample_rows(held_out, MOST_ROWS, SEED);
        rows.retain(|&row| held_out.weight(row) > 0.0);
        if let Some(times) = held_out.times() {
            rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        }
        let sample = held_out.select_rows(&rows)?;
        let features = schema.align(sample.features())?;
        let predicted = f64::select(predicted, &rows);
        let errors = sample.target() - &predicted;

        let stepped = SteppedRows::new(&features, &predicted);
        let every_row: Vec<usize> = (0..rows.len()).collect();
        let mut scaled = errors.to_vec();
        for part in 0..PARTS {
            let (own, others): (Vec<usize>, Vec<usize>) =
                every_row.iter().partition(|&&row| row % PARTS == part);
            let scales = stepped.fit(&errors, &others).of(&features, &predicted);
            for row in own {
                scaled[row] /= scales[row];
            }
        }
        let backtest = |_| {
            let (earlier, later) = every_row.split_at(3 * rows.len() / 4);
            let scaled = &errors / &stepped.fit(&errors, earlier).of(&features, &predicted);
            coverage(&f64::select(&scaled, earlier), &f64::select(&scaled, later))
        };
        Ok(Self {
            scale: stepped.fit(&errors, &every_row),
            scaled_errors: Quantiles::new(scaled),
            never_negative: held_out.target().iter().all(|&value| value >= 0.0),
            later_coverage: held_out.times().map(backtest),
        })
    }

    /// Whether the sizes agree with each other and with these columns.
    pub fn fit(&self, schema: &Schema) -> bool {
        let Quantiles { count, values } = &self.scaled_errors;
        self.scale.fits(schema) && values.is_sorted() && (1..=*count).contains(&values.len())
    }

    fn findings(&self) -> Vec<Finding> {
        let mut messages = Vec::new();
        let count = self.scaled_errors.count;
        if count < FEW_ROWS {
            messages.push(format!(
                "The intervals rest on the errors of only {}, so they may cover several points more or less than was \
                 asked for",
                counted(count, "held-out row")
            ));
        }
        messages.extend(self.later_coverage.map(|share| {
            format!(
                "The model was tested in order of time, and its intervals hold only while the future is like the \
                 past. In training, {} intervals from the earlier held-out rows covered {} of the latest quarter. \
                 Expect less the farther ahead you predict",
                percent(BACKTEST_LEVEL),
                percent(share)
            )
        }));
        let finding = |message| Finding::new(FindingCode::NarrowInterval, message);
        messages.into_iter().map(finding).collect()
    }
}

/// The share of the later errors that the earlier ones' interval holds or, if those are too few, their whole range.
fn coverage(earlier: &Array1<f64>, later: &Array1<f64>) -> f64 {
    let quantiles = Quantiles::new(earlier.to_vec());
    let whole_range = quantiles.values.first().zip(quantiles.values.last());
    let whole_range = whole_range.map_or((0.0, 0.0), |(&low, &high)| (low, high));
    let (low, high) = quantiles.interval(BACKTEST_LEVEL).unwrap_or(whole_range);
    let covered = later.iter().filter(|&&error| low <= error && error <= high);
    covered.count() as f64 / later.len() as f64
}

impl SavedModel {
    /// For each row, a range that holds its true quantity with the chance `level`, such as 0.9.
    ///
    /// That chance is an average over rows like the held-out ones. The ranges are wider where the errors were larger,
    /// and always hold the prediction. The model needs [`with_residuals`](Self::with_residuals).
    pub fn prediction_intervals(
        &self,
        features: &Features,
        level: f64,
    ) -> Result<PredictionIntervals> {
        let residuals = self.residuals(level)?;
        let Some((down, up)) = residuals.scaled_errors.interval(level) else {
            return Err(Error::InvalidData(format!(
                "a {} interval needs the errors of {}, and this model has {}; ask for a lower level, or train on more rows",
                percent(level),
                counted(
                    (2.0 / (1.0 - level) - 1.0 - 1e-6).ceil() as usize,
                    "held-out row"
                ),
                residuals.scaled_errors.count
            )));
        };
        let predicted = self.model::<f64>()?.predict(features)?;
        let scales = residuals
            .scale
            .of(&self.schema().align(features)?, &predicted);
        let mut low = &predicted + &scales * down.min(0.0);
        if residuals.never_negative {
            low.zip_mut_with(&predicted, |low, &value| *low = low.max(value.min(0.0)));
        }
        Ok(PredictionIntervals {
            low,
            high: &predicted + &scales * up.max(0.0),
            findings: residuals.findings(),
        })
    }

    /// The saved errors, if an interval at this level makes sense.
    fn residuals(&self, level: f64) -> Result<&Residuals> {
        if !(level > 0.0 && level < 1.0) {
            let expected = "a share between 0 and 1, such as 0.9";
            return Err(Error::setting("interval", level, expected));
        }
        let refusal = if self.classes().is_some() {
            "an interval is for a quantity, and this model predicts classes; leave it out, and read the probabilities"
        } else {
            "this model holds no held-out errors, which an interval needs: it comes from an earlier release, from too \
             few rows, or from a program that recorded none; fit and save it again"
        };
        let residuals = self.summary.residuals.as_ref();
        residuals.ok_or_else(|| Error::Unsupported(refusal.into()))
    }
}
