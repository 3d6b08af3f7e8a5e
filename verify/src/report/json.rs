//! Outcomes for scripts.

use linsep_automata::format::to_json_value;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::wording;
use crate::claims::{CensusRow, Claim, Counterexample, Exhibit, Failure, Outcome, PAPERS, Trial};

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        claim_json(self).serialize(serializer)
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json(self).serialize(serializer)
    }
}

fn claim_json(claim: &Claim) -> Value {
    let paper = PAPERS
        .iter()
        .find(|paper| paper.claims().any(|own| own.id == claim.id));
    json!({
        "id": claim.id, "paper": paper.map(|paper| paper.title), "place": claim.place, "verdict": claim.verdict().name(),
        "basis": claim.basis(), "statement": claim.statement, "repair": claim.repair, "argument": claim.argument,
    })
}

fn json(outcome: &Outcome) -> Value {
    let mut object = claim_json(&outcome.claim);
    object["cases"] = outcome.cases().into();
    object["counterexample"] = outcome.counterexample().map(counterexample).into();
    object["as_recorded"] = outcome.as_recorded().into();
    object["printed"] = trial(&outcome.printed);
    object["repaired"] = outcome.repaired.as_ref().map(trial).into();
    let rows = super::census::rows(std::slice::from_ref(outcome));
    if !rows.is_empty() {
        object["census"] = rows.into_iter().map(census_json).collect();
    }
    object
}

fn trial(trial: &Trial) -> Value {
    let ranges = trial.coverage.iter().map(|own| json!({"method": wording::method(own.method), "range": own.range, "cases": own.cases, "stopped": own.stopped}));
    let failure = trial.result.as_ref().err().map(|failure| match failure {
        Failure::Counterexample(example) => example.summary.clone(),
        Failure::Error(cause) => format!("error: {cause}"),
    });
    json!({"held": trial.result.is_ok(), "failure": failure, "ranges": ranges.collect::<Value>(), "notes": trial.notes})
}

fn counterexample(example: &Counterexample) -> Value {
    let exhibits = example.exhibits.iter().map(|(key, exhibit)| {
        let value = match exhibit {
            Exhibit::Dfa(dfa) => to_json_value(dfa),
            Exhibit::Word(letters) => json!(letters),
            Exhibit::Tree(text) | Exhibit::Value(text) => json!(text),
        };
        (key.to_string(), value)
    });
    let mut object = Map::from_iter([("summary".into(), json!(example.summary))]);
    object.extend(exhibits);
    object.insert("commands".into(), json!(example.command_lines()));
    object.into()
}

/// One size of the census as an object, as `verify census --json` prints it.
pub fn census_json(
    CensusRow {
        letters,
        states,
        counts,
    }: &CensusRow,
) -> Value {
    json!({
        "letters": letters, "states": states, "languages": counts.languages,
        "eta_wrong": counts.eta_wrong, "layered_wrong": counts.layered_wrong, "levels": counts.levels,
    })
}
