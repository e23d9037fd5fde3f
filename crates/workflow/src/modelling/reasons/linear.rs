//! A linear model's contributions: each weight, times how far its term lies from the typical row's.

use aula_base::Result;
use ndarray::{Array1, Array2, Axis};

use crate::modelling::any::{Chain, Contributions, Explained};

/// `None` unless the model's output is its linear score, or that score's exponential.
pub(super) fn contributions(
    chain: &Chain,
    rows: &Explained,
    terms: &Explained,
    sources: &[usize],
) -> Result<Option<Contributions>> {
    let Some(weights) = weights(chain, rows.class) else {
        return Ok(None);
    };
    let typical = terms.typical.try_values()?;
    let typical = typical.row(0);
    let mut values = Array2::zeros((rows.features.n_rows(), rows.features.n_columns()));
    if let Some(matrix) = terms.features.sparse() {
        let mut of_zeros = Array1::zeros(values.ncols());
        for (term, &column) in sources.iter().enumerate() {
            of_zeros[column] -= weights[term] * typical[term];
        }
        values.assign(&of_zeros);
        for row in 0..matrix.n_rows() {
            for (term, value) in matrix.cells(row) {
                values[[row, sources[term]]] += weights[term] * value;
            }
        }
    } else {
        for ((row, term), value) in terms.features.try_values()?.indexed_iter() {
            values[[row, sources[term]]] += weights[term] * (value - typical[term]);
        }
    }

    let base = chain.outputs(rows.typical, rows.class)?[0];
    let outputs = chain.outputs(rows.features, rows.class)?;
    let plain = Contributions {
        base,
        values,
        is_exact: true,
    };
    if add_up(&plain, &outputs) {
        return Ok(Some(plain));
    }
    let of_log = Contributions {
        base: base.ln(),
        ..plain
    };
    Ok(Some(of_log.mapped(f64::exp)).filter(|found| add_up(found, &outputs)))
}

/// The weight of each of the model's terms, in the score of `class`.
fn weights(chain: &Chain, class: Option<usize>) -> Option<Vec<f64>> {
    let equations = chain.model.coefficients()?.equations;
    let class = chain
        .model
        .classes()
        .zip(class)
        .map(|(names, class)| &names[class]);
    let own = equations
        .iter()
        .find(|equation| equation.class.as_ref() == class);
    let (equation, sign) = match (own, &equations[..]) {
        (Some(own), _) => (own, 1.0),
        // The one equation of two classes favours the other.
        (None, [only]) => (only, -1.0),
        (None, _) => return None,
    };
    let names = equation.terms.iter().map(|term| term.name.as_str());
    let weights = equation.terms.iter().map(|term| sign * term.value);
    names
        .eq(chain.model.schema().names())
        .then(|| weights.collect())
}

fn add_up(contributions: &Contributions, outputs: &Array1<f64>) -> bool {
    let base = contributions.base;
    let mut rows = contributions.values.axis_iter(Axis(0)).zip(outputs);
    rows.all(|(row, output)| {
        let size = base.abs() + row.abs().sum();
        (base + row.sum() - output).abs() <= 1e-7 * size
    })
}
