"""Probabilities and explanations."""

import pickle
import random

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from linsep import (
    Error,
    ForbiddenClassifier,
    KernelSVC,
    PlanarClassifier,
    SparseClassifier,
    load_model,
)

LEARNERS = [SparseClassifier, lambda: KernelSVC("spectrum", length=2, cost=3.0, normalize=True)]
# The model orders 10 before 2, as text, and `classes_` does not.
LABELS = [[False, True], ["up", "down"], [10, 2, 3]]


def marked_words(labels, count=90):
    """Random words, each with a pair of letters that tells its label."""
    source = random.Random(1)
    kinds = [at % len(labels) for at in range(count)]
    words = ["".join(source.choices("abc", k=6)) + "xyz"[kind] * 2 for kind in kinds]
    return words, [labels[kind] for kind in kinds]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("learner", LEARNERS)
def test_probabilities_are_in_the_order_of_the_classes(learner, labels):
    X, y = marked_words(labels)
    model = learner().fit(X, y)
    probabilities = model.predict_proba(X)
    assert np.allclose(probabilities.sum(axis=1), 1)
    assert model.classes_[probabilities.argmax(axis=1)].tolist() == y
    assert np.allclose(pickle.loads(pickle.dumps(model)).predict_proba(X), probabilities)
    assert model.evaluate(X, y).log_loss < 0.3
    assert model.predict_proba([]).shape == (0, len(labels))


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("learner", LEARNERS)
def test_the_parts_add_up_to_the_score(learner, labels):
    X, y = marked_words(labels)
    model = learner().fit(X, y)
    for word, label, explanation in zip(X, y, model.explain(X[:6]), strict=False):
        if explanation.terms is None:
            assert len(explanation.by_letter) == len(word)
            total = sum(explanation.by_letter) + explanation.bias
            assert total == pytest.approx(explanation.score)
        else:
            assert sum(term.weight for term in explanation.terms) == explanation.score
        assert explanation.speaks_for == (True if isinstance(label, bool) else label)


def test_scikit_learn_can_score_the_probabilities():
    X, y = marked_words(["up", "down"])
    losses = cross_val_score(
        SparseClassifier(), X, y, scoring="neg_log_loss", cv=2, error_score="raise"
    )
    assert (losses > -0.3).all()


def test_a_model_without_a_calibration_lacks_the_method():
    stored = load_model("fixtures/sample-rule.json")
    with pytest.raises(Error, match="no calibration"):
        stored.predict_proba(["ab"])
    for model in (stored, PlanarClassifier("parikh"), ForbiddenClassifier(2)):
        assert not hasattr(model, "predict_proba")


def test_other_kernels_refuse_to_explain():
    model = KernelSVC("subsequence", max_length=2).fit(["ab", "ba"], [True, False])
    with pytest.raises(Error, match="kernel subsequence cannot explain"):
        model.explain(["ab"])
