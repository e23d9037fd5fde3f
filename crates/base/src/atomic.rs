//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;

use crate::{Error, Result};

/// Writes `contents` to `path`, creating its folder. On failure, a file already there is left as it was.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    write_then_rename(path, contents.as_ref()).map_err(|cause| Error::io("write", path, &cause))
}

fn write_then_rename(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A rename would replace a device or a pipe, where the user means to write into it.
        return std::fs::write(path, contents);
    }
    let path = if existing.is_some() {
        path.canonicalize()?
    } else {
        std::path::absolute(path)?
    };
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions; a temporary file's own are private.
    let mut draft =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Some(file) = existing {
        draft.as_file().set_permissions(file.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
