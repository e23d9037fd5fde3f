//! Line ends, of any of the three kinds.

use memchr::memchr2_iter;

/// Counts `\n`, `\r\n` and a lone `\r` alike.
pub(super) fn count_line_ends(bytes: &[u8]) -> usize {
    memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| !is_start_of_pair(bytes, at))
        .count()
}

pub(super) fn is_start_of_pair(bytes: &[u8], at: usize) -> bool {
    bytes[at..].starts_with(b"\r\n")
}
