"""Times the Python package, beside strkernels, automata-lib and scikit-learn where installed.

Usage: package.py FOLDER
Prints a line of JSON for each call: its name, its seconds, and a peer's name and seconds or null.
"""

import json
import random
import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

from linsep import Kernel, KernelSVC, Language, SparseClassifier, read_dataset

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


def beside_scikit_learn(length: int) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    # Sentences of 20 words by Zipf's law, labelled by whether most words have an even rank.
    ranks = range(1, 15_001)
    odds = list(accumulate(1 / rank for rank in ranks))
    drawn = [random.choices(ranks, cum_weights=odds, k=20) for _ in range(10_000)]
    X = [" ".join(f"w{rank}" for rank in sentence) for sentence in drawn]
    y = [sum(rank % 2 for rank in sentence) < 10 for sentence in drawn[:8000]]
    ours = KernelSVC(
        "spectrum", max_length=length, tokens=True, idf=True, normalize=True, cost=1.0, threads=1
    ).fit(X[:8000], y)
    vectorizer = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, length))
    theirs = make_pipeline(vectorizer, LinearSVC()).fit(X[:8000], y)
    for name, test in ("one sentence", X[-1:]), ("2,000 sentences", X[8000:]):
        peer = ("scikit-learn", partial(theirs.predict, test))
        show(f"predict, {name}, factors of up to {length} words", partial(ours.predict, test), peer)


def main(folder: str) -> None:
    random.seed(1)
    beside_the_library(Path(folder))
    if find_spec("strkernels"):
        beside_strkernels(200, "ACGT", (50, 150))
        beside_strkernels(50, "ACDEFGHIKLMNPQRSTVWY", (200, 600))
    if find_spec("sklearn"):
        warnings.filterwarnings("ignore", "X: .* outside the alphabet")
        beside_scikit_learn(1)
        beside_scikit_learn(2)
    if find_spec("automata"):
        for states in (100, 5_000):
            beside_automata_lib(states)


if __name__ == "__main__":
    main(*sys.argv[1:])
