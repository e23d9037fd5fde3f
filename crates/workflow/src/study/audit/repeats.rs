//! The two ways in which rows fail to be independent: copies, and subjects with several rows.

use aula_base::Finding;

use super::copies::{Copies, Fingerprints};
use super::records::Records;
use super::subjects::ungrouped_subjects;

pub(in crate::study) struct Repeats {
    pub copies: Option<Copies>,
    /// The finding about a column that seems to name subjects.
    pub subjects: Option<Finding>,
}

impl Repeats {
    pub fn find(records: &Records) -> Self {
        if !records.is_affordable() {
            return Self {
                copies: None,
                subjects: None,
            };
        }
        let fingerprints = Fingerprints::new(records);
        Self {
            copies: Copies::find(records, &fingerprints),
            subjects: ungrouped_subjects(records, fingerprints.distinct_rows()),
        }
    }
}
