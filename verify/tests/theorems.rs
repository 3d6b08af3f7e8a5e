//! `verify theorems`, its reports, and the commands that they print.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use linsep::{Context, ErrorKind, Explain};
use linsep_verify::claims::{
    self, Check, Claim, ClaimVerdict, Counterexample, Effort, Failure, Grade, Invocation,
    RunSettings, VerdictBasis, Version, VersionOutcome, claim,
};
use linsep_verify::report::Report;
use linsep_verify::{Options, theorems};
use serde_json::{Value, json};

use crate::cli::run::{Run, Scratch, verify};

static QUICK: LazyLock<Report> = LazyLock::new(|| {
    let options = Options {
        effort: Effort::Quick,
        ..Options::default()
    };
    theorems(&options, &Context::default()).unwrap()
});

fn invoke(command: &Invocation) -> Run {
    let scratch = Scratch::new();
    let input = scratch
        .write("input", command.input.join("\n"))
        .path("input");
    let mut process = scratch.command(&[]);
    Run::of(
        process
            .args(&command.arguments)
            .stdin(std::fs::File::open(input).unwrap()),
    )
}

fn report_on(claim: Claim) -> Report {
    let settings = RunSettings::default();
    Report {
        outcomes: vec![claim.check(settings)],
        settings,
        is_whole: true,
    }
}

fn without_version(text: &str) -> String {
    text.replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

#[test]
fn counterexamples_can_be_reproduced() {
    let spaced = |text: &str| format!(" {} ", text.split_whitespace().format(" "));
    let trials = QUICK.outcomes.iter().flat_map(|outcome| &outcome.trials);
    for example in trials.filter_map(VersionOutcome::counterexample) {
        let keys = example.exhibits.iter().map(|exhibit| exhibit.0);
        assert!(
            keys.clone()
                .chain(["summary", "commands", "prints"])
                .all_unique()
        );
        assert!(
            !example.commands.is_empty() || keys.clone().contains("by_hand"),
            "{example:?}"
        );
        for command in &example.commands {
            let run = invoke(command);
            let shows = run.status < 2 && spaced(&run.stdout).contains(&spaced(&command.prints));
            assert!(shows, "{command} should print {}: {run:#?}", command.prints);
        }
    }
}

#[test]
fn only_false_claims_have_a_grade_and_a_counterexample() {
    for object in json!(*QUICK).as_array().unwrap() {
        let is_false = object["verdict"] == "repaired" || object["verdict"] == "refuted";
        assert_eq!(object["grade"].is_string(), is_false, "{object}");
        assert_eq!(object["counterexample"].is_object(), is_false, "{object}");
        assert_eq!(
            object["readings"][1].is_object(),
            object["verdict"] == "unclear",
            "{object}"
        );
    }
}

#[test]
fn the_command_that_a_report_names_gives_the_same_bytes() {
    let scratch = Scratch::new();
    let named = |text: &str| {
        let command = text.rsplit("`verify ").next().unwrap().split('`').next();
        scratch.verify(&command.unwrap().split(' ').collect_vec())
    };
    let run = scratch.verify(&[
        "--seed", "5", "theorems", "--report", "x.md", "XOR-svm", "--quick",
    ]);
    assert_eq!(named(&run.stdout), run);
    named(&scratch.read("x.md")).expect_status(0);
    assert_eq!(scratch.read("errata.md"), scratch.read("x.md"));
}

/// A page of the manual. A packaged crate has no manual.
fn manual_page(name: &str) -> Option<String> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    docs.is_dir()
        .then(|| std::fs::read_to_string(docs.join(name)).unwrap())
}

const REWRITE_ERRATA: &str = "run `verify theorems --report docs/errata.md`";

/// The page comes from a default run, which differs from a quick one in its sizes and counts.
#[test]
fn the_errata_page_has_the_current_text() {
    let without_numbers = |page: &str| {
        let is_census_row = |line: &str| line.chars().all(|c| "|, 0123456789".contains(c));
        let lines = page.lines().filter(|line| !is_census_row(line));
        let lines = lines.map(|line| line.replace(" --quick", ""));
        lines
            .map(|line| line.replace(|c: char| c.is_ascii_digit() || c == ',', ""))
            .collect_vec()
    };
    let Some(page) = manual_page("errata.md") else {
        return;
    };
    let [found, wanted] = [page, QUICK.markdown()].map(|page| without_numbers(&page));
    for (found, wanted) in found.iter().zip(&wanted) {
        assert_eq!(found, wanted, "{REWRITE_ERRATA}");
    }
    assert_eq!(found.len(), wanted.len(), "{REWRITE_ERRATA}");
}

#[test]
#[ignore = "it checks every claim at the default effort"]
fn the_errata_page_has_the_current_numbers() {
    let Some(page) = manual_page("errata.md") else {
        return;
    };
    let report = theorems(&Options::default(), &Context::default()).unwrap();
    assert!(
        page.lines().eq(report.markdown().lines()),
        "{REWRITE_ERRATA}"
    );
}

#[test]
fn the_manual_lists_exactly_the_proved_claims() {
    let Some(page) = manual_page("proofs.md") else {
        return;
    };
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Claim | Place |"));
    let rows = table.skip(2).take_while(|line| line.starts_with('|'));
    let proved = claims::all().filter(|claim| claim.basis() == VerdictBasis::Proved);
    let wanted = proved.map(|claim| {
        let (Claim { id, place, .. }, verdict) = (claim, claim.verdict());
        format!(
            "| `{id}` | {place} | {verdict} | `{}` |",
            claim.proof.join("`, `")
        )
    });
    // The last column is prose.
    let rows = rows.map(|row| row.split_inclusive('|').take(5).collect::<String>());
    assert_eq!(rows.collect_vec(), wanted.collect_vec());
}

#[test]
fn the_errata_open_with_the_finding_the_census_and_the_proof() {
    let page = QUICK.markdown();
    let headings = page.lines().filter(|line| line.starts_with("## "));
    assert_eq!(
        headings.take(3).collect_vec(),
        [
            "## The finding",
            "## How often the printed weights are wrong",
            "## The repair, and its proof"
        ]
    );
    assert!(page.contains("520 of the 784"));
}

#[test]
fn every_finding_has_a_title_and_every_id_that_the_errata_cite_is_on_the_page() {
    for claim in claims::all().filter(|claim| claim.verdict() != ClaimVerdict::Holds) {
        assert!(claim.title.is_some(), "{}", claim.id);
    }
    let page = QUICK.markdown();
    let is_like_an_id = |code: &&str| {
        code.contains('-')
            && code.starts_with(|c: char| c.is_ascii_lowercase())
            && !code.contains(' ')
    };
    for id in page.split('`').skip(1).step_by(2).filter(is_like_an_id) {
        let has_entry =
            page.contains(&format!("\n`{id}`: ")) || page.contains(&format!("| `{id}` |"));
        assert!(has_entry, "{id}");
    }
}

#[test]
fn every_format_names_the_theorems_and_what_they_cover() {
    let holds = claim("simon", "").holds(|run| run.example("one", Ok(())));
    let cases = [
        (
            holds.proved(&["SomeTheorem"], "Everything."),
            "proved",
            "Everything.",
        ),
        (
            holds.proved_in_part(&["SomeTheorem"], "Half."),
            "checked",
            "Half.",
        ),
    ];
    for (claim, basis, scope) in cases {
        let report = report_on(claim);
        let object = &json!(report)[0];
        assert_eq!(
            json!([object["basis"], object["proof"], object["proof_scope"]]),
            json!([basis, ["SomeTheorem"], scope])
        );
        let detail = report.outcomes[0].explain().to_string();
        assert!(detail.contains(&format!("holds, {basis}")), "{detail}");
        for page in [detail, report.html(), report.markdown()] {
            assert!(
                page.contains("SomeTheorem") && page.contains(scope),
                "{page}"
            );
        }
        let table = report.explain().to_string();
        assert_eq!(
            table.contains("verdict proved (SomeTheorem)"),
            basis == "proved"
        );
    }
}

#[test]
fn the_reports_keep_their_form() {
    insta::assert_snapshot!("table", without_version(&QUICK.explain().to_string()));
    let scratch = Scratch::new();
    let arguments = [
        "theorems",
        "xor-weights",
        "vp-pp-k3",
        "--report",
        "page.html",
    ];
    insta::assert_snapshot!(
        "detail",
        without_version(&scratch.verify(&arguments).stdout)
    );
    // The style and the drawings are not the report's concern.
    let page = without_version(&scratch.read("page.html"));
    let outside = page.split_once("<body>").unwrap().1.split("<svg");
    let text = outside
        .map(|part| part.rsplit("</svg>").next().unwrap())
        .join("");
    insta::assert_snapshot!(
        "page",
        text.replace("<dt>", "\n<dt>")
            .replace("<h", "\n<h")
            .replace("<p", "\n<p")
    );
}

#[test]
fn the_page_has_every_claim_and_no_outside_resource() {
    assert!(claims::all().map(|claim| claim.id).all_unique());
    let page = QUICK.html();
    let has = |part: &str| page.contains(part);
    assert!(claims::all().all(|claim| has(&format!("<section id=\"{}\"", claim.id))));
    assert!(
        ["<circle", "The tree (", "<polyline", "seed 1"]
            .into_iter()
            .all(has)
    );
    assert!(
        !["<script", "<link", "src=", "url(", "href=\"h"]
            .into_iter()
            .any(has)
    );
}

#[test]
fn a_range_is_stopped_only_if_cases_remained() {
    let fails_at_last: Check = |run| {
        run.exhaustive("two", 0..2, |n| {
            claims::ensure(n == 0, || Counterexample::new("1"))
        })
    };
    let fails_early: Check =
        |run| run.random("nine", 9, 0..5, |_| Err(Counterexample::new("0").into()));
    for (check, stopped) in [(fails_at_last, false), (fails_early, true)] {
        let report = report_on(claim("simon", "").fails(check));
        assert_eq!(json!(report)[0]["printed"]["ranges"][0]["stopped"], stopped);
        assert_eq!(report.html().contains("(stopped"), stopped);
    }
}

#[test]
fn an_outcome_that_is_not_the_record_is_reported() {
    let holds: Check = |run| run.example("one", Ok(()));
    let fails: Check = |run| run.example("one", Err(Counterexample::new("<b>").into()));
    let broken: Check = |_| Err(Failure::Error("out of budget".into()));
    const READINGS: &[Version] = &[
        Version::untested(""),
        Version::fails("", "", |run| run.example("one", Ok(()))),
    ];
    let base = claim("simon", "");
    let refuted = |check| base.fails(check).recorded(Grade::Remark, "<b>");
    for claim in [
        base,
        base.holds(fails),
        base.holds(|run| run.exhaustive("cases", 0..0, |_| Ok(()))),
        base.open(fails),
        refuted(holds),
        base.fails(fails).recorded(Grade::Misprint, "another one"),
        base.unclear(READINGS),
        refuted(broken),
        refuted(|_| panic!("a fault")),
        refuted(holds).repair("").repaired(holds),
        refuted(fails).repair("").repaired(fails),
    ] {
        let report = report_on(claim);
        assert_eq!(json!(report)[0]["as_recorded"], false, "{report:?}");
        for page in [
            report.explain().to_string(),
            report.html(),
            report.markdown(),
        ] {
            assert!(page.contains("NOT AS RECORDED"));
        }
        assert!(!report.html().contains("<b>"));
    }
}

#[test]
fn the_library_gives_the_commands_json() {
    let object = verify(&["theorems", "eta-weights", "--quick", "--json"])
        .expect_status(0)
        .json();
    assert!(json!(*QUICK).as_array().unwrap().contains(&object));
    assert_eq!(
        object["counterexample"]["dfa"]["transitions"]
            .as_object()
            .unwrap()
            .len(),
        3
    );
    assert!(object["counterexample"]["word"].is_array());
    let is_wanted = |row: &&Value| row["letters"] == 2 && row["states"] == 4;
    let row = object["census"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_wanted)
        .unwrap();
    assert_eq!(
        json!([row["languages"], row["eta_wrong"], row["levels"]]),
        json!([784, 520, {"1": 4, "2": 180, "3": 600}])
    );
}

#[test]
fn a_run_can_be_cancelled() {
    let cancelled = theorems(
        &Options::default(),
        &Context::default().with_cancel(|| true),
    );
    assert_eq!(cancelled.unwrap_err().kind, ErrorKind::Cancelled);
}

#[test]
fn threads_do_not_change_the_output() {
    let line = "theorems simon eta-weights cover-kernel --quick --seed 7 --threads";
    let run = |threads| verify(&line.split(' ').chain([threads]).collect_vec());
    assert_eq!(run("1").expect_status(0), run("3"));
}

#[test]
fn a_wrong_id_or_report_name_is_an_error() {
    verify(&["theorems", "eta"]).expect_error(&["eta-weights", "--list"]);
    verify(&["theorems", "--report", "out.pdf"]).expect_error(&[".html"]);
}
