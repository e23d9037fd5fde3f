//! Reading a model by its tag, which takes the whole list of families.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Family, library_only};
use crate::modelling::any::{Estimator, ModelKind, WRAPPERS};

/// Every kind of model that a file can hold.
fn kinds() -> impl Iterator<Item = &'static ModelKind> {
    let of_families = Family::ALL
        .iter()
        .flat_map(|family| family.description().models);
    of_families.chain(library_only::MODELS).chain(WRAPPERS)
}

impl<'de> Deserialize<'de> for Estimator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TaggedModel)
    }
}

/// Reads `{"tag": model}`.
struct TaggedModel;

impl<'de> Visitor<'de> for TaggedModel {
    type Value = Estimator;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a model under its tag")
    }

    fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<Estimator, Map::Error> {
        let Some(tag) = map.next_key::<String>()? else {
            return Err(Error::invalid_length(0, &self));
        };
        match kinds().find(|kind| kind.tag == tag) {
            Some(kind) => map.next_value_seed(kind),
            None => Err(Error::unknown_variant(&tag, &["a known tag"])),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &ModelKind {
    type Value = Estimator;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Estimator, D::Error> {
        let mut erased = <dyn erased_serde::Deserializer>::erase(deserializer);
        (self.read)(&mut erased).map_err(Error::custom)
    }
}
