//! Parsing a table's rows, in parallel, into one matrix.

use std::sync::Arc;

use aula_base::{Error, Result};
use rayon::prelude::*;

use super::grid::{ColumnStats, Grid, Mode, recode};
use super::rows::{Job, RowRules};
use crate::limits;
use crate::text::{Chunk, Sample, Source};

/// Fixed, so that sums come out the same at any thread count.
const MOST_JOBS: usize = 32;

/// Each job keeps statistics of every column, so a very wide table has fewer jobs.
const MOST_STATS: usize = 200_000;

/// A block ends with the chunk that passes either size.
const BLOCK_BYTES: usize = 8 << 20;
const BLOCK_ROWS: usize = 100_000;

/// The rows of a file, which can be read again in another way.
#[derive(Debug, Clone)]
pub(crate) struct Body {
    source: Arc<Source>,
    chunks: Vec<Chunk>,
    pub rules: RowRules,
}

impl Body {
    pub fn new(source: Source, rules: RowRules) -> Result<Self> {
        let (start, first_line) = rules.header.data_start;
        Ok(Self {
            chunks: source.record_chunks(start, first_line, rules.separator)?,
            source: Arc::new(source),
            rules,
        })
    }

    /// Refuses rows whose matrix would be too large, or almost all padding.
    pub fn check_size(&self) -> Result<()> {
        let n_rows = most_rows(&self.chunks);
        limits::check_cells(n_rows, self.width())?;
        limits::check_not_hollow(
            n_rows * self.width(),
            self.chunks.iter().map(|chunk| chunk.bytes.len()).sum(),
            "its rows are far shorter than its header, so check `Reader::header_row`",
        )
    }

    /// Takes off the first few megabytes of rows. There are none once it is empty.
    pub fn take_block(&mut self) -> Option<Self> {
        let mut bytes = 0;
        let mut n_rows = 0;
        let mut n_chunks = 0;
        for chunk in &self.chunks {
            if bytes > BLOCK_BYTES || n_rows > BLOCK_ROWS {
                break;
            }
            bytes += chunk.bytes.len();
            n_rows += chunk.most_rows;
            n_chunks += 1;
        }
        (n_chunks > 0).then(|| Self {
            source: Arc::clone(&self.source),
            chunks: self.chunks.drain(..n_chunks).collect(),
            rules: self.rules.clone(),
        })
    }

    pub fn width(&self) -> usize {
        self.rules.header.cells.len()
    }

    pub fn tail(&self) -> Result<Sample> {
        Sample::tail(&self.source, &self.chunks)
    }

    /// Reads these columns, given in rising order, as they are written.
    pub fn read_strings(&self, columns: &[usize], lines: &[usize]) -> Result<Grid> {
        let mut modes = vec![Mode::Skip; self.width()];
        columns
            .iter()
            .for_each(|&column| modes[column] = Mode::Strings);
        let grid = self.read(&modes)?;
        if grid.lines == lines {
            Ok(grid)
        } else {
            Err(Source::changed())
        }
    }

    pub(crate) fn read(&self, modes: &[Mode]) -> Result<Grid> {
        self.read_chunks(&self.chunks, modes)
    }

    /// Reads the first rows only, if there are many more.
    pub(crate) fn read_start(&self, modes: &[Mode]) -> Option<Result<Grid>> {
        (self.chunks.len() > 2).then(|| self.read_chunks(&self.chunks[..1], modes))
    }

    fn read_chunks(&self, chunks: &[Chunk], modes: &[Mode]) -> Result<Grid> {
        let width = modes.iter().filter(|&&mode| mode != Mode::Skip).count();
        let chunks_per_job = chunks
            .len()
            .div_ceil((MOST_STATS / width).clamp(1, MOST_JOBS))
            .max(1);
        let mut values = zeros(most_rows(chunks) * width)?;

        let mut rest = values.as_mut_slice();
        let jobs: Vec<(&[Chunk], &mut [f64])> = chunks
            .chunks(chunks_per_job)
            .map(|chunks| {
                (
                    chunks,
                    rest.split_off_mut(..most_rows(chunks) * width)
                        .expect("the shares add up"),
                )
            })
            .collect();
        let done: Vec<Result<Job>> = jobs
            .into_par_iter()
            .map(|(chunks, out)| Job::new(&self.rules, modes).run(&self.source, chunks, out))
            .collect();

        let Job {
            columns,
            lines,
            remarks,
            ..
        } = Job::new(&self.rules, modes);
        let mut grid = Grid {
            values,
            lines,
            columns,
            remarks,
        };
        let mut start = 0;
        for (job, chunks) in done.into_iter().zip(chunks.chunks(chunks_per_job)) {
            append(&mut grid, job?, start);
            start += most_rows(chunks) * width;
        }
        grid.values.truncate(grid.lines.len() * width);
        Ok(grid)
    }
}

fn most_rows(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.most_rows).sum()
}

/// Zeros that no thread has touched yet, or an error where `vec!` would end the process.
fn zeros(count: usize) -> Result<Vec<f64>> {
    let mut probe = Vec::<f64>::new();
    if probe.try_reserve_exact(count).is_err() {
        let megabytes = count / 125_000;
        return Err(Error::Unreadable(format!(
            "the table needs {megabytes} MB of memory, which is not free; give fewer rows"
        )));
    }
    drop(std::hint::black_box(probe));
    Ok(vec![0.0; count])
}

/// Adds a job's rows, which lie at `start` in the matrix, closing any gap and giving its texts their common positions.
fn append(grid: &mut Grid, job: Job, start: usize) {
    let width = grid.columns.len();
    let end = grid.lines.len() * width;
    let length = job.lines.len() * width;
    if start != end {
        grid.values.copy_within(start..start + length, end);
    }
    let merge = |(column, pair): (usize, (&mut ColumnStats, ColumnStats))| match pair {
        (ColumnStats::Strings(all), ColumnStats::Strings(later)) => {
            Some((column, all.append(later)))
        }
        (ColumnStats::Numbers(all), ColumnStats::Numbers(later)) => {
            all.append(later);
            None
        }
        _ => unreachable!("every job reads a column in the same mode"),
    };
    let new_codes: Vec<(usize, Vec<f64>)> = grid
        .columns
        .iter_mut()
        .zip(job.columns)
        .enumerate()
        .filter_map(merge)
        .collect();
    if end > 0 {
        recode(&mut grid.values[end..end + length], width, &new_codes);
    }
    grid.remarks.append(job.remarks, grid.lines.len());
    grid.lines.extend(job.lines);
}
