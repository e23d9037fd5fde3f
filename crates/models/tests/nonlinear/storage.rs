//! Saved models come back whole, and damaged ones cannot panic.

use std::fmt::Debug;

use aula_base::{Dataset, Learner, Model, Target, Transform, Transformer, Validate};
use aula_models::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::common::*;

trait Stored: Serialize + DeserializeOwned + Validate + PartialEq + Debug {}
impl<M: Serialize + DeserializeOwned + Validate + PartialEq + Debug> Stored for M {}

/// Copies of `value` that each differ from it in one place.
fn damaged(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => [
            json!(0),
            json!(1),
            json!(-1),
            json!(-99),
            json!(1000),
            json!(u32::MAX),
            json!(u64::MAX),
            json!(1.7e308),
        ]
        .into(),
        Value::Array(items) => {
            let resized = [
                json!([]),
                json!(items.get(1..)),
                json!([&items[..], &items[..]].concat()),
            ];
            let ends = (0..items.len()).filter(|&at| at < 3 || at + 1 == items.len());
            let edited = ends.flat_map(|at| {
                damaged(&items[at])
                    .into_iter()
                    .map(move |item| with(value, at, item))
            });
            resized.into_iter().chain(edited).collect()
        }
        Value::Object(fields) => {
            let edit = |(name, field)| {
                damaged(field)
                    .into_iter()
                    .map(move |field| with::<&String>(value, name, field))
            };
            fields.iter().flat_map(edit).collect()
        }
        _ => vec![json!("")],
    }
}

fn with<Key: serde_json::value::Index>(value: &Value, key: Key, part: Value) -> Value {
    let mut copy = value.clone();
    copy[key] = part;
    copy
}

fn check_storage<M: Stored, Output: PartialEq + Debug>(model: M, apply: impl Fn(&M) -> Output) {
    let copy: M = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
    assert_eq!(
        (copy.validate(), &copy, apply(&copy)),
        (Ok(()), &model, apply(&model))
    );
    let loaded = damaged(&json!(model))
        .into_iter()
        .filter_map(|value| serde_json::from_value::<M>(value).ok());
    let (accepted, refused): (Vec<M>, Vec<M>) = loaded.partition(|model| model.validate().is_ok());
    assert!(!refused.is_empty());
    for model in &accepted {
        drop(apply(model));
    }
}

fn check<T: Target>(learner: impl Learner<Target = T, Model: Stored>, data: &Dataset<T>) {
    check_storage(learner.fit(data).unwrap(), |model| {
        model.predictions(data.features())
    });
}

#[test]
fn classifiers() {
    let data = sample_classes(24, &[-0.5, 0.5]);
    check(KernelSvm::new().kernel(Kernel::Linear), &data);
    check(KernelSvm::new().kernel(Kernel::polynomial(2)), &data);
    check(KNeighboursClassifier::new(3), &data);
    check(RandomForestClassifier::new().trees(2).max_depth(3), &data);
    check(NearestCentre::new(3), &data);
    check(MlpClassifier::new().hidden_layers([3]).max_epochs(2), &data);
    let tree = DecisionTreeClassifier::new().fit(&data).unwrap();
    check_storage(tree, |tree| {
        (tree.predict(&data), tree.to_string(), tree.depth())
    });
}

#[test]
fn regressors_and_transforms() {
    let data = sample_quantities(24);
    check(KernelRidge::new().kernel(Kernel::Rbf), &data);
    check(KNeighboursRegressor::new(3).weight_by_distance(true), &data);
    check(DecisionTreeRegressor::new(), &data);
    check(RandomForestRegressor::new().trees(2), &data);
    check(MlpRegressor::new().hidden_layers([3]).max_epochs(2), &data);
    check_storage(KMeans::new(3).fit(&data).unwrap(), |model| {
        model.predict(&data)
    });
    let pca = Pca::new(2).whiten(true).fit(&data).unwrap();
    check_storage(pca, |pca| {
        pca.transform(&data)
            .map(|projected| projected.values().to_owned())
    });
}
