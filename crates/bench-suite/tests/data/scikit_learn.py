"""Writes scikit_learn.json: scikit-learn's predictions for the tests of the comparison methods.

Each table's inputs are mapped to [-1, 1]. Every fourth row is a query, and the others are trained on.
Queries are shifted by 1e-4, so that none lies on a tree's threshold, where rounding would pick the side.
"""

import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Lars, Lasso, LinearRegression, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, minmax_scale
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

HERE = Path(__file__).resolve().parent
INPUTS = {"sparse": 12, "stackloss": 3, "hbk": 3}
TREES = 2000


def answers(table, inputs):
    values = np.loadtxt(HERE.parents[3] / "data/reference" / f"{table}.csv", delimiter=",", skiprows=1)
    features, targets = minmax_scale(values[:, :inputs], (-1, 1)), values[:, inputs]
    asked = np.arange(len(values)) % 4 == 0
    x, y, queries = features[~asked], targets[~asked], features[asked] + 1e-4

    def predictions(model):
        return model.fit(x, y).predict(queries)

    largest = np.abs(x.T @ (y - y.mean())).max() / len(y)
    for share in [1, 0.5, 2**-4, 2**-10]:
        yield "lasso", [share], predictions(Lasso(share * largest, tol=1e-14, max_iter=10**6)), None

    for steps in range(1, inputs + 1):
        yield "lars", [steps], predictions(make_pipeline(StandardScaler(), Lars(n_nonzero_coefs=steps))), None

    unit = np.median(np.abs(y - np.median(y))) / 0.6744897501960817
    for gamma in [0.1, 2.5]:
        for cost in [0.1, 1, 10]:
            svr = SVR(gamma=gamma, C=cost * unit, epsilon=0.1 * unit, tol=1e-9)
            yield "svr", [gamma, cost], predictions(svr), None

    def local(query, bandwidth):
        weights = np.exp(-((x - query) ** 2).sum(axis=1) / (2 * bandwidth**2))
        return Ridge(1e-6, solver="svd").fit(x, y, weights / weights.sum()).predict([query])[0]

    for bandwidth in [4, 0.5, 0.125]:
        yield "lwlr", [bandwidth], [local(query, bandwidth) for query in queries], None

    yield "ller", [1], predictions(LinearRegression()), None

    # The last value is the standard deviation of one tree's prediction.
    forest = RandomForestRegressor(TREES, max_samples=0.8, random_state=0).fit(x, y)
    each = [tree.predict(queries) for tree in forest.estimators_]
    yield "forest", [0.1], np.mean(each, axis=0), np.std(each, axis=0)

    # That forest counts a row drawn twice as one towards a leaf's size, so larger leaves are bagged here.
    samples = np.random.default_rng(0).integers(len(y), size=(TREES, round(0.8 * len(y))))
    tree = DecisionTreeRegressor(min_samples_leaf=round(0.2 * len(y)), random_state=np.random.RandomState(0))
    each = [tree.fit(x[rows], y[rows]).predict(queries) for rows in samples]
    yield "forest", [20], np.mean(each, axis=0), np.std(each, axis=0)

    # Optimisers end at different weights, so each query gets the median over 21 starts.
    settings = dict(hidden_layer_sizes=[1], activation="tanh", solver="lbfgs", max_iter=5000)
    networks = (MLPRegressor(**settings, random_state=seed) for seed in range(21))
    each = [network.fit(x, y / y.std()).predict(queries) * y.std() for network in networks]
    yield "network", [1], np.median(each, axis=0), None


def rounded(values):
    return None if values is None else [float(f"{value:.10g}") for value in values]


lines = [
    json.dumps(dict(table=table, method=method, setting=setting, predictions=rounded(mean), sd=rounded(sd)))
    for table, inputs in INPUTS.items()
    for method, setting, mean, sd in answers(table, inputs)
]
body = ",\n".join(lines)
(HERE / "scikit_learn.json").write_text(f'{{"tool": "scikit-learn {sklearn.__version__}", "answers": [\n{body}\n]}}\n')
