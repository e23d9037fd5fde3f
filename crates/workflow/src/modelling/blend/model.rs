//! A fitted blend.

use aula_base::{
    Class, Features, FitReport, Model, Predictions, Result, Schema, Target, Validate, check,
};
use serde::{Deserialize, Serialize};

use super::contributions::contributions;
use super::stacking::{Link, Stacking};
use crate::modelling::any::{Chain, Contributions, Explained, Inspect};
use crate::{AnyModel, Coefficients};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub(crate) struct BlendModel<T: Target> {
    /// The columns that every member takes.
    schema: Schema,
    members: Vec<AnyModel<T>>,
    stacking: Stacking,
}

impl Stacking {
    /// The model that joins these members, of which there is one for each weight.
    pub fn into_model<T: Target>(self, members: Vec<AnyModel<T>>) -> AnyModel<T> {
        let chains = members.iter().map(|member| member.chain().clone());
        let chain = match self.link {
            Link::Quantity { .. } => {
                AnyModel::of(BlendModel::<f64>::new(chains, self)).into_chain()
            }
            Link::Classes { .. } => {
                AnyModel::of(BlendModel::<Class>::new(chains, self)).into_chain()
            }
        };
        AnyModel::from_chain(chain)
    }
}

impl<T: Target> BlendModel<T> {
    fn new(chains: impl Iterator<Item = Chain>, stacking: Stacking) -> Self {
        let members: Vec<AnyModel<T>> = chains.map(AnyModel::from_chain).collect();
        Self {
            schema: members[0].schema().clone(),
            members,
            stacking,
        }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Empty for a quantity.
    pub fn classes(&self) -> &[String] {
        let first = self.members.first();
        first
            .and_then(|member| member.chain().model.classes())
            .unwrap_or_default()
    }
}

impl<T: Target> Model for BlendModel<T> {
    type Target = T;

    fn predictions(&self, features: &Features) -> Result<Predictions<T>> {
        let each = AnyModel::predictions_each(&Vec::from_iter(&self.members), features);
        let predictions: Vec<Predictions<T>> = each.into_iter().collect::<Result<_>>()?;
        self.stacking.combine(&Vec::from_iter(&predictions))
    }

    /// That of the first member that has something to say.
    fn report(&self) -> &FitReport {
        let mut reports = self.members.iter().map(Model::report);
        reports
            .find(|report| !report.findings().is_empty())
            .unwrap_or_else(|| self.members[0].report())
    }
}

impl<T: Target> Validate for BlendModel<T> {
    fn validate(&self) -> Result<()> {
        self.stacking.validate()?;
        self.members.validate()?;
        let n_classes = match &self.stacking.link {
            Link::Quantity { .. } => 0,
            Link::Classes { offsets, .. } => offsets.len(),
        };
        let is_alike = |member: &AnyModel<T>| {
            member.schema().names() == self.schema.names()
                && member.chain().model.classes().unwrap_or_default() == self.classes()
        };
        check::consistent(
            self.members.len() == self.stacking.weights.len()
                && self.classes().len() == n_classes
                && self.members.iter().all(is_alike),
            "the blend's members",
        )
    }
}

impl<T: Target> Inspect for BlendModel<T> {
    fn contributions(&self, rows: &Explained) -> Option<Result<Contributions>> {
        let blended = self.predictions(rows.features);
        blended
            .and_then(|blended| contributions(&self.stacking, &self.members, &blended, rows))
            .transpose()
    }

    /// A lone member has only been bounded or calibrated. Calibration maps its scores anew, so they are not log-odds.
    fn coefficients(&self) -> Option<Coefficients> {
        let [only] = &self.members[..] else {
            return None;
        };
        let mut coefficients = only.chain().coefficients()?;
        coefficients.are_log_odds = false;
        Some(coefficients)
    }
}
