//! The file of examples that `learn` and `predict` read.

use anyhow::ensure;
use linsep_automata::Spelling;
use linsep_automata::sample::{Sample, SampleFormat, SampleOptions};

use super::error;
use super::trees::Treebank;
use linsep::Input;

#[derive(clap::Args)]
pub struct ExampleArgs {
    /// The layout of the words: plain, csv, tsv, fasta, abbadingo, stamina or pautomac
    /// [default: by content]
    #[arg(long, value_name = "FORMAT")]
    sample_format: Option<SampleFormat>,
}

impl ExampleArgs {
    /// Reads a list of words and prints its notes.
    pub fn words(&self, input: &Input, spelling: Spelling) -> anyhow::Result<Sample> {
        let options = SampleOptions {
            format: self.sample_format,
            spelling,
        };
        let sample = Sample::read(&input.text, &options).map_err(|fault| input.error(fault))?;
        for note in &sample.notes {
            error::note(format!("{}: {note}", input.name));
        }
        Ok(sample)
    }

    pub fn trees(&self, input: &Input, spelling: Spelling) -> anyhow::Result<Treebank> {
        ensure!(
            self.sample_format.is_none() && spelling == Spelling::Graphemes,
            "the kernel compares trees, and --sample-format and --tokens are for words"
        );
        Treebank::read(input)
    }
}
