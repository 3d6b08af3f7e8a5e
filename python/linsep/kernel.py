"""String and tree kernels."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, fields, replace
from fractions import Fraction
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from linsep import _native
from linsep._limits import Limits
from linsep.data import Item, Items, listed


def take_params(settings: dict[str, Any], tokens: bool) -> _native.Params:
    """Remove a kernel's own parameters from `settings`, and return them."""
    names = settings.keys() & _native.Params.names()
    return _native.Params(tokens, **{name: settings.pop(name) for name in names})


@dataclass(frozen=True, repr=False)
class Kernel:
    """A built-in kernel, or several joined by `+`. Calling it gives a Gram matrix.

    The parameters are those of `verify gram`; `lam` is λ, and 0.4 means exactly 2/5. A tree is a
    string such as "(S a b)". With `tokens`, spaces part the letters of a string.

    >>> kernel = Kernel("gap-weighted", length=2, lam=0.5)
    >>> kernel(["cat", "car"])
    array([[0.140625, 0.0625  ],
           [0.0625  , 0.140625]])
    >>> kernel.exact("cat", "car")
    Fraction(1, 16)
    """

    name: str
    _: KW_ONLY
    length: int | None = None
    max_length: int | None = None
    gaps: int | None = None
    mismatches: int | None = None
    alphabet: str | Iterable[str] | None = None
    lam: float | Fraction | str | None = None
    min_levels: int | None = None
    max_levels: int | None = None
    mark: bool = False
    both_strands: bool = False
    unknown: str | Iterable[str] | None = None
    normalize: bool | None = None
    tokens: bool = False

    def __post_init__(self) -> None:
        for name in ("alphabet", "unknown"):
            letters = getattr(self, name)
            if not isinstance(letters, str | None):
                object.__setattr__(self, name, tuple(letters))
        settings = self.params
        params = take_params(settings, self.tokens)
        vars(self)["_native"] = _native.Kernel(self.name, params, **settings)

    @property
    def params(self) -> dict[str, Any]:
        """The parameters that were given."""
        values = ((field, getattr(self, field.name)) for field in fields(self)[1:])
        return {field.name: value for field, value in values if value is not field.default}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments of its constructor."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change arguments of its constructor in place, as a grid over `kernel__length` does.

        Its hash changes with them. After an error it is as it was.

        >>> Kernel("spectrum", length=2).set_params(length=3)
        Kernel('spectrum', length=3)
        """
        if unknown := params.keys() - self.get_params():
            raise _native.Error(f"Kernel has no parameter {min(unknown)!r}")
        vars(self).update(vars(replace(self, **params)))
        return self

    def __call__(
        self, X: Items, Y: Items | None = None, **limits: Unpack[Limits]
    ) -> NDArray[np.float64]:
        """The matrix with a row for each item of X and a column for each of Y, by default X.

        Y alone decides whether the words are DNA, and so a row never depends on other rows. In DNA
        letter case does not matter, and N and X match nothing unless `unknown` says otherwise.

        It takes one kernel value and 8 bytes for each entry, and half the values without Y.
        """
        columns = None if Y is None or Y is X else listed("Y", Y)
        native: _native.Kernel = vars(self)["_native"]
        return native.gram(listed("X", X), columns, limits)

    def exact(self, x: Item, y: Item, **limits: Unpack[Limits]) -> Fraction:
        """K(x, y), exactly. It is never normalised, which would make it irrational."""
        native: _native.Kernel = vars(self)["_native"]
        return Fraction(native.exact([x, y], limits))

    def __repr__(self) -> str:
        given = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"Kernel({self.name!r}{given})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "unknown" not in state:
            # A pickle of 0.2.0 keeps its values: N is a letter. Tree kernels take no `unknown`.
            with suppress(_native.Error):
                vars(self).update(vars(replace(self, unknown="")))
        self.__post_init__()
