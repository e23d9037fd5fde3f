//! The page's address, which holds the whole state of the Play view.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The names and values after the `#`. Anyone may have written them, so a value that makes no sense counts as absent.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Address(BTreeMap<String, String>);

impl Address {
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.insert(name.into(), value.into());
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        finite(self.text(name)?)
    }
}

/// `N` numbers with `_` between them, a sign that an address can hold as it is.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let numbers: Vec<f64> = text.split('_').map(finite).collect::<Option<_>>()?;
    numbers.try_into().ok()
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}
