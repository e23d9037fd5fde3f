//! Dates as people write them: `2024-02-01`, `1/2/24`, `01.02.2024`, `1 Feb 2024`, each with or without a time.

use aula_base::DateOrder;

/// In English, Spanish, Catalan, French, German, Italian and Portuguese. The first three letters or more will do.
const MONTHS: [&str; 12] = [
    "january enero gener janvier januar gennaio janeiro",
    "february febrero febrer février februar febbraio fevereiro",
    "march marzo març mars märz mrz março",
    "april abril avril aprile",
    "may mayo maig mai maggio maio",
    "june junio juny juin juni giugno junho",
    "july julio juliol juillet juli luglio julho",
    "august agosto agost août",
    "september septiembre setembre septembre settembre setembro",
    "october octubre octobre oktober ottobre outubro",
    "november noviembre novembre novembro",
    "december diciembre desembre décembre dezember dicembre dezembro",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS: [&str; 7] = ["st", "nd", "rd", "th", "of", "de", "del"];
const LONGEST: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Date {
    /// Days since 1970-01-01. A time is a fraction of a day, in UTC where it names its offset.
    pub days: f64,
    /// The only order in which the text makes sense, or `None` if it has two readings.
    pub order: Option<DateOrder>,
}

/// Reads a date from a tidy cell. `preferred` matters only where there are two readings.
pub(crate) fn parse(cell: &str, preferred: DateOrder) -> Option<Date> {
    if cell.len() > LONGEST || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (day, seconds) = match cell.find(':') {
        Some(colon) => {
            let before = cell[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
            (
                before.strip_suffix([' ', 'T'])?.trim_end_matches(','),
                parse_time(&cell[before.len()..])?,
            )
        }
        None => (cell, 0.0),
    };
    let date = if day.contains(char::is_alphabetic) {
        with_month_name(day)
    } else {
        in_figures(day, preferred)
    }?;
    Some(Date {
        days: date.days + seconds / 86_400.0,
        ..date
    })
}

/// The day, as `2024-02-01`, that lies so many days after 1970-01-01.
pub(crate) fn written(days: f64) -> String {
    match jiff::Timestamp::from_second((days * 86_400.0) as i64) {
        Ok(moment) => jiff::tz::Offset::UTC.to_datetime(moment).date().to_string(),
        Err(_) => format!("day {days}"),
    }
}

fn in_figures(text: &str, preferred: DateOrder) -> Option<Date> {
    let mark = text
        .chars()
        .find(|letter| matches!(letter, '-' | '/' | '.'))?;
    let parts: Vec<&str> = text.split(mark).collect();
    match parts[..] {
        [year, month, day] if year.len() == 4 => certain(year, figure(month)?, figure(day)?),
        [year, month] | [month, year] if year.len() == 4 && month.len() == 2 && mark != '.' => {
            certain(year, figure(month)?, 1)
        }
        // `1.2.10` is a version number.
        [_, _, year] if mark == '.' && year.len() == 2 && text.len() < 8 => None,
        [first, second, year] => {
            let (first, second) = (figure(first)?, figure(second)?);
            let only = |days, order| {
                Some(Date {
                    days,
                    order: Some(order),
                })
            };
            match (
                days_since_1970(year, second, first),
                days_since_1970(year, first, second),
            ) {
                (Some(days), Some(_)) if first == second => only(days, DateOrder::YearFirst),
                // Those who write dates with points put the day first.
                (Some(days), Some(_)) if mark == '.' && preferred != DateOrder::MonthFirst => {
                    only(days, DateOrder::YearFirst)
                }
                (Some(day_first), Some(month_first)) => Some(Date {
                    days: if preferred == DateOrder::MonthFirst {
                        month_first
                    } else {
                        day_first
                    },
                    order: None,
                }),
                (Some(days), None) => only(days, DateOrder::DayFirst),
                (None, Some(days)) => only(days, DateOrder::MonthFirst),
                (None, None) => None,
            }
        }
        _ => None,
    }
}

fn with_month_name(text: &str) -> Option<Date> {
    let figures: Vec<&str> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|run| !run.is_empty())
        .collect();
    let (year, day) = match figures[..] {
        [year] if year.len() == 4 => (year, 1),
        [year, day] if year.len() == 4 => (year, figure(day)?),
        [day, year] => (year, figure(day)?),
        _ => return None,
    };
    let text = text.to_lowercase();
    let is_among = |names: &str, word: &str| {
        word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word))
    };
    let mut words = text
        .split(|letter: char| {
            letter.is_ascii_digit() || matches!(letter, ' ' | '-' | '/' | '.' | ',')
        })
        .filter(|word| !word.is_empty() && !FILLERS.contains(word) && !is_among(WEEKDAYS, word));
    let (Some(word), None) = (words.next(), words.next()) else {
        return None;
    };
    let month = MONTHS.iter().position(|names| is_among(names, word))?;
    certain(year, month as i64 + 1, day)
}

fn certain(year: &str, month: i64, day: i64) -> Option<Date> {
    Some(Date {
        days: days_since_1970(year, month, day)?,
        order: Some(DateOrder::YearFirst),
    })
}

/// A day, month, hour or minute: one or two digits.
fn figure(text: &str) -> Option<i64> {
    digits(text).filter(|_| text.len() <= 2)
}

fn digits(text: &str) -> Option<i64> {
    text.parse()
        .ok()
        .filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

fn days_since_1970(year: &str, month: i64, day: i64) -> Option<f64> {
    let year = match (year.len(), digits(year)?) {
        (4, year @ 1000..) => year,
        (2, year @ 69..) => 1900 + year,
        (2, year) => 2000 + year,
        _ => return None,
    };
    let leap_years_through = |year: i64| year / 4 - year / 100 + year / 400;
    let february = 28 + leap_years_through(year) - leap_years_through(year - 1);
    let lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let month = usize::try_from(month - 1).ok()?;
    if !(1..=*lengths.get(month)?).contains(&day) {
        return None;
    }
    let before_year = 365 * (year - 1970) + leap_years_through(year - 1) - leap_years_through(1969);
    Some((before_year + lengths[..month].iter().sum::<i64>() + day - 1) as f64)
}

/// The seconds since midnight in `14:30`, `2:30:15 PM` or `14:30:15.5+01:00`.
fn parse_time(text: &str) -> Option<f64> {
    let clock_end =
        text.find(|letter: char| !letter.is_ascii_digit() && !matches!(letter, ':' | '.' | ','));
    let (clock, suffix) = text.split_at(clock_end.unwrap_or(text.len()));
    let mut parts = clock.splitn(3, ':');
    let (hour, minute) = (figure(parts.next()?)?, figure(parts.next()?)?);
    let second: f64 = parts
        .next()
        .map_or(Ok(0.0), |second| second.replace(',', ".").parse())
        .ok()?;
    let (hour, offset) = match suffix.replace([' ', '.'], "").to_ascii_lowercase().as_str() {
        "" | "z" | "utc" | "gmt" => (hour, 0),
        "am" => (hour % 12, 0),
        "pm" => (hour % 12 + 12, 0),
        offset => (hour, offset_minutes(offset)?),
    };
    (hour <= 24 && minute < 60 && second < 61.0)
        .then(|| (hour * 3600 + (minute - offset) * 60) as f64 + second)
}

fn offset_minutes(text: &str) -> Option<i64> {
    let figures = text.strip_prefix(['+', '-'])?.replace(':', "");
    let minutes = match (figures.len(), digits(&figures)?) {
        (2, hours) => hours * 60,
        (4, both) => both / 100 * 60 + both % 100,
        _ => return None,
    };
    Some(if text.starts_with('-') {
        -minutes
    } else {
        minutes
    })
}
