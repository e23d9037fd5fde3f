"""Writes scikit-learn's answers for support vector regression, on the rows of nonlinear_fixtures.py."""

import json
from pathlib import Path

from nonlinear_fixtures import Case, Waves, kernel_of
from sklearn.svm import SVR

OUTPUT = Path(__file__).parent.parent / "crates/models/tests/fixtures/svr.json"

CASES: list[Case] = [
    {"kernel": "rbf", "rows": 80, "columns": 4, "c": 1.0, "epsilon": 0.1},
    {"kernel": "rbf", "rows": 700, "columns": 5, "c": 3.0, "epsilon": 0.3, "gamma": 0.4},
    {"kernel": "rbf", "rows": 90, "columns": 4, "c": 20.0, "epsilon": 0.0, "gamma": 0.1, "weighted": True},
    {"kernel": "rbf", "rows": 40, "columns": 4, "c": 0.001, "epsilon": 0.2},
    {"kernel": "linear", "rows": 120, "columns": 4, "c": 1.0, "epsilon": 0.1},
    {"kernel": "linear", "rows": 90, "columns": 6, "c": 0.05, "epsilon": 0.0, "weighted": True},
    {"kernel": "linear", "rows": 40, "columns": 4, "c": 0.001, "epsilon": 0.2},
    {"kernel": "linear", "rows": 15, "columns": 30, "c": 0.1, "epsilon": 0.5},
]


def svr(case: Case) -> Case:
    data = Waves(case)
    model = SVR(C=case["c"], epsilon=case["epsilon"], tol=1e-9, **kernel_of(case))
    model.fit(data.x, data.y, sample_weight=data.weights)
    return case | {"outputs": model.predict(data.new).tolist(), "n_support_vectors": len(model.support_)}


if __name__ == "__main__":
    OUTPUT.write_text(json.dumps([svr(case) for case in CASES], separators=(",", ":")) + "\n")
