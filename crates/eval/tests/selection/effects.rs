//! Effect curves of models whose formulas are known.

use aula_base::ndarray::{Array1, Array2};
use aula_base::{Column, Dataset, Features, Model, Predictions, Result, Schema};
use aula_eval::{EffectCurve, Trend};

/// A function of `x`, plus 10 for each step in the code of `shop`.
struct Formula(fn(f64) -> f64);

impl Model for Formula {
    type Target = f64;

    fn predictions(&self, features: &Features) -> Result<Predictions<f64>> {
        let of_x = features.column("x")?.mapv(self.0);
        Ok(Predictions::new(of_x + &features.column("shop")? * 10.0))
    }
}

/// `x` runs from 0 to 99, and a quarter of the rows are in the second shop.
fn data() -> Result<Dataset<f64>> {
    let cell = |(row, column): (usize, usize)| [row as f64, f64::from(row % 4 == 0)][column];
    let schema = Schema::new([Column::number("x"), Column::category("shop", ["a", "b"])])?;
    let features = Features::new(Array2::from_shape_fn((100, 2), cell)).with_schema(schema)?;
    Dataset::regression(features, Array1::zeros(100))
}

#[test]
fn a_curve_averages_over_the_other_columns() -> Result<()> {
    let model = Formula(|x| 2.0 * x);
    let curve = EffectCurve::new(&model, &data()?, "x", None)?;
    assert_eq!(curve.values[..2], [2.0, 7.0]);
    assert_eq!(curve.means[..2], [6.5, 16.5]);

    let curve = EffectCurve::new(&model, &data()?, "shop", None)?;
    assert_eq!(curve.means, [99.0, 109.0]);
    assert_eq!(curve.trend, Trend::ByLevel);
    assert_eq!(curve.levels.as_ref().unwrap()[curve.highest()], "b");
    assert_eq!(curve.lowest(), 0);
    Ok(())
}

#[test]
fn a_trend_ignores_small_wiggles() -> Result<()> {
    let cases = [
        (Formula(|x| x + 8.0 * x.sin()), Trend::Rises),
        (Formula(|x| -x.sqrt()), Trend::Falls),
        (Formula(|x| x * (100.0 - x)), Trend::Peaks),
        (Formula(|x| (x - 40.0).abs()), Trend::Dips),
        (Formula(|x| (x / 10.0).sin()), Trend::Mixed),
        (Formula(|_| 1.0), Trend::Flat),
    ];
    for (model, trend) in cases {
        assert_eq!(EffectCurve::new(&model, &data()?, "x", None)?.trend, trend);
    }
    Ok(())
}
