"""Languages to and from other libraries, pickles, exact numbers and errors."""

import csv
import itertools
import pickle
from fractions import Fraction

import pytest
from aalpy.learning_algs import run_Lstar
from aalpy.oracles import WMethodEqOracle
from aalpy.SULs import AutomatonSUL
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


def test_aalpy_learns_it_under_the_w_method():
    language = Language("re:(ab)*a")
    theirs = language.to_aalpy()
    assert sorted(len(state.prefix) for state in theirs.states) == [0, 1, 1]
    system = AutomatonSUL(language.to_aalpy())
    oracle = WMethodEqOracle(["a", "b"], system, max_number_of_states=4)
    assert oracle.find_cex(theirs) is None
    assert Language(run_Lstar(["a", "b"], system, oracle, "dfa", print_level=0)) == language


@pytest.mark.parametrize("letters", [(0, 1), (7, 10), ("a", -1), ((0, 1), (1, 0))])
def test_letters_come_back_as_they_were_given(letters):
    stay, flip = letters
    even = DFA(
        states={"even", "odd"},
        input_symbols=set(letters),
        transitions={"even": {stay: "even", flip: "odd"}, "odd": {stay: "odd", flip: "even"}},
        initial_state="even",
        final_states={"even"},
    )
    language = Language(even)
    through_aalpy = Language(language.to_aalpy())
    for same in [
        language,
        through_aalpy,
        language & language,
        pickle.loads(pickle.dumps(language)),
    ]:
        assert same.to_automata_lib() == even
        assert set(same.to_aalpy().get_input_alphabet()) == set(letters)


def test_an_alphabet_of_integers_is_kept():
    language = Language("re:01*", alphabet=range(3))
    assert language.to_automata_lib().input_symbols == {0, 1, 2}


def test_a_verdict_on_a_class_is_true_for_a_member():
    answer = Language("re:(aa)*").classify()
    for classes in [answer.classes, pickle.loads(pickle.dumps(answer)).classes]:
        assert all(bool(verdict) == verdict.member for verdict in classes.values())
        assert not classes["SL"]
        assert classes["FO2"] is classes.get("fo2") is classes.FO2 is classes["DA"]
        assert "FO2" in classes and "XY" not in classes
    assert Language("re:(ab)*").classify("SL").classes["SL"]


def test_constraints_read_back_as_the_language_or_come_with_a_leftover():
    harmony = Language("pt:!on([^a], has(ll)) & r", alphabet="alr")
    assert "larl" in harmony and "ralal" not in harmony
    answer = harmony.classify(constraints=True)
    assert (answer.exact, answer.leftover) == (True, None)
    conjunction = " & ".join(f"({one})" for one in answer.constraints)
    assert Language(f"pt:{conjunction}", alphabet="alr") == harmony

    even = Language("re:(aa)*").classify(constraints=True)
    assert even.exact is False and len(even.leftover) % 2 == 1
    assert harmony.classify().constraints is None


def test_an_answer_without_weights_has_no_language():
    assert not hasattr(Language("re:(ab)*").hyperplane(), "language")
    assert hasattr(Language("pt:ab").hyperplane(), "language")


def test_a_sample_takes_a_fresh_seed_and_shows_it(capsys):
    language = Language("pt:ab")
    first, second = language.sample(20), language.sample(40)
    assert first[0] != second[0][:20]
    assert f"seed={first.seed} " in capsys.readouterr().err
    assert language.sample(20, seed=first.seed)[0] == first[0]
    assert not capsys.readouterr().err


def test_other_letters_outlast_an_operation_and_a_file():
    K = Language("pt:has(ab)")
    assert "zab" in K and "zab" in K.down()
    (Language("pt:ab") & Language("pt:!ba")).save("both.json")
    assert "abc" in Language("both.json") & Language("pt:c")
    assert "zab" in Language(K.to_dict())


@pytest.mark.parametrize(
    "convert", [Language.to_aalpy, Language.to_automata_lib, lambda K: K.save("k.att")]
)
def test_a_form_that_must_reject_other_letters_says_so(convert):
    with pytest.warns(UserWarning, match="other letters"):
        convert(Language("pt:has(ab)"))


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
    assert (scratch / "ours.json").read_text("utf-8") == (scratch / "theirs.json").read_text(
        "utf-8"
    )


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
        (lambda: Language("pt:a").check_pt(budjet=1), TypeError, "budjet"),
        (lambda: Language("pt:a").draw(numberd=True), TypeError, "numberd"),
        (lambda: linsep.load_model("pt:a", token=True), TypeError, "token"),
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
        (lambda: Kernel("subsequence")(["abcdefgh" * 140]), linsep.Error, "normalize=True"),
        (lambda: KernelSVC().fit(["a", "b"], [0, 1, 1]), linsep.Error, "labels"),
        (lambda: KernelSVC(cost=-1.0).fit(["a", "b"], [0, 1]), linsep.Error, "cost"),
        (lambda: linsep.census(2, 12), linsep.LimitError, "`budget`"),
    ],
)
def test_errors_name_pythons_arguments(call, kind, text):
    with pytest.raises(kind, match=text) as raised:
        call()
    assert "--" not in str(raised.value)


def test_a_decision_list_is_short_and_reads_back() -> None:
    language = Language("pt:a & b & c & d")
    answer = language.hyperplane(method="list")
    assert len(answer.weights) == 5
    assert answer.language == language == Language(f"pt:{answer.formula}")


def test_the_table_of_classes_agrees_with_classify() -> None:
    sources = ["re:(ab){2,}", "pt:ab & !cc", "re:(aa)*"]
    table = linsep.class_table(Language(source) for source in sources)
    rows = list(csv.DictReader(table.splitlines()))
    assert [row.pop("input") for row in rows] == sources
    for source, row in zip(sources, rows, strict=True):
        classes = Language(source).classify().classes
        assert row == {name: str(classes[name].member).upper() for name in classes}
    assert linsep.class_table([], "FO2") == "input,DA\n"
    with pytest.raises(linsep.Error, match="XYZ"):
        linsep.class_table([], "XYZ")
