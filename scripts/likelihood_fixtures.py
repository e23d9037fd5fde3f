"""Writes the reference values for Poisson and gamma regression, robust standard errors and naive Bayes."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.linear_model import GammaRegressor, PoissonRegressor
from sklearn.naive_bayes import GaussianNB, MultinomialNB

Array = NDArray[Any]
Record = dict[str, Any]
OUTPUT = Path(__file__).parent.parent / "crates/models/tests/fixtures/likelihood.json"


def table() -> Record:
    """Columns of very different sizes, and targets whose noise is not what the plain models assume."""
    random = np.random.RandomState(3)
    standard = random.randn(70, 3)
    score = standard @ [0.5, -0.3, 0.1]
    exposure = random.uniform(0.2, 4, 70).round(2)
    return {
        "x": (standard * [1, 300, 0.02] + [0, 2000, 0]).round(4),
        "exposure": exposure,
        "weights": random.randint(0, 4, 70),
        "poisson": random.poisson(exposure * np.exp(score) * random.gamma(3, 1 / 3, 70)),
        "gamma": random.gamma(2, 50 * exposure * np.exp(score)).round(2),
        "quantity": (score + np.exp(standard[:, 0]) * random.randn(70)).round(3),
        "binary": (score**3 + 0.3 * random.randn(70) > 0).astype(int),
        "three": np.digitize(score + 0.7 * random.randn(70), [-0.4, 0.4]),
    }


def repeated_rows(data: Record) -> Array:
    return np.repeat(np.arange(len(data["x"])), data["weights"])


def summary(fit: Any) -> Record:
    return {"values": fit.params, "errors": fit.bse, "p_values": fit.pvalues, "intervals": fit.conf_int()}


def unpenalised(data: Record, noise: str, is_plain: bool) -> Record:
    """A plain fit, or else one with weights and an exposure."""
    rows = np.arange(len(data["x"])) if is_plain else repeated_rows(data)
    family = sm.families.Poisson() if noise == "poisson" else sm.families.Gamma(sm.families.links.Log())
    exposure = None if is_plain else data["exposure"][rows]
    model = sm.GLM(data[noise][rows], sm.add_constant(data["x"][rows]), family, exposure=exposure)
    settings = {"tol": 1e-13, "tol_criterion": "params", "maxiter": 500}
    fit = model.fit(**settings)
    return {
        "noise": noise,
        "plain": is_plain,
        "classical": summary(fit),
        "robust": summary(model.fit(cov_type="HC0", **settings)),
        "dispersion": fit.pearson_chi2 / fit.df_resid,
        "means": model.predict(fit.params, sm.add_constant(data["x"]), exposure=None if is_plain else data["exposure"]),
    }


def penalised(data: Record, noise: str, alpha: float, intercept: bool) -> Record:
    learner = PoissonRegressor if noise == "poisson" else GammaRegressor
    model = learner(alpha=alpha, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12)
    model.fit(data["x"], data[noise], sample_weight=data["weights"])
    return {"noise": noise, "alpha": alpha, "intercept": intercept, "equation": [model.intercept_, *model.coef_]}


def robust(data: Record) -> Record:
    rows = repeated_rows(data)
    design = sm.add_constant(data["x"][rows])
    # statsmodels measures each class against the first, and aula against the mean of all three.
    three = sm.MNLogit(data["three"][rows], design).fit(tol=1e-13, disp=False, cov_type="HC0")
    to_centred = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(design.shape[1]))
    return {
        "linear": summary(sm.OLS(data["quantity"][rows], design).fit(cov_type="HC1", use_t=True)),
        "logistic": summary(sm.Logit(data["binary"][rows], design).fit(tol=1e-13, disp=False, cov_type="HC0")),
        "softmax_errors": np.sqrt(np.diag(to_centred @ three.cov_params() @ to_centred.T)),
    }


def naive_bayes() -> Record:
    """Three unequal classes. One measurement is constant within a class, and one is mostly 0."""
    random = np.random.RandomState(11)
    classes = random.choice(3, size=50, p=[0.5, 0.3, 0.2])
    measurements = ((random.normal(size=(50, 4)) + 0.7 * classes[:, None]) * [1, 40, 0.5, 3] + [0, 900, 0, 0]).round(2)
    measurements[classes == 2, 2] = 0.5
    measurements[random.rand(50) < 0.6, 3] = 0
    counts = random.poisson(random.gamma(1, 0.8, size=(3, 7))[classes])
    weights = random.randint(1, 4, size=42)
    gaussian = GaussianNB(var_smoothing=1e-6).fit(measurements[:42].repeat(weights, 0), classes[:42].repeat(weights))
    multinomial = MultinomialNB(alpha=0.5).fit(counts[:42], classes[:42], sample_weight=weights)
    of_measurements = gaussian.predict_joint_log_proba(measurements[42:])
    of_counts = multinomial.predict_joint_log_proba(counts[42:])
    return {
        "x": np.column_stack([measurements, counts]),
        "classes": classes[:42],
        "weights": weights,
        "gaussian": gaussian.predict_proba(measurements[42:]),
        "multinomial": multinomial.predict_proba(counts[42:]),
        "both": softmax(of_measurements + of_counts - multinomial.class_log_prior_, axis=1),
    }


def main() -> None:
    data = table()
    noises = ("poisson", "gamma")
    penalties = [(0.01, True), (2.0, True), (0.5, False)]
    fixtures = {
        "table": data,
        "unpenalised": [unpenalised(data, noise, is_plain) for noise in noises for is_plain in (True, False)],
        "penalised": [penalised(data, noise, alpha, intercept) for noise in noises for alpha, intercept in penalties],
        "robust": robust(data),
        "naive_bayes": naive_bayes(),
    }
    OUTPUT.write_text(json.dumps(fixtures, default=np.ndarray.tolist, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
