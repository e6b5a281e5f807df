"""The other tools of `cargo xtask race`: `race.py WORKLOAD FOLDER` times them and judges every answer.

The objective is mean rho(r) + l1*|b|_1 + (l2/2)*|b|^2, with a free intercept. A time covers the fit alone, on data
in the tool's preferred memory order, at the thread count that suits it. Each tolerance is about as loose as a
relative gap of 1e-6 allows.
"""
import json
import os
import subprocess
import sys
import time
import timeit
import warnings
from dataclasses import dataclass
from pathlib import Path

import celer
import hpelm
import numpy as np
import skglm
import statsmodels.api as sm
from scipy import linalg
from sklearn import linear_model as sk
from threadpoolctl import threadpool_limits

C, BISQUARE, THREADS = 1.345, 4.685061, len(os.sched_getaffinity(0))


@dataclass
class Problem:
    x: np.ndarray
    y: np.ndarray
    l1: float
    l2: float
    layer: dict | None
    folder: Path

    def weights(self):
        return np.reshape(self.layer["weights"], (self.x.shape[1], -1)), np.array(self.layer["biases"])

    def features(self, rows=slice(None)):
        if self.layer is None:
            return self.x[rows]
        weights, biases = self.cached_weights
        h = self.x[rows] @ -weights
        np.exp(np.subtract(h, biases, out=h), out=h)
        return np.reciprocal(np.add(h, 1, out=h), out=h)

    def __post_init__(self):
        self.cached_weights = self.weights() if self.layer else None
        self.grid = np.abs((self.y - self.y.mean()) @ self.x).max() / len(self.y) * np.geomspace(1, 1e-3, 100)

    def residuals(self, intercept, slopes):
        return np.abs(self.y - intercept - self.features() @ slopes)


def in_python(fit, order="F", threads=1):
    """The best of three runs, or of as many as half a second allows, which leaves out any compilation."""
    def run(problem):
        problem.x, times = np.asarray(problem.x, order=order), []
        with warnings.catch_warnings(), threadpool_limits(threads):
            warnings.simplefilter("ignore")
            while len(times) < 3 or sum(times[1:]) < 0.5:
                start = time.perf_counter()
                intercept, slopes = fit(problem)
                times.append(time.perf_counter() - start)
        return min(times), float(np.ravel(intercept)[0]), np.ravel(slopes)
    return run


def in_r(package, call, coefficients="coef(fit)", threads=1):
    """Times `call` inside R, where X, X1 (with a column of ones), y, l1 and grid are defined."""
    def run(problem):
        (rows, columns), grid = problem.x.shape, ", ".join(map(repr, problem.grid.tolist()))
        (problem.folder / "fit.R").write_text(f"""suppressMessages(library({package}))
            f <- file("table.f64", "rb"); X <- matrix(readBin(f, 0, {rows * columns}), {rows})
            y <- readBin(f, 0, {rows}); X1 <- cbind(1, X); l1 <- {problem.l1!r}; grid <- c({grid})
            times <- c()
            while (sum(times) < 0.5 || length(times) < 3 && sum(times) < 10) {{
              set.seed(1); start <- Sys.time(); fit <- suppressWarnings({call})
              times <- c(times, as.numeric(Sys.time() - start, units = "secs")) }}
            writeBin(c(min(times), as.numeric({coefficients})), "out.f64")""")
        subprocess.run(["Rscript", "fit.R"], cwd=problem.folder, check=True, stdout=sys.stderr,
                       env={**os.environ, "OPENBLAS_NUM_THREADS": str(threads)})
        out = np.fromfile(problem.folder / "out.f64")
        return out[0], out[1], out[2:]
    return run


def estimator(build, **options):
    def fit(problem):
        model = build(problem).fit(problem.x, problem.y)
        return model.intercept_, model.coef_
    return in_python(fit, **options)


def skglm_descent(loss, tol):
    """It cannot estimate a scale, so it is handed the true one, 1."""
    def fit(problem):
        solver = skglm.solvers.AndersonCD(tol=tol, p0=10 if problem.l1 else problem.x.shape[1])
        w = solver.solve(problem.x, problem.y, loss(), skglm.penalties.L1(problem.l1))[0]
        return w[-1], w[:-1]
    return in_python(fit)


def statsmodels_rlm(problem):
    b = sm.RLM(problem.y, np.column_stack([np.ones(len(problem.y)), problem.x])).fit(conv="coefs", tol=1e-2).params
    return b[0], b[1:]


def huber_corner(residuals):
    return C * float(np.median(residuals)) / 0.6744897501960817


def numpy_irls(problem, tol=1e-3):
    """Huber with the MAD scale: one full Gram matrix, then corrections from the down-weighted rows."""
    h, y, n = problem.features(), problem.y, len(problem.y)
    sums, moments = np.ones((1, n)) @ h, np.r_[y.sum(), y @ h]
    gram = np.block([[np.array([[n]]), sums], [sums.T, h.T @ h + n * problem.l2 * np.eye(h.shape[1])]])
    b = np.linalg.solve(gram, moments)
    for _ in range(500):
        r = np.abs(y - b[0] - h @ b[1:])
        corner = huber_corner(r)
        out = np.flatnonzero(r > corner)
        root = np.sqrt(1 - corner / r[out])
        z = np.column_stack([root, h[out] * root[:, None]])
        step = np.linalg.solve(gram - z.T @ z, moments - (root * y[out]) @ z) - b
        b += step
        if np.sqrt(step @ gram @ step / n) <= tol * corner:
            break
    return b[0], b[1:]


def numpy_ridge(problem):
    """The layer in blocks of rows, BLAS's syrk, and Cholesky."""
    y, n, nodes = problem.y, len(problem.y), len(problem.layer["biases"])
    targets, gram, sums = np.stack([np.ones(n), y - y.mean()]), np.zeros((nodes, nodes)), np.zeros((2, nodes))
    for first in range(0, n, 2000):
        h = problem.features(slice(first, first + 2000))
        gram += h.T @ h
        sums += targets[:, first:first + 2000] @ h
    mean, moments = sums / n
    factor = np.linalg.cholesky(gram / n - np.outer(mean, mean) + problem.l2 * np.eye(nodes))
    b = linalg.cho_solve((factor, True), moments)
    return y.mean() - mean @ b, b


def hpelm_ridge(problem):
    """Its sigmoid is mirrored, and a large constant node stands in for the intercept."""
    (weights, biases), inputs = problem.cached_weights, problem.x.shape[1]
    model = hpelm.ELM(inputs, 1, batch=2000, norm=len(problem.y) * problem.l2)
    model.add_neurons(len(biases), "sigm", -weights, -biases)
    model.add_neurons(1, "lin", np.zeros((inputs, 1)), np.array([100.0]))
    model.train(problem.x, problem.y[:, None], "r")
    return 100 * model.nnet.get_B()[-1], model.nnet.get_B()[:-1]


def huber_loss():
    return skglm.datafits.Huber(C)


def huber(names, tol=1e-3, skglm_tol=1e-3):
    tools = {
        "scikit-learn": estimator(lambda p: sk.HuberRegressor(epsilon=C, alpha=0, tol=tol * len(p.y), max_iter=999),
                                  order="C"),
        "rlm": in_r("MASS", "rlm(X1, y, acc = 1e-3, maxit = 100)", threads=THREADS),
        "statsmodels": in_python(statsmodels_rlm),
        "skglm": skglm_descent(huber_loss, skglm_tol),
        "numpy_irls": in_python(numpy_irls, "C", THREADS)}
    return "mad", {name: tools[name] for name in [*names.split(), "scikit-learn", "skglm", "numpy_irls"]}


def mm(names):
    tools = {"lmrob": in_r("robustbase", "lmrob(y ~ X)"), "rlm": in_r("MASS", "rlm(X1, y, method = 'MM')")}
    return "bisquare", {name: tools[name] for name in names.split()}


def lasso(tol, thresh):
    return "squared", {
        "scikit-learn": estimator(lambda p: sk.Lasso(p.l1, tol=tol, max_iter=10**5)),
        "celer": estimator(lambda p: celer.Lasso(p.l1, tol=tol)),
        "skglm": skglm_descent(skglm.datafits.Quadratic, tol),
        "glmnet": in_r("glmnet", f"glmnet(X, y, lambda = l1, standardize = FALSE, thresh = {thresh},"
                                 " type.gaussian = 'naive')")}


WORKLOADS = {
    "huber_small": huber("rlm statsmodels"),
    "huber_mid": huber("rlm statsmodels", skglm_tol=1e-2),
    "huber_tall": huber("rlm"),
    "huber_wide": huber("", tol=1e-4),
    "mm_small": mm("lmrob rlm"),
    "mm_mid": mm("lmrob rlm"),
    "mm_large": mm("lmrob"),
    "l1huber_tall": ("huber", {"skglm": skglm_descent(huber_loss, 1e-3)}),
    "l1huber_wide": ("huber", {"skglm": skglm_descent(huber_loss, 1e-6)}),
    "lasso_tall": lasso(1e-2, 1e-5),
    "lasso_wide": lasso(1e-4, 1e-10),
    "lasso_cv": ("squared", {
        "scikit-learn": estimator(lambda p: sk.LassoCV(alphas=p.grid, cv=10, tol=1e-3, n_jobs=THREADS)),
        "glmnet": in_r("glmnet", "cv.glmnet(X, y, lambda = grid, standardize = FALSE, thresh = 1e-6)",
                       "coef(fit, s = 'lambda.min')")}),
    "lasso_elm": ("squared", {"LassoLars": estimator(lambda p: sk.LassoLars(p.l1, fit_path=False, max_iter=5000))}),
    "elm_ridge": ("squared", {"NumPy": in_python(numpy_ridge, "C", THREADS), "hpelm": in_python(hpelm_ridge, "C")}),
    "elm_huber": ("mad", {"numpy_irls": in_python(numpy_irls, "C", THREADS)}),
}


def objective(loss, problem, scale):
    """Under the MAD scale, the corner is that of a tightly converged fit. MM-estimates are judged at our `scale`."""
    corner = {"huber": C, "squared": np.inf}.get(loss)
    if loss == "mad":
        corner = huber_corner(problem.residuals(*numpy_irls(problem, tol=1e-8)))

    def value(intercept, slopes):
        r = problem.residuals(intercept, slopes)
        if loss == "bisquare":
            return np.mean(1 - (1 - np.minimum(r / (BISQUARE * scale), 1) ** 2) ** 3)
        inner = np.minimum(r, corner)
        return np.mean(inner * (r - inner / 2)) + problem.l1 * np.abs(slopes).sum() + problem.l2 / 2 * slopes @ slopes
    return value


def floors(problem):
    """The seconds of one pass over the features, and of their Gram matrix on the shorter side."""
    h = problem.features()
    b, short = np.ones(h.shape[1]), h if h.shape[0] >= h.shape[1] else h.T
    return [min(timeit.repeat(work, number=1, repeat=5)) for work in (lambda: h.T @ (h @ b), lambda: short.T @ short)]


def main(workload, folder):
    entry = json.loads((folder / "entry.json").read_text())
    table = np.load(folder / "table.npy").T
    table.tofile(folder / "table.f64")
    problem = Problem(table[:-1].T, table[-1], entry["l1"], entry["l2"], entry["layer"], folder)
    loss, tools = WORKLOADS[workload]
    least = floors(problem)
    fits = {name: run(problem) for name, run in tools.items()}
    # A cross-validated lasso is judged at the penalty that halfquad chose, by a tightly converged fit.
    if workload == "lasso_cv":
        tight = sk.Lasso(problem.l1, tol=1e-10, max_iter=10**5).fit(problem.x, problem.y)
        fits = {name: (fit[0], tight.intercept_, tight.coef_) for name, fit in fits.items()}
    value = objective(loss, problem, entry["scale"])
    ours = value(entry["intercept"], np.array(entry["coefficients"]))
    rivals = [{"name": name, "seconds": fit[0], "excess": ours / value(*fit[1:]) - 1} for name, fit in fits.items()]
    print(json.dumps({"rivals": rivals, "floors": least}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
