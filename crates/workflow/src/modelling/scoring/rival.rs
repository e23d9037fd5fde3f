//! A second model's column, compared with the first's on the same rows.

use aula_base::{Predictions, Result, Target};
use aula_eval::{Comparison, Intervals, Metric, Scorecard};

use super::Scoring;
use super::rows::Rows;
use super::run::Scored;

/// Two models on the same rows. [`Scoring::against`] asks for one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ModelComparison {
    /// The first model's column.
    pub first: String,
    /// The second model's column.
    pub second: String,
    /// The second model's metrics.
    pub second_metrics: Scorecard,
    /// The name of each metric that both have, and the first model's score less the second's.
    pub differences: Vec<(String, Comparison)>,
    /// The name of the metric that gives the verdict: the one asked for, or else RMSE, ROC AUC or accuracy.
    pub metric: String,
}

impl ModelComparison {
    /// The comparison by the [`metric`](Self::metric).
    pub fn verdict(&self) -> Option<Comparison> {
        let found = self
            .differences
            .iter()
            .find(|(name, _)| *name == self.metric);
        found.map(|(_, comparison)| *comparison)
    }
}

impl Scoring {
    /// The same settings, with two columns of scores taken as two models' if they are not one for each of two classes.
    pub(super) fn with_rival_apart(&self, rows: Rows<'_>) -> Result<Self> {
        let ([first, second], None) = (&self.scores[..], &self.against) else {
            return Ok(self.clone());
        };
        let classes = self.every_class(&rows.classes(&self.truth)?, None);
        if classes.len() != 2 || self.columns_by_class(rows, &classes).is_ok() {
            return Ok(self.clone());
        }
        Ok(self.clone().scores([first]).against(second))
    }

    /// The settings that score the second model alone, if there is one.
    pub(super) fn rival(&self) -> Option<Self> {
        let column = self.against.as_ref()?;
        let mut rival = self.clone();
        rival.prediction = None;
        rival.scores.clear();
        Some(match self.scores.len() {
            1 => rival.scores([column]),
            _ => rival.prediction(column),
        })
    }

    pub(super) fn compare<T: Target>(
        &self,
        intervals: &Intervals,
        scored: Scored<T>,
        second: &Predictions<T>,
        first_metrics: &Scorecard,
        second_metrics: Scorecard,
    ) -> Result<ModelComparison> {
        let metric_named = scored.metric_named;
        let mut differences = Vec::new();
        for score in &first_metrics.scores {
            if second_metrics.get(&score.name).is_some() {
                let metric = metric_named(&score.name)?;
                differences.push((
                    score.name.clone(),
                    intervals.compare(scored.truth, scored.predictions, second, &metric)?,
                ));
            }
        }
        let asked = self.metric.as_deref().map(metric_named).transpose()?;
        let is_compared = |name: &&str| differences.iter().any(|(other, _)| other == name);
        let usual = ["rmse", "roc_auc"].into_iter().find(is_compared);
        let metric = asked.as_ref().map(Metric::name).or(usual);
        let first = match &self.scores[..] {
            [only] => Some(only.clone()),
            several => self.prediction.clone().or_else(|| Some(several.join(","))),
        };
        Ok(ModelComparison {
            first: first.unwrap_or_default(),
            second: self.against.clone().unwrap_or_default(),
            second_metrics,
            metric: metric.unwrap_or("accuracy").into(),
            differences,
        })
    }
}
