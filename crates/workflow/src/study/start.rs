//! From a dataset of either kind of target to the study of that kind.

use std::collections::HashMap;

use aula_base::{Class, Dataset, Labels, Result, Target, TargetView};

use super::audit::Rows;
use super::problem::{Classes, Quantities};
use super::run::run;
use super::{Study, StudyResult};
use crate::modelling::any::retype;

pub(super) fn start<T: Target>(study: &Study, rows: Rows<T>) -> Result<StudyResult> {
    const TWO_KINDS: &str = "a target is a quantity or a class";

    study.check()?;
    let rows = Rows {
        data: counted_rows(rows.data)?,
        test: rows.test.map(counted_rows).transpose()?,
        ..rows
    };
    match T::view(rows.data.target()) {
        TargetView::Quantities(_) => run::<Quantities>(study, retype(rows).expect(TWO_KINDS)),
        TargetView::Classes(_) => {
            let rows = with_present_classes(retype(rows).expect(TWO_KINDS))?;
            run::<Classes>(study, rows)
        }
    }
}

/// The rows without those of weight 0, which stand for no row at all.
fn counted_rows<T: Target>(data: Dataset<T>) -> Result<Dataset<T>> {
    let rows: Vec<usize> = (0..data.n_rows())
        .filter(|&row| data.weight(row) > 0.0)
        .collect();
    if rows.len() == data.n_rows() {
        Ok(data)
    } else {
        data.select_rows(&rows)
    }
}

/// The same rows, with one list of classes for both sides: those that have a row on either.
fn with_present_classes(rows: Rows<Class>) -> Result<Rows<Class>> {
    let mut classes = present_classes(&rows.data);
    classes.extend(rows.test.iter().flat_map(present_classes));
    let classes = Labels::sort_names(classes);
    let relabelled = |data: Dataset<Class>| data.with_target(relabel(data.target(), &classes)?);
    Ok(Rows {
        data: relabelled(rows.data)?,
        test: rows.test.map(relabelled).transpose()?,
        ..rows
    })
}

fn present_classes(data: &Dataset<Class>) -> Vec<String> {
    let totals = data.classes().iter().zip(data.class_totals());
    totals
        .filter(|(_, total)| *total > 0.0)
        .map(|(class, _)| class.clone())
        .collect()
}

/// The same labels over `classes`, which must hold every class that has a row.
fn relabel(labels: &Labels, classes: &[String]) -> Result<Labels> {
    let positions: HashMap<&str, u32> = classes.iter().map(String::as_str).zip(0..).collect();
    let new_codes: Vec<u32> = labels
        .classes()
        .iter()
        .map(|class| positions.get(class.as_str()).copied().unwrap_or(0))
        .collect();
    let codes = labels.codes().iter().map(|&code| new_codes[code as usize]);
    Labels::from_codes(classes, codes.collect())
}
