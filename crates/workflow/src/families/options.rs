//! The options of learners, and the values that a user or a search gives them.
//!
//! An option that several families share is defined here. One that a single family takes is in that family's file.

/// An option of one or more families. The command's flag is its name, after two dashes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ModelOption {
    /// Its name, in kebab case.
    pub name: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// The values that it takes.
    pub kind: ValueKind,
    /// Its line in the command's help.
    pub help: &'static str,
    /// What one family does without it, in words. It is empty if that goes without saying.
    pub default: &'static str,
    /// Options of one group exclude each other.
    pub group: Option<&'static str>,
}

/// The values that an option takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ValueKind {
    /// None: it is given or not.
    Switch,
    /// A number above 0.
    Positive,
    /// A number, 0 or more.
    NonNegative,
    /// A number from 0 to 1.
    Fraction,
    /// A whole number from 1 to this one.
    Count(usize),
    /// Several such whole numbers.
    Counts(usize),
    /// One of these words.
    Word(&'static [&'static str]),
    /// The name of one column.
    Column,
    /// The names of some columns.
    Columns,
}

impl ModelOption {
    pub(super) const fn new(name: &'static str, kind: ValueKind, help: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            kind,
            help,
            default: "",
            group: None,
        }
    }

    pub(super) const fn by_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    pub(super) const fn also_named(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn in_group(self, group: &'static str) -> Self {
        Self {
            group: Some(group),
            ..self
        }
    }
}

pub(super) const LAMBDA: ModelOption = ModelOption::new(
    "lambda",
    ValueKind::NonNegative,
    "The penalty, as λ in mean loss + λ‖w‖²",
)
.in_group("penalty");

pub(super) const C: ModelOption = ModelOption::new(
    "c",
    ValueKind::Positive,
    "The penalty, as C = 1/(2nλ) for n rows; larger is weaker",
)
.in_group("penalty");

pub(super) const ALPHA: ModelOption = ModelOption::new(
    "alpha",
    ValueKind::NonNegative,
    "The penalty, as scikit-learn's alpha for the same model; for ridge, α = nλ",
)
.in_group("penalty");

pub(super) const NO_INTERCEPT: ModelOption =
    ModelOption::new("no-intercept", ValueKind::Switch, "Fit no intercept");

/// Trees never scale, so they honour it too.
pub(super) const NO_SCALE: ModelOption = ModelOption::new(
    "no-scale",
    ValueKind::Switch,
    "Do not standardise the columns; coefficients are in the file's units either way",
);

pub(super) const MAX_ITERATIONS: ModelOption = ModelOption::new(
    "max-iterations",
    ValueKind::Count(1_000_000_000),
    "The solver's most iterations, or a network's epochs",
);

pub(super) const EPSILON: ModelOption = ModelOption::new(
    "epsilon",
    ValueKind::NonNegative,
    "For a quantity, the largest error that costs nothing",
);

pub(super) const SCALE_TARGET: ModelOption = ModelOption::new(
    "scale-target",
    ValueKind::Switch,
    "For a quantity, measure C and epsilon in standard deviations of the target",
);

pub(super) const EXPOSURE: ModelOption = ModelOption::new(
    "exposure",
    ValueKind::Column,
    "A column that the target is in proportion to, such as years of cover; new rows need it too",
);

pub(super) const MAX_DEPTH: ModelOption = ModelOption::new(
    "max-depth",
    ValueKind::Count(1_000_000),
    "The most splits from root to leaf",
);

pub(super) const MIN_LEAF: ModelOption = ModelOption::new(
    "min-leaf",
    ValueKind::Count(1_000_000_000),
    "The fewest rows in a leaf",
);

pub(super) const TREES: ModelOption =
    ModelOption::new("trees", ValueKind::Count(10_000), "How many trees");

/// The value of an option.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A switch that was given.
    On,
    /// A number, whole or not.
    Number(f64),
    /// Several whole numbers.
    Counts(Vec<usize>),
    /// A word, or the names of some columns.
    Words(Vec<String>),
}

/// The options that were given, and what else a learner is made from.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// The seed of the learner's random choices.
    pub seed: u32,
    /// Whether the positive one of two classes is the first in sorted order.
    pub first_class_is_positive: bool,
    /// The training rows' total weight, which links the three spellings of a penalty.
    total_weight: f64,
    values: Vec<(&'static str, Value)>,
}

impl Settings {
    /// Settings in which no option is given.
    pub fn new(seed: u32, total_weight: f64) -> Self {
        Self {
            seed,
            first_class_is_positive: false,
            total_weight,
            values: Vec::new(),
        }
    }

    /// Gives an option its value.
    #[must_use]
    pub fn with(mut self, option: ModelOption, value: Value) -> Self {
        self.values.push((option.name, value));
        self
    }

    /// Whether a learner that depends on the columns' units should have them standardised.
    pub fn scales(&self) -> bool {
        !self.has(NO_SCALE)
    }

    /// The column of exposures, which must be among the features.
    pub fn exposure(&self) -> Option<&str> {
        self.words(EXPOSURE).first().map(String::as_str)
    }

    pub(super) fn has(&self, option: ModelOption) -> bool {
        self.value(option).is_some()
    }

    pub(super) fn number(&self, option: ModelOption) -> Option<f64> {
        match self.value(option)? {
            Value::Number(number) => Some(*number),
            Value::On | Value::Counts(_) | Value::Words(_) => None,
        }
    }

    pub(super) fn count(&self, option: ModelOption) -> Option<usize> {
        self.number(option).map(|number| number as usize)
    }

    pub(super) fn counts(&self, option: ModelOption) -> Option<Vec<usize>> {
        match self.value(option)? {
            Value::Counts(counts) => Some(counts.clone()),
            Value::On | Value::Number(_) | Value::Words(_) => None,
        }
    }

    pub(super) fn words(&self, option: ModelOption) -> &[String] {
        match self.value(option) {
            Some(Value::Words(words)) => words,
            Some(Value::On | Value::Number(_) | Value::Counts(_)) | None => &[],
        }
    }

    /// The penalty as α, in whichever spelling it came.
    pub(super) fn alpha(&self) -> Option<f64> {
        let from_lambda = self.number(LAMBDA).map(|lambda| self.total_weight * lambda);
        let from_c = self.number(C).map(|c| 0.5 / c);
        self.number(ALPHA).or(from_lambda).or(from_c)
    }

    /// Whether a penalty above 0 was given.
    pub(super) fn has_penalty(&self) -> bool {
        self.alpha().is_some_and(|alpha| alpha > 0.0)
    }

    /// Refuses the first of these options that was given, since this `learner` would ignore it.
    pub(super) fn refuse(&self, options: &[ModelOption], learner: &str) -> aula_base::Result<()> {
        match options.iter().find(|&&option| self.has(option)) {
            Some(option) => Err(aula_base::Error::Unsupported(format!(
                "`Settings::{}` does not apply to {learner}; leave it out",
                option.name.replace('-', "_")
            ))),
            None => Ok(()),
        }
    }

    fn value(&self, option: ModelOption) -> Option<&Value> {
        let (_, value) = self.values.iter().find(|(name, _)| *name == option.name)?;
        Some(value)
    }
}

/// Lets a chain of setters skip those whose option was not given.
pub trait Given: Sized {
    /// Applies `set` if there is a value.
    fn given<V>(self, value: Option<V>, set: impl FnOnce(Self, V) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}
