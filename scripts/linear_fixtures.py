"""Writes the reference values for the linear models and the transformers.

Run from the repository's root, with scripts/requirements.txt installed.
"""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import f_classif, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

Array = NDArray[Any]
Record = dict[str, Any]
OUTPUT = Path("crates/models/tests/fixtures/linear.json")


def table(n_rows: int, n_columns: int, seed: int) -> Record:
    random = np.random.RandomState(seed)
    standard = random.randn(n_rows, n_columns)
    score = standard @ random.randn(n_columns) / np.sqrt(n_columns)
    return {
        "x": (standard * random.choice([0.3, 1.0, 4.0], n_columns) + random.randn(n_columns)).round(3),
        "quantity": (score + 0.5 * random.randn(n_rows) + 3).round(3),
        "binary": (score + random.randn(n_rows) > 0.3).astype(int),
        "three": np.digitize(score + random.randn(n_rows), [-0.6, 0.6]),
        "weights": random.randint(0 if n_rows > n_columns else 1, 4, n_rows).astype(float),
    }


def logistic(c: float, intercept: bool = True) -> Any:
    return LogisticRegression(C=c, fit_intercept=intercept, solver="newton-cholesky", tol=1e-14, max_iter=1000)


def equations(model: Any) -> Array:
    """One row an equation: the intercept, then the weights."""
    weights = np.atleast_2d(model.coef_)
    return np.column_stack([np.broadcast_to(model.intercept_, len(weights)), weights])


def exact_svm(x: Array, y: Array, weights: Array, c: float) -> Array:
    """SVC keeps its kernel in single precision, so solve its optimality conditions again on its own support."""
    x, sign, bound = x[weights > 0], 2.0 * y[weights > 0] - 1, c * weights[weights > 0]
    model = SVC(kernel="linear", C=1.0, tol=1e-9).fit(x, sign, sample_weight=bound)
    dual = np.zeros(len(x))
    dual[model.support_] = model.dual_coef_[0]
    free = (dual != 0) & (np.abs(dual) < bound * (1 - 1e-9))
    if not free.any():
        return equations(model)
    dual[free] = 0
    ones = np.ones((free.sum(), 1))
    system = np.block([[x[free] @ x[free].T, ones], [ones.T, np.zeros((1, 1))]])
    solution = np.linalg.solve(system, np.append(sign[free] - x[free] @ (x.T @ dual), -dual.sum()))
    dual[free] = solution[:-1]
    exact = np.append(solution[-1], x.T @ dual)[None]
    np.testing.assert_allclose(exact, equations(model), atol=5e-3)
    return exact


def fits(name: str, data: Record) -> list[Record]:
    x, is_tall, cases = data["x"], len(data["x"]) > data["x"].shape[1], []
    for weighted in (False, True):
        weights = data["weights"] if weighted else np.ones(len(x))
        common = {"table": name, "weighted": weighted}
        for intercept in (True, False):
            for alpha in (0.0, 0.01, 30.0):
                learner = Ridge(alpha, solver="svd") if alpha else LinearRegression(tol=1e-12)
                model = learner.set_params(fit_intercept=intercept).fit(x, data["quantity"], sample_weight=weights)
                settings = {"model": "ridge", "target": "quantity", "penalty": alpha, "intercept": intercept}
                cases.append(common | settings | {"equations": equations(model)})
            for target in ("binary", "three"):
                for c in (0.05, 1.0, 100.0) + ((np.inf,) if is_tall else ()):
                    model = logistic(c, intercept).fit(x, data[target], sample_weight=weights)
                    penalty = None if c == np.inf else c
                    settings = {"model": "logistic", "target": target, "penalty": penalty, "intercept": intercept}
                    cases.append(common | settings | {"equations": equations(model)})
        for c in (0.001, 1.0, 10.0):
            settings = {"model": "svm", "target": "binary", "penalty": c, "intercept": True}
            cases.append(common | settings | {"equations": exact_svm(x, data["binary"], weights, c)})
    return cases


def summary(fit: Any) -> Record:
    return {"values": fit.params, "errors": fit.bse, "p_values": fit.pvalues, "intervals": fit.conf_int()}


def inference(data: Record) -> Record:
    repeated = np.repeat(np.arange(len(data["x"])), data["weights"].astype(int))
    design = sm.add_constant(data["x"][repeated])
    width = design.shape[1]
    # statsmodels measures each class against the first, and aula against the mean of all three.
    softmax = sm.MNLogit(data["three"][repeated], design).fit(tol=1e-14, disp=False)
    to_centred = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(width))
    return {
        "linear": summary(sm.OLS(data["quantity"][repeated], design).fit()),
        "logistic": summary(sm.Logit(data["binary"][repeated], design).fit(tol=1e-14, disp=False)),
        "softmax_errors": np.sqrt(np.diag(to_centred @ softmax.cov_params() @ to_centred.T)),
    }


def exact_least_squares(x: Array, y: Array) -> Record:
    """Solves the normal equations in fractions, so with no rounding at all."""
    rows = [[Fraction(cell) for cell in (1.0, *row, value)] for row, value in zip(x, y, strict=True)]
    size = len(rows[0]) - 1
    system = [[sum((row[i] * row[j] for row in rows), Fraction()) for j in range(size + 1)] for i in range(size)]
    for pivot in range(size):
        system[pivot] = [cell / system[pivot][pivot] for cell in system[pivot]]
        for other in set(range(size)) - {pivot}:
            system[other] = [a - system[other][pivot] * b for a, b in zip(system[other], system[pivot], strict=True)]
    return {"x": x, "y": y, "equation": [float(row[-1]) for row in system]}


def ill_conditioned() -> Record:
    random = np.random.RandomState(5)
    years, points = np.arange(1990.0, 2025.0), np.linspace(-9, -3, 40)
    seconds = 1.7e9 + np.arange(30.0)
    return {
        "years cubed": exact_least_squares(years[:, None] ** [1, 2, 3], np.sin(years / 5) + random.randn(35)),
        "degree ten": exact_least_squares(points[:, None] ** np.arange(1, 11), np.tanh(points + 5)),
        "large residuals": exact_least_squares(np.arange(21.0)[:, None] ** np.arange(1, 6), 1e7 * random.randn(21)),
        "seconds": exact_least_squares(np.column_stack([seconds, 1e-9 * random.randn(30)]), random.randn(30)),
    }


def transformers(data: Record) -> Record:
    x, scaler = data["x"], StandardScaler().fit(data["x"], sample_weight=data["weights"])
    gaps = np.where(np.arange(x.size).reshape(x.shape) % 7 == 0, np.nan, x)
    polynomial = PolynomialFeatures(3, include_bias=False).fit(x)
    names = polynomial.get_feature_names_out([f"x{column + 1}" for column in range(x.shape[1])])
    return {
        "means": scaler.mean_,
        "scales": scaler.scale_,
        "mean_fills": SimpleImputer().fit(gaps).statistics_,
        "median_fills": SimpleImputer(strategy="median").fit(gaps).statistics_,
        "term_names": [name.replace(" ", "*") for name in names],
        "first_row_terms": polynomial.transform(x)[0],
        "f_classes": f_classif(x, data["three"])[0],
        "f_quantity": f_regression(x, data["quantity"])[0],
        "one_vs_rest": OneVsRestClassifier(logistic(1.0)).fit(x, data["three"]).predict_proba(x[:5]),
    }


def main() -> None:
    tables = {"tall": table(90, 4, seed=1), "wide": table(16, 22, seed=2)}
    fixtures = {
        "tables": tables,
        "fits": [case for name, data in tables.items() for case in fits(name, data)],
        "unscaled_tumours": equations(logistic(1.0).fit(*load_breast_cancer(return_X_y=True))),
        "inference": inference(tables["tall"]),
        "ill_conditioned": ill_conditioned(),
        "transformers": transformers(tables["tall"]),
    }
    OUTPUT.parent.mkdir(parents=True, exist_ok=True)
    OUTPUT.write_text(json.dumps(fixtures, default=np.ndarray.tolist, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
