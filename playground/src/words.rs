//! The page's words and numbers, in one language.

use aula::plots::Language;
use aula_base::wording;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

pub struct Words {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Words {
    /// English, unless the code is that of another of the lessons' languages.
    pub fn of_code(code: &str) -> Self {
        let mut languages = Language::ALL.into_iter();
        let language = languages.find(|own| own.code() == code).unwrap_or_default();
        let locale: unic_langid::LanguageIdentifier = language.code().parse().unwrap_or_default();
        let mut bundle = FluentBundle::new(vec![locale]);
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source(language).into());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        Self { language, bundle }
    }

    pub fn find(&self, id: &str) -> Option<String> {
        self.bundle.has_message(id).then(|| self.say(id))
    }

    pub fn say(&self, id: &str) -> String {
        self.fill(id, &[])
    }

    /// A message with its slots filled. One that is missing shows as its id.
    pub fn fill(&self, id: &str, slots: &[(&str, String)]) -> String {
        let Some(pattern) = (self.bundle.get_message(id)).and_then(|message| message.value())
        else {
            return id.into();
        };
        let arguments: FluentArgs = slots.iter().cloned().collect();
        let message = (self.bundle).format_pattern(pattern, Some(&arguments), &mut Vec::new());
        message.replace('\n', " ")
    }

    pub fn count(&self, count: usize) -> String {
        self.language.punctuate(&wording::count(count))
    }

    pub fn percent(&self, share: f64) -> String {
        self.language.punctuate(&wording::percent(share))
    }

    /// A measured value, to three digits.
    pub fn number(&self, value: f64) -> String {
        self.language.punctuate(&wording::significant(value, 3))
    }

    /// A chosen value, as it would be typed.
    pub fn setting(&self, value: f64) -> String {
        self.language.punctuate(&wording::brief(value))
    }
}

fn source(language: Language) -> &'static str {
    match language.code() {
        "es" => include_str!("words/es.ftl"),
        "ca" => include_str!("words/ca.ftl"),
        _ => include_str!("words/en.ftl"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Each message's id, with its slots.
    fn outline(language: Language) -> Vec<(&'static str, BTreeSet<&'static str>)> {
        let messages = source(language)
            .lines()
            .filter_map(|line| line.split_once(" = "));
        let slots = |text: &'static str| text.split(' ').filter(|word| word.starts_with('$'));
        messages
            .map(|(id, text)| (id, slots(text).collect()))
            .collect()
    }

    #[test]
    fn every_language_has_the_same_messages_and_slots() {
        for language in Language::ALL {
            assert!(FluentResource::try_new(source(language).into()).is_ok());
            assert_eq!(outline(language), outline(Language::English));
        }
    }

    #[test]
    fn every_message_that_the_page_asks_for_exists() {
        let words = Words::of_code("en");
        let page = include_str!("../page/index.html");
        let ids: Vec<&str> = (page.split("data-say=\"").skip(1))
            .filter_map(|rest| rest.split('"').next())
            .collect();
        assert!(ids.len() > 20);
        for id in ids {
            assert!(words.find(id).is_some(), "{id}");
        }
    }
}
