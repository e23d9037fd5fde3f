//! Learners that belong to no family. Programs can fit and save them, but neither the command nor a study offers them.

use aula_models::{KernelRidge, KernelRidgeModel, NearestCentre, NearestCentreModel};

use crate::Preprocessing;
use crate::modelling::any::{FamilyLearner, Inspect};

models! {
    regressor KernelRidgeModel = "kernel_ridge",
    classifier NearestCentreModel = "nearest_centre",
}

impl FamilyLearner for KernelRidge {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl FamilyLearner for NearestCentre {
    fn preprocessing(&self) -> Preprocessing {
        Preprocessing::new()
    }
}

impl Inspect for KernelRidgeModel {}
impl Inspect for NearestCentreModel {}
