//! A check of a table, whose target, if it is there, shows whether the model still scores as it did.

use aula_base::wording::{number, quoted};
use aula_base::{Class, Features, Finding, FindingCode, Model, Result, Target, Truth};
use aula_data::Table;
use aula_eval::{Intervals, Metric, Scorecard};

use super::DriftReport;
use crate::SavedModel;

impl SavedModel {
    /// [`check`](Self::check) for a table, which is read as [`predict_table`](Self::predict_table) reads it.
    ///
    /// If the table has the target, the rows that have it are scored. A clearly worse MAE, ROC AUC or, past two
    /// classes, accuracy than [the recorded one](Self::with_scores) counts as drift too.
    pub fn check_table(&self, table: &Table) -> Result<DriftReport> {
        self.column_summaries()?;
        let extract = table.features_for(self.schema())?;
        let mut report = self.check(&extract.data)?;
        let target = self.target().and_then(|name| table.column(name).ok());
        let mut of_reading = extract.findings;
        if let Some(target) = target.filter(|target| target.missing() < table.n_rows()) {
            let labelled = table.complete_rows(&[target.name()])?;
            let features = extract.data.select_rows(&labelled.data)?;
            let (card, worse) =
                self.score_table(table, target.name(), &labelled.data, &features)?;
            report.findings.extend(worse);
            report.findings.extend(card.findings.iter().cloned());
            report.metrics = Some(card);
            of_reading.retain(|finding| !labelled.findings.contains(finding));
            of_reading.extend(labelled.findings);
        }
        report.findings.extend(of_reading);
        Ok(report)
    }

    fn score_table(
        &self,
        table: &Table,
        target: &str,
        rows: &[usize],
        features: &Features,
    ) -> Result<(Scorecard, Option<Finding>)> {
        let Some(classes) = self.classes() else {
            return self.score(&table.numbers(target, rows)?, features, &Metric::mae());
        };
        let judge = match (classes, self.positive()) {
            ([_, _], Some(positive)) => Metric::roc_auc(positive),
            _ => Metric::accuracy(),
        };
        let labels = table.labels(target, rows)?;
        // A class may be written in another case than in training.
        let as_trained = |name: &String| match aula_base::find_name("class", name, classes) {
            Ok(class) => classes[class].clone(),
            Err(_) => name.clone(),
        };
        let names: Vec<String> = labels.classes().iter().map(as_trained).collect();
        let labels = aula_base::Labels::from_codes(&names, labels.codes().to_vec())?;
        self.score::<Class>(&labels, features, &judge)
    }

    /// The scores, and the finding that the judge's is clearly worse than in training.
    fn score<T: Target>(
        &self,
        truth: &T::Values,
        features: &Features,
        judge: &Metric<T>,
    ) -> Result<(Scorecard, Option<Finding>)> {
        let predictions = self.model::<T>()?.predictions(features)?;
        let truth = Truth::new(truth, None);
        let card = Intervals::new().scorecard(truth, &predictions, self.positive())?;
        let now = card.get(judge.name()).unwrap_or_default();
        let recorded = self
            .summary
            .scores
            .iter()
            .find(|(name, _)| name == judge.name());
        let then = recorded.map(|(_, estimate)| *estimate).unwrap_or_default();
        let values = now.value.zip(then.value);
        let finding = values.filter(|_| judge.is_clearly_worse(now, then)).map(|(now, then)| {
            let message = format!(
                "The model predicts {} clearly worse than it did: its {judge} is {}, against {} on rows held out in \
                 training. Train it again on recent rows",
                quoted(self.target().unwrap_or_default()),
                number(now),
                number(then)
            );
            Finding::new(FindingCode::Drift, message).with_columns(self.target())
        });
        Ok((card, finding))
    }
}
