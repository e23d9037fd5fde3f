//! The column by which the test scores are broken down. It need not be a feature.

use std::collections::HashMap;

use aula_base::wording::quoted;
use aula_base::{Dataset, Error, Labels, Result, Target, check};

/// More levels than this could neither be scored nor read.
const MOST_LEVELS: usize = 200;
const BLANK: &str = "(blank)";

#[derive(Clone)]
pub(super) struct Levels {
    pub column: String,
    /// Each row's level, by the row's origin.
    by_origin: HashMap<usize, u32>,
    names: Vec<String>,
}

impl Levels {
    /// Refuses too many levels now, and not once the search is over.
    pub fn new(column: &str, origins: &[usize], levels: &Labels) -> Result<Self> {
        let what = format!("the levels of column {}", quoted(column));
        check::limit(
            &what,
            levels.n_classes(),
            MOST_LEVELS,
            "choose a column with fewer",
        )?;
        Ok(Self {
            column: column.into(),
            by_origin: origins
                .iter()
                .copied()
                .zip(levels.codes().iter().copied())
                .collect(),
            names: levels.classes().to_vec(),
        })
    }

    /// The levels of a feature that holds categories.
    pub fn of_feature<T: Target>(data: &Dataset<T>, name: &str) -> Result<Self> {
        let position = data.schema().position(name)?;
        let column = &data.schema().columns()[position];
        let Some(names) = column.levels() else {
            return Err(Error::InvalidData(format!(
                "column {} holds no categories, so the scores cannot be given by it; choose one that does",
                quoted(name)
            )));
        };
        let name_of = |&cell: &f64| {
            if cell.is_nan() {
                BLANK
            } else {
                &names[cell as usize]
            }
        };
        let levels: Labels = data
            .features()
            .cells_of(position)
            .iter()
            .map(name_of)
            .collect();
        let origins: Vec<usize> = (0..data.n_rows()).map(|row| data.origin(row)).collect();
        Self::new(column.name(), &origins, &levels)
    }

    /// The level of each of these rows, which come from those that it was made of.
    pub fn of<T: Target>(&self, rows: &Dataset<T>) -> Labels {
        let name_of = |row: usize| self.names[self.by_origin[&rows.origin(row)] as usize].as_str();
        (0..rows.n_rows()).map(name_of).collect()
    }
}
