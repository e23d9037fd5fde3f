//! The distinct texts of one column, and their reading as categories.

use aula_base::{Finding, Labels};
use foldhash::HashMap;

use crate::cell::MissingMarks;
use crate::positive::is_yes_or_no;
use crate::wording::{Example, assumption, quoted};

/// Among more levels than this, one that holds a digit is a key, such as `a0Bx7`, whose case matters.
const MANY_KEYS: usize = 500;

/// A column's distinct cells, in the order of their first appearance.
#[derive(Debug, Default)]
pub(crate) struct Words {
    codes: HashMap<Box<str>, u32>,
    /// For each code, its first line and its number of cells.
    sightings: Vec<(usize, usize)>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub count: usize,
}

impl Word<'_> {
    pub fn example(&self) -> Example {
        Example::new(self.line, self.text)
    }
}

impl Words {
    /// Counts a cell, and returns its value in the matrix: its code, or NaN if it is empty.
    pub fn add(&mut self, cell: &str, line: usize) -> f64 {
        if cell.is_empty() {
            return f64::NAN;
        }
        let code = self
            .codes
            .get(cell)
            .copied()
            .unwrap_or_else(|| self.code(cell.into(), line));
        self.sightings[code as usize].1 += 1;
        code.into()
    }

    fn code(&mut self, cell: Box<str>, line: usize) -> u32 {
        *self.codes.entry(cell).or_insert_with(|| {
            self.sightings.push((line, 0));
            self.sightings.len() as u32 - 1
        })
    }

    /// Adds the words of the rows that follow, and returns what each of their codes becomes.
    pub fn append(&mut self, later: Self) -> Vec<f64> {
        let mut texts = vec![Box::default(); later.sightings.len()];
        later
            .codes
            .into_iter()
            .for_each(|(text, code)| texts[code as usize] = text);
        let add = |(text, (line, count))| {
            let code = self.code(text, line);
            self.sightings[code as usize].1 += count;
            f64::from(code)
        };
        texts.into_iter().zip(later.sightings).map(add).collect()
    }

    /// The number of cells that hold the word with this code.
    pub fn count(&self, code: usize) -> usize {
        self.sightings[code].1
    }

    /// The words, by code.
    pub fn list(&self) -> Vec<Word<'_>> {
        let mut words: Vec<Word> = self
            .sightings
            .iter()
            .map(|&(line, count)| Word {
                text: "",
                line,
                count,
            })
            .collect();
        self.codes
            .iter()
            .for_each(|(text, &code)| words[code as usize].text = text);
        words
    }
}

/// Words read as categories.
pub(super) struct Categories {
    pub levels: Vec<String>,
    /// For each word, its level's position, or NaN.
    pub codes: Vec<f64>,
    pub findings: Vec<Finding>,
}

/// Which words are missing cells. `NA` among `EU` and `AS` is not, nor is `-` beside `+`.
pub(super) fn missing_words(
    name: &str,
    words: &[Word],
    marks: &MissingMarks,
) -> (Vec<bool>, Option<Finding>) {
    let mut missing: Vec<bool> = words
        .iter()
        .map(|word| marks.covers_word(word.text))
        .collect();
    if marks.are_stated() {
        return (missing, None);
    }
    let is_code = |text: &str| {
        (2..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let real: Vec<&str> = words
        .iter()
        .zip(&missing)
        .filter(|(_, missing)| !**missing)
        .map(|(word, _)| word.text)
        .collect();
    let pairs = real
        .iter()
        .filter(|text| text.len() == 2 && !is_yes_or_no(&text.to_lowercase()))
        .count();
    let among_codes = pairs > 0 && 2 * pairs >= real.len() && real.iter().all(|text| is_code(text));
    let among_signs = real.contains(&"+");
    let is_level =
        |word: &Word| (word.text == "NA" && among_codes) || (word.text == "-" && among_signs);
    let finding = words.iter().position(is_level).map(|position| {
        missing[position] = false;
        let (place, mark) = (words[position].example().in_column(name), words[position].text);
        assumption(format!("{place}, taken as a category like the others there; if it means missing, give `Reader::missing_marks([\"{mark}\"])`"))
    });
    (missing, finding)
}

/// Sorted levels, in which `Yes`, `yes` and `YES` are one, under the commonest spelling.
pub(super) fn categories(name: &str, words: &[Word], missing: &[bool]) -> Categories {
    let present = || words.iter().enumerate().filter(|&(code, _)| !missing[code]);
    let folded: Vec<String> = words
        .iter()
        .map(|word| crate::cell::folded(word.text))
        .collect();
    let are_answers = present().all(|(code, _)| is_yes_or_no(&folded[code]) || folded[code] == "m");
    let mut commonest: HashMap<&str, &Word> = HashMap::default();
    for (code, word) in present() {
        let best = commonest.entry(&folded[code]).or_insert(word);
        *best = if word.count > best.count { word } else { best };
    }

    let (mut merged, mut kept_apart) = (None, None);
    let mut names = vec![""; words.len()];
    for (code, word) in present() {
        let usual = commonest[folded[code].as_str()].text;
        // In short codes, such as the genotypes `AA` and `Aa`, the case is the meaning.
        let letters = word.text.chars().filter(|letter| letter.is_alphabetic());
        let is_key = words.len() > MANY_KEYS && word.text.contains(char::is_numeric);
        let is_word = are_answers || (letters.count() > 2 && !is_key) || folded[code] == "no";
        names[code] = if is_word { usual } else { word.text };
        if usual != word.text {
            let first = if is_word {
                &mut merged
            } else {
                &mut kept_apart
            };
            first.get_or_insert_with(|| (word.example().in_column(name), quoted(usual)));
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
