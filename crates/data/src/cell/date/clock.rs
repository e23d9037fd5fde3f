//! The time of day in a date: `14:30`, `2:30:15 p. m. CET`, `24:00`, `18.00.00`, `14:30:15.5+01:00`.

use std::borrow::Cow;

use super::names;

/// Splits a lower-case cell into its day and its seconds since midnight, in UTC if it names a zone.
///
/// A cell with no time is all day. A time that cannot be read gives `None`.
pub(super) fn split_off(cell: &str) -> Option<(Cow<'_, str>, f64)> {
    let Some(start) = clock_start(cell) else {
        return Some((cell.into(), 0.0));
    };
    let mut scanner = Scanner {
        rest: &cell[start..],
    };
    let seconds = scanner.time()?;
    let before = &cell[..start];
    let before = match before.strip_suffix('t') {
        Some(day) if day.ends_with(|last: char| last.is_ascii_digit()) => day,
        _ => before.trim_end_matches([' ', ',', '-', ':', '@', '_']),
    };
    // The year may follow the time, as in `Mon Mar 15 14:30:15 2021`, and so may the whole day.
    let day = match scanner.rest.trim_start_matches([' ', ',']) {
        "" => before.into(),
        after if before.is_empty() => after.into(),
        after => format!("{before} {after}").into(),
    };
    Some((day, seconds))
}

/// Where the hour starts.
fn clock_start(cell: &str) -> Option<usize> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    if let Some(colon) = cell.find(':') {
        let start = cell[..colon].trim_end_matches(is_digit).len();
        // A web server's log has a colon between the year and the hour.
        return Some(if colon - start == 4 { colon + 1 } else { start });
    }
    // With no colon, a time is known by following a whole day in figures, as in `1/2/2024 18.00` or `20240201t1800`.
    let (day, time) = cell.split_once([' ', 't'])?;
    let is_day = day.len() >= 6 && !day.contains(char::is_alphabetic);
    (is_day && time.starts_with(is_digit)).then_some(day.len() + 1)
}

struct Scanner<'a> {
    rest: &'a str,
}

impl Scanner<'_> {
    fn time(&mut self) -> Option<f64> {
        let mut hour = self.two_digits()?;
        let minute = self.next_part().unwrap_or(0);
        let second = self.next_part().unwrap_or(0);
        let fraction = self.fraction();

        self.take(&[" "]);
        if self.take(&["am", "a.m.", "a. m.", "a.m"]) {
            hour %= 12;
        } else if self.take(&["pm", "p.m.", "p. m.", "p.m"]) {
            hour = hour % 12 + 12;
        } else if self.rest != "hst" && self.rest != "hkt" {
            self.take(&["hrs", "hs", "h", "uhr"]);
        }
        let offset = self.zone()?;

        // `24:00` is the end of its day, and the 60th second is a leap second.
        let is_valid = hour <= 24 && minute < 60 && second <= 60;
        is_valid.then(|| f64::from(hour * 3600 + (minute - offset) * 60 + second) + fraction)
    }

    /// The minutes ahead of UTC, from a name, an offset or both: `cet`, `+01:00`, `gmt+1`.
    fn zone(&mut self) -> Option<i32> {
        self.take(&[" "]);
        let after_name = self
            .rest
            .trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let named = names::zone_offset(&self.rest[..self.rest.len() - after_name.len()]);
        if named.is_some() {
            self.rest = after_name.trim_start();
        }
        let mut offset = named.unwrap_or(0);
        if self.take(&["+"]) {
            offset = self.hours_and_minutes()?;
        } else if self.take(&["-", "−"]) {
            offset = -self.hours_and_minutes()?;
        }
        // The zone may be named again, as in `+0100 (central european time)` or `+01:00[europe/madrid]`.
        let remark = self.rest.trim_start();
        let is_bracketed = remark.starts_with(['(', '[']) && remark.ends_with([')', ']']);
        if is_bracketed || names::zone_offset(remark).is_some() {
            self.rest = "";
        }
        Some(offset)
    }

    fn hours_and_minutes(&mut self) -> Option<i32> {
        Some(self.two_digits()? * 60 + self.next_part().unwrap_or(0))
    }

    /// The minutes or seconds that come next, with or without a mark before them.
    fn next_part(&mut self) -> Option<i32> {
        let digits = self.rest.strip_prefix([':', '.', 'h']).unwrap_or(self.rest);
        if !digits.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        self.rest = digits;
        self.two_digits()
    }

    fn two_digits(&mut self) -> Option<i32> {
        let length = self
            .rest
            .bytes()
            .take(2)
            .take_while(u8::is_ascii_digit)
            .count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        digits.parse().ok()
    }

    fn fraction(&mut self) -> f64 {
        let Some(digits) = self.rest.strip_prefix(['.', ',', ':']) else {
            return 0.0;
        };
        self.rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &digits[..digits.len() - self.rest.len()];
        digits
            .parse::<f64>()
            .map_or(0.0, |value| value / 10f64.powi(digits.len() as i32))
    }

    /// Steps over the first of these texts that comes next, and says whether there was one.
    fn take(&mut self, texts: &[&str]) -> bool {
        let rest = texts.iter().find_map(|text| self.rest.strip_prefix(text));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}
