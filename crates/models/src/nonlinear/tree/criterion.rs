//! How much a split lowers a node's impurity, kept up to date as rows move from its right side to its left.

/// A row's target (a quantity or a class code) and its weight in this tree.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub target: f64,
    pub weight: f64,
}

pub(super) trait Criterion: Send + Sync + Clone {
    /// What is carried along a scan. It is kept apart so that it can stay in registers.
    type Running: Copy;

    /// Prepares for a new node, whose total weight is `weight`.
    fn enter(&mut self, samples: impl Iterator<Item = Sample> + Clone, weight: f64);

    /// Starts a scan, with every row on the right.
    fn start(&mut self) -> Self::Running;

    fn move_left(&mut self, running: Self::Running, sample: Sample) -> Self::Running;

    /// The fall in weight × impurity, given the weights of the two sides.
    fn gain(&self, running: Self::Running, left: f64, right: f64) -> f64;

    /// The left side's weight and the gain, if the node's samples are parted as `goes_left` says.
    fn cut_once(&mut self, goes_left: impl Iterator<Item = bool>, samples: &[Sample])
    -> (f64, f64);

    /// Sums the node's samples in their bins. For a cut after each bin but the last, it then reports that bin, the left
    /// side's weight and the gain.
    fn cut_after_each_bin(
        &mut self,
        bins: impl Iterator<Item = usize>,
        samples: &[Sample],
        n_bins: usize,
        report: impl FnMut(usize, f64, f64),
    );

    /// How many sums a bin holds in this node.
    fn sums_per_bin(&self) -> usize;
}

/// A weight, or 0. It takes no branch, since that could not be predicted.
#[inline]
fn weight_if(counts: bool, weight: f64) -> f64 {
    f64::from_bits(weight.to_bits() & u64::from(counts).wrapping_neg())
}

/// The squared error about the mean. On two classes, coded as numbers, it is in proportion to the Gini impurity.
#[derive(Debug, Clone, Default)]
pub(super) struct SquaredError {
    mean: f64,
    /// The rounding error of `mean`, which matters when the targets share a large offset.
    remainder: f64,
    weight: f64,
    /// Each bin's weight, and its sum of deviations.
    bins: Vec<[f64; 2]>,
}

impl Criterion for SquaredError {
    /// The left side's sum of deviations from the node's mean.
    type Running = f64;

    fn enter(&mut self, samples: impl Iterator<Item = Sample> + Clone, weight: f64) {
        self.mean = samples
            .clone()
            .map(|sample| sample.weight * sample.target)
            .sum::<f64>()
            / weight;
        self.remainder = samples
            .map(|sample| sample.weight * (sample.target - self.mean))
            .sum::<f64>()
            / weight;
        self.weight = weight;
    }

    fn start(&mut self) -> f64 {
        0.0
    }

    #[inline]
    fn move_left(&mut self, deviation: f64, sample: Sample) -> f64 {
        deviation + sample.weight * (sample.target - self.mean - self.remainder)
    }

    #[inline]
    fn gain(&self, deviation: f64, left: f64, right: f64) -> f64 {
        deviation * (self.weight / (left * right)) * deviation
    }

    #[inline]
    fn cut_once(
        &mut self,
        goes_left: impl Iterator<Item = bool>,
        samples: &[Sample],
    ) -> (f64, f64) {
        let mut left = 0.0;
        let mut deviation = 0.0;
        for (sample, goes_left) in samples.iter().zip(goes_left) {
            let weight = weight_if(goes_left, sample.weight);
            left += weight;
            deviation = self.move_left(deviation, Sample { weight, ..*sample });
        }
        (left, self.gain(deviation, left, self.weight - left))
    }

    #[inline]
    fn cut_after_each_bin(
        &mut self,
        bins: impl Iterator<Item = usize>,
        samples: &[Sample],
        n_bins: usize,
        mut report: impl FnMut(usize, f64, f64),
    ) {
        let Self {
            mean, remainder, ..
        } = *self;
        self.bins.clear();
        self.bins.resize(n_bins, [0.0; 2]);
        let sums = &mut self.bins[..];
        for (sample, bin) in samples.iter().zip(bins) {
            let [weight, deviation] = sums[bin];
            sums[bin] = [
                weight + sample.weight,
                deviation + sample.weight * (sample.target - mean - remainder),
            ];
        }
        let mut left = 0.0;
        let mut deviation = 0.0;
        for (bin, sums) in self.bins[..n_bins - 1].iter().enumerate() {
            left += sums[0];
            deviation += sums[1];
            report(bin, left, self.gain(deviation, left, self.weight - left));
        }
    }

    fn sums_per_bin(&self) -> usize {
        2
    }
}

/// An impurity that depends on the classes' weights c through Σ term(c): Gini's, or with `ENTROPY` the entropy.
#[derive(Debug, Clone)]
pub(super) struct ClassImpurity<const ENTROPY: bool> {
    totals: Vec<f64>,
    left: Vec<f64>,
    /// The classes in this node, so that a small node costs little however many classes there are.
    present: Vec<usize>,
    /// Each of those classes' position among them.
    slots: Vec<usize>,
    /// For each bin, the weight of each class that is present.
    bins: Vec<f64>,
    weight: f64,
    node_terms: f64,
    node_purity: f64,
}

impl<const ENTROPY: bool> ClassImpurity<ENTROPY> {
    pub fn new(n_classes: usize) -> Self {
        let zeros = vec![0.0; n_classes];
        Self {
            totals: zeros.clone(),
            left: zeros,
            present: Vec::new(),
            slots: vec![0; n_classes],
            bins: Vec::new(),
            weight: 0.0,
            node_terms: 0.0,
            node_purity: 0.0,
        }
    }

    #[inline]
    fn term(weight: f64) -> f64 {
        match ENTROPY {
            true if weight > 0.0 => weight * weight.ln(),
            true => 0.0,
            false => weight * weight,
        }
    }

    /// The left side's weight and the gain, from the classes' weights on the left.
    #[inline]
    fn outcome(&self) -> (f64, f64) {
        let mut weight = 0.0;
        let mut terms = SideTerms {
            left: 0.0,
            right: 0.0,
        };
        for &class in &self.present {
            let left = self.left[class];
            weight += left;
            terms.left += Self::term(left);
            terms.right += Self::term(self.totals[class] - left);
        }
        (weight, self.gain(terms, weight, self.weight - weight))
    }

    /// Equals −weight × impurity, up to a term that cancels out of every gain.
    #[inline]
    fn purity(terms: f64, weight: f64) -> f64 {
        if ENTROPY {
            terms - Self::term(weight)
        } else {
            terms / weight
        }
    }
}

/// Σ term(c) on each side of a split.
#[derive(Debug, Clone, Copy)]
pub(super) struct SideTerms {
    left: f64,
    right: f64,
}

impl<const ENTROPY: bool> Criterion for ClassImpurity<ENTROPY> {
    type Running = SideTerms;

    fn enter(&mut self, samples: impl Iterator<Item = Sample> + Clone, weight: f64) {
        for class in self.present.drain(..) {
            self.totals[class] = 0.0;
        }
        for sample in samples {
            let class = sample.target as usize;
            if self.totals[class] == 0.0 {
                self.slots[class] = self.present.len();
                self.present.push(class);
            }
            self.totals[class] += sample.weight;
        }
        self.node_terms = self
            .present
            .iter()
            .map(|&class| Self::term(self.totals[class]))
            .sum();
        self.weight = weight;
        self.node_purity = Self::purity(self.node_terms, weight);
    }

    fn start(&mut self) -> SideTerms {
        for &class in &self.present {
            self.left[class] = 0.0;
        }
        SideTerms {
            left: 0.0,
            right: self.node_terms,
        }
    }

    #[inline]
    fn move_left(&mut self, terms: SideTerms, sample: Sample) -> SideTerms {
        let class = sample.target as u32 as usize;
        let total = self.totals[class];
        let before = self.left[class];
        let after = before + sample.weight;
        self.left[class] = after;
        SideTerms {
            left: terms.left + (Self::term(after) - Self::term(before)),
            right: terms.right + (Self::term(total - after) - Self::term(total - before)),
        }
    }

    #[inline]
    fn gain(&self, terms: SideTerms, left: f64, right: f64) -> f64 {
        Self::purity(terms.left, left) + Self::purity(terms.right, right) - self.node_purity
    }

    #[inline]
    fn cut_once(
        &mut self,
        goes_left: impl Iterator<Item = bool>,
        samples: &[Sample],
    ) -> (f64, f64) {
        self.start();
        let left = &mut self.left[..];
        for (sample, goes_left) in samples.iter().zip(goes_left) {
            left[sample.target as u32 as usize] += weight_if(goes_left, sample.weight);
        }
        self.outcome()
    }

    #[inline]
    fn cut_after_each_bin(
        &mut self,
        bins: impl Iterator<Item = usize>,
        samples: &[Sample],
        n_bins: usize,
        mut report: impl FnMut(usize, f64, f64),
    ) {
        let width = self.present.len();
        self.bins.clear();
        self.bins.resize(n_bins * width, 0.0);
        let sums = &mut self.bins[..];
        for (sample, bin) in samples.iter().zip(bins) {
            sums[bin * width + self.slots[sample.target as u32 as usize]] += sample.weight;
        }
        self.start();
        for bin in 0..n_bins - 1 {
            for (&class, weight) in self.present.iter().zip(&self.bins[bin * width..]) {
                self.left[class] += weight;
            }
            let (left, gain) = self.outcome();
            report(bin, left, gain);
        }
    }

    fn sums_per_bin(&self) -> usize {
        self.present.len()
    }
}
