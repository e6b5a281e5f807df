"""scikit-learn's four regressors on the splits of `cargo xtask measure elm-accuracy`, which runs this file.

Each argument is a JSON file with `train_x` and `test_x` (row after row) and `train_y`. Each regressor's
predictions for the test rows are written beside it, as NAME.peers.
"""
import json
import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import HuberRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

warnings.simplefilter("ignore", ConvergenceWarning)
for path in map(Path, sys.argv[1:]):
    split = json.loads(path.read_text())
    y = np.array(split["train_y"])
    x = np.reshape(split["train_x"], (len(y), -1))
    test = np.reshape(split["test_x"], (-1, x.shape[1]))
    median = np.median(y)
    mad = 1.4826 * np.median(np.abs(y - median)) or 1.0
    peers = [
        HistGradientBoostingRegressor(loss="absolute_error", random_state=0),
        RandomForestRegressor(50, random_state=0),
        make_pipeline(StandardScaler(), SVR()),
        make_pipeline(StandardScaler(), HuberRegressor()),
    ]
    predictions = [median + mad * peer.fit(x, (y - median) / mad).predict(test) for peer in peers]
    path.with_suffix(".peers").write_text(json.dumps([values.tolist() for values in predictions]))
