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

    /// `None` for a new term once there are too many, which [`check_size`](Self::check_size) then reports.
    #[inline]
    pub fn get_or_add(&mut self, term: &str) -> Option<u32> {
        let known = self.get(term);
        if known.is_some() || self.len() > MOST_COUNTED_TERMS {
            return known;
        }
        let id = self.len() as u32;
        self.ids.insert(term.into(), id);
        Some(id)
    }

    pub fn check_size(&self) -> Result<()> {
        check::limit(
            "the distinct terms in the texts, counted so far",
            self.len(),
            MOST_COUNTED_TERMS,
            REMEDY,
        )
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

/// The counts of the document that is being read.
#[derive(Default)]
struct Tally {
    /// By term. Between documents, all are 0.
    counts: Vec<u32>,
    /// The terms whose counts are not 0.
    terms: Vec<u32>,
}

impl Tally {
    #[inline]
    fn add(&mut self, term: u32) {
        let position = term as usize;
        if position >= self.counts.len() {
            self.counts.resize(position + 1, 0);
        }
        if self.counts[position] == 0 {
            self.terms.push(term);
        }
        self.counts[position] += 1;
    }

    fn move_to(&mut self, counts: &mut Vec<Count>) {
        for term in self.terms.drain(..) {
            let count = std::mem::take(&mut self.counts[term as usize]);
            counts.push(Count { term, count });
        }
    }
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
        let mut tally = Tally::default();
        for document in documents {
            analyser.for_each_term(document, &mut scratch, |term| {
                if let Some(id) = id_of(term) {
                    tally.add(id);
                }
            });
            check_stored_cells(counted.counts.len() + tally.terms.len())?;
            tally.move_to(&mut counted.counts);
            counted.starts.push(counted.counts.len());
        }
        Ok(counted)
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

pub(super) fn check_stored_cells(count: usize) -> Result<()> {
    check::limit(
        "the terms of all the texts, counted once in each",
        count,
        check::CELL_LIMIT,
        REMEDY,
    )
}
