"""The estimators and kernels, as scikit-learn and pandas use them."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

import linsep
from linsep import Kernel, KernelSVC, Language, PlanarClassifier, SparseClassifier

X, y = Language("pt:ab & !cc").sample(120, lengths=(5, 9))
SVM = KernelSVC(Kernel("subsequence", max_length=2), cost=100.0)


@pytest.mark.parametrize("estimator", [SparseClassifier(), SVM, SVC(kernel=SVM.kernel)], ids=repr)
def test_cross_validation_in_several_jobs(estimator):
    assert is_classifier(estimator)
    scores = cross_val_score(
        estimator, X, y, cv=3, n_jobs=2, scoring="roc_auc", error_score="raise"
    )
    assert scores.min() > 0.95


def test_a_search_over_a_pipeline():
    lower = FunctionTransformer(np.char.lower)
    grid = {"kernelsvc__max_length": [1, 2]}
    search = GridSearchCV(make_pipeline(lower, KernelSVC("subsequence")), grid, cv=3, n_jobs=2)
    search.fit(np.char.upper(X), y)
    assert search.best_params_ == {"kernelsvc__max_length": 2}
    assert search.score(X, y) == 1


@pytest.mark.parametrize(
    "estimator", [SparseClassifier(), SVM, PlanarClassifier("parikh")], ids=repr
)
def test_clones_and_pickles(estimator):
    fitted = clone(estimator).fit(X, y)
    copy = pickle.loads(pickle.dumps(fitted))
    assert np.array_equal(copy.decision_function(X), fitted.decision_function(X))
    assert str(copy.summary_) == str(fitted.summary_)
    assert clone(fitted).get_params() == estimator.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).predict(X)


@pytest.mark.parametrize("estimator", [SparseClassifier(), SVM], ids=repr)
@pytest.mark.parametrize(
    "names", [(0, 1), (1, -1), ("no", "yes"), (10, 9), (0.5, 2.5), ("TRUE", "FALSE")]
)
def test_two_labels_of_any_kind(estimator, names):
    labels = np.array(names)[y.astype(int)]
    model = clone(estimator).fit(X, labels)
    assert model.classes_.tolist() == sorted(names)
    assert np.array_equal(model.predict(X), labels)
    assert roc_auc_score(labels == max(names), model.decision_function(X)) == pytest.approx(1)
    assert model.evaluate(X, labels).accuracy == 1


@pytest.mark.parametrize("estimator", [SparseClassifier(), SVM], ids=repr)
def test_the_columns_of_many_classes_follow_classes_(estimator):
    labels = np.array([10 if "c" in word else 2 if "bb" in word else 33 for word in X])
    model = clone(estimator).fit(X, labels)
    assert model.classes_.tolist() == [2, 10, 33]
    assert np.array_equal(
        model.classes_[model.decision_function(X).argmax(axis=1)], model.predict(X)
    )
    assert model.score(X, labels) > 0.8


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        np.array,
        pd.Series,
        lambda words: pd.Series(words, dtype="string", index=range(len(words), 0, -1)),
        lambda words: pd.DataFrame({"word": words}),
        lambda words: [list(word) for word in words],
        lambda words: pd.Series([tuple(word) for word in words]),
        lambda words: [np.array([ord(letter) for letter in word]) for word in words],
    ],
)
def test_every_form_of_input(form):
    assert np.array_equal(SVM.kernel(form(X)), SVM.kernel(X))
    assert SparseClassifier().fit(form(X), pd.Series(y)).score(form(X), y) == 1


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_missing_values_are_named(missing):
    with pytest.raises(TypeError, match=r"X\[1\]"):
        SparseClassifier().fit(pd.Series(["a", missing], dtype=object), [0, 1])
    with pytest.raises(linsep.Error, match=r"y\[1\]"):
        SparseClassifier().fit(["a", "b"], ["yes", missing])


def test_scikit_learn_is_not_needed():
    program = """
import sys
sys.modules["sklearn"] = sys.modules["pandas"] = None
import linsep
assert linsep.SparseClassifier().fit(["ab", "ba"], [1, 0]).score(["ab", "ba"], [1, 0]) == 1
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("names", [(-1, 1), (7, 12)])
def test_a_loaded_model_is_scored_on_the_labels_that_it_learned(names):
    labels = np.array(names)[y.astype(int)]
    SparseClassifier().fit(X, labels).save("model.json")
    loaded = linsep.load_model("model.json")
    assert loaded.score(X, labels) == loaded.evaluate(X, labels).accuracy == 1


def test_words_are_spelt_as_the_command_takes_them(scratch):
    model = SparseClassifier().fit([list(word) for word in X], y)
    assert model.score(X, y) == model.score([" ".join(word) for word in X], y) == 1
    (scratch / "test.fa").write_text(">1\naab\n>0\nbba\n")
    with pytest.warns(UserWarning, match="outside the alphabet"):
        model.predict(linsep.read_dataset("test.fa")[0])
    assert model.score(*linsep.read_dataset("test.fa", alphabet="abc")) == 1


def test_no_setting_is_ignored():
    with pytest.raises(linsep.Error, match="`normalize`"):
        KernelSVC(Kernel("parikh", normalize=True), normalize=False).fit(X, y)
    with pytest.raises(linsep.Error, match="`budget`"):
        SparseClassifier(budget=1).fit(X, y)
