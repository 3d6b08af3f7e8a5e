//! The phrases that every form of the report shares.

use indicatif::HumanCount;
use itertools::Itertools;

use crate::claims::{
    Effort, Exhibit, Failure, Method, Outcome, PAPERS, Paper, Settings, Trial, Verdict,
};

pub const CAVEAT: &str = "Cases that hold are evidence, not proof. A claim that no run can settle is marked as argued, and gives its argument.";

pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "true as printed",
        Verdict::Repaired => "false as printed, but a nearby statement is true",
        Verdict::Refuted => "false, with no such substitute",
        Verdict::Open => "neither proved nor refuted",
    }
}

/// The papers that have a claim among `items`, each with those items.
pub fn by_paper<T>(items: &[T], id: impl Fn(&T) -> &str) -> Vec<(&'static Paper, Vec<&T>)> {
    let own = |paper: &Paper| {
        items
            .iter()
            .filter(|item| paper.claims().any(|claim| claim.id == id(item)))
            .collect_vec()
    };
    PAPERS
        .iter()
        .map(|paper| (paper, own(paper)))
        .filter(|(_, own)| !own.is_empty())
        .collect()
}

/// A count with its noun: `1 state`, `1,024 states`.
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

pub fn provenance(settings: Settings) -> String {
    let effort = match settings.effort {
        Effort::Quick => "quick",
        Effort::Default => "default",
        Effort::Thorough => "thorough",
    };
    format!(
        "linsep {}, seed {}, {effort} ranges",
        env!("CARGO_PKG_VERSION"),
        settings.seed
    )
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
    let surprises = outcomes
        .iter()
        .filter(|outcome| !outcome.as_recorded())
        .map(|outcome| outcome.claim.id)
        .join(", ");
    let agreement = if surprises.is_empty() {
        "All came out as recorded.".into()
    } else {
        format!("NOT AS RECORDED: {surprises}.")
    };
    format!(
        "{}: {}. {agreement}",
        counted(outcomes.len() as u64, "claim"),
        tally(outcomes)
    )
}

/// Whether the cases of `trial` bear on the steps of an argument, and not on the claim itself.
fn illustrates(outcome: &Outcome, trial: &Trial) -> bool {
    outcome.claim.argument.is_some()
        && outcome.as_recorded()
        && std::ptr::eq(trial, &outcome.printed)
}

/// What a run found, in a few words.
pub fn evidence(outcome: &Outcome) -> String {
    let brief = |trial: &Trial| {
        let cases = counted(trial.cases(), "case");
        match &trial.result {
            _ if illustrates(outcome, trial) => format!("steps confirmed on {cases}"),
            Ok(()) => format!("held on {cases}"),
            Err(Failure::Counterexample(_)) => "fails".into(),
            Err(Failure::Error(_)) => "could not be checked".into(),
        }
    };
    let found = match &outcome.repaired {
        None => brief(&outcome.printed),
        Some(repaired) if outcome.as_recorded() => format!("repair {}", brief(repaired)),
        Some(repaired) => format!("{}; repair {}", brief(&outcome.printed), brief(repaired)),
    };
    let found = if found == "fails" {
        "counterexample".into()
    } else {
        found
    };
    let argued = outcome.claim.argument.map_or("", |_| "argued; ");
    format!(
        "{}{argued}{found}",
        if outcome.as_recorded() {
            ""
        } else {
            "NOT AS RECORDED: "
        }
    )
}

/// What one check of `outcome` found, in full.
pub fn result(outcome: &Outcome, trial: &Trial) -> String {
    let cases = counted(trial.cases(), "case");
    match (&trial.result, illustrates(outcome, trial)) {
        (Ok(()), false) => format!("Held on {cases}."),
        (Ok(()), true) => {
            format!("No run can settle it. The steps of the argument were confirmed on {cases}.")
        }
        (Err(Failure::Counterexample(example)), false) => format!("Fails. {}", example.summary),
        (Err(Failure::Counterexample(example)), true) => {
            format!(
                "Fails by the argument, which the run illustrates. {}",
                example.summary
            )
        }
        (Err(Failure::Error(cause)), _) => format!("Could not be checked: {cause}."),
    }
}

pub fn method(method: Method) -> &'static str {
    match method {
        Method::Example => "example",
        Method::Exhaustive => "exhaustive",
        Method::Random => "random",
    }
}

/// A line for each range.
pub fn ranges(trial: &Trial) -> impl Iterator<Item = String> {
    trial.coverage.iter().map(|own| {
        let until = if own.stopped { "stopped after " } else { "" };
        let cases = counted(own.cases, "case");
        format!("{}: {} ({until}{cases})", method(own.method), own.range)
    })
}

pub fn caption(key: &str) -> String {
    key.replace('_', " ")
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
                    format!("q{}–{}→q{}", from.0, dfa.alphabet().name(letter), to.0)
                })
            });
            let accepting = dfa
                .states()
                .filter(|&state| dfa.is_accepting(state))
                .map(|state| format!("q{}", state.0))
                .join(", ");
            let arcs = arcs.map(|arc| arc + ", ").collect::<String>();
            format!(
                "start q{}, accept {{{accepting}}}, {arcs}other letters loop",
                dfa.start().0
            )
        }
    }
}
