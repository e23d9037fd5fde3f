//! What a leaf predicts: a quantity, or the shares of classes.

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) trait Leaf: Send + Sync + DeserializeOwned {
    /// Its form in a packed file, in which equal leaves can be found.
    type Bits: Clone + Eq + Hash + Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Bits;

    fn from_stored(bits: &Self::Bits) -> Self;

    /// The class of a leaf that has only one. A tree stores such a leaf once.
    fn only_class(&self) -> Option<usize>;

    /// Its prediction for one output.
    fn value(&self, output: usize) -> f64;

    /// Adds its prediction to one row's outputs: one for a quantity, or one for each class.
    fn add_to(&self, outputs: &mut [f64]);

    fn is_valid(&self, n_outputs: usize) -> bool;
}

impl Leaf for f64 {
    type Bits = [u8; 8];

    fn to_stored(&self) -> [u8; 8] {
        self.to_le_bytes()
    }

    fn from_stored(bits: &[u8; 8]) -> Self {
        Self::from_le_bytes(*bits)
    }

    fn only_class(&self) -> Option<usize> {
        None
    }

    fn value(&self, _: usize) -> f64 {
        *self
    }

    fn add_to(&self, outputs: &mut [f64]) {
        outputs[0] += self;
    }

    fn is_valid(&self, _: usize) -> bool {
        self.is_finite()
    }
}

/// The classes in a leaf, each with its share of the leaf's weight.
pub(super) type Shares = Vec<(usize, f64)>;

impl Leaf for Shares {
    type Bits = Vec<(usize, [u8; 8])>;

    fn to_stored(&self) -> Self::Bits {
        self.iter()
            .map(|&(class, share)| (class, share.to_le_bytes()))
            .collect()
    }

    fn from_stored(bits: &Self::Bits) -> Self {
        bits.iter()
            .map(|&(class, share)| (class, f64::from_le_bytes(share)))
            .collect()
    }

    fn only_class(&self) -> Option<usize> {
        match self[..] {
            [(class, 1.0)] => Some(class),
            _ => None,
        }
    }

    fn value(&self, output: usize) -> f64 {
        let found = self.iter().find(|&&(class, _)| class == output);
        found.map_or(0.0, |&(_, share)| share)
    }

    fn add_to(&self, outputs: &mut [f64]) {
        for &(class, share) in self {
            outputs[class] += share;
        }
    }

    fn is_valid(&self, n_outputs: usize) -> bool {
        let are_classes =
            self.is_sorted_by(|a, b| a.0 < b.0) && self.iter().all(|&(class, _)| class < n_outputs);
        are_classes && are_shares(self.iter().map(|&(_, share)| share))
    }
}

/// Whether the numbers lie between 0 and 1 and, but for rounding, add up to 1.
pub(super) fn are_shares(mut shares: impl Iterator<Item = f64> + Clone) -> bool {
    const ROUNDING: f64 = 1e-7;
    let total: f64 = shares.clone().sum();
    (total - 1.0).abs() <= ROUNDING && shares.all(|share| (0.0..=1.0).contains(&share))
}
