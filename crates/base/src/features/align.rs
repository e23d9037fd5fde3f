//! Matching new features to the columns that a model was fitted on.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Features;
use crate::wording::quoted;
use crate::{Column, Error, FeatureKind, Result, Schema, check};

impl Schema {
    /// Puts `features` in this schema's column order, with its category codes.
    ///
    /// Columns match by name and extra ones are dropped; if either side is a bare array, they match by position. A level
    /// that this schema lacks gets a code after the known ones. A category may stand for a text, and a text for a
    /// category. Sparse features stay sparse, and features that already match are not copied.
    pub fn align(&self, features: &Features) -> Result<Features> {
        let given = features.schema();
        if std::ptr::eq(self.columns(), given.columns()) || self == given {
            return Ok(features.clone());
        }
        if !given.is_named() {
            return features.clone().with_schema(self.clone());
        }
        let positions = self.positions_in(given)?;

        let mut columns = self.columns().to_vec();
        let mut documents = BTreeMap::new();
        let mut recoded = Vec::new();
        for (new, &old) in positions.iter().enumerate() {
            let column = &mut columns[new];
            match (column.kind(), features.texts(old)) {
                (FeatureKind::Number | FeatureKind::Date, None) => {}
                (FeatureKind::Text, Some(texts)) => {
                    let shared = features.documents.get(&old).cloned();
                    documents.insert(new, shared.unwrap_or_else(|| texts.into()));
                }
                (FeatureKind::Category, Some(texts)) => {
                    let codes = merge_levels(column, texts);
                    let cells = features.cells_of(old);
                    recoded.push((new, cells.mapv(|cell| recode(cell, &codes))));
                }
                (FeatureKind::Number | FeatureKind::Date, Some(_))
                | (FeatureKind::Text | FeatureKind::Category, None) => {
                    return Err(changed_kind(column, &given.columns()[old]));
                }
            }
        }
        let selected = features.matrix.select_columns(&positions);
        Ok(Features {
            matrix: Arc::new(selected.with_columns_replaced(&recoded)),
            schema: self.with_same_names(columns),
            documents,
        })
    }

    /// [`align`](Self::align), then [`Features::require_numbers`]: what a model does first with new rows.
    pub fn align_numbers(&self, features: &Features) -> Result<Features> {
        let aligned = self.align(features)?;
        aligned.require_numbers()?;
        Ok(aligned)
    }

    /// Where each of these columns is in `given`.
    fn positions_in(&self, given: &Schema) -> Result<Vec<usize>> {
        if !self.is_named() {
            check::length("the number of columns", self.n_columns(), given.n_columns())?;
            return Ok((0..self.n_columns()).collect());
        }
        let exact: HashMap<&str, usize> = given.names().into_iter().zip(0..).collect();
        let find = |name| match exact.get(name) {
            Some(&position) => Ok(position),
            None => given.position(name),
        };
        self.names().into_iter().map(find).collect()
    }
}

/// Appends the levels that a category lacks, and returns each given level's position in it.
fn merge_levels(category: &mut Column, given: &[String]) -> Vec<usize> {
    let known = category.levels().unwrap_or_default();
    let mut levels: Vec<&String> = known.iter().collect();
    let mut positions: HashMap<&String, usize> = known.iter().zip(0..).collect();
    let mut codes = Vec::with_capacity(given.len());
    for level in given {
        let code = *positions.entry(level).or_insert(levels.len());
        if code == levels.len() {
            levels.push(level);
        }
        codes.push(code);
    }
    *category = category.with_levels(levels.into_iter().cloned().collect());
    codes
}

fn recode(cell: f64, codes: &[usize]) -> f64 {
    if cell.is_nan() {
        cell
    } else {
        codes[cell as usize] as f64
    }
}

fn changed_kind(trained: &Column, given: &Column) -> Error {
    let name = quoted(trained.name());
    let was = trained.kind().plural();
    let is = given.kind().plural();
    Error::InvalidData(format!(
        "column {name} held {was} in training and now holds {is}; give it as {was}"
    ))
}
