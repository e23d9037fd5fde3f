//! Names, sentences and numbers as the page writes them.

pub use aula_base::wording::{capitalised, counted, shortened};
use aula_base::wording::{fixed, three_digits};
use aula_eval::Estimate;
use maud::{Markup, html};

const LONGEST_NAME: usize = 100;
const LONGEST_PIECE: usize = 1_000;
const MOST_PIECES: usize = 101;
pub const UNDEFINED: &str = "undefined";

/// A name from the user's data, cut short if need be.
pub fn short_name(name: &str) -> String {
    shortened(name, LONGEST_NAME)
}

pub fn name(name: &str) -> Markup {
    html! { bdi.name { (short_name(name)) } }
}

/// Sentences in which names stand between backticks.
pub fn prose(sentences: &str) -> Markup {
    html! {
        @for (position, piece) in sentences.split('`').take(MOST_PIECES).enumerate() {
            @if position % 2 == 1 { (name(piece)) } @else { (shortened(piece, LONGEST_PIECE)) }
        }
    }
}

/// A number of rows, or a sum of their weights.
pub fn count(count: f64) -> String {
    if count.fract() == 0.0 {
        with_decimals(count, 0)
    } else {
        number(count)
    }
}

/// Three significant digits, or all those before the point.
pub fn number(value: f64) -> String {
    with_decimals(value, decimals(value))
}

pub fn percent(share: Option<f64>) -> String {
    let Some(share) = share else {
        return UNDEFINED.into();
    };
    // Only none and all show as 0% and 100%.
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        percent if (99.95..100.0).contains(&percent) => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// An estimate's value and its interval, which may be empty, with enough digits to tell the ends apart.
pub fn estimate(estimate: &Estimate) -> (String, String) {
    let Some(value) = estimate.value else {
        return (UNDEFINED.into(), String::new());
    };
    let (low, high) = estimate.interval().unwrap_or((value, value));
    let for_width = if high > low {
        decimals(high - low).saturating_sub(2)
    } else {
        0
    };
    let digits = decimals(low.abs().max(high.abs())).max(for_width);
    let [value, low_end, high_end] = [value, low, high].map(|part| with_decimals(part, digits));
    (
        value,
        if high > low {
            format!("{low_end} to {high_end}")
        } else {
            String::new()
        },
    )
}

/// The decimals that give three significant digits. Scores of 0 and 1 match their neighbours' three decimals.
fn decimals(value: f64) -> usize {
    if value == 0.0 || value == 1.0 {
        3
    } else {
        three_digits(value)
    }
}

fn with_decimals(value: f64, decimals: usize) -> String {
    if decimals > 7 || !value.is_finite() || value.abs() >= 1e15 {
        return format!("{value:.2e}").replace('-', "−");
    }
    fixed(value, decimals).replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_any_scale() {
        assert_eq!(
            [-1_234_567.8, 0.012345, 2.5e-9, -1e300].map(number),
            ["−1,234,568", "0.0123", "2.50e−9", "−1.00e300"]
        );
        assert_eq!(
            [1_200.0, 2.5, 1.0, 0.0].map(count),
            ["1,200", "2.50", "1", "0"]
        );
        assert_eq!(
            [0.0, 1e-5, 0.5, 0.99999].map(Some).map(percent),
            ["0.0%", "<0.1%", "50.0%", ">99.9%"]
        );
    }

    #[test]
    fn an_interval_has_the_digits_that_tell_its_ends_apart() {
        let text =
            |value, low, high| <[String; 2]>::from(estimate(&Estimate::new(value, low, high)));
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
            prose("Drop `<b>` & go").into_string(),
            r#"Drop <bdi class="name">&lt;b&gt;</bdi> &amp; go"#
        );
    }
}
