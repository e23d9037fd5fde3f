//! Cutting shapes to the plot and thinning them. Points here are shares of the two axes, from 0 to 1.

use std::collections::HashSet;

use crate::point::{Point, along};

/// The most points of one series that are drawn at random, and the most vertices of one line.
pub const MOST_POINTS: usize = 2500;
/// Columns across the plot, within which a line keeps only its ends and its extremes.
const COLUMNS: f64 = 600.0;
/// About a tenth of a pixel.
const UNSEEN: f64 = 1.5e-4;

pub fn is_inside((x, y): Point) -> bool {
    let within = |share: f64| (-1e-9..=1.0 + 1e-9).contains(&share);
    within(x) && within(y)
}

/// The unbroken runs of a line that lie inside the plot. NaN breaks a line.
pub fn visible_runs(line: &[Point]) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for [from, to] in line
        .windows(2)
        .filter_map(|pair| clip_segment(pair[0], pair[1]))
    {
        match runs.last_mut() {
            Some(run) if run.last() == Some(&from) => run.push(to),
            _ => runs.push(vec![from, to]),
        }
    }
    runs
}

/// The part of a segment inside the plot, by Liang and Barsky's method.
pub fn clip_segment(from: Point, to: Point) -> Option<[Point; 2]> {
    if is_inside(from) && is_inside(to) {
        return Some([from, to]);
    }
    let mut enter = 0.0f64;
    let mut leave = 1.0f64;
    for (start, change) in [(from.0, to.0 - from.0), (from.1, to.1 - from.1)] {
        if change.is_nan() || (change == 0.0 && !(0.0..=1.0).contains(&start)) {
            return None;
        }
        if change != 0.0 {
            let at_zero = -start / change;
            let at_one = (1.0 - start) / change;
            enter = enter.max(at_zero.min(at_one));
            leave = leave.min(at_zero.max(at_one));
        }
    }
    (enter < leave).then(|| [along(from, to, enter), along(from, to, leave)])
}

/// The part of a polygon inside the plot, by Sutherland and Hodgman's method.
pub fn clip_polygon(polygon: Vec<Point>) -> Vec<Point> {
    let polygon = clip_at_edge(&polygon, |(x, _)| x);
    let polygon = clip_at_edge(&polygon, |(x, _)| 1.0 - x);
    let polygon = clip_at_edge(&polygon, |(_, y)| y);
    clip_at_edge(&polygon, |(_, y)| 1.0 - y)
}

/// The part of a polygon on one side of an edge. `depth` is how far inside the edge a point lies.
fn clip_at_edge(polygon: &[Point], depth: fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            kept.push(along(from, to, depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}

/// A long line cut down to a few thousand vertices. One that runs from left to right looks the same, spikes included.
pub fn thin_line(line: Vec<Point>) -> Vec<Point> {
    if line.len() <= 2 * MOST_POINTS {
        return line;
    }
    let column = |point: &Point| (point.0.clamp(-0.01, 1.01) * COLUMNS).floor();
    let mut kept = Vec::new();
    for points in line.chunk_by(|a, b| column(a) == column(b)) {
        let known = || (0..points.len()).filter(|&at| !points[at].1.is_nan());
        let by_height = |a: &usize, b: &usize| points[*a].1.total_cmp(&points[*b].1);
        let mut positions = vec![0, points.len() - 1];
        positions.extend(known().min_by(by_height));
        positions.extend(known().max_by(by_height));
        positions.sort_unstable();
        positions.dedup();
        kept.extend(positions.into_iter().map(|at| points[at]));
    }
    let stride = kept.len().div_ceil(2 * MOST_POINTS);
    kept.into_iter().step_by(stride).collect()
}

/// Drops the vertices that move the line by less than the eye can see, by Douglas and Peucker's method.
pub fn simplify(run: &[Point]) -> Vec<Point> {
    let Some(&first) = run.first() else {
        return Vec::new();
    };
    let mut kept = vec![first];
    // Short spans bound the method's quadratic worst case.
    let mut spans: Vec<(usize, usize)> = (0..run.len() - 1)
        .step_by(256)
        .rev()
        .map(|start| (start, (start + 256).min(run.len() - 1)))
        .collect();
    while let Some((start, end)) = spans.pop() {
        let strays =
            (start + 1..end).map(|at| (distance_to_segment(run[at], run[start], run[end]), at));
        match strays.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, at)) if distance > UNSEEN => spans.extend([(at, end), (start, at)]),
            _ => kept.push(run[end]),
        }
    }
    kept
}

fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let run = to.0 - from.0;
    let rise = to.1 - from.1;
    let share = ((point.0 - from.0) * run + (point.1 - from.1) * rise)
        / (run * run + rise * rise).max(f64::MIN_POSITIVE);
    let nearest = along(from, to, share.clamp(0.0, 1.0));
    (point.0 - nearest.0).hypot(point.1 - nearest.1)
}

/// A fair sample of a large cloud, and one more point wherever that leaves a patch empty, so that outliers stay.
pub fn thin_points(points: Vec<Point>) -> Vec<Point> {
    const PATCHES: f64 = 50.0;
    if points.len() <= MOST_POINTS {
        return points;
    }
    let patch = |point: &Point| ((point.0 * PATCHES) as i32, (point.1 * PATCHES) as i32);
    let mut random = aula_base::Random::new(0);
    let chance = MOST_POINTS as f64 / points.len() as f64;
    let mut kept: Vec<Point> = points
        .iter()
        .copied()
        .filter(|_| random.uniform() < chance)
        .collect();
    let mut filled: HashSet<(i32, i32)> = kept.iter().map(patch).collect();
    kept.extend(
        points
            .into_iter()
            .filter(|point| filled.insert(patch(point))),
    );
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_leaves_the_plot_keeps_its_slope() {
        assert_eq!(
            visible_runs(&[(0.0, 0.0), (1.0, 2.0)]),
            [[(0.0, 0.0), (0.5, 1.0)]]
        );
        assert!(visible_runs(&[(0.0, 0.0), (0.5, f64::NAN), (1.0, 1.0)]).is_empty());
    }

    #[test]
    fn thinning_keeps_a_spike_and_an_outlier() {
        let mut points: Vec<Point> = (0..100_000)
            .map(|step| (f64::from(step) / 1e5, 0.1))
            .collect();
        points[54_321].1 = 0.9;
        for thinned in [thin_line(points.clone()), thin_points(points.clone())] {
            assert!(thinned.len() < 3000);
            assert!(thinned.contains(&points[54_321]));
        }
    }
}
