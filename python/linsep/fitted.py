"""What every estimator does once it has a model, by scikit-learn's conventions."""

import copy
import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linsep import _native
from linsep._labels import NO_CLASS, decode_names, decode_truths, listed_labels
from linsep._limits import Limits, Progress, split_limits
from linsep.data import Items, Path, listed
from linsep.kernel import Kernel
from linsep.language import Language, Reading, _wrap
from linsep.results import Evaluation, Exact, Explanation, Unavailable

_OF_KERNEL = "kernel__"


class NotFittedError(Unavailable):
    """An estimator was used before `fit`. If scikit-learn is in use, its own is raised."""


def _own_classes(model: _native.Model) -> list[str] | list[bool]:
    names = model.class_names()
    return [False, True] if names is None else names


def _refuse_positive(positive: object) -> None:
    if positive is not None:
        raise _native.Error("`positive` is for a model of TRUE and FALSE, not of class names")


def _break_ties(scores: NDArray[np.float64], predicted: NDArray[np.intp]) -> NDArray[np.float64]:
    """Raise a tied score by the least amount that makes it speak for the predicted class.

    scikit-learn gives a tie to the first of `classes_`, and a model to the first of its own.
    """
    if scores.ndim == 1:
        scores[(predicted == 1) & (scores <= 0)] = sys.float_info.min
    else:
        [rows] = np.nonzero(scores.argmax(axis=1) != predicted)
        scores[rows, predicted[rows]] = np.nextafter(scores[rows].max(axis=1), np.inf)
    return scores


class _Fitted:
    """What `fit` sets. It is apart from `Classifier`, whose fields are the constructor's."""

    classes_: NDArray[Any]
    _model: _native.Model
    _positions: NDArray[np.intp]
    """Where each of the model's own classes is in `classes_`."""


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(_Fitted):
    """A model of words or trees. `load_model` gives one, and every estimator is one.

    X holds strings or lists of tokens, in a list, an array or a column; a tree is a string.
    `classes_` has the labels, sorted. `positive` names the label that is TRUE, and makes all others
    FALSE. The other parameters are those of `Limits`.
    """

    _estimator_type = "classifier"
    _learns_from_positives: ClassVar[bool] = False
    """Whether it learns one language from its members, and so needs no labels."""

    positive: object = None
    budget: int | None = None
    max_states: int | None = None
    max_memory: int | None = None
    threads: int | None = None
    progress: Progress = None

    def fit(self, X: Items, y: ArrayLike | None = None) -> Self:
        """Learn from X and its labels. A loaded model cannot, since its file names no learner."""
        raise _native.Error(
            "a loaded model cannot learn again; fit an estimator such as SparseClassifier, "
            "or keep this model as it is with sklearn.frozen.FrozenEstimator"
        )

    def predict(self, X: Items) -> NDArray[Any]:
        """The class of each item."""
        own = self._fitted().predict(listed("X", X), self._limits())
        return self.classes_[self._positions[own]]

    def decision_function(self, X: Items) -> NDArray[np.float64]:
        """A score for each item, which is above 0 just where `predict` gives `classes_[1]`.

        With three or more classes there is a column for each, and the predicted one is highest.
        A planar model scores its members 1, and other items minus their squared distance.
        """
        own, scores = self._fitted().decisions(listed("X", X), self._limits())
        return _break_ties(self._arranged(scores), self._positions[own])

    @property
    def predict_proba(self) -> Callable[[Items], NDArray[np.float64]]:
        """`predict_proba(X)` has a row for each item, with the probability of each of `classes_`.

        They are calibrated on the examples that `fit` held out. Near a tie, the likeliest class may
        differ from that of `predict`. A model without a calibration lacks this method.
        """
        if self._learns_from_positives:
            raise Unavailable(f"{type(self).__name__} gives no probabilities")
        if self.__sklearn_is_fitted__():
            try:
                self._model.require_calibration()
            except _native.Error as error:
                raise Unavailable(str(error)) from None

        # scikit-learn tells the kind of a response by the function's name.
        def predict_proba(X: Items) -> NDArray[np.float64]:
            own = self._fitted().probabilities(listed("X", X), self._limits())
            return own.reshape(-1, len(self.classes_))[:, np.argsort(self._positions)]

        return predict_proba

    def explain(self, X: Items) -> list[Explanation]:
        """The score of each word in parts, for a rule or for an SVM on factors or windows.

        >>> load_model("fixtures/sample-rule.json").explain(["cabb"])[0].terms
        [{'feature': 'ab', 'weight': 1, 'places': [1, 2]}]
        """
        answers = self._fitted().explain(listed("X", X), self._limits())
        labels = self.classes_[self._positions].tolist()
        return [Explanation(answer, labels[own]) for own, answer in answers]

    def exact_scores(self, X: Items) -> list[Exact]:
        """A rule's scores or a planar model's squared distances, exactly. An SVM has floats."""
        numbers, are_distances = self._fitted().scores(listed("X", X), self._limits())
        scores = np.array(numbers, dtype=object)
        exact: list[Exact] = (scores if are_distances else self._arranged(scores)).tolist()
        return exact

    def score(self, X: Items, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy. A label that is none of the model's classes counts as an error."""
        predicted = self._fitted().predict(listed("X", X), self._limits())
        truth = self._true_classes(y, None)
        if predicted.shape != truth.shape:
            raise _native.Error(f"X has {len(predicted)} items, but y has {len(truth)} labels")
        if len(truth) == 0:
            raise _native.Error("X is empty")
        weights = None if sample_weight is None else np.asarray(sample_weight, dtype=float)
        return float(np.average(predicted == truth, weights=weights))

    def evaluate(self, X: Items, y: ArrayLike, *, positive: object = None) -> Evaluation:
        """Accuracy, balanced accuracy, AUC and the confusion matrix.

        For a model of TRUE and FALSE, `positive` names the label of y that is TRUE.
        """
        model = self._fitted()
        labels = listed_labels(y)
        truth = self._true_classes(labels, positive)
        if (truth == NO_CLASS).any():
            unknown = labels[int(np.argmax(truth == NO_CLASS))]
            raise _native.Error(f"y has the label {unknown!r}, which the model lacks")
        own = np.array(_own_classes(model), dtype=object)
        return Evaluation(model.evaluate(listed("X", X), own[truth].tolist(), self._limits()))

    @property
    def language_(self) -> Language:
        """The words that are TRUE, or those of `classes_[1]` if the classes have names.

        A rule has it, and so does an SVM on the kernel `subsequence`.
        """
        model = self._fitted()
        try:
            language = _wrap(model.language(self._limits()), self._limits())
        except _native.LimitError:
            raise
        except _native.Error as error:
            raise Unavailable(str(error)) from None
        is_reversed = model.class_names() is not None and self._positions[1] == 0
        return ~language if is_reversed else language

    def save(self, path: Path) -> None:
        """Write the model file, which `verify predict` and `load_model` read."""
        self._fitted().save(path, {})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments of its constructor, and if `deep` a `Kernel`'s own, as `kernel__length`."""
        params = {name: getattr(self, name) for name in self._defaults()}
        if deep and isinstance(kernel := params.get("kernel"), Kernel):
            params |= {_OF_KERNEL + name: value for name, value in kernel.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change arguments of its constructor, or those of its `Kernel`, as `kernel__length`."""
        nested = [name for name in params if name.startswith(_OF_KERNEL)]
        of_kernel = {name.removeprefix(_OF_KERNEL): params.pop(name) for name in nested}
        if unknown := params.keys() - self._defaults():
            raise _native.Error(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        if of_kernel:
            kernel = params.get("kernel", vars(self).get("kernel"))
            if not isinstance(kernel, Kernel):
                raise _native.Error(f"`{nested[0]}` needs a Kernel as `kernel`, not {kernel!r}")
            # Other estimators may share the kernel.
            params["kernel"] = copy.copy(kernel).set_params(**of_kernel)
        vars(self).update(params)
        return self

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        parameters = inspect.signature(cls).parameters
        return {name: parameter.default for name, parameter in parameters.items()}

    def _limits(self) -> Limits:
        limits, _ = split_limits(vars(self))
        return limits

    def _adopt(
        self, model: _native.Model, classes: NDArray[Any], true_position: int | None
    ) -> None:
        """Take `model`. If its classes are FALSE and TRUE, TRUE is `classes[true_position]`."""
        if true_position is None:
            place = {str(label): position for position, label in enumerate(classes.tolist())}
            self._positions = np.array([place[str(name)] for name in _own_classes(model)])
        else:
            self._positions = np.array([1 - true_position, true_position])
        self._model = model
        self.classes_ = classes

    def _true_classes(self, y: ArrayLike, positive: object) -> NDArray[np.intp]:
        """The class of each label of y, as a position among the model's own classes."""
        own = self.classes_[self._positions].tolist()
        if self._fitted().class_names() is not None:
            _refuse_positive(positive)
            return decode_names(y, own)
        if positive is not None:
            return decode_truths(y, own, positive, must_occur=True)
        # `fit` has seen the label, and a test set need not have it.
        return decode_truths(y, own, self.positive, must_occur=not hasattr(self, "summary_"))

    def _arranged(self, scores: NDArray[Any]) -> NDArray[Any]:
        """Scores for the model's own classes, turned into scores for `classes_`."""
        if len(self.classes_) == 2:
            return scores if self._positions[1] == 1 else 0 - scores
        return scores.reshape(-1, len(self.classes_))[:, np.argsort(self._positions)]

    def _fitted(self) -> _native.Model:
        if not self.__sklearn_is_fitted__():
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", NotFittedError)
            raise error(f"this {type(self).__name__} has no model yet; call `fit` first")
        return self._model

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(one_d_array=True, two_d_array=False, string=True),
        )

    def __repr__(self) -> str:
        shown = (
            (name, repr(getattr(self, name)), usual) for name, usual in self._defaults().items()
        )
        given = ", ".join(f"{name}={text}" for name, text, usual in shown if text != repr(usual))
        return f"{type(self).__name__}({given})"

    def __getstate__(self) -> dict[str, Any]:
        stored = {"_model": self._model.to_json()} if self.__sklearn_is_fitted__() else {}
        return vars(self) | stored

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_model" in state:
            self._model = _native.Model.from_json(state["_model"], {})


def load_model(path: Path, *, positive: object = None, **options: Unpack[Reading]) -> Classifier:
    """Read what `save` or `verify learn -o` wrote, or any language. Its labels are Booleans or names.

    `positive` names the label that `score` and `evaluate` take for TRUE. The other arguments are
    those of `Language`.

    >>> load_model("fixtures/sample-rule.json").predict(["ab", "ba"])
    array([ True, False])
    """
    limits, reading = split_limits(options)
    model = _native.Model.read(os.fspath(path), limits, **reading)
    has_names = model.class_names() is not None
    if has_names:
        _refuse_positive(positive)
    classifier = Classifier(positive=positive, **limits)
    classifier._adopt(model, np.array(_own_classes(model)), None if has_names else 1)
    return classifier
