//! The pieces that several sections are made of.

use aula_eval::Estimate;
use aula_plots::Chart;
use maud::{Markup, PreEscaped, html};

use super::text;

/// Two charts of this width stand side by side on a desktop, and one still has readable labels on a phone.
const CHART_WIDTH: u32 = 440;

/// A chart, with how to read it. One that cannot be drawn gives its reason, and the rest of the page stands.
pub fn figure(chart: Chart, reading: Markup) -> Markup {
    html! {
        figure {
            @match chart.width(CHART_WIDTH).svg() {
                Ok(svg) => { (PreEscaped(svg)) figcaption { (reading) } }
                Err(error) => p.quiet { "A chart is left out here: " (text::prose(&error.to_string())) "." },
            }
        }
    }
}

/// A table whose first column names its rows, and whose others hold numbers. It scrolls sideways if it must.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    html! {
        div.scroll {
            table {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody {
                    @for row in rows {
                        tr {
                            @for (column, cell) in row.iter().enumerate() {
                                @if column == 0 { th scope="row" { (cell) } } @else { td { (cell) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub fn plain(words: impl AsRef<str>) -> Markup {
    html! { (words.as_ref()) }
}

pub fn number(value: f64) -> Markup {
    html! { span.number { (text::number(value)) } }
}

/// Some words, with a remark in small print below them.
pub fn remarked(words: &str, remark: &str) -> Markup {
    html! { (words) @if !remark.is_empty() { small { (remark) } } }
}

/// A value, with its interval below it.
pub fn estimate(estimate: &Estimate) -> Markup {
    let (value, interval) = text::estimate(estimate);
    html! { span.number { (remarked(&value, &interval)) } }
}

/// Says so if a list shows only some of its items.
pub fn left_out(all: usize, most_shown: usize, noun: &str) -> Markup {
    html! { @if all > most_shown { p.quiet { "Not shown: " (text::counted(all - most_shown, &format!("more {noun}"))) "." } } }
}
