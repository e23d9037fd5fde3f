//! The seeded random stream.

use rand::RngCore;
use rand_mt::Mt;

/// A seeded random stream that gives the same numbers as NumPy's `RandomState`.
///
/// That is what lets aula's splits pick the same rows as scikit-learn's. It is a generator of `rand` 0.8 too, so it
/// can drive that crate's distributions and linfa's learners.
///
/// ```
/// # use aula_base as aula;
/// let mut random = aula::Random::new(42);
/// assert_eq!(random.permutation(5), [1, 4, 2, 0, 3]);
/// ```
#[derive(Debug, Clone)]
pub struct Random {
    twister: Mt,
    spare_normal: Option<f64>,
}

impl Random {
    /// The stream of `RandomState(seed)`.
    pub fn new(seed: u32) -> Self {
        Self {
            twister: Mt::new(seed),
            spare_normal: None,
        }
    }

    /// The `index`-th of many unrelated streams from one seed. Parallel jobs take one each, so that the result does
    /// not depend on their order.
    pub fn stream(seed: u32, index: usize) -> Self {
        Self {
            twister: Mt::new_with_key([seed, index as u32]),
            spare_normal: None,
        }
    }

    /// A uniform draw from 0 up to, but not including, 1.
    pub fn uniform(&mut self) -> f64 {
        let high = u64::from(self.next_u32() >> 5);
        let low = u64::from(self.next_u32() >> 6);
        (high << 26 | low) as f64 / (1u64 << 53) as f64
    }

    /// A standard normal draw, by the polar method.
    pub fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let x = 2.0 * self.uniform() - 1.0;
            let y = 2.0 * self.uniform() - 1.0;
            let radius_squared = x * x + y * y;
            if radius_squared < 1.0 && radius_squared > 0.0 {
                let factor = (-2.0 * radius_squared.ln() / radius_squared).sqrt();
                self.spare_normal = Some(factor * x);
                return factor * y;
            }
        }
    }

    /// A uniform whole number below `bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        if bound <= 1 {
            return 0;
        }
        let largest = bound as u64 - 1;
        let mask = u64::MAX >> largest.leading_zeros();
        loop {
            let bits = if mask >> 32 == 0 {
                self.next_u32().into()
            } else {
                self.next_u64()
            };
            if bits & mask <= largest {
                return (bits & mask) as usize;
            }
        }
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers below `count`, in a random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }
}

impl RngCore for Random {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.twister.next_u32()
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.twister.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.twister.fill_bytes(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}
