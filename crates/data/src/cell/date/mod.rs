//! Dates as people write them: `2024-02-01`, `1/2/24`, `1 Feb 2024`, `Feb-24`, `2024-Q1`, with or without a time.
//!
//! One cell may have several readings. Its column decides between them, and decides the century of a two-digit year.

mod clock;
mod names;

use aula_base::DateOrder;
use jiff::civil::{self, ISOWeekDate, Weekday};
use names::Period;

const LONGEST: usize = 100;
const EPOCH: civil::Date = civil::date(1970, 1, 1);
const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// Two-digit years run from this year for a hundred, unless their column shows otherwise.
pub(crate) const USUAL_FIRST_YEAR: i16 = 1969;

/// A day as it was written. A year below 100 lacks its century.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Day {
    pub year: i16,
    pub month: i8,
    pub day: i8,
}

impl Day {
    /// `None` if the calendar has no such day.
    fn new(year: &str, month: i8, day: i8) -> Option<Self> {
        let year = match (year.len(), year.parse().ok()?) {
            (4, year @ 1000..) | (2, year) => year,
            _ => return None,
        };
        let written = Self { year, month, day };
        written.in_calendar(USUAL_FIRST_YEAR).map(|_| written)
    }

    fn in_calendar(self, first_year: i16) -> Option<civil::Date> {
        let year = if self.year < 100 {
            first_year + (self.year - first_year).rem_euclid(100)
        } else {
            self.year
        };
        civil::Date::new(year, self.month, self.day).ok()
    }
}

/// How a date was written, where that says something about its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// It has one reading.
    Certain,
    /// `01.02.24`. Those who write points put the day first.
    Points,
    /// `01/02/24` or `01-Feb-24`, where the year usually comes last.
    Slashes,
    /// `01-02-24`, where the year may as well come first.
    Dashes,
    /// `Feb-24`, which could also be a day with no year.
    ShortMonth,
}

/// A cell's readings as a date.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Date {
    day_first: Option<Day>,
    month_first: Option<Day>,
    year_first: Option<Day>,
    seconds: f64,
    pub style: Style,
}

impl Date {
    fn certain(day: Day) -> Self {
        Self {
            day_first: Some(day),
            month_first: Some(day),
            year_first: Some(day),
            seconds: 0.0,
            style: Style::Certain,
        }
    }

    /// The day in this order, if the text makes sense so.
    pub fn day(&self, order: DateOrder) -> Option<Day> {
        if order == DateOrder::DayFirst {
            self.day_first
        } else if order == DateOrder::MonthFirst {
            self.month_first
        } else {
            self.year_first
        }
    }

    /// The days since 1970-01-01, with two-digit years running from `first_year`. A time is a fraction of a day.
    pub fn days(&self, order: DateOrder, first_year: i16) -> Option<f64> {
        let date = self.day(order)?.in_calendar(first_year)?;
        let days = date.duration_since(EPOCH).as_hours() / 24;
        Some(days as f64 + self.seconds / SECONDS_IN_A_DAY)
    }
}

/// The calendar's day that lies so many days after 1970-01-01.
pub(crate) fn from_days(days: f64) -> Option<civil::Date> {
    let span = jiff::Span::new().try_days(days.floor() as i64).ok()?;
    EPOCH.checked_add(span).ok()
}

/// That day, as `2024-02-01`.
pub(crate) fn written(days: f64) -> String {
    from_days(days).map_or_else(|| format!("day {days}"), |date| date.to_string())
}

/// Reads a date from a tidy cell.
pub(crate) fn parse(cell: &str) -> Option<Date> {
    if cell.len() > LONGEST || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let cell = cell.to_lowercase();
    let (day, seconds) = clock::split_off(&cell)?;
    let mut date = if day.contains(char::is_alphabetic) {
        with_words(&day)?
    } else {
        in_figures(&day)?
    };
    date.seconds = seconds;
    let has_reading = date
        .day_first
        .or(date.month_first)
        .or(date.year_first)
        .is_some();
    has_reading.then_some(date)
}

fn in_figures(text: &str) -> Option<Date> {
    let Some(mark) = text
        .chars()
        .find(|letter| matches!(letter, '-' | '/' | '.'))
    else {
        return without_marks(text);
    };
    let mut parts: Vec<&str> = text.split(mark).map(str::trim).collect();
    // Some write `2024. 2. 1.`, with a point after each part.
    if mark == '.' && parts.len() == 4 && parts[3].is_empty() {
        parts.pop();
    }
    if !parts.iter().all(|part| is_digits(part)) {
        return None;
    }
    match parts[..] {
        [year, month, day] if year.len() == 4 => certain(year, figure(month)?, figure(day)?),
        // `1.2.10` is a version number.
        [_, _, year] if mark == '.' && year.len() == 2 && text.len() < 8 => None,
        [first, second, third] => three_figures([first, second, third], mark),
        // `2024.1` is a number.
        [year, month] if year.len() == 4 && mark != '.' => certain(year, figure(month)?, 1),
        [month, year] if is_recent_year(year) => certain(year, figure(month)?, 1),
        [month, year] if year.len() == 4 && month.len() == 2 && mark != '.' => {
            certain(year, figure(month)?, 1)
        }
        [month, year] if month.len() == 2 && mark == '/' => short_month(year, figure(month)?),
        _ => None,
    }
}

fn three_figures([first, second, third]: [&str; 3], mark: char) -> Option<Date> {
    let one = figure(first)?;
    let two = figure(second)?;
    let style = match mark {
        '.' => Style::Points,
        '/' => Style::Slashes,
        _ => Style::Dashes,
    };
    Some(Date {
        day_first: Day::new(third, two, one),
        month_first: Day::new(third, one, two),
        // `10/2/3` is hardly a date.
        year_first: figure(third)
            .filter(|_| third.len() == 2 || second.len() == 2)
            .and_then(|day| Day::new(first, two, day)),
        seconds: 0.0,
        style,
    })
}

/// `20240201`, or `01022024` with or without its first zero.
fn without_marks(text: &str) -> Option<Date> {
    if !(7..=8).contains(&text.len()) || !is_digits(text) {
        return None;
    }
    if text.len() == 8
        && is_recent_year(&text[..4])
        && let Some(date) = certain(&text[..4], figure(&text[4..6])?, figure(&text[6..])?)
    {
        return Some(date);
    }
    let (day_and_month, year) = text.split_at(text.len() - 4);
    let (first, second) = day_and_month.split_at(day_and_month.len() - 2);
    three_figures([first, second, year], '/').filter(|_| is_recent_year(year))
}

/// A date with a month's name, or a period such as a quarter.
fn with_words(text: &str) -> Option<Date> {
    let is_mark = |letter: char| " -/.,'’".contains(letter);
    let figures: Vec<&str> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|run| !run.is_empty())
        .collect();
    if figures.len() > 3 {
        return None;
    }
    let mut words: Vec<&str> = text
        .split(|letter: char| letter.is_ascii_digit() || is_mark(letter))
        .filter(|word| !word.is_empty() && *word != "fy" && !names::is_filler(word))
        .collect();
    // The last word that can be a month is one, since `mar` is also a Tuesday.
    let month_at = words.iter().rposition(|word| names::month(word).is_some());
    let month = month_at.and_then(|at| names::month(words.remove(at)));
    words.retain(|word| !names::is_weekday(word));

    match (month, &words[..]) {
        (Some(month), []) => with_month(month, &figures, text),
        (None, [word]) => period_start(word, &figures, text),
        // `2024年2月1日`
        (None, []) if text.contains(['年', '년']) => in_figures(&figures.join("-")),
        // `Thu 1/2/2024`
        (None, []) if figures.len() == 3 => {
            in_figures(text.trim_matches(|letter: char| !letter.is_ascii_digit()))
        }
        _ => None,
    }
}

fn with_month(month: i8, figures: &[&str], text: &str) -> Option<Date> {
    match *figures {
        [year] if year.len() == 4 => certain(year, month, 1),
        [year] => short_month(year, month),
        [year, day] if year.len() == 4 => certain(year, month, figure(day)?),
        [day, year] if year.len() == 2 && text.starts_with(day) && text.contains(['-', '/']) => {
            let year_last = Day::new(year, month, figure(day)?);
            Some(Date {
                day_first: year_last,
                month_first: year_last,
                year_first: Day::new(day, month, figure(year)?),
                seconds: 0.0,
                style: Style::Slashes,
            })
        }
        [day, year] => certain(year, month, figure(day)?),
        _ => None,
    }
}

/// The first day of `2024-Q1`, `1T24`, `2024M02` or `2024-W05`.
fn period_start(word: &str, figures: &[&str], text: &str) -> Option<Date> {
    let period = names::period(word)?;
    // Short codes such as `S1-24` and `Q1.10` are more likely labels.
    let may_be_short = matches!(word, "q" | "t" | "qtr") && !text.contains('.');
    let (year, number, weekday) = match *figures {
        [year, week, weekday] if is_recent_year(year) && period == Period::Week => {
            (year, week, figure(weekday)?)
        }
        [year, number] | [number, year] if is_recent_year(year) => (year, number, 1),
        [year, number] | [number, year] if may_be_short && year.len() == 2 && number.len() == 1 => {
            (year, number, 1)
        }
        _ => return None,
    };
    let number = figure(number)?;
    let months_in_period: i8 = match period {
        Period::Half => 6,
        Period::Quarter => 3,
        Period::Month => 1,
        Period::Week => {
            let weekday = Weekday::from_monday_one_offset(weekday).ok()?;
            let date = ISOWeekDate::new(year.parse().ok()?, number, weekday)
                .ok()?
                .date();
            return certain(&date.year().to_string(), date.month(), date.day());
        }
    };
    certain(
        year,
        months_in_period.checked_mul(number - 1)?.checked_add(1)?,
        1,
    )
}

fn certain(year: &str, month: i8, day: i8) -> Option<Date> {
    Day::new(year, month, day).map(Date::certain)
}

fn short_month(year: &str, month: i8) -> Option<Date> {
    let mut date = certain(year, month, 1)?;
    date.style = Style::ShortMonth;
    Some(date)
}

fn is_recent_year(text: &str) -> bool {
    text.len() == 4 && matches!(text.parse(), Ok(1900..=2100))
}

/// A day or a month: one or two digits.
fn figure(text: &str) -> Option<i8> {
    text.parse().ok().filter(|_| text.len() <= 2)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
