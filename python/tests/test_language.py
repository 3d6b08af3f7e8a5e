"""Languages to and from other libraries, pickles, exact numbers and errors."""

import itertools
import pickle
from fractions import Fraction

import pytest
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA

import linsep
from linsep import Kernel, KernelSVC, Language

WORDS = ["".join(word) for length in range(7) for word in itertools.product("ab", repeat=length)]


@pytest.mark.filterwarnings("ignore:.*nondeterministic")
def test_automata_lib_both_ways():
    nfa = NFA.from_regex("(a|b)*abb?")
    dfa = DFA.from_nfa(nfa, retain_names=True, minify=False)
    for language in [Language(nfa), Language(dfa)]:
        assert [word in language for word in WORDS] == [nfa.accepts_input(word) for word in WORDS]
        assert language.to_automata_lib() == dfa
        assert language.states == len(dfa.minify().states)


def test_aalpy_both_ways():
    language = Language("re:(ab)*a")
    theirs = language.to_aalpy()
    for word in WORDS[1:]:
        assert theirs.execute_sequence(theirs.initial_state, word)[-1] == (word in language)
    assert Language(theirs) == language


@pytest.mark.parametrize(
    "language",
    [
        Language("pt:ab & !ba"),
        Language("pt:has(ab)"),
        Language("re:a*", alphabet=["a", "b"]),
        Language("tre:Σ*aΣ*"),
        ~Language("re:a*"),
        Language("pt:a ^ b").hyperplane().language,
        Language("pt:go stop", tokens=True),
    ],
    ids=repr,
)
def test_a_pickle_keeps_what_a_language_makes_of_other_letters(language):
    copy, wider = pickle.loads(pickle.dumps(language)), Language("re:[abx]*")
    assert (copy.alphabet, repr(copy)) == (language.alphabet, repr(language))
    assert (copy & wider).to_dict() == (language & wider).to_dict()
    assert (copy | wider).to_dict() == (language | wider).to_dict()


def test_exact_numbers_of_any_size():
    weights = [{"word": ["a"], "weight": "5/2"}]
    assert Language({"weights": weights}).hyperplane().weights[0].weight == 1
    assert Kernel("gap-weighted", length=1, lam="1e-3000").exact("a", "a") == Fraction(1, 10**6000)


def test_weights_are_saved_as_the_command_saves_them(verify, scratch):
    Language("pt:a ^ b").hyperplane().save("ours.json")
    verify("hyperplane", "pt:a ^ b", "-o", "theirs.json")
    assert (scratch / "ours.json").read_text() == (scratch / "theirs.json").read_text()


def test_notes_are_warnings():
    with pytest.warns(UserWarning, match="nondeterministic"):
        Language("fixtures/ends-in-ab.dot")


@pytest.mark.parametrize(
    ("call", "kind", "text"),
    [
        (lambda: Language("fixtures/zeros-then-one.att"), linsep.Error, 'epsilon="none"'),
        (lambda: Language("missing.json"), FileNotFoundError, "missing.json"),
        (lambda: Language("re:(a"), linsep.Error, "column 1"),
        (lambda: Language("re:a", alphabet=["a", ""]), linsep.Error, "`alphabet`"),
        (lambda: Language("pt:a") == Language("pt:abab", max_states=2), linsep.LimitError, "2"),
        (lambda: Language.from_text("re:a*\nb"), linsep.Error, "line 1"),
        (lambda: Language(7), TypeError, "not int"),
        (lambda: Language("pt:a", alfabet="ab"), TypeError, "alfabet"),
        (lambda: Language("pt:a").sample(-1), linsep.Error, "`count`"),
        (lambda: Language("pt:a").sample(lengths=(5, 2)), linsep.Error, "`lengths`"),
        (lambda: Language("pt:ab").sample(10**12), linsep.LimitError, "`max_memory`"),
        (lambda: Language("pt:a").classify("XY"), linsep.Error, "`classes`"),
        (lambda: Language("pt:a").save("a.png"), linsep.Error, "a.png"),
        (lambda: Language("pt:a") & "pt:b", TypeError, "not str"),
        (lambda: Language("re:(ab)*").hyperplane().save("w.json"), linsep.Error, "no weights"),
        (lambda: Kernel("spectrum"), linsep.Error, "`length`"),
        (lambda: Kernel("parikh", lam=0.5), linsep.Error, "lam"),
        (lambda: Kernel("parikh")("ab"), TypeError, "not str"),
        (lambda: Kernel("parikh")(["a", ["b"]]), TypeError, r"X\[1\]"),
        (lambda: Kernel("elastic")(["(a b)", "(a"]), linsep.Error, "X"),
        (lambda: Kernel("subsequence")(["ab" * 3000]), linsep.Error, "normalize=True"),
        (lambda: KernelSVC().fit(["a", "b"], [0, 1, 1]), linsep.Error, "labels"),
        (lambda: KernelSVC(cost=-1.0).fit(["a", "b"], [0, 1]), linsep.Error, "cost"),
        (lambda: linsep.census(2, 12), linsep.LimitError, "`budget`"),
    ],
)
def test_errors_name_pythons_arguments(call, kind, text):
    with pytest.raises(kind, match=text) as raised:
        call()
    assert "--" not in str(raised.value)
