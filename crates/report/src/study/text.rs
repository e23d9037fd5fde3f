//! Names, sentences and numbers as the page writes them.

use aula_base::wording::{self, three_digits, true_minus};
pub use aula_base::wording::{capitalised, count, counted, shortened};
use aula_eval::Estimate;
use maud::{Markup, html};

const LONGEST_NAME: usize = 100;
const LONGEST_PIECE: usize = 1_000;
const MOST_PIECES: usize = 101;
pub const UNDEFINED: &str = "undefined";

/// A name from the user's data.
pub fn short_name(name: &str) -> String {
    wording::short_name(name, LONGEST_NAME)
}

pub fn name(name: &str) -> Markup {
    html! { bdi.name { (short_name(name)) } }
}

/// The first few of some names, as a list in a sentence.
pub fn names(names: &[String]) -> Markup {
    prose(&wording::listed_names(names))
}

/// Sentences in which names stand between backticks.
pub fn prose(sentences: &str) -> Markup {
    html! {
        @for (position, piece) in sentences.split('`').take(MOST_PIECES).enumerate() {
            @if position % 2 == 1 { (name(piece)) } @else { (words(&shortened(piece, LONGEST_PIECE))) }
        }
    }
}

/// Plain words, among which an option of the command is set as code, and is not broken at its dashes.
fn words(words: &str) -> Markup {
    html! {
        @for word in words.split_inclusive(' ') {
            @let option = word.trim_end_matches([' ', '.', ',', ';']);
            @if is_option(option) { code.option { (option) } (word[option.len()..]) } @else { (word) }
        }
    }
}

fn is_option(word: &str) -> bool {
    const LONGEST_OPTION: usize = 24;
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter == '-';
    word.starts_with("--") && word.len() <= LONGEST_OPTION && word.chars().all(is_allowed)
}

/// A number of rows, or a sum of their weights.
pub fn total(total: f64) -> String {
    if total.fract() == 0.0 {
        wording::fixed(total, 0)
    } else {
        number(total)
    }
}

/// Three significant digits, or all those before the point.
pub fn number(value: f64) -> String {
    true_minus(&wording::number(value))
}

/// A value to the digits of a larger one beside it, so that a score of nearly 0 shows as 0.000.
pub fn beside(value: f64, other: f64) -> String {
    let decimals = three_digits(value.abs().max(other.abs()));
    true_minus(&wording::rounded(value, decimals))
}

/// A share in a table, where every line has a decimal. Only none and all show as 0% and 100%.
pub fn percent(share: Option<f64>) -> String {
    match share {
        Some(share) if (0.1..=0.9).contains(&share) => {
            format!("{}%", wording::fixed(100.0 * share, 1))
        }
        Some(share) => wording::percent(share),
        None => UNDEFINED.into(),
    }
}

/// An estimate's value, and its interval if it has one, with enough digits to tell the ends apart.
pub fn estimate(estimate: &Estimate) -> (String, Option<String>) {
    let Some(value) = estimate.value else {
        return (UNDEFINED.into(), None);
    };
    let Some((low, high)) = estimate.interval().filter(|(low, high)| low < high) else {
        return (number(value), None);
    };
    // The larger end sets the digits, so that a value near 0 does not bring a long run of them.
    let for_size = three_digits(low.abs().max(high.abs()));
    let for_width = three_digits(high - low).saturating_sub(2);
    let write = |part: f64| true_minus(&wording::rounded(part, for_size.max(for_width)));
    let interval = format!("{} to {}", write(low), write(high));
    (write(value), Some(interval))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_and_shares_read_well() {
        assert_eq!(
            [1_200.0, 2.5, 1.0, 0.0].map(total),
            ["1,200", "2.50", "1", "0"]
        );
        assert_eq!(
            [0.0, 0.0333, 0.5, 0.998].map(Some).map(percent),
            ["0%", "3.3%", "50.0%", "99.80%"]
        );
    }

    #[test]
    fn a_baseline_of_nearly_zero_has_the_digits_of_the_models_score() {
        assert_eq!(beside(-2.2e-16, 0.571), "0.000");
    }

    #[test]
    fn an_interval_has_the_digits_that_tell_its_ends_apart() {
        let text = |value, low, high| {
            let (value, interval) = estimate(&Estimate::new(value, low, high));
            [value, interval.unwrap_or_default()]
        };
        assert_eq!(
            text(0.91234, 0.91201, 0.91266),
            ["0.9123", "0.9120 to 0.9127"]
        );
        assert_eq!(text(-0.00001, -0.12, 0.11), ["0.000", "−0.120 to 0.110"]);
        assert_eq!(text(0.5, 0.5, 0.5), ["0.500", ""]);
    }

    #[test]
    fn markup_in_a_sentence_stays_text() {
        assert_eq!(
            prose("Drop `<b>` & give --refit.").into_string(),
            r#"Drop <bdi class="name">&lt;b&gt;</bdi> &amp; give <code class="option">--refit</code>."#
        );
    }

    #[test]
    fn a_long_name_keeps_its_end() {
        let name = short_name(&format!("{}7", "é".repeat(500)));
        assert!(name.ends_with("é7") && name.chars().count() == LONGEST_NAME + 1);
    }
}
