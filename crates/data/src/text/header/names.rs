//! Giving every column a name of its own.

use std::collections::HashSet;

use aula_base::Finding;

use crate::wording::{assumption, listed_names};

/// Distinct names for the header's cells. A blank becomes `column_3`, and a second `x` becomes `x_2`.
pub(crate) fn distinct_names(cells: &[&str]) -> (Vec<String>, Option<Finding>) {
    let written: HashSet<&str> = cells.iter().copied().collect();
    let mut taken = HashSet::new();
    let mut renamed = Vec::new();
    let mut copies = std::collections::HashMap::new();
    let mut name_of = |(position, &cell): (usize, &&str)| {
        let stem = if cell.is_empty() {
            format!("column_{}", position + 1)
        } else {
            cell.to_owned()
        };
        let mut name = stem.clone();
        while taken.contains(&name) || (name != cell && written.contains(name.as_str())) {
            let copy = copies
                .entry(stem.clone())
                .and_modify(|copy| *copy += 1)
                .or_insert(2usize);
            name = format!("{stem}_{copy}");
        }
        if !cell.is_empty() && name != cell {
            renamed.push(name.clone());
        }
        taken.insert(name.clone());
        name
    };
    let names = cells.iter().enumerate().map(&mut name_of).collect();
    let message = format!(
        "the header repeats names, so the later ones became {}",
        listed_names(&renamed)
    );
    (names, (!renamed.is_empty()).then(|| assumption(message)))
}
