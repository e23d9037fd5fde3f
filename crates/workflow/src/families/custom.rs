//! A program's own learner. The program gives the learner itself, so there is little to describe.

use super::description::{Description, Priority};
use super::search::Cost;

pub(super) const DESCRIPTION: Description = Description {
    name: "custom",
    label: "custom model",
    help: "A program's own learner",
    title: |_, _| "A custom model",
    options: &[],
    regressor: None,
    classifier: None,
    models: &[],
    priority: Priority::WhenNamed,
    axes: |_| Vec::new(),
    cost: |shape| Cost::new(shape, 0.0),
    breaks_ties_by_log_loss: false,
    predicts_quickly: false,
    is_readable: false,
    for_bias: "Add features, or use a more flexible model; more rows alone will not help.",
    for_variance: "Collect more rows, use fewer features, or use a simpler model.",
};
