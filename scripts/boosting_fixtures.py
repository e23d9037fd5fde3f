"""Writes the answers of scikit-learn's histogram boosting and of the shap package, for the boosted trees' tests.

The rows are not stored: the tests draw the same ones from the same seed. Each column has so few distinct values that
both libraries give every value a bin, and so try the same cuts.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import shap
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

Array = NDArray[np.float64]
Case = dict[str, Any]

FOLDER = Path(__file__).parent.parent / "crates/boosting/tests/boosting"
ROWS = 600
STORED_ROWS = 40


def rows() -> tuple[Array, Array]:
    random = np.random.RandomState(7)
    x = np.floor(8 * random.standard_normal((ROWS, 4))) / 8
    y = x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + x[:, 0] + 0.3 * random.standard_normal(ROWS)
    return x, y


def explain() -> tuple[float, list[float]]:
    """The base and the SHAP values. With four values a column, no leaf has a gap in which the two could cut apart."""
    x, y = rows()
    x = np.clip(np.floor(x), -2, 1)
    model = HistGradientBoostingRegressor(
        max_iter=12, learning_rate=0.3, max_leaf_nodes=8, min_samples_leaf=25, l2_regularization=1, early_stopping=False
    )
    explanation = shap.TreeExplainer(model.fit(x, y))(x[:STORED_ROWS])
    return float(explanation.base_values[0]), explanation.values.ravel().tolist()


def solve(case: Case) -> Case:
    x, y = rows()
    if case["missing"]:
        x[::7, 0] = np.nan
        x[x[:, 2] > 0.5, 2] = np.nan
    settings = {
        "max_iter": 12,
        "learning_rate": 0.3,
        "max_leaf_nodes": 6,
        "min_samples_leaf": 25,
        "l2_regularization": case["l2"],
        "early_stopping": False,
    }
    if case["cuts"]:
        classifier = HistGradientBoostingClassifier(**settings).fit(x, np.digitize(y, case["cuts"]))
        outputs = classifier.predict_proba(x[:STORED_ROWS])
    else:
        outputs = HistGradientBoostingRegressor(**settings).fit(x, y).predict(x[:STORED_ROWS])
    return case | {"outputs": outputs.ravel().tolist()}


def main() -> None:
    cases = [
        {"cuts": cuts, "missing": missing, "l2": l2}
        for cuts in ([], [0.0], [-0.7, 0.7])
        for missing, l2 in ((False, 0.0), (True, 3.0))
    ]
    (FOLDER / "scikit_learn.json").write_text(json.dumps([solve(case) for case in cases]) + "\n")
    (FOLDER / "shap.json").write_text(json.dumps(explain()) + "\n")


if __name__ == "__main__":
    main()
