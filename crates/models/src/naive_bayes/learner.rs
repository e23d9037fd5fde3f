//! Naive Bayes's settings, its choice of a distribution for each column, and its fit.

use aula_base::wording::{brief, counted, listed_names, quoted};
use aula_base::{Class, Dataset, Error, Finding, FindingCode, FitReport, Learner, Result, check};

use super::model::{Distribution, NaiveBayesModel};
use super::summary::{Summary, read_nonzero};

/// Whole numbers with a larger mean than this are more likely to be ages or prices than counts.
const LARGEST_MEAN_COUNT: f64 = 10.0;
/// The multinomial sees only how a row's counts are shared out, which among fewer columns says too little.
const FEWEST_COUNT_COLUMNS: usize = 5;
/// Counts hold some zeros, and ratings or measurements hardly any.
const LEAST_SHARE_OF_ZEROS: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Gaussian,
    Multinomial,
    ByColumn,
}

/// Bayes' rule, on the naive assumption that within each class the columns are independent.
///
/// A class's measurements are taken to be normally distributed, as in scikit-learn's `GaussianNB`. Its counts, such as
/// a text's words, are taken to be drawn from one multinomial distribution, as in `MultinomialNB`. Fitting is one pass
/// over the rows, and sparse features stay sparse. Columns that are related count as separate evidence, which makes the
/// probabilities too sure of themselves.
///
/// ```
/// # mod aula { pub use aula_base::*; pub use aula_models as models; }
/// use aula::{Classifier, Dataset, Learner, models::NaiveBayes, ndarray::array};
///
/// // With one more of each count, the first word is 4/5 of spam and 1/5 of the rest.
/// let data = Dataset::classification(array![[3.0, 0.0], [0.0, 3.0]], ["spam", "ham"])?;
/// let model = NaiveBayes::multinomial().fit(&data)?;
/// assert!((model.probability_of(array![[1.0, 0.0]], "spam")?[0] - 0.8).abs() < 1e-12);
/// # Ok::<(), aula::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct NaiveBayes {
    kind: Kind,
    smoothing: f64,
    pseudo_count: f64,
}

impl Default for NaiveBayes {
    fn default() -> Self {
        Self::new()
    }
}

impl NaiveBayes {
    /// Multinomial for the columns that look like counts, and Gaussian for the others. A finding names the counts.
    ///
    /// A column looks like a count if it lies from 0 to 1, as TF-IDF and coded levels do, or holds whole numbers from 0
    /// up with a mean of at most 10. There must be five such columns, and at least 5% of their cells must be 0.
    pub fn new() -> Self {
        Self {
            kind: Kind::ByColumn,
            smoothing: 1e-9,
            pseudo_count: 1.0,
        }
    }

    /// Takes every column as a measurement.
    pub fn gaussian() -> Self {
        Self {
            kind: Kind::Gaussian,
            ..Self::new()
        }
    }

    /// Takes every column as a count. Fractions will do, but a negative cell is an error.
    pub fn multinomial() -> Self {
        Self {
            kind: Kind::Multinomial,
            ..Self::new()
        }
    }

    /// The share of the largest measurement's variance that is added to every variance, so that none is 0. The default
    /// is 1e-9.
    pub fn smoothing(self, smoothing: f64) -> Self {
        Self { smoothing, ..self }
    }

    /// What is added to each class's total of each count, so that none is 0: scikit-learn's `alpha`. The default is 1.
    pub fn pseudo_count(self, pseudo_count: f64) -> Self {
        Self {
            pseudo_count,
            ..self
        }
    }

    /// Whether each column is taken as a count.
    fn choose_counts(&self, pass: &Pass) -> Vec<bool> {
        let n_columns = pass.kinds.len();
        if self.kind != Kind::ByColumn {
            return vec![self.kind == Kind::Multinomial; n_columns];
        }
        let looks_like_count = |column: usize| {
            let cells = pass.kinds[column];
            let is_small = pass.overall.mean(column) <= LARGEST_MEAN_COUNT;
            !cells.has_negative && (!cells.has_above_one || (!cells.has_fraction && is_small))
        };
        let counts: Vec<usize> = (0..n_columns).filter(|&at| looks_like_count(at)).collect();
        let zeros = counts.iter().map(|&at| pass.overall.share_of_zeros(at));
        let are_enough = counts.len() >= FEWEST_COUNT_COLUMNS
            && zeros.sum::<f64>() >= LEAST_SHARE_OF_ZEROS * counts.len() as f64;
        (0..n_columns)
            .map(|column| are_enough && looks_like_count(column))
            .collect()
    }

    fn distributions(
        &self,
        pass: &Pass,
        trained: &[usize],
        is_count: &[bool],
    ) -> Vec<Distribution> {
        let (counts, measurements): (Vec<usize>, Vec<usize>) =
            (0..is_count.len()).partition(|&column| is_count[column]);
        let variances = measurements.iter().map(|&at| pass.overall.variance(at));
        let largest_variance = variances.fold(0.0, f64::max);
        // If every measurement is constant, any variance leaves the rest to decide. A tiny one only seems to be.
        let is_tiny =
            |&at: &usize| (f64::MIN_POSITIVE..1e-140).contains(&pass.overall.mean(at).abs());
        let are_constant = largest_variance == 0.0 && !measurements.iter().any(is_tiny);
        let added = if are_constant {
            1.0
        } else {
            self.smoothing * largest_variance
        };

        let distribution = |class: &usize| {
            let rows = &pass.by_class[*class];
            let totals = counts.iter().map(|&at| rows.total(at) + self.pseudo_count);
            let grand_total: f64 = totals.clone().sum();
            let variances = measurements.iter().map(|&at| rows.variance(at) + added);
            Distribution {
                prior: rows.weight / pass.overall.weight,
                means: measurements.iter().map(|&at| rows.mean(at)).collect(),
                variances: variances.collect(),
                shares: totals.map(|total| total / grand_total).collect(),
            }
        };
        trained.iter().map(distribution).collect()
    }

    /// Says which columns were taken as counts, if that was a guess.
    fn assumption(&self, data: &Dataset<Class>, is_count: &[bool]) -> Option<Finding> {
        let columns = data.schema().names().into_iter().zip(is_count);
        let names: Vec<&str> = columns
            .filter_map(|(name, &is_count)| is_count.then_some(name))
            .collect();
        if self.kind != Kind::ByColumn || names.is_empty() {
            return None;
        }
        let message = format!(
            "naive Bayes took {} as counts, with a multinomial distribution: {}; if they are measurements, use \
             `NaiveBayes::gaussian()`",
            counted(names.len(), "column"),
            listed_names(&names)
        );
        Some(Finding::new(FindingCode::Assumption, message))
    }
}

impl Learner for NaiveBayes {
    type Target = Class;
    type Model = NaiveBayesModel;

    fn fit(&self, data: &Dataset<Class>) -> Result<NaiveBayesModel> {
        check::positive("smoothing", self.smoothing)?;
        check::positive("pseudo_count", self.pseudo_count)?;
        data.features().require_finite()?;
        let trained = data.present_classes()?;
        // A summary takes three numbers for each column.
        check::limit(
            "the classes times the columns of naive Bayes",
            data.classes().len().saturating_mul(data.n_columns()),
            check::CELL_LIMIT / 5,
            "merge classes, or use fewer columns",
        )?;

        let pass = Pass::over(data);
        let is_count = self.choose_counts(&pass);
        let is_negative_count = |&at: &usize| is_count[at] && pass.kinds[at].has_negative;
        if let Some(column) = (0..is_count.len()).find(is_negative_count) {
            return Err(negative_count(data, column));
        }
        let distributions = self.distributions(&pass, &trained, &is_count);
        if !distributions.iter().all(Distribution::is_usable) {
            return Err(Error::InvalidData(
                "the columns' variances or totals are too large or too small to compute; rescale the columns".into(),
            ));
        }
        Ok(NaiveBayesModel {
            schema: data.schema().clone(),
            classes: data.classes().to_vec(),
            report: FitReport::new().with_findings(self.assumption(data, &is_count)),
            trained,
            is_count,
            distributions,
        })
    }
}

fn negative_count(data: &Dataset<Class>, column: usize) -> Error {
    let cells = data.features().cells_of(column);
    let lowest = cells.iter().copied().fold(0.0, f64::min);
    Error::InvalidData(format!(
        "column {} holds {}, and a count cannot be negative; leave the column out, or use `NaiveBayes::gaussian()`",
        quoted(data.schema().columns()[column].name()),
        brief(lowest)
    ))
}

/// What one pass finds in the rows that have some weight.
struct Pass {
    overall: Summary,
    by_class: Vec<Summary>,
    kinds: Vec<CellKinds>,
}

/// The kinds of number that a column holds.
#[derive(Clone, Copy, Default)]
struct CellKinds {
    has_negative: bool,
    has_fraction: bool,
    has_above_one: bool,
}

impl Pass {
    fn over(data: &Dataset<Class>) -> Self {
        let mut overall = Summary::new(data.n_columns());
        let mut by_class = vec![overall.clone(); data.classes().len()];
        let mut kinds = vec![CellKinds::default(); data.n_columns()];
        let mut cells = Vec::new();
        for row in (0..data.n_rows()).filter(|&row| data.weight(row) > 0.0) {
            read_nonzero(data.features(), row, &mut cells);
            overall.add(&cells, data.weight(row));
            by_class[data.target().codes()[row] as usize].add(&cells, data.weight(row));
            for &(column, value) in &cells {
                let kind = &mut kinds[column];
                kind.has_negative |= value < 0.0;
                kind.has_fraction |= value.fract() != 0.0;
                kind.has_above_one |= value > 1.0;
            }
        }
        Self {
            overall,
            by_class,
            kinds,
        }
    }
}
