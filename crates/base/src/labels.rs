//! A class for each row.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use ndarray::{Array1, ArrayView1};

use crate::{Error, Result, find_name};

/// A class for each row: the classes' names in sorted order, and each row's position among them.
///
/// Names that are all numbers sort as numbers, so `2` comes before `10`. Selecting rows keeps every class, even one
/// with no row left. Labels convert from vectors, slices and arrays of text, integers or booleans.
///
/// ```
/// # use aula_base as aula;
/// let labels = aula::Labels::from(["yes", "no", "yes"]);
/// assert_eq!(labels.classes(), ["no", "yes"]);
/// assert_eq!(labels.codes(), [1, 0, 1]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Labels {
    classes: Arc<[String]>,
    codes: Vec<u32>,
}

impl Labels {
    /// Labels from one value a row. Each distinct value is a class, named as it prints.
    pub fn new<V: Display + Eq + Hash>(values: impl IntoIterator<Item = V>) -> Self {
        // Comparing with a few known values is several times quicker than hashing.
        const FEW: usize = 8;
        let mut first_few: Vec<V> = Vec::new();
        let mut others: HashMap<V, usize> = HashMap::new();
        let mut names = Vec::new();
        let code_of = |value: V| {
            // With no early exit there is no branch to mispredict.
            let mut among_few = FEW;
            for (code, seen) in first_few.iter().enumerate() {
                among_few = if *seen == value { code } else { among_few };
            }
            if among_few < FEW {
                return among_few as u32;
            }
            if let Some(&code) = others.get(&value) {
                return code as u32;
            }
            let code = names.len();
            names.push(value.to_string());
            if code < FEW {
                first_few.push(value);
            } else {
                others.insert(value, code);
            }
            code as u32
        };
        let codes = values.into_iter().map(code_of).collect();
        Self::sorted(names, codes)
    }

    /// Labels from class names and each row's position among them. The classes are then put in sorted order.
    pub fn from_codes(classes: &[impl AsRef<str>], codes: Vec<u32>) -> Result<Self> {
        if let Some(code) = codes
            .iter()
            .max()
            .filter(|&&code| code as usize >= classes.len())
        {
            return Err(Error::setting(
                "class code",
                code,
                format!("a position among the {} classes", classes.len()),
            ));
        }
        Ok(Self::sorted(
            classes.iter().map(|name| name.as_ref().into()).collect(),
            codes,
        ))
    }

    fn sorted(names: Vec<String>, mut codes: Vec<u32>) -> Self {
        let classes = Self::sort_names(names.clone());
        if classes != names {
            let positions: HashMap<&String, u32> = classes.iter().zip(0..).collect();
            let new_codes: Vec<u32> = names.iter().map(|name| positions[name]).collect();
            for code in &mut codes {
                *code = new_codes[*code as usize];
            }
        }
        Self {
            classes: classes.into(),
            codes,
        }
    }

    /// Distinct names in the order that classes and category levels take: as numbers if all are, or else as text.
    pub fn sort_names(mut names: Vec<String>) -> Vec<String> {
        names.sort_unstable();
        names.dedup();
        let numbers: Option<Vec<f64>> = names.iter().map(|name| name.parse().ok()).collect();
        if let Some(numbers) = numbers {
            let mut numbered: Vec<(f64, String)> = numbers.into_iter().zip(names).collect();
            numbered.sort_by(|a, b| a.0.total_cmp(&b.0));
            return numbered.into_iter().map(|(_, name)| name).collect();
        }
        names
    }

    /// The classes' names, in sorted order.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// The number of classes, those without a row included.
    pub fn n_classes(&self) -> usize {
        self.classes.len()
    }

    /// Each row's position in [`classes`](Self::classes).
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// The class of one row, if there is such a row.
    pub fn get(&self, row: usize) -> Option<&str> {
        self.codes
            .get(row)
            .map(|&code| self.classes[code as usize].as_str())
    }

    /// Each row's class.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.codes
            .iter()
            .map(|&code| self.classes[code as usize].as_str())
    }

    /// The position of a class in [`classes`](Self::classes).
    pub fn position(&self, class: &str) -> Result<usize> {
        find_name("class", class, &self.classes)
    }

    /// 1 for each row of this class, and 0 for the others.
    pub fn indicator(&self, class: &str) -> Result<Array1<f64>> {
        let wanted = self.position(class)? as u32;
        Ok(self
            .codes
            .iter()
            .map(|&code| f64::from(code == wanted))
            .collect())
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        Self {
            classes: self.classes.clone(),
            codes: rows.iter().map(|&row| self.codes[row]).collect(),
        }
    }
}

impl<V: Display + Eq + Hash> FromIterator<V> for Labels {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self::new(values)
    }
}

impl<V: Display + Eq + Hash, const N: usize> From<[V; N]> for Labels {
    fn from(values: [V; N]) -> Self {
        Self::new(values)
    }
}

macro_rules! labels_from {
    ($($container:ty),*) => {$(
        impl<V: Display + Eq + Hash> From<$container> for Labels {
            fn from(values: $container) -> Self {
                Self::new(values.iter())
            }
        }
    )*};
}
labels_from!(
    Vec<V>,
    &Vec<V>,
    &[V],
    Array1<V>,
    &Array1<V>,
    ArrayView1<'_, V>
);
