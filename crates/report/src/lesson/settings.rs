//! What can be changed in a lesson, and reading it from a command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use aula_base::{Class, Dataset, Error, Result, Target, find_name};
use aula_plots::Language;
use clap::{Arg, ArgMatches, value_parser};

use super::own_data::{DataShape, OwnData, Request, Rows};

/// A number that a lesson's command line can change.
#[derive(Debug, Clone)]
pub(super) struct Setting {
    pub name: &'static str,
    pub usual: f64,
    pub range: RangeInclusive<f64>,
    pub is_whole: bool,
}

impl Setting {
    pub fn argument(&self, help: &str) -> Arg {
        let setting = self.clone();
        let values = self.values_in_words();
        Arg::new(self.name)
            .long(self.name)
            .value_name(if self.is_whole { "N" } else { "X" })
            .help(format!("{help} [{values}; default: {}]", self.usual))
            .allow_negative_numbers(true)
            .value_parser(move |text: &str| setting.parse(text))
    }

    /// A decimal comma is welcome, since two of the three languages write one.
    fn parse(&self, text: &str) -> std::result::Result<f64, String> {
        let value = if self.is_whole {
            text.parse::<u32>().ok().map(f64::from)
        } else {
            text.replace(',', ".").parse().ok()
        };
        value
            .filter(|value| self.range.contains(value))
            .ok_or_else(|| format!("give {}", self.values_in_words()))
    }

    fn values_in_words(&self) -> String {
        let kind = if self.is_whole {
            "whole number"
        } else {
            "number"
        };
        format!(
            "a {kind} from {} to {}",
            self.range.start(),
            self.range.end()
        )
    }
}

/// The settings of one run of an [`Example`](crate::Example).
#[derive(Debug, Clone)]
pub struct Settings {
    pub(super) language: Language,
    pub(super) values: Vec<(Setting, f64)>,
    pub(super) own_data: Option<OwnData>,
}

impl Settings {
    pub(super) fn read(
        arguments: &ArgMatches,
        settings: &[Setting],
        shape: Option<&DataShape>,
    ) -> Result<Self> {
        let value = |setting: &Setting| {
            let given = arguments.get_one::<f64>(setting.name).copied();
            (setting.clone(), given.unwrap_or(setting.usual))
        };
        Ok(Self {
            language: language(arguments).unwrap_or_default(),
            values: settings.iter().map(value).collect(),
            own_data: own_data(arguments, shape)?,
        })
    }

    /// The value of a setting that [`Example::number`](crate::Example::number) declared.
    pub fn number(&self, name: &str) -> Result<f64> {
        Ok(self.find(name)?.1)
    }

    /// The value of a setting that [`Example::count`](crate::Example::count) declared.
    pub fn count(&self, name: &str) -> Result<usize> {
        Ok(self.number(name)? as usize)
    }

    /// Whether a setting has another value than the lecture's.
    pub fn is_changed(&self, name: &str) -> Result<bool> {
        let (setting, value) = self.find(name)?;
        Ok(*value != setting.usual)
    }

    /// Whether `--data` gave a table.
    pub fn has_own_data(&self) -> bool {
        self.own_data.is_some()
    }

    /// Whether the data and every setting are the lecture's. Only then are the figures compared with its own.
    pub fn are_usual(&self) -> bool {
        let is_usual = |(setting, value): &(Setting, f64)| *value == setting.usual;
        !self.has_own_data() && self.values.iter().all(is_usual)
    }

    /// The rows of `--data`, shuffled, for a lesson on classes.
    pub fn classes(&self) -> Option<Dataset<Class>> {
        match &self.own_data.as_ref()?.rows {
            Rows::Classes(data) => Some(data.clone()),
            Rows::Quantity(_) => None,
        }
    }

    /// The rows of `--data`, shuffled, for a lesson on a quantity.
    pub fn quantities(&self) -> Option<Dataset<f64>> {
        match &self.own_data.as_ref()?.rows {
            Rows::Quantity(data) => Some(data.clone()),
            Rows::Classes(_) => None,
        }
    }

    /// The first rows, as many as the setting `name` says, and the rest.
    ///
    /// The first part is at most 70% of the rows. The lecture's value is cut down to that, and a given one is refused.
    pub fn split<T: Target>(
        &self,
        name: &str,
        data: &Dataset<T>,
    ) -> Result<(Dataset<T>, Dataset<T>)> {
        let count = self.count(name)?;
        let most = data.n_rows() * 7 / 10;
        if count > most && self.is_changed(name)? {
            let expected = format!("{most} or less, to leave rows for the test");
            return Err(Error::setting(&format!("--{name}"), count, expected));
        }
        data.split_at(count.min(most))
    }

    fn find(&self, name: &str) -> Result<&(Setting, f64)> {
        let names: Vec<&str> = self
            .values
            .iter()
            .map(|(setting, _)| setting.name)
            .collect();
        Ok(&self.values[find_name("setting", name, &names)?])
    }
}

pub(super) fn language_argument() -> Arg {
    Arg::new("language")
        .long("language")
        .value_name("CODE")
        .value_parser(Language::ALL.map(|language| language.code()))
        .help("English, Spanish or Catalan; the last two go under charts/es/ and charts/ca/")
}

pub(super) fn language(arguments: &ArgMatches) -> Option<Language> {
    let code = arguments.get_one::<String>("language")?;
    (Language::ALL.into_iter()).find(|language| language.code() == code)
}

/// A lesson with no `shape` still knows these, so that it can say why it refuses them.
pub(super) fn data_arguments(shape: Option<&DataShape>) -> [Arg; 4] {
    let features = shape.map(DataShape::features_in_words).unwrap_or_default();
    let target = match shape {
        Some(DataShape::TwoClasses(_)) => "two classes",
        Some(DataShape::Classes(_)) => "classes",
        Some(DataShape::Quantity(_)) | None => "a quantity",
    };
    let option = |name: &'static str, value: &'static str| {
        let argument = Arg::new(name).long(name).value_name(value);
        argument.hide(shape.is_none())
    };
    [
        option("data", "FILE")
            .value_parser(value_parser!(PathBuf))
            .help(format!("Your own table, with {features}")),
        option("target", "COL")
            .requires("data")
            .help(format!("Its column to predict, which holds {target}")),
        option("features", "A,B")
            .requires("data")
            .value_delimiter(',')
            .help("Its columns to predict from [default: every numeric one]"),
        option("positive", "LABEL")
            .requires("data")
            .hide(!matches!(shape, Some(DataShape::TwoClasses(_))))
            .help("Its positive class [default: yes, true, 1 and their like, or else the rarer]"),
    ]
}

fn own_data(arguments: &ArgMatches, shape: Option<&DataShape>) -> Result<Option<OwnData>> {
    let Some(file) = arguments.get_one::<PathBuf>("data") else {
        return Ok(None);
    };
    let refusal = |message: &str| Error::Unsupported(message.into());
    let shape = shape.ok_or_else(|| {
        refusal("this lesson rests on cases of its own, so it takes no table; leave out --data, or try another lesson")
    })?;
    let target = (arguments.get_one::<String>("target"))
        .ok_or_else(|| refusal("a table needs a column to predict; name it with --target"))?;
    let positive = arguments.get_one::<String>("positive").cloned();
    if positive.is_some() && !matches!(shape, DataShape::TwoClasses(_)) {
        return Err(refusal(
            "this lesson has no positive class; leave out --positive",
        ));
    }
    let features = arguments.get_many::<String>("features");
    let request = Request {
        file: file.clone(),
        target: target.clone(),
        features: features.into_iter().flatten().cloned().collect(),
        positive,
    };
    OwnData::read(&request, shape).map(Some)
}
