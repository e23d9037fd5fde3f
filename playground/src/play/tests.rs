use aula::Random;
use aula::data::Reader;
use aula::prelude::*;

use super::descent::{Descent, Verdict};
use super::presets::PRESETS;
use super::recipes::{CLASSIFIERS, REGRESSORS};
use super::scene::Kind;
use super::state::Choice;
use super::*;
use crate::words::Words;

const WIDTHS: Widths = Widths {
    main: 600,
    other: 360,
};

fn address(text: &str) -> Address {
    let mut address = Address::default();
    for (name, value) in text.split('&').filter_map(|pair| pair.split_once('=')) {
        address.set(name, value);
    }
    address
}

fn state(text: &str) -> State {
    State::of(&address(text)).unwrap()
}

fn descent(text: &str) -> Descent {
    let state = state(&format!("descent=on&{text}"));
    Descent::of(&state).unwrap().unwrap()
}

fn own_scene(csv: &str, columns: Value) -> Result<Address> {
    let table = Reader::new().read_bytes(csv).unwrap();
    let columns = serde_json::from_value(columns).unwrap();
    let answer = scene_of_table(&table, &columns, &Words::of_code("en"))?;
    Ok(serde_json::from_value(answer["address"].clone()).unwrap())
}

#[test]
fn every_model_and_every_preset_has_its_words() {
    let words = Words::of_code("en");
    let classifiers = CLASSIFIERS.iter().map(|recipe| &recipe.summary);
    let mut ids = PRESETS.map(|(name, _)| format!("data-{name}")).to_vec();
    for model in classifiers.chain(REGRESSORS.iter().map(|recipe| &recipe.summary)) {
        ids.extend(["model", "about"].map(|kind| format!("{kind}-{}", model.name)));
        ids.extend(model.knobs.iter().map(|knob| format!("knob-{}", knob.name)));
    }
    for id in ids {
        assert!(words.find(&id).is_some(), "{id}");
    }
}

#[test]
fn every_model_is_fitted_and_drawn() {
    let classifiers = CLASSIFIERS
        .iter()
        .map(|recipe| ("flowers", recipe.summary.name));
    let regressors = REGRESSORS
        .iter()
        .map(|recipe| ("cubic", recipe.summary.name));
    for (data, model) in classifiers.chain(regressors) {
        let answer = picture(&address(&format!("data={data}&model={model}")), WIDTHS).unwrap();
        assert_eq!(answer["controls"]["model"]["chosen"], model);
        let note = answer["notes"][0].as_str().unwrap();
        assert!(note.starts_with("Training"), "{model}: {note}");
    }
}

#[test]
fn an_edit_leaves_the_other_points_where_they_were() {
    for (name, make) in PRESETS {
        let scene = make().unwrap();
        let read_back = state(&format!("data={name}&points={}", scene.written_points()));
        assert_eq!(read_back.scene, scene);
    }
}

#[test]
fn an_address_that_makes_no_sense_gives_the_defaults() {
    let odd = state("data=own&frame=1_1_0_NaN&x=a&y=b&model=<b>&lambda=inf&lang=xx&step=-3");
    assert_eq!(odd.data, "vehicle");
    assert_eq!(odd.model.summary().name, "logistic");
    assert_eq!(odd.model.values(), [0.01]);
    assert_eq!(
        state("model=forest&trees=1e99&depth=2.4").model.values(),
        [2.0, 200.0]
    );

    let scene = state("data=moons&points=1e300_0_9*x*1_2*0_NaN_0").scene;
    assert_eq!(scene.places(), [[scene.frame[0][1], 0.0]]);
    assert_eq!(scene.points[0].class, 1);
}

#[test]
fn any_few_points_are_drawn_with_a_note() {
    let mut random = Random::new(1);
    for round in 0..42 {
        let data = ["garage", "flowers", "moons", "cubic"][random.below(4)];
        let model = CLASSIFIERS[round % CLASSIFIERS.len()].summary.name;
        // So few places that points often coincide.
        let point = |_| {
            format!(
                "{}_{}_{}",
                random.below(2) * 99,
                random.below(2) * 3,
                random.below(3)
            )
        };
        let points: Vec<String> = (0..round / 6).map(point).collect();
        let text = format!("data={data}&model={model}&points={}", points.join("*"));
        let text = text + ["", "&descent=on&degree=1&step=3"][random.below(2)];
        for draw in [picture, validation] {
            let answer =
                draw(&address(&text), WIDTHS).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!(answer["notes"][0].is_string(), "{text}");
        }
    }
}

#[test]
fn the_margins_pass_through_the_support_vectors() {
    for model in ["linear-svm&lambda=0.0001", "rbf-svm&c=1000"] {
        let state = state(&format!("data=moons&model={model}&points=-1_0_0*1_0_1"));
        let Choice::Classifier(candidate) = &state.model else {
            panic!("{model} is a classifier");
        };
        let data = state.scene.classification().unwrap();
        let fitted = candidate.scaled().fit(&data).unwrap();
        let leads = picture::leads(&fitted.predictions(data.features()).unwrap()).unwrap();
        assert!((leads[[0, 1]] + 1.0).abs() < 1e-3 && (leads[[1, 1]] - 1.0).abs() < 1e-3);
    }
}

#[test]
fn the_contours_are_of_the_cost_that_the_solver_descends() {
    for text in [
        "data=garage",
        "model=linear-svm",
        "data=diabetes&degree=1&lambda=0.1",
    ] {
        let descent = descent(text);
        for (theta, cost) in descent.path.iter().zip(&descent.costs) {
            assert!(
                (descent.cost_at(theta) / cost - 1.0).abs() < 1e-12,
                "{text}"
            );
            assert!(descent.cost_at(&descent.minimum) <= cost + 1e-6, "{text}");
        }
    }
}

/// On a standardised column, each step multiplies a line's distance from the best one by 1 − 2·rate.
#[test]
fn a_line_diverges_exactly_past_a_rate_of_one() {
    for (rate, step, verdict) in [
        (0.01, 0, Verdict::Start),
        (0.01, 5, Verdict::Falling),
        (0.5, 1, Verdict::Arrived),
        (1.0, 5, Verdict::Overshooting),
        (1.1, 5, Verdict::Diverging),
        (300.0, 100, Verdict::Diverging),
    ] {
        let text = format!("data=diabetes&degree=1&rate={rate}&step={step}");
        assert_eq!(descent(&text).verdict(), verdict, "{text}");
        let answer = picture(&address(&format!("descent=on&{text}")), WIDTHS).unwrap();
        assert!(answer["charts"]["contours"]["svg"].is_string());
    }
}

/// With x = ∓1 and y = ∓1, the cost's slope in w at 0 is −½.
#[test]
fn the_formula_holds_the_steps_numbers() {
    let text = "data=garage&points=80_0_0*120_1_1&descent=on&step=1&lang=es";
    let answer = picture(&address(text), WIDTHS).unwrap();
    let markup = answer["descent"]["formulas"][4].as_str().unwrap();
    let pieces = markup.split('<').filter_map(|piece| piece.split_once('>'));
    let written: String = pieces.map(|(_, text)| text).collect();
    assert_eq!(written, "w←0−0,3⋅(−0,5)=0,15");
}

#[test]
fn validation_judges_points_that_the_model_has_not_seen() {
    // The classes alternate, so a point's nearest neighbour is itself, and without it mostly of the other class.
    let points: Vec<String> = (0..20)
        .map(|at| format!("{}_0_{}", 70 + 3 * at, at % 2))
        .collect();
    let address = address(&format!(
        "data=garage&model=neighbours&k=1&points={}",
        points.join("*")
    ));
    let error = |answer: Value| {
        let (before, _) = answer["notes"][0]
            .as_str()
            .unwrap()
            .split_once('%')
            .unwrap();
        before.rsplit(' ').next().unwrap().parse::<f64>().unwrap()
    };
    assert_eq!(error(picture(&address, WIDTHS).unwrap()), 0.0);
    assert!(error(validation(&address, WIDTHS).unwrap()) > 50.0);
}

#[test]
fn the_code_that_is_shown_compiles_and_runs() {
    mod shown {
        include!("shown_program.txt");
        pub const MAIN: fn() -> aula::Result<()> = main;
    }
    let program = code::program(&state(
        "data=garage&points=80_0_0*120.5_1_1&descent=on&step=2",
    ));
    assert!(
        program
            .lines()
            .eq(include_str!("shown_program.txt").lines()),
        "{program}"
    );
    shown::MAIN().unwrap();
}

#[test]
fn columns_of_a_file_become_a_scene_and_their_names_stay_text() {
    let csv = "<i>,b,kind\n1.5,10,yes\n2.5,30,<u>\n3.5,,yes\n4.5,20,<u>\n5.5,70,yes\n";
    for (columns, kind, n_points) in [
        (
            json!({ "x": "<i>", "y": "b", "class": "kind" }),
            Kind::Plane,
            4,
        ),
        (json!({ "x": "<i>", "y": "kind" }), Kind::Strip, 5),
        (json!({ "x": "<i>", "y": "b" }), Kind::Curve, 4),
    ] {
        let address = own_scene(csv, columns).unwrap();
        let scene = State::of(&address).unwrap().scene;
        assert_eq!((scene.kind(), scene.points.len()), (kind, n_points));
        let chart = picture(&address, WIDTHS).unwrap()["charts"]["model"].to_string();
        assert!(chart.contains("&lt;i&gt;") && !chart.contains("<i>") && !chart.contains("<u>"));
    }
}

#[test]
fn a_long_table_is_sampled_and_too_many_classes_are_refused() {
    let rows = (0..600).map(|row| format!("{}.5,{}\n", row, row % 9));
    let csv = format!("a,b\n{}", rows.collect::<String>());
    let address = own_scene(&csv, json!({ "x": "a", "y": "b" })).unwrap();
    let points = State::of(&address).unwrap().scene.points;
    assert!(points.len() == MOST_POINTS && points[MOST_POINTS - 1].x > 550.0);
    let refusal = own_scene(&csv, json!({ "x": "a", "y": "a", "class": "b" })).unwrap_err();
    assert!(refusal.to_string().contains("is 9"), "{refusal}");
}
