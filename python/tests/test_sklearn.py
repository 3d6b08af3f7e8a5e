"""The estimators and kernels, as scikit-learn and pandas use them."""

import itertools
import pickle
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted

import linsep
from linsep import (
    ForbiddenClassifier,
    Kernel,
    KernelSVC,
    Language,
    PlanarClassifier,
    SparseClassifier,
)

X, y = Language("pt:ab & !cc").sample(120, lengths=(5, 9), seed=1)
SVM = KernelSVC(Kernel("subsequence", max_length=2), cost=100.0)
ESTIMATORS = [SparseClassifier(), SVM, PlanarClassifier("parikh"), ForbiddenClassifier(2)]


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
    "names", [(0, 1), (1, -1), ("no", "yes"), (10, 9), (1.0, 2.0), ("TRUE", "FALSE")]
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
    (scratch / "test.fa").write_text(">1\naab\n>0\nbba\n", "utf-8")
    with pytest.warns(UserWarning, match="outside the alphabet"):
        model.predict(["abz"])
    with pytest.raises(linsep.Error, match="`alphabet`"):
        model.predict(linsep.read_dataset("test.fa")[0])
    assert model.score(*linsep.read_dataset("test.fa", alphabet="abc")) == 1


def test_no_setting_is_ignored():
    with pytest.raises(linsep.Error, match="`normalize`"):
        KernelSVC(Kernel("parikh", normalize=True), normalize=False).fit(X, y)
    with pytest.raises(linsep.Error, match="`normalize`"):
        PlanarClassifier(Kernel("parikh", normalize=True)).fit(X, y)
    with pytest.raises(linsep.Error, match="`budget`"):
        SparseClassifier(budget=1).fit(X, y)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
@pytest.mark.parametrize("names", [(0, 1), ("reject", "accept"), ("-", "+")])
def test_a_score_is_above_zero_just_where_the_second_class_is_predicted(estimator, names):
    model = clone(estimator).fit(X, np.array(names)[y.astype(int)])
    words = [*X, "", "cccccc", "ba"]
    is_second = model.predict(words) == model.classes_[1]
    assert 0 < is_second.sum() < len(words) or isinstance(estimator, PlanarClassifier)
    assert np.array_equal(model.decision_function(words) > 0, is_second)


def test_one_planar_language_against_the_rest():
    words = ["ab", "aabb", "aab", "aaaabb", "abb", "aabbbb"]
    fresh = ["aaabbb", "aaaaaabbb", "aaabbbbbb"]
    many = OneVsRestClassifier(PlanarClassifier("parikh"))
    assert many.fit(words, list("xxyyzz")).predict(fresh).tolist() == ["x", "y", "z"]
    assert many.fit(words[:4], list("xxyy")).predict(fresh[:2]).tolist() == ["x", "y"]


def test_an_attribute_that_a_model_lacks_is_an_attribute_error():
    spectrum = KernelSVC("spectrum", length=2).fit(X, y)
    for model in [spectrum, PlanarClassifier("parikh").fit(X, y), SparseClassifier()]:
        assert not hasattr(model, "language_")
    with pytest.raises(linsep.Error, match="subsequence"):
        _ = spectrum.language_
    assert hasattr(SparseClassifier().fit(X, y), "language_")
    assert not hasattr(SparseClassifier(), "formula_")


def test_a_loaded_model_is_a_fitted_estimator():
    SparseClassifier().fit(X, y).save("model.json")
    loaded = linsep.load_model("model.json")
    check_is_fitted(loaded)
    assert is_classifier(loaded)
    assert make_pipeline(loaded).score(X, y) == 1
    lower = FunctionTransformer(np.char.lower)
    upper = np.char.upper(X)
    assert make_pipeline(lower, FrozenEstimator(loaded)).fit(upper, y).score(upper, y) == 1
    with pytest.raises(linsep.Error, match="FrozenEstimator"):
        loaded.fit(X, y)


def test_a_loaded_model_takes_the_arguments_that_its_errors_name():
    with pytest.raises(linsep.Error, match='epsilon="none"'):
        linsep.load_model("fixtures/zeros-then-one.att")
    model = linsep.load_model("fixtures/zeros-then-one.att", epsilon="none", threads=1)
    assert model.predict(["001", "10"]).tolist() == [True, False]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_every_estimator_takes_the_limits_and_an_alphabet(estimator):
    assert linsep.Limits.__optional_keys__ | {"alphabet"} <= estimator.get_params().keys()
    limited = clone(estimator).set_params(max_states=10**6, alphabet="abcd").fit(X, y)
    assert np.array_equal(limited.predict(X), clone(estimator).fit(X, y).predict(X))


def test_the_limits_of_an_estimator_hold_for_its_language():
    with pytest.raises(linsep.LimitError, match="max_states"):
        _ = SparseClassifier(max_states=2).fit(X, y).language_.states


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_the_tags_are_true(estimator):
    def fits(labels):
        try:
            clone(estimator).fit(X, labels)
        except linsep.Error:
            return False
        return True

    tags = get_tags(estimator)
    assert tags.target_tags.required == (not fits(None))
    assert tags.classifier_tags.multi_class == fits([len(word) % 3 for word in X])


@pytest.mark.parametrize("estimator", [SparseClassifier(), SVM], ids=repr)
def test_the_held_out_figures(estimator):
    summary = clone(estimator).fit(X, y).summary_
    assert summary.counts == {"FALSE": 60, "TRUE": 60}
    assert summary.baseline == 0.5
    assert min(summary.held_out, summary.held_out_balanced, summary.held_out_auc) > 0.9


@pytest.mark.parametrize(
    "kernel",
    [
        Kernel("mismatch", length=3, mismatches=1),
        Kernel("mismatch", length=3, mismatches=1, normalize=True),
        Kernel("gapped-kmer", length=4, gaps=1, both_strands=True),
        Kernel("spectrum", length=2),
    ],
    ids=repr,
)
@pytest.mark.parametrize("odd", ["ACGNNACGT", "the quick brown fox", "acgtacgt"])
def test_a_row_does_not_depend_on_the_other_rows(kernel, odd):
    train, test = ["ACGTACGT", "TTGACCAG", "GGGTACCA"], ["ACGTTGCA", "TTGANNAG"]
    assert np.array_equal(kernel([*test, odd], train)[:2], kernel(test, train))
    assert np.array_equal(kernel(test[1:], train), kernel(test, train)[1:])


def test_n_in_dna_matches_nothing():
    words = ["ACGTAC" + "N" * 9, "GGATTG" + "N" * 9]
    assert Kernel("spectrum", length=3)(words)[0, 1] == 0
    assert Kernel("spectrum", length=3, unknown="")(words)[0, 1] == 49


def test_every_parameter_of_a_kernel_is_offered():
    names = set(linsep._native.Params.names())
    assert {field.name for field in fields(Kernel)} == names | {"name", "normalize", "tokens"}
    assert names <= KernelSVC().get_params().keys() & PlanarClassifier().get_params().keys()


@pytest.mark.parametrize("stray", ["", "R"])
def test_dna_has_no_letter_case(stray):
    upper, labels = Language("pt:has(CA)", alphabet="ACGT").sample(40, (6, 9), seed=1)
    upper[0] += stray
    masked = [word[:3] + word[3:].lower() for word in upper]
    lower = [word.lower() for word in upper]
    kernel = Kernel("spectrum", length=2)
    svm = KernelSVC(kernel, cost=10.0)
    scores = clone(svm).fit(upper, labels).decision_function(upper)
    for train, test in itertools.product([upper, masked, lower], repeat=2):
        assert np.array_equal(kernel(list(test), train), kernel(upper))
        model = clone(svm).fit(train, labels)
        assert np.allclose(model.decision_function(test), scores)
        assert np.allclose([model.decision_function([word])[0] for word in test], scores)


@pytest.mark.parametrize("estimator", [SparseClassifier(), SVM], ids=repr)
@pytest.mark.parametrize("names", [("early", "late"), ("9", "10"), (9, 10), (7, 3)])
def test_the_language_of_two_named_classes_is_the_second(estimator, names):
    model = clone(estimator).fit(X, np.array(names)[y.astype(int)])
    language = model.language_
    assert [word in language for word in X] == (model.predict(X) == model.classes_[1]).tolist()


def test_an_svm_takes_an_alphabet_without_a_kernel():
    model = KernelSVC(alphabet="abcd", tune=False).fit(X, y)
    assert model.score(X, y) > 0.9
    with pytest.raises(linsep.Error, match="`alphabet`"):
        KernelSVC(alphabet="ab", tune=False).fit(X, y)


def test_outliers_are_numbered_from_one():
    X, _ = linsep.read_dataset("fixtures/sessions.txt")
    model = PlanarClassifier("parikh", outliers=0.2).fit(X)
    assert model.summary_.outlier_lines == [8, 15]
    with pytest.raises(linsep.Error, match="`outliers` is a share"):
        PlanarClassifier("parikh", outliers=5).fit(X)


def test_constraints_have_their_counts():
    X, _ = linsep.read_dataset("fixtures/lexicon.txt")
    model = ForbiddenClassifier(2, tier=["e", "i", "o", "u"], exceptions=True).fit(X)
    assert len(model.summary_.constraints) == 8
    for constraint in model.summary_.constraints:
        first, second = constraint.feature
        assert (first in "ei") != (second in "ei")
        assert constraint.observed == sum(second in word.partition(first)[2] for word in X)


def test_sample_weight_and_support_are_those_of_svc():
    X, y = Language("pt:ab & !cc").sample(60, lengths=(5, 9), seed=1)
    weights = np.arange(60) % 4
    kernel = Kernel("spectrum", length=3, normalize=True)
    ours = KernelSVC(kernel, cost=2, tune=False).fit(X, y, sample_weight=weights)

    kept = np.flatnonzero(weights)
    matrix = kernel(X, X)[:, kept]
    theirs = SVC(kernel="precomputed", C=2, tol=1e-6)
    theirs.fit(matrix[kept], np.array(y)[kept], sample_weight=weights[kept])
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(matrix), abs=0.01)
    assert ours.support_.tolist() == sorted(kept[theirs.support_])
    assert ours.summary_.support_vectors == len(ours.support_)
    assert pickle.loads(pickle.dumps(ours)).support_.tolist() == ours.support_.tolist()


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1, 1], "4 examples but 3 weights"),
        ([1, -1, 1, 1], "is -1"),
        ([1, float("nan"), 1, 1], "is NaN"),
        ([1, 1, 0, 0], "two classes"),
        ([0, 0, 0, 0], "two classes"),
        ([[1, 1], [1, 1]], "one number for each"),
        (["a", "b", "c", "d"], "must hold numbers"),
    ],
)
def test_bad_sample_weights_are_refused(weights, cause):
    with pytest.raises(linsep.Error, match=cause):
        KernelSVC().fit(["ab", "aab", "ba", "bba"], [1, 1, 0, 0], sample_weight=weights)


def overlapping(labels, lead):
    """Words in which the letter that the label picks is `lead` times as likely."""
    random = np.random.default_rng(1)
    odds = [np.array([lead, 1, 1]), np.array([1, lead, 1])]
    return ["".join(random.choice(list("abc"), 20, p=odds[y] / (lead + 2))) for y in labels]


def by_letters():
    return KernelSVC("spectrum", length=1, normalize=True)


def test_probabilities_under_weights_are_those_under_copies():
    y = np.arange(400) % 2
    X, weights = np.array(overlapping(y, 1.2)), 1 + 3 * y
    weighted = by_letters().fit(X, y, sample_weight=weights)
    copied = by_letters().fit(X.repeat(weights), y.repeat(weights))
    means = [model.predict_proba(X)[:, 1].mean() for model in (weighted, copied)]
    assert means[0] == pytest.approx(means[1], abs=0.05)


def test_equal_weights_change_nothing():
    y = (np.arange(200) % 20 == 0).astype(int)
    X = overlapping(y, 1.8)
    plain, ones = (by_letters().fit(X, y, sample_weight=w) for w in (None, np.ones(200)))
    assert ones.summary_.balance
    assert ones.predict_proba(X).tolist() == plain.predict_proba(X).tolist()


def test_one_huge_weight_does_not_spoil_the_costs():
    y = np.arange(200) % 2
    X = ["a" * 20, *overlapping(y[1:], 3)]
    weights = [1e9] + [1] * 199
    assert by_letters().fit(X, y, sample_weight=weights).score(X, y) > 0.9


def test_a_class_without_weight_is_refused():
    with pytest.raises(linsep.Error, match="class z has the weight 0"):
        by_letters().fit(["a", "b", "c"], ["x", "y", "z"], sample_weight=[1, 1, 0])
