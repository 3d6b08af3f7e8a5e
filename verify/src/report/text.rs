//! Outcomes for the terminal.

use itertools::Itertools;

use super::{census, wording};
use crate::claims::{Claim, Outcome, Settings, Trial};

const WIDTH: usize = 96;
const INDENT: &str = "              ";

/// A row for each claim with its recorded verdict, paper by paper.
pub fn list(claims: &[&Claim]) -> String {
    let papers = wording::by_paper(claims, |claim| claim.id).into_iter();
    papers
        .map(|(paper, own)| {
            format!(
                "{}\n{}",
                paper.title,
                aligned(own.iter().map(|claim| row(claim, claim.basis().into())))
            )
        })
        .join("\n\n")
}

/// A row for each outcome, the census if one was taken, and the totals.
pub fn table(outcomes: &[Outcome], settings: Settings) -> String {
    let papers = wording::by_paper(outcomes, |outcome| outcome.claim.id)
        .into_iter()
        .map(|(paper, own)| {
            let rows = own
                .iter()
                .map(|outcome| row(&outcome.claim, wording::evidence(outcome)));
            format!(
                "{}: {}\n{}",
                paper.title,
                wording::tally(own.iter().copied()),
                aligned(rows)
            )
        });
    let footer = format!(
        "{}\n{}. Cases that hold are evidence, not proof.\n`verify theorems ID` shows a claim in full.",
        wording::conclusion(outcomes),
        wording::provenance(settings)
    );
    papers
        .chain(census_table(outcomes))
        .chain([footer])
        .join("\n\n")
}

/// One claim in full: statement, counterexample, repair, argument and ranges.
pub fn detail(outcome: &Outcome) -> String {
    let claim = &outcome.claim;
    let surprise = if outcome.as_recorded() {
        ""
    } else {
        "; THIS RUN DOES NOT AGREE"
    };
    let mut lines = vec![format!(
        "{} ({}): {}, {}{surprise}",
        claim.id,
        claim.place,
        claim.verdict().name(),
        claim.basis()
    )];
    lines.push(field("Claim", claim.statement));
    lines.extend(trial_lines("As printed", outcome, &outcome.printed));
    lines.extend(claim.repair.map(|repair| field("Repair", repair)));
    lines.extend(
        outcome
            .repaired
            .iter()
            .flat_map(|trial| trial_lines("Its check", outcome, trial)),
    );
    lines.extend(claim.argument.map(|argument| field("Argument", argument)));
    lines.extend(census_table(std::slice::from_ref(outcome)).map(|table| format!("\n{table}")));
    lines.join("\n")
}

fn row(claim: &Claim, last: String) -> Vec<String> {
    vec![
        claim.verdict().name().into(),
        claim.id.into(),
        claim.place.into(),
        last,
    ]
}

fn aligned(rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows = rows.collect_vec();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        row.iter()
            .enumerate()
            .map(|(column, cell)| format!("  {cell:0$}", width(column)))
            .join("")
    };
    rows.iter()
        .map(|row| line(row).trim_end().to_string())
        .join("\n")
}

fn census_table(outcomes: &[Outcome]) -> Option<String> {
    let rows = census::rows(outcomes);
    let flush_right =
        |(cell, heading): (String, &str)| format!("{cell:>0$}", heading.chars().count());
    let cells = rows.iter().map(|row| {
        std::iter::zip(census::cells(row), census::HEADINGS)
            .map(flush_right)
            .collect()
    });
    let table = aligned(std::iter::once(census::HEADINGS.map(String::from).to_vec()).chain(cells));
    (!rows.is_empty()).then(|| format!("Census of the piecewise testable languages\n{table}"))
}

fn field(name: &str, text: &str) -> String {
    let heading = format!("  {name:0$}", INDENT.len() - 2);
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(&heading)
        .subsequent_indent(INDENT);
    textwrap::fill(
        text,
        options
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

fn trial_lines(name: &str, outcome: &Outcome, trial: &Trial) -> Vec<String> {
    let mut lines = vec![field(name, &wording::result(outcome, trial))];
    if let Some(example) = trial.counterexample() {
        let exhibits = example.exhibits.iter();
        lines.extend(exhibits.map(|(key, exhibit)| {
            field(
                "",
                &format!("{}: {}", wording::caption(key), wording::exhibit(exhibit)),
            )
        }));
        lines.extend(
            example
                .command_lines()
                .iter()
                .map(|command| format!("{INDENT}$ {command}")),
        );
    }
    lines.extend(wording::ranges(trial).map(|range| field("", &format!("- {range}"))));
    lines.extend(trial.notes.iter().map(|note| field("", note)));
    lines
}
