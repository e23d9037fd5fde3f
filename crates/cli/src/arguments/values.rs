//! Parsers of the options' values. A value that they refuse is wrong usage.

use aula::eval::Metric;

/// Items separated by commas. An item that holds a comma goes in double quotes, as in CSV.
#[derive(Clone)]
pub struct List(pub Vec<String>);

pub fn list(text: &str) -> Result<List, String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let lines: Vec<csv::StringRecord> = reader
        .records()
        .collect::<Result<_, _>>()
        .map_err(|error| error.to_string())?;
    Ok(List(lines.iter().flatten().map(String::from).collect()))
}

/// The items of an option that may be given more than once.
pub fn items(lists: &[List]) -> Vec<&str> {
    lists
        .iter()
        .flat_map(|list| &list.0)
        .map(String::as_str)
        .collect()
}

pub fn separator(text: &str) -> Result<char, String> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text
            .parse()
            .map_err(|_| "give one character, `tab` or `space`".into()),
    }
}

pub fn decimal(text: &str) -> Result<char, String> {
    match text {
        "." | "point" => Ok('.'),
        "," | "comma" => Ok(','),
        _ => Err("give `.` or `,`".into()),
    }
}

/// The name of a metric for any task. Whether it suits this one is known only once the file is read.
pub fn metric(text: &str) -> Result<String, String> {
    let name = text.replace('-', "_");
    match (Metric::regression(&name), Metric::classification(&name, Some("any"))) {
        (Ok(metric), _) => Ok(metric.name().into()),
        (_, Ok(metric)) => Ok(metric.name().into()),
        _ => Err(
            "choose from mae, mse, rmse, r2, mape, poisson_deviance and gamma_deviance for a quantity. \
                  For classes, choose from roc_auc, average_precision, \
                  log_loss, brier, accuracy, balanced_accuracy, geometric_mean, mcc, kappa, specificity and npv; or \
                  precision, recall and f1, which past two classes end in _macro, _weighted or _micro"
                .into(),
        ),
    }
}

pub fn count<const LEAST: usize, const MOST: usize>(text: &str) -> Result<usize, String> {
    count_within(text, LEAST, MOST)
}

pub fn count_within(text: &str, least: usize, most: usize) -> Result<usize, String> {
    match text.parse() {
        Ok(count) if (least..=most).contains(&count) => Ok(count),
        _ => Err(format!("give a whole number from {least} to {most}")),
    }
}

pub fn finite(text: &str) -> Result<f64, String> {
    number(text, |_| true, "give a number, such as 0.5")
}

pub fn positive(text: &str) -> Result<f64, String> {
    number(text, |value| value > 0.0, "give a number above 0")
}

pub fn non_negative(text: &str) -> Result<f64, String> {
    number(text, |value| value >= 0.0, "give a number, 0 or more")
}

pub fn fraction(text: &str) -> Result<f64, String> {
    number(
        text,
        |value| (0.0..=1.0).contains(&value),
        "give a number from 0 to 1",
    )
}

pub fn level(text: &str) -> Result<f64, String> {
    number(
        text,
        |value| value > 0.0 && value < 1.0,
        "give a share between 0 and 1, such as 0.9 for 90%",
    )
}

pub fn share(text: &str) -> Result<f64, String> {
    number(
        text,
        |value| value > 0.0 && value <= 1.0,
        "give a share above 0 and at most 1, such as 0.9 for 90%",
    )
}

fn number(text: &str, is_allowed: fn(f64) -> bool, remedy: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|&value: &f64| value.is_finite() && is_allowed(value))
        .ok_or_else(|| remedy.into())
}
