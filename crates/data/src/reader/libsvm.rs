//! LIBSVM and SVMlight files: on each line a label, then `index:value` pairs. An absent index is 0.

use aula_base::{Error, Result, check};
use rayon::prelude::*;

use crate::limits;
use crate::text::header::Header;
use crate::text::{Chunk, Cursor, Separator, Source};
use crate::wording::{assumption, quoted};

pub(super) fn is_libsvm(start: &str) -> bool {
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

/// The file as tab-separated text with the same line numbers, and the header that it lacks.
pub(super) fn read(source: &Source) -> Result<(String, Header)> {
    let extents: Vec<Result<Extent>> = source
        .chunks
        .par_iter()
        .map(|chunk| Extent::of(source, chunk))
        .collect();
    let extent = extents
        .into_iter()
        .try_fold(Extent::NONE, |all, next| next.map(|next| all.and(next)))?;
    // Indices count from 1, but scikit-learn writes them from 0 by default. A column keeps its index either way.
    let indices = extent.lowest.min(1)..=extent.highest;
    let remedy = "aula stores the zeros too, so keep fewer features";
    check::limit(
        "the largest index",
        extent.highest,
        limits::COLUMNS - 2,
        remedy,
    )?;
    check::limit(
        "rows times the largest index",
        extent.rows.saturating_mul(extent.highest),
        limits::LIBSVM_CELLS,
        remedy,
    )?;

    let length = source.chunks.last().map_or(0, |last| last.bytes.end)
        + 2 * extent.rows * (extent.highest + 1);
    let mut text = String::new();
    text.try_reserve_exact(length)
        .map_err(|_| Error::Unreadable(format!("there is not enough free memory; {remedy}")))?;
    let zeros = "\t0".repeat(extent.highest + 1);
    for chunk in &source.chunks {
        for_each_line(source, chunk, |label, pairs, _| {
            text.push_str(label);
            let mut next = *indices.start();
            for &(index, value) in pairs {
                text.extend([&zeros[..2 * (index - next)], "\t", value]);
                next = index + 1;
            }
            let closing_zeros = if label.is_empty() {
                0
            } else {
                (extent.highest + 1).saturating_sub(next)
            };
            text.extend([&zeros[..2 * closing_zeros], "\n"]);
        })?;
    }
    let cells = std::iter::once("label".into())
        .chain(indices.map(|index| format!("x{index}")))
        .collect();
    let findings = Vec::from_iter(
        extent
            .has_queries
            .then(|| assumption("the `qid:` of each line was left out")),
    );
    Ok((
        text,
        Header {
            cells,
            data_start: (0, 1),
            findings,
            ..Header::default()
        },
    ))
}

#[derive(Clone, Copy)]
struct Extent {
    rows: usize,
    lowest: usize,
    highest: usize,
    has_queries: bool,
}

impl Extent {
    const NONE: Self = Self {
        rows: 0,
        lowest: usize::MAX,
        highest: 0,
        has_queries: false,
    };

    fn of(source: &Source, chunk: &Chunk) -> Result<Self> {
        let mut extent = Self::NONE;
        for_each_line(source, chunk, |label, pairs, has_queries| {
            let (lowest, highest) = (
                pairs.first().map_or(usize::MAX, |pair| pair.0),
                pairs.last().map_or(0, |pair| pair.0),
            );
            extent = extent.and(Self {
                rows: usize::from(!label.is_empty()),
                lowest,
                highest,
                has_queries,
            });
        })?;
        Ok(extent)
    }

    fn and(self, other: Self) -> Self {
        Self {
            rows: self.rows + other.rows,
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
    mut visit: impl FnMut(&str, &[(usize, &str)], bool),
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
            let pair = word
                .split_once(':')
                .and_then(|(index, value)| Some((index.parse().ok()?, value)));
            let pair = pair.filter(|(_, value)| is_number(value));
            pairs.push(pair.ok_or_else(|| {
                refuse(
                    word,
                    "where a LIBSVM file has a pair such as `3:0.5`; correct it",
                )
            })?);
        }
        pairs.sort_by_key(|&(index, _)| index);
        if let Some(twice) = pairs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(refuse(
                &format!("{}:{}", twice[1].0, twice[1].1),
                "and that index twice; keep one",
            ));
        }
        visit(label, &pairs, has_query);
    }
    Ok(())
}
