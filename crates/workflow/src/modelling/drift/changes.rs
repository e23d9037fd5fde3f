//! The ways in which one column can change, and the evidence for each.

use aula_base::wording::{brief, counted, number, percent, quoted};
use aula_base::{Column, FeatureKind};

use super::shares::{Share, rank_sum_p_value};
use crate::modelling::summary::Counts;

/// A smaller Cohen's h is no drift, however many rows prove it. It is an eighth of a standard deviation, or 50% to 55%.
const LEAST_SHIFT: f64 = 0.1;
/// The rank-sum test's normal approximation needs this many distinct cuts, and rows on each side.
const FEWEST_CUTS: usize = 5;
const FEWEST_ROWS: f64 = 20.0;

/// One column's counts, in training and now.
pub(super) struct Samples<'a> {
    pub column: &'a Column,
    pub cuts: &'a [f64],
    pub old: &'a Counts,
    pub new: &'a Counts,
    pub rows_per_group: f64,
}

struct Change {
    /// It allows for the number of shares among which this one was the clearest.
    p_value: f64,
    shift: f64,
    description: String,
}

impl Samples<'_> {
    /// The size of the clearest change, and its description if it counts as drift. `chance` is that of a false alarm.
    pub fn verdict(&self, chance: f64) -> (f64, Option<String>) {
        let mut changes = vec![self.of_missing()];
        if self.old.present() > 0.0 && self.new.present() > 0.0 {
            match self.column.levels() {
                Some(levels) => changes.extend(
                    self.of_levels(levels)
                        .into_iter()
                        .chain([self.of_new_levels()]),
                ),
                None => changes.extend(self.of_values()),
            }
        }
        let chance = chance / changes.len() as f64;
        let is_drift = |change: &&Change| change.p_value < chance && change.shift >= LEAST_SHIFT;
        let drifts = changes.iter().filter(is_drift);
        if let Some(largest) = drifts.max_by(|a, b| a.shift.total_cmp(&b.shift)) {
            return (largest.shift, Some(largest.description.clone()));
        }
        let clearest = changes
            .iter()
            .min_by(|a, b| a.p_value.total_cmp(&b.p_value));
        (clearest.map_or(0.0, |change| change.shift), None)
    }

    /// The change in the share of which `what` is said, when it was chosen among `n_shares`.
    fn change(&self, [old, new]: [Share; 2], n_shares: usize, what: &str) -> Change {
        Change {
            p_value: n_shares as f64 * old.p_value(new, self.rows_per_group),
            shift: old.distance(new),
            description: format!(
                "{} {what}, against {} in training",
                percent(new.value()),
                percent(old.value())
            ),
        }
    }

    /// Among pairs of shares, the position of the one that differs most surely.
    fn clearest(&self, pairs: &[[Share; 2]]) -> Option<usize> {
        // Far enough out, p-values all round to 0, and the larger shift wins.
        let key =
            |&[old, new]: &[Share; 2]| (old.p_value(new, self.rows_per_group), -old.distance(new));
        let keys = pairs.iter().map(key).enumerate();
        let first = keys.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        first.map(|(position, _)| position)
    }

    fn of_missing(&self) -> Change {
        let share = |counts: &Counts| Share {
            part: counts.missing,
            whole: counts.missing + counts.present(),
        };
        self.change([self.old, self.new].map(share), 1, "are missing")
    }

    /// The level, among those that training saw, whose share changed most surely.
    fn of_levels(&self, levels: &[String]) -> Option<Change> {
        let wholes = [self.old.present(), self.new.present()];
        let shares = |&level: &usize| shares([self.old.bins[level], self.new.bins[level]], wholes);
        let mut seen: Vec<usize> = (0..levels.len()).collect();
        seen.retain(|&level| self.old.bins[level] > 0.0);
        let pairs: Vec<[Share; 2]> = seen.iter().map(shares).collect();
        let clearest = self.clearest(&pairs)?;
        let what = format!("are {}", quoted(&levels[seen[clearest]]));
        Some(self.change(pairs[clearest], pairs.len(), &what))
    }

    /// A column with many rare levels is expected to bring new ones: about as often as training saw a level only once
    /// (Good and Turing). Counting those that it saw twice as well allows for that estimate's noise.
    fn of_new_levels(&self) -> Change {
        let is_rare = |&&count: &&f64| count <= 2.0 * self.rows_per_group;
        let rare = self.old.bins.iter().filter(is_rare).sum();
        let bins = self.old.bins.iter().zip(&self.new.bins);
        let unseen = bins
            .filter(|(old, _)| **old == 0.0)
            .map(|(_, new)| new)
            .sum();
        let [expected, found] = shares([rare, unseen], [self.old.present(), self.new.present()]);
        let is_more = found.value() > expected.value();
        let mut change = self.change([if is_more { expected } else { found }, found], 1, "");
        change.description = format!(
            "{} have a level that training never saw",
            percent(found.value())
        );
        change
    }

    /// The cut on whose two sides the shares changed most surely, and then a shift of the whole column.
    fn of_values(&self) -> Vec<Change> {
        let wholes = [self.old.present(), self.new.present()];
        let up_to = |bin: usize| {
            let parts = [self.old, self.new].map(|counts| counts.bins[..=bin].iter().sum());
            shares(parts, wholes)
        };
        let pairs: Vec<[Share; 2]> = (0..2 * self.cuts.len()).map(up_to).collect();
        let Some(bin) = self.clearest(&pairs) else {
            return Vec::new();
        };
        let is_text = self.column.kind() == FeatureKind::Text;
        let cut = self.cuts[bin / 2];
        let what = format!(
            "are {} {}",
            if bin % 2 == 0 { "below" } else { "at most" },
            if is_text {
                counted(cut as usize, "character")
            } else {
                brief(cut)
            }
        );
        let at_cut = self.change(pairs[bin], pairs.len(), &what);
        if self.cuts.len() < FEWEST_CUTS || wholes[0].min(wholes[1]) < FEWEST_ROWS {
            return vec![at_cut];
        }
        let [old_mean, new_mean] =
            [self.old, self.new].map(|counts| number(counts.mean.unwrap_or(f64::NAN)));
        let mean = if is_text { "mean length" } else { "mean" };
        let of_whole = Change {
            p_value: rank_sum_p_value(&self.old.bins, &self.new.bins, self.rows_per_group),
            shift: at_cut.shift,
            description: if old_mean == new_mean {
                at_cut.description.clone()
            } else {
                format!("the {mean} is {new_mean}, against {old_mean} in training")
            },
        };
        vec![at_cut, of_whole]
    }
}

fn shares(parts: [f64; 2], wholes: [f64; 2]) -> [Share; 2] {
    [0, 1].map(|side| Share {
        part: parts[side],
        whole: wholes[side],
    })
}
