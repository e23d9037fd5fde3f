//! Writing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// The longest chain of links that is followed, as in Linux.
const MOST_LINKS: usize = 40;

/// Writes `contents` to `path`, creating its folder. On failure, a file already there is left as it was.
///
/// A link is followed, even if its target does not exist yet, and a read-only file is refused. A device, a pipe or an
/// open stream such as `/dev/stdout` is written into, never replaced.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    copy_atomically(path.as_ref(), &mut contents.as_ref())
}

/// The same as [`write_atomically`], for contents that are too large to hold in memory.
pub fn copy_atomically(path: &Path, contents: &mut dyn Read) -> Result<()> {
    Destination::of(path)
        .and_then(|destination| destination.write(contents))
        .map_err(|cause| Error::io("write", path, &cause))
}

/// Gives the error that [`write_atomically`] would, as far as that can be known without changing anything.
pub fn check_writable(path: &Path) -> Result<()> {
    Destination::of(path)
        .and_then(|destination| destination.check())
        .map_err(|cause| Error::io("write", path, &cause))
}

/// Where a path leads.
enum Destination {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the process was given open.
    Stream(PathBuf),
    /// An ordinary file, which need not exist.
    File(PathBuf),
}

impl Destination {
    /// Follows links one at a time, since `canonicalize` fails on a dangling one and sees through `/dev/stdout`.
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            if let Some(stream) = Self::open_descriptor(&path) {
                return Ok(stream);
            }
            if !path.is_symlink() {
                return Self::of_real(path);
            }
            path = folder_of(&path).join(fs::read_link(&path)?);
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    /// The stream that `/dev/fd/N` names, in any spelling.
    fn open_descriptor(path: &Path) -> Option<Self> {
        let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
        if folder_of(path).canonicalize().ok()? != descriptors {
            return None;
        }
        Some(match path.file_name()?.to_str()? {
            "1" => Self::StandardOutput,
            "2" => Self::StandardError,
            _ => Self::Stream(path.into()),
        })
    }

    /// The destination at a path that is not a link.
    fn of_real(path: PathBuf) -> io::Result<Self> {
        let existing = match fs::metadata(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Self::File(path)),
            other => other?,
        };
        if !existing.is_file() {
            return Ok(Self::Stream(path));
        }
        // Replacing a file needs only the folder's permission, so the file's own is checked here.
        OpenOptions::new().write(true).open(&path)?;
        if existing.permissions().readonly() {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        Ok(Self::File(path))
    }

    fn check(&self) -> io::Result<()> {
        match self {
            Self::StandardOutput | Self::StandardError => Ok(()),
            // Opening a pipe would wait for its reader, and closing it would tell the reader that all is written.
            Self::Stream(path) => fs::metadata(path).map(drop),
            Self::File(path) => {
                let nearest = path.ancestors().skip(1).find(|folder| folder.exists());
                tempfile::tempfile_in(nearest.unwrap_or(path)).map(drop)
            }
        }
    }

    fn write(&self, contents: &mut dyn Read) -> io::Result<()> {
        match self {
            Self::StandardOutput => write_into(io::stdout().lock(), contents),
            Self::StandardError => write_into(io::stderr().lock(), contents),
            Self::Stream(path) => write_into(OpenOptions::new().append(true).open(path)?, contents),
            Self::File(path) => write_then_rename(path, contents),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn write_into(mut stream: impl Write, contents: &mut dyn Read) -> io::Result<()> {
    io::copy(contents, &mut stream)?;
    stream.flush()
}

fn write_then_rename(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions; a temporary file's own are private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
