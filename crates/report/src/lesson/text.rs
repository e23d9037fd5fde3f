//! A lesson's messages in one language, from Fluent files, and the values that fill their slots.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use aula_base::{Error, Result};
use aula_plots::Language;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

type Bundle = FluentBundle<FluentResource>;

/// The signs that mean something in a message. A slot's value must not bring any in.
const MARKUP: [char; 5] = ['$', '`', '*', '|', '@'];
/// The start of Unicode's private use area, where those signs wait until the markup has been read.
const PRIVATE_USE: u32 = 0xE000;

/// A value for a message's slot.
#[derive(Debug, Clone)]
pub(super) enum Slot {
    /// A small whole number, on which a message can choose a plural.
    Count(u16),
    /// Anything else, as it is to be shown.
    Text(String),
}

#[derive(Clone)]
pub(super) struct Text {
    pub language: Language,
    /// A bundle never changes once it is made, so a panic cannot leave it half updated.
    bundle: Arc<AssertUnwindSafe<Bundle>>,
    slots: BTreeMap<String, Slot>,
}

impl Text {
    /// Only the words that every page has, such as "Contents".
    pub fn of_page(language: Language) -> Self {
        Self::new(language, page_bundle(language))
    }

    /// The page's words, and those of the language's file in each folder. A later folder's message replaces an earlier one's.
    pub fn read(language: Language, folders: &[&Path]) -> Result<Self> {
        let mut bundle = page_bundle(language);
        for folder in folders {
            let path = folder.join(format!("{}.ftl", language.code()));
            bundle.add_resource_overriding(parse(&path)?);
        }
        Ok(Self::new(language, bundle))
    }

    fn new(language: Language, bundle: Bundle) -> Self {
        Self {
            language,
            bundle: Arc::new(AssertUnwindSafe(bundle)),
            slots: BTreeMap::new(),
        }
    }

    pub fn set(&mut self, name: &str, value: Slot) {
        self.slots.insert(name.into(), value);
    }

    /// The same text with one more slot filled.
    pub fn with(&self, name: &str, value: impl ToString) -> Self {
        let mut text = self.clone();
        text.set(name, Slot::Text(value.to_string()));
        text
    }

    /// A slot's value as it is shown.
    pub fn slot(&self, name: &str) -> Option<String> {
        self.slots.get(name).map(|slot| match slot {
            Slot::Count(count) => count.to_string(),
            Slot::Text(text) => text.clone(),
        })
    }

    /// A message, or its attribute as in `chart-roc.title`, with its markup still to be read. `None` if there is none.
    pub fn find(&self, id: &str) -> Result<Option<String>> {
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => (self.bundle.get_message(message))
                .and_then(|message| message.get_attribute(attribute))
                .map(|attribute| attribute.value()),
            None => (self.bundle.get_message(id)).and_then(|message| message.value()),
        };
        let Some(pattern) = pattern else {
            return Ok(None);
        };
        let arguments = self.arguments();
        let mut errors = Vec::new();
        let message = (self.bundle).format_pattern(pattern, Some(&arguments), &mut errors);
        match errors.first() {
            Some(cause) => Err(self.fault(id, cause)),
            None => Ok(Some(message.into_owned())),
        }
    }

    /// A message that must exist, with its markup still to be read.
    pub fn message(&self, id: &str) -> Result<String> {
        self.find(id)?
            .ok_or_else(|| self.fault(id, "it is missing"))
    }

    /// A message that has no markup, on one line.
    pub fn words(&self, id: &str) -> Result<String> {
        Ok(as_words(&self.message(id)?))
    }

    /// One of the page's own words. They are compiled in, and a test finds each in every language.
    pub fn label(&self, id: &str) -> String {
        self.words(&format!("page-{id}"))
            .unwrap_or_else(|fault| fault.to_string())
    }

    /// The error for a message that cannot be used.
    pub fn fault(&self, id: &str, cause: impl fmt::Display) -> Error {
        let code = self.language.code();
        Error::InvalidData(format!(
            "the message `{id}` cannot be used: {cause}; correct the lesson's {code}.ftl"
        ))
    }

    fn arguments(&self) -> FluentArgs<'_> {
        let mut arguments = FluentArgs::new();
        for (name, slot) in &self.slots {
            let value = match slot {
                Slot::Count(count) => FluentValue::from(*count),
                Slot::Text(text) => FluentValue::from(escape(text)),
            };
            arguments.set(name.as_str(), value);
        }
        arguments
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Text"))
            .field("language", &self.language)
            .finish_non_exhaustive()
    }
}

/// A text file, with the same line ends on every system.
pub(super) fn read_file(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::io("read", path, &cause))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// A piece of a message as plain text on one line.
pub(super) fn as_words(piece: &str) -> String {
    unescape(&piece.trim().replace('\n', " "))
}

/// Brings back the signs that a slot's value had.
pub(super) fn unescape(text: &str) -> String {
    let restored = |letter| MARKUP.into_iter().find(|&sign| hidden(sign) == letter);
    text.chars()
        .map(|letter| restored(letter).unwrap_or(letter))
        .collect()
}

fn escape(text: &str) -> String {
    let escaped = |letter: char| match letter {
        sign if MARKUP.contains(&sign) => hidden(sign),
        control if control.is_control() => ' ',
        other => other,
    };
    text.chars().map(escaped).collect()
}

fn hidden(sign: char) -> char {
    char::from_u32(PRIVATE_USE + u32::from(sign)).unwrap_or(sign)
}

fn parse(path: &Path) -> Result<FluentResource> {
    FluentResource::try_new(read_file(path)?).map_err(|(resource, errors)| {
        let error = &errors[0];
        let before = resource.source().bytes().take(error.pos.start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Unreadable(format!(
            "{}, line {line}: {error}; correct its Fluent syntax",
            path.display()
        ))
    })
}

fn page_bundle(language: Language) -> Bundle {
    let source = match language.code() {
        "es" => include_str!("words/es.ftl"),
        "ca" => include_str!("words/ca.ftl"),
        _ => include_str!("words/en.ftl"),
    };
    let locale: unic_langid::LanguageIdentifier = language.code().parse().unwrap_or_default();
    let mut bundle = FluentBundle::new_concurrent(vec![locale]);
    bundle.set_use_isolating(false);
    let words = FluentResource::try_new(source.into()).unwrap_or_else(|(readable, _)| readable);
    bundle.add_resource_overriding(words);
    bundle
}
