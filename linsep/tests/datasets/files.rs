//! Whole files, several files, batches, and lists that the product writes.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use itertools::Itertools;
use linsep::{Context, Dataset, DatasetOptions, ErrorKind, Input, Labels, ListFormat, ListWriter};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{columns, format, parse, read_with, summary, tokens, trees};

#[test]
fn the_files_of_tools_have_their_recorded_counts() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/datasets");
    let table = std::fs::read_to_string(format!("{folder}/expected-samples.tsv")).unwrap();
    assert_eq!(table.lines().count(), 7);
    for row in table.lines().skip(1) {
        let name = row.split('\t').next().unwrap();
        let dataset = match Dataset::read(
            format!("{folder}/{name}"),
            &Default::default(),
            &Context::default(),
        ) {
            Ok(dataset) => dataset,
            Err(error) => {
                let (_, cause) = row.split_once("error\t-\t-\t-\t-\t-\t").unwrap();
                assert!(error.to_string().contains(cause), "{error}");
                continue;
            }
        };
        let labels = (0..dataset.len()).map(|index| dataset.labels().truth(index));
        let [positive, negative, unknown] = [Some(true), Some(false), None]
            .map(|label| labels.clone().filter(|&other| other == label).count());
        let leaves = dataset
            .trees()
            .unwrap_or_default()
            .iter()
            .flat_map(|tree| tree.leaves())
            .collect_vec();
        let (symbols, length) = match dataset.words() {
            Some(words) => (words.alphabet().len(), words.letters().len()),
            None => (leaves.iter().unique().count(), leaves.len()),
        };
        let counts = [dataset.len(), positive, negative, unknown, symbols, length];
        assert_eq!(format!("{name}\t{}\t-", counts.iter().join("\t")), row);
    }
}

fn read_bytes(bytes: &[u8]) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Input::read(file.path()).map_or_else(|error| error.to_string(), |input| input.text)
}

fn packed(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn bytes_become_text_or_are_called_what_they_are() {
    assert_eq!(
        read_bytes(&[packed("\u{feff}a\n"), packed("é\n")].concat()),
        "a\né\n"
    );
    assert_eq!(
        read_bytes(&[packed("a\n"), vec![0; 20_000]].concat()),
        "a\n"
    );
    assert_eq!(read_bytes(b"\xff\xfea\0\xe9\0"), "aé");
    for (bytes, message) in [
        (&packed("abc")[..12], "cannot read"),
        (
            &[packed("abc"), b"and some more text".to_vec()].concat(),
            "cannot read",
        ),
        (b"\xd6\xfd\xb2\x7e\x06\0\0\0vector", "fstprint"),
        (b"\x7fELF\0\xff", "a binary file"),
        (b"ab\nc\xe9", "line 2, column 2: this is not UTF-8"),
    ] {
        assert!(read_bytes(bytes).contains(message), "{}", read_bytes(bytes));
    }
}

#[test]
fn several_files_are_joined_or_a_class_each() {
    let join = |files: &[(&str, &str)]| {
        let inputs = files
            .iter()
            .map(|&(name, text)| Input::new(name, text))
            .collect_vec();
        Dataset::parse(&inputs, &Default::default(), &Context::default())
    };
    let two = join(&[("in", "a\nb"), ("out", "\nc")]).unwrap();
    assert_eq!(
        (summary(&two), two.place(2)),
        ("[a]+ [b]+ [c]-".into(), "out, line 2".into())
    );
    let three = join(&[("d/x.fa.gz", "a"), ("n.txt", "b"), ("y", "c")]).unwrap();
    assert_eq!(summary(&three), "[a]x [b]n [c]y");
    assert_eq!(
        summary(&join(&[("p", "a,1"), ("q", "b\tFALSE")]).unwrap()),
        "[a]+ [b]-"
    );
    for (files, message) in [
        (&[("p", "a,1"), ("q", "b")][..], "q: it has no labels"),
        (&[("p", "a"), ("q", "(S a)")], "q: it has trees"),
        (&[("p", ">x\nAC"), ("q", "")], "q: the file has no words"),
        (
            &[("p/x", "a"), ("q/x", "b"), ("y", "c")],
            "two files would both be the class x",
        ),
    ] {
        assert!(join(files).unwrap_err().to_string().starts_with(message));
    }
}

#[test]
fn files_with_boolean_names_are_those_labels_in_any_order() {
    let classes = |names: &str| {
        let inputs = names.split(' ').map(|name| Input::new(name, "w1"));
        let dataset = Dataset::parse(
            &inputs.collect_vec(),
            &Default::default(),
            &Context::default(),
        );
        summary(&dataset.unwrap()).replace("[w.1]", "")
    };
    for (names, expected) in [
        ("neg.txt pos.txt", "- +"),
        ("pos.txt neg.txt", "+ -"),
        ("0.fa.gz 1.fa.gz", "- +"),
        ("No.txt Yes.txt", "- +"),
        ("in/negatives.fa in/positives.fa", "- +"),
        ("CTCF_negSet.fa CTCF_posSet.fa", "- +"),
        ("rejected/train.txt accepted/train.txt", "- +"),
        ("neg1.fa neg2.fa pos.fa", "- - +"),
        ("neg.fa peaks.fa", "- +"),
        ("no_motif.fa other.fa", "+ -"),
        ("run0.fa run1.fa", "+ -"),
        ("neg.fa neutral.fa pos.fa", "neg neutral pos"),
        ("-1.fa 0.fa 1.fa", "-1 0 1"),
    ] {
        assert_eq!(classes(names), expected, "{names}");
    }
}

#[test]
fn the_summary_says_what_was_read_whole_or_in_batches() {
    for (files, line) in [
        (
            &[("f", "class;sequence\n1;ab\n0;b\n0;a\n?;bb")][..],
            r#"Read 4 words from the column "sequence", with labels from "class": TRUE 1, FALSE 2, unknown 1."#,
        ),
        (&[("f", "ab\n")], "Read 1 word from a list, without labels."),
        (
            &[("f", "word,label\nacgt,1\nTGCA,0\n")],
            r#"Read 2 words from the column "word" (as DNA), with labels from "label": TRUE 1, FALSE 1."#,
        ),
        (
            &[("neg.fa", ">a\nA\n>b\nC"), ("pos.fa", ">c\nG")],
            "Read 3 words in 2 files from FASTA: TRUE 1 from pos.fa, FALSE 2 from neg.fa.",
        ),
        (
            &[("f", "(S a) NP\n(S b) NP\n(S c) VP")],
            "Read 3 trees from a list: NP 2, VP 1.",
        ),
    ] {
        let inputs = files.iter().map(|&(name, text)| Input::new(name, text));
        let (inputs, options) = (inputs.collect_vec(), &DatasetOptions::default());
        let whole = Dataset::parse(&inputs, options, &Context::default());
        assert_eq!(whole.unwrap().summary(), line);
        let in_batches = Dataset::batches(&inputs, options, &Context::default(), |_| Ok(()));
        assert_eq!(in_batches.unwrap(), line);
    }
}

#[test]
fn standard_input_is_not_read_twice() {
    let error = Dataset::read_all(&["-", "-"], &Default::default(), &Context::default());
    assert!(error.unwrap_err().to_string().contains("only once"));
}

#[test]
fn batches_have_the_classes_of_the_whole_file() {
    let input = Input::new("file", "a,0\n".repeat(70_000) + "b,2\n");
    let mut seen = Vec::new();
    let outcome = Dataset::batches(&input, &Default::default(), &Context::default(), |batch| {
        let Labels::Classes { names, .. } = batch.labels() else {
            panic!("no classes")
        };
        seen.push((batch.len(), batch.line(0), names.join(" ")));
        Ok(())
    });
    let line = "Read 70,001 words from column 1, with labels from column 2: 0 70,000, 2 1.";
    assert_eq!(outcome.unwrap(), line);
    assert_eq!(
        seen,
        [
            (65_536, Some(1), "0 2".into()),
            (4_465, Some(65_537), "0 2".into())
        ]
    );

    let faulty = Input::new("file", input.text + "c\n");
    let outcome = Dataset::batches(&faulty, &Default::default(), &Context::default(), |_| {
        panic!("too early")
    });
    assert_eq!(outcome.unwrap_err().place.as_ref().unwrap().line, 70_002);
}

#[test]
fn reading_is_charged_and_can_be_cancelled() {
    let inputs = [Input::new("file", "ab".repeat(100_000))];
    let read = |context| Dataset::parse(&inputs, &Default::default(), &context).unwrap_err();
    assert!(read(Context::default().with_max_memory(1_000_000)).is_limit());
    assert_eq!(
        read(Context::default().with_cancel(|| true)).kind,
        ErrorKind::Cancelled
    );
}

#[test]
fn a_word_with_two_labels_is_found_once() {
    let text = "word,label\né,1\n\nb,0\ne\u{301},0\né,0\nb,0\nb,?\n";
    let dataset = parse(text, &Default::default()).unwrap();
    assert_eq!(dataset.conflicts(), [[0, 2]]);
    assert_eq!((dataset.line(2), &*dataset.text(2)), (Some(5), "e\u{301}"));
}

#[test]
fn labels_in_memory_must_fit_the_examples() {
    let dataset = || Dataset::from_strings(["a", "b"], Default::default());
    let named = dataset()
        .with_labels(Labels::from_names(["10", "9"]))
        .unwrap();
    let (names, of) = (vec!["9".into(), "10".into()], vec![Some(1), Some(0)]);
    assert_eq!(
        *named.labels(),
        Labels::Classes {
            names,
            of: of.clone()
        }
    );
    assert!(
        dataset()
            .with_labels(Labels::Classes {
                names: vec!["a".into()],
                of
            })
            .is_err()
    );
    assert!(dataset().with_labels(Labels::from_bools([true])).is_err());
    assert!(dataset().with_ids(["x"]).is_err());
    assert!(Dataset::from_tokens([["a", ""]]).is_err());
}

#[test]
fn odd_words_read_back_as_they_were_written() {
    let letters = [
        "", "\"", " ", "\t", "\u{a0}", "\u{feff}", "#", "{", "```", "0", ",", ";", ">", "=", "'",
        "+", "word", "TRUE",
    ];
    let with_space = DatasetOptions {
        letters: Some(linsep_base::Alphabet::new(letters)),
        ..Default::default()
    };
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for format in [ListFormat::Tsv, ListFormat::Csv].repeat(1000) {
        let words: [String; 2] =
            std::array::from_fn(|_| letters.sample(&mut rng, 3).copied().collect());
        let mut text = Vec::new();
        let mut writer = ListWriter::new(&mut text, format);
        writer.row([&words[0], "TRUE"]).unwrap();
        writer.row([&words[1], "FALSE"]).unwrap();
        let text = String::from_utf8(text).unwrap();
        let expected = Dataset::from_strings(&words, Default::default())
            .with_labels(Labels::from_bools([true, false]));
        let found = read_with(&text, &with_space);
        assert_eq!(found, summary(&expected.unwrap()), "{text:?}");
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "\n", "\n", "\r", "\t", ",", ";", " ", "\"", "(", ")", ">", "@", "+", "# ", "1", "2", "é",
        "ab", "TRUE", "word", "label", "tree", "\u{feff}", "|BT|", "sep=", "'", ":",
    ];
    let formats = ["csv", "tsv", "abbadingo", "fasta", "fastq"].map(format);
    let settings = [
        DatasetOptions::default(),
        tokens(),
        trees(),
        columns("2", "1"),
        columns("word", ""),
    ];
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    for options in settings.iter().chain(&formats).cycle().take(10_000) {
        let length = rng.random_range(1..14);
        let text: String = (0..length)
            .map(|_| *pieces.choose(&mut rng).unwrap())
            .collect();
        match parse(&text, options) {
            Ok(dataset) => assert!(!summary(&dataset).is_empty(), "{text:?}"),
            Err(error) => assert_eq!(error.input.as_deref(), Some("file"), "{text:?}"),
        }
    }
}
