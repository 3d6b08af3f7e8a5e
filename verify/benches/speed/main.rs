//! The benchmarks. `cargo bench` runs them all, and `cargo bench -- NAME…` those named.
//!
//! `LINSEP_MLREGTEST` and `LINSEP_TREEBANK` name folders of automata and of trees. Peers are timed in
//! the same run where they are installed. What is absent is skipped, with a line that says so.

mod automata;
mod classes;
mod formats;
mod hyperplanes;
mod inputs;
mod kernels;
mod learning;
mod measure;
mod planar;
mod predicting;
mod python;
mod real;
mod separation;
mod theorems;

const BENCHMARKS: &[(&str, fn())] = &[
    ("automata", automata::run), // check-pt, minimize, equiv
    ("classes", classes::run),
    ("formats", formats::run),
    ("hyperplanes", hyperplanes::run),
    ("kernels", kernels::run),
    ("learning", learning::run),
    ("planar", planar::run),
    ("predicting", predicting::run),
    ("python", python::run),
    ("separation", separation::run),
    ("real", real::run),
    ("theorems", theorems::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<_> = arguments
        .iter()
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n# {name}");
            run();
        }
    }
}
