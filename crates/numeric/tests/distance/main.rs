//! The distance kernels, against plain scalar code.

use aula_base::Random;
use aula_numeric::distance::*;
use aula_numeric::smo::{DualVariable, smo};
use ndarray::{Array2, ArrayView1, ArrayView2, s};

/// Counts of (queries, points, columns) around every block size.
const SHAPES: [(usize, usize, usize); 7] = [
    (1, 1, 1),
    (3, 15, 2),
    (4, 17, 3),
    (5, 64, 7),
    (17, 65, 9),
    (35, 333, 5),
    (70, 1001, 33),
];

const KERNELS: [KernelFunction; 3] = [
    KernelFunction::Linear,
    KernelFunction::Polynomial {
        gamma: 0.3,
        coef0: 1.0,
        degree: 3,
    },
    KernelFunction::Rbf { gamma: 0.2 },
];

fn normal(n_rows: usize, n_columns: usize, seed: u32) -> Array2<f64> {
    let mut random = Random::new(seed);
    Array2::from_shape_simple_fn((n_rows, n_columns), || random.normal())
}

fn squared_distance(a: &[f64], b: ArrayView1<'_, f64>) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

fn kernel(function: KernelFunction, a: &[f64], b: ArrayView1<'_, f64>) -> f64 {
    let dot: f64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
    match function {
        KernelFunction::Linear => dot,
        KernelFunction::Polynomial {
            gamma,
            coef0,
            degree,
        } => (gamma * dot + coef0).powi(degree as i32),
        KernelFunction::Rbf { gamma } => (-gamma * squared_distance(a, b)).exp(),
    }
}

#[track_caller]
fn assert_close(found: &[f64], expected: impl Iterator<Item = f64>, scale: f64) {
    let expected: Vec<f64> = expected.collect();
    assert_eq!(found.len(), expected.len());
    for (&found, expected) in found.iter().zip(expected) {
        assert!(
            found == expected || (found - expected).abs() <= 1e-13 * expected.abs().max(scale),
            "{found}, not {expected}"
        );
    }
}

/// Runs `check` on each shape, with the points taken from a reversed, strided view.
fn for_each_shape(change: impl Fn(f64) -> f64, check: impl Fn(&[&[f64]], ArrayView2<'_, f64>)) {
    for (n_queries, n_points, n_columns) in SHAPES {
        let queries = normal(n_queries, n_columns, 1).mapv(&change);
        let all = normal(2 * n_columns, n_points, 2).mapv(&change);
        check(&rows_of(&queries), all.slice(s![..;2, ..;-1]).t());
    }
}

#[test]
fn squared_distances_keep_their_digits_at_any_scale_and_offset() {
    for (factor, offset) in [
        (1.0, 0.0),
        (1.0, 1.7e12),
        (1e-150, 0.0),
        (1e150, 0.0),
        (1e200, 0.0),
    ] {
        for_each_shape(
            |value| factor * value + offset,
            |queries, points| {
                for (row, query) in squared_distances(queries, &Points::new(points))
                    .iter()
                    .zip(queries)
                {
                    assert_close(
                        row,
                        points
                            .outer_iter()
                            .map(|point| squared_distance(query, point)),
                        0.0,
                    );
                }
            },
        );
    }
}

#[test]
fn kernel_rows_and_expansions_equal_the_formulas() {
    for function in KERNELS {
        for_each_shape(
            |value| value,
            |queries, values| {
                let points = Points::new(values);
                let mut filled = vec![vec![0.0; points.len()]; queries.len()];
                function.fill_rows(
                    queries,
                    &points,
                    &mut filled.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>(),
                );
                assert_eq!(function.map_rows(queries, &points, <[f64]>::to_vec), filled);
                for (row, &query) in filled.iter().zip(queries) {
                    assert_close(
                        row,
                        values
                            .outer_iter()
                            .map(|point| kernel(function, query, point)),
                        1.0,
                    );
                    assert_close(
                        &[function.with_itself(query)],
                        [kernel(function, query, query.into())].into_iter(),
                        1.0,
                    );
                }

                let factors = || (0..queries.len()).map(|at| (at as f64).sin());
                let expected = (0..points.len()).map(|point| {
                    factors()
                        .zip(&filled)
                        .map(|(by, row)| by * row[point])
                        .sum()
                });
                let terms: Vec<(f64, &[f64])> = factors().zip(queries.iter().copied()).collect();
                assert_close(
                    &function.expansion(&terms, &points),
                    expected.clone(),
                    100.0,
                );
                let mut sums = vec![0.0; points.len()];
                add_combination(
                    &factors()
                        .zip(filled.iter().map(Vec::as_slice))
                        .collect::<Vec<_>>(),
                    &mut sums,
                );
                assert_close(&sums, expected, 100.0);
            },
        );
    }
}

#[test]
fn the_rbf_kernel_of_far_rows_vanishes() {
    let values = ndarray::array![[0.0], [1e3], [1e200], [-1e308]];
    let rows = KERNELS[2].map_rows(&[&[0.0]], &Points::new(values.view()), <[f64]>::to_vec);
    assert_close(&rows[0], [1.0, 0.0, 0.0, 0.0].into_iter(), 1e-100);
}

#[test]
fn the_nearest_centre_is_the_first_of_the_nearest() {
    for_each_shape(f64::round, |centres, values| {
        let found = nearest(centres, &Points::new(values));
        let mut offsets = Array2::<f64>::zeros((centres.len(), values.ncols()));
        for (row, point) in values.outer_iter().enumerate() {
            let distances = centres
                .iter()
                .map(|centre| squared_distance(centre, point))
                .enumerate();
            let expected = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert_eq!((found.centres[row], found.squared_distances[row]), expected);
            offsets
                .row_mut(expected.0)
                .scaled_add(2.0, &(&point - &ArrayView1::from(centres[expected.0])));
        }
        let rows = values.as_standard_layout().into_owned();
        let (sums, totals) = sums_by_centre(
            &rows_of(&rows),
            &vec![2.0; rows.nrows()],
            centres,
            &found.centres,
        );
        assert_eq!(
            (sums, totals.iter().sum::<f64>()),
            (offsets, 2.0 * rows.nrows() as f64)
        );
    });
}

#[test]
fn the_search_finds_what_sorting_every_row_does() {
    // Whole numbers make ties, and make every distance exact.
    for (grain, wanted) in [(1.0, 1.0), (1.0, 7.0), (1000.0, 3.0), (1000.0, 90.0)] {
        for_each_shape(
            |value| (value * grain).round(),
            |queries, values| {
                let weights: Vec<f64> = (0..values.nrows())
                    .map(|row| [0.25, 1.0, 2.0][row % 3])
                    .collect();
                let found = NeighbourIndex::new(values, &weights).search(
                    queries,
                    wanted,
                    |_, neighbours| neighbours.to_vec(),
                );
                for (found, query) in found.iter().zip(queries) {
                    let neighbour = |row| Neighbour {
                        row,
                        squared_distance: squared_distance(query, values.row(row)),
                    };
                    let mut all: Vec<Neighbour> = (0..values.nrows()).map(neighbour).collect();
                    all.sort_by(|a, b| a.squared_distance.total_cmp(&b.squared_distance));
                    let mut places = wanted;
                    let groups = all
                        .chunk_by(|a, b| a.squared_distance == b.squared_distance)
                        .take_while(|tied| {
                            let was_open = places > 0.0;
                            places -= tied.iter().map(|each| weights[each.row]).sum::<f64>();
                            was_open
                        });
                    assert_eq!(*found, groups.flatten().copied().collect::<Vec<_>>());
                }
            },
        );
    }
}

/// One step of SMO, written plainly.
fn plain_step(kernel: &Array2<f64>, variables: &mut [DualVariable]) {
    let gradient = |at: usize| variables[at].gradient;
    let all = || 0..variables.len();
    let up = all()
        .filter(|&at| variables[at].can_rise())
        .max_by(|&a, &b| gradient(a).total_cmp(&gradient(b)))
        .unwrap();
    let curvature = |at: usize| kernel[[up, up]] + kernel[[at, at]] - 2.0 * kernel[[up, at]];
    let gain = |at: usize| (gradient(up) - gradient(at)).powi(2) / curvature(at);
    let partners = all().filter(|&at| variables[at].can_fall() && gradient(at) < gradient(up));
    let down = partners
        .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
        .unwrap();
    let room =
        (variables[up].high - variables[up].value).min(variables[down].value - variables[down].low);
    let step = ((gradient(up) - gradient(down)) / curvature(down)).min(room);
    variables[up].value += step;
    variables[down].value -= step;
    for (at, variable) in variables.iter_mut().enumerate() {
        variable.gradient -= step * (kernel[[up, at]] - kernel[[down, at]]);
    }
}

#[test]
fn a_step_of_smo_equals_the_plain_one() {
    for (size, scale) in [(2, 1.0), (7, 1e-60), (8, 1.0), (9, 1e60), (101, 1.0)] {
        let rows = normal(size, 6, 3);
        let kernel = rows.dot(&rows.t()) * scale;
        let mut padded = Array2::zeros((size, size.next_multiple_of(8)));
        padded.slice_mut(s![.., ..size]).assign(&kernel);
        let start = |at: usize| {
            let sign = [1.0, -1.0][at % 2];
            let bound = sign * 0.25 / scale;
            DualVariable {
                value: 0.0,
                low: bound.min(0.0),
                high: bound.max(0.0),
                gradient: sign + 0.1 * rows[[at, 0]],
            }
        };
        let mut variables: Vec<DualVariable> = (0..size).map(start).collect();
        for _ in 0..size / 2 {
            let mut expected = variables.clone();
            plain_step(&kernel, &mut expected);
            assert_eq!(smo(padded.as_slice().unwrap(), &mut variables, 1e-12, 1), 1);
            let fields = |all: &[DualVariable]| {
                all.iter()
                    .flat_map(|one| [one.value * scale, one.gradient])
                    .collect::<Vec<_>>()
            };
            assert_close(&fields(&variables), fields(&expected).into_iter(), 1.0);
            // The pair that has just moved now ties, and a tie could be settled either way.
            for (variable, nudge) in variables.iter_mut().zip(rows.column(1)) {
                variable.gradient += 1e-3 * nudge;
            }
        }
    }
}
