//! When a category's levels are too many for a column each, and when their spelling is worth reading.

/// The most levels that each get a dense column.
const MOST_FEW_LEVELS: usize = 60;

/// The mean length of some texts is judged from about this many.
const TEXTS_JUDGED: usize = 500;

/// Whether a category has too many levels for each to get a dense column.
pub fn are_many(levels: &[String]) -> bool {
    levels.len() > MOST_FEW_LEVELS
}

/// Whether levels are phrases, such as job titles, so that those spelt alike may behave alike.
pub fn are_phrases(levels: &[String]) -> bool {
    mean_words(levels) >= 1.5
}

/// The mean number of words in some texts. A word holds a letter.
pub(crate) fn mean_words(texts: &[impl AsRef<str>]) -> f64 {
    let judged = texts
        .iter()
        .step_by(texts.len().div_ceil(TEXTS_JUDGED).max(1));
    let n_texts = judged.len().max(1);
    let n_words: usize = judged.map(|text| count_words(text.as_ref())).sum();
    n_words as f64 / n_texts as f64
}

fn count_words(text: &str) -> usize {
    // Thai, Japanese and Chinese put no spaces between words, so two of their letters count as one.
    let is_unspaced = |letter: &char| matches!(letter, '\u{e01}'..='\u{e5b}' | '\u{3041}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}');
    let spaced = text
        .split(' ')
        .filter(|word| word.contains(char::is_alphabetic));
    spaced
        .count()
        .max(text.chars().filter(is_unspaced).count() / 2)
}
