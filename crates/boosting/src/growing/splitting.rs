//! Finds the split of a leaf that lowers the loss most.
//!
//! Rows whose gradients add up to G and whose Hessians add up to H can lower the loss in proportion to G² / (H + λ).
//! A split's gain is that figure for its two sides, less that for the leaf. Every cut of a feature is tried in one pass
//! over its histogram.

use super::histogram::{Histogram, Layout, Span};
use super::quantising::Scales;
use super::scan::{Limits, Scan};
use super::sums::Sums;
use crate::binning::{Binning, MISSING, MOST_BINS};
use crate::draws::Draws;
use crate::settings::Plan;
use crate::tree::{BinSet, Rule};

/// A level's mean gradient is mixed with this many rows of its leaf's mean.
const LEVEL_SMOOTHING: f32 = 10.0;
/// What each level past the second takes off a category's gain, in units of the gain that a split has by chance.
const LEVEL_PENALTY: f32 = 0.5;

/// A leaf of the growing tree.
#[derive(Debug, Clone, Copy)]
pub(super) struct Leaf<'a, const LANES: usize> {
    pub total: Sums<LANES>,
    pub histogram: &'a Histogram<LANES>,
}

/// A feature, and the rule that parts its bins.
#[derive(Debug, Clone, Copy)]
pub(super) struct Choice {
    pub span: Span,
    pub rule: Rule,
    pub gain: f32,
}

/// An order of a feature's bins. Cut i sends the first i + 1 of them to the left.
#[derive(Debug, Clone)]
enum Order {
    MissingFirst,
    MissingLast,
    /// The levels that have any rows, by their mean gradient. The best subset of levels is a cut of this order.
    Levels(Vec<u8>),
}

impl Order {
    fn len(&self, span: Span) -> usize {
        match self {
            Self::MissingFirst | Self::MissingLast => span.n_bins,
            Self::Levels(levels) => levels.len(),
        }
    }

    #[inline]
    fn bin(&self, position: usize, span: Span) -> usize {
        match self {
            Self::MissingFirst => position,
            Self::MissingLast if position + 1 == span.n_bins => MISSING.into(),
            Self::MissingLast => position + 1,
            Self::Levels(levels) => levels[position].into(),
        }
    }

    /// The sums to the left of a cut.
    fn left_of<const LANES: usize>(&self, cut: usize, bins: &[Sums<LANES>]) -> Sums<LANES> {
        match self {
            Self::MissingFirst => bins[..=cut].iter().copied().sum(),
            Self::MissingLast => bins[1..=cut + 1].iter().copied().sum(),
            Self::Levels(levels) => levels[..=cut]
                .iter()
                .map(|&bin| bins[usize::from(bin)])
                .sum(),
        }
    }
}

struct Candidate {
    span: Span,
    order: Order,
    cut: usize,
    gain: f32,
    score: f32,
}

/// The settings of the search, in one tree's rounded units.
pub(super) struct Splitter<'a> {
    binning: &'a Binning,
    plan: &'a Plan,
    layout: &'a Layout,
    l2: f32,
    min_weight: i32,
    /// The weight of one row that stands for itself alone.
    unit_weight: f32,
    chance_gain: f32,
}

impl<'a> Splitter<'a> {
    pub fn new(binning: &'a Binning, plan: &'a Plan, layout: &'a Layout, scales: &Scales) -> Self {
        Self {
            binning,
            plan,
            layout,
            l2: (plan.l2 * scales.hessian).max(1.0) as f32,
            // Fractional weights that should add up to the minimum may round to just below it.
            min_weight: (plan.min_leaf_weight * scales.weight * (1.0 - 1e-5)).max(1.0) as i32,
            unit_weight: scales.weight as f32,
            chance_gain: scales.chance_gain,
        }
    }

    pub fn can_split<const LANES: usize>(&self, total: Sums<LANES>) -> bool {
        total.weight() / 2 >= self.min_weight
    }

    /// The best split for all these leaves to share: one leaf, or a whole level of a symmetric tree.
    pub fn best<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        mut draws: Draws,
    ) -> Option<Choice> {
        let mut scan = Scan::new();
        let mut best: Option<Candidate> = None;
        for &span in &self.layout.spans {
            for order in self.orders(leaves, span).into_iter().flatten() {
                let Some(candidate) = self.candidate(leaves, span, order, &mut scan, &mut draws)
                else {
                    continue;
                };
                if best
                    .as_ref()
                    .is_none_or(|best| candidate.score > best.score)
                {
                    best = Some(candidate);
                }
            }
        }
        best.map(|best| Choice {
            span: best.span,
            rule: rule(leaves, &best),
            gain: best.gain,
        })
    }

    /// The sums of a leaf's rows that a choice sends to the right, and its gain in that leaf, if it has any.
    pub fn outcome<const LANES: usize>(
        &self,
        leaf: Leaf<'_, LANES>,
        choice: &Choice,
    ) -> Option<(Sums<LANES>, f32)> {
        let mut right = Sums::ZERO;
        for (bin, &sums) in leaf.histogram.of(choice.span).iter().enumerate() {
            if choice.rule.goes_right(bin as u8) {
                right += sums;
            }
        }
        let gain = Scan::new().gain_of(leaf.total - right, leaf.total, self.limits(choice.span));
        (gain > 0.0).then_some((right, gain))
    }

    /// The orders in which to try a feature. Missing cells are tried on either side.
    fn orders<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        span: Span,
    ) -> [Option<Order>; 2] {
        if self.binning.features[span.feature].is_category() {
            return [Some(Order::Levels(self.ordered_levels(leaves, span))), None];
        }
        let has_missing = leaves
            .iter()
            .any(|leaf| leaf.histogram.of(span)[usize::from(MISSING)].weight() > 0);
        [
            Some(Order::MissingFirst),
            has_missing.then_some(Order::MissingLast),
        ]
    }

    /// Orders the levels by how far their mean gradient lies from their leaf's. Each is smoothed with some rows of
    /// the leaf's mean, so that a rare level cannot reach either end by chance.
    fn ordered_levels<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        span: Span,
    ) -> Vec<u8> {
        let mut excess = [0.0; MOST_BINS + 1];
        let mut hessians = [0.0; MOST_BINS + 1];
        let mut weights = [0; MOST_BINS + 1];
        let mut total = Sums::<LANES>::ZERO;
        for leaf in leaves {
            let mean = leaf.total.gradient(0) / leaf.total.hessian().max(1.0);
            for (bin, sums) in leaf.histogram.of(span).iter().enumerate() {
                excess[bin] += sums.gradient(0) - mean * sums.hessian();
                hessians[bin] += sums.hessian();
                weights[bin] += sums.weight();
            }
            total += leaf.total;
        }
        let smoothing =
            LEVEL_SMOOTHING * self.unit_weight / total.weight() as f32 * total.hessian() + 1.0;
        // A mean's bits are made to sort as the mean does, and carry the level below them.
        let key = |bin: usize| {
            let bits = (excess[bin] / (hessians[bin] + smoothing)).to_bits() as i32;
            i64::from(bits ^ (bits >> 31 & i32::MAX)) << 8 | bin as i64
        };
        let mut keys: Vec<i64> = (0..span.n_bins)
            .filter(|&bin| weights[bin] > 0)
            .map(key)
            .collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u8).collect()
    }

    fn candidate<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        span: Span,
        order: Order,
        scan: &mut Scan<LANES>,
        draws: &mut Draws,
    ) -> Option<Candidate> {
        let (cut, mut gain) = if self.plan.random_splits {
            let cut = self.random_cut(leaves, span, &order, draws)?;
            let gain_in = |leaf: &Leaf<'_, LANES>| {
                let left = order.left_of(cut, leaf.histogram.of(span));
                scan.gain_of(left, leaf.total, self.limits(span))
            };
            (cut, leaves.iter().map(gain_in).sum())
        } else {
            self.best_cut(leaves, span, &order, scan)?
        };
        if let Order::Levels(levels) = &order {
            // The levels were ordered by the very gradients that now judge them, which flatters many levels most.
            gain = (gain - LEVEL_PENALTY * (levels.len() - 2) as f32 * self.chance_gain)
                .max(gain * 0.01);
        }
        let mut score = gain.sqrt();
        if self.plan.split_noise > 0.0 {
            score += self.plan.split_noise * self.chance_gain.sqrt() * draws.bell();
        }
        (gain > 0.0).then_some(Candidate {
            span,
            order,
            cut,
            gain,
            score,
        })
    }

    fn limits(&self, span: Span) -> Limits {
        Limits {
            l2: self.l2,
            min_weight: self.min_weight,
            direction: self.plan.directions[span.feature],
        }
    }

    /// The cut that gains most in all the leaves together, and that gain.
    fn best_cut<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        span: Span,
        order: &Order,
        scan: &mut Scan<LANES>,
    ) -> Option<(usize, f32)> {
        scan.clear(span.n_bins);
        for leaf in leaves {
            let bins = leaf.histogram.of(span);
            let by_level: Vec<Sums<LANES>>;
            let ordered = match order {
                Order::MissingFirst => &bins[..bins.len() - 1],
                Order::MissingLast => &bins[1..bins.len() - 1],
                Order::Levels(levels) => {
                    by_level = levels.iter().map(|&bin| bins[usize::from(bin)]).collect();
                    &by_level[..]
                }
            };
            scan.add_leaf(ordered, leaf.total, self.limits(span));
        }
        scan.best_cut()
    }

    /// Any cut that leaves enough weight on both sides.
    fn random_cut<const LANES: usize>(
        &self,
        leaves: &[Leaf<'_, LANES>],
        span: Span,
        order: &Order,
        draws: &mut Draws,
    ) -> Option<usize> {
        let has_enough = |side: &mut i32, position: usize| {
            let bin = order.bin(position, span);
            *side += leaves
                .iter()
                .map(|leaf| leaf.histogram.of(span)[bin].weight())
                .sum::<i32>();
            *side >= self.min_weight
        };
        let mut left = 0;
        let mut right = 0;
        let first = (0..order.len(span)).find(|&position| has_enough(&mut left, position))?;
        let end =
            (first + 1..order.len(span)).rfind(|&position| has_enough(&mut right, position))?;
        Some(first + draws.below(end - first))
    }
}

/// A candidate's rule. Missing cells or levels that these leaves lack follow the greater part of the rows.
fn rule<const LANES: usize>(leaves: &[Leaf<'_, LANES>], candidate: &Candidate) -> Rule {
    let Candidate { span, cut, .. } = *candidate;
    let weight = |bin: usize| {
        leaves
            .iter()
            .map(|leaf| leaf.histogram.of(span)[bin].weight())
            .sum::<i32>()
    };
    let total: i32 = leaves.iter().map(|leaf| leaf.total.weight()).sum();
    match &candidate.order {
        Order::MissingFirst => {
            let left: i32 = (0..=cut).map(weight).sum();
            let missing_goes_right = weight(MISSING.into()) == 0 && left < total - left;
            Rule::Above {
                last_left: cut as u8,
                missing_goes_right,
            }
        }
        Order::MissingLast => Rule::Above {
            last_left: cut as u8 + 1,
            missing_goes_right: true,
        },
        Order::Levels(levels) => {
            let left: i32 = levels[..=cut].iter().map(|&bin| weight(bin.into())).sum();
            let mut right = BinSet::default();
            for bin in 0..span.n_bins {
                right.set(bin as u8, left < total - left);
            }
            for (position, &bin) in levels.iter().enumerate() {
                right.set(bin, position > cut);
            }
            Rule::Among(right)
        }
    }
}
