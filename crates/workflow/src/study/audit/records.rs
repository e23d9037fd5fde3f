//! The rows as they came, with every column, whether or not it is a feature.
//!
//! Copies and subjects are looked for here, so that the choice of features cannot change which rows are held out.

use aula_base::{Dataset, Target, TargetView};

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
        for (position, column) in data.schema().columns().iter().enumerate() {
            let role = if ids.contains(&position) {
                Role::Id
            } else if column.levels().is_some() {
                Role::Label
            } else if column.date_order().is_some() {
                Role::Date
            } else {
                Role::Number
            };
            columns.push(RecordColumn::new(column.name(), role));
        }
        let target = T::view(data.target());
        let target_role = match target {
            TargetView::Quantities(_) => Role::Number,
            TargetView::Classes(_) => Role::Label,
        };
        columns.push(RecordColumn::new("the group", Role::Label));
        columns.push(RecordColumn::new("the time", Role::Date));
        columns.push(RecordColumn::new("the target", target_role));

        let values = data.values();
        let reader = move |row: usize, column: usize| match column.checked_sub(values.ncols()) {
            None => values[[row, column]],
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
