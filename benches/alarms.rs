//! How often a `Study` finds a planted fault, and how often it alarms a clean table: `cargo bench --bench alarms`.
//!
//! Each table is written as CSV and read back, as a user's would be. An argument sets the number of seeds, and
//! another, such as `noise`, keeps the cases whose name holds it.

use aula::data::{ColumnChoice, Reader};
use aula::workflow::Study;
use aula::{FindingCode, Random, Result};
use rayon::prelude::*;

const ROWS: usize = 300;
const LEAST_FOUND: f64 = 0.9;
const MOST_FALSE_ALARMS: f64 = 0.05;
const ALARMS: [FindingCode; 3] = [
    FindingCode::TargetLeak,
    FindingCode::IdColumn,
    FindingCode::NoBetterThanBaseline,
];

#[derive(Clone, Copy)]
enum Target {
    /// About 30% positives, with an AUC near 0.8.
    Binary,
    /// Three classes of about equal size.
    ThreeClasses,
    /// A quantity with standard deviation 1 and R² near 0.4.
    Quantity,
}

impl Target {
    /// The target of a row whose features add up to `signal`, a standard normal number.
    fn draw(self, signal: f64, random: &mut Random) -> f64 {
        let latent = 0.63 * signal + 0.777 * random.normal();
        match self {
            Self::Binary => f64::from(latent > 0.52),
            Self::ThreeClasses => f64::from(latent > -0.43) + f64::from(latent > 0.43),
            Self::Quantity => latent,
        }
    }

    fn cell(self, value: f64) -> String {
        match self {
            Self::Binary | Self::ThreeClasses => format!("class {value}"),
            Self::Quantity => format!("{value:.3}"),
        }
    }
}

/// One more column: its header, and its cell from the row's position and target.
type Extra = (&'static str, fn(usize, f64, &mut Random) -> String);

struct Case {
    name: &'static str,
    target: Target,
    extra: Extra,
    planted: Option<FindingCode>,
}

const fn case(
    name: &'static str,
    target: Target,
    planted: Option<FindingCode>,
    extra: Extra,
) -> Case {
    Case {
        name,
        target,
        extra,
        planted,
    }
}

const LEAK: Option<FindingCode> = Some(FindingCode::TargetLeak);
const ID: Option<FindingCode> = Some(FindingCode::IdColumn);
const NOISE: Option<FindingCode> = Some(FindingCode::NoBetterThanBaseline);
const UNRELATED: Extra = ("extra", |_, _, random| format!("{:.3}", random.normal()));
const SHOPS: Extra = ("shop", |_, _, random| format!("s{}", random.below(80)));
const NOTES: Extra = ("note", |_, _, random| {
    let words: Vec<String> = (0..8)
        .map(|_| format!("word{}", random.below(60)))
        .collect();
    words.join(" ")
});

#[rustfmt::skip]
const CASES: [Case; 28] = [
    case("a fee that only positives pay", Target::Binary, LEAK, ("fee", |_, y, random| format!("{:.2}", y * (20.0 + 50.0 * random.uniform())))),
    case("a refund that 70% of positives get", Target::Binary, LEAK, ("refund", |_, y, random| format!("{:.2}", y * (random.uniform() - 0.3).max(0.0)))),
    case("the class, with 1% wrong", Target::Binary, LEAK, ("status", |_, y, random| format!("s{}", (y == 1.0) ^ (random.uniform() < 0.01)))),
    case("the class plus noise of 0.15", Target::Binary, LEAK, ("score", |_, y, random| format!("{:.3}", y + 0.15 * random.normal()))),
    case("a cell missing for negatives", Target::Binary, LEAK, ("stay", |_, y, random| if y == 1.0 { format!("{:.3}", random.normal()) } else { String::new() })),
    case("three classes, renamed", Target::ThreeClasses, LEAK, ("ward", |_, y, random| format!("w{}", 2 * y as usize + random.below(2)))),
    case("a quantity plus noise of 0.1", Target::Quantity, LEAK, ("total", |_, y, random| format!("{:.3}", y + 0.1 * random.normal()))),
    case("a quantity's exponential", Target::Quantity, LEAK, ("price", |_, y, _| format!("{:.2}", 100.0 * y.exp()))),
    case("a date that only positives have", Target::Binary, LEAK, ("closed", |_, y, random| if y == 1.0 { format!("2024-{:02}-{}", 1 + random.below(12), 10 + random.below(18)) } else { String::new() })),
    case("a numbered id", Target::Binary, ID, ("customer_id", |row, _, _| (1000 + row * 7 % ROWS).to_string())),
    case("a text id", Target::Quantity, ID, ("customer", |row, _, _| format!("C{:05}", row * 7 % ROWS))),
    case("two classes of noise", Target::Binary, NOISE, UNRELATED),
    case("three classes of noise", Target::ThreeClasses, NOISE, UNRELATED),
    case("a quantity of noise", Target::Quantity, NOISE, UNRELATED),
    case("noise, with a category of 80 levels", Target::Binary, NOISE, SHOPS),
    case("noise, with a text", Target::Binary, NOISE, NOTES),
    case("a quantity of noise, with a category of 80 levels", Target::Quantity, NOISE, SHOPS),
    case("two classes, with a category of 80 levels", Target::Binary, None, SHOPS),
    case("a quantity, with a text", Target::Quantity, None, NOTES),
    case("two classes", Target::Binary, None, UNRELATED),
    case("three classes", Target::ThreeClasses, None, UNRELATED),
    case("a quantity", Target::Quantity, None, UNRELATED),
    case("a year for each row", Target::Quantity, None, ("year", |row, _, _| (1700 + row).to_string())),
    case("a predictor with AUC 0.95", Target::Binary, None, ("marker", |_, y, random| format!("{:.3}", 2.33 * y + random.normal()))),
    case("a predictor with AUC 0.98", Target::Binary, None, ("marker", |_, y, random| format!("{:.3}", 2.9 * y + random.normal()))),
    case("a test that is right 90% of the time", Target::Binary, None, ("test", |_, y, random| format!("t{}", (y == 1.0) ^ (random.uniform() < 0.1)))),
    case("a predictor of three classes, right 91% of the time", Target::ThreeClasses, None, ("length", |_, y, random| format!("{:.1}", 3.0 * y + random.normal()))),
    case("a predictor with R² 0.95", Target::Quantity, None, ("size", |_, y, random| format!("{:.3}", y + 0.23 * random.normal()))),
];

fn csv(case: &Case, seed: u32) -> String {
    let mut random = Random::new(seed);
    let mut text = format!("a,b,c,region,{},y\n", case.extra.0);
    for row in 0..ROWS {
        let (a, b, c, region) = (
            random.normal(),
            random.normal(),
            random.normal(),
            random.below(4),
        );
        let signal = if case.planted == NOISE {
            random.normal()
        } else {
            0.8 * a - 0.6 * b
        };
        let target = case.target.draw(signal, &mut random);
        let extra = case.extra.1(row, target, &mut random);
        text += &format!(
            "{a:.3},{b:.3},{c:.3},r{region},{extra},{}\n",
            case.target.cell(target)
        );
    }
    text
}

/// Whether the planted fault was found or, on a clean table, whether there was any alarm.
fn is_alarmed(case: &Case, seed: u32) -> Result<bool> {
    // A given split has no nested folds, which raise no alarm and would take most of the time.
    let text = csv(case, seed);
    let lines: Vec<&str> = text.lines().collect();
    let (header, rows) = lines.split_at(1);
    let (train, test) = rows.split_at(ROWS * 4 / 5);
    let read = |rows: &[&str]| Reader::new().read_bytes([header, rows].concat().join("\n"));
    let choice = ColumnChoice::new().target("y");
    let result = Study::new().run_table_split(read(train)?, &choice, |_| read(test))?;
    Ok(case.planted.map_or_else(
        || ALARMS.iter().any(|&code| result.has(code)),
        |code| result.has(code),
    ))
}

fn main() -> Result<()> {
    let seeds: u32 = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(100);
    println!("| table of {ROWS} rows | planted | alarms, in {seeds} seeds |\n|---|---|---|");
    let mut misses = Vec::new();
    let is_word = |argument: &String| argument.starts_with(char::is_alphabetic);
    let wanted = std::env::args().skip(1).find(is_word).unwrap_or_default();
    for case in CASES.iter().filter(|case| case.name.contains(&wanted)) {
        let alarms = (0..seeds)
            .into_par_iter()
            .map(|seed| is_alarmed(case, seed).map(u32::from))
            .sum::<Result<u32>>()?;
        let share = f64::from(alarms) / f64::from(seeds);
        let planted = case
            .planted
            .map_or("nothing".into(), |code| format!("{code:?}"));
        println!("| {} | {planted} | {:.0}% |", case.name, 100.0 * share);
        let is_met = if case.planted.is_some() {
            share >= LEAST_FOUND
        } else {
            share <= MOST_FALSE_ALARMS
        };
        misses.extend((!is_met).then_some(case.name));
    }
    assert!(
        misses.is_empty(),
        "found under 90% of the time, or falsely over 5%: {misses:?}"
    );
    Ok(())
}
