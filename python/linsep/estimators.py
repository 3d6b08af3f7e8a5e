"""The four learners, as scikit-learn estimators.

Their parameters are the flags of `verify learn`, and the keys of `Limits`.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linsep import _native
from linsep._limits import Progress
from linsep.data import Items, listed
from linsep.fitted import Classifier
from linsep.kernel import Kernel
from linsep.results import Summary


def _classes(labels: list[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The sorted classes, and the position of each label among them."""
    for position, label in enumerate(labels):
        is_nan = isinstance(label, float | np.floating) and np.isnan(label)
        if label is None or is_nan or type(label).__name__ == "NAType":
            raise _native.Error(f"y[{position}] is {label!r}; leave out examples without a label")
    array = np.asarray(labels)
    if array.ndim != 1:
        raise _native.Error("y must have one label for each item")
    return np.unique(array, return_inverse=True)


@dataclass(kw_only=True, eq=False, repr=False)
class _Learner(Classifier):
    _method: ClassVar[str]
    _needs_negatives: ClassVar[bool] = True

    tokens: bool = False
    seed: int = 1
    budget: int | None = None
    max_memory: int | None = None
    threads: int | None = None
    progress: Progress = None

    def fit(self, X: Items, y: ArrayLike | None = None) -> Self:
        """Learn from X and its labels, which may be of any kind. `summary_` tells how it went."""
        if self._method == "sparse" and self.budget is not None:
            raise _native.Error("the sparse learner bounds its own work, and takes no `budget`")
        classes, labels = self._labels(y)
        model, summary = _native.Model.fit(listed("X", X), labels, self._options(), self._limits())
        self._adopt(model, classes)
        self.summary_ = Summary(summary)
        return self

    def _options(self) -> dict[str, Any]:
        options = {**vars(self), "method": self._method}
        if isinstance(kernel := options.get("kernel"), Kernel):
            for name, value in kernel.params.items():
                if options.get(name) is not self._defaults().get(name) and options[name] != value:
                    raise _native.Error(f"`{name}` has one value in `kernel` and another beside it")
                options[name] = value
            options["kernel"] = kernel.name
        return options

    def _labels(self, y: ArrayLike | None) -> tuple[NDArray[Any], list[Any] | None]:
        """`classes_`, and the labels as the model file has them: Booleans, or else names."""
        if y is None:
            return np.array([False, True]), None
        classes, positions = _classes(listed("y", y))
        values = classes.tolist()
        if values == [1]:
            return np.array([0, 1], dtype=classes.dtype), [True] * len(positions)
        if values in ([0, 1], [-1, 1]) or (len(values) == 2 and not self._needs_negatives):
            return classes, (positions == 1).tolist()
        return classes, np.array([str(value) for value in values])[positions].tolist()


@dataclass(kw_only=True, eq=False, repr=False)
class SparseClassifier(_Learner):
    """A short rule that a person can read, in time about linear in the examples.

    >>> from linsep import Language
    >>> X, y = Language("pt:ab & !cc").sample(200, lengths=(5, 9))
    >>> model = SparseClassifier().fit(X, y)
    >>> model.formula_, model.language_ == Language("pt:ab & !cc")
    ('ab & !cc', True)
    """

    _method = "sparse"

    features: Literal["subsequences", "factors"] | None = None
    alphabet: str | Iterable[str] | None = None

    @property
    def formula_(self) -> str | None:
        """The rule in `pt:` syntax, unless it is long or a weighted list. `summary_` shows those."""
        self._fitted()
        return self.summary_.formula


@dataclass(eq=False, repr=False)
class _KernelLearner(_Learner):
    kernel: Kernel | str | None = None
    _: KW_ONLY
    length: int | None = None
    max_length: int | None = None
    gaps: int | None = None
    mismatches: int | None = None
    lam: float | Fraction | str | None = None
    min_levels: int | None = None
    max_levels: int | None = None
    mark: bool = False
    both_strands: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class KernelSVC(_KernelLearner):
    """A support vector machine, in time at most quadratic in the examples.

    `kernel` is a `Kernel` or a name. Whatever is left out, the kernel included, is chosen by
    cross-validation, and `summary_` says how. `cost` is C.

    >>> X = ["aab", "abb", "aaab", "bba", "baa", "bbba"]
    >>> model = KernelSVC("spectrum", length=2).fit(X, ["up"] * 3 + ["down"] * 3)
    >>> model.predict(["aaabb", "bbbaa"]).tolist()
    ['up', 'down']
    """

    _method = "svm"

    cost: float | None = None
    normalize: bool | None = None
    bias: bool | None = None
    balance: bool | None = None
    idf: bool | None = None
    tune: bool = True


@dataclass(eq=False, repr=False)
class PlanarClassifier(_KernelLearner):
    """The affine hull of the positive examples under a kernel, exactly.

    Without y all examples are positive; with it, those of `classes_[1]` are.

    >>> model = PlanarClassifier("parikh").fit(["ab", "aabb"])
    >>> model.predict(["baab", "a"]).tolist(), model.exact_scores(["a"])
    ([True, False], [Fraction(1, 2)])
    """

    _method = "planar"
    _needs_negatives = False


@dataclass(eq=False, repr=False)
class ForbiddenClassifier(_Learner):
    """Forbids the subsequences of up to `length` letters that no positive example has.

    >>> ForbiddenClassifier(2).fit(["aabb"]).summary_.forbidden
    [['b', 'a']]
    """

    _method = "forbidden"
    _needs_negatives = False

    length: int | None = None
    _: KW_ONLY
    alphabet: str | Iterable[str] | None = None
