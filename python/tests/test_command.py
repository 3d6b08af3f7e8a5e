"""The package and the command give the same answers."""

import json
import pickle
from fractions import Fraction

import numpy as np
import pytest

import linsep
from linsep import Kernel, KernelSVC, Language, SparseClassifier, read_dataset

LANGUAGES = ["re:(ab)*", "pt:a ^ b", "tre:a(a+b)*", "fixtures/login.jff", "fixtures/xor.json"]


def assert_same(result, verify, *arguments):
    run = verify(*arguments)
    assert (str(result), bool(result)) == (run.stdout.rstrip("\n"), run.returncode == 0)
    assert [json.loads(result.to_json())] == verify.lines(*arguments)


@pytest.mark.filterwarnings("ignore:.*other letters")
@pytest.mark.parametrize("source", LANGUAGES)
def test_questions_about_one_language(source, verify):
    language = Language(source)
    assert_same(language.level(), verify, "check-pt", source, "--level")
    assert_same(language.classify(), verify, "classify", source)
    assert_same(language.classify("SL"), verify, "classify", source, "--class", "SL")
    assert_same(language.hyperplane(dual=True), verify, "hyperplane", source, "--dual")
    assert language.to_text("att") == verify("minimize", source, "--to", "att").stdout
    assert language.draw(to="tex") == verify("draw", source, "--to", "tex").stdout
    assert language._repr_svg_() == verify("draw", source).stdout


@pytest.mark.parametrize(
    "pair", [("re:a+b+", "re:b+a+"), ("re:(ab)+", "re:(ba)+"), ("pt:ab", "pt:a")]
)
def test_questions_about_two(pair, verify):
    K, L = map(Language, pair)
    assert_same(K.equiv(L), verify, "equiv", *pair)
    assert_same(K.subset(L), verify, "subset", *pair)
    assert_same(linsep.separate(K, L), verify, "separate", *pair)
    binary = {"and": K & L, "or": K | L, "xor": K ^ L, "minus": K - L, "concat": K @ L}
    for name, built in binary.items():
        assert [built.to_dict()] == verify.lines("combine", name, *pair)
    unary = {"not": ~K, "star": K.star(), "reverse": K.reverse(), "up": K.up(), "down": K.down()}
    for name, built in unary.items():
        assert [built.to_dict()] == verify.lines("combine", name, pair[0])


def test_samples(verify):
    X, y = Language("pt:ab & !cc").sample(30, (5, 8), adversarial=True, seed=4)
    flags = ["--count", 30, "--lengths", "5..8", "--adversarial", "--seed", 4]
    lines = verify.lines("sample", "pt:ab & !cc", *flags)
    assert list(zip(X, y, strict=True)) == [("".join(n["word"]), n["accepted"]) for n in lines]


@pytest.mark.parametrize(
    ("name", "file", "params"),
    [
        ("gap-weighted", "fixtures/dna.fasta", {"max_length": 3, "lam": 0.4}),
        ("gapped-kmer", "fixtures/dna.fasta", {"length": 3, "gaps": 1}),
        ("mismatch", "fixtures/dna.fasta", {"length": 3, "mismatches": 1, "alphabet": "ACGTN"}),
        ("parikh+subsequence", "fixtures/sample.csv", {}),
        ("subtree-count", "fixtures/sentences.mrg", {"lam": Fraction(1, 3), "max_levels": 3}),
    ],
)
def test_kernels(name, file, params, verify):
    X, _ = read_dataset(file)
    flags = [f"--{key.replace('_', '-').replace('lam', 'lambda')}={params[key]}" for key in params]
    verify("gram", name, file, *flags, "--normalize", "-o", "gram.npy")
    assert np.array_equal(Kernel(name, normalize=True, **params)(X), np.load("gram.npy"))
    exact = verify("kernel", name, X[0], X[1], *flags).stdout
    assert Kernel(name, **params).exact(X[0], X[1]) == Fraction(exact)


@pytest.mark.parametrize(
    ("estimator", "file", "flags"),
    [
        (SparseClassifier(), "fixtures/sample.csv", ""),
        (SparseClassifier(tier="ab"), "fixtures/sample.csv", "--tier ab"),
        (KernelSVC(), "fixtures/sample.csv", "--method svm"),
        (KernelSVC(tune=False), "fixtures/sentences.mrg", "--method svm --no-tune"),
        (
            KernelSVC(Kernel("spectrum", length=2)),
            "three.tsv",
            "--method svm --kernel spectrum --length 2",
        ),
        (SparseClassifier(), "three.tsv", ""),
        (linsep.PlanarClassifier("parikh"), "fixtures/anbn.txt", "--method planar --kernel parikh"),
        (linsep.ForbiddenClassifier(2), "fixtures/harmony.txt", "--method forbidden --length 2"),
        (
            linsep.PlanarClassifier("parikh", outliers=0.2),
            "fixtures/sessions.txt",
            "--method planar --kernel parikh --outliers 0.2",
        ),
        (
            linsep.ForbiddenClassifier(2, features="factors", tier="eiou", exceptions=True),
            "fixtures/lexicon.txt",
            "--method forbidden --length 2 --features factors --tier eiou --exceptions",
        ),
    ],
)
def test_learners_save_the_same_files(estimator, file, flags, verify, scratch):
    words, _ = read_dataset("fixtures/sample.csv")
    rows = (f"{word}\t{max('abc', key=word.count)}-rich\n" for word in words)
    (scratch / "three.tsv").write_text("word\tlabel\n" + "".join(rows), "utf-8")
    X, y = read_dataset(file)
    estimator.fit(X, y).save("ours.json")
    [summary] = verify.lines("learn", file, *flags.split(), "-o", "theirs.json")
    assert (scratch / "ours.json").read_text("utf-8") == (scratch / "theirs.json").read_text(
        "utf-8"
    )
    for key in ["errors", "counts", "baseline", "held_out", "held_out_balanced", "held_out_auc"]:
        assert getattr(estimator.summary_, key) == summary[key]
    verdicts = [
        n.get("class", n.get("accepted")) for n in verify.lines("predict", "ours.json", file)
    ]
    assert estimator.predict(X).tolist() == verdicts
    assert linsep.load_model("theirs.json").predict(X).tolist() == verdicts


def test_claims(verify, scratch):
    report = linsep.theorems(effort="quick")
    assert report and report["eta-weights"].counterexample
    assert [json.loads(outcome.to_json()) for outcome in report] == verify.lines(
        "theorems", "--quick"
    )
    report.save("ours.md")
    verify("theorems", "--quick", "--report", "theirs.md")
    assert (scratch / "ours.md").read_text("utf-8") == (scratch / "theirs.md").read_text("utf-8")
    assert_same(linsep.census(2, 3), verify, "census", "--letters", 2, "--states", 3)


def test_a_report_can_be_pickled(scratch):
    report = linsep.theorems("eta-weights", effort="quick")
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(report))))
    assert copy and repr(copy) == repr(report)
    assert copy["eta-weights"].to_dict() == report[0].to_dict()
    for page in ["page.html", "errata.md"]:
        report.save(page)
        copy.save(f"copied-{page}")
        assert (scratch / page).read_text("utf-8") == (scratch / f"copied-{page}").read_text(
            "utf-8"
        )
    with pytest.raises(linsep.Error, match="html"):
        copy.save("page.png")
