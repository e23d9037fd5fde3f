//! Sorting a run that fits the cache.

/// Shorter runs do not repay the counting.
const SHORTEST: usize = 1 << 9;
const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Sorts entries, whose order begins with their `key`.
///
/// Two counting passes order them by the leading twenty bits in which the keys differ. That leaves few ties, which a
/// comparison sort settles.
pub fn sort<Entry: Ord + Copy>(run: &mut [Entry], key: impl Fn(&Entry) -> u64) {
    if run.len() < SHORTEST {
        return run.sort_unstable();
    }
    let (lowest, highest) = run
        .iter()
        .map(&key)
        .fold((u64::MAX, 0), |(low, high), key| {
            (low.min(key), high.max(key))
        });
    if lowest == highest {
        return run.sort_unstable();
    }
    let shift = (u64::BITS - (highest - lowest).leading_zeros()).saturating_sub(2 * DIGIT_BITS);
    let leading = |entry: &Entry| ((key(entry) - lowest) >> shift) as usize;
    let mut spare = run.to_vec();
    order_by_digit(run, &mut spare, |entry| leading(entry) % DIGITS);
    order_by_digit(&spare, run, |entry| (leading(entry) >> DIGIT_BITS) % DIGITS);
    for tied in run
        .chunk_by_mut(|first, second| leading(first) == leading(second))
        .filter(|tied| tied.len() > 1)
    {
        tied.sort_unstable();
    }
}

/// Copies `from` into `to` by rising digit, keeping the order of those with equal digits.
#[inline]
fn order_by_digit<Entry: Copy>(from: &[Entry], to: &mut [Entry], digit: impl Fn(&Entry) -> usize) {
    let mut places = [0; DIGITS];
    for entry in from {
        places[digit(entry)] += 1;
    }
    // Each digit's count becomes the place at which its entries start.
    let mut start = 0;
    for place in &mut places {
        let count = *place;
        *place = start;
        start += count;
    }
    for entry in from {
        let place = &mut places[digit(entry)];
        to[*place] = *entry;
        *place += 1;
    }
}
