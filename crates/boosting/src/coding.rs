//! Turns a target into the numbers that a loss takes.

use std::collections::HashMap;

use aula_base::ndarray::Array1;
use aula_base::{Dataset, Error, Labels, Result, Target, TargetView};

use crate::loss::{BoostingLoss, Loss};
use crate::simd::power_of_two_below;

pub(crate) struct TargetCoding {
    pub loss: Loss,
    /// What quantities are divided by, so that their size cannot matter.
    pub unit: f64,
    /// The classes that the training rows have, in order.
    classes: Vec<String>,
}

/// The rows that a loss can judge, and their coded targets.
pub(crate) struct CodedRows {
    pub rows: Vec<usize>,
    pub targets: Vec<f64>,
}

impl TargetCoding {
    /// The coding for training on these rows. `loss` applies to quantities.
    pub fn of<T: Target>(data: &Dataset<T>, rows: &[usize], loss: BoostingLoss) -> Result<Self> {
        match T::view(data.target()) {
            TargetView::Classes(labels) => Self::of_classes(labels, rows),
            TargetView::Quantities(values) => {
                Self::of_quantities(values, rows, &|row| data.weight(row), loss.into())
            }
        }
    }

    fn of_classes(labels: &Labels, rows: &[usize]) -> Result<Self> {
        let mut is_present = vec![false; labels.n_classes()];
        for &row in rows {
            is_present[labels.codes()[row] as usize] = true;
        }
        let present = labels
            .classes()
            .iter()
            .zip(is_present)
            .filter(|&(_, is_present)| is_present);
        let classes: Vec<String> = present.map(|(class, _)| class.clone()).collect();
        if let [only] = &classes[..] {
            return Err(Error::OneClass {
                class: only.clone(),
            });
        }
        Ok(Self {
            loss: Loss::of_classes(classes.len()),
            unit: 1.0,
            classes,
        })
    }

    fn of_quantities(
        values: &Array1<f64>,
        rows: &[usize],
        weight: &dyn Fn(usize) -> f64,
        loss: Loss,
    ) -> Result<Self> {
        let largest = rows
            .iter()
            .map(|&row| values[row].abs())
            .fold(0.0, f64::max);
        let mut unit = power_of_two_below(largest);
        if loss == Loss::Poisson {
            // A row's Hessian is its predicted mean. In units of the overall mean it is near 1, as `l2` expects.
            let total: f64 = rows.iter().map(|&row| weight(row)).sum();
            unit = rows
                .iter()
                .map(|&row| values[row].abs() * (weight(row) / total))
                .sum();
            if unit == 0.0 {
                return Err(Error::InvalidData(
                    "the target is 0 in every row, and the Poisson loss needs one above 0; use the squared loss".into(),
                ));
            }
        }
        Ok(Self {
            loss,
            unit,
            classes: Vec::new(),
        })
    }

    /// Codes some rows. Those of a class that training lacks are left out: no tree could change their loss.
    pub fn encode(&self, target: TargetView<'_>, rows: &[usize]) -> Result<CodedRows> {
        match target {
            TargetView::Quantities(values) => {
                let negative = rows.iter().find(|&&row| values[row] < 0.0);
                if let (Loss::Poisson, Some(&row)) = (self.loss, negative) {
                    return Err(Error::InvalidData(format!(
                        "the target holds {} in row {row}, counting from 0, and the Poisson loss takes no negative target; use the squared loss",
                        values[row]
                    )));
                }
                Ok(CodedRows {
                    rows: rows.to_vec(),
                    targets: rows.iter().map(|&row| values[row] / self.unit).collect(),
                })
            }
            TargetView::Classes(labels) => {
                let trained: HashMap<&String, f64> =
                    self.classes.iter().zip((0..).map(f64::from)).collect();
                let positions: Vec<Option<f64>> = labels
                    .classes()
                    .iter()
                    .map(|class| trained.get(class).copied())
                    .collect();
                let code = |&row: &usize| Some((row, positions[labels.codes()[row] as usize]?));
                let (rows, targets) = rows.iter().filter_map(code).unzip();
                Ok(CodedRows { rows, targets })
            }
        }
    }
}
