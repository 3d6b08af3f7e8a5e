//! Gram matrices of every kernel, `gap-weighted` and `weighted-degree` beside strkernels.

use std::borrow::Borrow;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use linsep::{Explain, Mention, Setting};
use linsep_kernels::{Gram, Kernel, KernelSpec, Matrix};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::{
    data_files, peak_memory, process_seconds, python_peer, ratio, row, seconds, table, time, verify,
};

const GAP_WEIGHTED: &str = r#"{"max_length": 5, "lambda": "1/2"}"#;

pub fn run() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    beside_strkernels(folder.path());
    on_words();
    bounded_subsequences();
    on_trees();
    threads();
    command_line(folder.path());
}

/// Uniform words: how many, how long, and over how many letters.
struct Words(usize, RangeInclusive<usize>, u32);

impl Words {
    fn draw(&self) -> Vec<Vec<u32>> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.0 as u64);
        let mut word = |_| {
            let length = rng.random_range(self.1.clone());
            (0..length).map(|_| rng.random_range(0..self.2)).collect()
        };
        (0..self.0).map(&mut word).collect()
    }

    fn save(&self, path: &Path) {
        let spell = |word: Vec<u32>| word.iter().map(|&id| char::from(b'a' + id as u8)).join("");
        fs::write(path, self.draw().into_iter().map(spell).join("\n")).expect("a new file");
    }

    fn name(&self) -> String {
        format!(
            "{} of {}–{} letters over {}",
            self.0,
            self.1.start(),
            self.1.end(),
            self.2
        )
    }
}

fn spec(name: &str, params: &str) -> KernelSpec {
    KernelSpec::new(name, serde_json::from_str(params).expect("JSON")).expect("a valid kernel")
}

/// The kernel as the command takes it.
fn flags(spec: &KernelSpec) -> String {
    let flag = |setting: &Setting| format!("--{}", setting.name().replace('_', "-"));
    spec.explain().worded(|mention| match mention {
        Mention::Is(setting, value) => format!("{} {value}", flag(setting)),
        Mention::Name(setting) | Mention::Switch(setting, _) => flag(setting),
    })
}

fn pairs(count: usize) -> f64 {
    (count * (count + 1) / 2) as f64
}

/// The seconds for the normalised square matrix.
fn gram_seconds<K: Kernel, T: Borrow<K::Item> + Sync>(
    kernel: &K,
    items: &[T],
    threads: usize,
) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let gram = || {
        Gram::new(kernel)
            .normalize(true)
            .square(items)
            .expect("within the budget")
    };
    pool.expect("threads").install(|| seconds(gram))
}

fn word_seconds(spec: &KernelSpec, words: &[Vec<u32>], threads: usize) -> f64 {
    let names = "ACGTBDEFHIJKLMNOPQRS".chars().map(String::from);
    let letters = words
        .iter()
        .flatten()
        .max()
        .map_or(0, |&id| id as usize + 1);
    let kernel = spec.on_words_over(&names.take(letters).collect_vec());
    gram_seconds(&kernel.expect("a kernel on words"), words, threads)
}

fn gram_command(spec: &KernelSpec, input: &Path, output: &Path) -> Command {
    let mut command = verify(["gram", "--normalize", "--threads", "1"]);
    command
        .args(flags(spec).split(' '))
        .arg(input)
        .arg("-o")
        .arg(output);
    command
}

fn beside_strkernels(folder: &Path) {
    table(
        "Beside strkernels, one thread",
        &[
            "Kernel",
            "Words",
            "strkernels call",
            "Library",
            "Ratio",
            "Whole command",
            "Ratio",
            "Greatest difference",
        ],
    );
    let (input, output) = (folder.join("words.txt"), folder.join("matrix.npy"));
    for (name, params, words) in [
        ("gap-weighted", GAP_WEIGHTED, Words(200, 50..=150, 4)),
        ("gap-weighted", GAP_WEIGHTED, Words(100, 200..=600, 20)),
        (
            "weighted-degree",
            r#"{"max_length": 5}"#,
            Words(2000, 60..=60, 4),
        ),
        (
            "weighted-degree",
            r#"{"max_length": 5}"#,
            Words(1000, 500..=500, 20),
        ),
    ] {
        let spec = spec(name, params);
        let Some(mut peer) = python_peer("string_kernels.py", "strkernels") else {
            return;
        };
        words.save(&input);
        let whole = process_seconds(&mut gram_command(&spec, &input, &output));
        let library = word_seconds(&spec, &words.draw(), 1);
        // Without the first setting the peer spends most of its time returning memory.
        peer.env("MALLOC_TRIM_THRESHOLD_", "1000000000");
        let printed = peer
            .arg(name)
            .args([&input, &output])
            .output()
            .expect("python3 runs")
            .stdout;
        let printed = String::from_utf8_lossy(&printed);
        let figures = printed.split_whitespace().flat_map(str::parse::<f64>);
        let [theirs, difference] = figures
            .collect_array()
            .expect("the peer prints two numbers");
        row(&[
            &format!("`{}`", flags(&spec)),
            &words.name(),
            &time(theirs),
            &time(library),
            &ratio(theirs, library),
            &time(whole),
            &ratio(theirs, whole),
            &format!("{difference:.0e}"),
        ]);
    }
}

fn on_words() {
    table(
        "Kernels on words, one thread",
        &["Kernel", "Words", "Matrix", "A pair", "A cell"],
    );
    for (name, params, words) in [
        ("subsequence", "{}", Words(2000, 20..=50, 4)),
        ("subsequence", "{}", Words(200, 50..=150, 4)),
        ("subsequence", "{}", Words(2000, 50..=150, 4)),
        ("subsequence", "{}", Words(200, 500..=1500, 20)),
        ("subsequence", "{}", Words(80, 0..=5000, 4)),
        (
            "subsequence-count",
            r#"{"lambda": "1/2"}"#,
            Words(500, 50..=150, 4),
        ),
        ("gap-weighted", GAP_WEIGHTED, Words(2000, 50..=150, 4)),
        ("gap-weighted", GAP_WEIGHTED, Words(500, 50..=150, 20)),
        ("gapped-factor", "{}", Words(100, 50..=150, 4)),
        (
            "gapped-kmer",
            r#"{"length": 11, "gaps": 4, "both_strands": true}"#,
            Words(2000, 100..=100, 4),
        ),
        (
            "gapped-kmer",
            r#"{"length": 8, "gaps": 4}"#,
            Words(2000, 50..=300, 20),
        ),
        (
            "mismatch",
            r#"{"length": 8, "mismatches": 2}"#,
            Words(2000, 100..=100, 4),
        ),
        (
            "mismatch",
            r#"{"length": 8, "mismatches": 2}"#,
            Words(50, 10_000..=10_000, 4),
        ),
        (
            "gapped-kmer",
            r#"{"length": 11, "gaps": 4}"#,
            Words(50, 10_000..=10_000, 4),
        ),
        ("parikh", "{}", Words(2000, 50..=150, 4)),
        ("spectrum", r#"{"length": 5}"#, Words(2000, 500..=1500, 4)),
        ("spectrum", r#"{"length": 3}"#, Words(2000, 200..=600, 20)),
    ] {
        let (spec, drawn) = (spec(name, params), words.draw());
        let taken = word_seconds(&spec, &drawn, 1);
        let lengths = || drawn.iter().map(|word| word.len() as f64);
        let cells = (lengths().sum::<f64>().powi(2) + lengths().map(|n| n * n).sum::<f64>()) / 2.0;
        let (pair, cell) = (
            time(taken / pairs(words.0)),
            format!("{:.4} ns", taken / cells * 1e9),
        );
        row(&[
            &format!("`{}`", flags(&spec)),
            &words.name(),
            &time(taken),
            &pair,
            &cell,
        ]);
    }
}

fn bounded_subsequences() {
    table(
        "subsequence with --max-length, 2,000 words of 20–50 letters, one thread",
        &["Letters", "2", "3", "4", "6", "8"],
    );
    for letters in [4, 16, 64] {
        let words = Words(2000, 20..=50, letters).draw();
        let times = [2, 3, 4, 6, 8].map(|bound| {
            let spec = spec("subsequence", &format!(r#"{{"max_length": {bound}}}"#));
            time(word_seconds(&spec, &words, 1))
        });
        row(&[&letters, &times.join(" | ")]);
    }
}

fn on_trees() {
    let Some(files) = data_files("LINSEP_TREEBANK", "ptb") else {
        return;
    };
    let bank = linsep::Dataset::read_all(&files, &Default::default(), &Default::default());
    let bank = bank.expect("Penn brackets");
    let trees = bank.trees().expect("trees").to_vec();
    let title = format!("Kernels on {} trees, one thread", trees.len());
    table(&title, &["Kernel", "Matrix", "Pairs a second"]);
    for (name, params) in [
        ("bag-of-labels", "{}"),
        ("co-rooted", "{}"),
        ("subtree-set", "{}"),
        ("subtree-count", r#"{"lambda": "2/5"}"#),
        ("child-subset-count", "{}"),
        ("elastic", "{}"),
        ("elastic-lca", "{}"),
        ("gap-weighted-subtree", r#"{"lambda": "1/2"}"#),
    ] {
        let spec = spec(name, params);
        let kernel = spec.on_trees().expect("a kernel on trees");
        let taken = gram_seconds(&kernel, &trees, 1);
        let rate = indicatif::HumanCount((pairs(trees.len()) / taken / 1e3) as u64 * 1000);
        row(&[&format!("`{}`", flags(&spec)), &time(taken), &rate]);
    }
    let kernel = spec("subtree-count", r#"{"lambda": "2/5"}"#).on_trees();
    let matrix = Gram::new(&kernel.expect("a kernel on trees")).square(&trees);
    let sum = below_diagonal(&matrix.expect("within the budget"));
    println!("\nThe sum of `subtree-count --lambda 2/5` over all pairs i < j is {sum:.2}.");
}

fn below_diagonal(matrix: &Matrix) -> f64 {
    (0..matrix.rows()).flat_map(|i| &matrix.row(i)[..i]).sum()
}

fn threads() {
    table("Threads", &["Kernel", "Words", "One", "Two", "Ratio"]);
    for (spec, words) in [
        (spec("subsequence", "{}"), Words(800, 50..=150, 4)),
        (
            spec("gap-weighted", GAP_WEIGHTED),
            Words(100, 200..=600, 20),
        ),
        (spec("gap-weighted", GAP_WEIGHTED), Words(2000, 50..=150, 4)),
    ] {
        let [one, two] = [1, 2].map(|threads| word_seconds(&spec, &words.draw(), threads));
        row(&[
            &format!("`{}`", flags(&spec)),
            &words.name(),
            &time(one),
            &time(two),
            &ratio(one, two),
        ]);
    }
}

fn command_line(folder: &Path) {
    table(
        "`verify gram subsequence --max-length 6`, one thread",
        &["Words", "Format", "Time", "Peak memory", "The matrix alone"],
    );
    let (input, spec) = (
        folder.join("words.txt"),
        spec("subsequence", r#"{"max_length": 6}"#),
    );
    for (count, format) in [
        (1000, "npy"),
        (1000, "csv"),
        (1000, "libsvm"),
        (10_000, "npy"),
    ] {
        let words = Words(count, 20..=50, 4);
        words.save(&input);
        let mut command = gram_command(&spec, &input, &folder.join(format!("matrix.{format}")));
        let (taken, peak) = (process_seconds(&mut command), peak_memory(&command));
        let matrix = format!("{} MiB", (8 * count * count).div_ceil(1 << 20));
        row(&[&words.name(), &format, &time(taken), &peak, &matrix]);
    }
}
