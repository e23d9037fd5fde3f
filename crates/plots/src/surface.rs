//! A function of two variables, and its level lines by marching squares.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::point::{Point, along, between};

/// The samples along each side. At three pixels a cell, a level line looks smooth.
const SIDE: usize = 181;

/// A function of two variables, sampled on a grid, for a [`Chart`](crate::Chart)'s contours and regions.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_eval as eval; pub use aula_plots as plots; }
/// use aula::plots::{Chart, Surface};
///
/// let bowl = Surface::sample(-2.0..=2.0, -1.0..=1.0, |x, y| x * x + 3.0 * y * y);
/// let svg = Chart::new("A bowl").filled_contours("Height", &bowl, [0.5, 1.0, 2.0, 4.0]).svg()?;
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    corners: [Point; 2],
    /// Row by row, from the lowest y.
    heights: Arc<[f64]>,
    /// For a surface that jumps, where it does: interpolating its heights would draw a staircase.
    jumps: Arc<Jumps>,
}

/// For pairs of neighbouring samples, the earlier first, the share of the way between them at which a surface jumps.
pub(crate) type Jumps = BTreeMap<(usize, usize), f64>;

/// A grid node, as column and row. They count from 1: a frame of nodes below every level closes each level line.
type Node = (usize, usize);
/// A grid edge that a level line crosses: its node at or above the level, then its node below.
type Crossing = (Node, Node);

impl Surface {
    /// Samples `height(x, y)` over a rectangle. A height that is NaN counts as below every level.
    pub fn sample(
        x: RangeInclusive<f64>,
        y: RangeInclusive<f64>,
        mut height: impl FnMut(f64, f64) -> f64,
    ) -> Self {
        let corners = [(*x.start(), *y.start()), (*x.end(), *y.end())];
        Self::from_heights(corners, Self::grid(corners).map(|(x, y)| height(x, y)))
    }

    /// The places to sample, in the order that [`from_heights`](Self::from_heights) takes them.
    pub(crate) fn grid(corners: [Point; 2]) -> impl Iterator<Item = Point> {
        (1..=SIDE).flat_map(move |row| (1..=SIDE).map(move |column| place(corners, (column, row))))
    }

    pub(crate) fn from_heights(
        corners: [Point; 2],
        heights: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self {
            corners,
            heights: heights.into_iter().collect(),
            jumps: Arc::default(),
        }
    }

    pub(crate) fn jumping_at(self, jumps: Arc<Jumps>) -> Self {
        Self { jumps, ..self }
    }

    /// Each pair of samples that are next to each other, by their positions in the grid.
    pub(crate) fn neighbours() -> impl Iterator<Item = (usize, usize)> {
        let across = (0..SIDE * SIDE)
            .filter(|at| (at + 1) % SIDE != 0)
            .map(|at| (at, at + 1));
        across.chain((SIDE..SIDE * SIDE).map(|at| (at - SIDE, at)))
    }

    pub(crate) fn corners(&self) -> [Point; 2] {
        self.corners
    }

    /// The closed outlines of the parts at or above `level`.
    pub(crate) fn outlines(&self, level: f64) -> Vec<Vec<Point>> {
        let locate = |ring: Vec<Crossing>| {
            ring.into_iter()
                .map(|crossing| self.locate(crossing, level))
                .collect()
        };
        self.rings(level).into_iter().map(locate).collect()
    }

    /// The level lines as one line, broken by NaN between them and where they run along the frame.
    pub(crate) fn level_lines(&self, level: f64) -> Vec<Point> {
        const GAP: Point = (f64::NAN, f64::NAN);
        let mut line = Vec::new();
        for ring in self.rings(level) {
            for (above, below) in ring {
                if in_frame(below) {
                    line.push(GAP);
                } else {
                    line.push(self.locate((above, below), level));
                }
            }
            line.push(GAP);
        }
        line
    }

    fn height(&self, node: Node) -> f64 {
        position(node).map_or(f64::NAN, |at| self.heights[at])
    }

    /// Each ring ends with the crossing that it starts with.
    fn rings(&self, level: f64) -> Vec<Vec<Crossing>> {
        let mut next = self.links(level);
        let mut rings = Vec::new();
        while let Some((first, second)) = next.pop_first() {
            let mut ring = vec![first];
            ring.extend(std::iter::successors(Some(second), |crossing| {
                next.remove(crossing)
            }));
            rings.push(ring);
        }
        rings
    }

    /// Whether each node, the frame included, is at or above `level`, row by row.
    fn mask(&self, level: f64) -> Vec<[bool; SIDE + 2]> {
        let mut mask = vec![[false; SIDE + 2]; SIDE + 2];
        for (row, heights) in mask[1..].iter_mut().zip(self.heights.chunks(SIDE)) {
            for column in 0..SIDE {
                row[column + 1] = heights[column] >= level;
            }
        }
        mask
    }

    /// The pieces of the level lines, each from one edge of a cell to another.
    ///
    /// Going round a cell, a piece starts on an edge where the surface rises to the level, and ends on the next edge
    /// where it falls below.
    fn links(&self, level: f64) -> BTreeMap<Crossing, Crossing> {
        let is_above = self.mask(level);
        let mut next = BTreeMap::new();
        for row in 0..=SIDE {
            let lower = &is_above[row];
            let upper = &is_above[row + 1];
            for column in 0..=SIDE {
                let above = [
                    lower[column],
                    lower[column + 1],
                    upper[column + 1],
                    upper[column],
                ];
                if matches!(
                    above,
                    [true, true, true, true] | [false, false, false, false]
                ) {
                    continue;
                }
                let nodes = [
                    (column, row),
                    (column + 1, row),
                    (column + 1, row + 1),
                    (column, row + 1),
                ];
                for rise in (0..4).filter(|&corner| !above[corner] && above[(corner + 1) % 4]) {
                    let fall = (rise + 2..rise + 4)
                        .find(|corner| !above[corner % 4])
                        .unwrap_or(rise + 4);
                    next.insert(
                        (nodes[(rise + 1) % 4], nodes[rise]),
                        (nodes[(fall - 1) % 4], nodes[fall % 4]),
                    );
                }
            }
        }
        next
    }

    fn locate(&self, (above, below): Crossing, level: f64) -> Point {
        let share = (self.height(above) - level) / (self.height(above) - self.height(below));
        let share = self
            .jump(above, below)
            .unwrap_or(if share.is_finite() { share } else { 0.5 });
        along(
            place(self.corners, above),
            place(self.corners, below),
            share,
        )
    }

    /// The share of the way from one node to its neighbour at which the surface jumps, if it does.
    fn jump(&self, from: Node, to: Node) -> Option<f64> {
        let from = position(from)?;
        let to = position(to)?;
        let share = *self.jumps.get(&(from.min(to), from.max(to)))?;
        Some(if from < to { share } else { 1.0 - share })
    }
}

fn in_frame((column, row): Node) -> bool {
    column == 0 || row == 0 || column > SIDE || row > SIDE
}

/// A node's position among the samples; `None` in the frame.
fn position(node: Node) -> Option<usize> {
    (!in_frame(node)).then(|| (node.1 - 1) * SIDE + node.0 - 1)
}

/// A node of the frame lies on top of its neighbour inside.
fn place([first, last]: [Point; 2], (column, row): Node) -> Point {
    let share = |index: usize| (index.clamp(1, SIDE) - 1) as f64 / (SIDE - 1) as f64;
    (
        between(first.0, last.0, share(column)),
        between(first.1, last.1, share(row)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_line_of_a_cone_is_a_circle() {
        let rings = Surface::sample(-2.0..=2.0, -2.0..=2.0, |x, y| -x.hypot(y)).outlines(-1.5);
        assert_eq!(rings.len(), 1);
        assert_eq!(rings[0].first(), rings[0].last());
        assert!(
            rings[0]
                .iter()
                .all(|(x, y)| (x.hypot(*y) - 1.5).abs() < 1e-4)
        );
    }

    #[test]
    fn a_level_line_does_not_follow_the_frame() {
        let line = Surface::sample(0.0..=1.0, 0.0..=1.0, |x, y| x + y).level_lines(0.701);
        let drawn: Vec<_> = line
            .into_iter()
            .filter(|point| point.0.is_finite())
            .collect();
        assert!(drawn.len() > 100);
        assert!(drawn.iter().all(|(x, y)| (x + y - 0.701).abs() < 1e-12));
    }
}
