//! Runs the commands of docs/walkthroughs.md, and checks what that page says of their results.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Folder;

/// The lines of the page's `sh` blocks.
fn commands(page: &str) -> Vec<&str> {
    let blocks = page.split("```sh").skip(1);
    let blocks = blocks.filter_map(|rest| rest.split("```").next());
    blocks.flat_map(|block| block.trim().lines()).collect()
}

/// Runs a line of the page, whose comment gives any exit status but 0. A result that goes to no file is returned.
fn run(folder: &Folder, line: &str) -> Value {
    let (command, status) = line.split_once("  # exit status ").unwrap_or((line, "0"));
    let arguments = command.strip_prefix("aula ").expect(line);
    let json = if arguments.starts_with("predict") {
        ""
    } else {
        " --json"
    };
    let output = folder.run(&format!("{arguments}{json}"));
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        output.status.code(),
        status.parse().ok(),
        "{line}: {message}"
    );
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn numbers(table: &str, column: &str) -> Vec<f64> {
    let mut lines = table.lines().map(|line| line.split(','));
    let position = lines.next().unwrap().position(|name| name == column);
    let cells = lines.map(|mut cells| cells.nth(position.expect(column)).unwrap());
    cells.map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn the_walkthroughs_run_as_written() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let folder = Folder::with("");
    for table in fs::read_dir(docs.join("walkthroughs")).unwrap() {
        let table = table.unwrap();
        fs::copy(table.path(), folder.0.path().join(table.file_name())).unwrap();
    }
    let page = fs::read_to_string(docs.join("walkthroughs.md")).unwrap();
    let results: Vec<Value> = commands(&page)
        .into_iter()
        .map(|line| run(&folder, line))
        .collect();
    let [churn, _, prices, _, may, _, june, on_june] = &results[..] else {
        panic!("the page has {} commands", results.len())
    };

    let cost = |policy: &str| churn["costs"][policy]["value"].as_f64().unwrap();
    assert!(cost("model") < cost("calling_nobody").min(cost("calling_everyone")));
    assert_eq!(churn["answer"]["recommendation"], "usable");
    assert_eq!(
        numbers(&folder.read("calls.csv"), "probability_yes").len(),
        300
    );

    assert_eq!(prices["answer"]["recommendation"], "usable");
    let asking = folder.read("asking.csv");
    let [predictions, lows, highs] =
        ["prediction", "low", "high"].map(|column| numbers(&asking, column));
    let mut by_price: Vec<usize> = (0..predictions.len()).collect();
    by_price.sort_by(|&first, &second| predictions[first].total_cmp(&predictions[second]));
    let width = |row: usize| highs[row] - lows[row];
    assert!(
        width(by_price[0]) < width(by_price[by_price.len() - 1]),
        "{asking}"
    );

    assert_eq!(may["drift"], false);
    let findings = june["findings"].as_array().unwrap();
    let drift = findings.iter().find(|finding| finding["code"] == "drift");
    assert_eq!(drift.unwrap()["columns"][0], "fee");
    assert!(june["metrics"]["roc_auc"]["value"].is_number());
    assert_eq!(on_june["test_rows"], 300);
}
