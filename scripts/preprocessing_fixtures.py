"""Writes the expected values for the transformers of texts, dates and categories, from scikit-learn and pandas."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.preprocessing import RobustScaler, SplineTransformer, TargetEncoder

PATH = Path(__file__).resolve().parent.parent / "crates/models/tests/fixtures/preprocessing.json"

DOCUMENTS = [
    "The cat sat on the mat. THE END",
    "the dog's e-mail: dog_1@example.org, 2 dogs, 42 cats",
    "",
    "a I x !!",
    "Straße ÉCOLE école İstanbul ΟΔΟΣ οδός",
    "猫が好き 猫 привет, ПРИВЕТ! x² ½½ ⒶⒷ",
    "हिन्दी भाषा cafe\u0301s 👍👍 ok",
    "tabs\t\tand\nnew  lines\u00a0here\x1fthe cat ",
    "the cat sat on the mat",
]
NEW_DOCUMENTS = ["The unknown cat, the CAT", "zzz", "école привет  sat on"]

TFIDF_SETTINGS: dict[str, dict[str, Any]] = {
    "words": {},
    "word_ngrams": {"ngram_range": (1, 3), "sublinear_tf": True},
    "word_pairs": {"ngram_range": (2, 2)},
    "common_words": {"min_df": 2},
    "commonest_words": {"max_features": 2},
    "characters": {"analyzer": "char_wb", "ngram_range": (3, 4)},
    "long_characters": {"analyzer": "char_wb", "ngram_range": (5, 6)},
    "across_words": {"analyzer": "char", "ngram_range": (1, 3)},
}


def stored_cells(matrix: Any) -> list[list[tuple[int, float]]]:
    """Each row's pairs of a column and a value."""
    return [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in matrix]


def tfidf_case(settings: dict[str, Any]) -> dict[str, Any]:
    """The terms, and the matrices of the training documents and of new ones."""
    vectorizer = TfidfVectorizer(**settings)
    training = vectorizer.fit_transform(DOCUMENTS)
    return {
        "terms": vectorizer.get_feature_names_out().tolist(),
        "training": stored_cells(training),
        "new": stored_cells(vectorizer.transform(NEW_DOCUMENTS)),
    }


def target_encoding(table: dict[str, Any], target: str, smooth: Any) -> dict[str, Any]:
    """The encoding of each level, an unseen one and a missing cell, and of each row from the other groups."""
    levels = np.array(table["level"], dtype=float)[:, None]
    y = np.array(table[target])
    target_type = "continuous" if target == "quantity" else "auto"
    encoder = TargetEncoder(target_type=target_type, smooth=smooth)
    new_levels = np.array([0, 1, 2, 3, 4, 5, 6, np.nan])[:, None]
    encodings = encoder.fit(levels, y).transform(new_levels)
    cross_fitted = np.zeros((len(y), encodings.shape[1]))
    for training, held_out in LeaveOneGroupOut().split(levels, groups=table["group"]):
        cross_fitted[held_out] = encoder.fit(levels[training], y[training]).transform(levels[held_out])
    return {"encodings": encodings.tolist(), "cross_fitted": cross_fitted.tolist()}


def make_table() -> dict[str, Any]:
    """Forty rows in five groups: two skewed columns, a category with gaps, and three targets."""
    random = np.random.RandomState(0)
    x = random.lognormal(size=(40, 2)).round(3)
    level = random.randint(0, 6, size=40)
    score = np.log(x[:, 0]) + 0.4 * level + random.normal(size=40)
    return {
        "x": x.tolist(),
        "level": [None if row % 9 == 0 else int(code) for row, code in enumerate(level)],
        "group": [row % 5 for row in range(40)],
        "quantity": np.exp(score).round(3).tolist(),
        "two": (score > np.median(score)).astype(int).tolist(),
        "three": np.digitize(score, np.quantile(score, [0.3, 0.7])).tolist(),
    }


def out_of_fold_scores(table: dict[str, Any]) -> dict[str, Any]:
    """Each row's score from a model of the other groups."""
    x = np.array(table["x"])
    folds = {"groups": table["group"], "cv": LeaveOneGroupOut()}
    logistic = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    return {
        "quantity": cross_val_predict(LinearRegression(), x, table["quantity"], **folds).tolist(),
        "two": cross_val_predict(logistic, x, table["two"], method="predict_proba", **folds)[:, 1].tolist(),
        "three": cross_val_predict(logistic, x, table["three"], method="predict_proba", **folds).tolist(),
    }


def log_target(table: dict[str, Any]) -> list[float]:
    """Least squares on the log, with Duan's smearing estimate."""
    logs = np.log(table["quantity"])
    fitted = LinearRegression().fit(table["x"], logs).predict(table["x"])
    predictions: list[float] = (np.exp(fitted) * np.exp(logs - fitted).mean()).tolist()
    return predictions


def splines(x: Any) -> dict[str, Any]:
    """The splines at some training rows, and beyond their range."""
    new_rows = np.vstack([x[:4], x.min(axis=0), x.max(axis=0), [-5.0, 100.0]])
    even = SplineTransformer(include_bias=False)
    at_quantiles = SplineTransformer(knots=np.quantile(x, np.linspace(0, 1, 4), axis=0), include_bias=False)
    return {
        "new_rows": new_rows.tolist(),
        "even": even.fit(x).transform(new_rows).tolist(),
        "at_quantiles": at_quantiles.fit(x).transform(new_rows).tolist(),
    }


def dates() -> dict[str, Any]:
    """Times around a leap day, a year's end and the start of 1970, with their parts."""
    written = ["1969-12-31 23:00", "2000-02-29 13:30", "2023-12-31 00:00", "2024-12-31 07:00", "1900-03-01 01:00"]
    times = pd.to_datetime(written)
    days = (times - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    parts = [days - days.min(), times.hour + times.minute / 60, times.day_of_week + 1, times.month, times.day_of_year]
    return {"days": days.tolist(), "parts": np.column_stack(parts).tolist()}


def main() -> None:
    """Writes the fixture file."""
    table = make_table()
    x = np.array(table["x"])
    robust = RobustScaler().fit_transform(x)
    fixtures = {
        "documents": DOCUMENTS,
        "new_documents": NEW_DOCUMENTS,
        "tfidf": {name: tfidf_case(settings) for name, settings in TFIDF_SETTINGS.items()},
        "table": table,
        "target_encoding": {target: target_encoding(table, target, "auto") for target in ("quantity", "two", "three")},
        "smoothed_target_encoding": target_encoding(table, "quantity", 10.0),
        "out_of_fold_scores": out_of_fold_scores(table),
        "log_target": log_target(table),
        "robust_scaler": (robust / np.sqrt(1 + (robust / 3) ** 2)).tolist(),
        "splines": splines(x),
        "dates": dates(),
    }
    PATH.write_text(json.dumps(fixtures) + "\n")


if __name__ == "__main__":
    main()
