"""Writes scikit-learn's lasso and elastic net fits to the tables of `linear_fixtures.py`.

Run from the repository's root, with scripts/requirements.txt installed.
"""

import json
from itertools import product
from pathlib import Path

import numpy as np
from linear_fixtures import Record, equations, table
from sklearn.linear_model import ElasticNet, LogisticRegression

OUTPUT = Path("crates/models/tests/fixtures/lasso.json")


def fits(name: str, data: Record) -> list[Record]:
    x = data["x"]
    cases = []
    for weighted, intercept, l1_ratio in product((False, True), (True, False), (1.0, 0.4)):
        weights = data["weights"] if weighted else np.ones(len(x))
        common = {"table": name, "weighted": weighted, "intercept": intercept, "l1_ratio": l1_ratio}
        for alpha in (0.01, 0.2):
            model = ElasticNet(alpha, l1_ratio=l1_ratio, fit_intercept=intercept, tol=1e-14, max_iter=10**6)
            model.fit(x, data["quantity"], sample_weight=weights)
            cases.append(common | {"target": "quantity", "penalty": alpha, "equations": equations(model)})
        # saga's step ignores the weights, so the rows are repeated instead.
        rows = np.repeat(np.arange(len(x)), weights.astype(int))
        for target in ("binary", "three"):
            model = LogisticRegression(C=0.3, l1_ratio=l1_ratio, fit_intercept=intercept, solver="saga")
            model.set_params(tol=1e-12, max_iter=10**6, random_state=0).fit(x[rows], data[target][rows])
            cases.append(common | {"target": target, "penalty": 0.3, "equations": equations(model)})
    return cases


def main() -> None:
    cases = fits("tall", table(90, 4, seed=1)) + fits("wide", table(16, 22, seed=2))
    OUTPUT.write_text(json.dumps(cases, default=np.ndarray.tolist, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
