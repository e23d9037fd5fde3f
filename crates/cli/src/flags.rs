//! The library's messages name its settings. Here they become the running command's flags.
//!
//! A message writes a setting in backticks, as `Reader::date_order` or `Reader::header_row(3)`. Its flag is the
//! method's name in kebab case, unless [`EXCEPTIONS`] says otherwise. Advice that needs a flag which the running command
//! lacks is left out.

use std::ops::Range;

use aula::workflow::Family;
use aula::{Error, Finding};

/// Settings whose flag has another name.
const EXCEPTIONS: [(&str, &str); 15] = [
    ("as_classes(false)", "quantity"),
    ("as_classes", "categorical"),
    ("balanced", "class-weight"),
    ("costs", "cost-fn"),
    ("families", "model"),
    ("hidden_layers", "hidden"),
    ("intercept(false)", "no-intercept"),
    ("k", "neighbours"),
    ("max_epochs", "max-iterations"),
    ("missing_marks", "na"),
    ("n_folds", "folds"),
    ("scale(false)", "no-scale"),
    ("scores", "score"),
    ("with_groups", "group"),
    ("with_threshold", "threshold"),
];

/// Values that the command spells otherwise than Rust.
const VALUES: [(&str, &str); 6] = [
    ("DateOrder::DayFirst", "dmy"),
    ("DateOrder::MonthFirst", "mdy"),
    ("DateOrder::YearFirst", "ymd"),
    ("Missing::Drop", "drop"),
    ("Missing::Impute", "impute"),
    ("true", ""),
];

/// What divides a message into parts that can be left out, from the largest parts down.
const SEPARATORS: [&str; 5] = [". ", "; ", ", or ", " or ", ", "];

/// The flags of the running command.
#[derive(Default)]
pub struct Flags {
    names: Vec<String>,
}

impl Flags {
    pub fn of(command: &clap::Command) -> Self {
        let names = command.get_arguments().filter_map(clap::Arg::get_long);
        Self {
            names: names.map(String::from).collect(),
        }
    }

    /// A message of the library, in the command's terms.
    pub fn rewrite(&self, message: &str) -> String {
        let mut message = self.without_useless_advice(message);
        for mention in mentions(&message).iter().rev() {
            if self.has(&mention.flag) {
                message.replace_range(mention.place.clone(), &mention.as_typed());
            }
        }
        message
    }

    pub fn rewrite_findings(&self, findings: &mut [Finding]) {
        for finding in findings {
            finding.message = self.rewrite(&finding.message);
        }
    }

    /// An error of the library, in the command's terms.
    pub fn explain(&self, error: &Error) -> String {
        let message = match error {
            Error::NoRows => {
                "there are no rows to work on; `aula inspect` shows how the file is read".into()
            }
            Error::TooManyFolds {
                folds,
                unit,
                available,
            } if self.has("folds") => {
                format!(
                    "{folds} folds need at least {folds} {unit}, and there are {available}; lower --folds"
                )
            }
            Error::InvalidSetting {
                name,
                value,
                expected,
            } if self.has(&flag_of(name)) => {
                format!("--{} is {value}; set it to {expected}", flag_of(name))
            }
            other => other.to_string(),
        };
        self.rewrite(&message)
    }

    fn has(&self, flag: &str) -> bool {
        self.names.iter().any(|name| name == flag)
    }

    fn without_useless_advice(&self, message: &str) -> String {
        let Some(mut kept) = self.useful_part(message, &SEPARATORS) else {
            return message.into();
        };
        if message.ends_with('.') && !kept.ends_with('.') {
            kept.push('.');
        }
        kept
    }

    /// `text` without the parts that need an absent flag, or `None` if nothing of use is left.
    fn useful_part(&self, text: &str, separators: &[&str]) -> Option<String> {
        let named = mentions(text);
        if named.iter().all(|mention| self.has(&mention.flag)) {
            return Some(text.into());
        }
        let (&separator, finer) = separators.split_first()?;
        // A short "or" or a comma divides alternatives only where one of them is a flag to keep.
        let is_fine = matches!(separator, " or " | ", ");
        if is_fine && !named.iter().any(|mention| self.has(&mention.flag)) {
            return None;
        }
        let kept: Vec<String> = split_outside_backticks(text, separator)
            .into_iter()
            .filter_map(|part| self.useful_part(part, finer))
            .collect();
        // "give A or B" loses its verb with A, so B moves into A's place.
        let lead = &text[..named[0].place.start];
        match kept.first()? {
            first if is_fine && first.starts_with('`') => {
                Some(format!("{lead}{}", kept.join(separator)))
            }
            _ => Some(kept.join(separator)),
        }
    }
}

/// A setting that a message names.
struct Mention {
    /// Its bytes in the message, with the backticks.
    place: Range<usize>,
    /// Its flag, without the dashes.
    flag: String,
    /// Its value as the command takes it, which may be empty.
    value: String,
}

impl Mention {
    /// Reads `Type::setting` or `Type::setting(value)`, which starts at the backtick at `start`.
    fn at(message: &str, start: usize) -> Option<Self> {
        let (code, _) = message[start + 1..].split_once('`')?;
        let (type_name, call) = code.split_once("::")?;
        let (method, argument) = match call.split_once('(') {
            Some((method, rest)) => (method, rest.strip_suffix(')')?),
            None => (call, ""),
        };
        let is_setting = is_word(type_name, char::is_ascii_uppercase)
            && is_word(method, char::is_ascii_lowercase);
        if !is_setting {
            return None;
        }
        let (flag, value) = match exception(call) {
            Some(flag) => (flag.into(), String::new()),
            None => (flag_of(method), value_of(argument)),
        };
        Some(Self {
            place: start..start + code.len() + 2,
            flag,
            value,
        })
    }

    fn as_typed(&self) -> String {
        let Self { flag, value, .. } = self;
        if value.is_empty() {
            return format!("--{flag}");
        }
        // A value that starts with a dash, or is optional, has to be joined to its flag.
        let joint = if value.starts_with('-') || value == "false" {
            '='
        } else {
            ' '
        };
        let value = shlex::try_quote(value).unwrap_or(value.into());
        format!("--{flag}{joint}{value}")
    }
}

/// The settings that a message names, in order. Backticks are not paired off, since a user's text may hold a lone one.
fn mentions(message: &str) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for (start, _) in message.match_indices('`') {
        if found.last().is_none_or(|last| start >= last.place.end) {
            found.extend(Mention::at(message, start));
        }
    }
    found
}

fn is_word(text: &str, can_start: fn(&char) -> bool) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    text.starts_with(|first| can_start(&first)) && text.chars().all(is_allowed)
}

fn exception(setting: &str) -> Option<&'static str> {
    let (_, flag) = EXCEPTIONS.iter().find(|(name, _)| *name == setting)?;
    Some(flag)
}

fn flag_of(method: &str) -> String {
    exception(method).map_or_else(|| method.to_lowercase().replace('_', "-"), String::from)
}

/// A Rust argument, such as `["a", "b"]` or `','`, as the command takes it.
fn value_of(argument: &str) -> String {
    if let Some((_, value)) = VALUES.iter().find(|(rust, _)| *rust == argument) {
        return (*value).into();
    }
    let list = within(argument, '[', ']').unwrap_or(argument);
    match within(list, '"', '"').or(within(list, '\'', '\'')) {
        Some(texts) => texts.replace("\", \"", ","),
        None => list.split(", ").map(item_of).collect::<Vec<_>>().join(","),
    }
}

/// A kind of model by its name in `--model`, and any other item as it is.
fn item_of(item: &str) -> &str {
    let is_meant = |family: &Family| item == format!("Family::{family:?}");
    Family::built_in()
        .find(is_meant)
        .map_or(item, |family| family.name())
}

fn within(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn split_outside_backticks<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (position, _) in text.match_indices(separator) {
        if text[..position].matches('`').count().is_multiple_of(2) {
            parts.push(&text[start..position]);
            start = position + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use aula_base::wording::quoted;

    use super::*;

    fn rewrite(message: &str) -> String {
        let names = [
            "na",
            "date-order",
            "decimal",
            "categorical",
            "group",
            "keep-all-rows",
            "model",
        ];
        Flags {
            names: names.map(String::from).into(),
        }
        .rewrite(message)
    }

    #[test]
    fn a_setting_becomes_its_flag() {
        for (setting, flag) in [
            ("`Reader::date_order`", "--date-order"),
            (
                "`Reader::date_order(DateOrder::DayFirst)`",
                "--date-order dmy",
            ),
            ("`Reader::missing_marks([\"-200\"])`", "--na=-200"),
            ("`Reader::na([\"a\", \"b\"])`", "--na 'a,b'"),
            ("`Reader::decimal('.')`", "--decimal ."),
            ("`Reader::keep_all_rows()`", "--keep-all-rows"),
            (
                "`ColumnChoice::group(\"ward (old)\")`",
                "--group 'ward (old)'",
            ),
            ("`Scoring::as_classes(true)`", "--categorical"),
            ("`Study::families([Family::RbfSvm])`", "--model rbf-svm"),
        ] {
            assert_eq!(
                rewrite(&format!("give {setting}.")),
                format!("give {flag}.")
            );
        }
    }

    #[test]
    fn a_users_text_stays_as_it_is() {
        for cell in [
            "Reader::na",
            "ColumnChoice::drop",
            "a `Reader::na` b",
            "it`s",
            "a; b. c",
        ] {
            let cause = format!("line 2 has {}", quoted(cell));
            assert_eq!(
                rewrite(&format!("{cause}; give `Reader::na`")),
                format!("{cause}; give --na")
            );
        }
    }

    #[test]
    fn advice_that_needs_an_absent_flag_is_left_out() {
        for (message, useful) in [
            ("Odd; if it is a code, give `ColumnChoice::drop`.", "Odd."),
            ("Odd. Give `ColumnChoice::drop`. Or not.", "Odd. Or not."),
            (
                "odd; correct it, or name it in `ColumnChoice::drop`",
                "odd; correct it",
            ),
            (
                "odd; if so, give `ColumnChoice::categorical` or `ColumnChoice::drop`",
                "odd; if so, give --categorical",
            ),
            (
                "odd; if so, give `ColumnChoice::drop` or `ColumnChoice::categorical`",
                "odd; if so, give --categorical",
            ),
            (
                "odd; correct it, give `Reader::na`, or name it in `Study::a` or `Study::b`",
                "odd; correct it, give --na",
            ),
        ] {
            assert_eq!(rewrite(message), useful);
        }
    }
}
