//! An input's bytes, in memory or on disk, and unpacked if they were gzipped.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aula_base::{Error, Result, check};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;
use memchr::memchr_iter;
use tempfile::{SpooledData, SpooledTempFile};

use crate::limits;
use crate::text::Source;

/// A file above this size stays on disk, and is read a chunk at a time.
const LARGEST_FILE_HELD: u64 = 4 << 20;

/// A stream above this size goes to a temporary file.
const LARGEST_STREAM_HELD: usize = 32 << 20;

/// Enough of a file to tell its format.
const START_BYTES: u64 = 512;

pub(super) enum Input {
    Memory(Arc<Vec<u8>>),
    Disk {
        file: Arc<File>,
        name: PathBuf,
        size: usize,
        start: Vec<u8>,
    },
}

impl Input {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self::Memory(Arc::new(bytes))
    }

    pub fn open(path: &Path) -> Result<Self> {
        let failed = |cause| Error::io("read", path, &cause);
        let file = File::open(path).map_err(failed)?;
        // A pipe gives its size as 0, so it counts as a stream.
        if file.metadata().map_err(failed)?.len() > LARGEST_FILE_HELD {
            Self::on_disk(file, path)
        } else {
            Self::copied(file, path)
        }
    }

    pub fn from_stream(stream: impl Read) -> Result<Self> {
        Self::copied(stream, Path::new("the input"))
    }

    fn copied(stream: impl Read, name: &Path) -> Result<Self> {
        let mut copy = SpooledTempFile::new(LARGEST_STREAM_HELD);
        io::copy(&mut stream.take(limits::FILE_BYTES + 1), &mut copy).map_err(|cause| {
            let is_long = copy
                .stream_position()
                .is_ok_and(|size| 2 * size > LARGEST_STREAM_HELD as u64);
            let action = if is_long {
                "make a temporary copy of"
            } else {
                "read"
            };
            Error::io(action, name, &cause)
        })?;
        match copy.into_inner() {
            SpooledData::InMemory(bytes) => Ok(Self::from_bytes(bytes.into_inner())),
            SpooledData::OnDisk(file) => Self::on_disk(file, name),
        }
    }

    fn on_disk(file: File, name: &Path) -> Result<Self> {
        let failed = |cause| Error::io("read", name, &cause);
        let size = file.metadata().map_err(failed)?.len() as usize;
        check_size("bytes in the file", size)?;
        let mut start = Vec::new();
        let rewound = rewound(&file).map_err(failed)?;
        rewound
            .take(START_BYTES)
            .read_to_end(&mut start)
            .map_err(failed)?;
        Ok(Self::Disk {
            file: Arc::new(file),
            name: name.into(),
            size,
            start,
        })
    }

    /// The first few hundred bytes, or more.
    pub fn start(&self) -> &[u8] {
        match self {
            Self::Memory(bytes) => bytes,
            Self::Disk { start, .. } => start,
        }
    }

    /// All the bytes, in memory.
    pub fn whole(&self) -> Result<Arc<Vec<u8>>> {
        let check_held = |size| {
            let remedy = "save the table as a UTF-8 CSV file, and name it";
            check::limit("bytes to hold in memory", size, limits::HELD_BYTES, remedy)
        };
        match self {
            Self::Memory(bytes) => check_held(bytes.len()).map(|()| Arc::clone(bytes)),
            Self::Disk { size, name, .. } => {
                check_held(*size)?;
                let mut bytes = Vec::with_capacity(*size);
                let read = self.stream()?.take(*size as u64).read_to_end(&mut bytes);
                read.map_err(|cause| Error::io("read", name, &cause))?;
                Ok(Arc::new(bytes))
            }
        }
    }

    /// The text, if it is on disk and can stay there because it needs no decoding.
    pub fn utf8_on_disk(&self) -> Result<Option<Source>> {
        let Self::Disk {
            file,
            name,
            size,
            start,
        } = self
        else {
            return Ok(None);
        };
        match Encoding::for_bom(start).unwrap_or((UTF_8, 0)) {
            (marked, mark_length) if marked == UTF_8 => {
                Source::on_disk(file, name, mark_length..*size)
            }
            _ => Ok(None),
        }
    }

    /// Whether it is sound UTF-8. Zero bytes are a sign of UTF-16.
    pub fn is_utf8(&self) -> Result<bool> {
        Ok(!self.start().contains(&0)
            && match self {
                Self::Memory(bytes) => str::from_utf8(bytes).is_ok(),
                Self::Disk { .. } => self.utf8_on_disk()?.is_some(),
            })
    }

    fn stream(&self) -> Result<Box<dyn Read + '_>> {
        match self {
            Self::Memory(bytes) => Ok(Box::new(bytes.as_slice())),
            Self::Disk { file, name, .. } => match rewound(file) {
                Ok(file) => Ok(Box::new(file)),
                Err(cause) => Err(Error::io("read", name, &cause)),
            },
        }
    }

    /// The contents of a gzip file, or any other input as it is.
    pub fn unpacked(self, most_cells: Option<usize>) -> Result<Self> {
        if !self.start().starts_with(b"\x1f\x8b") {
            return Ok(self);
        }
        check_unpacked_size(MultiGzDecoder::new(self.stream()?), most_cells)?;
        Self::copied(
            MultiGzDecoder::new(self.stream()?),
            Path::new("the unpacked file"),
        )
    }
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind()?;
    Ok(file)
}

fn check_size(what: &str, size: usize) -> Result<()> {
    check::limit(
        what,
        size,
        limits::FILE_BYTES as usize,
        "give a sample of its rows",
    )
}

/// Unpacks a file into nothing, so that one which is past a limit is refused before it fills the memory or the disk.
fn check_unpacked_size(mut unpacked: impl Read, most_cells: Option<usize>) -> Result<()> {
    const PIECE_BYTES: u64 = 1 << 20;
    let mut piece = Vec::new();
    let mut n_bytes = 0;
    let mut n_lines = 0;
    let mut line_length = 0;
    let mut n_columns = None;
    loop {
        piece.clear();
        let read = unpacked.by_ref().take(PIECE_BYTES).read_to_end(&mut piece);
        let length = read.map_err(|cause| {
            Error::Unreadable(format!(
                "the file is compressed with gzip, and is damaged or cut short ({cause}); copy or download it again"
            ))
        })?;
        if length == 0 {
            return Ok(());
        }
        let line_ends = match memchr_iter(b'\n', &piece).count() {
            0 => memchr_iter(b'\r', &piece).count(),
            count => count,
        };
        n_bytes += length;
        n_lines += line_ends;
        line_length = if line_ends == 0 {
            line_length + length
        } else {
            0
        };
        let n_cells = n_lines * *n_columns.get_or_insert_with(|| fewest_columns(&piece));
        check_size("bytes in the unpacked file", n_bytes)?;
        limits::check_row_length(line_length)?;
        if let Some(limit) = most_cells {
            let what = "cells in the first part of the unpacked file";
            check::limit(what, n_cells, limit, "give fewer rows or columns")?;
        }
    }
}

/// How many columns some text has at least. Its first lines may be titles, and its last may be cut short.
fn fewest_columns(text: &[u8]) -> usize {
    let mut lines = text
        .rsplit(|&byte| byte == b'\n')
        .skip(1)
        .take(20)
        .peekable();
    let only_line = lines.peek().is_none().then_some(text);
    let lines: Vec<&[u8]> = lines.chain(only_line).collect();
    let on_every_line = |&separator: &u8| {
        let counts = lines
            .iter()
            .map(|line| memchr_iter(separator, line).count());
        counts.min().unwrap_or(0)
    };
    1 + b",;\t|".iter().map(on_every_line).max().unwrap_or(0)
}
