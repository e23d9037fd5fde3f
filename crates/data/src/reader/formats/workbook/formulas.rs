//! Formulas that were never calculated.

use std::io::{Cursor, Read};

use aula_base::Finding;
use calamine::DataRef;

use super::cells::{Cells, Value};
use crate::wording::{assumption, counted};

/// What a sheet's formulas have as their stored results.
#[derive(Default)]
pub(super) struct Formulas {
    /// The first row, from 1, of a formula with no result.
    first_empty_row: Option<u32>,
    /// The places of those whose result is 0, in order.
    zeros: Vec<(u32, u32)>,
    has_other_result: bool,
}

impl Formulas {
    pub fn add(&mut self, place: (u32, u32), result: &DataRef) {
        match result {
            DataRef::Empty => _ = self.first_empty_row.get_or_insert(place.0 + 1),
            DataRef::Int(0) | DataRef::Float(0.0) => self.zeros.push(place),
            DataRef::DateTime(moment) if moment.as_f64() == 0.0 => self.zeros.push(place),
            _ => self.has_other_result = true,
        }
    }

    /// Programs that write a formula without calculating it store nothing, or 0. This makes such zeros missing cells,
    /// and reports both.
    pub fn blank_placeholders(
        &self,
        cells: &mut Cells,
        awaits_calculation: impl Fn() -> bool,
    ) -> Vec<Finding> {
        const REMEDY: &str = "recalculate the workbook in a spreadsheet, and save it";
        let mut messages = Vec::new();
        if let Some(row) = self.first_empty_row {
            messages.push(format!("formulas from row {row} on have no stored result, so they count as missing; {REMEDY}"));
        }
        if let Some((first_row, _)) = self.zeros.first() {
            let which = format!(
                "{} from row {} on",
                counted(self.zeros.len(), "formula"),
                first_row + 1
            );
            let is_flagged = awaits_calculation();
            if is_flagged && !self.has_other_result {
                for place in &self.zeros {
                    if let Ok(at) = cells.binary_search_by_key(place, |cell| cell.0) {
                        cells[at].1 = Value::Text("".into());
                    }
                }
                messages.push(format!("the workbook was never calculated, so the 0 stored for {which} counts as missing; {REMEDY}"));
            } else if is_flagged || !self.has_other_result {
                messages.push(format!("the 0 stored for {which} was taken as the result, but may never have been calculated; {REMEDY}"));
            }
        }
        messages.into_iter().map(assumption).collect()
    }
}

/// Whether the workbook asks to be calculated when it is opened, as those written by programs do.
pub(super) fn awaits_calculation(bytes: &[u8]) -> bool {
    const MOST_BYTES: u64 = 10_000_000;
    let read = || {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        let part = archive.by_name("xl/workbook.xml").ok()?;
        std::io::read_to_string(part.take(MOST_BYTES)).ok()
    };
    read().is_some_and(|xml| {
        xml.contains("fullCalcOnLoad=\"1\"") || xml.contains("fullCalcOnLoad=\"true\"")
    })
}
