//! Lists of words as tools write them and as people type them.

use itertools::Itertools;
use linsep_automata::Spelling;
use linsep_automata::sample::{Conflict, Sample, SampleOptions};

/// The words with dots between their letters, each followed by its label.
fn summary(text: &str, options: SampleOptions) -> String {
    let sample = Sample::read(text, &options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let show = |(word, label): (&Vec<_>, &Option<bool>)| {
        let label = label.map_or("", |label| if label { "+" } else { "-" });
        format!("[{}]{label}", sample.alphabet.spell(word).join("."))
    };
    sample.words.iter().zip(&sample.labels).map(show).join(" ")
}

fn read(text: &str) -> String {
    summary(text, SampleOptions::default())
}

fn read_tokens(text: &str) -> String {
    let spelling = Spelling::Tokens;
    summary(
        text,
        SampleOptions {
            format: None,
            spelling,
        },
    )
}

fn read_as(format: &str, text: &str) -> String {
    let format = Some(format.parse().unwrap());
    summary(
        text,
        SampleOptions {
            format,
            ..Default::default()
        },
    )
}

#[test]
fn the_files_of_tools_have_their_recorded_counts() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/formats");
    let file = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let table = file("expected-samples.tsv");
    assert_eq!(table.lines().count(), 5);
    for row in table.lines().skip(1) {
        let name = row.split('\t').next().unwrap();
        let sample = Sample::read(&file(name), &SampleOptions::default()).unwrap();
        let count = |label| {
            sample
                .labels
                .iter()
                .filter(|&&other| other == label)
                .count()
        };
        let counts = [
            sample.words.len(),
            count(Some(true)),
            count(Some(false)),
            count(None),
            sample.alphabet.len(),
            sample.words.iter().map(Vec::len).sum(),
        ];
        assert_eq!(format!("{name}\t{}\t-", counts.iter().join("\t")), row);
    }
}

#[test]
fn one_labelled_list_reads_alike_in_every_layout() {
    for text in [
        "ab\tTRUE\n\tFALSE\nbba\tFALSE\n",
        "ab\tTRUE\r\n\r\nε\tFALSE\r\nbba\tFALSE",
        "ab\tTRUE\r\tFALSE\rbba\tFALSE\r",
        "ab,1\n,0\nbba,0\n",
        "ab , yes \n , No\nbba, NO\n",
        "1,ab\n-1,\n-1,bba\n",
        "+\tab\n-\n-\tbba\n",
        "+ ab\n-\n- bba\n",
        "ab 1\nε 0\nbba   0\n",
        "word label\nab true\nε false\nbba false\n",
        "ab,1.000e+00\n,0.0\nbba,0.00\n",
        "Wort,accepted\nab,1\n,0\nbba,0\n",
        "word,positive\nab,yes\n,no\nbba,no\n",
        "\u{feff}ab,1\n,0\nbba,0\n",
        "ab|1\n|0\nbba|0\n",
        "word,label\nab,TRUE\n,FALSE\nbba,FALSE\n",
        "Label;Word\nWAHR;ab\n;\nFALSCH;\nFALSCH;bba\n",
        "x,y\nab,1\n,0\nbba,0\n",
        "string,accepted\nab,accepted\n,rejected\nbba,rejected\n",
        "Wort;Klasse\nab;1\n;0\nbba;0\n",
        "sep=;\nword;label;;\nab;1;;\n;0;;\nbba;0;;\n",
        "\"word\",\"label\"\n\"ab\",\"1\"\n\"\",\"0\"\n\"bba\", \"0\"\n",
        ",word,label\n0,ab,True\n1,,False\n2,bba,False\n",
        "1,ab,TRUE\n2,,FALSE\n3,bba,FALSE\n",
        "id,word,length,label,note\n7,ab,2,1,\"so, so\"\n8,,0,0\n9,bba,3,0,\n",
        "Words,\nexported today,\n,\nword,label\nab,1\n,0\nbba,0\n",
        "My training set\nab\tTRUE\n\tFALSE\nbba\tFALSE\n",
        "# made by hand\nab,1\n,0\n# the last\nbba,0\n",
        "# word,label\nab,1\n,0\nbba,0\n",
        "word,label\nab,1\nword,label\n,0\nbba,0\n",
        "3 2\n1 2 a b\n0 0\n0 3 b b a\n",
        "1 2 a b\n0 0\n0 3 b b a\n",
        "Training set 4\n3\t2\n1\t2\ta\tb\n0\t0\n0\t3\tb\tb\ta\n",
        "+ a b\n-\n- b b a\n",
    ] {
        assert_eq!(read(text), "[a.b]+ []- [b.b.a]-", "{text:?}");
    }
}

#[test]
fn one_plain_list_reads_alike_in_every_layout() {
    for text in [
        "ab\nε\nbba\n",
        " ab \n\n\nε\r\nbba",
        "word\nab\nε\nbba\n",
        "Sequence\nab\n\"\"\n\"bba\"\n",
        "My test set\nword\nab\nε\nbba\n",
        "My test set\nab\nε\nbba\n",
        "ab,\nε,\n,\nbba,\n",
        "id,word\n1,ab\n2,\n3,bba\n",
        "word,label\nab,\nε,\nbba,\n",
        "3 2\n2 a b\n0\n3 b b a\n",
        ">one\na\nb\n>none\n; a comment\n>two, reversed\nbb a\n",
    ] {
        assert_eq!(read(text), "[a.b] [] [b.b.a]", "{text:?}");
    }
}

#[test]
fn words_that_look_like_syntax_stay_words() {
    for (text, words) in [
        ("0\n1\n01\n", "[0] [1] [0.1]"),
        ("xyz,yes\nab,no\n", "[x.y.z]+ [a.b]-"),
        ("0,1\n1,0\n", "[0]+ [1]-"),
        ("01 1\n1 0\n10 1\n", "[0.1]+ [1]- [1.0]+"),
        ("10\t1\n1\t0\n", "[1.0]+ [1]-"),
        ("1,011\n0,1\n0,10\n", "[0.1.1]+ [1]- [1.0]-"),
        ("x,y\nw,n\n", "[x]+ [w]-"),
        ("word,1\nab,0\n", "[w.o.r.d]+ [a.b]-"),
        ("#a#\n#b\n", "[#.a.#] [#.b]"),
        ("+\n-\n+-\n", "[+] [-] [+.-]"),
        ("><\n<>\n", "[>.<] [<.>]"),
        (
            "a,b\tTRUE\n\"a\tFALSE\n\"b\"\tTRUE\n",
            "[a.,.b]+ [\".a]- [\".b.\"]+",
        ),
        ("\"a,\"\"\",1\nb,0\n", "[a.,.\"]+ [b]-"),
        (" a\tTRUE\na a\tFALSE\n", "[ .a]+ [a. .a]-"),
        ("a b\nb a\n", "[a. .b] [b. .a]"),
        ("xyz\nab\nba\naab\n", "[x.y.z] [a.b] [b.a] [a.a.b]"),
        ("e\u{301}a\t1\né\t?\n", "[é.a]+ [é]"),
    ] {
        assert_eq!(read(text), words, "{text:?}");
    }
}

#[test]
fn tokens_are_letters_and_only_a_distinct_end_is_a_label() {
    assert_eq!(read_tokens("log in,1\nout,0\n"), "[log.in]+ [out]-");
    assert_eq!(read_tokens("a b TRUE\nb FALSE\n"), "[a.b]+ [b]-");
    assert_eq!(
        read_tokens("0 1\n1 1 0\n0 0 1 1\n"),
        "[0.1] [1.1.0] [0.0.1.1]"
    );
    assert_eq!(read_tokens("log in\nlog out\n"), "[log.in] [log.out]");
    assert_eq!(read_tokens("# a #\n# b\n"), "[#.a.#] [#.b]");
}

#[test]
fn doubtful_and_faulty_files_are_refused_at_their_place() {
    for (text, cause, place) in [
        ("ab,1\nba,maybe\nb,0\n", "unknown label", "maybe"),
        ("ab,maybe\nba,1\nb,0\n", "unknown label", "maybe"),
        ("01,about 1\n10,1\n0,0\n", "unknown label", "about 1"),
        ("```\nab\n```\n", "Markdown", "```"),
        ("ab\0\nb\n", "control character", "\0"),
        ("label\nTRUE\nFALSE\n", "no words", "label"),
        ("ab\nba\nb,1\n", "several columns", "b,1"),
        ("a,b\nb\nb,b,a\na,a,a,a\n", "may be letters", "a,b"),
        ("ab\tcat\nba\tdog\n", "unknown label", "cat"),
        ("ab,cat\nba,dog\n", "unknown label", "cat"),
        ("word,label\nab,2\n", "unknown label", "2"),
        ("a good\nb bad\nab good\nba bad\n", "unknown label", "good"),
        ("ab,1\nba\nb,0\n", "no label", "ba"),
        ("ba\nab,1\nb,0\n", "no label", "ba"),
        ("ab\nba\nb,TRUE\n", "several columns", "b,TRUE"),
        ("ab,1\na,b,0\nb,0\n", "3 cells", "a,b,0"),
        ("a,1\nb,0\nab,-1\n", "both 0 and -1", "-1"),
        ("\"ab,1\nb,0\n", "quote", "\"ab,1"),
        ("ab,ba,1\nb,a,0\n", "which column", "ab,ba,1"),
        ("string\nstrong\n", "header or a word", "string"),
        ("3 2\n1 2 0 1\n0 1 1\n", "declares 3 words", "3"),
        ("2 1\n1 2 0 1\n0 1 1\n", "declares 1 symbols", "1"),
        ("2 2\n1 3 0 1\n0 1 1\n", "length", "1 3 0 1"),
        ("2 2\n2 2 0 1\n0 1 1\n", "unknown label", "2"),
        ("3 2:1\n1 2 0 1\n0 1 1\n0 0\n", "unknown label", "3"),
        ("1 2\n1 0\n", "Abbadingo's or PAutomaC's", "1 0"),
        ("+ 1 2\n* 1\n- 2\n", "unknown label", "*"),
        ("{\"start\": 0}\n", "no list of words", "{\"start\": 0}"),
    ] {
        let error = Sample::read(text, &SampleOptions::default()).expect_err(text);
        assert!(error.cause.to_string().contains(cause), "{text:?}: {error}");
        assert_eq!(&text[error.span.clone().unwrap()], place, "{text:?}");
    }
    for text in ["", " \n\n", "word,label\n", ",\n"] {
        assert!(
            Sample::read(text, &SampleOptions::default()).is_err(),
            "{text:?}"
        );
    }
}

#[test]
fn naming_the_format_settles_a_doubt() {
    assert_eq!(read_as("plain", "word\na,1\n"), "[w.o.r.d] [a.,.1]");
    assert_eq!(read_as("csv", "string\nso\n"), "[s.o]");
    assert_eq!(read_as("abbadingo", "1 2\n1 0\n"), "[]+");
    assert_eq!(read_as("pautomac", "1 2\n1 0\n"), "[0]");
    assert_eq!(read_as("stamina", "+ ab\n"), "[ab]+");
}

#[test]
fn a_word_with_both_labels_is_found_once_with_its_lines() {
    let text = "word,label\né,1\n\nb,0\ne\u{301},0\né,0\nb,0\nb,?\n";
    let sample = Sample::read(text, &SampleOptions::default()).unwrap();
    assert_eq!(
        sample.conflicts(),
        [Conflict {
            positive: 0,
            negative: 2
        }]
    );
    assert_eq!((sample.line(0), sample.line(2)), (2, 5));
    assert_eq!(sample.typed(2), "e\u{301}");
}
