//! The rows as they came, with every column, whether or not it is a feature.
//!
//! Copies and subjects are looked for here, so that the choice of features cannot change which rows are held out.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use aula_base::{Dataset, FeatureKind, Features, Target, TargetView};
use ndarray::{CowArray, Ix1};

/// Of sparse features, only this many of the fullest columns are audited.
const MOST_SPARSE_COLUMNS: usize = 200;

/// Reads the cell at a row and a column. Equal cells give equal numbers, and a missing one gives NaN.
type CellReader<'a> = Box<dyn Fn(usize, usize) -> f64 + Sync + 'a>;

pub(in crate::study) struct Records<'a> {
    /// Every column, the target included.
    pub columns: Vec<RecordColumn>,
    /// The target's position among the columns.
    pub target: usize,
    /// Each row's line in the file, or else its position in the dataset.
    pub origins: Vec<usize>,
    reader: CellReader<'a>,
}

pub(in crate::study) struct RecordColumn {
    pub name: String,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::study) enum Role {
    Number,
    Date,
    /// A category or a text, whose cells are equal or not but have no order.
    Label,
    /// It has a different value in every row.
    Id,
}

impl<'a> Records<'a> {
    /// A dataset's features, groups, times and target. `ids` are the features that identify rows.
    pub fn of_dataset<T: Target>(data: &'a Dataset<T>, ids: &[usize]) -> Self {
        let mut columns = Vec::new();
        let mut cells: Vec<CowArray<f64, Ix1>> = Vec::new();
        let is_audited = audited_columns(data.features());
        for (position, column) in data.schema().columns().iter().enumerate() {
            let role = match column.kind() {
                _ if !is_audited[position] => continue,
                _ if ids.contains(&position) => Role::Id,
                FeatureKind::Number => Role::Number,
                FeatureKind::Date => Role::Date,
                _ => Role::Label,
            };
            columns.push(RecordColumn::new(column.name(), role));
            cells.push(comparable_cells(data.features(), position));
        }
        let target = T::view(data.target());
        let target_role = match target {
            TargetView::Quantities(_) => Role::Number,
            TargetView::Classes(_) => Role::Label,
        };
        columns.push(RecordColumn::new("the group", Role::Label));
        columns.push(RecordColumn::new("the time", Role::Date));
        columns.push(RecordColumn::new("the target", target_role));

        let reader = move |row: usize, column: usize| match column.checked_sub(cells.len()) {
            None => cells[column][row],
            Some(0) => data
                .groups()
                .map_or(0.0, |groups| groups.codes()[row].into()),
            Some(1) => data.times().map_or(0.0, |times| times[row]),
            Some(_) => match target {
                TargetView::Quantities(values) => values[row],
                TargetView::Classes(labels) => labels.codes()[row].into(),
            },
        };
        Self {
            target: columns.len() - 1,
            columns,
            origins: (0..data.n_rows()).map(|row| data.origin(row)).collect(),
            reader: Box::new(reader),
        }
    }

    /// The rows of a table that have a target. `target` is that column's exact name.
    #[cfg(feature = "files")]
    pub fn of_table(table: &'a aula_data::Table, target: &str) -> Self {
        use aula_base::FindingCode;
        use aula_data::ColumnKind;

        let ids: Vec<String> = table
            .findings()
            .into_iter()
            .filter(|finding| finding.code == FindingCode::IdColumn)
            .flat_map(|finding| finding.columns)
            .collect();
        let mut columns = Vec::new();
        for column in table.columns() {
            let is_id = column.name() != target && ids.iter().any(|id| id == column.name());
            let role = match column.kind() {
                _ if is_id => Role::Id,
                ColumnKind::Number => Role::Number,
                ColumnKind::Date => Role::Date,
                _ => Role::Label,
            };
            columns.push(RecordColumn::new(column.name(), role));
        }
        let target = columns
            .iter()
            .position(|column| column.name == target)
            .expect("the name came from the table");
        let rows: Vec<usize> = (0..table.n_rows())
            .filter(|&row| !table.code(row, target).is_nan())
            .collect();
        Self {
            columns,
            target,
            origins: rows.iter().map(|&row| table.lines()[row]).collect(),
            reader: Box::new(move |row, column| table.code(rows[row], column)),
        }
    }

    /// Whether every cell can be read in good time. A sparse table can have billions.
    pub fn is_affordable(&self) -> bool {
        self.n_rows().saturating_mul(self.columns.len()) <= aula_base::check::CELL_LIMIT
    }

    pub fn n_rows(&self) -> usize {
        self.origins.len()
    }

    pub fn cell(&self, row: usize, column: usize) -> f64 {
        (self.reader)(row, column)
    }

    /// The columns that describe a row: all but the target and the ids.
    pub fn descriptive_columns(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| column != self.target && self.columns[column].role != Role::Id)
            .collect()
    }

    pub fn id_names(&self) -> Vec<&str> {
        let ids = self.columns.iter().filter(|column| column.role == Role::Id);
        ids.map(|column| column.name.as_str()).collect()
    }
}

impl RecordColumn {
    fn new(name: &str, role: Role) -> Self {
        let name = name.into();
        Self { name, role }
    }
}

/// Whether each column is looked at. A sparse matrix can have a million, nearly all of them nearly empty.
pub(super) fn audited_columns(features: &Features) -> Vec<bool> {
    let Some(matrix) = features.sparse() else {
        return vec![true; features.n_columns()];
    };
    let mut stored = vec![0_usize; features.n_columns()];
    for &column in matrix.columns() {
        stored[column as usize] += 1;
    }
    let mut fullest: Vec<usize> = (0..stored.len()).collect();
    fullest.sort_by_key(|&column| std::cmp::Reverse(stored[column]));
    let mut is_audited = vec![false; stored.len()];
    for &column in fullest.iter().take(MOST_SPARSE_COLUMNS) {
        is_audited[column] = true;
    }
    is_audited
}

/// A column's cells. A text's are positions in its own dataset, so each becomes a hash of its document.
fn comparable_cells(features: &Features, position: usize) -> CowArray<'_, f64, Ix1> {
    let cells = features.cells_of(position);
    let is_text = features.schema().columns()[position].kind() == FeatureKind::Text;
    let Some(documents) = features.texts(position).filter(|_| is_text) else {
        return cells;
    };
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    // An `f64` holds 53 bits exactly.
    let hash = |cell: f64| {
        if cell.is_nan() {
            cell
        } else {
            (hasher.hash_one(&documents[cell as usize]) >> 11) as f64
        }
    };
    cells.mapv(hash).into()
}

/// A cell's bits, alike for every NaN and for both zeros.
pub(super) fn bits(cell: f64) -> u64 {
    if cell.is_nan() {
        u64::MAX
    } else {
        (cell + 0.0).to_bits()
    }
}

/// At most `most` positions below `count`, evenly spaced.
pub(in crate::study) fn spaced(count: usize, most: usize) -> Vec<usize> {
    let kept = count.min(most);
    (0..kept).map(|at| at * count / kept).collect()
}
