//! The HTML of a page's frame, its tables and its charts.

use aula_base::Result;
use aula_plots::{Chart, Panels};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;

use super::block::{Figure, Slider};
use super::expected::Agreement;
use super::table::Column;
use super::text::Text;

/// A chart up to this wide can be read on a phone as it is.
const WIDEST_FOR_PHONE: u32 = 400;
/// The letters that fit across a phone. A table that needs more is shown there one row under another.
const LETTERS_ON_PHONE: usize = 46;

pub(super) fn document(title: &str, text: &Text, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(text.language.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Without this, a browser asks for an icon.
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("lesson.css"))) }
            }
            body {
                (body)
                script { (PreEscaped(include_str!("lesson.js"))) }
            }
        }
    };
    page.into_string()
}

pub(super) fn agreement(agreement: &Agreement, text: &Text) -> Markup {
    html! {
        @if let Some(sentence) = agreement.sentence(text) {
            p.agreement.misses[!agreement.is_complete()] { (sentence) }
        }
    }
}

pub(super) fn table(caption: &str, columns: &[Column]) -> Markup {
    let n_rows = columns.first().map_or(0, |column| column.cells.len());
    let letters: usize = columns.iter().map(least_width).sum();
    html! {
        table.stacks[letters > LETTERS_ON_PHONE] {
            caption { (caption) }
            thead { tr { @for column in columns { th.number[column.numeric] scope="col" { (column.name) } } } }
            tbody {
                @for row in 0..n_rows {
                    tr {
                        @for column in columns {
                            td.number[column.numeric] data-column=(column.name) { (column.cells[row].text) }
                        }
                    }
                }
            }
        }
    }
}

/// The letters of a column's longest word, and two for the gap beside it.
fn least_width(column: &Column) -> usize {
    let cells = column.cells.iter().map(|cell| &cell.text);
    let words = cells.chain([&column.name]).flat_map(|text| text.split(' '));
    2 + words.map(|word| word.chars().count()).max().unwrap_or(0)
}

pub(super) fn figure(figure: &Figure) -> Result<Markup> {
    let name = &figure.name;
    Ok(html! {
        figure id=(name) {
            @match &figure.slider {
                Some(slider) => (frames(slider)?),
                None => (panels(&figure.panels)?),
            }
            figcaption {
                (figure.caption.html()) " "
                span.files { a href={ (name) ".svg" } { "SVG" } " · " a href={ (name) ".png" } { "PNG" } }
            }
        }
    })
}

/// The slider stays hidden until the page's script has made it work.
fn frames(slider: &Slider) -> Result<Markup> {
    let drawn: Vec<Markup> = (slider.frames.par_iter())
        .map(|frame| panels(&frame.panels))
        .collect::<Result<_>>()?;
    Ok(html! {
        label.slider hidden {
            span { (slider.label) }
            input type="range" min="0" max=(slider.frames.len() - 1) value=(slider.start) autocomplete="off";
            output {}
        }
        @for (position, (frame, drawing)) in slider.frames.iter().zip(drawn).enumerate() {
            div.frame data-value=(frame.value) hidden[position != slider.start] {
                (drawing)
                div.remark { (frame.remark.html()) }
            }
        }
    })
}

/// Panels go on the page one by one, so that they can stack on a narrow screen.
fn panels(panels: &Panels) -> Result<Markup> {
    let charts = panels.charts();
    Ok(html! {
        div.panels.several[charts.len() > 1].threes[charts.len().is_multiple_of(3)] {
            @for chart in charts { (at_both_widths(chart)?) }
        }
    })
}

/// A short chart keeps its height on a phone, where its axis names need the room.
fn narrow(chart: &Chart) -> Chart {
    const LEAST_HEIGHT: u32 = 300;
    let narrow = chart.clone().narrow();
    let (width, height) = narrow.dimensions();
    narrow.size(width, height.max(chart.dimensions().1.min(LEAST_HEIGHT)))
}

fn at_both_widths(chart: &Chart) -> Result<Markup> {
    let drawing = PreEscaped(chart.inline_svg()?);
    Ok(html! {
        @if chart.dimensions().0 <= WIDEST_FOR_PHONE {
            div { (drawing) }
        } @else {
            div.wide { (drawing) }
            div.narrow { (PreEscaped(narrow(chart).inline_svg()?)) }
        }
    })
}
