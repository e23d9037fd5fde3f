use aula_base::{Random, Transform, Transformer};
use aula_models::Tfidf;

use crate::*;

fn texts(documents: impl IntoIterator<Item = impl Into<String>>) -> Features {
    Features::from_texts("note", documents).unwrap()
}

fn fixture_texts(name: &str) -> Features {
    texts(parsed::<Vec<String>>(&FIXTURES[name]))
}

fn expected_matrix(rows: &Value, n_columns: usize) -> Array2<f64> {
    let matrix = SparseMatrix::from_rows(n_columns, parsed::<Vec<Vec<(usize, f64)>>>(rows));
    matrix.unwrap().to_dense().unwrap()
}

#[test]
fn terms_and_weights_agree_with_scikit_learn() {
    let cases = [
        ("words", Tfidf::words()),
        ("word_ngrams", Tfidf::words().ngrams(1, 3).sublinear(true)),
        ("word_pairs", Tfidf::words().ngrams(2, 2)),
        ("common_words", Tfidf::words().min_documents(2)),
        ("commonest_words", Tfidf::words().max_terms(2)),
        ("characters", Tfidf::characters()),
        ("long_characters", Tfidf::characters().ngrams(5, 6)),
        (
            "across_words",
            Tfidf::characters_across_words().ngrams(1, 3),
        ),
    ];
    for (name, tfidf) in cases {
        let expected = &FIXTURES["tfidf"][name];
        let (fitted, training) = tfidf.fit_transform(fixture_texts("documents")).unwrap();
        let names = training.schema().names();
        let terms: Vec<&str> = names.iter().map(|name| &name["note:".len()..]).collect();
        assert_eq!(terms, parsed::<Vec<String>>(&expected["terms"]), "{name}");
        assert!(training.sparse().is_some());

        let new = fitted.transform(fixture_texts("new_documents")).unwrap();
        for (found, rows) in [(&training, "training"), (&new, "new")] {
            let expected = expected_matrix(&expected[rows], terms.len());
            assert_close(found.values(), &expected, 1e-14);
        }
    }
}

#[test]
fn a_held_out_document_adds_no_term() {
    let training = texts(["red hat", "blue coat"]).select_rows(&[0]).unwrap();
    let (_, weights) = Tfidf::words().fit_transform(training).unwrap();
    assert_eq!(weights.schema().names(), ["note:hat", "note:red"]);
}

#[test]
fn a_category_of_phrases_gives_what_its_rows_would_as_text() {
    let levels = ["family doctor", "unused level", "eye doctor"];
    let jobs = one_column(Column::category("note", levels), &[2.0, 0.0, f64::NAN, 2.0]);
    let tfidf = Tfidf::characters().categories(true);
    let (fitted, from_levels) = tfidf.fit_transform(jobs).unwrap();
    let written_out = texts(["eye doctor", "family doctor", "", "eye doctor"]);
    let (of_texts, from_texts) = tfidf.fit_transform(written_out).unwrap();
    assert_eq!(from_levels.schema(), from_texts.schema());
    assert_eq!(from_levels.sparse(), from_texts.sparse());

    let unseen_level = one_column(Column::category("note", ["doctor"]), &[0.0]);
    let found = fitted.transform(unseen_level).unwrap();
    let expected = of_texts.transform(texts(["doctor"])).unwrap();
    assert!(found.sparse().unwrap().n_stored() > 0);
    assert_eq!(found.sparse(), expected.sparse());
}

#[test]
fn a_weight_is_a_repeated_row() {
    let data = Dataset::regression(texts(["aa bb", "bb cc", "dd"]), vec![0.0; 3]).unwrap();
    let repeated = data.select_rows(&[0, 0, 0, 1]).unwrap();
    let weighted = data.with_weights(vec![3.0, 1.0, 0.0]).unwrap();
    let tfidf = Tfidf::words().min_documents(2);
    assert_eq!(tfidf.fit(&weighted), tfidf.fit(&repeated));
}

#[test]
fn the_thread_count_changes_nothing() {
    let mut random = Random::new(3);
    let mut word = || format!("w{}", random.below(3_000));
    let documents = texts((0..3_500).map(|_| [word(), word(), word()].join(" ")));
    let weights_on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let tfidf = Tfidf::words().max_terms(1_000);
        let fit = || tfidf.fit_transform(&documents).unwrap();
        let (fitted, weights) = pool.unwrap().install(fit);
        let again = fitted.transform(&documents).unwrap();
        assert_eq!(again.sparse(), weights.sparse());
        weights
    };
    assert_eq!(weights_on(1).sparse(), weights_on(3).sparse());
}

#[test]
fn a_column_with_no_words_left_is_refused() {
    let blank = Tfidf::words().fit(texts(["", "a ?"]));
    assert_refused(
        blank,
        "`note` has no words left: its training rows are blank",
    );
    let rare = Tfidf::words().min_documents(2).fit(texts(["aa", "bb"]));
    assert_refused(rare, "lower `Tfidf::min_documents`");
    assert_refused(Tfidf::words().ngrams(2, 1).fit(texts(["aa"])), "`ngrams`");
}

#[test]
fn a_vocabulary_past_the_limit_is_refused() {
    // Each of the 14 lengths gives nearly as many distinct n-grams as there are characters.
    let mut random = Random::new(0);
    let letters: String = (0..90_000)
        .map(|_| char::from(b'a' + random.below(26) as u8))
        .collect();
    let fitted = Tfidf::characters().ngrams(3, 16).fit(texts([letters]));
    assert_refused(fitted, "past the limit of 1000000; keep the commonest");
}
