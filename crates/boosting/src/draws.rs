//! Random numbers that cost nothing to start and a few instructions to draw.
//!
//! Every tree, leaf and block of rows has a stream of its own, so that no result depends on the order in which threads
//! run. `aula_base::Random` takes longer to seed than a small leaf takes to split.

/// The SplitMix64 generator.
#[derive(Debug, Clone, Copy)]
pub struct Draws(u64);

impl Draws {
    /// The stream of a seed.
    pub fn new(seed: u32) -> Self {
        Self(seed.into())
    }

    /// The `index`-th of many unrelated streams that derive from this one.
    pub fn stream(mut self, index: usize) -> Self {
        Self(Self(self.bits() ^ index as u64).bits())
    }

    #[inline]
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A whole number below `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        (self.bits() >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// A bell-shaped number with mean 0 and variance 1: a sum of three uniform ones.
    #[inline]
    pub fn bell(&mut self) -> f32 {
        2.0 * (self.uniform() + self.uniform() + self.uniform() - 1.5)
    }

    /// `count` different numbers below `bound`, in rising order.
    pub fn choose(&mut self, count: usize, bound: usize) -> Vec<usize> {
        let mut chosen = Vec::with_capacity(count);
        for number in 0..bound {
            if self.below(bound - number) < count - chosen.len() {
                chosen.push(number);
            }
        }
        chosen
    }
}
