//! The distinct documents that some rows hold, so that each is read once.

use aula_base::Features;

/// The documents of one column that have a row here.
///
/// Selecting rows keeps every document, and a category repeats its levels, so there may be far fewer than either.
pub(super) struct Documents<'a> {
    pub texts: Vec<&'a str>,
    /// Each row's position in `texts`. A missing cell is an empty document.
    pub of_rows: Vec<usize>,
}

impl<'a> Documents<'a> {
    pub fn of(features: &'a Features, position: usize) -> Self {
        let all_texts = features.texts(position).unwrap_or_default();
        let missing = all_texts.len();
        let mut positions = vec![None; all_texts.len() + 1];
        let mut texts = Vec::new();
        let mut of_rows = Vec::with_capacity(features.n_rows());
        for &cell in features.cells_of(position).iter() {
            let code = if cell.is_nan() {
                missing
            } else {
                cell as usize
            };
            let position = *positions[code].get_or_insert(texts.len());
            if position == texts.len() {
                texts.push(all_texts.get(code).map_or("", String::as_str));
            }
            of_rows.push(position);
        }
        Self { texts, of_rows }
    }

    /// The number of documents in each thread's share. No result depends on it.
    pub fn run_length(&self) -> usize {
        const FEWEST_WORTH_A_THREAD: usize = 1_000;
        let equal_share = self.texts.len().div_ceil(rayon::current_num_threads());
        equal_share.max(FEWEST_WORTH_A_THREAD)
    }
}
