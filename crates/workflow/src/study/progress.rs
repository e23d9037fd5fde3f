//! Telling the caller how far a study has come.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// How far a study has come.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as "cross-validating the random forest".
    pub stage: String,
    /// Roughly the share of the work that is done. It rises from 0 to 1.
    pub done: f64,
}

#[derive(Clone)]
pub(super) struct Listener(pub Arc<dyn Fn(&Progress) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Listener")
    }
}

/// Adds up the work as it is done. Folds report from their own threads, one at a time.
pub(super) struct Tracker<'a> {
    listener: Option<&'a Listener>,
    done: Mutex<f64>,
}

impl<'a> Tracker<'a> {
    pub fn new(listener: Option<&'a Listener>) -> Self {
        Self {
            listener,
            done: Mutex::new(0.0),
        }
    }

    /// Reports `stage`, once a further `share` of all the work is done.
    pub fn advance(&self, share: f64, stage: &str) {
        let Some(Listener(listener)) = self.listener else {
            return;
        };
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done = (*done + share).min(1.0);
        listener(&Progress {
            stage: stage.into(),
            done: *done,
        });
    }
}
