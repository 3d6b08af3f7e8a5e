"""What every estimator does once it has a model, by scikit-learn's conventions."""

import inspect
import os
import sys
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linsep import _native
from linsep._limits import Limits
from linsep.data import Items, Path, listed
from linsep.language import Language, _wrap
from linsep.results import Evaluation, Exact


class NotFittedError(_native.Error, AttributeError):
    """An estimator was used before `fit`. If scikit-learn is in use, its own is raised."""


def _own_classes(model: _native.Model) -> list[str] | list[bool]:
    names = model.class_names()
    return [False, True] if names is None else names


class Classifier:
    """A model of words or trees. `load_model` gives one, and every estimator is one.

    X holds strings or lists of tokens, in a list, an array or a column; a tree is a string.
    `classes_` has the labels, sorted.
    """

    classes_: NDArray[Any]
    _model: _native.Model
    _positions: NDArray[np.intp]
    """Where each of the model's own classes is in `classes_`."""
    _estimator_type = "classifier"

    def predict(self, X: Items) -> NDArray[Any]:
        """The class of each item."""
        own = self._fitted().predict(listed("X", X), self._limits())
        return self.classes_[self._positions[own]]

    def decision_function(self, X: Items) -> NDArray[np.float64]:
        """A score for each item, which speaks for `classes_[1]`; with more classes, one for each.

        A planar model gives minus the squared distance, so its members score 0.
        """
        return self._arranged(self._fitted().decisions(listed("X", X), self._limits()))

    def exact_scores(self, X: Items) -> list[Exact]:
        """A rule's scores or a planar model's squared distances, exactly. An SVM has floats."""
        scores = np.array(self._fitted().scores(listed("X", X), self._limits()), dtype=object)
        exact: list[Exact] = self._arranged(scores).tolist()
        return exact

    def score(self, X: Items, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy."""
        predicted, truth = self.predict(X), self._as_stored(y)
        if predicted.shape != truth.shape:
            raise _native.Error(f"X has {len(predicted)} items, but y has {len(truth)} labels")
        weights = None if sample_weight is None else np.asarray(sample_weight, dtype=float)
        return float(np.average(predicted == truth, weights=weights))

    def evaluate(self, X: Items, y: ArrayLike) -> Evaluation:
        """Accuracy, balanced accuracy, AUC and the confusion matrix."""
        model, labels = self._fitted(), self._as_stored(y).tolist()
        own = _own_classes(model)
        names = dict(zip(self.classes_[self._positions].tolist(), own, strict=True))
        if unknown := [label for label in labels if label not in names]:
            raise _native.Error(f"y has the label {unknown[0]!r}, which the model lacks")
        truth = [names[label] for label in labels]
        return Evaluation(model.evaluate(listed("X", X), truth, self._limits()))

    @property
    def language_(self) -> Language:
        """The words of `classes_[1]`, for a rule or an SVM on the kernel `subsequence`."""
        return _wrap(self._fitted().language(self._limits()), {})

    def save(self, path: Path) -> None:
        """Write the model file, which `verify predict` and `load_model` read."""
        self._fitted().save(path, {})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments of its constructor."""
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        """Change arguments of its constructor."""
        if unknown := params.keys() - self._defaults():
            raise _native.Error(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        parameters = inspect.signature(cls).parameters
        return {name: parameter.default for name, parameter in parameters.items()}

    def _limits(self) -> Limits:
        own: Any = {name: vars(self).get(name) for name in Limits.__optional_keys__}
        limits: Limits = own
        return limits

    def _adopt(self, model: _native.Model, classes: NDArray[Any]) -> None:
        names = model.class_names()
        place = {str(label): position for position, label in enumerate(classes.tolist())}
        self._positions = np.arange(2) if names is None else np.array([place[n] for n in names])
        self._model, self.classes_ = model, classes

    def _as_stored(self, y: ArrayLike) -> NDArray[Any]:
        """Labels in the form of `classes_`, which a model file makes Booleans or names."""
        labels = np.asarray(listed("y", y))
        if self.classes_.dtype.kind == "U":
            return labels.astype(str)
        if self.classes_.dtype == bool and set(labels.tolist()) <= {-1, 1}:
            return np.asarray(labels == 1)
        return labels

    def _arranged(self, scores: NDArray[Any]) -> NDArray[Any]:
        if len(self.classes_) == 2:
            return scores if self._positions[1] == 1 else -scores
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


def load_model(path: Path) -> Classifier:
    """Read what `save` or `verify learn -o` wrote, or any language. Its labels are Booleans or names.

    >>> load_model("fixtures/sample-rule.json").predict(["ab", "ba"])
    array([ True, False])
    """
    model, classifier = _native.Model.read(os.fspath(path), {}), Classifier()
    classifier._adopt(model, np.array(_own_classes(model)))
    return classifier
