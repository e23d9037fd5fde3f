//! The languages that a chart can be written in.

/// The language of a chart's numbers, and of the words that aula itself puts on it.
///
/// The Spanish and Catalan words were written by a language model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Language {
    /// English, with numbers such as 12,345.6.
    #[default]
    English,
    /// Spanish, with numbers such as 12 345,6.
    Spanish,
    /// Catalan, with numbers such as 12 345,6.
    Catalan,
}

impl Language {
    /// Every language, English first.
    pub const ALL: [Self; 3] = [Self::English, Self::Spanish, Self::Catalan];

    /// The two-letter code: `en`, `es` or `ca`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
            Self::Catalan => "ca",
        }
    }

    /// Rewrites a number from English punctuation, such as `1,234.5`, to this language's.
    ///
    /// Spanish and Catalan set thousands apart with a narrow space, since a point could be read as a decimal one.
    pub fn punctuate(self, number: &str) -> String {
        match self {
            Self::English => number.into(),
            Self::Spanish | Self::Catalan => number.replace(',', "\u{202f}").replace('.', ","),
        }
    }
}
