//! Dates as their place in the day, the week and the year.

use std::f64::consts::TAU;

use aula_base::wording::quoted;
use aula_base::{
    Column, Error, FeatureKind, Features, Result, Schema, TrainingRows, Transform, Transformer,
    Validate, check,
};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::output::{check_width, dense_features, positions_of, replace_columns};

const SECONDS_IN_A_DAY: f64 = 86_400.0;
/// A year of monthly dates spans eleven months.
const NEARLY_A_YEAR: f64 = 330.0;

/// Replaces each column of dates by the elapsed time, the hour, the weekday, the month and the day of the year.
///
/// The elapsed time is in days since the first training date. A part that never changes in the training rows, such as
/// the hour of plain dates, is left out. So is the day of the year if they span less than a year, since it would only
/// repeat the elapsed time. A missing date is missing in every part, and other columns pass through.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Column, DateOrder, Features, Schema, Transformer, models::DateParts, ndarray::array};
///
/// // Thursday 1 and Friday 2 January 1970.
/// let schema = Schema::new([Column::date("sold", DateOrder::YearFirst)])?;
/// let (_, parts) = DateParts::numbers().fit_transform(Features::new(array![[0.0], [1.0]]).with_schema(schema)?)?;
/// assert_eq!(parts.schema().names(), ["sold (days elapsed)", "sold (weekday)"]);
/// assert_eq!(parts.values().row(1), array![1.0, 5.0]);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct DateParts {
    coding: Coding,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Coding {
    Numbers,
    Cycles,
    Levels,
}

impl DateParts {
    /// Each part is a number, as suits trees. Half past one is hour 13.5; Monday, January and 1 January are 1.
    pub fn numbers() -> Self {
        Self {
            coding: Coding::Numbers,
        }
    }

    /// Each part is a sine and a cosine, so that 23:00 lies next to midnight. That lets a linear model fit one smooth
    /// rise and fall in each period. The day of the year stands for the month.
    pub fn cycles() -> Self {
        Self {
            coding: Coding::Cycles,
        }
    }

    /// The hour, the weekday and the month are categories, for [`OneHot`](crate::OneHot) to code, and the day of the
    /// year is a cycle. That lets a linear model fit any daily pattern, such as two rush hours.
    pub fn levels() -> Self {
        Self {
            coding: Coding::Levels,
        }
    }

    fn fitted(&self, rows: &TrainingRows<'_>) -> Result<DatePartsTransform> {
        let schema = rows.features().schema();
        let mut dates = Vec::new();
        for position in positions_of(schema, &[FeatureKind::Date]) {
            dates.push(DateColumn::fitted(rows, position)?);
        }
        Ok(DatePartsTransform {
            schema: schema.clone(),
            coding: self.coding,
            dates,
        })
    }
}

impl Transformer for DateParts {
    type Transform = DatePartsTransform;

    fn fit<'a>(&self, rows: impl Into<TrainingRows<'a>>) -> Result<DatePartsTransform> {
        self.fitted(&rows.into())
    }
}

/// A part of a date that repeats.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    Hour,
    Weekday,
    Month,
    DayOfYear,
}

impl Part {
    const ALL: [Self; 4] = [Self::Hour, Self::Weekday, Self::Month, Self::DayOfYear];

    fn name(self) -> &'static str {
        match self {
            Self::Hour => "hour",
            Self::Weekday => "weekday",
            Self::Month => "month",
            Self::DayOfYear => "day of year",
        }
    }

    /// The part's number at the start of its period.
    fn first(self) -> f64 {
        match self {
            Self::Hour => 0.0,
            Self::Weekday | Self::Month | Self::DayOfYear => 1.0,
        }
    }

    fn number(self, time: DateTime) -> f64 {
        match self {
            Self::Hour => {
                let minutes = f64::from(time.minute()) + f64::from(time.second()) / 60.0;
                f64::from(time.hour()) + minutes / 60.0
            }
            Self::Weekday => time.weekday().to_monday_one_offset().into(),
            Self::Month => time.month().into(),
            Self::DayOfYear => time.day_of_year().into(),
        }
    }

    /// How far through its period a time is, in radians.
    fn angle(self, time: DateTime) -> f64 {
        let period = match self {
            Self::Hour => 24.0,
            Self::Weekday => 7.0,
            Self::Month => 12.0,
            Self::DayOfYear => time.days_in_year().into(),
        };
        TAU * (self.number(time) - self.first()) / period
    }

    /// The names of its levels. The days of the year are too many to be levels.
    fn levels(self) -> Option<Vec<String>> {
        let names = |list: &str| list.split(' ').map(String::from).collect();
        match self {
            Self::Hour => Some((0..24).map(|hour| hour.to_string()).collect()),
            Self::Weekday => Some(names("Mon Tue Wed Thu Fri Sat Sun")),
            Self::Month => Some(names("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")),
            Self::DayOfYear => None,
        }
    }
}

/// One column of the output, other than the elapsed time.
#[derive(Clone, Copy)]
enum Output {
    Number(Part),
    Level(Part),
    Sine(Part),
    Cosine(Part),
}

impl Output {
    fn column(self, date: &str) -> Column {
        let name = |part: Part, suffix: &str| format!("{date} ({}{suffix})", part.name());
        match self {
            Self::Number(part) => Column::number(name(part, "")),
            Self::Level(part) => {
                Column::category(name(part, ""), part.levels().unwrap_or_default())
            }
            Self::Sine(part) => Column::number(name(part, ", sine")),
            Self::Cosine(part) => Column::number(name(part, ", cosine")),
        }
    }

    fn value(self, time: DateTime) -> f64 {
        match self {
            Self::Number(part) => part.number(time),
            Self::Level(part) => (part.number(time) - part.first()).floor(),
            Self::Sine(part) => without_rounding_noise(part.angle(time).sin()),
            Self::Cosine(part) => without_rounding_noise(part.angle(time).cos()),
        }
    }
}

/// The sine of π comes out as 1e-16, which a scaler would magnify if the times were only midnights and noons.
fn without_rounding_noise(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

/// What was learnt of one column of dates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct DateColumn {
    position: usize,
    /// The first training date, in days since 1970.
    origin: f64,
    /// The parts that changed in the training rows.
    parts: Vec<Part>,
}

impl DateColumn {
    fn fitted(rows: &TrainingRows<'_>, position: usize) -> Result<Self> {
        let features = rows.features();
        let mut origin = f64::INFINITY;
        let mut latest = f64::NEG_INFINITY;
        let mut times = Vec::new();
        for (row, &days) in features.cells_of(position).iter().enumerate() {
            if !days.is_nan() && rows.weight(row) > 0.0 {
                times.push(civil_time(features, position, days)?);
                origin = origin.min(days);
                latest = latest.max(days);
            }
        }
        let changes = |part: &Part| {
            let mut neighbours = times.windows(2);
            neighbours.any(|pair| part.number(pair[0]) != part.number(pair[1]))
        };
        let mut parts: Vec<Part> = Part::ALL.into_iter().filter(changes).collect();
        if latest - origin < NEARLY_A_YEAR {
            parts.retain(|&part| part != Part::DayOfYear);
        }
        Ok(Self {
            position,
            origin: if times.is_empty() { 0.0 } else { origin },
            parts,
        })
    }

    fn outputs(&self, coding: Coding) -> Vec<Output> {
        let mut outputs = Vec::new();
        for &part in &self.parts {
            match coding {
                Coding::Numbers => outputs.push(Output::Number(part)),
                Coding::Levels if part.levels().is_some() => outputs.push(Output::Level(part)),
                Coding::Cycles if part == Part::Month => {}
                Coding::Levels | Coding::Cycles => {
                    outputs.extend([Output::Sine(part), Output::Cosine(part)]);
                }
            }
        }
        outputs
    }

    fn expand(&self, features: &Features, coding: Coding) -> Result<Features> {
        let outputs = self.outputs(coding);
        let mut values = Array2::from_elem((features.n_rows(), 1 + outputs.len()), f64::NAN);
        for (row, &days) in features.cells_of(self.position).iter().enumerate() {
            if days.is_nan() {
                continue;
            }
            let time = civil_time(features, self.position, days)?;
            values[[row, 0]] = days - self.origin;
            for (column, output) in outputs.iter().enumerate() {
                values[[row, 1 + column]] = output.value(time);
            }
        }
        let name = features.schema().columns()[self.position].name();
        let mut columns = vec![Column::number(format!("{name} (days elapsed)"))];
        columns.extend(outputs.iter().map(|output| output.column(name)));
        dense_features(values, columns)
    }
}

/// The date and time that lie `days` after the start of 1970, to the nearest second.
fn civil_time(features: &Features, position: usize, days: f64) -> Result<DateTime> {
    match Timestamp::from_second((days * SECONDS_IN_A_DAY).round() as i64) {
        Ok(timestamp) => Ok(Offset::UTC.to_datetime(timestamp)),
        Err(_) => Err(Error::InvalidData(format!(
            "column {} holds {days}, which is no date between the years -9999 and 9999; give dates as days \
             since 1970-01-01",
            quoted(features.schema().columns()[position].name())
        ))),
    }
}

/// A fitted [`DateParts`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DatePartsTransform {
    schema: Schema,
    coding: Coding,
    dates: Vec<DateColumn>,
}

impl DatePartsTransform {
    /// The columns that it takes.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn apply(&self, features: &Features) -> Result<Features> {
        let features = self.schema.align(features)?;
        let width_of = |date: &DateColumn| 1 + date.outputs(self.coding).len();
        check_width(
            &features,
            "the dates' parts",
            self.dates.iter().map(width_of).sum(),
            "leave out some columns of dates",
        )?;
        let mut replacements = Vec::new();
        for date in &self.dates {
            replacements.push((date.position, date.expand(&features, self.coding)?));
        }
        replace_columns(&features, replacements)
    }
}

impl Transform for DatePartsTransform {
    fn transform(&self, features: impl Into<Features>) -> Result<Features> {
        self.apply(&features.into())
    }
}

impl Validate for DatePartsTransform {
    fn validate(&self) -> Result<()> {
        let positions = self.dates.iter().map(|date| date.position);
        check::consistent(
            positions.eq(positions_of(&self.schema, &[FeatureKind::Date])),
            "the columns of dates",
        )
    }
}
