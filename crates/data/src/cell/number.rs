//! Numbers as people write them: `1,250.75`, `1.250,75`, `1 250`, `$ 5`, `12 %`, `(30)`.

/// Longer signs come before those that they contain.
const UNITS: [&str; 30] = [
    "%", "US$", "R$", "A$", "C$", "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "₪", "zł", "Kč", "kr.",
    "kr", "EUR", "USD", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "MXN", "BRL", "SEK", "PLN",
];

/// What follows a number that is estimated or provisional.
const FOOTNOTE_MARKS: [char; 4] = ['*', '#', '†', '‡'];

/// The currencies written with plain letters need a space beside them: `CAD12` is more likely a code than a price.
fn stands_apart(unit: &str, rest: &str) -> bool {
    !unit.bytes().all(|byte| byte.is_ascii_uppercase())
        || rest.starts_with(' ')
        || rest.ends_with(' ')
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub fn mark(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub fn from_mark(mark: char) -> Option<Self> {
        [Self::Point, Self::Comma]
            .into_iter()
            .find(|decimal| decimal.mark() == mark)
    }
}

/// What a number's own text says about the decimal mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// It has no point or comma.
    None,
    /// It makes sense with this mark only, as `1,5` does.
    Only(Decimal),
    /// It has two readings, as `1,234` does.
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Number {
    pub value: f64,
    pub evidence: Evidence,
    /// A currency, or `%`. A percentage's value is its fraction, as in a spreadsheet.
    pub unit: Option<&'static str>,
    /// It has zeros in front, as a postcode may.
    pub padded: bool,
    /// It is negative by its brackets, as accountants write.
    pub in_brackets: bool,
    /// A footnote's mark follows it, as in `12.5*`.
    pub has_footnote: bool,
}

/// Whether two units are one, as `€` and `EUR` are.
pub(crate) fn is_same_unit(unit: &str, other: &str) -> bool {
    const SIGNS_AND_CODES: [[&str; 2]; 3] = [["€", "EUR"], ["$", "USD"], ["£", "GBP"]];
    unit == other
        || SIGNS_AND_CODES
            .iter()
            .any(|pair| pair.contains(&unit) && pair.contains(&other))
}

/// Whether a cell is a lone dash, which is 0 in the accounting format and missing elsewhere.
pub(crate) fn is_dash(cell: &str) -> bool {
    matches!(cell, "-" | "–" | "—" | "−")
}

/// `$ -` or `- €`: the accounting format's 0.
fn zero_with_currency(cell: &str) -> Option<Number> {
    if !cell.contains(['-', '–', '—', '−']) {
        return None;
    }
    let (rest, unit) = strip_unit(cell)?;
    (unit != "%" && is_dash(rest.trim_ascii())).then_some(Number {
        value: 0.0,
        evidence: Evidence::None,
        unit: Some(unit),
        padded: false,
        in_brackets: false,
        has_footnote: false,
    })
}

/// Reads a finite number from a tidy cell. `preferred` matters only where there are two readings.
pub(crate) fn parse(cell: &str, preferred: Decimal) -> Option<Number> {
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return zero_with_currency(cell);
    }
    let unmarked = cell.trim_end_matches(FOOTNOTE_MARKS);
    let (digits, negative, unit) = strip_sign_and_unit(unmarked)?;
    let (mantissa, exponent) = match digits.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i16>().ok()?)),
        None => (digits, None),
    };
    let split = |decimal| split_at_mark(mantissa, decimal, exponent.is_none());
    let ((whole, fraction), evidence) = match (split(Decimal::Point), split(Decimal::Comma)) {
        (Some(point), Some(comma)) if point == comma => (point, Evidence::None),
        (Some(point), Some(comma)) => (
            if preferred == Decimal::Point {
                point
            } else {
                comma
            },
            Evidence::Either,
        ),
        (Some(point), None) => (point, Evidence::Only(Decimal::Point)),
        (None, Some(comma)) => (comma, Evidence::Only(Decimal::Comma)),
        (None, None) => return None,
    };

    let mut plain = String::with_capacity(mantissa.len() + 8);
    plain.extend(whole.chars().filter(char::is_ascii_digit));
    plain.push('.');
    plain.push_str(fraction);
    // Shifting the exponent keeps 7% exactly 0.07, which dividing by 100 would not always do.
    let exponent = i32::from(exponent.unwrap_or(0)) - if unit == Some("%") { 2 } else { 0 };
    if exponent != 0 {
        plain.push('e');
        plain.push_str(&exponent.to_string());
    }
    let size = fast_float2::parse::<f64, _>(&plain)
        .ok()
        .filter(|size| size.is_finite())?;
    let padded = whole.len() > 1 && whole.starts_with('0');
    Some(Number {
        value: if negative { -size } else { size },
        evidence,
        unit,
        padded,
        in_brackets: negative && cell.contains('('),
        has_footnote: unmarked.len() < cell.len(),
    })
}

/// Takes off the sign and the unit, in whichever order they come.
fn strip_sign_and_unit(cell: &str) -> Option<(&str, bool, Option<&'static str>)> {
    let mut text = cell;
    let mut sign = None;
    let mut unit = None;
    loop {
        text = text.trim_ascii();
        let is_bare = |end: Option<u8>| {
            end.is_some_and(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',')
        };
        if is_bare(text.bytes().next()) && text.ends_with(|last: char| last.is_ascii_digit()) {
            return Some((text, sign == Some('-'), unit));
        }
        if let Some((rest, found)) = strip_sign(text).filter(|_| sign.is_none()) {
            text = rest;
            sign = Some(found);
        } else if let Some((rest, found)) = strip_unit(text).filter(|_| unit.is_none()) {
            text = rest;
            unit = Some(found);
        } else {
            return text
                .ends_with('.')
                .then_some((text, sign == Some('-'), unit));
        }
    }
}

fn strip_sign(text: &str) -> Option<(&str, char)> {
    let in_brackets = || text.strip_prefix('(')?.strip_suffix(')');
    // Ledgers write `12.50-`, but `18-` is an age group.
    let trailing = || {
        text.strip_suffix('-')
            .filter(|rest| rest.contains(['.', ',']))
    };
    let negative = text
        .strip_prefix(['-', '−', '–'])
        .or_else(in_brackets)
        .or_else(trailing);
    negative
        .map(|rest| (rest, '-'))
        .or_else(|| Some((text.strip_prefix('+')?, '+')))
}

fn strip_unit(text: &str) -> Option<(&str, &'static str)> {
    UNITS.iter().find_map(|&unit| {
        let rest = text
            .strip_prefix(unit)
            .or_else(|| text.strip_suffix(unit))?;
        stands_apart(unit, rest).then_some((rest, unit))
    })
}

/// The whole and the fractional part, if the text is a well-formed number with this decimal mark.
fn split_at_mark(text: &str, decimal: Decimal, may_be_grouped: bool) -> Option<(&str, &str)> {
    let (whole, fraction) = text.split_once(decimal.mark()).unwrap_or((text, ""));
    let is_whole = is_digits(whole) || (may_be_grouped && is_grouped(whole));
    (is_whole && is_digits(fraction) && whole.len() + fraction.len() > 0)
        .then_some((whole, fraction))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether digits come in thousands, as in `1,234,567`, or in the Indian way, as in `12,34,567`.
fn is_grouped(whole: &str) -> bool {
    let Some(mark) = whole
        .chars()
        .find(|letter| matches!(letter, ',' | '.' | ' ' | '\'' | '’'))
    else {
        return false;
    };
    let mut groups = whole.split(mark);
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else {
        return false;
    };
    let middles_have = |length| groups.clone().all(|group| group.len() == length);
    whole.split(mark).all(is_digits)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (middles_have(3) || (mark == ',' && first.len() <= 2 && middles_have(2)))
}
