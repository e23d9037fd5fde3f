//! The variables that the solver is still working on, and the upkeep of their gradients.

use aula_numeric::distance::{KernelFunction, Points, add_combination, rows_of};
use aula_numeric::smo::DualVariable;
use ndarray::Array2;

use super::cache::RowCache;

/// Up to this many columns a kernel row is so quick to compute that it is stored only once its variable has moved
/// several times.
const FEW_COLUMNS: usize = 64;
const MOVES_BEFORE_STORING: u8 = 4;

/// Variables that were set aside together, and every coefficient at the time when their gradients were last right.
struct ShrunkGroup {
    members: Vec<usize>,
    values_then: Vec<f64>,
}

/// All the dual variables, of which only the active ones have their gradients kept up to date (shrinking).
pub(super) struct ActiveSet<'a> {
    variables: Vec<DualVariable>,
    inputs: &'a Array2<f64>,
    rows: Vec<&'a [f64]>,
    function: KernelFunction,
    /// The active variables. A "position" is an index into this.
    members: Vec<usize>,
    points: Points,
    shrunk: Vec<ShrunkGroup>,
    cache: RowCache,
    cache_bytes: usize,
    /// How many rounds have changed each variable.
    moves: Vec<u8>,
}

impl<'a> ActiveSet<'a> {
    pub fn new(
        inputs: &'a Array2<f64>,
        function: KernelFunction,
        variables: Vec<DualVariable>,
        cache_bytes: usize,
    ) -> Self {
        Self {
            inputs,
            rows: rows_of(inputs),
            function,
            members: (0..variables.len()).collect(),
            points: Points::new(inputs.view()),
            shrunk: Vec::new(),
            cache: RowCache::new(variables.len(), cache_bytes),
            cache_bytes,
            moves: vec![0; variables.len()],
            variables,
        }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn is_shrunk(&self) -> bool {
        !self.shrunk.is_empty()
    }

    pub fn get(&self, position: usize) -> DualVariable {
        self.variables[self.members[position]]
    }

    pub fn iter(&self) -> impl Iterator<Item = DualVariable> {
        self.members.iter().map(|&member| self.variables[member])
    }

    /// The kernel matrix among a few active variables, with rows padded as `smo` takes them.
    pub fn kernel_among(&self, positions: &[usize], matrix: &mut Vec<f64>) {
        let members: Vec<usize> = positions
            .iter()
            .map(|&position| self.members[position])
            .collect();
        let stride = members.len().next_multiple_of(8);
        matrix.resize(members.len() * stride, 0.0);
        let queries: Vec<&[f64]> = members.iter().map(|&member| self.rows[member]).collect();
        let mut rows: Vec<&mut [f64]> = matrix.chunks_exact_mut(stride).collect();
        if members == self.members {
            self.function.fill_rows(&queries, &self.points, &mut rows);
        } else {
            self.function.fill_rows(
                &queries,
                &Points::select(self.inputs.view(), &members),
                &mut rows,
            );
        }
    }

    /// Gives the variables at these positions new values, and brings every active gradient up to date.
    pub fn update(&mut self, positions: &[usize], moved: &[DualVariable]) {
        // SMO has already updated the gradients of the variables that it was given.
        if positions.len() == self.len() {
            for (&position, &new) in positions.iter().zip(moved) {
                self.variables[self.members[position]] = new;
            }
            return;
        }
        let moves_before_storing = if self.inputs.ncols() > FEW_COLUMNS {
            0
        } else {
            MOVES_BEFORE_STORING
        };
        let mut changes = Vec::new();
        let mut worth_storing = Vec::new();
        for (&position, new) in positions.iter().zip(moved) {
            let member = self.members[position];
            let change = new.value - self.variables[member].value;
            self.variables[member].value = new.value;
            if change == 0.0 {
                continue;
            }
            changes.push((position, change));
            self.moves[member] = self.moves[member].saturating_add(1);
            if self.moves[member] > moves_before_storing
                && new.is_free()
                && self.cache.get(position).is_none()
            {
                worth_storing.push(position);
            }
        }
        worth_storing.truncate(self.cache.room());
        self.store_rows(&worth_storing);
        for (&member, fall) in self.members.iter().zip(self.kernel_times(&changes)) {
            self.variables[member].gradient -= fall;
        }
        // A variable that has reached a bound seldom moves again.
        for (position, _) in changes {
            if !self.get(position).is_free() {
                self.cache.remove(position);
            }
        }
    }

    fn store_rows(&mut self, positions: &[usize]) {
        let queries: Vec<&[f64]> = positions
            .iter()
            .map(|&position| self.rows[self.members[position]])
            .collect();
        let mut rows: Vec<Vec<f64>> = positions.iter().map(|_| vec![0.0; self.len()]).collect();
        let mut slices: Vec<&mut [f64]> = rows.iter_mut().map(Vec::as_mut_slice).collect();
        self.function.fill_rows(&queries, &self.points, &mut slices);
        for (&position, row) in positions.iter().zip(rows) {
            self.cache.insert(position, row);
        }
    }

    /// Σ change × kernel row, from the cache where it has the row.
    fn kernel_times(&self, changes: &[(usize, f64)]) -> Vec<f64> {
        let mut stored = Vec::new();
        let mut computed = Vec::new();
        for &(position, change) in changes {
            match self.cache.get(position) {
                Some(row) => stored.push((change, row)),
                None => computed.push((change, self.rows[self.members[position]])),
            }
        }
        let mut sums = self.function.expansion(&computed, &self.points);
        add_combination(&stored, &mut sums);
        sums
    }

    /// Sets aside every active variable but those at these positions, which are in rising order.
    pub fn shrink_to(&mut self, positions: &[usize]) {
        let kept: Vec<usize> = positions
            .iter()
            .map(|&position| self.members[position])
            .collect();
        let mut members = std::mem::replace(&mut self.members, kept);
        members.retain(|member| self.members.binary_search(member).is_err());
        self.shrunk.push(ShrunkGroup {
            members,
            values_then: self.variables.iter().map(|each| each.value).collect(),
        });
        self.points = Points::select(self.inputs.view(), &self.members);
        self.cache.restrict(positions);
    }

    /// Makes every variable active again, with its gradient brought up to date.
    pub fn restore(&mut self) {
        for group in std::mem::take(&mut self.shrunk) {
            let changes = self
                .variables
                .iter()
                .zip(group.values_then)
                .map(|(now, then)| now.value - then);
            let terms: Vec<(f64, &[f64])> = changes
                .zip(self.rows.iter().copied())
                .filter(|(change, _)| *change != 0.0)
                .collect();
            let falls = self
                .function
                .expansion(&terms, &Points::select(self.inputs.view(), &group.members));
            for (&member, fall) in group.members.iter().zip(falls) {
                self.variables[member].gradient -= fall;
            }
        }
        self.members = (0..self.variables.len()).collect();
        self.points = Points::new(self.inputs.view());
        self.cache = RowCache::new(self.len(), self.cache_bytes);
    }
}
