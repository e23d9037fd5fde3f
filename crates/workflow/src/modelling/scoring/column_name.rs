//! What the name of a column of scores says: which class it is for, and whether it holds per cents.
//!
//! Tools spell such names in many ways: `probability_no`, `.pred_no`, `P(y=0)`, `probNo`, `p0`, `no_prob`. A name is cut
//! into words, and the classes are looked for among whole words, so that `casino` does not name the class `no`.

use std::ops::Range;

const PERCENT_WORDS: [&str; 6] = ["%", "percent", "percentage", "pct", "perc", "cent"];
const PROBABILITY_WORDS: [&str; 10] = [
    "p",
    "pr",
    "prob",
    "probs",
    "proba",
    "probability",
    "probabilities",
    "probabilidad",
    "chance",
    "likelihood",
];
/// Other words that say what a column is, and not which class it is for.
const SCORE_WORDS: [&str; 14] = [
    "score",
    "pred",
    "predict",
    "predicted",
    "prediction",
    "confidence",
    "conf",
    "risk",
    "logit",
    "class",
    "label",
    "is",
    "y",
    "x",
];
const NEGATIONS: [&str; 3] = ["not", "non", "no"];
/// A name that has one of these speaks of the class that is any of them.
const NO_WORDS: [&str; 4] = ["no", "false", "0", "-1"];

/// A column's name, as words in lower case.
pub(super) struct ColumnName {
    words: Vec<String>,
    /// Where the name repeats the truth's, as `no_show_probability` does `no_show`.
    truth: Range<usize>,
}

/// Words of a name that stand for a class.
struct Mention {
    class: usize,
    words: Range<usize>,
}

impl ColumnName {
    pub fn new(name: &str, truth: &str) -> Self {
        let words = words_of(name);
        let truth = runs_spelling(&words, &words_of(truth).concat()).next();
        Self {
            truth: truth.unwrap_or_default(),
            words,
        }
    }

    /// Scores from 0 to 100 are taken for per cents if the highest is above this. The more the name says, the less the
    /// numbers have to: a bare `score` that stops at 10 is more likely a rating.
    pub fn percent_floor(&self) -> f64 {
        let has_any = |list: &[&str]| self.words.iter().any(|word| list.contains(&word.as_str()));
        if has_any(&PERCENT_WORDS) {
            1.0
        } else if has_any(&PROBABILITY_WORDS) {
            2.0
        } else if has_any(&["risk"]) {
            10.0
        } else {
            50.0
        }
    }

    /// The position of the one class that the name speaks of, if there is one. `positive` is given with two classes.
    pub fn class(&self, classes: &[String], positive: Option<usize>) -> Option<usize> {
        let mut mentions = Vec::new();
        for (class, name) in classes.iter().enumerate() {
            let spelling = words_of(name).concat();
            mentions.extend(
                self.mentions(&spelling)
                    .map(|words| Mention { class, words }),
            );
        }
        let Some(positive) = positive else {
            return only_class(&mentions);
        };
        for mention in &mut mentions {
            if let Some(negation) = self.negation_before(mention.words.start) {
                mention.words.start = negation;
                mention.class = 1 - mention.class;
            }
        }
        if mentions.is_empty() {
            return self.class_by_synonym(classes, positive);
        }
        only_class(&mentions)
    }

    /// The class of a name such as `prob_negative` or `p_not_churn`, where the classes are spelt `0` and `1`.
    fn class_by_synonym(&self, classes: &[String], positive: usize) -> Option<usize> {
        let says = |word: &str| {
            self.mentions(word)
                .any(|words| self.ends_the_phrase(&words))
        };
        if says("negative") || says("neg") {
            return Some(1 - positive);
        }
        let negates_truth = self.negation_before(self.truth.start).is_some();
        if !negates_truth && !NO_WORDS.into_iter().any(says) {
            return None;
        }
        let means_no = |class: &String| {
            let class = class.to_lowercase();
            NO_WORDS.contains(&class.as_str()) || class == "n"
        };
        classes.iter().position(means_no)
    }

    /// The places where the name speaks of what is so spelt.
    fn mentions(&self, spelling: &str) -> impl Iterator<Item = Range<usize>> {
        let is_joined = move |&at: &usize| is_joined_to_a_score_word(&self.words[at], spelling);
        let joined = (0..self.words.len()).filter(is_joined).map(|at| at..at + 1);
        runs_spelling(&self.words, spelling)
            .filter(move |words| self.is_meant(spelling, words))
            .chain(joined)
    }

    /// Whether these words stand for a class. Short ones also turn up by chance, as in `model_2` or `score_no_age`.
    fn is_meant(&self, spelling: &str, words: &Range<usize>) -> bool {
        if is_inside(words, &self.truth) {
            return false;
        }
        if spelling.chars().count() == 1 || spelling.parse::<f64>().is_ok() {
            let is_labelled = match words.start {
                0 => words.end < self.words.len() && !is_score_word(spelling),
                // In `prob-0` the hyphen only joins.
                start if start > 1 && self.words[start - 1] == "-" => {
                    self.describes_the_column(start - 2)
                }
                start => self.describes_the_column(start - 1),
            };
            return is_labelled && self.ends_the_phrase(words);
        }
        !NEGATIONS.contains(&spelling) || self.ends_the_phrase(words)
    }

    fn ends_the_phrase(&self, words: &Range<usize>) -> bool {
        words.end == self.words.len() || self.describes_the_column(words.end)
    }

    fn describes_the_column(&self, at: usize) -> bool {
        is_score_word(&self.words[at]) || self.truth.contains(&at)
    }

    fn negation_before(&self, at: usize) -> Option<usize> {
        let before = at.checked_sub(1)?;
        let is_negation = NEGATIONS.contains(&self.words[before].as_str());
        (is_negation && !self.truth.contains(&before)).then_some(before)
    }
}

/// The class that all the mentions agree on. One inside a longer one does not count, as `spam` in `not spam`.
fn only_class(mentions: &[Mention]) -> Option<usize> {
    let is_whole = |mention: &&Mention| {
        !mentions
            .iter()
            .any(|other| is_inside(&mention.words, &other.words))
    };
    let mut classes = mentions
        .iter()
        .filter(is_whole)
        .map(|mention| mention.class);
    let first = classes.next()?;
    classes.all(|class| class == first).then_some(first)
}

fn is_inside(inner: &Range<usize>, outer: &Range<usize>) -> bool {
    inner != outer && outer.start <= inner.start && inner.end <= outer.end
}

fn is_score_word(word: &str) -> bool {
    PERCENT_WORDS.contains(&word)
        || PROBABILITY_WORDS.contains(&word)
        || SCORE_WORDS.contains(&word)
}

/// Whether a word is such as `probgood` or `goodprob`.
fn is_joined_to_a_score_word(word: &str, spelling: &str) -> bool {
    let before = word
        .strip_suffix(spelling)
        .filter(|rest| *rest == "p" || rest.len() > 3);
    let after = word.strip_prefix(spelling).filter(|rest| rest.len() > 3);
    spelling.len() > 1 && !is_score_word(word) && before.or(after).is_some_and(is_score_word)
}

/// The runs of whole words that together have this spelling.
fn runs_spelling(words: &[String], spelling: &str) -> impl Iterator<Item = Range<usize>> {
    (0..words.len()).filter_map(move |start| {
        let mut rest = spelling;
        for (at, word) in words.iter().enumerate().skip(start) {
            rest = rest.strip_prefix(word.as_str())?;
            if rest.is_empty() {
                return Some(start..at + 1);
            }
        }
        None
    })
}

/// A name's words, numbers and signs, in lower case: `probNo_1.0` has `prob`, `no` and `1`.
fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for (at, &letter) in letters.iter().enumerate() {
        let next = letters.get(at + 1).copied().unwrap_or(' ');
        let is_decimal_point = letter == '.' && previous.is_ascii_digit() && next.is_ascii_digit();
        let continues_number = letter.is_ascii_digit() && previous.is_ascii_digit();
        let continues_word = letter.is_alphabetic()
            && previous.is_alphabetic()
            && !(letter.is_uppercase() && previous.is_lowercase());
        // A hyphen between two words only joins them. Anywhere else it is a minus sign.
        let is_hyphen = letter == '-' && previous.is_alphanumeric() && next.is_alphabetic();
        match words.last_mut() {
            Some(word) if is_decimal_point || continues_number || continues_word => {
                word.extend(letter.to_lowercase());
            }
            _ if letter.is_alphanumeric() || ("+-<>%".contains(letter) && !is_hyphen) => {
                words.push(letter.to_lowercase().collect());
            }
            _ => {}
        }
        previous = if is_decimal_point { '0' } else { letter };
    }
    words.into_iter().map(without_trailing_zeros).collect()
}

fn without_trailing_zeros(word: String) -> String {
    if word.contains('.') {
        word.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        word
    }
}
