//! Trees in a model file.
//!
//! Version 2 packs a whole forest into one string. Its nodes come in depth-first order, which makes links needless, and
//! each distinct split, leaf and weight is written once. Version 1 listed each tree's fields, and is still read.

use std::cmp::Reverse;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use aula_boosting::packed;
use foldhash::HashMap;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::flat::{Tree, TreeBuilder};
use super::leaf::Leaf;

/// The order of the fields is the file format.
#[derive(Serialize, Deserialize)]
struct PackedTrees<LeafBits> {
    /// For each node of each tree in turn, whether it is a split.
    is_split: Vec<bool>,
    /// Columns and thresholds.
    splits: Dictionary<(u32, [u8; 8])>,
    leaves: Dictionary<LeafBits>,
    /// One for each leaf, or none if the trees came from version 1.
    weights: Dictionary<[u8; 8]>,
}

impl<Bits: Clone + Eq + Hash> PackedTrees<Bits> {
    fn of<L: Leaf<Bits = Bits>>(trees: &[Tree<L>]) -> Self {
        let mut is_split = Vec::new();
        let mut splits = Vec::new();
        let mut leaves = Vec::new();
        for tree in trees {
            for link in tree.depth_first() {
                is_split.push(link >= 0);
                match usize::try_from(link) {
                    Ok(split) => {
                        splits.push((tree.columns[split], tree.thresholds[split].to_le_bytes()))
                    }
                    Err(_) => leaves.push(tree.leaves[!link as usize].to_stored()),
                }
            }
        }
        let weights = trees.iter().flat_map(|tree| &tree.weights);
        Self {
            is_split,
            splits: Dictionary::of(splits),
            leaves: Dictionary::of(leaves),
            weights: Dictionary::of(weights.map(|weight| weight.to_le_bytes()).collect()),
        }
    }

    /// `None` if the parts do not fit together.
    fn trees<L: Leaf<Bits = Bits>>(&self) -> Option<Vec<Tree<L>>> {
        let mut splits = self.splits.items()?.into_iter();
        let mut leaves = self.leaves.items()?.into_iter();
        let mut weights = self.weights.items()?.into_iter();
        let mut trees = Vec::new();
        let mut builder = TreeBuilder::new();
        for &is_split in &self.is_split {
            if is_split {
                let &(column, threshold) = splits.next()?;
                builder.push_split(column, f64::from_le_bytes(threshold));
                continue;
            }
            let weight = weights.next().copied().map(f64::from_le_bytes);
            builder.push_leaf(L::from_stored(leaves.next()?), weight);
            trees.extend(builder.take_if_whole());
        }
        let nothing_is_left =
            builder.is_empty() && splits.len() + leaves.len() + weights.len() == 0;
        nothing_is_left.then_some(trees)
    }
}

/// A list, as its distinct items and each item's position among those.
#[derive(Serialize, Deserialize)]
struct Dictionary<Item> {
    /// The commonest come first, so that most positions are small.
    distinct: Vec<Item>,
    /// The lowest byte of every position, then the next, and so on. Bytes of one kind compress better together.
    position_bytes: Vec<Vec<u8>>,
}

impl<Item: Clone + Eq + Hash> Dictionary<Item> {
    fn of(items: Vec<Item>) -> Self {
        let mut numbers: HashMap<&Item, usize> = HashMap::default();
        let mut counted: Vec<(&Item, usize)> = Vec::new();
        let mut item_numbers = Vec::with_capacity(items.len());
        for item in &items {
            let number = *numbers.entry(item).or_insert(counted.len());
            if number == counted.len() {
                counted.push((item, 0));
            }
            counted[number].1 += 1;
            item_numbers.push(number);
        }
        let mut order: Vec<usize> = (0..counted.len()).collect();
        order.sort_by_key(|&number| Reverse(counted[number].1));
        let mut positions = vec![0; order.len()];
        for (position, &number) in order.iter().enumerate() {
            positions[number] = position;
        }
        let n_bytes = order.len().max(1).ilog(256) + 1;
        let bytes = |byte: u32| {
            item_numbers
                .iter()
                .map(|&number| (positions[number] >> (8 * byte)) as u8)
                .collect()
        };
        Self {
            distinct: order
                .iter()
                .map(|&number| counted[number].0.clone())
                .collect(),
            position_bytes: (0..n_bytes).map(bytes).collect(),
        }
    }

    /// `None` if a position is cut short or names no item.
    fn items(&self) -> Option<Vec<&Item>> {
        let item = |at: usize| {
            let append = |position: usize, bytes: &Vec<u8>| {
                Some(position.checked_mul(256)? + usize::from(*bytes.get(at)?))
            };
            self.distinct
                .get(self.position_bytes.iter().rev().try_fold(0, append)?)
        };
        (0..self.position_bytes.first()?.len()).map(item).collect()
    }
}

pub(super) fn serialize<L: Leaf, S: Serializer>(
    trees: &[Tree<L>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if !trees.iter().all(Tree::links_form_a_tree) {
        return Err(ser::Error::custom("a tree's branches are damaged"));
    }
    packed::serialize(&PackedTrees::of(trees), serializer)
}

pub(super) fn deserialize<'de, L: Leaf, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Tree<L>>, D::Error> {
    deserializer.deserialize_any(EitherVersion(PhantomData))
}

struct EitherVersion<L>(PhantomData<L>);

impl<'de, L: Leaf> Visitor<'de> for EitherVersion<L> {
    type Value = Vec<Tree<L>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("packed trees, or a list of trees")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let trees = packed::unpack::<PackedTrees<L::Bits>>(text).and_then(|packed| packed.trees());
        trees.ok_or_else(|| E::custom(packed::UNREADABLE))
    }

    fn visit_seq<List: SeqAccess<'de>>(self, list: List) -> Result<Self::Value, List::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
