"""Labels mean to an estimator what they mean to the command."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import linsep
from linsep import ForbiddenClassifier, KernelSVC, Language, PlanarClassifier, SparseClassifier

X, y = Language("pt:!ba", alphabet="ab").sample(60, lengths=(2, 9), seed=1)
FROM_POSITIVES = [ForbiddenClassifier(2), PlanarClassifier("subsequence", max_length=2)]
ESTIMATORS = [SparseClassifier(), KernelSVC("subsequence", max_length=2, cost=100.0)]
ESTIMATORS += FROM_POSITIVES

every_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)


def spelt(false, true):
    return np.where(y, true, false)


def file_of(model, scratch):
    model.save("model.json")
    return (scratch / "model.json").read_text("utf-8")


@every_estimator
@pytest.mark.parametrize(
    "names",
    [("reject", "accept"), ("-", "+"), ("out", "in"), ("no", "yes"), ("0", "1"), (-1.0, 1.0)],
)
def test_boolean_labels_give_the_model_that_booleans_give(estimator, names, scratch):
    labels = spelt(*names)
    model, plain = clone(estimator).fit(X, labels), clone(estimator).fit(X, y)
    assert file_of(model, scratch) == file_of(plain, scratch)
    assert model.classes_.tolist() == sorted(names)
    assert np.array_equal(model.predict(X), labels)
    assert model.score(X, labels) == linsep.load_model("model.json").score(X, labels) == 1


@pytest.mark.parametrize("estimator", FROM_POSITIVES, ids=repr)
@pytest.mark.parametrize("label", ["accept", "+", 1, True])
def test_every_label_may_be_positive(estimator, label):
    model = clone(estimator).fit(["ab", "aabb"], [label] * 2)
    assert model.predict(["ab", "ba"]).tolist() == [True, False]
    assert model.score(["ab", "ba"], [label] * 2) == 0.5


def test_distances_keep_their_sign_whichever_label_sorts_first():
    model = PlanarClassifier("parikh").fit(["ab", "aabb", "a"], ["accept", "accept", "reject"])
    assert model.exact_scores(["a"]) == [Fraction(1, 2)]


@pytest.mark.parametrize("estimator", FROM_POSITIVES, ids=repr)
@pytest.mark.parametrize("names", [("ungrammatical", "grammatical"), (2, 1)])
def test_the_positive_label_is_never_guessed(estimator, names):
    with pytest.raises(linsep.Error, match="`positive`"):
        clone(estimator).fit(X, spelt(*names))


@every_estimator
@pytest.mark.parametrize("names", [("ungrammatical", "grammatical"), (2, 1), (1, 0)])
def test_positive_names_the_true_label(estimator, names, scratch):
    labels = spelt(*names)
    model = clone(estimator).set_params(positive=names[1]).fit(X, labels)
    assert file_of(model, scratch) == file_of(clone(estimator).fit(X, y), scratch)
    assert np.array_equal(model.predict(X), labels)
    assert model.score(X, labels) == model.evaluate(X, labels).accuracy == 1


@every_estimator
def test_positive_sets_one_class_against_the_rest(estimator):
    labels = [
        ("good" if truth else "long" if len(w) > 5 else "short")
        for w, truth in zip(X, y, strict=True)
    ]
    model = clone(estimator).set_params(positive="good").fit(X, labels)
    assert np.array_equal(model.predict(X), y)
    assert model.score(X, labels) == model.score(X, y) == 1
    with pytest.raises(linsep.Error, match="no such label"):
        clone(estimator).set_params(positive="god").fit(X, labels)


def test_positive_for_a_loaded_model_and_a_file(scratch):
    labels = spelt("illegal", "legal")
    with pytest.raises(linsep.Error, match="`positive`"):
        linsep.load_model("pt:!ba").score(X, labels)
    assert linsep.load_model("pt:!ba", positive="legal").score(X, labels) == 1
    assert linsep.load_model("pt:!ba").evaluate(X, labels, positive="legal").accuracy == 1
    with pytest.raises(linsep.Error, match="no such label"):
        linsep.load_model("pt:!ba").evaluate(X, labels, positive="legl")

    pd.DataFrame({"word": X, "label": labels}).to_csv("legal.csv", index=False)
    assert np.array_equal(linsep.read_dataset("legal.csv", positive="legal")[1], y)


def test_three_signs_are_three_classes():
    words, labels = ["a", "aa", "b", "bb", "c", "cc"], list("++--00")
    assert SparseClassifier().fit(words, labels).classes_.tolist() == ["+", "-", "0"]


def test_two_spellings_of_true_are_refused():
    with pytest.raises(linsep.Error, match="'YES' and 'yes'"):
        SparseClassifier().fit(["a", "aa", "b"], ["yes", "YES", "no"])


@every_estimator
@pytest.mark.parametrize("labels", [y, y.astype(int), y.astype(float), spelt("no", "yes")])
def test_labels_may_be_a_table_of_one_column(estimator, labels):
    for table in [pd.DataFrame({"label": labels}), labels[:, None], labels[:, None].tolist()]:
        model = clone(estimator).fit(X, table)
        assert model.score(X, table) == model.evaluate(X, table).accuracy == 1


@every_estimator
@pytest.mark.parametrize(
    "number", [0.5, np.float32(2.5), Fraction(1, 3), Decimal("0.1"), np.inf, "0.5"]
)
def test_numbers_with_fractions_are_not_classes(estimator, number):
    with pytest.raises(linsep.Error, match="Regression"):
        clone(estimator).fit(["a", "b"], [1, number])


def test_measurements_in_a_file_are_floats(scratch):
    (scratch / "measured.csv").write_text("word,label\nab,0.5\nba,2\nbb,-1.25\naa,?\n", "utf-8")
    words, numbers = linsep.read_dataset("measured.csv")
    assert np.array_equal(numbers, [0.5, 2, -1.25, np.nan], equal_nan=True)
    with pytest.raises(linsep.Error, match="Regression"):
        SparseClassifier().fit(words[:3], numbers[:3])
