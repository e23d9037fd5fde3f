//! Splitting text into records and fields.
//!
//! The `csv` crate would do for the quoting, but it cannot split at runs of spaces or report a quote left open, and
//! reading a number where it stands, with no search for its end, is most of this reader's speed.

use std::borrow::Cow;

use aula_base::Error;
use memchr::{memchr, memchr2, memchr3};

use super::line_ends::count_line_ends;
use crate::cell::{Decimal, tidy};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// A tab, or two spaces or more, so that a cell can hold `New York`.
    Gaps,
    /// Each line is one cell.
    None,
}

impl Separator {
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Spaces | Self::Gaps)
    }
}

/// A field as written, less its outer quotes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Field<'a> {
    pub raw: &'a str,
    pub quoted: bool,
}

impl<'a> Field<'a> {
    pub const EMPTY: Self = Self {
        raw: "",
        quoted: false,
    };

    /// The cell that the field stands for.
    pub fn cell(self) -> Cow<'a, str> {
        if self.quoted && self.raw.contains('"') {
            return Cow::Owned(tidy(unwrap(&self.raw.replace("\"\"", "\""))).into_owned());
        }
        tidy(unwrap(self.raw.trim_ascii()))
    }
}

/// Takes off `="…"`, with which exports keep a spreadsheet from changing a cell, and single quotes.
fn unwrap(text: &str) -> &str {
    let formula = || text.strip_prefix("=\"")?.strip_suffix('"');
    let single = || text.strip_prefix('\'')?.strip_suffix('\'');
    formula().or_else(single).unwrap_or(text)
}

/// A quoted field that does not end properly.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BadQuote {
    pub line: usize,
    /// The text ran out, so more of it might close the field.
    pub at_end: bool,
}

impl BadQuote {
    pub fn error(self) -> Error {
        let line = self.line;
        Error::Unreadable(format!(
            "line {line} opens a quote (\") that is not closed; close it or remove it"
        ))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    separator: Separator,
    /// The position of the next byte, and its line.
    pub at: usize,
    pub line: usize,
    /// Whether the current record has a field left.
    pub in_record: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, first_line: usize, separator: Separator) -> Self {
        Self {
            text,
            separator,
            at: 0,
            line: first_line,
            in_record: false,
        }
    }

    /// Starts the next record, if there is one.
    pub fn next_record(&mut self) -> bool {
        self.in_record = self.at < self.text.len();
        self.in_record
    }

    /// The text from `start` to here, less its line end.
    pub fn since(&self, start: usize) -> &'a str {
        self.text[start..self.at].trim_end_matches(['\r', '\n'])
    }

    /// Takes the rest of the line as it is.
    pub fn rest_of_line(&mut self) -> &'a str {
        let start = self.at;
        let end = self.line_end(self.at);
        self.finish_field(end);
        &self.text[start..end]
    }

    pub fn field(&mut self) -> Result<Field<'a>, BadQuote> {
        let start = self.after_padding(self.at);
        if self.byte(start) == Some(b'"')
            && let Some(closing) = self.closing_quote(start)?
        {
            let raw = &self.text[start + 1..closing];
            self.line += count_line_ends(raw.as_bytes());
            self.finish_field(self.after_closing_quote(closing));
            return Ok(Field { raw, quoted: true });
        }
        let rest = &self.text.as_bytes()[start..];
        let length = match self.separator {
            Separator::Byte(separator) => memchr3(separator, b'\n', b'\r', rest),
            _ => (0..rest.len()).find(|&offset| self.ends_field(start + offset)),
        };
        let end = start + length.unwrap_or(rest.len());
        self.finish_field(end);
        Ok(Field {
            raw: &self.text[start..end],
            quoted: false,
        })
    }

    /// Takes the next field if it is a bare number, and otherwise stays put. With no `decimal`, it must be whole.
    #[inline]
    pub fn plain_number(&mut self, decimal: Option<Decimal>) -> Option<f64> {
        let start = self.after_padding(self.at);
        let quoted = self.byte(start)? == b'"';
        let start = start + usize::from(quoted);
        let rest = &self.text.as_bytes()[start..];
        let (value, length) = match decimal {
            Some(Decimal::Point) => fast_float2::parse_partial(rest).ok()?,
            Some(Decimal::Comma) if quoted || self.separator != Separator::Byte(b',') => {
                with_decimal_comma(rest)?
            }
            _ => whole_number(rest)?,
        };
        let end = start + length + usize::from(quoted);
        let is_padded = matches!(rest, [b'0', b'0'..=b'9', ..]);
        if (quoted && rest.get(length) != Some(&b'"'))
            || is_padded
            || !self.ends_field(end)
            || !value.is_finite()
        {
            return None;
        }
        self.finish_field(end);
        Some(value)
    }

    /// Where the field that opens at `start` closes. `None` if the quote is only part of the text, as in `"Big" Joe`.
    fn closing_quote(&self, start: usize) -> Result<Option<usize>, BadQuote> {
        let bytes = self.text.as_bytes();
        let mut from = start + 1;
        // A backslash is ordinary text, unless the field has a `\"` that makes no sense otherwise, as databases write.
        let mut uses_escapes = false;
        while let Some(quote) = memchr(b'"', &bytes[from..]).map(|offset| from + offset) {
            let follows_backslash = bytes[quote - 1] == b'\\';
            from = quote + 1;
            if follows_backslash && uses_escapes && self.byte(from) == Some(b'"') {
                continue;
            }
            if self.byte(from) == Some(b'"') {
                from += 1;
            } else if self.ends_field(self.after_closing_quote(quote)) {
                return Ok(Some(quote));
            } else if follows_backslash {
                uses_escapes = true;
            } else {
                let on_one_line = count_line_ends(&bytes[start..quote]) == 0;
                return if on_one_line {
                    Ok(None)
                } else {
                    Err(BadQuote {
                        line: self.line,
                        at_end: false,
                    })
                };
            }
        }
        Err(BadQuote {
            line: self.line,
            at_end: true,
        })
    }

    fn after_closing_quote(&self, quote: usize) -> usize {
        if self.separator.is_blank() {
            quote + 1
        } else {
            self.after_padding(quote + 1)
        }
    }

    #[inline]
    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    #[inline]
    fn after_padding(&self, mut at: usize) -> usize {
        while self.byte(at) == Some(b' ')
            || (self.byte(at) == Some(b'\t') && self.separator != Separator::Byte(b'\t'))
        {
            at += 1;
        }
        at
    }

    fn line_end(&self, from: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text.as_bytes()[from..])
            .map_or(self.text.len(), |offset| from + offset)
    }

    #[inline]
    fn ends_field(&self, at: usize) -> bool {
        match (self.byte(at), self.separator) {
            (Some(byte), Separator::Byte(separator)) if byte == separator => true,
            (None | Some(b'\n' | b'\r'), _) => true,
            (Some(b'\t'), Separator::Spaces | Separator::Gaps)
            | (Some(b' '), Separator::Spaces) => true,
            (Some(b' '), Separator::Gaps) => matches!(self.byte(at + 1), Some(b' ' | b'\t')),
            _ => false,
        }
    }

    /// Steps over the separator or line end at `end`.
    #[inline]
    fn finish_field(&mut self, end: usize) {
        let end = if self.separator.is_blank() {
            self.after_padding(end)
        } else {
            end
        };
        match self.byte(end) {
            None => (self.at, self.in_record) = (end, false),
            Some(first @ (b'\n' | b'\r')) => {
                let is_pair = first == b'\r' && self.byte(end + 1) == Some(b'\n');
                (self.at, self.line, self.in_record) =
                    (end + 1 + usize::from(is_pair), self.line + 1, false);
            }
            Some(_) => self.at = end + usize::from(!self.separator.is_blank()),
        }
    }
}

/// The whole number at the start of `bytes`, if it is short enough to be exact, and its length.
#[inline]
fn whole_number(bytes: &[u8]) -> Option<(f64, usize)> {
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let mut size = 0u64;
    let mut length = sign;
    for digit in bytes[sign..]
        .iter()
        .take(15)
        .take_while(|byte| byte.is_ascii_digit())
    {
        size = size * 10 + u64::from(digit - b'0');
        length += 1;
    }
    (length > sign).then_some((
        if sign == 1 {
            -(size as f64)
        } else {
            size as f64
        },
        length,
    ))
}

/// The number at the start of `bytes`, and its length, read from a copy in which point and comma change places.
#[inline]
fn with_decimal_comma(bytes: &[u8]) -> Option<(f64, usize)> {
    let swapped = bytes.first_chunk::<32>()?.map(|byte| {
        if byte == b',' || byte == b'.' {
            byte ^ b',' ^ b'.'
        } else {
            byte
        }
    });
    fast_float2::parse_partial(swapped)
        .ok()
        .filter(|&(_, length)| length < swapped.len())
}
