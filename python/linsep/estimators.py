"""The four learners, as scikit-learn estimators.

Their parameters are the flags of `verify learn`, and the keys of `Limits`.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from linsep import _native
from linsep._labels import encode
from linsep._limits import split_limits
from linsep.data import Items, listed
from linsep.fitted import Classifier
from linsep.kernel import Kernel, take_params
from linsep.results import Summary


def _listed_weights(sample_weight: ArrayLike) -> list[float]:
    try:
        weights = np.asarray(sample_weight, dtype=float)
    except (TypeError, ValueError):
        raise _native.Error("`sample_weight` must hold numbers") from None
    if weights.ndim != 1:
        raise _native.Error("`sample_weight` must have one number for each item of X")
    listed_weights: list[float] = weights.tolist()
    return listed_weights


@dataclass(kw_only=True, eq=False, repr=False)
class _Learner(Classifier):
    tokens: bool = False
    alphabet: str | Iterable[str] | None = None
    seed: int = 1

    def fit(self, X: Items, y: ArrayLike | None = None) -> Self:
        """Learn from X and its labels. `summary_` tells how it went."""
        self._learn(X, y, None)
        return self

    def _learn(self, X: Items, y: ArrayLike | None, weights: list[float] | None) -> list[int]:
        """Fit, and return the positions of the support vectors, if the method has any."""
        limits, settings = split_limits(self._settings())
        encoding = encode(y, settings.pop("positive"))
        common = {name: settings.pop(name) for name in ("tokens", "alphabet", "seed")}
        method = self._method(settings, common["tokens"])
        if self._learns_from_positives and encoding.true_position is None:
            raise _native.Error(
                f"{type(self).__name__} learns from the positive examples, and the labels in y "
                f"do not say which those are; give `positive`, such as "
                f"positive={encoding.classes.tolist()[0]!r}"
            )
        model, summary, support = _native.learn(
            method, listed("X", X), encoding.labels, weights, limits, **common
        )
        self._adopt(model, encoding.classes, encoding.true_position)
        self.summary_ = Summary(summary)
        return support

    def _settings(self) -> dict[str, Any]:
        return self.get_params(deep=False)

    def _method(self, settings: dict[str, Any], tokens: bool) -> _native.Method:
        """Its method, from the settings that not every method has."""
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = not self._learns_from_positives
        tags.classifier_tags.multi_class = not self._learns_from_positives
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class SparseClassifier(_Learner):
    """A short rule that a person can read, in time about linear in the examples.

    >>> from linsep import Language
    >>> X, y = Language("pt:ab & !cc").sample(200, lengths=(5, 9), seed=1)
    >>> model = SparseClassifier().fit(X, y)
    >>> model.formula_, model.language_ == Language("pt:ab & !cc")
    ('ab & !cc', True)

    A rule on a `tier` sees only those letters of a word. Without `tier` or `features`, a tier is
    searched for, and taken if the rule is then shorter or better.
    """

    features: Literal["subsequences", "factors"] | None = None
    tier: str | Iterable[str] | None = None

    def _method(self, settings: dict[str, Any], tokens: bool) -> _native.Method:
        if self.budget is not None:
            raise _native.Error("the sparse learner bounds its own work, and takes no `budget`")
        return _native.Method.sparse(tokens, **settings)

    @property
    def formula_(self) -> str | None:
        """The rule in `pt:` syntax, unless it is long or a weighted list. `summary_` shows those."""
        self._fitted()
        return self.summary_.formula

    @property
    def tier_(self) -> list[str] | None:
        """The letters of the tier that was given or found, if there is one."""
        self._fitted()
        return self.summary_.tier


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
    unknown: str | Iterable[str] | None = None

    def _settings(self) -> dict[str, Any]:
        """Its parameters, with a `Kernel` replaced by that kernel's name and parameters."""
        settings = self.get_params(deep=False)
        if not isinstance(self.kernel, Kernel):
            return settings
        defaults = self._defaults()
        for name, value in self.kernel.params.items():
            is_given = settings.get(name) is not defaults.get(name)
            if is_given and settings[name] != value:
                raise _native.Error(f"`{name}` has one value in `kernel` and another beside it")
            settings[name] = value
        return settings | {"kernel": self.kernel.name}


@dataclass(kw_only=True, eq=False, repr=False)
class KernelSVC(_KernelLearner):
    """A support vector machine, in time linear or quadratic in the examples, by its kernel.

    `kernel` is a `Kernel` or a name. Whatever is left out, the kernel included, is chosen by
    cross-validation, and `summary_` says how. `cost` is C.

    >>> X = ["aab", "abb", "aaab", "bba", "baa", "bbba"]
    >>> model = KernelSVC("spectrum", length=2).fit(X, ["up"] * 3 + ["down"] * 3)
    >>> model.predict(["aaabb", "bbbaa"]).tolist()
    ['up', 'down']
    """

    cost: float | None = None
    normalize: bool | None = None
    bias: bool | None = None
    balance: bool | None = None
    idf: bool | None = None
    tune: bool = True

    def fit(
        self, X: Items, y: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Learn from X and its labels. `summary_` tells how it went.

        An example's `sample_weight` multiplies `cost` for it, and a weight of 0 leaves it out.
        `support_` gets the positions in X of the support vectors, in ascending order.
        """
        weights = None if sample_weight is None else _listed_weights(sample_weight)
        self.support_ = np.array(self._learn(X, y, weights), dtype=np.intp)
        return self

    def _method(self, settings: dict[str, Any], tokens: bool) -> _native.Method:
        params = take_params(settings, tokens)
        return _native.Method.svm(params, **settings)


@dataclass(kw_only=True, eq=False, repr=False)
class PlanarClassifier(_KernelLearner):
    """The affine hull of the positive examples under a kernel, exactly.

    Without y all examples are positive. With it, the labels are Boolean, or `positive` names one.
    `outliers` is the greatest share of them to leave out. `summary_.outlier_lines` numbers those
    from 1.

    >>> model = PlanarClassifier("parikh").fit(["ab", "aabb"])
    >>> model.predict(["baab", "a"]).tolist(), model.exact_scores(["a"])
    ([True, False], [Fraction(1, 2)])
    """

    _learns_from_positives = True

    outliers: float | None = None

    def _method(self, settings: dict[str, Any], tokens: bool) -> _native.Method:
        if settings.pop("normalize", None):
            raise _native.Error("PlanarClassifier is exact, and takes no kernel with `normalize`")
        params = take_params(settings, tokens)
        return _native.Method.planar(params, **settings)


@dataclass(eq=False, repr=False)
class ForbiddenClassifier(_Learner):
    """Forbids the subsequences or factors of up to `length` letters that no positive example has.

    `tier` has the letters to look at. With `exceptions`, it weighs the pieces that are rarer than
    expected, and `summary_.constraints` lists them.

    Without y all examples are positive. With it, the labels are Boolean, or `positive` names one.

    >>> ForbiddenClassifier(2).fit(["aabb"]).summary_.forbidden
    [['b', 'a']]
    """

    _learns_from_positives = True

    length: int | None = None
    _: KW_ONLY
    features: Literal["subsequences", "factors"] | None = None
    tier: str | Iterable[str] | None = None
    exceptions: bool = False

    def _method(self, settings: dict[str, Any], tokens: bool) -> _native.Method:
        return _native.Method.forbidden(tokens, **settings)
