//! What a reader needs to check the study, or to repeat it.

use aula_workflow::Design;
use maud::{Markup, html};

use super::{StudyPage, parts, text};

const MOST_FEATURES: usize = 100;

pub fn section(page: &StudyPage) -> Markup {
    let design = &page.result.design;
    html! {
        p {
            (text::counted(design.training_rows, "row")) " for training, and " (text::count(design.test_rows))
            " for the test. " (text::prose(&design.split))
            @if design.is_refitted { " Once tested, the model was fitted again on all the rows." }
        }
        @if let Some(command) = &page.command { p { "To repeat it:" } (parts::command(command)) }
        (parts::folded("The data and the settings", settings(page, design)))
    }
}

fn settings(page: &StudyPage, design: &Design) -> Markup {
    let notes = &page.result.honest().design.notes;
    html! {
        dl {
            @if let Some(source) = &page.source { dt { "Data" } dd { (text::name(source)) } }
            @if let Some(reading) = &design.reading { dt { "Read as" } dd { (text::prose(reading)) } }
            dt { "Features" }
            dd {
                @for feature in design.features.iter().take(MOST_FEATURES) { (text::name(feature)) " " }
                (parts::left_out(design.features.len(), MOST_FEATURES, "feature"))
            }
            dt { "Chosen by" }
            dd {
                (text::capitalised(&design.metric_label)) " over " (design.folds) " folds. Whatever fills, scales or \
                 encodes a column was learnt inside each fold, from its training rows alone."
            }
            @if !notes.is_empty() {
                dt { "Notes" }
                dd { @for note in notes { (text::prose(note)) " " } }
            }
            dt { "Effort" } dd { (format!("{:?}", design.effort)) }
            dt { "Seed" } dd { (design.seed) }
            dt { "Version" } dd { "aula " (env!("CARGO_PKG_VERSION")) }
        }
    }
}
