//! Outcomes as one web page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::outline::{self, Section};
use super::{Report, census, entry, wording};
use crate::claims::{Exhibit, Outcome, PAPERS, Verdict};
use linsep::draw::{Diagram, MAX_EDGES, tree_svg};

pub fn html(report: &Report) -> String {
    let outcomes = &report.outcomes;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (outline::TITLE) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (outline::TITLE) }
                p.quiet { (wording::provenance(report, " --report report.html").replace('`', "")) }
                p.conclusion { (outline::LEAD[0]) }
                p { (outline::LEAD[1]) }
                ul { @for paper in &PAPERS { li { cite { (paper.title) } " (" (paper.name) "). " (paper.source) } } }
                p.surprise[!report.as_recorded()] { (wording::conclusion(outcomes)) " " a href="#all" { "Every claim is listed at the end." } }
                ul.legend { @for verdict in Verdict::ALL { li { (badge(verdict)) " " (wording::meaning(verdict)) } } }
                p { (outline::RULE) }
                @for (section, own) in outline::sections(outcomes) {
                    h2 { (section.opening()[0]) }
                    p { (section.opening()[1]) }
                    @if section == Section::Misprints { (misprints(&own)) }
                    @for outcome in own { (claim_section(outcome)) }
                }
                h2 #all { "Every claim" }
                @for (title, own) in wording::by_source(outcomes, |own| &own.claim) {
                    h3 { (title) " " span.quiet { (wording::tally(own.iter().copied())) } }
                    (summary(&own))
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn badge(verdict: Verdict) -> Markup {
    html! { span class={ "badge " (verdict.name()) } { (verdict.name()) } }
}

fn link(outcome: &Outcome) -> Markup {
    html! { a href={ "#" (outcome.claim.id) } { (outcome.claim.id) } }
}

fn misprints(outcomes: &[&Outcome]) -> Markup {
    html! {
        div.wide { table {
            tr { @for heading in outline::MISPRINT_HEADINGS { th { (heading) } } }
            @for outcome in outcomes {
                tr { td { (link(outcome)) } @for cell in outline::misprint_cells(outcome) { td { (cell) } } }
            }
        } }
    }
}

fn summary(outcomes: &[&Outcome]) -> Markup {
    html! {
        table.summary {
            tr { th { "Verdict" } th { "Claim" } th { "Place" } th { "This run" } }
            @for outcome in outcomes {
                tr.surprise[!outcome.as_recorded()] {
                    td { (badge(outcome.claim.verdict())) }
                    td { (link(outcome)) }
                    td { (outcome.claim.place) }
                    td { (entry::evidence(outcome)) }
                }
            }
        }
    }
}

fn census_section(outcomes: &[Outcome]) -> Markup {
    let rows = census::rows(outcomes);
    html! {
        @if !rows.is_empty() {
            h4 { "How often the η weights are wrong" }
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
            h3.surprise[!outcome.as_recorded()] {
                (badge(claim.verdict())) " " (claim.id) " "
                span.quiet { (wording::place(claim)) "; " (claim.basis()) (wording::grade(claim)) }
            }
            dl {
                @for field in entry::fields(outcome) {
                    dt { (field.label) }
                    dd {
                        (field.text)
                        div.figures { @for (caption, own) in field.exhibits() { figure { (picture(own)) figcaption { (caption) } } } }
                        @for command in field.commands() { pre { (command) "\n# prints: " (command.prints) } }
                        ul.quiet { @for range in field.ranges() { li { (range) } } }
                    }
                }
            }
            (census_section(std::slice::from_ref(outcome)))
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
