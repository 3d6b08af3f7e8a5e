//! The errata, as Markdown.

use itertools::{Itertools, chain};

use super::outline::{self, Section};
use super::{Report, entry, wording};
use crate::claims::{Outcome, PAPERS};

pub fn errata(report: &Report) -> String {
    let papers = PAPERS
        .each_ref()
        .map(|paper| format!("- **{}** ({}). {}", paper.title, paper.name, paper.source));
    let mut blocks = vec![
        "# Errata".into(),
        outline::LEAD.join(" "),
        papers.join("\n"),
        format!(
            "{} `verify theorems ID` shows any claim in full, with the ranges tried.",
            outline::RULE
        ),
        wording::conclusion(&report.outcomes),
        wording::provenance(report, " --report errata.md"),
    ];
    for (section, own) in outline::sections(&report.outcomes) {
        let is_news = |own: &&Outcome| section < Section::Sound || !own.as_recorded();
        let own = own.into_iter().filter(is_news).collect_vec();
        if !own.is_empty() {
            blocks.push(format!("## {}", section.opening().join("\n\n")));
            blocks.push(match section {
                Section::Misprints => table(&own),
                _ => own.into_iter().map(entry).join("\n\n"),
            });
        }
    }
    blocks.join("\n\n") + "\n"
}

fn table(misprints: &[&Outcome]) -> String {
    let rows = misprints.iter().map(|own| {
        let cells = outline::misprint_cells(own).map(|cell| escaped(&cell));
        format!("| `{}` | {} |", own.claim.id, cells.join(" | "))
    });
    let headings = outline::MISPRINT_HEADINGS.join(" | ");
    format!(
        "| {headings} |\n|---|---|---|---|---|\n{}",
        rows.format("\n")
    )
}

fn entry(outcome: &Outcome) -> String {
    let (claim, verdict) = (&outcome.claim, outcome.claim.verdict().name());
    let mut lines = vec![format!(
        "### `{}` ({}): {verdict}{}\n",
        claim.id,
        wording::place(claim),
        wording::grade(claim)
    )];
    for field in entry::fields(outcome) {
        lines.extend(chain!(
            [format!("- **{}.** {}", field.label, escaped(&field.text))],
            field.exhibits().map(|(caption, own)| format!(
                "  - {caption}: {}",
                escaped(&wording::exhibit(own))
            )),
            field
                .commands()
                .iter()
                .map(|command| format!("  - `{command}` prints `{}`", command.prints)),
        ));
    }
    lines.join("\n")
}

/// A* and its like must not turn into emphasis.
fn escaped(text: &str) -> String {
    let escape = |c| "\\*_<[|".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}
