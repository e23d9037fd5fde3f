//! A class's own table, made into the dataset that a lesson works on.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use aula_base::wording::{counted, listed_names, quoted};
use aula_base::{Class, Dataset, Error, Labels, Random, Result, Target};

const FEWEST_ROWS: usize = 20;
const FEWEST_IN_CLASS: usize = 5;
const MOST_CLASSES: usize = 10;
/// A longer table is sampled, so that the lesson stays quick and its charts readable.
const MOST_ROWS: usize = 2000;
const SEED: u32 = 42;

/// The tables that a lesson can work on. Each variant holds how many numeric features it takes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataShape {
    /// A target of two classes. The lesson gets them as `no` and `yes`, which is the positive one.
    TwoClasses(RangeInclusive<usize>),
    /// A target of two to ten classes.
    Classes(RangeInclusive<usize>),
    /// A target that is a quantity.
    Quantity(RangeInclusive<usize>),
}

impl DataShape {
    fn features(&self) -> &RangeInclusive<usize> {
        let (Self::TwoClasses(features) | Self::Classes(features) | Self::Quantity(features)) =
            self;
        features
    }

    /// As in "2 numeric features".
    pub(super) fn features_in_words(&self) -> String {
        let features = self.features();
        let most = counted(*features.end(), "numeric feature");
        if features.start() == features.end() {
            most
        } else {
            format!("{} to {most}", features.start())
        }
    }
}

/// What the command line says of the table.
#[cfg_attr(not(feature = "files"), expect(dead_code))]
pub(super) struct Request {
    pub file: PathBuf,
    pub target: String,
    /// Empty for every numeric column.
    pub features: Vec<String>,
    pub positive: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) enum Rows {
    Classes(Dataset<Class>),
    Quantity(Dataset<f64>),
}

/// A table's complete rows, shuffled. A row's origin is its line in the file, from 0.
#[derive(Debug, Clone)]
pub(super) struct OwnData {
    pub rows: Rows,
    pub file_name: String,
    pub target: String,
    pub features: Vec<String>,
    /// The class that became `yes`.
    pub positive: Option<String>,
    pub n_used: usize,
    pub n_in_file: usize,
}

impl OwnData {
    pub fn read(request: &Request, shape: &DataShape) -> Result<Self> {
        let (rows, n_in_file) = read_rows(request, shape)?;
        let mut positive = None;
        let rows = match rows {
            Rows::Quantity(data) => Rows::Quantity(sample(&data, shuffled(data.n_rows()))?),
            Rows::Classes(data) => {
                let mut data = sample(&data, stratified_order(data.target()))?;
                check_classes(&data, shape, &request.target)?;
                if matches!(shape, DataShape::TwoClasses(_)) {
                    let wanted = request.positive.as_deref();
                    let class = aula_data::positive_class(data.target(), wanted)?;
                    data = as_yes_or_no(&data, &class)?;
                    positive = Some(class);
                }
                Rows::Classes(data)
            }
        };
        let features = match &rows {
            Rows::Classes(data) => data.features().clone(),
            Rows::Quantity(data) => data.features().clone(),
        };
        let names = features.schema().names();
        check_features(&names, shape)?;
        let file_name = request.file.file_name().unwrap_or_default();
        Ok(Self {
            rows,
            file_name: file_name.to_string_lossy().into(),
            target: request.target.clone(),
            features: names.into_iter().map(String::from).collect(),
            positive,
            n_used: features.n_rows(),
            n_in_file,
        })
    }
}

/// The complete rows and their numeric columns, and how many rows the file has.
#[cfg(feature = "files")]
fn read_rows(request: &Request, shape: &DataShape) -> Result<(Rows, usize)> {
    use aula_data::{ColumnChoice, ColumnKind, Missing, Reader};

    let table = Reader::new().read(&request.file)?;
    let target = table.column(&request.target)?.name();
    let mut choice = ColumnChoice::new().target(target).missing(Missing::Drop);
    if request.features.is_empty() {
        let not_numbers = (table.columns().iter())
            .filter(|column| column.kind() != ColumnKind::Number && column.name() != target);
        choice = choice.drop(not_numbers.map(|column| column.name()));
    } else {
        for name in &request.features {
            if table.column(name)?.kind() != ColumnKind::Number {
                return Err(Error::InvalidData(format!(
                    "{} does not hold numbers; name numeric columns in --features",
                    quoted(name)
                )));
            }
        }
        choice = choice.features(&request.features);
    }
    let n_in_file = table.n_rows();
    let (rows, findings) = if matches!(shape, DataShape::Quantity(_)) {
        let extract = table.into_regression(&choice.quantity(true))?;
        (Rows::Quantity(extract.data), extract.findings)
    } else {
        let extract = table.into_classification(&choice)?;
        (Rows::Classes(extract.data), extract.findings)
    };
    for finding in findings {
        eprintln!("{}", crate::terminal::harmless(&finding.to_string()));
    }
    Ok((rows, n_in_file))
}

#[cfg(not(feature = "files"))]
fn read_rows(_: &Request, _: &DataShape) -> Result<(Rows, usize)> {
    Err(Error::Unsupported(
        "this build cannot read a table; build it with the `files` feature".into(),
    ))
}

/// Tables are often sorted, and a lesson trains on the first rows.
fn shuffled(n_rows: usize) -> Vec<usize> {
    Random::new(SEED).permutation(n_rows)
}

/// A shuffled order that starts with a row of each class, and spreads every class evenly.
fn stratified_order(labels: &Labels) -> Vec<usize> {
    let mut by_class = vec![Vec::new(); labels.n_classes()];
    for row in shuffled(labels.len()) {
        by_class[labels.codes()[row] as usize].push(row);
    }
    let mut places = Vec::new();
    for rows in by_class {
        for (rank, &row) in rows.iter().enumerate() {
            places.push((rank as f64 / rows.len() as f64, row));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.into_iter().map(|(_, row)| row).collect()
}

fn sample<T: Target>(data: &Dataset<T>, mut order: Vec<usize>) -> Result<Dataset<T>> {
    if order.len() < FEWEST_ROWS {
        return Err(Error::InvalidData(format!(
            "the table has {}; a lesson needs at least {FEWEST_ROWS}",
            counted(order.len(), "complete row")
        )));
    }
    order.truncate(MOST_ROWS);
    let lines = order.iter().map(|&row| data.origin(row).saturating_sub(1));
    data.select_rows(&order)?.with_origins(lines.collect())
}

fn as_yes_or_no(data: &Dataset<Class>, positive: &str) -> Result<Dataset<Class>> {
    let answers = (data.target().iter()).map(|class| if class == positive { "yes" } else { "no" });
    data.with_target(Labels::new(answers))
}

fn check_features(names: &[&str], shape: &DataShape) -> Result<()> {
    if shape.features().contains(&names.len()) {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "this lesson takes {}, and the table gives {}: {}; choose the columns with --features, or try another lesson",
        shape.features_in_words(),
        names.len(),
        listed_names(names)
    )))
}

fn check_classes(data: &Dataset<Class>, shape: &DataShape, target: &str) -> Result<()> {
    let classes = data.classes();
    let (most, wanted) = match shape {
        DataShape::TwoClasses(_) => (2, "two classes"),
        DataShape::Classes(_) | DataShape::Quantity(_) => (MOST_CLASSES, "two to ten classes"),
    };
    if !(2..=most).contains(&classes.len()) {
        return Err(Error::InvalidData(format!(
            "this lesson takes a target of {wanted}, and {} has {}: {}; choose another --target",
            quoted(target),
            classes.len(),
            listed_names(classes)
        )));
    }
    for (class, total) in classes.iter().zip(data.class_totals()) {
        if total < FEWEST_IN_CLASS as f64 {
            return Err(Error::InvalidData(format!(
                "the class {} has {} among those used; a lesson needs at least {FEWEST_IN_CLASS} of each class",
                quoted(class),
                counted(total as usize, "row")
            )));
        }
    }
    Ok(())
}
