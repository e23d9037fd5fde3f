//! What a web page asks of a chart: a language, a narrow form and a dark theme.

use aula_base::Labels;
use aula_eval::{ConfusionMatrix, FoldScores, Metric};
use aula_plots::{self as plots, Chart, Language, MatrixLayout, Panels, Surface};
use ndarray::array;

use crate::picture::{BLUE, Picture, assert_says, texts};

fn matrix() -> ConfusionMatrix {
    ConfusionMatrix::from_counts(&["no", "yes"], array![[0.0, 1200.0], [1.0, 3.0]]).unwrap()
}

/// Every value of an attribute in the chart's inline SVG.
fn attributes(chart: &Chart, name: &str) -> Vec<String> {
    let svg = chart.inline_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let values = document
        .descendants()
        .filter_map(|node| node.attribute(name));
    values.map(String::from).collect()
}

#[test]
fn a_language_changes_the_ready_made_words_and_every_number() {
    let chart = plots::confusion_matrix(&matrix()).language(Language::Spanish);
    assert_says(&chart, &["Clase real", "1\u{202f}200", "(25,0\u{a0}%)"]);

    let scores = FoldScores::new(&Metric::accuracy(), [0.5, 0.7]);
    let chart = plots::scores_by_fold(&scores).language(Language::Catalan);
    assert_says(
        &chart,
        &[
            "Taxa d’encerts per partició",
            "Mitjana: 0,600",
            "0,700",
            "0,55",
        ],
    );

    let slope = Surface::sample(0.0..=1.0, 0.0..=1.0, |x, _| x);
    let chart = Chart::new("").filled_contours("", &slope, [0.25]);
    assert_says(&chart.language(Language::Catalan), &["0,25", "0,4"]);
}

#[test]
fn a_language_leaves_the_users_words_alone() {
    let chart = Chart::new("Confusion matrix")
        .points("v1.5, {}", [0.0], [0.0])
        .x_categories(["2.5"]);
    assert_says(
        &chart.language(Language::Spanish),
        &["Confusion matrix", "v1.5, {}", "2.5"],
    );
}

#[test]
fn only_whole_names_are_renamed() {
    let truth = Labels::from(["no", "not yet"]);
    let chart = plots::score_distribution(&truth, [0.1, 0.9]).rename([("no", "{}")]);
    assert_says(&chart, &["{} (n = 1)", "not yet (n = 1)"]);
}

#[test]
fn a_log_axis_says_so_once() {
    let chart = Chart::new("").points("", [1.0], [1.0]).log_x().log_y();
    assert_says(&chart.clone().x_label("C"), &["C (log scale)", "Log scale"]);
    assert_says(&chart.x_label("C, on a log scale"), &["C, on a log scale"]);
}

#[test]
fn a_layout_moves_the_cells_with_their_names() {
    // Every true `no` is predicted `yes`, so that cell is the only one in full blue.
    let is_right_and_is_top = |layout| {
        let picture = Picture::of(&plots::confusion_matrix_with(&matrix(), layout));
        let places = picture.places_of(BLUE);
        let (left, top) = places[0];
        (left > picture.width / 2, top < picture.height / 4)
    };
    let layout = MatrixLayout::new;
    assert_eq!(is_right_and_is_top(layout()), (true, true));
    assert_eq!(is_right_and_is_top(layout().first("yes")), (false, false));
    assert_eq!(
        is_right_and_is_top(layout().predicted_down()),
        (false, false)
    );
    assert_eq!(
        is_right_and_is_top(layout().first("yes").predicted_down()),
        (true, true)
    );

    // Names are drawn along the foot, then down the side.
    let names = |layout| {
        let mut texts = texts(&plots::confusion_matrix_with(&matrix(), layout));
        texts
            .retain(|text| ["no", "yes", "True class", "Predicted class"].contains(&text.as_str()));
        texts.join(", ")
    };
    assert_eq!(
        names(layout()),
        "no, yes, no, yes, Predicted class, True class"
    );
    assert_eq!(
        names(layout().first("yes").predicted_down()),
        "yes, no, yes, no, True class, Predicted class"
    );

    assert_eq!(
        names(layout().order(["yes", "no"])),
        names(layout().first("yes"))
    );

    let error = plots::confusion_matrix_with(&matrix(), layout().first("maybe"))
        .svg()
        .unwrap_err();
    assert!(error.to_string().contains("maybe"));
}

#[test]
fn a_narrow_chart_wraps_its_text_and_keeps_its_plot() {
    let sentence =
        "A sentence that is far too long for one line of a phone, or even for two of them";
    let plain = Chart::new("Short").bars("Short", [0.0], [1.0]).narrow();
    let wordy = Chart::new(sentence)
        .note(sentence)
        .bars(sentence, [0.0], [1.0])
        .narrow();
    assert_eq!(texts(&wordy).join(" ").matches(sentence).count(), 3);

    let bar_area = |chart| Picture::of(chart).places_of(BLUE).len() as f64;
    assert!((bar_area(&wordy) / bar_area(&plain) - 1.0).abs() < 0.02);
    assert!(Picture::of(&wordy).has_clear_border());

    let stacked = Picture::decode(Panels::new([plain, wordy]).narrow().png().unwrap());
    assert_eq!(stacked.width, 2 * 340);
}

#[test]
fn a_narrow_matrix_keeps_its_counts_and_has_no_text_under_12_pixels() {
    for n_classes in 2..=25 {
        let labels =
            Labels::new((0..77 * n_classes).map(|row| format!("a long name {}", row % n_classes)));
        let chart =
            plots::confusion_matrix(&ConfusionMatrix::new(&labels, &labels).unwrap()).narrow();
        for tenths in attributes(&chart, "font-size") {
            assert!(
                tenths.parse::<f64>().unwrap() >= 120.0,
                "{n_classes} classes"
            );
        }
        if n_classes <= 8 {
            assert_says(&chart, &["77"]);
        }
    }
}

#[test]
fn an_inline_chart_is_small_and_follows_the_pages_theme() {
    let chart = plots::confusion_matrix(&matrix());
    assert!(chart.inline_svg().unwrap().len() < 4000);
    assert!(attributes(&chart, "id").is_empty());
    let styles = attributes(&chart, "style");
    // White letters on the full cell turn the colour of dark paper, and the ink turns light.
    assert!(styles.contains(&"fill:light-dark(#ffffff,#14181d)".into()));
    assert!(
        styles.contains(&"fill:light-dark(#1c2128,#dadfe6)".into()),
        "{styles:?}"
    );
    assert!(!chart.svg().unwrap().contains("light-dark"));
}

#[test]
fn markup_stays_text_in_an_inline_chart() {
    let chart = Chart::new("</svg><script>").points("<b>", [0.0], [0.0]);
    let svg = chart.inline_svg().unwrap();
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<script"));
}
