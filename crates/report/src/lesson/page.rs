//! A lesson's page. It needs no other file.

use aula_base::Result;
use maud::{Markup, html};
use rayon::prelude::*;

use super::block::{Block, Exercise, Heading};
use super::content::Lesson;
use super::expected::Source;
use super::layout;
use super::navigation::Site;
use super::table::{Column, LessonTable};
use super::text::Text;

pub(super) fn lesson(lesson: &Lesson, site: &Site) -> Result<String> {
    let text = &lesson.text;
    let is_heading = |block: &Block| matches!(block, Block::Heading(_));
    let first_heading = lesson.blocks.iter().position(is_heading);
    let (opening, rest) = (lesson.blocks).split_at(first_heading.unwrap_or(lesson.blocks.len()));
    let body = html! {
        header {
            (site.home_link(text))
            @if let Some(settings) = &lesson.playground { (site.playground_link(Some(settings), text)) }
            (site.language_links(Some(&lesson.name)))
            button #projector hidden aria-pressed="false" { (text.label("projector")) }
        }
        main {
            section {
                h1 { (lesson.title) }
                (blocks(opening, lesson)?)
                (contents(lesson))
            }
            @for section in rest.chunk_by(|_, next| !is_heading(next)) {
                section { (blocks(section, lesson)?) }
            }
            (appendix(lesson))
        }
        footer {
            @if let Some(neighbours) = &lesson.neighbours { (site.neighbour_links(neighbours, text)) }
            p.keys { output #position {} " " (text.label("keys")) }
        }
    };
    Ok(layout::document(&lesson.title, text, &body))
}

fn blocks(blocks: &[Block], lesson: &Lesson) -> Result<Markup> {
    let parts: Vec<Markup> = (blocks.par_iter())
        .map(|part| block(part, lesson))
        .collect::<Result<_>>()?;
    Ok(html! { @for part in parts { (part) } })
}

fn block(block: &Block, lesson: &Lesson) -> Result<Markup> {
    let text = &lesson.text;
    Ok(html! {
        @match block {
            Block::Heading(Heading { anchor, title }) => h2 id=(anchor) { a href={ "#" (anchor) } { (title) } },
            Block::Text(prose) | Block::Explanation(prose) => (prose.html()),
            Block::Question(prose) => div.question { (prose.html()) },
            Block::Code(code) => pre { code { @for line in code.lines() { span { (line) "\n" } } } },
            Block::Table(table) => (layout::table(&table.caption, &table.columns(&lesson.expected, text))),
            Block::Figure(figure) => (layout::figure(figure)?),
            Block::Exercise(Exercise { question, answer }) => div.exercise {
                (question.html())
                details { summary { (text.label("answer")) } (answer.html()) }
            },
        }
    })
}

fn contents(lesson: &Lesson) -> Markup {
    let label = lesson.text.label("contents");
    html! {
        @if lesson.headings().next().is_some() {
            nav.contents aria-label=(label) {
                strong { (label) }
                ol { @for heading in lesson.headings() { li { a href={ "#" (heading.anchor) } { (heading.title) } } } }
            }
        }
    }
}

/// The comparison with the lecture, folded away.
fn appendix(lesson: &Lesson) -> Markup {
    let text = &lesson.text;
    html! {
        @if !lesson.expected.is_empty() || !lesson.corrections.is_empty() {
            details #appendix {
                summary { (text.label("appendix")) }
                @if !lesson.corrections.is_empty() {
                    h3 { (text.label("corrections")) }
                    @for correction in &lesson.corrections { aside { (correction.html()) } }
                }
                @if !lesson.expected.is_empty() {
                    h3 { (text.label("figures")) }
                    (layout::agreement(&lesson.agreement(), text))
                    p { (text.label("marks")) }
                    @for table in lesson.tables() { (comparisons(table, lesson)) }
                }
            }
        }
    }
}

/// A table's figures beside their expected values, one to a row.
fn comparisons(table: &LessonTable, lesson: &Lesson) -> Markup {
    let text = &lesson.text;
    let columns = table.columns(&lesson.expected, text);
    let is_compared = |column: &Column| column.comparisons().next().is_some();
    html! {
        @if columns.iter().any(is_compared) {
            table {
                caption { (table.caption) }
                thead { tr {
                    th scope="col" { (text.label("figure")) }
                    th.number scope="col" { (text.label("computed")) }
                    th.number scope="col" { (text.label("in-lecture")) }
                } }
                tbody { @for row in 0..table.rows.len() { (compared_row(&columns, row, text)) } }
            }
        }
    }
}

fn compared_row(columns: &[Column], row: usize, text: &Text) -> Markup {
    html! {
        @for column in columns {
            @if let Some(comparison) = &column.cells[row].comparison {
                tr {
                    td { (columns[0].cells[row].text) @if columns.len() > 2 { " · " (column.name) } }
                    td.number { (comparison.computed) }
                    td.number.holds[comparison.holds].misses[!comparison.holds] {
                        @if comparison.source == Source::Reference { (text.label("reference-short")) " " }
                        (comparison.expected.replace(' ', "\u{a0}"))
                    }
                }
            }
        }
    }
}
