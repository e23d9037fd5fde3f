//! A lesson's page and a course's front page. A lesson's page needs no other file.

use aula_base::Result;
use aula_plots::Panels;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::content::Block;
use super::expected::Tally;
use super::table::Column;
use super::{Course, Lesson};

pub(super) fn lesson(lesson: &Lesson) -> Result<String> {
    let body = html! {
        p.command { code { (lesson.name) } }
        h1 { (lesson.title) }
        (tally(lesson.tally()))
        @for block in &lesson.blocks {
            @match block {
                Block::Heading(text) => h2 { (text) },
                Block::Text(text) => p { (text) },
                Block::Correction(text) => aside { strong { "Where the lecture is off. " } (text) },
                Block::Table(content) => (table(&content.caption, &content.columns(&lesson.expected))),
                Block::Chart { name, panels, reading } => (chart(name, panels, reading)?),
            }
        }
        @if !lesson.expected.is_empty() {
            footer {
                "✓ marks a computed value that agrees with the one beside it, within that figure's tolerance. A reference \
                 value is not in the lecture: it comes from other software, or from an exact solution."
            }
        }
    };
    Ok(document(&lesson.title, &body))
}

pub(super) fn course(course: &Course) -> String {
    let body = html! {
        h1 { (course.title) }
        (tally(course.tally()))
        @for (heading, lessons) in &course.parts {
            h2 { (heading) }
            ol.cards { @for lesson in lessons { li { (card(lesson)) } } }
        }
    };
    document(&course.title, &body)
}

fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("lesson.css"))) }
            }
            body { main { (body) } }
        }
    };
    page.into_string()
}

fn tally(tally: Tally) -> Markup {
    html! {
        @if let Some(sentence) = tally.sentence() { p.tally.misses[!tally.all_hold()] { (sentence) } }
    }
}

fn card(lesson: &Lesson) -> Markup {
    let cover = lesson
        .cover
        .as_deref()
        .or(lesson.charts().next().map(|(name, _)| name));
    let summary = lesson.blocks.iter().find_map(|block| {
        if let Block::Text(text) = block {
            Some(text)
        } else {
            None
        }
    });
    html! {
        a href={ (lesson.name) "/index.html" } {
            @if let Some(cover) = cover { img src={ (lesson.name) "/" (cover) ".svg" } alt=""; }
            h3 { (lesson.title) }
        }
        @if let Some(summary) = summary { p { (summary) } }
        p.command { code { (lesson.name) } br; (lesson.status()) }
    }
}

fn table(caption: &str, columns: &[Column]) -> Markup {
    html! {
        p.caption { (caption) }
        div.scroll {
            table aria-label=(caption) {
                thead { tr { @for column in columns { th.number[column.numeric] scope="col" { (column.name) } } } }
                tbody {
                    @for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
                        tr {
                            @for column in columns {
                                @let (text, holds) = &column.cells[row];
                                td.number[column.numeric].holds[*holds == Some(true)].misses[*holds == Some(false)] { (text) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Panels go on the page one by one, so that they can stack on a narrow screen.
fn chart(name: &str, panels: &Panels, reading: &str) -> Result<Markup> {
    Ok(html! {
        figure id=(name) {
            @let count = panels.charts().len();
            div.panels.several[count > 1].threes[count.is_multiple_of(3)] { @for chart in panels.charts() { (PreEscaped(chart.svg()?)) } }
            figcaption {
                (reading) " "
                span.files { a href={ (name) ".svg" } { "SVG" } " · " a href={ (name) ".png" } { "PNG" } }
            }
        }
    })
}
