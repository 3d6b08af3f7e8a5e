//! `check-pt`, `minimize` beside OpenFst, and `equiv`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use linsep_automata::format::{self, Format};
use linsep_automata::{Dfa, simon};

use crate::inputs::{chain, forked_chain, grid, random_dfa};
use crate::measure::{
    data_files, peak_memory, process_seconds, ratio, row, seconds, table, time, verify,
};

pub fn run() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    mlregtest();
    check_pt(folder.path());
    minimize(folder.path());
}

fn save(dfa: &Dfa, folder: &Path, format: Format) -> PathBuf {
    let path = folder.join(format!(
        "input.{}",
        if format == Format::Json {
            "json"
        } else {
            "att"
        }
    ));
    format::write(dfa, format, &mut File::create(&path).expect("a new file"))
        .expect("plain letters");
    path
}

fn mlregtest() {
    let Some(files) = data_files("LINSEP_MLREGTEST", "att") else {
        return;
    };
    table(
        "check-pt on MLRegTest, in one call",
        &["Automata", "Right", "1 thread", "All threads"],
    );
    let command = |extra: &[&str]| {
        let mut command = verify(["check-pt"]);
        command.args(extra).args(&files);
        command
    };
    let output = command(&["--json"]).output().expect("verify runs").stdout;
    let answers = serde_json::Deserializer::from_slice(&output).into_iter::<serde_json::Value>();
    let right = files
        .iter()
        .zip(answers.flatten())
        .filter(|(path, answer)| answer["piecewise_testable"] == is_testable_class(path))
        .count();
    let [one, all] =
        [&["--threads", "1"][..], &[]].map(|extra| time(process_seconds(&mut command(extra))));
    row(&[&files.len(), &right, &one, &all]);
}

/// MLRegTest has each language's class in its file's name.
pub fn is_testable_class(path: &Path) -> bool {
    matches!(
        path.file_name()
            .and_then(|name| name.to_str()?.split('.').nth(2)),
        Some("PT" | "SP")
    )
}

fn check_pt(folder: &Path) {
    table(
        "check-pt on one automaton",
        &[
            "Automaton",
            "States",
            "Verdict",
            "From AT&T",
            "Growth",
            "From JSON",
            "Peak",
            "Minimise",
            "Test",
            "With witness",
            "equiv",
        ],
    );
    let sized = |sizes: &[usize], make: fn(usize) -> Dfa| {
        sizes.iter().map(move |&size| make(size)).collect_vec()
    };
    let families = [
        (
            "grid, 4 letters",
            sized(&[99, 315, 999], |length| grid(length as u32)),
        ),
        (
            "random, 2 letters",
            sized(&[100_000, 1_000_000], |states| random_dfa(states, 2)),
        ),
        (
            "chain, 2 letters",
            sized(&[100_000, 1_000_000], |states| chain(states, 2)),
        ),
        (
            "chain with a fork at its end",
            sized(&[100_000, 1_000_000], forked_chain),
        ),
        (
            "chain, 1,000 letters",
            sized(&[1_000, 10_000], |states| chain(states, 1000)),
        ),
    ];
    for (name, dfas) in families {
        let mut previous = None;
        for dfa in dfas {
            let paths = [Format::Att, Format::Json].map(|format| save(&dfa, folder, format));
            let mut commands = paths
                .each_ref()
                .map(|path| verify([Path::new("check-pt"), path]));
            let [att, json] = commands.each_mut().map(process_seconds);
            let minimal = dfa.minimize();
            row(&[
                &name,
                &dfa.state_count(),
                &if simon::is_piecewise_testable(&minimal) {
                    "yes"
                } else {
                    "no"
                },
                &time(att),
                &previous
                    .replace(att)
                    .map(|previous| ratio(att, previous))
                    .unwrap_or_default(),
                &time(json),
                &peak_memory(&commands[1]),
                &time(seconds(|| dfa.minimize())),
                &time(seconds(|| simon::is_piecewise_testable(&minimal))),
                &time(seconds(|| simon::witness(&minimal))),
                &time(seconds(|| dfa.distinguishing_word(&minimal))),
            ]);
        }
    }
}

fn minimize(folder: &Path) {
    if Command::new("fstminimize").arg("--help").output().is_err() {
        return println!("skipped: OpenFst's tools are not installed");
    }
    table(
        "minimize, AT&T text to AT&T text, on a random DFA",
        &["States", "Letters", "linsep", "OpenFst", "Ratio"],
    );
    for (states, letters) in [(100_000, 2), (1_000_000, 2), (10_000, 16), (100_000, 16)] {
        let dfa = random_dfa(states, letters);
        let input = save(&dfa, folder, Format::Att);
        let symbols = ["<eps>"]
            .into_iter()
            .chain(dfa.alphabet().names().iter().map(String::as_str));
        fs::write(
            folder.join("symbols"),
            symbols
                .enumerate()
                .map(|(number, name)| format!("{name} {number}\n"))
                .join(""),
        )
        .expect("a new file");
        let ours = process_seconds(
            verify(["minimize", "-o", "ours.att"])
                .arg(input)
                .current_dir(folder),
        );
        let tables = "--isymbols=symbols --osymbols=symbols";
        let pipeline =
            format!("fstcompile {tables} input.att | fstminimize | fstprint {tables} > theirs.att");
        let theirs = process_seconds(
            Command::new("sh")
                .args(["-c", &pipeline])
                .current_dir(folder),
        );
        let agreement = verify(["equiv", "ours.att", "theirs.att"])
            .current_dir(folder)
            .output()
            .expect("verify runs");
        assert!(agreement.status.success(), "both give the same language");
        row(&[
            &states,
            &letters,
            &time(ours),
            &time(theirs),
            &ratio(theirs, ours),
        ]);
    }
}
