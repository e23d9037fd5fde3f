//! Counting the terms of documents.

use aula_base::{Result, check};
use foldhash::HashMap;

use super::analyser::{Analyser, Scratch};

/// The most distinct terms that are counted, before the rare ones are dropped.
const MOST_COUNTED_TERMS: usize = 10_000_000;

const REMEDY: &str = "use shorter n-grams, or fewer rows";

/// A number for each distinct term, from 0 in the order in which they were added.
#[derive(Debug, Clone, Default)]
pub(super) struct TermIds {
    ids: HashMap<Box<str>, u32>,
}

impl TermIds {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn get(&self, term: &str) -> Option<u32> {
        self.ids.get(term).copied()
    }

    #[inline]
    pub fn get_or_add(&mut self, term: &str) -> u32 {
        self.get(term).unwrap_or_else(|| {
            let id = self.len() as u32;
            self.ids.insert(term.into(), id);
            id
        })
    }

    /// The terms, in the order of their ids.
    pub fn terms(&self) -> Vec<&str> {
        let mut terms = vec![""; self.len()];
        for (term, &id) in &self.ids {
            terms[id as usize] = term;
        }
        terms
    }
}

/// How often one term occurs in one document.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub term: u32,
    pub count: u32,
}

/// The counts of a run of documents. A document lists each of its terms once, in no special order.
pub(super) struct Counts {
    /// Where each document starts among the counts, and then where the last one ends.
    starts: Vec<usize>,
    counts: Vec<Count>,
}

impl Counts {
    /// Counts the terms to which `id_of` gives a number.
    pub fn of(
        documents: &[&str],
        analyser: Analyser,
        mut id_of: impl FnMut(&str) -> Option<u32>,
    ) -> Result<Self> {
        let mut counted = Self {
            starts: vec![0],
            counts: Vec::new(),
        };
        let mut scratch = Scratch::default();
        let mut ids = Vec::new();
        let mut tally = Vec::new();
        for document in documents {
            ids.clear();
            analyser.for_each_term(document, &mut scratch, |term| ids.extend(id_of(term)));
            counted.push_document(&ids, &mut tally);
            check_distinct_terms(tally.len())?;
            check_stored_cells(counted.counts.len())?;
        }
        Ok(counted)
    }

    /// `tally` is working space with a 0 for every term, and is left that way.
    fn push_document(&mut self, ids: &[u32], tally: &mut Vec<u32>) {
        for &term in ids {
            if term as usize >= tally.len() {
                tally.resize(term as usize + 1, 0);
            }
            tally[term as usize] += 1;
        }
        for &term in ids {
            let count = std::mem::take(&mut tally[term as usize]);
            if count > 0 {
                self.counts.push(Count { term, count });
            }
        }
        self.starts.push(self.counts.len());
    }

    pub fn documents(&self) -> impl Iterator<Item = &[Count]> {
        let bounds = self.starts.windows(2);
        bounds.map(|bounds| &self.counts[bounds[0]..bounds[1]])
    }

    /// Gives each term the number that `new_ids` has for it, and drops the terms that have none.
    pub fn renumber(&mut self, new_ids: &[Option<u32>]) {
        let mut kept = 0;
        let mut start = 0;
        for end in &mut self.starts[1..] {
            for position in start..*end {
                let Count { term, count } = self.counts[position];
                if let Some(term) = new_ids[term as usize] {
                    self.counts[kept] = Count { term, count };
                    kept += 1;
                }
            }
            start = *end;
            *end = kept;
        }
        self.counts.truncate(kept);
    }

    /// Puts each document's terms in the order of their numbers.
    pub fn sort(&mut self) {
        for bounds in self.starts.windows(2) {
            self.counts[bounds[0]..bounds[1]].sort_unstable_by_key(|count| count.term);
        }
    }
}

pub(super) fn check_distinct_terms(count: usize) -> Result<()> {
    check::limit(
        "the distinct terms in the texts",
        count,
        MOST_COUNTED_TERMS,
        REMEDY,
    )
}

pub(super) fn check_stored_cells(count: usize) -> Result<()> {
    check::limit(
        "the terms of all the texts, counted once in each",
        count,
        check::CELL_LIMIT,
        REMEDY,
    )
}
