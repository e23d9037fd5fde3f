//! Cutting a document into terms, by scikit-learn's rules.

use serde::{Deserialize, Serialize};
use unicode_normalization::char::is_combining_mark;

/// What the n-grams are made of.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unit {
    Words,
    CharactersWithinWords,
    Characters,
}

/// The rules that say which terms a document holds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Analyser {
    pub unit: Unit,
    /// The fewest units in a term.
    pub shortest: usize,
    /// The most units in a term.
    pub longest: usize,
}

/// Working space that is reused from one document to the next.
#[derive(Default)]
pub(super) struct Scratch {
    lowercase: String,
    /// The text that n-grams are cut from.
    text: String,
    /// Where each unit starts in that text, and then where the last one ends.
    starts: Vec<usize>,
}

impl Analyser {
    /// Calls `visit` with each term of the document, as often as it occurs.
    pub fn for_each_term(&self, document: &str, scratch: &mut Scratch, visit: impl FnMut(&str)) {
        if document.is_ascii() {
            document.clone_into(&mut scratch.lowercase);
            scratch.lowercase.make_ascii_lowercase();
        } else {
            scratch.lowercase = document.to_lowercase();
        }
        match self.unit {
            Unit::Words if self.longest == 1 => for_each_word(&scratch.lowercase, visit),
            Unit::Words => self.word_ngrams(scratch, visit),
            Unit::CharactersWithinWords => self.ngrams_within_words(scratch, visit),
            Unit::Characters => self.character_ngrams(scratch, visit),
        }
    }

    fn word_ngrams(&self, scratch: &mut Scratch, mut visit: impl FnMut(&str)) {
        scratch.text.clear();
        scratch.starts.clear();
        for_each_word(&scratch.lowercase, |word| {
            scratch.starts.push(scratch.text.len());
            scratch.text.push_str(word);
            scratch.text.push(' ');
        });
        scratch.starts.push(scratch.text.len());
        // The space after a term's last word is no part of it.
        self.for_each_ngram(&scratch.text, &scratch.starts, |term| {
            visit(&term[..term.len() - 1]);
        });
    }

    /// Each word is padded with a space on both sides, so that an n-gram can show where it starts or ends.
    fn ngrams_within_words(&self, scratch: &mut Scratch, mut visit: impl FnMut(&str)) {
        let words = scratch.lowercase.split(is_space);
        for word in words.filter(|word| !word.is_empty()) {
            scratch.text.clear();
            scratch.text.extend([" ", word, " "]);
            find_characters(&scratch.text, &mut scratch.starts);
            let n_characters = scratch.starts.len() - 1;
            if n_characters < self.shortest {
                visit(&scratch.text);
            }
            self.for_each_ngram(&scratch.text, &scratch.starts, &mut visit);
        }
    }

    /// A run of two or more white-space characters counts as one space.
    fn character_ngrams(&self, scratch: &mut Scratch, visit: impl FnMut(&str)) {
        scratch.text.clear();
        let mut follows_a_space = false;
        for character in scratch.lowercase.chars() {
            if follows_a_space && is_space(character) {
                scratch.text.pop();
                scratch.text.push(' ');
            } else {
                scratch.text.push(character);
            }
            follows_a_space = is_space(character);
        }
        find_characters(&scratch.text, &mut scratch.starts);
        self.for_each_ngram(&scratch.text, &scratch.starts, visit);
    }

    fn for_each_ngram(&self, text: &str, starts: &[usize], mut visit: impl FnMut(&str)) {
        for length in self.shortest..=self.longest {
            for units in starts.windows(length + 1) {
                visit(&text[units[0]..units[length]]);
            }
        }
    }
}

fn find_characters(text: &str, starts: &mut Vec<usize>) {
    starts.clear();
    starts.extend(text.char_indices().map(|(start, _)| start));
    starts.push(text.len());
}

/// A word is a run of two or more word characters: the pattern `\b\w\w+\b`.
fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let mut n_characters = 0;
    let mut start = 0;
    for (position, character) in text.char_indices() {
        if is_word_character(character) {
            n_characters += 1;
            continue;
        }
        if n_characters >= 2 {
            visit(&text[start..position]);
        }
        n_characters = 0;
        start = position + character.len_utf8();
    }
    if n_characters >= 2 {
        visit(&text[start..]);
    }
}

/// Python's `\w`: a letter or a digit of any script, or an underscore.
#[inline]
fn is_word_character(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() | (character == '_');
    }
    // Rust also counts some marks, and letters in circles and squares, as alphabetic.
    let is_enclosed_letter = matches!(character, 'Ⓐ'..='ⓩ' | '\u{1f130}'..='\u{1f189}');
    character.is_alphanumeric() && !is_combining_mark(character) && !is_enclosed_letter
}

/// Python's white space, which includes the four ASCII separator controls.
#[inline]
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}
