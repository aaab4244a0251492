"""Scores columns by scikit-learn's F test, its mutual information and a random forest.

A line of standard input is a table, as JSON: see bench/studies/ranking.js. A line of output has
each method's scores of its columns.
"""

import json
import sys
import warnings

import numpy
from sklearn import ensemble, feature_selection, impute

warnings.simplefilter("ignore")


def scores(columns, are_labels, target, is_numeric):
    x = impute.SimpleImputer(strategy="median", keep_empty_features=True).fit_transform(
        numpy.array(columns, dtype=float).T
    )
    target = numpy.array(target)
    if is_numeric:
        test, mutual = feature_selection.f_regression, feature_selection.mutual_info_regression
        forest = ensemble.RandomForestRegressor(random_state=1)
    else:
        test, mutual = feature_selection.f_classif, feature_selection.mutual_info_classif
        forest = ensemble.RandomForestClassifier(random_state=1)
    return [
        numpy.nan_to_num(test(x, target)[0]).tolist(),
        mutual(x, target, discrete_features=numpy.array(are_labels), random_state=1).tolist(),
        forest.fit(x, target).feature_importances_.tolist(),
    ]


for line in sys.stdin:
    print(json.dumps(scores(**json.loads(line))))
