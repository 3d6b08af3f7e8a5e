//! The phrases that every form of the report shares.

use itertools::Itertools;
use linsep::show;

use super::Report;
use crate::claims::{Claim, Effort, Exhibit, Method, Outcome, PAPERS, Paper, Settings, Verdict};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "true as printed",
        Verdict::Repaired => "false as printed, but a nearby statement is true",
        Verdict::Refuted => "false, with no such substitute",
        Verdict::Unclear => "depends on the reading, or on a source that we have not read",
        Verdict::Open => "neither proved nor refuted",
    }
}

/// The paper that makes a claim, or that a result of ours extends.
pub fn paper_of(claim: &Claim) -> Option<&'static Paper> {
    PAPERS
        .iter()
        .find(|paper| paper.claims().any(|own| own.id == claim.id))
}

/// The items of each paper under its title, and then ours.
pub fn by_source<T>(items: &[T], claim: impl Fn(&T) -> &Claim) -> Vec<(&'static str, Vec<&T>)> {
    let source = |item: &&T| match paper_of(claim(item)) {
        Some(paper) if !claim(item).is_ours => (false, paper.title),
        _ => (true, "Our own results"),
    };
    let groups = items.iter().into_group_map_by(source).into_iter();
    groups
        .sorted_by_key(|(source, _)| *source)
        .map(|((_, title), own)| (title, own))
        .collect()
}

/// `the report, Eq. (8)`.
pub fn place(claim: &Claim) -> String {
    paper_of(claim)
        .map(|paper| paper.name)
        .into_iter()
        .chain([claim.place])
        .join(", ")
}

/// `; grade: misprint`.
pub fn grade(claim: &Claim) -> String {
    claim
        .grade
        .map_or_else(String::new, |grade| format!("; grade: {}", grade.name()))
}

/// The command that checks these claims, or all if there are none.
pub fn command<'a>(ids: impl Iterator<Item = &'a str>, settings: Settings, flags: &str) -> String {
    let effort = match settings.effort {
        Effort::Quick => " --quick",
        Effort::Default => "",
        Effort::Thorough => " --thorough",
    };
    let ids: String = ids.flat_map(|id| [" ", id]).collect();
    format!(
        "verify theorems{ids}{effort} --seed {}{flags}",
        settings.seed
    )
}

/// The version, and the command that gives the same bytes.
pub fn provenance(report: &Report, flags: &str) -> String {
    let ids = report.outcomes.iter().map(|own| own.claim.id);
    let command = command(ids.filter(|_| !report.is_whole), report.settings, flags);
    format!("Written by linsep {VERSION}: `{command}`")
}

/// `3 hold, 1 repaired`.
pub fn tally<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> String {
    let counts = outcomes
        .into_iter()
        .counts_by(|outcome| outcome.claim.verdict());
    let phrase = |(verdict, count): (Verdict, usize)| match verdict {
        Verdict::Holds if count > 1 => format!("{count} hold"),
        _ => format!("{count} {}", verdict.name()),
    };
    counts.into_iter().sorted().map(phrase).join(", ")
}

pub fn conclusion(outcomes: &[Outcome]) -> String {
    let surprises = outcomes.iter().filter(|outcome| !outcome.as_recorded());
    let agreement = match surprises
        .map(|outcome| outcome.claim.id)
        .join(", ")
        .as_str()
    {
        "" => "All came out as recorded.".into(),
        ids => format!("NOT AS RECORDED: {ids}."),
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = outcomes.iter().partition(|own| own.claim.is_ours);
    let totals = [
        (theirs, "claim", "of the papers"),
        (ours, "result", "of our own"),
    ]
    .into_iter()
    .filter(|(own, ..)| !own.is_empty())
    .map(|(own, noun, whose)| format!("{} {whose}: {}.", show::count(own.len(), noun), tally(own)));
    totals.chain([agreement]).join(" ")
}

pub fn method(method: Method) -> &'static str {
    match method {
        Method::Example => "example",
        Method::Exhaustive => "exhaustive",
        Method::Random => "random",
    }
}

/// An exhibit on one line.
pub fn exhibit(exhibit: &Exhibit) -> String {
    match exhibit {
        Exhibit::Tree(text) | Exhibit::Value(text) => text.clone(),
        Exhibit::Word(letters) if letters.is_empty() => "ε".into(),
        Exhibit::Word(letters) => {
            letters.join(if letters.iter().all(|name| name.chars().count() == 1) {
                ""
            } else {
                " "
            })
        }
        Exhibit::Dfa(dfa) => {
            let arcs = dfa.states().flat_map(|from| {
                dfa.exits(from).map(move |(letter, to)| {
                    format!(
                        "q{}–{}→q{}",
                        from.index(),
                        dfa.alphabet().name(letter),
                        to.index()
                    )
                })
            });
            let accepting = dfa
                .states()
                .filter(|&state| dfa.is_accepting(state))
                .map(|state| format!("q{}", state.index()))
                .join(", ");
            let arcs = arcs.map(|arc| arc + ", ").collect::<String>();
            format!(
                "start q{}, accept {{{accepting}}}, {arcs}other letters loop",
                dfa.start().index()
            )
        }
    }
}
