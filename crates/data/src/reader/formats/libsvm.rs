//! LIBSVM and SVMlight files: on each line a label, then `index:value` pairs. An absent index is 0.

use std::sync::Arc;

use aula_base::{Column, Error, Result, Schema, SparseMatrix, check};
use rayon::prelude::*;

use crate::column::TableColumn;
use crate::limits;
use crate::table::Table;
use crate::text::header::Header;
use crate::text::{Chunk, Cursor, Separator, Source};
use crate::wording::{assumption, quoted};

/// A file that is mostly zeros is sparse if it has this many columns and cells, or is very wide.
const FEWEST_SPARSE_COLUMNS: usize = 100;
const FEWEST_SPARSE_CELLS: usize = 1_000_000;
const VERY_WIDE: usize = 1_000;

pub(crate) fn is_libsvm(start: &str) -> bool {
    let is_pair = |word: &str| {
        word.starts_with("qid:")
            || word
                .split_once(':')
                .is_some_and(|(index, _)| index.parse::<u64>().is_ok())
    };
    // `1 10:30:00` and `1 09:05` are times.
    let is_time = |word: &str| {
        word.matches(':').count() > 1 || (word.starts_with('0') && !word.starts_with("0:"))
    };
    let is_label = |word: &str| word.split(',').all(|label| label.parse::<f64>().is_ok());
    let mut lines = start
        .split(['\r', '\n'])
        .map(|line| words(line).take(20))
        .filter(|words| words.clone().next().is_some());
    let first_with_pairs =
        lines.find(|words| words.clone().count() > 1 || !words.clone().all(is_label));
    first_with_pairs.is_some_and(|mut words| {
        words.next().is_some_and(is_label) && words.all(|word| is_pair(word) && !is_time(word))
    })
}

/// A LIBSVM file, rewritten.
pub(crate) struct Rewritten {
    /// Tab-separated, with the same line numbers. It holds only the labels if the features are sparse.
    pub text: String,
    pub header: Header,
    pub sparse: Option<SparseColumns>,
}

/// The indices that hold anything, and their cells.
pub(crate) struct SparseColumns {
    indices: Vec<usize>,
    matrix: SparseMatrix,
}

impl SparseColumns {
    /// Adds these columns to the table of the labels.
    pub fn add_to(self, table: &mut Table) {
        let marks = &table.body.rules.marks;
        let marked = |_, value| {
            if marks.covers_number(value) {
                f64::NAN
            } else {
                value
            }
        };
        let matrix = self.matrix.map_stored(marked);
        let mut sums = vec![0.0; self.indices.len()];
        let mut missing = vec![0; self.indices.len()];
        for (&column, &value) in matrix.columns().iter().zip(matrix.values()) {
            if value.is_nan() {
                missing[column as usize] += 1;
            } else {
                sums[column as usize] += value;
            }
        }
        for (position, index) in self.indices.iter().enumerate() {
            let mut column = TableColumn::new(format!("x{index}"), 1 + position, false);
            let mean = sums[position] / (matrix.n_rows() - missing[position]) as f64;
            column.missing = missing[position];
            column.mean = mean.is_finite().then_some(mean);
            table.columns.push(column);
        }
        table.sparse = Some(Arc::new(matrix));
    }
}

/// Reads the file. It stays sparse if it is large and mostly zeros, or if the model's training file did.
pub(crate) fn read(source: &Source, trained: Option<&Schema>) -> Result<Rewritten> {
    let extents: Vec<Result<Extent>> = source
        .chunks
        .par_iter()
        .map(|chunk| Extent::of(source, chunk))
        .collect();
    let extent = extents
        .into_iter()
        .try_fold(Extent::NONE, |all, next| next.map(|next| all.and(next)))?;
    check::limit(
        "the largest index",
        extent.highest,
        limits::LIBSVM_INDEX,
        "number the features from 1, without gaps",
    )?;

    let mut header = Header::named(vec!["label".into()]);
    if extent.has_queries {
        header
            .findings
            .push(assumption("the `qid:` of each line was left out"));
    }
    if extent.stays_sparse(trained) {
        let (text, columns) = read_sparse(source, extent)?;
        return Ok(Rewritten {
            text,
            header,
            sparse: Some(columns),
        });
    }
    // Indices count from 1, but scikit-learn writes them from 0 by default. A column keeps its index either way.
    let indices = extent.lowest.min(1)..=extent.highest;
    header
        .cells
        .extend(indices.map(|index| format!("x{index}")));
    Ok(Rewritten {
        text: with_zeros(source, extent)?,
        header,
        sparse: None,
    })
}

/// The labels, one on each line, and the features.
fn read_sparse(source: &Source, extent: Extent) -> Result<(String, SparseColumns)> {
    check::limit(
        "the pairs in the file",
        extent.pairs,
        limits::LIBSVM_CELLS,
        "give a sample of its rows",
    )?;
    let mut labels = String::new();
    let mut row_starts = vec![0];
    let mut columns = Vec::with_capacity(extent.pairs);
    let mut values = Vec::with_capacity(extent.pairs);
    for chunk in &source.chunks {
        for_each_line(source, chunk, |label, pairs, _| {
            labels.extend([label, "\n"]);
            for pair in pairs.iter().filter(|pair| pair.value != 0.0) {
                columns.push(pair.index as u32);
                values.push(pair.value);
            }
            if !label.is_empty() {
                row_starts.push(values.len());
            }
        })?;
    }
    let mut is_used = vec![false; extent.highest + 1];
    for &index in &columns {
        *is_used
            .get_mut(index as usize)
            .ok_or_else(Source::changed)? = true;
    }
    let indices: Vec<usize> = (0..is_used.len()).filter(|&index| is_used[index]).collect();
    let mut positions = vec![0; is_used.len()];
    for (position, &index) in indices.iter().enumerate() {
        positions[index] = position as u32;
    }
    for column in &mut columns {
        *column = positions[*column as usize];
    }
    let matrix = SparseMatrix::new(indices.len(), row_starts, columns, values)?;
    Ok((labels, SparseColumns { indices, matrix }))
}

/// Every cell of every line, as tab-separated text.
fn with_zeros(source: &Source, extent: Extent) -> Result<String> {
    let file_length = source.chunks.last().map_or(0, |last| last.bytes.end);
    let mut text = String::new();
    text.try_reserve_exact(file_length + 2 * extent.rows * (extent.highest + 1))
        .map_err(|_| {
            Error::Unreadable("there is not enough free memory; give fewer rows".into())
        })?;
    let zeros = "\t0".repeat(extent.highest + 1);
    for chunk in &source.chunks {
        for_each_line(source, chunk, |label, pairs, _| {
            text.push_str(label);
            let mut next = extent.lowest.min(1);
            for pair in pairs {
                text.extend([&zeros[..2 * (pair.index - next)], "\t", pair.text]);
                next = pair.index + 1;
            }
            if !label.is_empty() {
                text.push_str(&zeros[..2 * (extent.highest + 1).saturating_sub(next)]);
            }
            text.push('\n');
        })?;
    }
    Ok(text)
}

/// One `index:value`.
struct Pair<'a> {
    index: usize,
    text: &'a str,
    value: f64,
}

impl<'a> Pair<'a> {
    fn parse(word: &'a str) -> Option<Self> {
        let (index, text) = word.split_once(':')?;
        let value: f64 = fast_float2::parse(text).ok()?;
        let index = index.parse().ok()?;
        (!value.is_infinite()).then_some(Self { index, text, value })
    }
}

/// The size of a file, or of a part of one.
#[derive(Clone, Copy)]
struct Extent {
    rows: usize,
    pairs: usize,
    lowest: usize,
    highest: usize,
    has_queries: bool,
}

impl Extent {
    const NONE: Self = Self {
        rows: 0,
        pairs: 0,
        lowest: usize::MAX,
        highest: 0,
        has_queries: false,
    };

    fn of(source: &Source, chunk: &Chunk) -> Result<Self> {
        let mut extent = Self::NONE;
        for_each_line(source, chunk, |label, pairs, has_queries| {
            extent = extent.and(Self {
                rows: usize::from(!label.is_empty()),
                pairs: pairs.len(),
                lowest: pairs.first().map_or(usize::MAX, |pair| pair.index),
                highest: pairs.last().map_or(0, |pair| pair.index),
                has_queries,
            });
        })?;
        Ok(extent)
    }

    fn stays_sparse(self, trained: Option<&Schema>) -> bool {
        let cells = self.rows.saturating_mul(self.highest);
        if self.highest + 2 > limits::COLUMNS || cells > limits::LIBSVM_CELLS {
            return true;
        }
        let Some(schema) = trained else {
            let is_large = self.highest >= FEWEST_SPARSE_COLUMNS && cells >= FEWEST_SPARSE_CELLS;
            return (is_large || self.highest >= VERY_WIDE) && 4 * self.pairs < cells;
        };
        // A column of a dense training file records its range, or its levels.
        let was_dense = |column: &Column| column.range().is_some() || column.levels().is_some();
        let is_wide = schema.n_columns().max(self.highest) >= FEWEST_SPARSE_COLUMNS;
        is_wide && !schema.columns().iter().any(was_dense)
    }

    fn and(self, other: Self) -> Self {
        Self {
            rows: self.rows + other.rows,
            pairs: self.pairs + other.pairs,
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
            has_queries: self.has_queries || other.has_queries,
        }
    }
}

/// A line's words, up to any comment.
fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split('#')
        .next()
        .unwrap_or("")
        .split_ascii_whitespace()
}

/// Calls `visit` with each line's label (empty on a blank line), its pairs in order, and whether it has a `qid`.
fn for_each_line(
    source: &Source,
    chunk: &Chunk,
    mut visit: impl FnMut(&str, &[Pair], bool),
) -> Result<()> {
    let mut buffer = Vec::new();
    let mut cursor = Cursor::new(
        source.text(chunk.bytes.clone(), &mut buffer)?,
        chunk.first_line,
        Separator::None,
    );
    let mut pairs = Vec::new();
    while cursor.next_record() {
        let line = cursor.line;
        let refuse = |word: &str, what: &str| {
            Error::Unreadable(format!("line {line} has {}, {what}", quoted(word)))
        };
        let is_number = |text: &str| fast_float2::parse::<f64, _>(text).is_ok();
        let mut words = words(cursor.rest_of_line()).peekable();
        let label = words.next().unwrap_or("");
        if !label.is_empty() && !is_number(label) {
            return Err(refuse(
                label,
                "where a LIBSVM file has its label; start each line with one number",
            ));
        }
        let has_query = words.next_if(|word| word.starts_with("qid:")).is_some();
        pairs.clear();
        for word in words {
            pairs.push(Pair::parse(word).ok_or_else(|| {
                refuse(
                    word,
                    "where a LIBSVM file has a pair such as `3:0.5`; correct it",
                )
            })?);
        }
        pairs.sort_by_key(|pair| pair.index);
        if let Some(twice) = pairs.windows(2).find(|pair| pair[0].index == pair[1].index) {
            return Err(refuse(
                &format!("{}:{}", twice[1].index, twice[1].text),
                "and that index twice; keep one",
            ));
        }
        visit(label, &pairs, has_query);
    }
    Ok(())
}
