#![no_main]

use linsep::{Dataset, DatasetOptions, Input, Spelling};
use linsep_fuzz::{limit, parsed};

const FORMATS: &str = "plain csv tsv abbadingo stamina pautomac fasta fastq";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let choice = text.len();
    let settled = DatasetOptions {
        format: FORMATS
            .split(' ')
            .nth(choice % 11)
            .map(|name| name.parse().unwrap()),
        word_column: choice.is_multiple_of(3).then(|| "1".parse().unwrap()),
        label_column: choice.is_multiple_of(5).then(|| "2".parse().unwrap()),
        spelling: [Spelling::Graphemes, Spelling::Tokens][choice % 2],
        ..DatasetOptions::default()
    };
    for options in [DatasetOptions::default(), settled] {
        let read = Dataset::parse(&[Input::new("input", text)], &options, &limit());
        let Some(dataset) = parsed(text.strip_prefix('\u{feff}').unwrap_or(text), read) else {
            continue;
        };
        for index in 0..dataset.len() {
            assert!(!dataset.place(index).is_empty());
            assert_eq!(dataset.id(index).is_some(), dataset.has_ids());
        }
        if let Some(words) = dataset.words() {
            assert_eq!(words.alphabet().letter(""), None);
            assert!(
                words
                    .letters()
                    .iter()
                    .all(|letter| letter.index() < words.alphabet().len())
            );
        }
    }
});
