//! What every command shares: text, errors, output files and help.

use std::fs::File;
use std::process::Stdio;

use super::run::{Run, Scratch, verify};

const HAS_E: &str = "0\t1\té\n1\t1\té\n1\n";

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let scratch = Scratch::new();
    let marked = format!("\u{FEFF}{HAS_E}");
    scratch.write("utf8", &marked).write(
        "utf16",
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    for file in ["utf8", "utf16"] {
        scratch
            .verify(&["equiv", file, "re:e\u{301}+"])
            .expect_status(0);
    }
    scratch
        .write("latin1", b"0 1 a\r\n1 1 \xE9\r\n")
        .verify(&["check-pt", "latin1"])
        .expect_error(&["latin1, line 2, column 5", "UTF-8"]);
}

#[test]
fn a_file_that_cannot_be_read_has_the_same_cause_on_every_system() {
    for (name, cause) in [
        ("missing.json", "no such file"),
        ("regex:(a|b)*", "no such file"),
        ("*.att", "no such file"),
        ("'re:(ab)*'", "use double quotes"),
        (".", "it is a folder"),
    ] {
        verify(&["check-pt", name]).expect_error(&["cannot read", name, cause]);
    }
}

#[test]
#[cfg(windows)]
fn wildcards_stand_for_files() {
    let scratch = Scratch::new();
    scratch.write("a.att", HAS_E).write("b.att", "0\t1\té\n1\n");
    scratch
        .write("neg.txt", "ba\nb\n")
        .write("pos.txt", "ab\naab\n");
    for (command, wildcard, files) in [
        ("check-pt re:a*", "*.att", "a.att b.att"),
        ("classify --table", "?.att", "a.att b.att"),
        ("combine and", "*.ATT", "a.att b.att"),
        ("learn", "*.txt", "neg.txt pos.txt"),
        ("predict pt:ab", "*.txt", "neg.txt pos.txt"),
    ] {
        let run = |last: &str| {
            let arguments: Vec<_> = command.split(' ').chain(last.split(' ')).collect();
            scratch.verify(&arguments)
        };
        let listed = run(files);
        assert_ne!(listed.status, 2, "{listed:#?}");
        assert_eq!(run(wildcard), listed);
    }
}

#[test]
fn a_dash_is_standard_input() {
    let scratch = Scratch::new();
    let file = File::open(scratch.write("dfa", HAS_E).path("dfa")).unwrap();
    Run::of(scratch.command(&["equiv", "-", "pt:é"]).stdin(file)).expect_status(0);
}

#[test]
fn an_error_shows_only_the_part_of_a_long_line_that_it_points_at() {
    let text = format!("{{\"alphabet\": [{}oops]}}", "\"é\", ".repeat(10_000));
    let run = Scratch::new()
        .write("long.json", text)
        .verify(&["check-pt", "long.json"]);
    run.expect_error(&["long.json, line 1, column 50015", "oops", "^"]);
    assert!(run.stderr.len() < 1000, "{run:#?}");
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    let scratch = Scratch::new();
    scratch.write("kept.jff", "precious");
    scratch
        .verify(&["minimize", "pt:\"NP\"", "-o", "kept.jff"])
        .expect_error(&["kept.jff"]);
    assert_eq!(scratch.read("kept.jff"), "precious");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn no_command_replaces_its_input_by_something_else() {
    let scratch = Scratch::new();
    scratch
        .write("words", "ab\tTRUE\nba\tFALSE\n")
        .write("dfa", HAS_E);
    let commands = [
        "predict pt:ab words",
        "learn words",
        "gram parikh words",
        "hyperplane dfa",
        "sample dfa",
        "draw --to svg dfa",
    ];
    for command in commands {
        let mut arguments: Vec<_> = command.split(' ').collect();
        let input = arguments[arguments.len() - 1];
        let (before, output) = (scratch.read(input), format!("./{input}"));
        arguments.extend(["-o", &output]);
        scratch.verify(&arguments).expect_error(&["would replace"]);
        assert_eq!(scratch.read(input), before);
    }
}

#[test]
fn an_extension_never_promises_another_format() {
    for [command, name] in [
        ["minimize", "a.svg"],
        ["hyperplane", "a.DOT"],
        ["sample", "a.xlsx"],
        ["sample", "a.fasta"],
        ["sample", "a.FQ"],
        ["learn", "a.pkl"],
        ["learn", "a.att"],
    ] {
        verify(&[command, "pt:ab", "-o", name]).expect_error(&[name, "cannot be written as"]);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let scratch = Scratch::new();
    let mut child = scratch
        .command(&["minimize", "re:[ab]*a[ab]{12}"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(141), &b""[..])
    );
}

#[test]
fn a_limit_names_its_flag() {
    for language in ["re:[ab]*a[ab]{8}", "pt:aaaaa & bbbbb & ccccc"] {
        verify(&["check-pt", language, "--max-states", "100"])
            .expect_error(&[language, "--max-states"]);
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let help = verify(&["--help"]).stdout;
    let listed = help
        .split("\n\n")
        .find_map(|part| part.strip_prefix("Commands:\n"))
        .unwrap();
    let script = verify(&["completions", "bash"]).expect_status(0).stdout;
    for command in listed
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
    {
        assert!(
            verify(&[command, "--help"])
                .stdout
                .contains(&format!("  verify {command}")),
            "{command}"
        );
        assert!(script.contains(command));
    }
}

#[test]
fn a_slip_in_an_expression_gets_the_right_spelling() {
    for (language, hint) in [
        ("(ab)*", "starts with re:"),
        ("pt:on([l,r], ll)", "side by side"),
        ("pt:!has(b⋉)", "ends(b)"),
    ] {
        verify(&["hyperplane", language]).expect_error(&[hint]);
    }
}

#[test]
fn sentences_read_by_character_get_a_note() {
    let scratch = Scratch::new();
    scratch.write("text.txt", "the cat sat down\nthe dog ran off\n");
    let learn = [
        "learn",
        "text.txt",
        "--method",
        "forbidden",
        "--length",
        "1",
    ];
    assert!(scratch.verify(&learn).stderr.contains("give --tokens"));
    let with_tokens = [&learn[..], &["--tokens"]].concat();
    assert_eq!(scratch.verify(&with_tokens).stderr, "");
}
