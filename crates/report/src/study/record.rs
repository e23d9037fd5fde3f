//! What a reader needs to check the study, or to repeat it.

use maud::{Markup, html};

use super::{StudyPage, parts, text};

const MOST_FEATURES: usize = 100;
const LONGEST_COMMAND: usize = 100_000;

pub fn section(page: &StudyPage) -> Markup {
    let design = &page.result.design;
    html! {
        dl {
            @if let Some(source) = &page.source { dt { "Data" } dd { (text::name(source)) } }
            @if let Some(reading) = &design.reading { dt { "Read as" } dd { (text::prose(reading)) } }
            dt { "Features" }
            dd {
                @for feature in design.features.iter().take(MOST_FEATURES) { (text::name(feature)) " " }
                (parts::left_out(design.features.len(), MOST_FEATURES, "feature"))
            }
            dt { "Rows" }
            dd {
                (text::count(design.training_rows as f64)) " for training and " (text::count(design.test_rows as f64))
                " for the test. " (text::prose(&design.split))
            }
            dt { "Chosen by" }
            dd {
                (text::capitalised(&design.metric_label)) " over " (design.folds) " folds. Missing cells were filled \
                 and columns scaled inside each fold, from its training rows alone."
            }
            @if !design.notes.is_empty() {
                dt { "Notes" }
                dd { @for note in &design.notes { (text::prose(note)) " " } }
            }
            dt { "Seed" } dd { (design.seed) }
            dt { "Version" } dd { "aula " (env!("CARGO_PKG_VERSION")) }
            @if let Some(command) = &page.command {
                dt { "To repeat" } dd { code { (text::shortened(command, LONGEST_COMMAND)) } }
            }
        }
    }
}
