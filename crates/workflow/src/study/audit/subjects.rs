//! A column that seems to name a subject, such as a patient, who has several rows.
//!
//! Rows that share a subject resemble each other, and the next subject's rows do not. A measurement is different: rows
//! with the same value are hardly more alike than rows with the next value.

use aula_base::{Finding, FindingCode, Random};
use rayon::prelude::*;

use super::records::{Records, Role, spaced};
use crate::study::wording;

const FEWEST_SUBJECTS: usize = 10;
/// With more rows each than this, the values are kinds, such as regions, that new rows will share.
const MOST_ROWS_EACH: usize = 200;
const MOST_COLUMNS_TRIED: usize = 1_000;
const MOST_COLUMNS_COMPARED: usize = 30;
const MOST_PAIRS: usize = 2_000;
/// With fewer pairs than this, rows can look alike by luck.
const FEWEST_TELLING_PAIRS: usize = 30;

/// Headers that name who or what a row is about, in English, Spanish and Catalan.
const SUBJECT_NOUNS: &str = "patient subject participant respondent customer client user member student employee \
    person household animal speaker device account paciente sujeto cliente usuario alumno persona pacient subjecte \
    usuari alumne";

/// A row, another of the same subject, and one of the next subject.
struct Triple {
    row: usize,
    same: usize,
    other: usize,
}

struct Suspect {
    column: usize,
    n_subjects: usize,
    is_named: bool,
    likeness: f64,
}

/// The finding about the likeliest column of subjects, if there is one. `rows` must hold no copies.
pub(in crate::study) fn ungrouped_subjects(
    records: &Records,
    mut rows: Vec<usize>,
) -> Option<Finding> {
    // Shuffled, so that neighbours in the file are not taken for one subject.
    Random::new(0).shuffle(&mut rows);
    let mut columns = records.descriptive_columns();
    columns.retain(|&column| records.columns[column].role != Role::Date);
    columns.truncate(MOST_COLUMNS_TRIED);
    let suspect = columns
        .par_iter()
        .filter_map(|&column| suspect(records, &rows, column))
        .max_by(|a, b| {
            a.is_named
                .cmp(&b.is_named)
                .then(a.likeness.total_cmp(&b.likeness))
        })?;

    let name = &records.columns[suspect.column].name;
    let message = format!(
        "Several rows share each value of {}: there are {} values in {}. If it names a patient, a customer or \
         another subject, the model was tested on subjects that it had already seen, and will do worse on new ones. \
         Keep each subject on one side with `ColumnChoice::group({name:?})`.",
        aula_base::wording::quoted(name),
        wording::count(suspect.n_subjects),
        wording::rows(records.n_rows()),
    );
    Some(Finding::new(FindingCode::UngroupedRows, message).with_columns([name]))
}

fn suspect(records: &Records, rows: &[usize], column: usize) -> Option<Suspect> {
    let subjects = rows_by_value(records, rows, column)?;
    let n_rows: usize = subjects.iter().map(Vec::len).sum();
    let n_subjects = subjects.len();
    let repeats_often = 10 * (n_rows - n_subjects) >= rows.len();
    if n_subjects < FEWEST_SUBJECTS || !repeats_often {
        return None;
    }

    let name = &records.columns[column].name;
    let is_id = aula_data::names_an_id(name);
    let is_subject = names_a_subject(name, is_id);
    if n_rows > MOST_ROWS_EACH * n_subjects && !is_subject {
        return None;
    }
    let triples = triples(&subjects);
    let of_target = likeness(records, &triples, records.target).unwrap_or(0.0);
    let of_features = mean_likeness(records, &triples, column);
    let has_evidence = triples.len() >= FEWEST_TELLING_PAIRS;
    let is_suspect = if is_subject && n_rows <= MOST_ROWS_EACH * n_subjects {
        true
    } else if is_id || is_subject {
        has_evidence && (of_target >= 0.3 || of_features >= 0.3)
    } else {
        has_evidence && of_target >= 0.3 && of_features >= 0.5
    };
    is_suspect.then_some(Suspect {
        column,
        n_subjects,
        is_named: is_id || is_subject,
        likeness: of_target + of_features,
    })
}

/// Whether a header is such a noun alone, or in the name of an id: `Patient`, `customer_id`, `user name`.
fn names_a_subject(name: &str, is_id: bool) -> bool {
    let letters: String = name
        .to_lowercase()
        .chars()
        .filter(|letter| letter.is_alphabetic())
        .collect();
    let noun = letters.strip_suffix("name").unwrap_or(&letters);
    SUBJECT_NOUNS
        .split_whitespace()
        .any(|subject| noun == subject || (is_id && letters.contains(subject)))
}

/// The rows of each value, in the values' order. A column with a fraction in it is a measurement, and gives `None`.
fn rows_by_value(records: &Records, rows: &[usize], column: usize) -> Option<Vec<Vec<usize>>> {
    let mut cells = Vec::new();
    for &row in rows {
        let cell = records.cell(row, column);
        if cell.fract() == 0.0 {
            cells.push((cell, row));
        } else if !cell.is_nan() {
            return None;
        }
    }
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let runs = cells.chunk_by(|a, b| a.0 == b.0);
    Some(
        runs.map(|run| run.iter().map(|&(_, row)| row).collect())
            .collect(),
    )
}

fn triples(subjects: &[Vec<usize>]) -> Vec<Triple> {
    let mut all = Vec::new();
    for neighbours in subjects.windows(2) {
        let others = neighbours[1].iter().cycle();
        for (pair, &other) in neighbours[0].windows(2).zip(others) {
            all.push([pair[0], pair[1], other]);
        }
    }
    let kept = spaced(all.len(), MOST_PAIRS).into_iter().map(|at| all[at]);
    kept.map(|[row, same, other]| Triple { row, same, other })
        .collect()
}

/// The mean [`likeness`] of the other columns.
fn mean_likeness(records: &Records, triples: &[Triple], subject_column: usize) -> f64 {
    let likenesses: Vec<f64> = records
        .descriptive_columns()
        .into_iter()
        .filter(|&column| column != subject_column)
        .take(MOST_COLUMNS_COMPARED)
        .filter_map(|column| likeness(records, triples, column))
        .collect();
    likenesses.iter().sum::<f64>() / likenesses.len().max(1) as f64
}

/// 1 if a subject's rows agree in this column, and 0 if they differ as much as two subjects' rows do.
fn likeness(records: &Records, triples: &[Triple], column: usize) -> Option<f64> {
    let is_label = records.columns[column].role == Role::Label;
    let mut within = 0.0;
    let mut between = 0.0;
    for triple in triples {
        let [cell, same, other] =
            [triple.row, triple.same, triple.other].map(|row| records.cell(row, column));
        if (cell + same + other).is_nan() {
            continue;
        }
        let distance = |to: f64| {
            if is_label {
                f64::from(cell != to)
            } else {
                (cell - to).abs()
            }
        };
        within += distance(same);
        between += distance(other);
    }
    (between > 0.0).then(|| (1.0 - within / between).max(0.0))
}
