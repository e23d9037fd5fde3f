//! The linear solvers' kernels on a 1,000,000×50 matrix, beside a bare read of it: the floor that no pass can beat.

use std::hint::black_box;
use std::time::Instant;

use aula::ndarray::{ArrayView2, aview1};
use aula_numeric::simd::{
    Buffer, GramSum, LogisticTerms, Standardiser, Tile, TriangularFactor, logistic_terms,
};
use rayon::prelude::*;

const ROWS: usize = 1_000_000;
const COLUMNS: usize = 50;
const TILE_ROWS: usize = 32;
const SEGMENT_ROWS: usize = 1_250 * TILE_ROWS;

fn median_seconds(work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let mut seconds: [f64; 7] = std::array::from_fn(time);
    seconds.sort_by(f64::total_cmp);
    seconds[3]
}

/// Standardises the matrix a tile at a time, as the solvers do, and hands each tile to a kernel.
fn sweep<State>(
    matrix: ArrayView2<'_, f64>,
    start: impl Fn() -> State + Sync,
    kernel: impl Fn(&mut State, Tile<'_>) + Sync,
) {
    let standardiser = Standardiser::new(&[0.0; COLUMNS], &[1.0; COLUMNS], true);
    (0..ROWS)
        .into_par_iter()
        .step_by(SEGMENT_ROWS)
        .for_each(|first| {
            let mut state = start();
            let mut cells = Buffer::zeros(TILE_ROWS * standardiser.stride());
            for row in (first..first + SEGMENT_ROWS).step_by(TILE_ROWS) {
                standardiser.fill(matrix, row, &mut cells);
                kernel(&mut state, Tile::new(&cells, standardiser.stride()));
            }
            black_box(state);
        });
}

fn main() -> aula::Result<()> {
    let data = aula::data::synthetic::linear_regression(ROWS, COLUMNS, 42)?;
    let matrix = data.values();
    let coefficients = [0.1; (COLUMNS + 1).next_multiple_of(8)];
    let ones = [1.0; TILE_ROWS];
    let cells = matrix
        .as_slice()
        .expect("the generator's matrix is contiguous");
    let read = || {
        _ = black_box(
            cells
                .par_chunks(SEGMENT_ROWS)
                .map(|block| aview1(block).sum())
                .sum::<f64>(),
        )
    };
    let logistic = |gradient: &mut Buffer, tile: Tile<'_>| {
        let [mut scores, mut slopes, mut curvatures] = [[0.0; TILE_ROWS]; 3];
        tile.scores(&coefficients, &mut scores);
        black_box(logistic_terms(
            &scores,
            &ones,
            0.0,
            LogisticTerms {
                slopes: &mut slopes,
                curvatures: &mut curvatures,
            },
        ));
        tile.accumulate(&slopes, gradient);
    };
    let reflect = |factor: &mut TriangularFactor, tile: Tile<'_>| {
        for row in tile.dense(&mut Vec::new()).rows() {
            factor.add(row, 1.0);
        }
    };
    let passes: [(&str, &dyn Fn()); 5] = [
        ("bare read", &read),
        ("scores", &|| {
            sweep(
                matrix,
                || [0.0; TILE_ROWS],
                |scores, tile| tile.scores(&coefficients, scores),
            )
        }),
        ("logistic loss and gradient", &|| {
            sweep(matrix, || Buffer::zeros(coefficients.len()), logistic)
        }),
        ("Gram matrix", &|| {
            sweep(
                matrix,
                || GramSum::new(COLUMNS + 1),
                |sum, tile| sum.add(tile, &ones),
            )
        }),
        ("QR factor", &|| {
            sweep(matrix, || TriangularFactor::new(COLUMNS + 1), reflect)
        }),
    ];
    let seconds = passes.map(|(_, pass)| median_seconds(pass));
    for ((name, _), taken) in passes.iter().zip(seconds) {
        println!(
            "{name:28}{:7.1} ms{:6.1} reads",
            taken * 1e3,
            taken / seconds[0]
        );
    }
    Ok(())
}
