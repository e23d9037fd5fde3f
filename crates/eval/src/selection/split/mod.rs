//! Ways to share rows out between training and testing.

mod auto;
mod folds;
mod group;
mod holdout;
mod k_fold;
mod sample;
mod strata;
mod time;

pub use auto::AutoFolds;
pub(crate) use folds::DEFAULT_SEED;
pub use folds::{Fold, Folds, Splitter};
pub use group::{GroupKFold, StratifiedGroupKFold};
pub use holdout::{
    Holdout, group_split, stratified_split, time_split, train_test_split,
    train_validation_test_split,
};
pub use k_fold::{KFold, LeaveOneOut, StratifiedKFold};
pub use sample::sample_rows;
pub use time::TimeSeriesFolds;
