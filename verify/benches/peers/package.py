"""Times the Python package, and strkernels and automata-lib beside it if they are installed.

Usage: package.py FOLDER
Prints a line of JSON for each call: its name, its seconds, and a peer's name and seconds or null.
"""

import json
import random
import sys
import timeit
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from linsep import Kernel, Language, SparseClassifier, read_dataset

TARGET = "pt:abc & !dda | cabd"
Call = Callable[[], object]


def seconds(call: Call) -> float:
    """The least of up to 30 runs, as the Rust side takes it."""
    first = timeit.timeit(call, number=1)
    return min([first, *timeit.repeat(call, number=1, repeat=min(29, int(2 / first)))])


def show(name: str, call: Call, peer: tuple[str, Call] | None = None) -> None:
    print(json.dumps([name, seconds(call), peer and [peer[0], seconds(peer[1])]]))


def beside_the_library(folder: Path) -> None:
    X, y = read_dataset(folder / "words.tsv")
    assert y is not None
    target, kernel = Language(TARGET), Kernel("gap-weighted", max_length=5, lam=0.5)
    model = SparseClassifier().fit(X[:1000], y[:1000])
    show("a word in a language", lambda: "abcabd" in target)
    show("check_pt, an expression", lambda: Language(TARGET).check_pt())
    show("check_pt, 100,000 states", lambda: Language(folder / "grid.att").check_pt())
    show("classify, an expression", lambda: Language(TARGET).classify())
    show("hyperplane, an expression", lambda: Language(TARGET).hyperplane())
    show("an exact kernel value", lambda: kernel.exact(X[0], X[1]))
    show("Gram matrix, 2 words", lambda: kernel(X[:2]))
    show("Gram matrix, 3,000 words", lambda: kernel(X[:3000]))
    show("read_dataset, 200,000 words", lambda: read_dataset(folder / "words.tsv"))
    show("fit, 1,000 words", lambda: SparseClassifier().fit(X[:1000], y[:1000]))
    show("predict, 2 words", lambda: model.predict(X[:2]))
    show("predict, 200,000 words", lambda: model.predict(X))


def beside_strkernels(count: int, letters: str, lengths: tuple[int, int]) -> None:
    from strkernels import SubsequenceStringKernel

    words = ["".join(random.choices(letters, k=random.randint(*lengths))) for _ in range(count)]
    ours = Kernel("gap-weighted", max_length=5, lam=0.5, normalize=True)
    theirs = SubsequenceStringKernel(maxlen=5, ssk_lambda=0.5)
    name = f"gap-weighted, {count} words over {len(letters)} letters, one thread"
    show(name, lambda: ours(words, threads=1), ("strkernels", lambda: theirs(words, words)))


def beside_automata_lib(states: int) -> None:
    from automata.fa.dfa import DFA

    every = range(states)
    dfa = DFA(
        states=set(every),
        input_symbols={"a", "b"},
        transitions={state: {letter: random.choice(every) for letter in "ab"} for state in every},
        initial_state=0,
        final_states={state for state in every if random.random() < 0.5},
    )
    peer = ("automata-lib", dfa.minify)
    show(f"minimise {states:,} states", lambda: Language(dfa).states, peer)
    show(f"minimise {states:,} states, and back", lambda: Language(dfa).to_automata_lib(), peer)


def main(folder: str) -> None:
    random.seed(1)
    beside_the_library(Path(folder))
    if find_spec("strkernels"):
        beside_strkernels(200, "ACGT", (50, 150))
        beside_strkernels(50, "ACDEFGHIKLMNPQRSTVWY", (200, 600))
    if find_spec("automata"):
        for states in (100, 5_000):
            beside_automata_lib(states)


if __name__ == "__main__":
    main(*sys.argv[1:])
