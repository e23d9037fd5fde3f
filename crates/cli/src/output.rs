//! Where results go: standard output, or a file that is not one of the inputs.

use std::error::Error;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use aula::report::terminal::harmless;
use serde_json::Value;

use crate::arguments::is_standard_stream;
use crate::failure::Failure;
use crate::interrupt;

pub fn print_bytes(mut bytes: &[u8]) -> Result<(), Failure> {
    print_stream(&mut bytes)
}

fn print_stream(contents: &mut dyn Read) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    io::copy(contents, &mut out)
        .and_then(|_| out.flush())
        .map_err(|cause| match cause.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Refused(format!("cannot write to standard output: {cause}")),
        })
}

pub fn print(text: &str) -> Result<(), Failure> {
    print_bytes(format!("{text}\n").as_bytes())
}

/// Prints CSV or JSON exactly or, on a terminal, with the control characters in its cells written out.
pub fn print_data(bytes: &[u8]) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return print_bytes(bytes);
    }
    let lines: Vec<String> = String::from_utf8_lossy(bytes)
        .lines()
        .map(harmless)
        .collect();
    print(&lines.join("\n"))
}

/// Writes data of any size to a file or, if none is named, as [`print_data`] does.
pub fn deliver(path: Option<&Path>, contents: &mut dyn Read) -> Result<(), Failure> {
    match path {
        Some(path) => save_stream(path, contents),
        None if !io::stdout().is_terminal() => print_stream(contents),
        None => match io::read_to_string(contents) {
            Ok(text) => print_data(text.as_bytes()),
            Err(cause) => Err(Failure::Refused(format!(
                "cannot read the result back: {cause}"
            ))),
        },
    }
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    save_stream(path, &mut contents.as_ref())
}

fn save_stream(path: &Path, contents: &mut dyn Read) -> Result<(), Failure> {
    interrupt::postponed(|| aula_base::copy_atomically(path, contents)).map_err(|error| {
        let cause = error.source().and_then(|source| source.downcast_ref());
        if cause.map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            Failure::ClosedPipe
        } else {
            error.into()
        }
    })
}

/// Says where something was written.
pub fn print_path(lead: &str, path: &Path) -> Result<(), Failure> {
    print(&harmless(&format!("{lead} {}", path.display())))
}

pub fn print_json(result: &Value) -> Result<(), Failure> {
    print_data(format!("{result:#}\n").as_bytes())
}

/// Writes to standard error. If that is closed, there is nowhere left to complain.
pub fn tell(text: &str) {
    if !text.is_empty() {
        let _ = writeln!(io::stderr(), "{text}");
    }
}

/// Refuses, before any work, an output that is no file, that would replace one of the `others`, or that cannot be
/// written.
pub fn check_destination(option: &str, path: &Path, others: &[&Path]) -> Result<(), Failure> {
    let shown = path.display();
    let complaint = if is_standard_stream(path) {
        format!("{option} writes a file; give it a name")
    } else if path.is_dir() {
        format!("{option} takes a file, and {shown} is a folder; add a file name")
    } else if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        format!(
            "{option} needs {} to be a folder, and it is a file; choose another name",
            file.display()
        )
    } else if others.iter().any(|other| is_same_file(other, path)) {
        format!(
            "{option} would overwrite {shown}, which this command also uses; choose another name"
        )
    } else {
        return Ok(aula_base::check_writable(path)?);
    };
    Err(Failure::Usage(complaint))
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    resolved(first) == resolved(second)
}

/// The one spelling of a path, through links and `..`, even if its end does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let path = if is_standard_stream(path) {
        Path::new("/dev/stdin")
    } else {
        path
    };
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or_else(|_| path.into())
        .components()
    {
        if part == std::path::Component::ParentDir {
            whole.pop();
        } else {
            whole.push(part);
            whole = whole.canonicalize().unwrap_or(whole);
        }
    }
    whole
}
