//! The hyperplane with its exact check, the level, and the census.

use std::path::Path;

use itertools::Itertools;
use linsep::Language;
use linsep_automata::{Context, Dfa, MinimalDfa, format};
use linsep_learner::hyperplane::level;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::automata::is_testable_class;
use crate::inputs::random_formula;
use crate::measure::{data_files, once, process_seconds, row, table, time, verify};

const FORMULAS: usize = 10;

pub fn run() {
    table(
        "Hyperplane with its check, and level: median / slowest",
        &[
            "Languages",
            "Most states",
            "Most weights",
            "Within budget",
            "Hyperplane",
            "Exact levels",
            "Level",
        ],
    );
    if let Some(files) = data_files("LINSEP_MLREGTEST", "att") {
        let languages = files
            .iter()
            .filter(|path| is_testable_class(path))
            .map(|path| Dfa::from(load(path)).into())
            .collect_vec();
        survey("MLRegTest's PT and SP", &languages);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (letters, atoms, longest) in [
        (2, 8, 8),
        (4, 4, 4),
        (4, 8, 6),
        (8, 4, 4),
        (8, 6, 5),
        (16, 3, 4),
        (16, 5, 4),
    ] {
        let formulas = (0..FORMULAS).map(|_| random_formula(&mut rng, letters, atoms, longest));
        let languages = formulas.map_into().collect_vec();
        survey(
            &format!("{atoms} words of up to {longest} letters, over {letters}"),
            &languages,
        );
    }

    table("census", &["Letters", "States", "Time"]);
    for (letters, states) in [("2", "5"), ("2", "6"), ("3", "4")] {
        row(&[
            &letters,
            &states,
            &time(process_seconds(&mut verify([
                "census",
                "--letters",
                letters,
                "--states",
                states,
            ]))),
        ]);
    }
}

pub fn load(path: &Path) -> MinimalDfa {
    let text = std::fs::read_to_string(path).expect("a readable file");
    let automaton = format::read(&text, &Default::default()).expect("an automaton");
    automaton
        .nfa
        .determinize(&Context::default())
        .expect("within the limit")
        .minimize()
}

fn survey(name: &str, languages: &[Language]) {
    let limit = &Context::default();
    let dfas = languages
        .iter()
        .map(|one| one.dfa(limit).expect("within the limit"));
    let dfas = dfas.collect_vec();
    let checked_size = |language: &Language| {
        let answer = language.hyperplane(&Default::default(), limit).ok()?;
        assert!(answer.is_correct());
        Some(answer.weights()?.hyperplane.terms().len())
    };
    let (sizes, building): (Vec<_>, Vec<_>) = languages
        .iter()
        .map(|one| once(|| checked_size(one)))
        .unzip();
    let (levels, searching): (Vec<_>, Vec<_>) = dfas
        .iter()
        .map(|dfa| once(|| level(dfa, None, limit).ok()??.exact()))
        .unzip();
    let share =
        |found: &[Option<usize>]| format!("{} of {}", found.iter().flatten().count(), dfas.len());
    let spread = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        format!(
            "{} / {}",
            time(times[times.len() / 2]),
            time(times[times.len() - 1])
        )
    };
    row(&[
        &name,
        &dfas.iter().map(|dfa| dfa.state_count()).max().unwrap_or(0),
        &sizes.iter().flatten().max().unwrap_or(&0),
        &share(&sizes),
        &spread(building),
        &share(&levels),
        &spread(searching),
    ]);
}
