//! A chart's text. It stays in parts until the chart is drawn, so that its language can be chosen last.

use crate::Language;

/// Some of aula's own words, in English, Spanish and Catalan. Each `{}` is a slot for a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Phrase(pub [&'static str; 3]);

impl Phrase {
    /// The phrase with its slots filled, in order.
    pub fn with<const N: usize>(self, values: [Text; N]) -> Text {
        Text::Phrase(self, values.into())
    }

    pub fn in_language(self, language: Language) -> &'static str {
        let [english, spanish, catalan] = self.0;
        match language {
            Language::English => english,
            Language::Spanish => spanish,
            Language::Catalan => catalan,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Text {
    /// The user's own words, which are never translated.
    Given(String),
    /// A number, punctuated as in English.
    Number(String),
    /// A phrase, and the values for its slots.
    Phrase(Phrase, Vec<Text>),
}

impl Text {
    pub const EMPTY: Self = Self::Given(String::new());

    pub fn given(words: impl Into<String>) -> Self {
        Self::Given(words.into())
    }

    pub fn count(count: usize) -> Self {
        Self::Number(aula_base::wording::count(count))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Phrase> for Text {
    fn from(phrase: Phrase) -> Self {
        phrase.with([])
    }
}

/// How a chart's text is written out.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Locale {
    pub language: Language,
    /// Names in the user's data, each with the name to show for it.
    pub new_names: Vec<(String, String)>,
}

impl Locale {
    pub fn write(&self, text: &Text) -> String {
        match text {
            Text::Given(words) => self.renamed(words).into(),
            Text::Number(number) => self.language.punctuate(number),
            Text::Phrase(phrase, values) => self.fill(*phrase, values),
        }
    }

    fn renamed<'a>(&'a self, name: &'a str) -> &'a str {
        let pair = self.new_names.iter().find(|(old, _)| old == name);
        pair.map_or(name, |(_, new)| new)
    }

    fn fill(&self, phrase: Phrase, values: &[Text]) -> String {
        let mut written = String::new();
        for (slot, words) in phrase.in_language(self.language).split("{}").enumerate() {
            written += words;
            if let Some(value) = values.get(slot) {
                written += &self.write(value);
            }
        }
        written
    }
}
