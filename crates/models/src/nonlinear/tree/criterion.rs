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
}

/// The squared error about the mean. On two classes, coded as numbers, it is in proportion to the Gini impurity.
#[derive(Debug, Clone, Default)]
pub(super) struct SquaredError {
    mean: f64,
    /// The rounding error of `mean`, which matters when the targets share a large offset.
    remainder: f64,
    weight: f64,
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
}

/// An impurity that depends on the classes' weights c through Σ term(c): Gini's, or with `ENTROPY` the entropy.
#[derive(Debug, Clone)]
pub(super) struct ClassImpurity<const ENTROPY: bool> {
    totals: Vec<f64>,
    left: Vec<f64>,
    /// The classes in this node, so that a small node costs little however many classes there are.
    present: Vec<usize>,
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
                self.present.push(class);
            }
            self.totals[class] += sample.weight;
        }
        self.node_terms = self
            .present
            .iter()
            .map(|&class| Self::term(self.totals[class]))
            .sum();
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
}
