//! The flags of every family's options, made from their descriptions.

use aula::workflow::Family;
use aula::workflow::families::{ModelOption, Settings, Value, ValueKind};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::values;

/// The options that were given, with their values.
pub struct ModelOptions(Vec<(ModelOption, Value)>);

impl ModelOptions {
    /// The settings of a learner for rows of this total weight.
    pub fn settings(&self, seed: u32, total_weight: f64) -> Settings {
        let mut settings = Settings::new(seed, total_weight);
        for (option, value) in &self.0 {
            settings = settings.with(*option, value.clone());
        }
        settings
    }

    /// The names of the options that were given.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(option, _)| option.name)
    }
}

/// A family's own form of an option, if it takes it.
pub fn option_of(family: Family, name: &str) -> Option<&'static ModelOption> {
    family
        .description()
        .options
        .iter()
        .find(|option| option.name == name)
}

/// Each option once, in the order of the families.
fn every_option() -> Vec<ModelOption> {
    let mut all: Vec<ModelOption> = Vec::new();
    for option in Family::ALL
        .iter()
        .flat_map(|family| family.description().options)
    {
        if all.iter().all(|known| known.name != option.name) {
            all.push(*option);
        }
    }
    all
}

fn flag(option: ModelOption) -> Arg {
    let flag = Arg::new(option.name)
        .long(option.name)
        .visible_aliases(option.aliases.iter().copied())
        .groups(option.group)
        .help(format!(
            "{} ({})",
            option.help,
            families_and_defaults(option.name)
        ));
    let number = |flag: Arg| flag.value_name("X").allow_negative_numbers(true);
    let up_to = |most| move |text: &str| values::count_within(text, 1, most);
    match option.kind {
        ValueKind::Switch => flag.action(ArgAction::SetTrue),
        ValueKind::Positive => number(flag).value_parser(values::positive),
        ValueKind::NonNegative => number(flag).value_parser(values::non_negative),
        ValueKind::Fraction => number(flag).value_parser(values::fraction),
        ValueKind::Count(most) => flag.value_name("N").value_parser(up_to(most)),
        ValueKind::Counts(most) => flag
            .value_name("A,B")
            .value_parser(up_to(most))
            .value_delimiter(',')
            .action(ArgAction::Append),
        ValueKind::Word(words) => flag
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(words)),
        ValueKind::Column => flag.value_name("COL"),
        ValueKind::Columns => flag
            .value_name("A,B")
            .value_parser(values::list)
            .action(ArgAction::Append),
    }
}

/// `tree, forest: by default 1; boosting: by default 20`.
fn families_and_defaults(name: &str) -> String {
    let mut by_default: Vec<(&str, Vec<&str>)> = Vec::new();
    for &family in Family::ALL {
        let Some(option) = option_of(family, name) else {
            continue;
        };
        match by_default
            .iter_mut()
            .find(|(default, _)| *default == option.default)
        {
            Some((_, families)) => families.push(family.name()),
            None => by_default.push((option.default, vec![family.name()])),
        }
    }
    let describe = |(default, families): &(&str, Vec<&str>)| match *default {
        "" => families.join(", "),
        default => format!("{}: by default {default}", families.join(", ")),
    };
    by_default
        .iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join("; ")
}

fn value(option: ModelOption, matches: &ArgMatches) -> Option<Value> {
    let name = option.name;
    match option.kind {
        ValueKind::Switch => matches.get_flag(name).then_some(Value::On),
        ValueKind::Positive | ValueKind::NonNegative | ValueKind::Fraction => {
            Some(Value::Number(*matches.get_one(name)?))
        }
        ValueKind::Count(_) => Some(Value::Number(*matches.get_one::<usize>(name)? as f64)),
        ValueKind::Counts(_) => Some(Value::Counts(matches.get_many(name)?.copied().collect())),
        ValueKind::Word(_) | ValueKind::Column => {
            Some(Value::Words(matches.get_many(name)?.cloned().collect()))
        }
        ValueKind::Columns => {
            let lists = matches.get_many::<values::List>(name)?;
            Some(Value::Words(
                lists.flat_map(|list| list.0.clone()).collect(),
            ))
        }
    }
}

impl Args for ModelOptions {
    fn augment_args(command: Command) -> Command {
        command.args(every_option().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ModelOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option| Some((option, value(option, matches)?));
        Ok(Self(every_option().into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
