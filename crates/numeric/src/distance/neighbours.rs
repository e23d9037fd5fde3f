//! Exact nearest neighbours among weighted rows.

use ndarray::ArrayView2;
use rayon::prelude::*;

use super::items_per_job;
use super::kd_tree::KdTree;
use super::points::{Points, SPAN};
use super::ties::with_room_for_ties;
use super::tile::{EMPTY_TILE, GROUP, squared_distance_tile};
use crate::simd::dot;

/// Past this many columns a tree prunes too little to beat a plain scan.
const MOST_TREE_COLUMNS: usize = 8;
/// The queries that pass over the points together, so that each span is fetched from memory once for them all.
const QUERIES_PER_PASS: usize = 32;

/// A row that is near a query.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Its position among the indexed rows.
    pub row: usize,
    /// Its squared Euclidean distance from the query.
    pub squared_distance: f64,
}

/// Rows prepared for searching.
#[derive(Debug, Clone)]
pub struct NeighbourIndex {
    points: Points,
    /// The row that each point is.
    rows: Vec<usize>,
    weights: Vec<f64>,
    tree: Option<KdTree>,
}

impl NeighbourIndex {
    /// Indexes rows, each with a weight above 0.
    pub fn new(values: ArrayView2<'_, f64>, weights: &[f64]) -> Self {
        let mut rows: Vec<usize> = (0..values.nrows()).collect();
        let tree = (values.ncols() <= MOST_TREE_COLUMNS).then(|| KdTree::new(values, &mut rows));
        Self {
            points: Points::select(values, &rows),
            rows,
            weights: weights.to_vec(),
            tree,
        }
    }

    /// Passes each query and its neighbours to `summarise`, and returns its results in the queries' order.
    ///
    /// The neighbours are the nearest rows whose weights add up to `wanted`, with every row that may tie with the last
    /// but for rounding. They come nearest first, and equally near ones in row order.
    pub fn search<Summary: Send>(
        &self,
        queries: &[&[f64]],
        wanted: f64,
        summarise: impl Fn(&[f64], &[Neighbour]) -> Summary + Sync,
    ) -> Vec<Summary> {
        let passes_per_job = items_per_job(
            QUERIES_PER_PASS * self.points.len(),
            self.points.n_columns(),
        );
        let summarise_pass = |queries: &[&[f64]]| {
            let found = self.neighbours_of(queries, wanted);
            let summaries = queries
                .iter()
                .zip(found)
                .map(|(query, found)| summarise(query, &found.neighbours));
            summaries.collect::<Vec<Summary>>()
        };
        queries
            .par_chunks(QUERIES_PER_PASS)
            .with_min_len(passes_per_job)
            .flat_map_iter(summarise_pass)
            .collect()
    }

    fn neighbours_of(&self, queries: &[&[f64]], wanted: f64) -> Vec<Candidates> {
        let mut found: Vec<Candidates> = queries
            .iter()
            .map(|query| Candidates::new(query, wanted))
            .collect();
        match &self.tree {
            Some(tree) => self.walk(tree, queries, &mut found),
            None => self.scan(queries, &mut found),
        }
        for candidates in &mut found {
            candidates.prune(&self.weights);
        }
        found
    }

    fn walk(&self, tree: &KdTree, queries: &[&[f64]], found: &mut [Candidates]) {
        let mut tile = EMPTY_TILE;
        for (&query, candidates) in queries.iter().zip(found) {
            tree.search(query, |span| {
                squared_distance_tile(&[query], &self.points, span, &mut tile);
                self.offer(span, &tile[0], candidates);
                candidates.squared_radius
            });
        }
    }

    fn scan(&self, queries: &[&[f64]], found: &mut [Candidates]) {
        let mut tile = EMPTY_TILE;
        for span in scattered(self.points.n_spans()) {
            for (group, found) in queries.chunks(GROUP).zip(found.chunks_mut(GROUP)) {
                squared_distance_tile(group, &self.points, span, &mut tile);
                for (candidates, distances) in found.iter_mut().zip(&tile) {
                    self.offer(span, distances, candidates);
                }
            }
        }
    }

    fn offer(&self, span: usize, distances: &[f64; SPAN], candidates: &mut Candidates) {
        let radius = candidates.squared_radius;
        if !distances
            .iter()
            .fold(false, |any, &distance| any | (distance <= radius))
        {
            return;
        }
        for (&row, &squared_distance) in self.rows[span * SPAN..].iter().zip(distances) {
            if squared_distance <= candidates.squared_radius {
                candidates.neighbours.push(Neighbour {
                    row,
                    squared_distance,
                });
                if candidates.neighbours.len() >= candidates.capacity {
                    candidates.prune(&self.weights);
                }
            }
        }
    }
}

/// The numbers below `count` in bit-reversed order. Sorted rows, taken in order, would each be nearer than the last.
fn scattered(count: usize) -> impl Iterator<Item = usize> {
    let bits = count.next_power_of_two().trailing_zeros().max(1);
    (0..1usize << bits)
        .map(move |at| at.reverse_bits() >> (usize::BITS - bits))
        .filter(move |&at| at < count)
}

/// The rows that may yet be among one query's neighbours.
#[derive(Debug, Clone)]
struct Candidates {
    neighbours: Vec<Neighbour>,
    wanted: f64,
    query_length: f64,
    /// No row beyond this can be a neighbour.
    squared_radius: f64,
    /// The length at which the list is next pruned.
    capacity: usize,
}

impl Candidates {
    const LEAST_CAPACITY: usize = 12;

    fn new(query: &[f64], wanted: f64) -> Self {
        Self {
            neighbours: Vec::new(),
            wanted,
            query_length: dot(query, query).sqrt(),
            squared_radius: f64::INFINITY,
            capacity: Self::LEAST_CAPACITY,
        }
    }

    fn prune(&mut self, weights: &[f64]) {
        // The bits of non-negative numbers sort as the numbers do.
        self.neighbours.sort_unstable_by_key(|neighbour| {
            (neighbour.squared_distance.to_bits(), neighbour.row)
        });
        let mut total = 0.0;
        let last = self.neighbours.iter().find(|neighbour| {
            total += weights[neighbour.row];
            total >= self.wanted
        });
        if let Some(last) = last {
            let radius = with_room_for_ties(last.squared_distance, self.query_length);
            self.squared_radius = radius;
            self.neighbours.truncate(
                self.neighbours
                    .partition_point(|other| other.squared_distance <= radius),
            );
        }
        self.capacity = Self::LEAST_CAPACITY.max(2 * self.neighbours.len());
    }
}
