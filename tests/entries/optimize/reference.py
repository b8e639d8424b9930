"""The right answers for hard-models.js, which SciPy finds when it starts at the truth and has exact derivatives."""

import numpy as np
from scipy.optimize import least_squares


def reference_fit(formula, x_source, truth, noise, seed):
    x = eval(x_source)
    truth = np.array(truth, float)

    def model(b):
        return eval(formula, {"np": np, "x": x, **{f"b{i}": value for i, value in enumerate(b)}})

    def jacobian(b):
        # A complex step gives a derivative with no cancellation.
        return np.column_stack([model(b + 1e-60j * unit).imag * 1e60 for unit in np.eye(len(b))])

    y = model(truth) + noise * np.random.default_rng(seed).standard_normal(len(x))
    units = noise / np.linalg.norm(jacobian(truth), axis=0)
    fit = least_squares(
        lambda step: (model(truth + units * step) - y) / noise,
        np.zeros_like(truth),
        lambda step: jacobian(truth + units * step) * units / noise,
        method="lm",
        ftol=1e-15,
        xtol=1e-15,
        gtol=1e-15,
    )
    variance = 2 * fit.cost / (len(x) - len(truth))
    errors = units * np.linalg.norm(np.linalg.pinv(fit.jac), axis=1) * np.sqrt(variance)
    return {"x": x, "y": y, "parameters": truth + units * fit.x, "errors": errors}
