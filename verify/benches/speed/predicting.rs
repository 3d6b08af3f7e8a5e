//! `predict` as a whole process on one thread, with models and words that are drawn at random.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::measure::{process_seconds, row, table, time, verify};

const DNA: [&str; 4] = ["A", "C", "G", "T"];
/// Its layered hyperplane has about 600 weights, and its automaton 86 states.
const FORMULA: &str = "pt:(ACGT ^ TGCA) & !(AAC ^ GTG)";

pub fn run() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (model, words) = (
        folder.path().join("model.json"),
        folder.path().join("words.txt"),
    );
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    table(
        "Predicting",
        &["Model", "Words", "Flags", "Time", "For each word"],
    );
    let trial = |name: &str, count: usize, length: usize, flags: &str, random: &mut _| {
        let lines = (0..count).map(|_| random_word(length, random).concat() + "\n");
        write(&words, lines.collect());
        let mut command = verify(["predict", "--threads", "1"]);
        let seconds = process_seconds(
            command
                .args(flags.split_whitespace())
                .args([&model, &words]),
        );
        row(&[
            &name,
            &count,
            &flags,
            &time(seconds),
            &time(seconds / count as f64),
        ]);
    };

    let kernel =
        json!({"name": "gapped-kmer", "params": {"length": 11, "gaps": 4, "both_strands": true}});
    for support in [1500, 8000] {
        let text = random_svm(&kernel, support, random);
        let megabytes = text.len() as f64 / 1e6;
        let name = format!("gapped-kmer (11, 4), {support} support vectors, {megabytes:.1} MB");
        write(&model, text);
        for (count, flags) in [
            (1, ""),
            (100_000, ""),
            (1, "--explain"),
            (20_000, "--explain"),
        ] {
            trial(&name, count, 100, flags, random);
        }
    }

    let mut command = verify(["hyperplane", FORMULA, "--method", "layered", "-o"]);
    let status = command
        .arg(&model)
        .output()
        .expect("the binary runs")
        .status;
    assert!(status.success());
    for flags in ["", "--scores"] {
        trial(
            &format!("the hyperplane of {FORMULA}"),
            100_000,
            20,
            flags,
            random,
        );
    }
}

fn write(path: &Path, text: String) {
    fs::write(path, text).expect("room for the file");
}

fn random_word(length: usize, random: &mut ChaCha8Rng) -> Vec<&'static str> {
    (0..length)
        .map(|_| DNA[random.random_range(0..4)])
        .collect()
}

/// The file of an SVM with so many support vectors of 100 letters.
fn random_svm(kernel: &Value, support: usize, random: &mut ChaCha8Rng) -> String {
    let vector = |_| json!({"word": random_word(100, random), "coefficient": random.random_range(-1.0..1.0)});
    let file = json!({"format_version": 1, "model": "svm", "kernel": kernel, "alphabet": DNA,
        "normalize": true, "cost": 1.0, "support": (0..support).map(vector).collect_vec()});
    let model = linsep::Model::from_json(&file.to_string());
    model
        .and_then(|model| model.to_json())
        .expect("a valid model")
}
