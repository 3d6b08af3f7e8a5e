//! `classify`, on MLRegTest beside `check-pt`, and on automata that are large or have large monoids.

use std::hash::Hash;
use std::path::Path;

use itertools::Itertools;
use linsep::{Class, ClassifyOptions, Context, Language};
use linsep_automata::classes::classify;
use linsep_automata::{Alphabet, Dfa, Foreign, Letter, Word};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::inputs::{chain, grid, random_dfa};
use crate::measure::{data_files, process_seconds, ratio, row, seconds, table, time, verify};

pub fn run() {
    mlregtest();
    let neutral = |dfa: Dfa| {
        let wider = Alphabet::latin(dfa.alphabet().len() + 1);
        dfa.over(&wider, Foreign::Skips, &Context::default())
            .expect("one more letter")
    };
    automata(
        "classify on automata with large monoids",
        vec![
            ("Catalan monoid", "", monotone(16, false)),
            ("monotone maps", "", monotone(12, true)),
            ("two chains of 31", "", grid(31)),
            ("two factors counted to 9", "", counts(9)),
            ("one sequence of factors but not another", "", sequences(3)),
            ("100 forbidden factors of 8", "", forbidding(4, 8, 100)),
        ],
    );
    automata(
        "classify on large automata",
        vec![
            ("1,500 forbidden factors of 9", "", forbidding(4, 9, 1_500)),
            ("the same on a tier", "", neutral(forbidding(4, 9, 1_500))),
            (
                "20,000 forbidden factors of 3",
                "",
                forbidding(70, 3, 20_000),
            ),
            ("two chains of 70", "", grid(70)),
            ("two factors counted to 40", "", counts(40)),
            ("one sequence of factors but not another", "", sequences(8)),
            (
                "one sequence of factors but not another",
                "SL LT SPL DA",
                sequences(30),
            ),
            ("one subsequence", "", chain(5_000, 26)),
            ("random", "", random_dfa(5_000, 26)),
            ("random", "", random_dfa(1_000_000, 2)),
            (
                "one subsequence",
                "GD R PT Com Group SF",
                chain(1_000_000, 2),
            ),
        ],
    );
}

fn mlregtest() {
    let Some(files) = data_files("LINSEP_MLREGTEST", "att") else {
        return;
    };
    table(
        "classify on MLRegTest, in one call on one thread",
        &[
            "Automata",
            "In their named class",
            "Output",
            "classify",
            "check-pt",
            "Ratio",
            "Slowest file",
        ],
    );
    let classified = |path: &Path| {
        let context = &Context::default();
        let language = Language::read(&path.to_string_lossy(), &Default::default(), context)?;
        language.classify(&ClassifyOptions::default(), context)
    };
    // Each file has its class in its name. Those of Reg and Zp are the ones that are not star-free.
    let is_right = |path: &&std::path::PathBuf| {
        let name = path
            .file_name()
            .and_then(|name| name.to_str()?.split('.').nth(2));
        let class = name.and_then(Class::named);
        let asked = class.or(Class::named("SF")).expect("SF is a class");
        classified(path).is_ok_and(|answer| answer.is_member(asked) == Some(class.is_some()))
    };
    let right = files.iter().filter(is_right).count();
    let quickest = |path| {
        (0..3)
            .map(|_| crate::measure::once(|| classified(path)).1)
            .fold(f64::INFINITY, f64::min)
    };
    let slowest = files.iter().map(|path| quickest(path)).fold(0.0, f64::max);
    for (output, flags) in [("text", &[][..]), ("JSON", &["--json"])] {
        let [ours, base] = ["classify", "check-pt"].map(|command| {
            process_seconds(verify([command, "--threads", "1"]).args(flags).args(&files))
        });
        row(&[
            &files.len(),
            &right,
            &output,
            &time(ours),
            &time(base),
            &ratio(ours, base),
            &time(slowest),
        ]);
    }
}

/// Each case names the classes that are asked for, or none for all.
fn automata(title: &str, cases: Vec<(&str, &str, Dfa)>) {
    table(
        title,
        &[
            "Automaton",
            "States",
            "Letters",
            "Classes",
            "Undecided",
            "Time",
        ],
    );
    for (name, names, dfa) in cases {
        let dfa = dfa.minimize();
        let mut classes = names
            .split_whitespace()
            .flat_map(Class::named)
            .collect_vec();
        if classes.is_empty() {
            classes.extend(Class::all());
        }
        let mut undecided = 0;
        let taken = seconds(|| {
            let found = classify(&dfa, &classes, &Context::default()).expect("nothing cancels it");
            undecided = found
                .verdicts
                .iter()
                .filter(|(_, verdict)| verdict.is_member().is_none())
                .count();
        });
        let asked = if names.is_empty() { "all" } else { names };
        row(&[
            &name,
            &dfa.state_count(),
            &dfa.alphabet().len(),
            &asked,
            &undecided,
            &time(taken),
        ]);
    }
}

fn machine<K: Clone + Eq + Hash>(
    letters: usize,
    start: K,
    next: impl Fn(&K, usize) -> K,
    accepts: impl Fn(&K) -> bool,
) -> Dfa {
    let next = |key: &K, letter: Letter| next(key, letter.index());
    let explored = Dfa::explore(
        &Alphabet::latin(letters),
        start,
        next,
        accepts,
        &Context::default(),
        "an input",
    );
    explored.expect("within the limit").0
}

/// A letter for each step up a line of states, and perhaps one for each step down.
fn monotone(states: usize, goes_down: bool) -> Dfa {
    let steps = states - 1;
    let next = |&state: &usize, letter: usize| match letter {
        up if up == state && up < steps => state + 1,
        down if state > 0 && down == steps + state - 1 => state - 1,
        _ => state,
    };
    machine(steps << usize::from(goes_down), 0, next, |&state| {
        state == steps
    })
}

/// The words with ab and cc each at least `threshold` times.
fn counts(threshold: usize) -> Dfa {
    let next = |&(last, counts): &(usize, [usize; 2]), letter| {
        let seen = [(0, 1), (2, 2)].map(|factor| usize::from(factor == (last, letter)));
        (
            letter,
            [0, 1].map(|which| threshold.min(counts[which] + seen[which])),
        )
    };
    machine(3, (1, [0; 2]), next, |(_, counts)| {
        *counts == [threshold; 2]
    })
}

/// The words with ab, cc, ab, … but without ba, bc, ba, …, each a sequence of 2·`rounds` factors.
fn sequences(rounds: usize) -> Dfa {
    let next = |&(last, done): &(usize, [usize; 2]), letter| {
        let wanted = [[(0, 1), (2, 2)], [(1, 0), (1, 2)]];
        let advanced = |which: usize| {
            done[which] + usize::from(wanted[which][done[which] % 2] == (last, letter))
        };
        (letter, [0, 1].map(|which| advanced(which).min(2 * rounds)))
    };
    machine(3, (3, [0; 2]), next, |(_, [first, second])| {
        *first == 2 * rounds && *second < 2 * rounds
    })
}

/// The words without any of `count` random factors.
fn forbidding(letters: usize, length: usize, count: usize) -> Dfa {
    let mut rng = ChaCha8Rng::seed_from_u64(count as u64);
    let mut factor = || {
        (0..length)
            .map(|_| Letter(rng.random_range(0..letters as u32)))
            .collect_vec()
    };
    let factors = (0..count).map(|_| factor()).collect_vec();
    let prefixes: rustc_hash::FxHashSet<_> = (factors.iter())
        .flat_map(|factor| (0..=length).map(|end| &factor[..end]))
        .collect();
    let next = |end: &Word, letter: usize| {
        let read = [&end[..], &[Letter(letter as u32)]].concat();
        let longest = (0..=read.len())
            .map(|start| &read[start..])
            .find(|end| prefixes.contains(end));
        if end.len() == length {
            end.clone()
        } else {
            longest.unwrap_or_default().into()
        }
    };
    machine(letters, Word::new(), next, |end| end.len() < length)
}
