//! Which of the user's columns each of a model's terms was made from.
//!
//! Every transformer names its outputs after their column, as `sex=male`, `sold (month)`, `title:red` and `age^2`.

use std::collections::HashMap;

use aula_base::Column;

use crate::modelling::any::{Chain, Step};

/// What can follow a column's name in the name of one of its terms.
const JOINTS: [&str; 6] = ["=", " (", ":", "~", "^", " is missing"];

/// The position of each term's column. `None` if any term mixes columns, as a product or a principal component does.
pub(super) fn sources(chain: &Chain) -> Option<Vec<usize>> {
    let steps = chain.preprocessing.steps();
    if steps.iter().any(|step| matches!(step, Step::Pca(_))) {
        return None;
    }
    let columns = chain.schema().columns();
    let positions: HashMap<&str, usize> = columns.iter().map(Column::name).zip(0..).collect();
    let source = |term: &str| {
        if let Some(&position) = positions.get(term) {
            return Some(position);
        }
        // The longest name wins, so that `price (euros) is missing` is not taken for a term of `price`.
        term.char_indices().rev().find_map(|(end, _)| {
            let (name, rest) = term.split_at(end);
            let position = *positions.get(name)?;
            is_own_ending(rest, &columns[position]).then_some(position)
        })
    };
    chain
        .model
        .schema()
        .names()
        .into_iter()
        .map(source)
        .collect()
}

/// Whether a term that has this after the column's name was made from that column alone.
fn is_own_ending(ending: &str, column: &Column) -> bool {
    // A star joins the factors of a product, unless it is part of a level or of a word.
    let is_level = |level: &String| ending.strip_prefix('=') == Some(level.as_str());
    let is_product = ending.contains('*')
        && !ending.starts_with([':', '~'])
        && !column.levels().unwrap_or_default().iter().any(is_level);
    JOINTS.iter().any(|joint| ending.starts_with(joint)) && !is_product
}
