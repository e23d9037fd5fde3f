//! How the prediction moves with each of the columns that matter most.

use aula_base::FeatureKind;
use aula_eval::EffectCurve;
use aula_plots::Chart;
use aula_workflow::StudyResult;
use jiff::Timestamp;
use maud::{Markup, html};

use super::labels::ShortLabels;
use super::{parts, text};

/// A longer name of a class would crowd an axis.
const LONGEST_CLASS: usize = 16;
const CURVE_SIZE: (u32, u32) = (440, 300);
const LEVEL_HEIGHT: u32 = 26;
/// Dates stand on end, and a lower chart would cut them short.
const HEIGHT_WITH_DATES: u32 = 480;
const DATES_ON_AN_AXIS: usize = 5;
const SECONDS_IN_A_DAY: f64 = 86_400.0;

pub fn figures(result: &StudyResult) -> Markup {
    let curves = &result.effects.curves;
    let titles = ShortLabels::of(curves.iter().map(|curve| &curve.column));
    let measure = measure(result);
    let range = shared_range(curves);
    let chart = |curve: &EffectCurve| {
        let column = titles.get(&curve.column);
        let chart = Chart::new(format!("Effect of {column}"));
        match &curve.levels {
            Some(levels) => by_level(chart, levels, &curve.means)
                .x_label(&measure)
                .x_range(range.0, range.1),
            None => along_values(chart, curve, is_date(result, &curve.column))
                .axes(column, &measure)
                .y_range(range.0, range.1),
        }
    };
    html! { @for curve in curves { (parts::figure(chart(curve), html! {})) } }
}

pub fn reading(result: &StudyResult) -> Markup {
    html! {
        p.quiet {
            "A column's chart gives the mean prediction"
            @if let Some(class) = &result.effects.class { " for the class " (text::name(class)) }
            " when that column is set to one value in every row, and the others stay as they are. The charts share one \
             scale. They describe the model: a column that predicts the target need not cause it."
        }
    }
}

/// What the curves' means are of.
fn measure(result: &StudyResult) -> String {
    let Some(class) = &result.effects.class else {
        let target = result.target.as_deref().unwrap_or("value");
        return format!("Predicted {}", text::short_name(target));
    };
    let class = if class.chars().count() <= LONGEST_CLASS {
        class.as_str()
    } else {
        "the class"
    };
    if result.model.gives_probabilities() {
        format!("Chance of {class}")
    } else {
        format!("Score for {class}")
    }
}

/// One range for all the curves, so that a small effect looks small.
fn shared_range(curves: &[EffectCurve]) -> (f64, f64) {
    let means = || curves.iter().flat_map(|curve| curve.means.iter().copied());
    let lowest = means().fold(f64::INFINITY, f64::min);
    let highest = means().fold(f64::NEG_INFINITY, f64::max);
    let margin = if highest > lowest {
        0.06 * (highest - lowest)
    } else {
        lowest.abs().max(1.0)
    };
    (lowest - margin, highest + margin)
}

fn is_date(result: &StudyResult, name: &str) -> bool {
    let mut columns = result.model.schema().columns().iter();
    columns.any(|column| column.name() == name && column.kind() == FeatureKind::Date)
}

/// A point for each level, the highest first.
fn by_level(chart: Chart, levels: &[String], means: &[f64]) -> Chart {
    let labels = ShortLabels::of(levels);
    let mut order: Vec<usize> = (0..levels.len()).collect();
    order.sort_by(|&first, &second| means[second].total_cmp(&means[first]));
    let name = |&level: &usize| match levels[level].as_str() {
        "" => "(blank)".into(),
        name => labels.get(name),
    };
    let rows = (0..order.len()).map(|row| row as f64);
    let height = 130 + LEVEL_HEIGHT * levels.len() as u32;
    chart
        .size(CURVE_SIZE.0, height.max(CURVE_SIZE.1))
        .y_categories(order.iter().map(name))
        .points("", order.iter().map(|&level| means[level]), rows)
}

fn along_values(chart: Chart, curve: &EffectCurve, is_date: bool) -> Chart {
    let chart = chart.size(CURVE_SIZE.0, CURVE_SIZE.1);
    let days = &curve.values;
    let (true, [first, .., last]) = (is_date, &days[..]) else {
        return chart.line("", &curve.values, &curve.means);
    };
    // Evenly spaced dates name the positions 0, 1, 2 and so on, and the curve is placed among them.
    let step = (last - first) / (DATES_ON_AN_AXIS - 1) as f64;
    let names = (0..DATES_ON_AN_AXIS).map(|place| date(first + step * place as f64, step < 1.0));
    let positions = days.iter().map(|day| (day - first) / step);
    chart
        .size(CURVE_SIZE.0, HEIGHT_WITH_DATES)
        .x_categories(names)
        .line("", positions, &curve.means)
}

/// A date that is given in days since 1970.
fn date(days: f64, with_time: bool) -> String {
    let pattern = if with_time { "%m-%d %H:%M" } else { "%Y-%m-%d" };
    match Timestamp::from_second((days * SECONDS_IN_A_DAY).round() as i64) {
        Ok(moment) => moment.strftime(pattern).to_string(),
        Err(_) => text::number(days),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_written_as_dates() {
        assert_eq!(date(19_782.0, false), "2024-02-29");
        assert_eq!(date(-0.25, true), "12-31 18:00");
    }
}
