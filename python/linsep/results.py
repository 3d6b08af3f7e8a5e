"""Results: the command's JSON keys as attributes, and its text when printed."""

import json
import sys
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from linsep import _native

Exact: TypeAlias = int | Fraction
Word: TypeAlias = list[str]

_EXACT_KEYS = ("weight", "alpha", "coefficient", "constant")


class Unavailable(_native.Error, AttributeError):
    """This object lacks an attribute that others of its class have, so `hasattr` is False."""


def printable(text: str) -> str:
    """`text`, with a backslash escape for each character that `print` would fail on.

    On Windows, output that is redirected to a file has an encoding such as cp1252, which lacks
    Greek letters.
    """
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


class Record(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None


class Membership(Record):
    """The verdict on one class, with its evidence. It is true if the language is in the class."""

    def __bool__(self) -> bool:
        return _decided(self["member"])


class Memberships(Record):
    """A `Membership` for each class. Any name of a class finds it, as "FO2" finds DA."""

    def _key(self, name: Any) -> Any:
        return _native.class_name(name) or name if isinstance(name, str) else name

    def __getitem__(self, name: str) -> Membership:
        membership: Membership = super().__getitem__(self._key(name))
        return membership

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._key(name))

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(self._key(name), default)


def _decided(verdict: bool | None) -> bool:
    if verdict is None:
        raise _native.LimitError("the answer is undecided; raise `budget`")
    return verdict


def _record(pairs: dict[str, Any]) -> Record:
    for key in _EXACT_KEYS:
        if isinstance(pairs.get(key), str):
            pairs[key] = _native.exact(pairs[key])
    return Record(pairs)


class _Stored:
    """What a pickle keeps of a native answer."""

    def __init__(self, answer: "_native.Answer | _Stored") -> None:
        self.verdict: bool | None = answer.verdict
        self._json: str = answer.json()
        self._text: str = answer.text()

    def json(self) -> str:
        return self._json

    def text(self) -> str:
        return self._text


class Result:
    """An answer with its evidence.

    It is true where the command's status is 0, and prints as the command does. Its attributes are
    the keys of the command's JSON, with exact numbers as `int` or `Fraction`. A key that this
    answer lacks is None.

    >>> from linsep import Language
    >>> answer = Language("re:(aa)*").check_pt()
    >>> bool(answer), answer.states, answer.witness.kind, answer.level
    (False, 2, 'cycle', None)
    """

    def __init__(self, answer: "_native.Answer | _Stored") -> None:
        self._answer = answer

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""
        return self._answer.json()

    def to_dict(self) -> dict[str, Any]:
        """The attributes that it has."""
        return dict(self._keys)

    @cached_property
    def _keys(self) -> Record:
        return self._parse()

    def _parse(self) -> Record:
        keys: Record = json.loads(self.to_json(), object_hook=_record)
        return keys

    def __getattr__(self, key: str) -> Any:
        if not key.startswith("_"):
            if key in self._keys:
                return self._keys[key]
            if any(key in getattr(kind, "__annotations__", ()) for kind in type(self).__mro__):
                return None
        raise AttributeError(f"{type(self).__name__} has no attribute {key!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._keys]

    def __bool__(self) -> bool:
        return _decided(self._answer.verdict)

    def __repr__(self) -> str:
        return printable(self._answer.text())

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_answer": _Stored(self._answer)}


class Testability(Result):
    """The answer of `Language.check_pt`."""

    input: str
    piecewise_testable: bool
    states: int
    alphabet: list[str]
    witness: Record | None
    level: int | None
    level_bounds: list[int] | None
    level_witness: Record | None


class Classification(Result):
    """The answer of `Language.classify`. `classes` maps each name to its `Membership`."""

    input: str
    states: int
    alphabet: list[str]
    tier: list[str]
    smallest: list[str]
    classes: Memberships
    constraints: list[str] | None
    exact: bool | None
    leftover: Word | None
    stopped: bool | None

    def _parse(self) -> Record:
        keys = super()._parse()
        verdicts = keys["classes"].items()
        keys["classes"] = Memberships({name: Membership(verdict) for name, verdict in verdicts})
        return keys


class Equivalence(Result):
    """The answer of `Language.equiv`."""

    equivalent: bool
    counterexample: Word | None
    # Not declared: `only_first` and `only_second` are absent where None would say there is none.


class Inclusion(Result):
    """The answer of `Language.subset`."""

    subset: bool
    counterexample: Word | None


class Summary(Result):
    """What a learner found, and how well it did. It is true if `fits` is.

    `held_out`, `held_out_balanced` and `held_out_auc` are the accuracy, the balanced accuracy and
    the AUC on a random fifth of each class, before the learner saw those examples. Compare
    `held_out` with `baseline`, the share of the commonest label. The model `fits` if it has no
    `errors` on the examples, and beat the baseline on those that were held out.
    """

    method: str
    examples: int
    classes: list[str]
    counts: Record
    errors: int
    fits: bool
    held_out: float | None
    held_out_balanced: float | None
    held_out_auc: float | None
    baseline: float | None
    formula: str | None
    tier: list[str] | None


class Evaluation(Result):
    """How a model did on labelled examples."""

    examples: int
    accuracy: float
    balanced_accuracy: float
    auc: float | None
    log_loss: float | None
    calibration_error: float | None
    confusion: Record


class Explanation(Result):
    """The `score` of one word in parts, each of which `speaks_for` one label if it is positive.

    A rule has `terms`, each with its `feature`, `weight` and `places`. An SVM has a share for each
    letter in `by_letter`, and the `bias`.
    """

    score: Exact | float
    terms: list[Record] | None
    by_letter: list[float] | None
    bias: float | None

    def __init__(self, answer: _native.Answer, speaks_for: object) -> None:
        super().__init__(answer)
        self.speaks_for = speaks_for

    def _parse(self) -> Record:
        keys = super()._parse()
        if isinstance(keys["score"], str):
            keys["score"] = _native.exact(keys["score"])
        return keys
