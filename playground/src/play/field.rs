//! Heights over a rectangle, from few evaluations.
//!
//! A chart's surface has 32,761 samples, and predicting them all is too slow to follow a dragged point. So heights are
//! found on a coarse grid and interpolated, and found exactly only in the cells where one of them changes sign.

use aula::Result;
use aula::ndarray::Array2;
use aula::plots::Surface;

use super::scene::Frame;

/// The coarse cells along each side.
const CELLS: usize = 45;
/// The fine steps along a coarse cell.
const STRIDE: usize = 4;
const SIDE: usize = CELLS * STRIDE + 1;

/// A node of a grid, as column and row.
type Node = [usize; 2];

/// One surface for each column of `heights`, which gives a row for each place.
///
/// An island smaller than a coarse cell is found if it holds one of the `landmarks`.
pub fn surfaces(
    frame: Frame,
    landmarks: &[[f64; 2]],
    heights: &impl Fn(&[[f64; 2]]) -> Result<Array2<f64>>,
) -> Result<Vec<Surface>> {
    let coarse_nodes = nodes(CELLS + 1).map(|node| node.map(|index| index * STRIDE));
    let mut places: Vec<[f64; 2]> = coarse_nodes.map(|node| place(frame, node)).collect();
    places.extend(landmarks);
    let coarse = heights(&places)?;
    let layers: Vec<Vec<f64>> = (coarse.columns().into_iter())
        .map(|column| column.to_vec())
        .collect();

    let uncertain = uncertain_nodes(frame, landmarks, &layers);
    let places: Vec<[f64; 2]> = uncertain.iter().map(|&node| place(frame, node)).collect();
    let exact = if places.is_empty() {
        Array2::zeros((0, layers.len()))
    } else {
        heights(&places)?
    };

    let [[left, right], [bottom, top]] = frame;
    let mut surfaces = Vec::new();
    for (layer, exact) in layers.iter().zip(exact.columns()) {
        let mut fine = interpolated(layer);
        for (&[column, row], &height) in uncertain.iter().zip(exact) {
            fine[row * SIDE + column] = height;
        }
        surfaces.push(Surface::sample(left..=right, bottom..=top, |x, y| {
            let [column, row] = nearest_node(frame, [x, y]);
            fine[row * SIDE + column]
        }));
    }
    Ok(surfaces)
}

/// The fine nodes of every coarse cell in which some height has both signs.
fn uncertain_nodes(frame: Frame, landmarks: &[[f64; 2]], layers: &[Vec<f64>]) -> Vec<Node> {
    let differ = |first: usize, second: usize| {
        (layers.iter()).any(|layer| (layer[first] > 0.0) != (layer[second] > 0.0))
    };
    let is_mixed = |&cell: &Node| {
        let [first, others @ ..] = corners(cell);
        others.into_iter().any(|other| differ(first, other))
    };
    let mut cells: Vec<Node> = nodes(CELLS).filter(is_mixed).collect();
    for (position, &landmark) in ((CELLS + 1).pow(2)..).zip(landmarks) {
        let cell = nearest_node(frame, landmark).map(cell_of);
        if differ(position, corners(cell)[0]) {
            cells.push(cell);
        }
    }
    let mut is_uncertain = vec![false; SIDE * SIDE];
    for [column, row] in cells {
        for [across, up] in nodes(STRIDE + 1) {
            is_uncertain[(row * STRIDE + up) * SIDE + column * STRIDE + across] = true;
        }
    }
    let positions = (0..SIDE * SIDE).filter(|&position| is_uncertain[position]);
    positions
        .map(|position| [position % SIDE, position / SIDE])
        .collect()
}

/// The fine grid, by bilinear interpolation of the coarse one.
fn interpolated(coarse: &[f64]) -> Vec<f64> {
    let between = |from: f64, to: f64, index: usize| {
        let share = (index - cell_of(index) * STRIDE) as f64 / STRIDE as f64;
        from + share * (to - from)
    };
    let mut fine = Vec::with_capacity(SIDE * SIDE);
    for row in 0..SIDE {
        for column in 0..SIDE {
            let [a, b, c, d] = corners([cell_of(column), cell_of(row)]);
            let below = between(coarse[a], coarse[b], column);
            let above = between(coarse[c], coarse[d], column);
            fine.push(between(below, above, row));
        }
    }
    fine
}

/// A square grid's nodes, row by row.
fn nodes(side: usize) -> impl Iterator<Item = Node> {
    (0..side * side).map(move |position| [position % side, position / side])
}

fn cell_of(index: usize) -> usize {
    (index / STRIDE).min(CELLS - 1)
}

/// The positions in the coarse grid of a cell's two lower corners, then of its upper ones.
fn corners([column, row]: Node) -> [usize; 4] {
    let below = row * (CELLS + 1) + column;
    let above = below + CELLS + 1;
    [below, below + 1, above, above + 1]
}

fn place(frame: Frame, [column, row]: Node) -> [f64; 2] {
    let along =
        |[low, high]: [f64; 2], index| low + (high - low) * index as f64 / (SIDE - 1) as f64;
    [along(frame[0], column), along(frame[1], row)]
}

fn nearest_node(frame: Frame, [x, y]: [f64; 2]) -> Node {
    let index = |[low, high]: [f64; 2], value: f64| {
        let steps = (value - low) / (high - low) * (SIDE - 1) as f64;
        ((steps + 0.5) as usize).min(SIDE - 1)
    };
    [index(frame[0], x), index(frame[1], y)]
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Frame = [[0.0, 180.0], [0.0, 180.0]];

    fn sampled(landmarks: &[[f64; 2]], height: fn(f64, f64) -> f64) -> Surface {
        let heights = |places: &[[f64; 2]]| {
            let at = |(row, _): (usize, usize)| height(places[row][0], places[row][1]);
            Ok(Array2::from_shape_fn((places.len(), 1), at))
        };
        surfaces(FRAME, landmarks, &heights).unwrap().remove(0)
    }

    fn exact(height: fn(f64, f64) -> f64) -> Surface {
        let [low, high] = FRAME[0];
        Surface::sample(low..=high, low..=high, |x, y| height(x.round(), y.round()))
    }

    #[test]
    fn a_slope_and_a_step_come_out_as_if_every_node_were_sampled() {
        let slope = |x: f64, y: f64| x - 2.0 * y + 7.0;
        let step = |x: f64, y: f64| if x + 2.0 * y > 201.5 { 1.0 } else { -1.0 };
        assert!(sampled(&[], slope) == exact(slope));
        assert!(sampled(&[], step) == exact(step));
    }

    #[test]
    fn a_tiny_island_is_found_by_its_landmark() {
        let island = |x: f64, y: f64| {
            if (x - 42.0).hypot(y - 82.0) < 1.2 {
                1.0
            } else {
                -1.0
            }
        };
        assert!(sampled(&[], island) != exact(island));
        assert!(sampled(&[[42.0, 82.0]], island) == exact(island));
    }
}
