//! What a column remembers of its file, so that prediction can read a later file the same way and check its values.
//!
//! These fields are part of the model file. Every one is optional there.

use serde::{Deserialize, Serialize};

/// The choices with which a column was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// The user's own marks for a missing cell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_marks: Vec<String>,
    /// The decimal mark, if it was stated or the file showed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<char>,
    /// The currency or percent sign that the numbers carried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The numbers were in the accounting format, which writes 0 as a dash.
    #[serde(skip_serializing_if = "is_false")]
    pub dash_is_zero: bool,
    /// The dates began with a two-digit year.
    #[serde(skip_serializing_if = "is_false")]
    pub short_year_first: bool,
    /// The level that stands for a category's missing cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank_level: Option<String>,
    /// The file's encoding, unless it was UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The separator that the user stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<char>,
    /// The header's line, if the user stated it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header_row: Option<usize>,
    /// The user stated that there was no header.
    #[serde(skip_serializing_if = "is_false")]
    pub no_header: bool,
    /// The sheet that the user stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// The user kept the rows that look like totals or notes.
    #[serde(skip_serializing_if = "is_false")]
    pub keep_all_rows: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Where a column's values lay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ValueRange {
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// The deciles, from 0% to 100%, of the absolute values other than 0. Empty if every value was 0.
    pub deciles: Vec<f64>,
}
