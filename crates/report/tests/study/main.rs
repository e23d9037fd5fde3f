//! The page of a study, for each kind of target. `.ci/check_pages.py` tries it in a browser.

use aula_base::ndarray::Array2;
use aula_base::{Column, Dataset, DateOrder, Features, Random, Result, Schema};
use aula_eval::Top;
use aula_report::{StudyPage, terminal};
use aula_workflow::{Details, Effort, Family, Study, StudyResult};

const N_ROWS: usize = 300;
const MARKUP: &str = "<img src=x onerror=alert(1)></script></svg>";
const SECTIONS: [&str; 7] = [
    "verdict",
    "findings",
    "candidates",
    "predictions",
    "learning",
    "drivers",
    "record",
];

/// Two columns with hostile names, and a noisy signal that rises with the first.
fn table() -> Result<(Features, Vec<f64>)> {
    let mut random = Random::new(0);
    let values = Array2::from_shape_fn((N_ROWS, 2), |_| random.normal());
    let signal = values
        .column(0)
        .iter()
        .map(|value| value + random.normal())
        .collect();
    Ok((
        Features::from(values).with_names([MARKUP.to_string(), "long".repeat(100_000)])?,
        signal,
    ))
}

fn study(family: Family) -> Study {
    Study::new().families([family]).effort(Effort::Quick)
}

fn classes(cuts: &[f64]) -> Result<Dataset<aula_base::Class>> {
    let (features, signal) = table()?;
    let class = |value: &f64| format!("{MARKUP}{}", cuts.partition_point(|cut| cut < value));
    Dataset::classification(features, signal.iter().map(class).collect::<Vec<_>>())
}

fn sections_of(page: &str) -> Vec<&str> {
    let starts = page.split("<section id=\"").skip(1);
    starts.filter_map(|rest| rest.split('"').next()).collect()
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    let (_, rest) = page
        .split_once(&format!("<section id=\"{id}\">"))
        .expect(id);
    rest.split_once("</section>").expect(id).0
}

/// How many charts have this title. Each is drawn twice, for a desktop and for a phone.
fn charts(page: &str, title: &str) -> usize {
    page.matches(&format!("<title>{title}</title>")).count() / 2
}

/// The page, once it is found to hold what every page must.
fn checked_page(result: &StudyResult, titles: &[&str]) -> String {
    let page = StudyPage::new(result)
        .source(MARKUP)
        .command(format!("aula evaluate '{MARKUP}'"))
        .next_command(format!("aula evaluate '{MARKUP}' --refit"))
        .html();
    assert_eq!(sections_of(&page), SECTIONS);
    for title in titles {
        assert!(charts(&page, title) > 0, "no chart `{title}`");
    }
    assert!(!page.contains("A chart is left out"));
    assert!(!page.contains("<img") && page.contains("&lt;img src=x"));
    for tag in ["script", "svg"] {
        let opened = page.matches(&format!("<{tag}")).count();
        assert_eq!(opened, page.matches(&format!("</{tag}>")).count());
    }
    assert!(!page.contains(" src=\""));
    assert_eq!(
        page.matches("href=\"").count(),
        page.matches("href=\"#").count()
    );
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
    page
}

#[test]
fn two_classes_get_curves_and_a_slider_at_the_chosen_threshold() -> Result<()> {
    let result = study(Family::Logistic).run(&classes(&[0.5])?)?;
    let page = checked_page(
        &result,
        &[
            "Confusion matrix",
            "ROC curve",
            "Calibration",
            "Learning curve",
        ],
    );
    let Details::Classes(details) = &result.details else {
        panic!("the target has classes")
    };
    let threshold = details.threshold.as_ref().expect("two classes have one");
    let mut steps = threshold.steps.iter();
    let (_, rates) = steps
        .find(|step| step.0 == threshold.value)
        .expect("it is among the steps");
    assert!(page.contains(&format!("data-shows=\"tp\">{}<", rates.true_positives)));
    assert!(page.contains(&format!("data-shows=\"fp\">{}<", rates.false_positives)));
    assert!(page.contains(&format!(
        "data-shows=\"option\">--threshold {}<",
        threshold.value
    )));
    assert!(!page.contains("likeliest rows") && !page.contains("What the errors cost"));
    Ok(())
}

#[test]
fn weighted_totals_are_not_called_rows() -> Result<()> {
    let weighted = |cuts: &[f64]| classes(cuts)?.with_weights(vec![2.0; N_ROWS]);
    let asking = study(Family::Logistic)
        .top(Top::Share(0.25))
        .costs(1.0, 5.0);
    let page = checked_page(&asking.run(&weighted(&[0.5])?)?, &[]);
    // There are 240 training rows and 60 test rows.
    assert!(page.contains("of total weight 30,") && page.contains("Cost of each 1,000 of weight"));
    assert!(!page.contains("480 training rows"));

    let page = checked_page(&study(Family::Logistic).run(&weighted(&[-0.6, 0.6])?)?, &[]);
    assert!(page.contains(">Weight</th>") && !page.contains(">Rows</th>"));
    Ok(())
}

#[test]
fn a_few_classes_get_a_matrix_and_curves_for_each_and_no_slider() -> Result<()> {
    let result = study(Family::Logistic).run(&classes(&[-0.6, 0.6])?)?;
    let page = checked_page(&result, &["Confusion matrix", "Precision-recall curve"]);
    assert_eq!(charts(&page, "ROC curve"), 3);
    assert!(!page.contains("<script"));
    Ok(())
}

#[test]
fn past_ten_classes_the_commonest_confusions_replace_the_matrix() -> Result<()> {
    // Only classes 3 and 4 lie in the same place.
    let class = |row: usize| row % 12;
    let place = |row: usize| {
        if class(row) == 4 {
            3.0
        } else {
            class(row) as f64
        }
    };
    let mut random = Random::new(0);
    let values = Array2::from_shape_fn((N_ROWS, 2), |(row, column)| {
        let angle = place(row) / 2.0 + 1.5 * column as f64;
        angle.sin() + 0.01 * random.normal()
    });
    let names = (0..N_ROWS).map(|row| format!("A complaint about the bill: kind {}", class(row)));
    let data = Dataset::classification(values, names.collect::<Vec<_>>())?;
    let page = checked_page(&study(Family::Logistic).run(&data)?, &[]);

    assert_eq!(charts(&page, "Confusion matrix"), 0);
    let (_, list) = page.split_once("The commonest confusions").unwrap();
    let (_, rows) = list.split_once("<tbody>").unwrap();
    let (first, _) = rows.split_once("</tr>").unwrap();
    assert!(
        first.contains("kind 3<") && first.contains("kind 4<"),
        "{first}"
    );
    Ok(())
}

#[test]
fn a_quantity_gets_its_residuals_and_the_saved_page_is_the_same() -> Result<()> {
    let (features, signal) = table()?;
    let data = Dataset::regression(features, signal)?;
    let result = Study::new().families([Family::Linear]).run(&data)?;
    let page = checked_page(
        &result,
        &["Predicted against actual", "Residuals", "Validation curve"],
    );
    let first_tile = page.split("class=\"tile\"").nth(1).unwrap();
    assert!(
        first_tile.contains("Best estimate, from 300 rows"),
        "{first_tile}"
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/report.html");
    StudyPage::new(&result).save(&path)?;
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        StudyPage::new(&result).html()
    );
    Ok(())
}

#[test]
fn coefficients_are_ranked_by_their_standardised_size() -> Result<()> {
    // `grams` has the smallest coefficient, and by far the largest effect.
    let mut random = Random::new(0);
    let values = Array2::from_shape_fn((N_ROWS, 2), |(_, column)| {
        [1.0, 1e4][column] * random.normal()
    });
    let target = values.column(0).to_owned() + 1e-3 * &values.column(1);
    let target = target.mapv(|value| value + 3.0 * random.normal());
    let features = Features::from(values).with_names(["age", "grams"])?;
    let result = study(Family::Linear).run(&Dataset::regression(features, target)?)?;
    let page = checked_page(&result, &["Effect of grams"]);
    let (_, table) = page.split_once(">Term</th>").unwrap();
    assert!(table.find(">grams<").unwrap() < table.find(">age<").unwrap());
    Ok(())
}

#[test]
fn the_effect_of_a_date_is_drawn_against_dates() -> Result<()> {
    // Day 18,262 is the first of 2020, and the rows run on into 2023.
    let mut random = Random::new(0);
    let days = Array2::from_shape_fn((N_ROWS, 1), |(row, _)| (18_262 + 4 * row) as f64);
    let sales = days.column(0).mapv(|day| day + 300.0 * random.normal());
    let schema = Schema::new([Column::date("day", DateOrder::YearFirst)])?;
    let data = Dataset::regression(Features::new(days).with_schema(schema)?, sales)?;
    let page = checked_page(&study(Family::Linear).run(&data)?, &["Effect of day"]);
    assert!(page.contains(">2020-0") && page.contains(">2023-0") && !page.contains("-…"));
    assert!(section(&page, "verdict").contains(" is late."));
    Ok(())
}

#[test]
fn with_no_signal_the_page_says_so_and_stops() -> Result<()> {
    // The classes take turns as the feature grows, so no line can part them, even by luck.
    let features = Array2::from_shape_fn((N_ROWS, 1), |(row, _)| (row as f64).sqrt());
    let coins: Vec<&str> = (0..N_ROWS).map(|row| ["no", "yes"][row % 2]).collect();
    let result = study(Family::Logistic).run(&Dataset::classification(features, coins)?)?;
    let page = StudyPage::new(&result).html();
    assert_eq!(
        sections_of(&page),
        ["verdict", "findings", "candidates", "record"]
    );
    assert!(section(&page, "verdict").contains("Do not use"));
    assert_eq!(page.matches("Look for columns").count(), 1);
    Ok(())
}

#[test]
fn under_a_leak_the_scores_and_charts_are_those_without_the_column() -> Result<()> {
    let (features, signal) = table()?;
    let is_positive = |row: usize| signal[row] > 0.0;
    let values = Array2::from_shape_fn((N_ROWS, 2), |(row, column)| match column {
        0 => features.values()[[row, 0]],
        _ => f64::from(is_positive(row)),
    });
    let features = Features::from(values).with_names(["tenure", "refund"])?;
    let classes = (0..N_ROWS).map(|row| if is_positive(row) { "yes" } else { "no" });
    let data = Dataset::classification(features, classes.collect::<Vec<_>>())?;
    let result = study(Family::Logistic).run(&data)?;
    let page = checked_page(&result, &["Effect of tenure"]);

    let honest = result.without_leak.as_ref().unwrap().score.value.unwrap();
    assert!(honest < 0.95 && section(&page, "verdict").contains(&format!("<strong>{honest:.3}<")));
    assert!(section(&page, "findings").contains("refund"));
    assert!(!section(&page, "drivers").contains("refund"));
    let summary = terminal::study(&result);
    assert!(
        summary.starts_with("Do not use") && summary.contains(&format!("{honest:.4}")),
        "{summary}"
    );
    Ok(())
}
