//! The test scores within each level of a column.

use aula_eval::{Breakdown, LevelScores, Score};
use maud::{Markup, html};

use super::{parts, text};

const MOST_LEVELS: usize = 30;
/// The first of these that the task has stands beside the study's metric. A level is judged by them too.
const SECOND_METRICS: [&str; 3] = ["mae", "balanced_accuracy", "accuracy"];

pub fn part(breakdown: &Breakdown, metric: &str) -> Markup {
    let Some(first) = breakdown.levels.first() else {
        return html! {};
    };
    let score_named = |name: &str| first.metrics.scores.iter().find(|score| score.name == name);
    let is_binary = score_named("recall").is_some();
    let second = SECOND_METRICS
        .into_iter()
        .filter(|&name| name != metric && (is_binary || name != "balanced_accuracy"))
        .find_map(score_named);
    let shown: Vec<&Score> = score_named(metric).into_iter().chain(second).collect();

    let mut levels: Vec<&LevelScores> = breakdown.levels.iter().collect();
    if levels.len() > MOST_LEVELS {
        levels.sort_by_key(|level| std::cmp::Reverse((level.is_worse, level.rows)));
    }
    let row = |level: &&LevelScores| {
        let mut cells = vec![
            html! { (text::name(&level.level)) @if level.is_worse { small.worse { "clearly worse" } } },
            parts::plain(text::count(level.rows)),
        ];
        for score in &shown {
            cells.push(parts::estimate(
                &level.metrics.get(&score.name).unwrap_or_default(),
            ));
        }
        cells
    };
    let labels: Vec<String> = shown
        .iter()
        .map(|score| text::capitalised(&score.label))
        .collect();
    let mut headings = vec!["Level", "Rows"];
    headings.extend(labels.iter().map(String::as_str));
    html! {
        h3 { "By " (text::name(&breakdown.column)) }
        p {
            @if levels.iter().any(|level| level.is_worse) {
                "The model does clearly worse on the marked rows than on the others."
            } @else {
                "No level is clearly worse than the others. One with few rows has wide intervals, and could hide a gap."
            }
        }
        div.listing { (parts::table(&headings, levels.iter().take(MOST_LEVELS).map(row))) }
        (parts::left_out(levels.len(), MOST_LEVELS, "level"))
    }
}
