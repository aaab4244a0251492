"""Judges sets of columns by scikit-learn's random forest, on rows that had no part in them.

A line of standard input is a split, as JSON: see studies/selection.js. A line of output has the skill
of each of its sets, of LightGBM's top 5 and 10 by gain, and of all the columns. It has them for
the default forest, and then for one with 5 rows a leaf, which overfits a few columns less.
"""

import functools
import json
import sys

import lightgbm
import numpy
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor


def judge(columns, labels, target, classes, training, sets):
    x = numpy.array(columns, dtype=float).T
    y = numpy.array(target)
    truth = numpy.eye(classes)[y] if classes else y[:, None]
    constant_error = ((truth[training:] - truth[:training].mean(axis=0)) ** 2).sum()

    @functools.cache
    def skill(chosen, leaf):
        """The percentage of a constant guess's squared error that the forest removes."""
        if not chosen:
            return 0
        kind = RandomForestClassifier if classes else RandomForestRegressor
        forest = kind(min_samples_leaf=leaf, random_state=1)
        forest.fit(x[:training, chosen], y[:training])
        guess = numpy.zeros_like(truth[training:], dtype=float)
        if classes:
            guess[:, forest.classes_] = forest.predict_proba(x[training:, chosen])
        else:
            guess[:, 0] = forest.predict(x[training:, chosen])
        return 100 * (1 - ((truth[training:] - guess) ** 2).sum() / constant_error)

    booster = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
    model = booster(importance_type="gain", n_jobs=1, verbose=-1)
    model.fit(x[:training], y[:training], categorical_feature=labels)
    by_gain = numpy.argsort(-model.feature_importances_, kind="stable").tolist()
    sets |= {"lightgbm5": by_gain[:5], "lightgbm10": by_gain[:10], "all": by_gain}
    return [
        {name: skill(tuple(sorted(chosen)), leaf) for name, chosen in sets.items()}
        for leaf in (1, 5)
    ]


for line in sys.stdin:
    print(json.dumps(judge(**json.loads(line))))
