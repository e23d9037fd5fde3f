//! What every learner must do. Each check returns why it failed.

use aula::ndarray::{Array1, Array2, Axis};
use aula::{
    Class, Dataset, Error, Features, Labels, Model, Predictions, Random, Target, TargetView,
};

use crate::subject::{BothWays, Sample, Subject};

type Outcome = Result<(), String>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Check {
    WeightsAreRepeats,
    RowOrderIsIrrelevant,
    RepeatsAtAnyThreadCount,
    SharedFitEqualsOwnFit,
    SavedModelPredictsTheSame,
    RowsArePredictedAlone,
    ColumnsMatchByName,
    MissingCellsAreRefused,
    BeatsAConstant,
    ScoresAgreeWithClasses,
    AbsentClassKeepsItsColumn,
    OneClassIsRefused,
}

pub type Checks<T> = Vec<(Check, fn(&Subject<T>) -> Outcome)>;

pub fn for_any_target<T: Sample>() -> Checks<T> {
    vec![
        (Check::WeightsAreRepeats, weights_are_repeats),
        (Check::RowOrderIsIrrelevant, row_order_is_irrelevant),
        (Check::RepeatsAtAnyThreadCount, repeats_at_any_thread_count),
        (Check::SharedFitEqualsOwnFit, shared_fit_equals_own_fit),
        (
            Check::SavedModelPredictsTheSame,
            saved_model_predicts_the_same,
        ),
        (Check::RowsArePredictedAlone, rows_are_predicted_alone),
        (Check::ColumnsMatchByName, columns_match_by_name),
        (Check::MissingCellsAreRefused, missing_cells_are_refused),
        (Check::BeatsAConstant, beats_a_constant),
    ]
}

pub fn for_classes() -> Checks<Class> {
    vec![
        (Check::ScoresAgreeWithClasses, scores_agree_with_classes),
        (
            Check::AbsentClassKeepsItsColumn,
            absent_class_keeps_its_column,
        ),
        (Check::OneClassIsRefused, one_class_is_refused),
    ]
}

fn require(holds: bool, otherwise: &str) -> Outcome {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

fn text(error: Error) -> String {
    error.to_string()
}

/// The predictions for new rows of a model fitted to `data`.
fn outcome<T: Sample>(subject: &Subject<T>, data: &Dataset<T>) -> Result<Predictions<T>, String> {
    (subject.fit)(data)
        .and_then(|model| model.predictions(subject.new_rows.features()))
        .map_err(text)
}

fn agree<T: Sample>(first: &Predictions<T>, second: &Predictions<T>, tolerance: f64) -> Outcome {
    let first = T::numbers(first);
    let second = T::numbers(second);
    require(
        first.len() == second.len(),
        "the predictions differ in size",
    )?;
    let is_close =
        |(a, b): &(&f64, &f64)| a == b || (*a - *b).abs() <= tolerance * a.abs().max(1.0);
    first
        .iter()
        .zip(&second)
        .find(|pair| !is_close(pair))
        .map_or(Ok(()), |(a, b)| Err(format!("{a} is not {b}")))
}

fn weights_are_repeats<T: Sample>(subject: &Subject<T>) -> Outcome {
    let data = &subject.data;
    let mut random = Random::new(1);
    let counts: Vec<usize> = (0..data.n_rows()).map(|_| random.below(4)).collect();
    let repeated: Vec<usize> = (0..data.n_rows())
        .flat_map(|row| vec![row; counts[row]])
        .collect();
    let weighted = data
        .clone()
        .with_weights(Array1::from_iter(counts.iter().map(|&count| count as f64)))
        .map_err(text)?;
    agree(
        &outcome(subject, &weighted)?,
        &outcome(subject, &data.select_rows(&repeated).map_err(text)?)?,
        1e-6,
    )
}

fn row_order_is_irrelevant<T: Sample>(subject: &Subject<T>) -> Outcome {
    let shuffled = subject
        .data
        .select_rows(&Random::new(2).permutation(subject.data.n_rows()))
        .map_err(text)?;
    agree(
        &outcome(subject, &subject.data)?,
        &outcome(subject, &shuffled)?,
        1e-6,
    )
}

fn repeats_at_any_thread_count<T: Sample>(subject: &Subject<T>) -> Outcome {
    let data = subject.parallel_data();
    let with_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .unwrap();
        pool.install(|| outcome(subject, &data))
    };
    agree(&with_threads(1)?, &with_threads(3)?, 0.0)
}

fn shared_fit_equals_own_fit<T: Sample>(subject: &Subject<T>) -> Outcome {
    let BothWays { together, alone } =
        (subject.fit_with_other)(&subject.data, subject.new_rows.features()).map_err(text)?;
    require(
        agree(&alone[0], &alone[1], 1e-4).is_err(),
        "the two learners predict alike, so a mix-up would not show; give `Subject::pair` two that differ",
    )?;
    require(
        together.len() == 2,
        "there is not one result for each candidate",
    )?;
    agree(&together[0], &alone[0], 1e-6)?;
    agree(&together[1], &alone[1], 1e-6)
}

fn saved_model_predicts_the_same<T: Sample>(subject: &Subject<T>) -> Outcome {
    let reloaded = subject
        .fit_and_reload
        .as_ref()
        .ok_or("it cannot be saved")?(&subject.data)
    .map_err(text)?;
    agree(
        &reloaded
            .predictions(subject.new_rows.features())
            .map_err(text)?,
        &outcome(subject, &subject.data)?,
        0.0,
    )
}

fn rows_are_predicted_alone<T: Sample>(subject: &Subject<T>) -> Outcome {
    let model = (subject.fit)(&subject.data).map_err(text)?;
    let all = model
        .predictions(subject.new_rows.features())
        .map_err(text)?;
    [&[7][..], &[]].into_iter().try_for_each(|rows| {
        let some = subject
            .new_rows
            .features()
            .select_rows(rows)
            .and_then(|features| model.predictions(&features));
        agree(
            &some.map_err(text)?,
            &all.select_rows(rows).map_err(text)?,
            1e-12,
        )
    })
}

fn columns_match_by_name<T: Sample>(subject: &Subject<T>) -> Outcome {
    let model = (subject.fit)(&subject.data).map_err(text)?;
    let features = subject.new_rows.features();
    let reordered = Features::new(features.values().select(Axis(1), &[2, 0, 0, 1]))
        .with_names(["C", "extra", "a", "b"]);
    let predict = |features: &Features| model.predictions(features).map_err(text);
    agree(
        &predict(&reordered.map_err(text)?)?,
        &predict(features)?,
        1e-12,
    )?;
    let refusal = predict(&features.select_columns(&[0, 2]).map_err(text)?);
    require(
        refusal.is_err_and(|message| message.contains("`b`")),
        "a lacking column is not named",
    )?;
    require(
        predict(&Array2::zeros((1, 5)).into()).is_err(),
        "an array of the wrong width is accepted",
    )
}

fn missing_cells_are_refused<T: Sample>(subject: &Subject<T>) -> Outcome {
    let model = (subject.fit)(&subject.data).map_err(text)?;
    [f64::NAN, f64::INFINITY].into_iter().try_for_each(|bad| {
        let mut values = subject.data.values().to_owned();
        values[[11, 1]] = bad;
        let features = Features::new(values)
            .with_schema(subject.data.schema().clone())
            .map_err(text)?;
        let errors = [
            (subject.fit)(&subject.data.with_features(&features).map_err(text)?).err(),
            model.predictions(&features).err(),
        ];
        require(
            errors
                .into_iter()
                .all(|error| error.is_some_and(|error| text(error).contains("`b`"))),
            "the column is not named",
        )
    })
}

fn beats_a_constant<T: Sample>(subject: &Subject<T>) -> Outcome {
    let predictions = outcome(subject, &subject.data)?;
    match (
        <T as Target>::view(subject.new_rows.target()),
        T::view(predictions.values()),
    ) {
        (TargetView::Quantities(truth), TargetView::Quantities(predicted)) => require(
            (truth - predicted).pow2().mean() < Some(truth.var(0.0) / 2.0),
            "R² is below a half",
        ),
        (TargetView::Classes(truth), TargetView::Classes(predicted)) => {
            let right = truth
                .iter()
                .zip(predicted.iter())
                .filter(|(truth, predicted)| truth == predicted)
                .count();
            require(
                right as f64 > (1.0 / truth.n_classes() as f64 + 0.2) * truth.len() as f64,
                "accuracy is near chance",
            )
        }
        _ => Err("it predicts the other kind of target".into()),
    }
}

fn scores_agree_with_classes(subject: &Subject<Class>) -> Outcome {
    let predictions = outcome(subject, &subject.data)?;
    require(
        predictions.classes() == subject.data.classes(),
        "the classes differ from the data's",
    )?;
    for matrix in [predictions.scores(), predictions.probabilities()]
        .into_iter()
        .flatten()
    {
        let is_highest = |(row, &code): (usize, &u32)| {
            matrix
                .row(row)
                .iter()
                .all(|&other| other <= matrix[[row, code as usize]])
        };
        require(
            predictions
                .values()
                .codes()
                .iter()
                .enumerate()
                .all(is_highest),
            "a predicted class is not the highest",
        )?;
    }
    predictions.probabilities().map_or(Ok(()), |probabilities| {
        let sum_to_one = probabilities
            .sum_axis(Axis(1))
            .iter()
            .all(|sum| (sum - 1.0).abs() < 1e-12);
        require(
            sum_to_one && probabilities.iter().all(|&probability| probability >= 0.0),
            "these are not probabilities",
        )
    })
}

fn absent_class_keeps_its_column(subject: &Subject<Class>) -> Outcome {
    let classes = [&["absent".to_string()], subject.data.classes()].concat();
    let labels = Labels::from_codes(
        &classes,
        subject
            .data
            .target()
            .codes()
            .iter()
            .map(|code| code + 1)
            .collect(),
    );
    let predictions = outcome(
        subject,
        &subject
            .data
            .with_target(labels.map_err(text)?)
            .map_err(text)?,
    )?;
    require(
        predictions.classes() == classes && !predictions.values().codes().contains(&0),
        "it is dropped or predicted",
    )?;
    require(
        predictions
            .probabilities()
            .map_or(true, |matrix| matrix.column(0).sum() == 0.0),
        "it has a probability",
    )
}

fn one_class_is_refused(subject: &Subject<Class>) -> Outcome {
    let rows: Vec<usize> = (0..subject.data.n_rows())
        .filter(|&row| subject.data.target().codes()[row] == 0)
        .collect();
    let fit = (subject.fit)(&subject.data.select_rows(&rows).map_err(text)?);
    require(
        matches!(fit, Err(Error::OneClass { .. })),
        "there is no `OneClass` error",
    )
}
