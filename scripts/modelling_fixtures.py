"""Writes the expected values for calibration and for coefficient tables, from scikit-learn and statsmodels."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

FOLDER = Path(__file__).resolve().parent.parent / "crates/workflow/tests/fixtures"


def calibration_case(n_classes: int, weighted: bool) -> dict[str, Any]:
    """Calibrates a strongly penalised logistic regression, whose own probabilities are too timid."""
    random = np.random.RandomState(n_classes)
    features = random.normal(size=(100, 3)).round(3)
    noisy = features @ random.normal(size=(3, n_classes)) + random.gumbel(size=(100, n_classes))
    classes = noisy.argmax(axis=1)
    weights = random.randint(1, 4, size=90).astype(float) if weighted else None
    case: dict[str, Any] = {
        "features": features[:90].tolist(),
        "classes": classes[:90].tolist(),
        "weights": None if weights is None else weights.tolist(),
        "new_rows": features[90:].tolist(),
    }
    for method in ("sigmoid", "isotonic"):
        learner = LogisticRegression(C=0.02, solver="newton-cholesky", tol=1e-13)
        folds = StratifiedKFold(5, shuffle=True, random_state=42)
        model = CalibratedClassifierCV(learner, method=method, cv=folds, ensemble=False)
        case[method] = model.fit(features[:90], classes[:90], weights).predict_proba(features[90:]).tolist()
    return case


def inference(fit: Any) -> dict[str, Any]:
    """A statsmodels fit's table, with terms named as aula names them."""
    names = {"Intercept": "intercept", "city[T.Lleida]": "city=Lleida", "city[T.Reus]": "city=Reus"}
    bounds = fit.conf_int()
    return {
        names.get(term, term): [
            fit.params[term],
            fit.bse[term],
            fit.pvalues[term],
            bounds.loc[term, 0],
            bounds.loc[term, 1],
        ]
        for term in fit.params.index
    }


def coefficient_case() -> dict[str, Any]:
    """Fits on columns of very different sizes, with a category."""
    random = np.random.RandomState(7)
    table = pd.DataFrame(
        {
            "age": random.randint(18, 80, size=60),
            "income": random.normal(30000, 8000, size=60).round(),
            "city": random.choice(["Girona", "Lleida", "Reus"], size=60),
        }
    )
    signal = 0.04 * (table.age - 50) - 1e-4 * (table.income - 30000) + (table.city == "Reus")
    table["spend"] = (20 + 3 * signal + random.normal(size=60)).round(2)
    table["buys"] = (signal + random.logistic(size=60) > 0).astype(int)

    expansion = PolynomialFeatures(2, include_bias=False).fit(table[["age", "income"]])
    terms = expansion.transform(table[["age", "income"]])
    scaler = StandardScaler().fit(terms)
    ridge = Ridge(alpha=3.0).fit(scaler.transform(terms), table.spend)
    weights = ridge.coef_ / scaler.scale_
    names = [name.replace(" ", "*") for name in expansion.get_feature_names_out()]
    return {
        "rows": table.assign(city=pd.Categorical(table.city).codes).to_numpy(dtype=float).tolist(),
        "least_squares": inference(smf.ols("spend ~ age + income + city", table).fit()),
        "logistic": inference(smf.logit("buys ~ age + income + city", table).fit(disp=False, tol=1e-13)),
        "ridge": {"intercept": ridge.intercept_ - weights @ scaler.mean_, **dict(zip(names, weights, strict=True))},
    }


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    cases = [calibration_case(2, False), calibration_case(2, True), calibration_case(3, False)]
    (FOLDER / "calibration.json").write_text(json.dumps(cases) + "\n")
    (FOLDER / "coefficients.json").write_text(json.dumps(coefficient_case()) + "\n")


if __name__ == "__main__":
    main()
