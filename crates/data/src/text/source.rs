//! A file's text, cut into chunks of whole lines that threads can read apart.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aula_base::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use memchr::{memchr, memchr2, memchr2_iter};
use rayon::prelude::*;

use super::line_ends::{count_line_ends, is_start_of_pair};
use super::{Cursor, Separator};
use crate::limits;

/// Small enough to stay in a core's cache between being read and being parsed.
const CHUNK_BYTES: usize = 1 << 18;

/// How much text beyond plain ASCII the encoding is told from.
const DETECTION_BYTES: usize = 1 << 17;

#[derive(Debug, Clone)]
pub(crate) struct Chunk {
    pub bytes: Range<usize>,
    pub first_line: usize,
    /// Its lines that are not empty: the most rows that it can hold.
    pub most_rows: usize,
    line_ends: usize,
    has_quote: bool,
    is_utf8: bool,
}

impl Chunk {
    fn survey(bytes: &[u8], start: usize, first_line: usize) -> Self {
        let mut line_ends = 0;
        let mut most_rows = 0;
        let mut line_start = 0;
        for end in memchr2_iter(b'\n', b'\r', bytes) {
            line_ends += usize::from(!is_start_of_pair(bytes, end));
            most_rows += usize::from(end > line_start);
            line_start = end + 1;
        }
        Self {
            bytes: start..start + bytes.len(),
            first_line,
            most_rows: most_rows + usize::from(bytes.len() > line_start),
            line_ends,
            has_quote: memchr(b'"', bytes).is_some(),
            is_utf8: str::from_utf8(bytes).is_ok(),
        }
    }
}

/// Text in UTF-8. Clones share it.
#[derive(Clone)]
pub(crate) struct Source {
    store: Store,
    pub chunks: Vec<Chunk>,
}

#[derive(Clone)]
enum Store {
    Memory(Arc<Vec<u8>>),
    Disk(Arc<File>, PathBuf),
}

impl Source {
    pub fn from_text(text: String) -> Result<Self> {
        let length = text.len();
        Self::new(Store::Memory(Arc::new(text.into_bytes())), 0..length)
    }

    /// Decodes bytes, and names their encoding.
    pub fn decode(
        bytes: &Arc<Vec<u8>>,
        stated: Option<&'static Encoding>,
    ) -> Result<(Self, &'static str)> {
        let (text, encoding, is_damaged) = stated.unwrap_or_else(|| detect(bytes)).decode(bytes);
        if is_damaged {
            let line = 1 + count_line_ends(text.split('\u{fffd}').next().unwrap_or("").as_bytes());
            return Err(Error::Unreadable(format!(
                "line {line} is not valid {}; name the file's encoding with `Reader::encoding`, or save it as UTF-8",
                encoding.name()
            )));
        }
        let source = match text {
            std::borrow::Cow::Owned(text) => Self::from_text(text),
            std::borrow::Cow::Borrowed(text) => {
                let after_mark = bytes.len() - text.len()..bytes.len();
                Self::new(Store::Memory(Arc::clone(bytes)), after_mark)
            }
        };
        Ok((source?, encoding.name()))
    }

    /// Leaves a large file on disk, which is possible if it needs no decoding.
    pub fn on_disk(file: &Arc<File>, path: &Path, text: Range<usize>) -> Result<Option<Self>> {
        let source = Self::new(Store::Disk(Arc::clone(file), path.into()), text)?;
        Ok(source
            .chunks
            .iter()
            .all(|chunk| chunk.is_utf8)
            .then_some(source))
    }

    fn new(store: Store, text: Range<usize>) -> Result<Self> {
        let mut source = Self {
            store,
            chunks: Vec::new(),
        };
        let mut ranges = Vec::new();
        let mut start = text.start;
        while start < text.end {
            let end = source.next_line_start(start + CHUNK_BYTES, text.end)?;
            ranges.push(start..end);
            start = end;
        }
        let survey = |buffer: &mut Vec<u8>, range: Range<usize>| {
            Ok(Chunk::survey(
                source.bytes(range.clone(), buffer)?,
                range.start,
                0,
            ))
        };
        let mut chunks: Vec<Chunk> = ranges
            .into_par_iter()
            .map_init(Vec::new, survey)
            .collect::<Result<_>>()?;
        let mut line = 1;
        for chunk in &mut chunks {
            chunk.first_line = line;
            line += chunk.line_ends;
        }
        source.chunks = chunks;
        Ok(source)
    }

    fn next_line_start(&self, from: usize, end: usize) -> Result<usize> {
        const STEP: usize = 4096;
        let mut buffer = Vec::new();
        for at in (from..end).step_by(STEP) {
            limits::check_row_length(at - from)?;
            // One byte more, to see the whole of a `\r\n`.
            let window = self.bytes(at..end.min(at + STEP + 1), &mut buffer)?;
            if let Some(offset) = memchr2(b'\n', b'\r', &window[..window.len().min(STEP)]) {
                return Ok(at + offset + 1 + usize::from(is_start_of_pair(window, offset)));
            }
        }
        Ok(end)
    }

    fn bytes<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        match &self.store {
            Store::Memory(bytes) => Ok(&bytes[range]),
            Store::Disk(file, path) => {
                buffer.resize(range.len(), 0);
                read_at(file, buffer, range.start as u64)
                    .map_err(|cause| Error::io("read", path, &cause))?;
                Ok(buffer)
            }
        }
    }

    /// The text in `range`. It may be read into `buffer`.
    pub fn text<'a>(&'a self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Result<&'a str> {
        str::from_utf8(self.bytes(range, buffer)?).map_err(|_| Self::changed())
    }

    pub fn changed() -> Error {
        Error::Unreadable(
            "the file changed while it was being read; try again when it is complete".into(),
        )
    }

    /// The chunks from the record at byte `start` on, cut again where a quoted line break would straddle two.
    pub fn record_chunks(
        &self,
        start: usize,
        first_line: usize,
        separator: Separator,
    ) -> Result<Vec<Chunk>> {
        let chunks = &self.chunks[self
            .chunks
            .partition_point(|chunk| chunk.bytes.end <= start)..];
        // Nearly every chunk starts with a record, so all are tried that way at once, and the rest put right below.
        let try_chunk = |buffer: &mut Vec<u8>, chunk: &Chunk| {
            Ok(chunk.has_quote
                && open_record(self.text(chunk.bytes.clone(), buffer)?, separator).is_some())
        };
        let ends_open: Vec<bool> = chunks
            .par_iter()
            .map_init(Vec::new, try_chunk)
            .collect::<Result<_>>()?;

        let mut start = start;
        let mut line = first_line;
        let mut buffer = Vec::new();
        let mut records = Vec::with_capacity(chunks.len());
        for (index, chunk) in chunks.iter().enumerate() {
            let whole = if start == chunk.bytes.start && !ends_open[index] {
                chunk.clone()
            } else {
                if chunk.bytes.start.saturating_sub(start) > limits::ROW_BYTES {
                    return Err(super::BadQuote { line, at_end: true }.error());
                }
                let text = self.text(start..chunk.bytes.end, &mut buffer)?;
                let cut = open_record(text, separator).filter(|_| index + 1 < chunks.len());
                Chunk::survey(&text.as_bytes()[..cut.unwrap_or(text.len())], start, line)
            };
            start = whole.bytes.end;
            line = whole.first_line + whole.line_ends;
            records.extend((!whole.bytes.is_empty()).then_some(whole));
        }
        Ok(records)
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Source").finish_non_exhaustive()
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + DETECTION_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Where the last record starts, if the text ends inside its quotes.
fn open_record(text: &str, separator: Separator) -> Option<usize> {
    memchr(b'"', text.as_bytes())?;
    let mut cursor = Cursor::new(text, 1, separator);
    while cursor.next_record() {
        let start = cursor.at;
        while cursor.in_record {
            if let Err(quote) = cursor.field() {
                return quote.at_end.then_some(start);
            }
        }
    }
    None
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// A file has one position, so threads take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    io::Read::read_exact(&mut file, buffer)
}
