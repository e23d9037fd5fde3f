//! The page of a study, for each kind of target. `.ci/check_report.py` tries it in a browser.

use aula_base::ndarray::Array2;
use aula_base::{Dataset, Features, Random, Result};
use aula_report::StudyPage;
use aula_workflow::{Details, Family, Study, StudyResult};

const N_ROWS: usize = 300;
const MARKUP: &str = "<img src=x onerror=alert(1)></script></svg>";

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

fn classes(cuts: &[f64]) -> Result<StudyResult> {
    let (features, signal) = table()?;
    let class = |value: &f64| format!("{MARKUP}{}", cuts.partition_point(|cut| cut < value));
    let data = Dataset::classification(features, signal.iter().map(class).collect::<Vec<_>>())?;
    Study::new().families([Family::Logistic]).run(&data)
}

/// The page, once it is found to hold what every page must.
fn checked_page(result: &StudyResult, charts: &[&str]) -> String {
    let page = StudyPage::new(result)
        .source(MARKUP)
        .command(format!("aula evaluate '{MARKUP}'"))
        .html();
    let sections = [
        "verdict",
        "findings",
        "candidates",
        "predictions",
        "learning",
        "drivers",
        "record",
    ];
    assert!(
        sections
            .map(|id| page.find(&format!("<section id=\"{id}\">")).expect(id))
            .is_sorted()
    );
    for chart in charts {
        assert!(
            page.contains(&format!("<title>{chart}</title>")),
            "no chart `{chart}`"
        );
    }
    assert!(!page.contains("A chart is left out"));
    assert!(!page.contains("<img") && page.contains("&lt;img src=x"));
    for tag in ["script", "svg"] {
        assert_eq!(
            page.matches(&format!("<{tag}")).count(),
            page.matches(&format!("</{tag}>")).count()
        );
    }
    assert!(
        !page.contains(" src=\"")
            && page.matches("href=\"").count() == page.matches("href=\"#").count()
    );
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
    page
}

#[test]
fn two_classes_get_curves_and_a_slider_at_the_chosen_threshold() -> Result<()> {
    let result = classes(&[0.5])?;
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
    let threshold = details
        .threshold
        .as_ref()
        .expect("two classes have a threshold");
    let (_, rates) = threshold
        .steps
        .iter()
        .find(|step| step.0 == threshold.value)
        .expect("it is among the steps");
    assert!(page.contains(&format!("data-shows=\"tp\">{}<", rates.true_positives)));
    assert!(page.contains(&format!("data-shows=\"fp\">{}<", rates.false_positives)));
    Ok(())
}

#[test]
fn many_classes_get_curves_for_each_and_no_slider() -> Result<()> {
    let page = checked_page(
        &classes(&[-0.6, 0.6])?,
        &["Confusion matrix", "Precision-recall curve"],
    );
    assert_eq!(page.matches("<title>ROC curve</title>").count(), 3);
    assert!(!page.contains("<script"));
    Ok(())
}

#[test]
fn a_quantity_gets_its_residuals_and_the_saved_page_is_the_same() -> Result<()> {
    let (features, signal) = table()?;
    let result = Study::new()
        .families([Family::Linear])
        .run(&Dataset::regression(features, signal)?)?;
    checked_page(
        &result,
        &["Predicted against actual", "Residuals", "Validation curve"],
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
