//! `learn` and `predict` on published data, on one thread.
//!
//! `LINSEP_REAL` names a folder with any of the files below. A set whose files are absent is skipped.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::measure::{once, row, table, time, verify};

const CTCF: [&str; 2] = ["CTCF.train.fasta", "CTCF.test.fasta"];
const SCOP_1_1: [&str; 2] = ["1.1.train.fasta", "1.1.test.fasta"];
const SCOP_2_8: [&str; 2] = ["2.8.train.fasta", "2.8.test.fasta"];
const SCOP_2_19: [&str; 2] = ["2.19.train.fasta", "2.19.test.fasta"];
const SENTIMENT: [&str; 2] = ["sentiment.train.fasta", "sentiment.test.fasta"];
const TREC: [&str; 2] = ["trec.train.tsv", "trec.test.tsv"];
const ZZZ3: [&str; 2] = ["ZZZ3.train.fasta", "ZZZ3.test.fasta"];
const DNA_POOL: [&str; 2] = ["dna-pool.train.tsv.gz", "dna-pool.test.tsv.gz"];
const PEPTIDES: [&str; 2] = ["amp.train.tsv", "amp.test.tsv"];
const MHC: [&str; 2] = ["mhc.train.tsv", "mhc.test.tsv"];
const SURNAMES: [&str; 2] = ["names.train.tsv", "names.test.tsv"];
const SPLICE_COLUMNS: &str = "--label-column 1 --word-column 3";
const SPLICE_DRAWS: u64 = 5;
const SPLICE_TRAINING: usize = 2000;

pub fn run() {
    let Some(folder) = std::env::var_os("LINSEP_REAL") else {
        println!("skipped: LINSEP_REAL is not set");
        return;
    };
    let (folder, scratch) = (Path::new(&folder), tempfile::tempdir().expect("a folder"));
    let columns = [
        "Training file",
        "Flags",
        "Kernel",
        "Accuracy",
        "Balanced",
        "AUC",
        "Learn",
        "Predict",
    ];
    table("Published data", &columns);
    let as_lsgkm = "--method svm --kernel gapped-kmer --length 11 --gaps 4 --both-strands --normalize --cost 1";
    let as_fastsk = "--method svm --kernel gapped-kmer --length 8 --gaps 4 --normalize --cost 1";
    for (files, flags) in [
        (CTCF, "--method svm"),
        (CTCF, as_lsgkm),
        (CTCF, "--method sparse"),
        (SCOP_1_1, as_fastsk),
        (SCOP_1_1, "--method svm"),
        (SCOP_2_8, "--method svm"),
        (SCOP_2_19, "--method svm"),
        (SENTIMENT, "--method svm --tokens"),
        (SENTIMENT, "--method sparse --tokens"),
        (TREC, "--method svm"),
        (ZZZ3, as_lsgkm),
        (ZZZ3, "--method svm"),
        (PEPTIDES, "--method svm"),
        (MHC, "--method svm"),
        (SURNAMES, "--method svm"),
        (DNA_POOL, "--method svm"),
        (
            DNA_POOL,
            "--method svm --kernel gap-weighted --max-length 5",
        ),
    ] {
        let [train, test] = files.map(|name| folder.join(name));
        if train.exists() {
            trial([&train, &test], flags, "", scratch.path());
        }
    }
    let Ok(splice) = fs::read_to_string(folder.join("splice.data")) else {
        return;
    };
    for draw in 1..=SPLICE_DRAWS {
        let mut lines = splice.lines().collect_vec();
        lines.shuffle(&mut ChaCha8Rng::seed_from_u64(draw));
        let [train, test] =
            [format!("splice, draw {draw}"), "rest".into()].map(|name| scratch.path().join(name));
        let (drawn, rest) = lines.split_at(SPLICE_TRAINING);
        for (path, lines) in [(&train, drawn), (&test, rest)] {
            fs::write(path, lines.join("\n")).expect("room for the files");
        }
        trial(
            [&train, &test],
            "--method svm",
            SPLICE_COLUMNS,
            scratch.path(),
        );
    }
}

/// One row. Without a test file it has only the time to learn.
fn trial([train, test]: [&Path; 2], flags: &str, columns: &str, scratch: &Path) {
    let model = scratch.join("model.json");
    let answer = |words: String, paths: [&Path; 2]| {
        let mut command = verify(words.split_whitespace());
        let (output, seconds) = once(|| command.args(paths).output().expect("the binary runs"));
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        (
            serde_json::from_slice::<Value>(&output.stdout).expect("JSON"),
            time(seconds),
        )
    };
    let (summary, learning) = answer(
        format!("learn --threads 1 --json {flags} {columns} -o"),
        [&model, train],
    );
    let predict = || {
        answer(
            format!("predict --threads 1 --json --summary {columns}"),
            [&model, test],
        )
    };
    let (evaluation, predicting) = test.exists().then(predict).unwrap_or_default();
    let [accuracy, balanced, auc] = ["accuracy", "balanced_accuracy", "auc"].map(|key| {
        evaluation[key]
            .as_f64()
            .map_or(String::new(), |share| format!("{share:.4}"))
    });
    let name = train.file_name().unwrap_or_default().to_string_lossy();
    let kernel = summary
        .get("kernel")
        .map(Value::to_string)
        .unwrap_or_default();
    row(&[
        &name,
        &flags,
        &kernel,
        &accuracy,
        &balanced,
        &auc,
        &learning,
        &predicting,
    ]);
}
