//! The pieces that several sections are made of.

use aula_base::Result;
use aula_eval::Estimate;
use aula_plots::Chart;
use maud::{Markup, PreEscaped, html};

use super::text;

/// Two charts of this width stand side by side on a desktop.
const CHART_WIDTH: u32 = 440;
const LONGEST_COMMAND: usize = 100_000;

/// A chart, with how to read it. One that cannot be drawn gives its reason, and the rest of the page stands.
pub fn figure(chart: Chart, reading: Markup) -> Markup {
    html! {
        figure {
            @match drawings(chart) {
                Ok(drawings) => { (drawings) @if !reading.0.is_empty() { figcaption { (reading) } } }
                Err(error) => p.quiet { "A chart is left out here: " (text::prose(&error.to_string())) "." },
            }
        }
    }
}

/// The chart for a desktop, and again for a phone, since shrinking it would shrink its text.
fn drawings(chart: Chart) -> Result<Markup> {
    let wide = chart.clone().width(CHART_WIDTH).inline_svg()?;
    let narrow = chart.narrow().inline_svg()?;
    Ok(html! { div.wide { (PreEscaped(wide)) } div.narrow { (PreEscaped(narrow)) } })
}

/// Detail that is a click away.
pub fn folded(title: &str, body: Markup) -> Markup {
    html! { details { summary { (title) } (body) } }
}

/// A command to copy. One click selects it all.
pub fn command(command: &str) -> Markup {
    html! { code.command { (text::shortened(command, LONGEST_COMMAND)) } }
}

/// A table whose first column names its rows, and whose others hold numbers.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    html! {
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

pub fn plain(words: impl AsRef<str>) -> Markup {
    html! { (words.as_ref()) }
}

pub fn number(value: f64) -> Markup {
    html! { span.number { (text::number(value)) } }
}

/// Some words, with any remark in small print below them.
pub fn remarked(words: &str, remark: Option<&str>) -> Markup {
    html! { (words) @if let Some(remark) = remark { small { (remark) } } }
}

/// A value, with its interval below it. A long interval may wrap, so that its table fits a phone.
pub fn estimate(estimate: &Estimate) -> Markup {
    const LONGEST_ON_ONE_LINE: usize = 16;

    let (value, interval) = text::estimate(estimate);
    html! {
        span.number { (value) }
        @if let Some(interval) = interval {
            small.number[interval.chars().count() <= LONGEST_ON_ONE_LINE] { (interval) }
        }
    }
}

/// Says so if a list shows only some of its items.
pub fn left_out(all: usize, most_shown: usize, noun: &str) -> Markup {
    let rest = all.saturating_sub(most_shown);
    html! { @if rest > 0 { p.quiet { "Not shown: " (text::counted(rest, &format!("more {noun}"))) "." } } }
}
