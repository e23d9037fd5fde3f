//! What the linear classifiers share: classes, and the equations that score them.

use std::borrow::Cow;

use aula_base::wording::quoted;
use aula_base::{Class, Dataset, Error, Features, Labels, Result, Schema, check, for_each_group};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::scores::scores;
use crate::Equation;
use crate::limits::check_scores;

/// The classes that have training rows, and each row's position among them.
pub(crate) struct PresentClasses<'a> {
    pub classes: Vec<usize>,
    pub codes: Cow<'a, [u32]>,
}

impl<'a> PresentClasses<'a> {
    pub fn of(data: &'a Dataset<Class>) -> Result<Self> {
        const MOST_CLASSES: usize = 1_000;
        // The solver keeps some thirty vectors of this length.
        const MOST_COEFFICIENTS: usize = 10_000_000;
        let classes = data.present_classes()?;
        let codes = data.target().codes();
        check::limit(
            "the classes of a linear model",
            classes.len(),
            MOST_CLASSES,
            "merge classes, or predict a quantity",
        )?;
        if classes.len() > 2 {
            check::limit(
                "the classes times the columns of a linear model",
                classes.len().saturating_mul(data.n_columns()),
                MOST_COEFFICIENTS,
                "merge classes, or use fewer columns",
            )?;
        }
        if classes.len() == data.classes().len() {
            return Ok(Self {
                classes,
                codes: codes.into(),
            });
        }
        // A row of any other class has no weight, so its code does not matter.
        let codes = codes
            .iter()
            .map(|&code| classes.binary_search(&(code as usize)).unwrap_or(0) as u32)
            .collect();
        Ok(Self { classes, codes })
    }

    /// The targets 0 and 1 of gradient descent, which takes two classes.
    pub fn binary_targets(&self) -> Result<Vec<f64>> {
        if self.classes.len() > 2 {
            let remedy = "wrap the learner in `OneVsRest`, or use its default solver".into();
            return Err(Error::NotBinary {
                what: "gradient descent".into(),
                found: self.classes.len(),
                remedy,
            });
        }
        Ok(self.codes.iter().map(|&code| code.into()).collect())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClassEquations {
    pub schema: Schema,
    pub classes: Vec<String>,
    /// The positions of the classes that had training rows.
    pub trained_classes: Vec<usize>,
    /// One for each trained class, or if there are two, one that favours the second.
    pub equations: Vec<Equation>,
}

impl ClassEquations {
    pub fn fitted(
        data: &Dataset<Class>,
        present: &PresentClasses<'_>,
        equations: Vec<Equation>,
    ) -> Result<Self> {
        let equations = equations
            .into_iter()
            .map(Equation::fitted)
            .collect::<Result<_>>()?;
        Ok(Self {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            trained_classes: present.classes.clone(),
            equations,
        })
    }

    pub fn given(equation: Equation, classes: [&str; 2]) -> Result<Self> {
        let sorted = Labels::sort_names(classes.map(String::from).to_vec());
        if sorted != classes {
            let expected =
                "two different names in sorted order, with weights that favour the second";
            return Err(Error::setting("classes", format!("{classes:?}"), expected));
        }
        let schema = Schema::unnamed(equation.weights().len());
        Ok(Self {
            schema,
            classes: sorted,
            trained_classes: vec![0, 1],
            equations: vec![equation],
        })
    }

    /// The one equation of a model of two classes.
    pub fn only(&self) -> Result<&Equation> {
        match &self.equations[..] {
            [equation] => Ok(equation),
            all => Err(Error::NotBinary {
                what: "a single equation".into(),
                found: all.len(),
                remedy: "use `equations`".into(),
            }),
        }
    }

    /// The class that each equation favours.
    pub fn favoured_classes(&self) -> impl Iterator<Item = &str> {
        let skipped = self.trained_classes.len() - self.equations.len();
        self.trained_classes[skipped..]
            .iter()
            .map(|&class| self.classes[class].as_str())
    }

    /// Each row's position among the trained classes, matched by name.
    pub fn codes_of(&self, data: &Dataset<Class>) -> Result<Vec<u32>> {
        let position = |name: &String| {
            self.trained_classes
                .iter()
                .position(|&class| self.classes[class] == *name)
        };
        let positions: Vec<Option<usize>> = data.classes().iter().map(position).collect();
        let code = |(row, &code): (usize, &u32)| match positions[code as usize] {
            Some(position) => Ok(position as u32),
            None if data.weight(row) == 0.0 => Ok(0),
            None => Err(Error::InvalidData(format!(
                "the model was not fitted to class {}; give rows of its own classes",
                quoted(&data.classes()[code as usize])
            ))),
        };
        data.target().codes().iter().enumerate().map(code).collect()
    }

    /// For each equation, each row's score with its sign turned if the row is not of the favoured class.
    pub fn margins(&self, data: &Dataset<Class>) -> Result<Vec<Vec<f64>>> {
        check_scores(data.n_rows(), self.equations.len())?;
        let codes = self.codes_of(data)?;
        let mut margins = scores(
            &self.equations.iter().collect::<Vec<_>>(),
            &self.schema,
            data.features(),
        )?;
        let first_favoured = (self.trained_classes.len() - self.equations.len()) as u32;
        for (favoured, margins) in (first_favoured..).zip(&mut margins) {
            for (margin, &code) in margins.iter_mut().zip(&codes) {
                if code != favoured {
                    *margin = -*margin;
                }
            }
        }
        Ok(margins)
    }

    /// For each model, a score for each row and class. Models of the same columns share one pass.
    pub fn scores_each(models: &[&Self], features: &Features) -> Vec<Result<Array2<f64>>> {
        let have_same_columns = |a: &Self, b: &Self| a.schema == b.schema;
        for_each_group(models, have_same_columns, |group| {
            Self::scores_in_one_pass(group, features)
        })
    }

    fn scores_in_one_pass(
        models: &[&Self],
        features: &Features,
    ) -> Result<Vec<Result<Array2<f64>>>> {
        for model in models {
            check_scores(features.n_rows(), model.classes.len())?;
        }
        let equations: Vec<&Equation> = models.iter().flat_map(|model| &model.equations).collect();
        let mut columns = scores(&equations, &models[0].schema, features)?.into_iter();
        let mut by_model = Vec::with_capacity(models.len());
        for model in models {
            let own_columns = columns.by_ref().take(model.equations.len());
            by_model.push(Ok(model.by_class(own_columns.collect())));
        }
        Ok(by_model)
    }

    fn by_class(&self, mut columns: Vec<Vec<f64>>) -> Array2<f64> {
        if let [only] = &columns[..] {
            columns.insert(0, only.iter().map(|score| -score).collect());
        }
        let mut cells = vec![f64::NEG_INFINITY; columns[0].len() * self.classes.len()];
        for (&class, column) in self.trained_classes.iter().zip(&columns) {
            for (row, &score) in cells.chunks_exact_mut(self.classes.len()).zip(column) {
                row[class] = score;
            }
        }
        Array2::from_shape_vec((columns[0].len(), self.classes.len()), cells)
            .expect("one cell for each row and class")
    }

    pub fn validate(&self) -> Result<()> {
        check::trained_classes(&self.classes, &self.trained_classes)?;
        let count = self.trained_classes.len();
        check::consistent(
            self.equations.len() == if count == 2 { 1 } else { count },
            "the number of equations",
        )?;
        self.equations
            .iter()
            .try_for_each(|equation| equation.validate(&self.schema))
    }
}

/// The accessors of a model that has the fields `linear` and `path`.
macro_rules! class_equation_accessors {
    () => {
        /// With two classes, the score where every feature is 0.
        pub fn intercept(&self) -> Result<f64> {
            Ok(self.linear.only()?.intercept())
        }

        /// With two classes, one weight for each column. A positive weight favours the second class.
        pub fn weights(&self) -> Result<&[f64]> {
            Ok(self.linear.only()?.weights())
        }

        /// Each equation, with the class that it favours: one for two classes, or else one for each.
        pub fn equations(&self) -> Vec<(&str, &Equation)> {
            self.linear
                .favoured_classes()
                .zip(&self.linear.equations)
                .collect()
        }

        /// The classes, in sorted order.
        pub fn classes(&self) -> &[String] {
            &self.linear.classes
        }

        /// The columns that the model takes.
        pub fn schema(&self) -> &Schema {
            &self.linear.schema
        }

        /// Each point that gradient descent visited. It is empty for other solvers, and is not saved.
        pub fn path(&self) -> &[Equation] {
            &self.path
        }
    };
}
pub(crate) use class_equation_accessors;

/// The setters of a learner that has the fields `stopping` and `descent`.
macro_rules! solver_setters {
    () => {
        /// The value of the default solver's stopping measure that counts as converged.
        #[must_use]
        pub fn tolerance(mut self, tolerance: f64) -> Self {
            self.stopping.tolerance = tolerance;
            self
        }

        /// The most iterations of the default solver. A fit that reaches them says so in its report.
        #[must_use]
        pub fn max_iterations(mut self, max_iterations: usize) -> Self {
            self.stopping.max_iterations = max_iterations;
            self
        }

        /// Fits two classes by gradient descent, and records the path.
        #[must_use]
        pub fn gradient_descent(mut self, descent: GradientDescent) -> Self {
            self.descent = Some(descent);
            self
        }
    };
}
pub(crate) use solver_setters;
