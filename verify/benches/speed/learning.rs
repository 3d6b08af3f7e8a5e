//! The learners' accuracy and time, beside AALpy's RPNI.
//!
//! On 10,000 words the SVM and RPNI are slow, so they get a few of the languages, evenly spread;
//! `LINSEP_SLOW_LANGUAGES` says how many. `LINSEP_SEED` draws other samples and formulas.
//! `LINSEP_RULES_ONLY=1` stops after the first table.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::Command;

use itertools::Itertools;
use linsep::{Dataset, Labels, Method};
use linsep_automata::sample::Sampler;
use linsep_automata::{Context, Dfa, MinimalDfa, Word, format};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::automata::is_testable_class;
use crate::hyperplanes::load;
use crate::inputs::random_formula;
use crate::measure::{
    data_files, once, peak_memory, process_seconds, python_peer, row, table, time, verify,
};

const TRAINING: RangeInclusive<usize> = 20..=29;
const TESTING: RangeInclusive<usize> = 31..=50;
const TEST_WORDS: usize = 1000;
const FORMULAS: usize = 25;
/// A language is missed below this accuracy on long words.
const MISSED: f64 = 0.99;
/// Of the classes that take longest, one language in so many is tried.
const SLOW_STEP: usize = 5;
/// A model whose automaton is larger is not the target.
const EXACT_STATES: usize = 100_000;

#[derive(Clone, Copy, Debug)]
enum Learner {
    Sparse,
    Svm,
    Rpni,
}

/// One learner on one language.
struct Outcome {
    /// On long words, and on adversarial pairs.
    accuracy: [f64; 2],
    is_exact: bool,
    /// Whether the summary admits to an error, on the sample or on its held-out part.
    admits_errors: bool,
    seconds: f64,
}

fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |value| value.parse().expect("a number"))
}

fn heading(title: &str) {
    let columns = "Languages|Learner|Words|Wrong labels|Random words|Adversarial pairs|Exact|\
                   Missed|Missed, and says so|Mean time|Longest";
    table(
        &format!("{title}: learning from words of length 20–29, tested on length 31–50"),
        &columns.split('|').collect_vec(),
    );
}

/// The sparse learner on every second language of each class, in the order of their names. It was
/// developed on the others.
fn reporting_half(files: &[PathBuf], seed: u64) {
    heading("MLRegTest's reporting half");
    let of_class = |class| {
        let is_member = move |path: &&PathBuf| {
            (path
                .file_name()
                .and_then(|name| name.to_str()?.split('.').nth(2)))
                == Some(class)
        };
        files.iter().filter(is_member).skip(1).step_by(2)
    };
    for (classes, step) in [
        ("SL", 1),
        ("LT", 1),
        ("PLT", 1),
        ("LTT", 1),
        ("PT, SP", 1),
        ("TSL, TLT, TPLT, TLTT", SLOW_STEP),
        ("SF, Zp, Reg", SLOW_STEP / 2),
    ] {
        let paths = classes.split(", ").flat_map(of_class).step_by(step);
        let dfas = paths.map(|path| load(path)).collect_vec();
        survey(classes, &dfas, Learner::Sparse, (1000, 0.0), seed);
    }
}

pub fn run() {
    let seed = setting("LINSEP_SEED", 2004);
    let files = data_files("LINSEP_MLREGTEST", "att");
    files.iter().for_each(|files| reporting_half(files, seed));
    if setting("LINSEP_RULES_ONLY", 0) == 1 {
        return;
    }
    heading("The learners side by side");
    if let Some(files) = files {
        let testable = files.iter().filter(|path| is_testable_class(path));
        let all = testable.map(|path| load(path)).collect_vec();
        for (learner, words, noise) in [
            (Learner::Sparse, 1000, 0.0),
            (Learner::Svm, 1000, 0.0),
            (Learner::Rpni, 1000, 0.0),
            (Learner::Sparse, 1000, 0.03),
            (Learner::Sparse, 10_000, 0.0),
        ] {
            survey("MLRegTest's PT and SP", &all, learner, (words, noise), seed);
        }
        let count = all.len().min(setting("LINSEP_SLOW_LANGUAGES", 6) as usize);
        let few = (0..count).map(|part| all[(2 * part + 1) * all.len() / (2 * count)].clone());
        let few = few.collect_vec();
        for learner in [Learner::Sparse, Learner::Svm, Learner::Rpni] {
            survey("Some of those", &few, learner, (10_000, 0.0), seed);
        }
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for (letters, atoms, longest) in [(4, 2, 6), (4, 4, 6), (8, 3, 4), (16, 3, 3)] {
        let formulas = std::iter::repeat_with(|| random_formula(&mut rng, letters, atoms, longest));
        let dfas = formulas.map(|formula| {
            formula
                .to_dfa(&Context::default())
                .expect("within the limit")
        });
        let dfas = dfas
            .filter(|dfa| dfa.state_count() > 1)
            .take(FORMULAS)
            .collect_vec();
        let name = format!("Formulas of {atoms} words of 2–{longest} letters, over {letters}");
        survey(&name, &dfas, Learner::Sparse, (1000, 0.0), seed);
    }
    commands();
    large_samples();
}

/// Samples on which a learner could take quadratic time.
fn large_samples() {
    table(
        "Large samples, on one thread",
        &["Sample", "Flags", "Time", "Peak memory"],
    );
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("words.tsv");
    let measure = |name: &str, flags: &str| {
        let mut command = verify(format!("learn --threads 1 {flags}").split_whitespace());
        let seconds = process_seconds(command.arg(&path));
        row(&[&name, &flags, &time(seconds), &peak_memory(&command)]);
    };
    let formula = "pt:abc & !cda | bbd & !aca";
    let mut sample = verify([
        "sample",
        formula,
        "--count=10000",
        "--lengths=10..30",
        "--seed=1",
        "-o",
    ]);
    process_seconds(sample.arg(&path));
    measure(&format!("10,000 words of {formula}"), "--method svm");

    // Each class is a barcode of 12 bases, followed by 8 random ones.
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut bases = |count| {
        (0..count)
            .map(|_| ['A', 'C', 'G', 'T'][rng.random_range(0..4)])
            .join("")
    };
    for (classes, words, flags) in [(500, 4, "--method svm"), (1000, 3, "--method sparse")] {
        let mut lines = vec!["text\tlabel".to_owned()];
        for class in 0..classes {
            let barcode = bases(12);
            lines.extend((0..words).map(|_| format!("{barcode}{}\tc{class}", bases(8))));
        }
        std::fs::write(&path, lines.join("\n")).expect("room for the file");
        measure(&format!("{classes} barcodes, {words} words each"), flags);
    }
}

fn survey(
    name: &str,
    dfas: &[MinimalDfa],
    learner: Learner,
    (words, noise): (usize, f64),
    seed: u64,
) {
    let trial = |(dfa, stream)| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        trial(dfa, learner, (words, noise), rng)
    };
    let Some(outcomes) = dfas.iter().zip(0..).map(trial).collect::<Option<Vec<_>>>() else {
        return;
    };
    let mean =
        |of: fn(&Outcome) -> f64| outcomes.iter().map(of).sum::<f64>() / outcomes.len() as f64;
    let missed = (outcomes.iter()).filter(|outcome| outcome.accuracy[0] < MISSED);
    row(&[
        &format!("{name} ({})", dfas.len()),
        &match learner {
            Learner::Sparse => "sparse",
            Learner::Svm => "SVM",
            Learner::Rpni => "AALpy's RPNI",
        },
        &words,
        &format!("{:.0}%", 100.0 * noise),
        &format!("{:.4}", mean(|outcome| outcome.accuracy[0])),
        &format!("{:.4}", mean(|outcome| outcome.accuracy[1])),
        &outcomes.iter().filter(|outcome| outcome.is_exact).count(),
        &missed.clone().count(),
        &missed.filter(|outcome| outcome.admits_errors).count(),
        &time(mean(|outcome| outcome.seconds)),
        &time(
            outcomes
                .iter()
                .fold(0.0, |most, outcome| outcome.seconds.max(most)),
        ),
    ]);
}

/// None if the learner is not installed.
fn trial(
    target: &MinimalDfa,
    learner: Learner,
    (words, noise): (usize, f64),
    mut rng: ChaCha8Rng,
) -> Option<Outcome> {
    let sampler =
        |lengths| Sampler::new(target, lengths, &Context::default()).expect("words of both labels");
    let testing = sampler(TESTING);
    let tests: [(Vec<Word>, Vec<bool>); 2] = [
        testing.balanced(&mut rng).take(TEST_WORDS).unzip(),
        testing.adversarial(&mut rng).take(TEST_WORDS).unzip(),
    ];
    let mut examples = sampler(TRAINING)
        .balanced(&mut rng)
        .take(words)
        .collect_vec();
    examples
        .iter_mut()
        .for_each(|(_, label)| *label ^= rng.random_bool(noise));

    let alphabet = target.alphabet();
    let outcome =
        |verdicts: &dyn Fn(&[Word]) -> Vec<bool>, dfa: Option<MinimalDfa>, seconds| Outcome {
            accuracy: tests.each_ref().map(|(words, labels)| {
                let right = verdicts(words)
                    .into_iter()
                    .zip(labels)
                    .filter(|(found, label)| found == *label);
                right.count() as f64 / TEST_WORDS as f64
            }),
            is_exact: dfa.as_ref() == Some(target),
            admits_errors: false,
            seconds,
        };
    Some(match learner {
        Learner::Sparse | Learner::Svm => {
            let (words, labels): (Vec<Word>, Vec<bool>) = examples.into_iter().unzip();
            let dataset = |words: &[Word]| {
                Dataset::from_tokens(words.iter().map(|word| alphabet.spell(word)))
                    .expect("letters")
            };
            let train = dataset(&words).with_labels(Labels::from_bools(labels));
            let (train, context) = (
                train.expect("a label each"),
                Context::new().with_max_states(EXACT_STATES),
            );
            let method = match learner {
                Learner::Svm => Method::Svm,
                _ => Method::Sparse,
            };
            let (learned, seconds) = once(|| linsep::Learner::new(method).fit(&train, &context));
            let learned = learned.expect("within the budget");
            let model = &learned.model;
            let verdicts = |words: &[Word]| {
                let classes = model
                    .predict(&dataset(words), &context)
                    .expect("within the budget")
                    .classes;
                classes.into_iter().map(|class| class == 1).collect()
            };
            // Its automaton is dear, and one wrong word settles the matter.
            let is_candidate = tests
                .iter()
                .all(|(words, labels)| verdicts(words) == *labels);
            let dfa = || {
                model
                    .language(&context)
                    .ok()?
                    .as_hyperplane()?
                    .over(alphabet)
                    .ok()?
                    .to_dfa(&context)
                    .ok()
            };
            Outcome {
                admits_errors: !learned.fits || learned.held_out < Some(1.0),
                ..outcome(&verdicts, is_candidate.then(dfa).flatten(), seconds)
            }
        }
        Learner::Rpni => {
            let (dfa, seconds) = rpni(python_peer("rpni.py", "aalpy")?, target, &examples);
            let verdicts = |words: &[Word]| words.iter().map(|word| dfa.accepts(word)).collect();
            outcome(&verdicts, Some(dfa.clone()), seconds)
        }
    })
}

fn rpni(mut peer: Command, target: &Dfa, examples: &[(Word, bool)]) -> (MinimalDfa, f64) {
    let alphabet = target.alphabet();
    let examples = examples
        .iter()
        .map(|(word, label)| (alphabet.spell(word), label));
    let sample = json!({"alphabet": alphabet.names(), "examples": examples.collect_vec()});
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, sample.to_string()).expect("a scratch file");
    let output = peer.arg(file.path()).output().expect("python3 starts");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8_lossy(&output.stdout);
    let (seconds, automaton) = text.split_once('\n').expect("a time and an automaton");
    let nfa = format::read(automaton, &Default::default())
        .expect("an automaton")
        .nfa;
    let dfa = nfa
        .determinize(&Context::default())
        .expect("within the limit");
    (dfa.minimize(), seconds.trim().parse().expect("a time"))
}

/// Whole processes, on ever larger samples of one language.
fn commands() {
    const TARGET: &str = "pt:(abcab | dde) & !(fafa | hgh)";
    table(
        &format!("The commands on {TARGET}, with peak memory"),
        &[
            "Words",
            "sample",
            "learn",
            "learn --method forbidden --length 4",
            "predict",
        ],
    );
    let folder = tempfile::tempdir().expect("a scratch folder");
    for words in ["1000", "10000", "100000"] {
        let cells = [
            &[
                "sample",
                TARGET,
                "--count",
                words,
                "--seed=1",
                "-o",
                "words.tsv",
            ][..],
            &["learn", "words.tsv", "-o", "rule.json"],
            &[
                "learn",
                "words.tsv",
                "--method",
                "forbidden",
                "--length",
                "4",
            ],
            &["predict", "rule.json", "words.tsv"],
        ]
        .map(|arguments| {
            let in_folder =
                |argument: &&str| match argument.ends_with(".tsv") || argument.ends_with(".json") {
                    true => folder.path().join(argument).into_os_string(),
                    false => argument.into(),
                };
            let mut command = verify(arguments.iter().map(in_folder));
            format!(
                "{}, {}",
                time(process_seconds(&mut command)),
                peak_memory(&command)
            )
        });
        row(&[&words, &cells[0], &cells[1], &cells[2], &cells[3]]);
    }
}
