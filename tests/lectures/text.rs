//! The three languages hold the same messages, with the same slots, variants and formulas.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use crate::course;

/// For each message and attribute, what it refers to: `$slot`, `[variant]` and `@formula`.
type References = BTreeMap<String, BTreeSet<String>>;

fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The name at the start of a text.
fn name_at(text: &str) -> &str {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    text.split(|letter| !is_in_name(letter)).next().unwrap()
}

fn references(path: &Path) -> References {
    let mut messages = References::new();
    let mut message = String::new();
    let mut id = String::new();
    for line in read_to_string(path).unwrap().lines() {
        let words = line.trim_start();
        if line.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            message = name_at(line).into();
            id = message.clone();
            assert!(!messages.contains_key(&id), "{path:?} has `{id}` twice");
        } else if words.starts_with('.') {
            id = format!("{message}{}", name_at(words));
        } else if words.is_empty() || line.starts_with('#') {
            continue;
        }
        let found = messages.entry(id.clone()).or_default();
        for (before, sign) in [("{ $", "$"), ("@", "@")] {
            let names = line.split(before).skip(1).map(name_at);
            found.extend(names.map(|name| format!("{sign}{name}")));
        }
        if let Some(variant) = words.trim_start_matches('*').strip_prefix('[') {
            found.insert(format!("[{}]", name_at(variant)));
        }
    }
    messages
}

#[test]
fn no_language_lacks_a_message_or_a_slot() {
    let lessons = read_dir(in_package("examples/text")).unwrap();
    let mut folders: Vec<PathBuf> = lessons.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), course::examples().len() + 1);
    folders.push(in_package("crates/report/src/lesson/words"));

    let mut faults = Vec::new();
    for folder in folders {
        let english = references(&folder.join("en.ftl"));
        for file in ["es.ftl", "ca.ftl"] {
            let translation = references(&folder.join(file));
            let ids: BTreeSet<&String> = english.keys().chain(translation.keys()).collect();
            // English makes this plural by adding a letter, and Catalan cannot.
            for id in ids.into_iter().filter(|id| *id != "cases") {
                let expected = english.get(id);
                let found = translation.get(id);
                if expected != found {
                    faults.push(format!(
                        "{folder:?} {file} `{id}`: {found:?}, not {expected:?}"
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
