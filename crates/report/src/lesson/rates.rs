//! The table of a two-class model's counts and rates.

use aula_eval::Rates;

use super::cell::{LessonCell, figure};
use super::content::Lesson;

type Count = fn(&Rates) -> f64;
type Rate = fn(&Rates) -> Option<f64>;

const COUNTS: [(&str, Count); 4] = [
    ("tp", |rates| rates.true_positives),
    ("fn", |rates| rates.false_negatives),
    ("fp", |rates| rates.false_positives),
    ("tn", |rates| rates.true_negatives),
];

const RATES: [(&str, Rate); 7] = [
    ("sensitivity", Rates::recall),
    ("specificity", Rates::specificity),
    ("precision", Rates::precision),
    ("npv", Rates::npv),
    ("accuracy", Rates::accuracy),
    ("f1", Rates::f1),
    ("geometric_mean", Rates::geometric_mean),
];

impl Lesson {
    /// Adds a table of the four counts and seven rates of two-class models, one column a model.
    ///
    /// The first model's are the figures `tp`, `fn`, `fp`, `tn`, `sensitivity`, `specificity`, `precision`, `npv`,
    /// `accuracy`, `f1` and `geometric_mean`. They fill the slots of the same names too.
    pub fn rates(&mut self, caption: impl Into<String>, models: &[(&str, Rates)]) {
        let mut rows = Vec::new();
        for (name, count) in COUNTS {
            let counts = models.iter().map(|(_, rates)| Some(count(rates)));
            rows.push(self.measure_row(name, counts, 0));
        }
        for (name, rate) in RATES {
            let rates = models.iter().map(|(_, rates)| rate(rates));
            rows.push(self.measure_row(name, rates, 4));
        }
        let measure = self.text.label("measure");
        let names = models.iter().map(|(name, _)| *name);
        let header = [measure.as_str()].into_iter().chain(names);
        self.table(caption, header).rows = rows;
    }

    fn measure_row(
        &mut self,
        name: &str,
        mut values: impl Iterator<Item = Option<f64>>,
        decimals: usize,
    ) -> Vec<LessonCell> {
        let mut row = vec![self.text.label(name).into()];
        if let Some(first) = values.next() {
            let cell = figure(name, first).decimals(decimals);
            self.set(name, cell.clone());
            row.push(cell);
        }
        row.extend(values.map(|value| LessonCell::from(value).decimals(decimals)));
        row
    }
}
