//! Asking for memory before it is needed.

/// Hints that `cells` will soon be read.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
pub(super) fn prefetch<Cell>(cells: &[Cell]) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

    const BYTES_IN_A_CACHE_LINE: usize = 64;
    for line in cells.chunks(BYTES_IN_A_CACHE_LINE / size_of::<Cell>()) {
        // SAFETY: a prefetch changes nothing and cannot fault, and every x86-64 processor has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast()) };
    }
}

/// Other processors are left to their own guesses.
#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<Cell>(_: &[Cell]) {}
