use aula_base::ndarray::{Array2, array};
use aula_base::{Column, Dataset, Error, Features, Random, Schema, SparseMatrix};

/// Mostly zeros, with a category in the middle column.
fn dense_sample(seed: u32) -> Features {
    let mut random = Random::new(seed);
    let values = Array2::from_shape_fn((12, 5), |(_, column)| match random.below(3) {
        0 if column == 2 => random.below(3) as f64,
        0 => random.normal(),
        _ => 0.0,
    });
    let schema = Schema::new([
        Column::number("a"),
        Column::number("b"),
        Column::category("town", ["Lugo", "Reus", "Vic"]),
        Column::number("d"),
        Column::number("e"),
    ]);
    Features::new(values).with_schema(schema.unwrap()).unwrap()
}

fn sparse_copy(dense: &Features) -> Features {
    let matrix = SparseMatrix::from_dense(dense.values());
    Features::from_sparse(matrix, dense.schema().clone()).unwrap()
}

#[test]
fn the_layout_changes_no_result() {
    let trained = Schema::new([
        Column::category("town", ["Vic", "Lugo"]),
        Column::number("e"),
        Column::number("a"),
    ])
    .unwrap();
    let extra = Features::new(Array2::ones((12, 1)));
    let reversed: Vec<usize> = (0..12).rev().collect();
    let operations: [&dyn Fn(&Features) -> Features; 5] = [
        &|features| features.with_columns_from_rows(&[1, 2], &reversed).unwrap(),
        &|features| features.select_rows(&[7, 0, 7, 11]).unwrap(),
        &|features| features.select_columns(&[4, 2, 0]).unwrap(),
        &|features| trained.align(features).unwrap(),
        &|features| Features::join(&[extra.clone(), features.clone()]).unwrap(),
    ];
    for seed in 0..20 {
        let dense = dense_sample(seed);
        for operation in operations {
            let expected = operation(&dense);
            let found = operation(&sparse_copy(&dense));
            assert!(found.sparse().is_some() && expected.sparse().is_none());
            assert_eq!(found.schema(), expected.schema());
            assert_eq!(found.values(), expected.values());
            assert_eq!(found.cells_of(1), expected.cells_of(1));
        }
        let transposed = SparseMatrix::from_dense(dense.values()).transposed();
        assert_eq!(transposed.unwrap().to_dense().unwrap(), dense.values().t());
    }
}

#[test]
fn a_malformed_matrix_is_refused() {
    let with = |row_starts: &[usize], columns: &[u32]| {
        let values = vec![1.0; columns.len()];
        SparseMatrix::new(3, row_starts.to_vec(), columns.to_vec(), values)
    };
    assert_eq!(
        with(&[0, 0, 2], &[0, 2]).unwrap().to_dense().unwrap(),
        array![[0.0, 0.0, 0.0], [1.0, 0.0, 1.0]]
    );
    assert!(with(&[], &[]).is_err());
    assert!(with(&[0, 3, 2], &[0, 2]).is_err());
    assert!(with(&[0, 2], &[2, 0]).is_err());
    assert!(with(&[0, 2], &[0, 3]).is_err());
    assert!(SparseMatrix::from_rows(3, [[(1, 1.0), (1, 2.0)]]).is_err());
    assert!(SparseMatrix::from_rows(3, [[(1 << 32, 1.0)]]).is_err());
}

#[test]
fn features_too_large_to_make_dense_are_refused_only_where_dense_is_needed() {
    let diagonal = (0..20_000).map(|row| [(row, 1.0)]);
    let matrix = SparseMatrix::from_rows(20_000, diagonal).unwrap();
    let data = Dataset::regression(matrix, vec![0.0; 20_000]).unwrap();
    let features = data.features();
    assert_eq!(features.require_finite(), Ok(()));
    let refusals = [
        features.require_numbers(),
        features.require_no_categories(),
        features.try_values().map(drop),
        features.to_dense().map(drop),
        features.column("x1").map(drop),
    ];
    for refusal in refusals {
        assert!(matches!(refusal, Err(Error::TooLarge { .. })));
    }
    assert_eq!(data.select_rows(&[5]).unwrap().values()[[0, 5]], 1.0);
}

#[test]
fn a_missing_cell_of_a_sparse_matrix_is_named() {
    let matrix = SparseMatrix::from_rows(4, [[(0, 1.0)], [(3, f64::NAN)]]).unwrap();
    let expected = Error::MissingValue {
        column: "x4".into(),
        row: 1,
    };
    assert_eq!(Features::from(matrix).require_finite(), Err(expected));
}
