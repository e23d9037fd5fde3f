//! Memory for the sorted keys.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// An allocator keeps smaller blocks and reuses them. It gets larger ones afresh from the system each time.
const FEWEST_BYTES_TO_MAP: usize = 32 << 20;

/// A slice of zeros. A large one asks for huge pages: with ordinary ones, touching the memory for the first time takes
/// longer than sorting it.
pub enum Buffer<Entry> {
    Heap(Vec<Entry>),
    Mapped(MmapMut),
}

impl<Entry: Pod> Buffer<Entry> {
    pub fn zeroed(length: usize) -> Self {
        let bytes = length * size_of::<Entry>();
        match (bytes >= FEWEST_BYTES_TO_MAP).then(|| MmapMut::map_anon(bytes)) {
            Some(Ok(pages)) => {
                // Only advice: a system without huge pages refuses it, and loses nothing but speed.
                #[cfg(target_os = "linux")]
                let _ = pages.advise(memmap2::Advice::HugePage);
                Self::Mapped(pages)
            }
            _ => Self::Heap(vec![Entry::zeroed(); length]),
        }
    }
}

impl<Entry: Pod> Deref for Buffer<Entry> {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        match self {
            Self::Heap(entries) => entries,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<Entry: Pod> DerefMut for Buffer<Entry> {
    fn deref_mut(&mut self) -> &mut [Entry] {
        match self {
            Self::Heap(entries) => entries,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_of_any_size_starts_at_zero_and_keeps_what_is_written() {
        for length in [2, FEWEST_BYTES_TO_MAP / 16 + 1] {
            let mut buffer = Buffer::<[u64; 2]>::zeroed(length);
            buffer[length - 1] = [3, 4];
            assert_eq!(
                (buffer.len(), buffer[0], buffer[length - 1]),
                (length, [0, 0], [3, 4])
            );
        }
    }
}
