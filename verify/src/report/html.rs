//! Outcomes as one web page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{census, wording};
use crate::claims::{Exhibit, Outcome, Settings, Trial, Verdict};
use crate::draw::{Diagram, MAX_EDGES, tree_svg};

const TITLE: &str = "Two papers on separable languages, checked by machine";

/// A page with no scripts and no outside resources: the summary, the census, and each claim with
/// its ranges and drawings of its counterexample.
pub fn html(outcomes: &[Outcome], settings: Settings) -> String {
    let papers = wording::by_paper(outcomes, |outcome| outcome.claim.id);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (TITLE) }
                p.quiet { (wording::provenance(settings)) }
                p.conclusion.surprise[!outcomes.iter().all(Outcome::as_recorded)] { (wording::conclusion(outcomes)) }
                ul.legend { @for verdict in Verdict::ALL { li { (badge(verdict)) " " (wording::meaning(verdict)) } } }
                p { (wording::CAVEAT) }
                @for (paper, own) in &papers {
                    h2 { (paper.title) }
                    p.quiet { (paper.source) ". " (wording::tally(own.iter().copied())) "." }
                    (summary(own))
                }
                (census_section(outcomes))
                @for (paper, own) in &papers {
                    h2 { "The claims of " cite { (paper.title) } }
                    @for outcome in own { (claim_section(outcome)) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn badge(verdict: Verdict) -> Markup {
    html! { span class={ "badge " (verdict.name()) } { (verdict.name()) } }
}

fn summary(outcomes: &[&Outcome]) -> Markup {
    html! {
        table.summary {
            tr { th { "Verdict" } th { "Claim" } th { "Place" } th { "This run" } }
            @for outcome in outcomes {
                tr.surprise[!outcome.as_recorded()] {
                    td { (badge(outcome.claim.verdict())) }
                    td { a href={ "#" (outcome.claim.id) } { (outcome.claim.id) } }
                    td { (outcome.claim.place) }
                    td { (wording::evidence(outcome)) }
                }
            }
        }
    }
}

fn census_section(outcomes: &[Outcome]) -> Markup {
    let rows = census::rows(outcomes);
    html! {
        @if !rows.is_empty() {
            h2 { "How often the η weights are wrong" }
            p { "Every piecewise testable language of each size was tried, and each hyperplane compared exactly with its language." }
            div.figures {
                figure { (census::plot(&rows)) figcaption { "The share of languages that the η weights get wrong" } }
                table.numbers {
                    tr { @for heading in census::HEADINGS { th { (heading) } } }
                    @for row in &rows { tr { @for cell in census::cells(row) { td { (cell) } } } }
                }
            }
        }
    }
}

fn claim_section(outcome: &Outcome) -> Markup {
    let claim = &outcome.claim;
    html! {
        section id=(claim.id) {
            h3 { (badge(claim.verdict())) " " (claim.id) " " span.quiet { (claim.place) ", " (claim.basis()) } }
            @if !outcome.as_recorded() { p.surprise { "This run does not agree with the recorded verdict." } }
            dl {
                dt { "Claim" } dd { (claim.statement) }
                dt { "As printed" } dd { (trial(outcome, &outcome.printed)) }
                @if let Some((repair, repaired)) = claim.repair.zip(outcome.repaired.as_ref()) {
                    dt { "Repair" } dd { (repair) }
                    dt { "Its check" } dd { (trial(outcome, repaired)) }
                }
                @if let Some(argument) = claim.argument { dt { "Argument" } dd { (argument) } }
            }
        }
    }
}

fn trial(outcome: &Outcome, trial: &Trial) -> Markup {
    html! {
        (wording::result(outcome, trial))
        @if let Some(example) = trial.counterexample() {
            div.figures {
                @for (key, exhibit) in &example.exhibits {
                    figure { (picture(exhibit)) figcaption { (wording::caption(key)) } }
                }
            }
            @for command in example.command_lines() { pre { (command) } }
        }
        ul.quiet {
            @for line in wording::ranges(trial).chain(trial.notes.iter().cloned()) { li { (line) } }
        }
    }
}

/// A drawing where one can be made, and else the text.
fn picture(exhibit: &Exhibit) -> Markup {
    let drawing = match exhibit {
        Exhibit::Dfa(dfa) => Diagram::plain(dfa, MAX_EDGES)
            .ok()
            .map(|diagram| diagram.svg()),
        Exhibit::Tree(term) => term.parse().ok().map(|tree| tree_svg(&tree)),
        Exhibit::Word(_) | Exhibit::Value(_) => None,
    };
    drawing.map_or_else(
        || html! { code { (wording::exhibit(exhibit)) } },
        PreEscaped,
    )
}
