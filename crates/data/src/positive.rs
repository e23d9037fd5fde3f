//! Which of two classes is the positive one.

use aula_base::{Error, Labels, Result};

const YES: [&str; 16] = [
    "yes", "y", "true", "t", "1", "+1", "1.0", "positive", "pos", "+", "+ve", "sí", "si", "sim",
    "oui", "ja",
];
const NO: [&str; 15] = [
    "no", "n", "false", "f", "0", "-1", "0.0", "negative", "neg", "-", "-ve", "não", "nao", "non",
    "nein",
];

/// The positive class among `labels`: the `wanted` one, or else the usual choice.
///
/// `wanted` matches ignoring case, and `+1` or `1.0` finds the class `1`. The usual choice is yes, true, 1 and their
/// like, or the class opposite no, false, 0 and their like. Otherwise it is the rarer class, and in a tie the later.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_data as data; }
/// use aula::Labels;
/// use aula::data::positive_class;
///
/// assert_eq!(positive_class(&Labels::from(["Yes", "Yes", "No"]), None)?, "Yes");
/// assert_eq!(positive_class(&Labels::from(["ham", "ham", "spam"]), None)?, "spam");
/// # Ok::<(), aula::Error>(())
/// ```
pub fn positive_class(labels: &Labels, wanted: Option<&str>) -> Result<String> {
    let classes = labels.classes();
    let position = match wanted {
        Some(wanted) => labels
            .position(wanted)
            .or_else(|unknown| same_number(classes, wanted).ok_or(unknown))?,
        None => by_name(classes)
            .or_else(|| rarest(labels))
            .ok_or(Error::NoRows)?,
    };
    Ok(classes[position].clone())
}

/// Whether a lower-case word means yes or no.
#[cfg(feature = "files")]
pub(crate) fn is_yes_or_no(word: &str) -> bool {
    YES.contains(&word) || NO.contains(&word)
}

fn same_number(classes: &[String], wanted: &str) -> Option<usize> {
    let wanted: f64 = wanted.trim().parse().ok()?;
    classes.iter().position(|class| class.parse() == Ok(wanted))
}

fn by_name(classes: &[String]) -> Option<usize> {
    let find = |words: &[&str]| {
        classes
            .iter()
            .position(|class| words.contains(&class.to_lowercase().as_str()))
    };
    // Alone, `f` and `n` may well be female and north.
    let opposite_of_no =
        find(&NO).filter(|&no| classes.len() == 2 && !classes[no].eq_ignore_ascii_case("f"));
    find(&YES).or(opposite_of_no
        .filter(|&no| !classes[no].eq_ignore_ascii_case("n"))
        .map(|no| 1 - no))
}

fn rarest(labels: &Labels) -> Option<usize> {
    let mut counts = vec![0usize; labels.n_classes()];
    labels
        .codes()
        .iter()
        .for_each(|&code| counts[code as usize] += 1);
    (0..counts.len()).rev().min_by_key(|&class| counts[class])
}
