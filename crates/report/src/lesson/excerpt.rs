//! Cutting code out of an example's source, between the comments that mdBook uses for the same job.

use aula_base::{Error, Result};

/// The lines between each `// ANCHOR: name` and the next `// ANCHOR_END`.
///
/// Comments are left out, since the page explains the code in its own language.
pub(super) fn cut(source: &str, name: &str) -> Result<String> {
    let opening = format!("// ANCHOR: {name}\n");
    let parts: Vec<String> = (source.split(&opening).skip(1))
        .filter_map(|rest| rest.split_once("// ANCHOR_END"))
        .map(|(code, _)| unindented(code))
        .collect();
    if parts.is_empty() {
        return Err(Error::InvalidData(format!(
            "the example has no code marked `{name}`; put it between `// ANCHOR: {name}` and `// ANCHOR_END`"
        )));
    }
    Ok(parts.join("\n\n"))
}

fn unindented(code: &str) -> String {
    let lines: Vec<&str> = (code.trim_end().lines())
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let indent = (lines.iter())
        .filter_map(|line| line.find(|letter| letter != ' '))
        .min()
        .unwrap_or(0);
    let lines: Vec<&str> = (lines.iter())
        .map(|line| line.get(indent..).unwrap_or(""))
        .collect();
    lines.join("\n")
}
