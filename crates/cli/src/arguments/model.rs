//! `--model`, and the options that go with it.

use aula::Class;
use aula::workflow::Family;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::general::General;
use super::model_options::{ModelOptions, option_of};
use super::values;
use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct Model {
    /// The kind of model
    #[arg(long = "model", value_name = "NAME", value_parser = family_parser())]
    pub family: Family,
    /// Add the columns' powers and products up to this degree
    #[arg(long, value_name = "N", value_parser = values::count::<1, 50>, default_value_t = 1)]
    pub degree: usize,
    /// Weight the rows so that each class counts the same
    #[arg(long, value_name = "HOW")]
    pub class_weight: Option<ClassWeight>,
    /// The lowest score that counts as positive [default: a probability of 0.5, or 0 for SVMs]
    #[arg(long, value_name = "X", value_parser = values::finite, allow_negative_numbers = true)]
    pub threshold: Option<f64>,
    #[command(flatten)]
    pub options: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ClassWeight {
    Balanced,
}

/// Parses a family's name, and lists the families in the help.
pub fn family_parser() -> impl TypedValueParser<Value = Family> {
    let listed = |family: Family| {
        let only = match (family.suits(true), family.suits(false)) {
            (Ok(()), Ok(())) => "",
            (Ok(()), Err(_)) => " (for classes)",
            (Err(_), _) => " (for a quantity)",
        };
        PossibleValue::new(family.name()).help(format!("{}{only}", family.description().help))
    };
    PossibleValuesParser::new(Family::built_in().map(listed)).try_map(|name| name.parse::<Family>())
}

impl Model {
    /// The options for classes, and whether each was given.
    pub fn for_classes(&self, names_positive: bool) -> [(&'static str, bool); 3] {
        [
            ("--positive", names_positive),
            ("--class-weight", self.class_weight.is_some()),
            ("--threshold", self.threshold.is_some()),
        ]
    }

    /// Refuses, before any file is read, an option that the family would ignore or a value that it cannot take.
    pub fn check(&self, names_positive: bool, general: &General) -> Result<(), Failure> {
        for name in self.options.names() {
            self.refuse_unless(&format!("--{name}"), |family| {
                option_of(family, name).is_some()
            })?;
        }
        for (flag, is_given) in self.for_classes(names_positive) {
            if is_given {
                self.refuse_unless(flag, |family| family.suits(true).is_ok())?;
            }
        }
        let settings = self.options.settings(general.seed, 1.0);
        let for_classes = self.family.learner::<Class>(&settings).map(drop);
        let for_quantity = self.family.learner::<f64>(&settings).map(drop);
        // The task is not known yet, so it is enough that the settings suit one.
        let made = if self.family.suits(true).is_ok() {
            for_quantity.or(for_classes)
        } else {
            for_quantity
        };
        made.map_err(|error| Failure::Usage(general.flags.explain(&error)))
    }

    fn refuse_unless(
        &self,
        flag: &str,
        applies_to: impl Fn(Family) -> bool,
    ) -> Result<(), Failure> {
        if applies_to(self.family) {
            return Ok(());
        }
        let families = Family::built_in().filter(|&family| applies_to(family));
        let names: Vec<&str> = families.map(Family::name).collect();
        Err(Failure::Usage(format!(
            "{flag} does not apply to --model {}; it is for {}",
            self.family.name(),
            names.join(", ")
        )))
    }
}
