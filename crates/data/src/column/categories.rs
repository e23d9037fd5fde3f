//! A column of categories: which texts are missing cells, and which are spellings of one level.

use aula_base::{Finding, Labels};
use foldhash::HashMap;

use crate::cell::MissingMarks;
use crate::parse::Entry;
use crate::positive::is_yes_or_no;
use crate::wording::{assumption, quoted};

/// Among more levels than this, one that holds a digit is a key, such as `a0Bx7`, whose case matters.
const MANY_KEYS: usize = 500;

/// Texts read as categories.
pub(crate) struct Categories {
    pub levels: Vec<String>,
    /// For each entry, its level's position, or NaN.
    pub codes: Vec<f64>,
    pub findings: Vec<Finding>,
}

/// Which entries are missing cells. `NA` among `EU` and `AS` is not, nor is `-` beside `+`.
pub(crate) fn missing_entries(
    name: &str,
    entries: &[Entry],
    marks: &MissingMarks,
) -> (Vec<bool>, Option<Finding>) {
    let mut missing: Vec<bool> = entries
        .iter()
        .map(|entry| marks.covers_word(entry.text))
        .collect();
    if marks.are_stated() {
        return (missing, None);
    }
    let is_code = |text: &str| {
        (2..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let real: Vec<&str> = entries
        .iter()
        .zip(&missing)
        .filter(|(_, missing)| !**missing)
        .map(|(entry, _)| entry.text)
        .collect();
    let pairs = real
        .iter()
        .filter(|text| text.len() == 2 && !is_yes_or_no(&text.to_lowercase()))
        .count();
    let among_codes = pairs > 0 && 2 * pairs >= real.len() && real.iter().all(|text| is_code(text));
    let among_signs = real.contains(&"+");
    let is_level =
        |entry: &Entry| (entry.text == "NA" && among_codes) || (entry.text == "-" && among_signs);
    let finding = entries.iter().position(is_level).map(|position| {
        missing[position] = false;
        let place = entries[position].example().in_column(name);
        let mark = entries[position].text;
        assumption(format!("{place}, taken as a category like the others there; if it means missing, give `Reader::missing_marks([\"{mark}\"])`"))
    });
    (missing, finding)
}

/// Sorted levels, in which `Yes`, `yes` and `YES` are one, under the commonest spelling.
pub(crate) fn categories(name: &str, entries: &[Entry], missing: &[bool]) -> Categories {
    let present = || {
        entries
            .iter()
            .enumerate()
            .filter(|&(code, _)| !missing[code])
    };
    let folded: Vec<String> = entries
        .iter()
        .map(|entry| crate::cell::folded(entry.text))
        .collect();
    let are_answers = present().all(|(code, _)| is_yes_or_no(&folded[code]) || folded[code] == "m");
    let mut commonest: HashMap<&str, &Entry> = HashMap::default();
    for (code, entry) in present() {
        let best = commonest.entry(&folded[code]).or_insert(entry);
        *best = if entry.count > best.count {
            entry
        } else {
            best
        };
    }

    let mut merged = None;
    let mut kept_apart = None;
    let mut names = vec![""; entries.len()];
    for (code, entry) in present() {
        let usual = commonest[folded[code].as_str()].text;
        // In short codes, such as the genotypes `AA` and `Aa`, the case is the meaning.
        let letters = entry.text.chars().filter(|letter| letter.is_alphabetic());
        let is_key = entries.len() > MANY_KEYS && entry.text.contains(char::is_numeric);
        let is_word = are_answers || (letters.count() > 2 && !is_key) || folded[code] == "no";
        names[code] = if is_word { usual } else { entry.text };
        if usual != entry.text {
            let first = if is_word {
                &mut merged
            } else {
                &mut kept_apart
            };
            first.get_or_insert_with(|| (entry.example().in_column(name), quoted(usual)));
        }
    }
    let findings = [
        merged.map(|(place, usual)| {
            format!("{place}, taken as {usual}: spellings that differ only in case, letter width or a final full stop are one category")
        }),
        kept_apart.map(|(place, usual)| {
            format!("{place}, kept apart from {usual}; if they are one category, spell them alike")
        }),
    ];

    let levels = Labels::sort_names(present().map(|(code, _)| names[code].to_owned()).collect());
    let positions: HashMap<&str, usize> = levels.iter().map(String::as_str).zip(0..).collect();
    let codes = names
        .iter()
        .map(|name| {
            positions
                .get(name)
                .map_or(f64::NAN, |&position| position as f64)
        })
        .collect();
    Categories {
        levels,
        codes,
        findings: findings.into_iter().flatten().map(assumption).collect(),
    }
}
