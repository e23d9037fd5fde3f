//! Reading sorted rows from the front.

/// Above the key of every score.
pub const NO_KEY: u64 = u64::MAX;
const WINDOW: usize = 8;

/// Rows of one class, by rising key. Each is `WORDS` long: its key and, if there are two, the bits of its weight.
pub struct Run<'a, const WORDS: usize> {
    rows: &'a [[u64; WORDS]],
    /// The weight of the rows that have been taken or skipped. It is always added up in their order, so that it ends
    /// on the same number, to the last bit, however they were passed.
    pub passed: f64,
}

impl<'a, const WORDS: usize> Run<'a, WORDS> {
    pub fn new(rows: &'a [[u64; WORDS]]) -> Self {
        Self { rows, passed: 0.0 }
    }

    pub fn total_weight(mut self) -> f64 {
        self.pass(self.rows.len())
    }

    #[inline]
    pub fn first_key(&self) -> u64 {
        self.rows.first().map_or(NO_KEY, |row| row[0])
    }

    /// Passes the rows with this key, and returns their weight.
    #[inline]
    pub fn take(&mut self, key: u64) -> f64 {
        self.pass(self.rows.iter().take_while(|row| row[0] == key).count())
    }

    /// Passes the rows with a lower key.
    #[inline]
    pub fn skip_to(&mut self, key: u64) {
        // Counting within a window spares a branch on each row, which the processor would often guess wrong.
        let mut lower = 0;
        loop {
            let in_window = match self.rows[lower..].first_chunk::<WINDOW>() {
                Some(window) => window.iter().map(|row| usize::from(row[0] < key)).sum(),
                None => self.rows[lower..].partition_point(|row| row[0] < key),
            };
            lower += in_window;
            if in_window < WINDOW {
                break;
            }
        }
        self.pass(lower);
    }

    #[inline]
    fn pass(&mut self, count: usize) -> f64 {
        let (rows, rest) = self.rows.split_at(count);
        self.rows = rest;
        if WORDS == 1 {
            self.passed += count as f64;
            return count as f64;
        }
        let weights = rows.iter().map(|row| f64::from_bits(row[WORDS - 1]));
        weights
            .inspect(|weight| self.passed += weight)
            .fold(0.0, |sum, weight| sum + weight)
    }
}
