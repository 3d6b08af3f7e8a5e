"""Regular languages, and the questions about them."""

import json
import os
import secrets
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, Self, Unpack

from linsep import _native, _peers
from linsep._limits import Limits, split_limits
from linsep.data import Dataset, Item, Path
from linsep.results import (
    Classification,
    Equivalence,
    Inclusion,
    Record,
    Result,
    Testability,
    Unavailable,
    Word,
    printable,
)


class Reading(Limits, total=False):
    """How a language is read: the command's flags of the same names."""

    alphabet: str | Iterable[str] | None
    tokens: bool
    format: Literal["json", "att", "dot", "jff", "mata"] | None
    epsilon: str | None
    commas: Literal["choice", "literal"] | None
    wildcard: str | Iterable[str] | None


class Style(Limits, total=False):
    """How a language is drawn: the flags of `verify draw`."""

    to: Literal["svg", "dot", "tex"] | None
    plain: bool
    numbered: bool
    dead: bool
    max_edges: int


def _jsonable(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return list(value)
    raise TypeError(f"an automaton's states and letters are strings or integers, not {value!r}")


class Language:
    """A regular language.

    `source` is an expression (`re:`, `tre:` or `pt:`), the path of an automaton, a hyperplane or a
    model, a dict in the JSON layout, automata-lib's DFA or NFA, or AALpy's Dfa. Its minimal
    automaton is built when a question first needs it, which may take exponential time unless it
    came as a DFA. Limits given here hold for every later call, and for its operators.

    >>> K, L = Language("re:a*b*"), Language("pt:!ba")
    >>> K == L, "aab" in K, (K & Language("pt:b")) < K
    (True, True, True)
    """

    _native: _native.Language
    _limits: Limits
    _originals: _peers.Originals

    def __init__(self, source: Any, **options: Unpack[Reading]) -> None:
        self._limits, reading = split_limits(options)
        self._originals = {}
        if isinstance(alphabet := reading.get("alphabet"), Collection):
            self._originals = _peers.originals_of(alphabet)
        if isinstance(source, str | os.PathLike):
            self._native = _native.Language.read(os.fspath(source), self._limits, **reading)
            return
        if not isinstance(source, Mapping):
            source, originals = _peers.from_object(source)
            self._originals |= originals
        text = json.dumps(source, default=_jsonable)
        self._native = _native.Language.from_text("the automaton", text, self._limits, **reading)

    @classmethod
    def from_dict(cls, layout: Mapping[str, Any], **options: Unpack[Reading]) -> Self:
        """An automaton or a hyperplane, as its JSON file has it.

        >>> Language.from_dict({"start": 0, "accept": [1], "transitions": [[0, "a", 1]]}).states
        3
        """
        return cls(layout, **options)

    @classmethod
    def from_text(cls, text: str, **options: Unpack[Reading]) -> "Language":
        """The language of a file's content, in any format."""
        limits, reading = split_limits(options)
        return _wrap(_native.Language.from_text("the text", text, limits, **reading), limits)

    @property
    def alphabet(self) -> list[str]:
        """Its letters, in code point order."""
        return self._native.alphabet()

    @property
    def states(self) -> int:
        """The size of its minimal complete automaton."""
        return self._native.states(self._limits)

    def check_pt(self, *, level: bool = False, **limits: Unpack[Limits]) -> Testability:
        """Whether it is piecewise testable, with a witness if not, in O(states·letters²).

        >>> Language("re:(ab)*").check_pt().piecewise_testable
        False
        """
        return Testability(self._native.check_pt(level, self._limits | limits))

    def level(self, **limits: Unpack[Limits]) -> Testability:
        """`check_pt` with the least length of subsequences that decides it.

        The problem is hard. Past the budget there are `level_bounds` and no `level`.

        >>> Language("pt:a ^ b").level().level
        1
        """
        return self.check_pt(level=True, **limits)

    def classify(
        self,
        classes: str | Iterable[str] = (),
        *,
        all: bool = False,
        constraints: bool = False,
        **limits: Unpack[Limits],
    ) -> Classification:
        """Its place among the subregular classes, or only among `classes`.

        With `classes`, the answer is true if it is in all of them. `all` prints every class.
        `constraints` also writes it as formulas that forbid or require pieces.

        >>> Language("re:(ab)*").classify().classes["SL"].k
        2
        >>> Language("re:a*ba*").classify(constraints=True).constraints
        ['!bb', 'b']
        """
        names = [classes] if isinstance(classes, str) else list(classes)
        answer = self._native.classify(
            self._limits | limits, classes=names, all=all, constraints=constraints
        )
        return Classification(answer)

    def hyperplane(
        self,
        *,
        method: Literal["layered", "list", "formula", "products", "eta"] | None = None,
        dual: bool = False,
        **limits: Unpack[Limits],
    ) -> "Weights":
        """Weights that accept exactly this language, if an exact check says so.

        They may be exponentially many. "list" is a short decision list, and "formula" another name
        for it. "eta" is the construction as printed, which is wrong.

        >>> [(term.word, term.weight) for term in Language("pt:a & !ab").hyperplane().weights]
        [(['a'], 1), (['a', 'b'], -1)]
        """
        answer, plane = self._native.hyperplane(self._limits | limits, method=method, dual=dual)
        return Weights(answer, None if plane is None else _derived(plane, [self], limits))

    def equiv(self, other: "Language", **limits: Unpack[Limits]) -> Equivalence:
        """`==`, with a shortest word for each side that has one of its own."""
        return Equivalence(self._native.equiv(_native_of(other), _joint([self, other], limits)))

    def subset(self, other: "Language", **limits: Unpack[Limits]) -> Inclusion:
        """`<=`, with a shortest counterexample.

        >>> Language("pt:ab").subset(Language("pt:ba")).counterexample
        ['a', 'b']
        """
        return Inclusion(self._native.subset(_native_of(other), _joint([self, other], limits)))

    def sample(
        self,
        count: int = 1000,
        lengths: int | tuple[int, int] = (20, 29),
        *,
        adversarial: bool = False,
        seed: int | None = None,
        **limits: Unpack[Limits],
    ) -> Dataset:
        """Accepted and rejected words in turn, uniform for each length and label.

        Both ends of `lengths` count. Without `seed` it takes a fresh one, prints that on standard
        error, and keeps it as the result's `seed`.

        >>> X, y = Language("pt:ab").sample(4, lengths=(2, 3), seed=1)
        >>> y.tolist()
        [True, False, True, False]
        """
        ends = lengths if isinstance(lengths, Iterable) else (lengths, lengths)
        used_seed = secrets.randbits(32) if seed is None else seed
        native = self._native.sample(
            self._limits | limits,
            count=count,
            lengths=ends,
            adversarial=adversarial,
            seed=used_seed,
        )
        if seed is None:
            print(f"note: seed={used_seed} draws these words again", file=sys.stderr)
        dataset = Dataset._of(native)
        dataset.seed = used_seed
        return dataset

    def star(self) -> "Language":
        """Any number of its words in a row."""
        return combine("star", self)

    def reverse(self) -> "Language":
        """Its words, read backwards."""
        return combine("reverse", self)

    def up(self) -> "Language":
        """Its words, with any letters added."""
        return combine("up", self)

    def down(self, length: int | None = None) -> "Language":
        """Its words with any letters dropped, or its least strictly `length`-piecewise superset."""
        return combine("down", self, length=length)

    def draw(self, path: Path | None = None, **style: Unpack[Style]) -> str:
        """Its minimal automaton as SVG, DOT or TikZ, which is also written to `path` if given."""
        limits, options = split_limits(style)
        return self._native.draw(path, self._limits | limits, **options)

    def save(self, path: Path) -> None:
        """Write its minimal automaton, in the format that the extension names, else as JSON.

        JSON also says what the language does with letters outside its alphabet.
        """
        self._native.save(path, self._limits)

    def to_text(self, to: Literal["json", "att", "dot", "jff"] = "json") -> str:
        """What `save` would write."""
        return self._native.to_text(self._limits, to=to)

    def to_dict(self) -> dict[str, Any]:
        """The JSON that `save` would write, as a dict."""
        layout: dict[str, Any] = json.loads(self.to_text())
        return layout

    def to_automata_lib(self) -> Any:
        """Its minimal complete automaton, as automata-lib's `DFA`."""
        closed = _wrap(self._native.within_alphabet(self._limits), self._limits)
        return _peers.to_automata_lib(closed.to_dict(), self._originals)

    def to_aalpy(self) -> Any:
        """Its minimal complete automaton, as AALpy's `Dfa`."""
        closed = _wrap(self._native.within_alphabet(self._limits), self._limits)
        return _peers.to_aalpy(closed.to_dict(), self._originals)

    def __contains__(self, word: Item) -> bool:
        return self._native.accepts(word, self._limits)

    def __and__(self, other: "Language") -> "Language":
        return combine("and", self, other)

    def __or__(self, other: "Language") -> "Language":
        return combine("or", self, other)

    def __xor__(self, other: "Language") -> "Language":
        return combine("xor", self, other)

    def __sub__(self, other: "Language") -> "Language":
        return combine("minus", self, other)

    def __matmul__(self, other: "Language") -> "Language":
        # Not `+`, which is union in textbook expressions.
        return combine("concat", self, other)

    def __invert__(self) -> "Language":
        return combine("not", self)

    def __eq__(self, other: object) -> bool:
        return bool(self.equiv(other)) if isinstance(other, Language) else NotImplemented

    def __le__(self, other: "Language") -> bool:
        return bool(self.subset(other))

    def __lt__(self, other: "Language") -> bool:
        return self <= other and not other <= self

    def __repr__(self) -> str:
        return printable(f"<Language {self._native.name()}>")

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw()
        except _native.Error:
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        stored = self._native.store(self._limits)
        return _restore, (stored, self._limits), {"_originals": self._originals}


def _wrap(native: _native.Language, limits: Limits) -> Language:
    language = Language.__new__(Language)
    language._native = native
    language._limits = limits
    language._originals = {}
    return language


def _derived(native: _native.Language, sources: Sequence[Language], limits: Limits) -> Language:
    """A language made from `sources`, which keeps their limits and their original letters."""
    language = _wrap(native, _joint(sources, limits))
    for source in sources:
        language._originals |= source._originals
    return language


def _joint(languages: Iterable[Language], limits: Limits) -> Limits:
    """The limits of a call, then those of each of its languages."""
    for language in languages:
        limits = language._limits | limits
    return limits


def _restore(stored: str, limits: Limits) -> Language:
    return _wrap(_native.Language.restore(stored), limits)


def _native_of(language: object) -> _native.Language:
    if not isinstance(language, Language):
        raise TypeError(f"expected a Language, not {type(language).__name__}")
    return language._native


class Weights(Result):
    """The answer of `Language.hyperplane` or of `separate`."""

    correct: bool | None
    separable: bool | None
    weights: list[Record] | None
    formula: str | None
    counterexample: Word | None
    witness: Any
    dual: list[Record] | None
    language: Language
    """The words that the weights accept. An answer without weights lacks it."""

    def __init__(self, answer: _native.Answer, plane: Language | None) -> None:
        super().__init__(answer)
        self._plane = plane

    def __getattr__(self, key: str) -> Any:
        if key != "language":
            return super().__getattr__(key)
        if self._plane is None:
            raise Unavailable(f"there are no weights:\n{self}")
        return self._plane

    def save(self, path: Path) -> None:
        """Write the hyperplane file."""
        _native.Model.from_language(self.language._native).save(path, {})


def combine(
    operation: str, *languages: Language, length: int | None = None, **limits: Unpack[Limits]
) -> Language:
    """Apply an operation of `verify combine`, over the joint alphabet.

    A Boolean operation costs a product for each language; the others may be exponential.

    >>> combine("and", *(Language(f"pt:{letter}") for letter in "abc")).states
    8
    """
    natives = [_native_of(language) for language in languages]
    joint = _joint(languages, limits)
    native = _native.Language.combine(natives, joint, operation=operation, length=length)
    return _derived(native, languages, limits)


def class_table(
    languages: Iterable[Language], classes: str | Iterable[str] = (), **limits: Unpack[Limits]
) -> str:
    """The CSV of `verify classify --table`: a row for each language, a column for each class.

    Without `classes` it has them all. The cell of an undecided class is empty.

    >>> class_table([Language("re:(ab)*"), Language("pt:ab")], ["SL", "PT"]).splitlines()
    ['input,SL,PT', 're:(ab)*,TRUE,FALSE', 'pt:ab,FALSE,TRUE']
    """
    languages = list(languages)
    natives = [_native_of(language) for language in languages]
    names = [classes] if isinstance(classes, str) else list(classes)
    return _native.Language.class_table(natives, _joint(languages, limits), classes=names)


def separate(K: Language, L: Language, **limits: Unpack[Limits]) -> Weights:
    """A hyperplane that accepts K and rejects L, or a witness that there is none.

    The verdict takes polynomial time. The weights may be exponentially many.

    >>> separate(Language("re:a+b+"), Language("re:b+a+")).separable
    True
    """
    answer, plane = _native_of(K).separate(_native_of(L), _joint([K, L], limits))
    return Weights(answer, None if plane is None else _derived(plane, [K, L], limits))
