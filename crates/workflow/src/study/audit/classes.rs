//! Imbalance, and classes with very few rows.

use aula_base::{Class, Dataset, Finding, FindingCode};

use crate::study::wording;

/// A class with fewer rows than this can be neither learnt nor tested well.
const FEW_ROWS: usize = 10;

pub(in crate::study) fn class_findings(data: &Dataset<Class>) -> Vec<Finding> {
    [imbalance(data), rare_classes(data)]
        .into_iter()
        .flatten()
        .collect()
}

fn imbalance(data: &Dataset<Class>) -> Option<Finding> {
    let totals = data.class_totals();
    let present = || {
        data.classes()
            .iter()
            .zip(&totals)
            .filter(|(_, total)| **total > 0.0)
    };
    let (rarest, least) = present().min_by(|a, b| a.1.total_cmp(b.1))?;
    let (commonest, most) = present().max_by(|a, b| a.1.total_cmp(b.1))?;
    let (largest_ratio, remedy) = match totals.len() {
        2 => (
            4.0,
            "Judge by precision and recall, and set the threshold by what each kind of error costs you.",
        ),
        _ => (
            10.0,
            "Judge by macro F1, and look at each class's row in the confusion matrix.",
        ),
    };
    let share = |total: f64| wording::percent(total / data.total_weight());
    let message = format!(
        "Only {} of the rows are `{rarest}`. Always answering `{commonest}` is right {} of the time, so accuracy \
         flatters any model. {remedy}",
        share(*least),
        share(*most)
    );
    (most / least > largest_ratio).then(|| Finding::new(FindingCode::Imbalance, message))
}

fn rare_classes(data: &Dataset<Class>) -> Option<Finding> {
    let mut counts = vec![0; data.classes().len()];
    data.target()
        .codes()
        .iter()
        .for_each(|&code| counts[code as usize] += 1);
    let rare = data
        .classes()
        .iter()
        .zip(counts)
        .filter(|(_, count)| (1..FEW_ROWS).contains(count));
    let named =
        wording::list(rare.map(|(class, count)| format!("`{class}` ({})", wording::rows(count))));
    let message = format!(
        "There are too few rows to learn or test {named} well, and some folds may lack them. Collect more, merge rare \
         classes, or check whether they are misspellings."
    );
    (!named.is_empty()).then(|| Finding::new(FindingCode::RareClass, message))
}
