"""A `Kernel` as a parameter that scikit-learn can clone and search over."""

import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC, SVR

import linsep
from linsep import Kernel, KernelSVC, Language

X, y = Language("pt:has(abc)", alphabet="abc").sample(150, lengths=(8, 12), seed=1)


@pytest.mark.parametrize("learner", [KernelSVC, SVC, SVR])
def test_a_grid_finds_the_length_of_the_factor(learner):
    kernel = Kernel("spectrum", length=1)
    search = GridSearchCV(learner(kernel=kernel), {"kernel__length": [1, 3]}, error_score="raise")
    search.fit(X, [int(label) for label in y])
    assert search.best_estimator_.kernel == Kernel("spectrum", length=3)
    assert kernel.length == 1


def test_a_clone_is_equal_and_apart():
    kernel = Kernel("mismatch", length=3, mismatches=1, alphabet=["a", "b", "c"])
    other = clone(kernel)
    assert other == kernel
    assert other.set_params(mismatches=0).exact("abc", "abc") == 1
    assert kernel.exact("abc", "abc") == 7


def test_a_refused_change_leaves_the_kernel_as_it_was():
    kernel = Kernel("spectrum", length=2)
    for change in ({"lam": 0.5}, {"lenght": 3}):
        with pytest.raises(linsep.Error, match=next(iter(change))):
            kernel.set_params(**change)
    assert kernel == Kernel("spectrum", length=2)


def test_a_kernel_given_by_name_has_no_parameters_of_its_own():
    with pytest.raises(linsep.Error, match="needs a Kernel"):
        KernelSVC("spectrum").set_params(kernel__length=3)
