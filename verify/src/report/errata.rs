//! The claims that fail as printed, as Markdown.

use itertools::Itertools;

use super::wording;
use crate::claims::{Outcome, Verdict};

const INTRODUCTION: &str = "\
# Errata

The claims of the two papers that are false as printed, or open. `verify theorems ID` shows any of them with the
ranges tried; [theorems.md](theorems.md) explains the verdicts. This page is written by
`verify theorems --quick --report docs/errata.md`, and a test keeps it current. Where no run can settle a
claim, its verdict rests on the argument, and the run gives an illustration.";

/// A Markdown page of the claims that do not hold as printed, with their counterexamples and repairs.
pub fn errata(outcomes: &[Outcome]) -> String {
    let papers = wording::by_paper(outcomes, |outcome| outcome.claim.id)
        .into_iter()
        .map(|(paper, own)| {
            let entries = own
                .iter()
                .filter(|outcome| outcome.claim.verdict() != Verdict::Holds)
                .map(|outcome| entry(outcome));
            let tally = wording::tally(own.iter().copied());
            format!(
                "## {}\n\n{}. Of {} claims: {tally}.\n\n{}",
                paper.title,
                paper.source,
                own.len(),
                entries.format("\n\n")
            )
        });
    format!("{INTRODUCTION}\n\n{}\n", papers.format("\n\n"))
}

fn entry(outcome: &Outcome) -> String {
    let claim = &outcome.claim;
    let example = outcome.counterexample();
    let field = |name: &str, text: &str| format!("- **{name}.** {}", escaped(text));
    let mut lines = vec![format!(
        "### `{}` ({}): {}\n",
        claim.id,
        claim.place,
        claim.verdict().name()
    )];
    lines.extend(
        (!outcome.as_recorded()).then(|| field("Not as recorded", &wording::evidence(outcome))),
    );
    lines.push(field("Claim", claim.statement));
    if let Some(example) = example {
        let name = claim.argument.map_or("Counterexample", |_| "Illustration");
        lines.push(field(name, &example.summary));
        lines.extend(example.exhibits.iter().map(|(key, exhibit)| {
            format!(
                "  - {}: `{}`",
                wording::caption(key),
                wording::exhibit(exhibit)
            )
        }));
        lines.extend(
            example
                .command_lines()
                .iter()
                .map(|command| format!("  - `{command}`")),
        );
    }
    lines.extend(claim.repair.map(|repair| field("Repair", repair)));
    lines.extend(claim.argument.map(|argument| field("Argument", argument)));
    lines.join("\n")
}

/// A* and its like must not turn into emphasis.
fn escaped(text: &str) -> String {
    ["\\", "*", "_", "<", "["]
        .iter()
        .fold(text.into(), |text: String, special| {
            text.replace(special, &format!("\\{special}"))
        })
}
