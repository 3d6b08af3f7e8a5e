//! What the report says of one claim, whatever the format.

use itertools::Itertools;
use linsep::show;

use super::wording::method;
use crate::claims::{Claim, Exhibit, Failure, Invocation, Outcome, Role, Trial};

/// A labelled paragraph, and the trial that it reports.
pub struct Field<'a> {
    pub label: String,
    pub text: String,
    trial: Option<&'a Trial>,
}

impl<'a> Field<'a> {
    /// Each with its caption.
    pub fn exhibits(&self) -> impl Iterator<Item = (String, &'a Exhibit)> {
        let example = self.trial.and_then(Trial::counterexample);
        let exhibits = example.into_iter().flat_map(|example| &example.exhibits);
        exhibits.map(|(key, exhibit)| (key.replace('_', " "), exhibit))
    }

    pub fn commands(&self) -> &'a [Invocation] {
        self.trial
            .and_then(Trial::counterexample)
            .map_or(&[], |example| &example.commands)
    }

    /// How far the trial looked, and what it measured.
    pub fn ranges(&self) -> impl Iterator<Item = String> {
        self.trial.into_iter().flat_map(|trial| {
            let ranges = trial.coverage.iter().map(|own| {
                let until = if own.stopped { "stopped after " } else { "" };
                let cases = show::count(own.cases as usize, "case");
                format!("{}: {} ({until}{cases})", method(own.method), own.range)
            });
            ranges.chain(trial.notes.iter().cloned())
        })
    }
}

pub fn fields(outcome: &Outcome) -> Vec<Field<'_>> {
    let claim = &outcome.claim;
    let plain = |label: &str, text: Option<&str>| {
        Some(Field {
            label: label.into(),
            text: text?.into(),
            trial: None,
        })
    };
    let mut fields = vec![
        plain("Claim", Some(claim.statement)),
        plain("Read as", claim.reading),
    ];
    for (trial, number) in outcome.trials.iter().zip(1..) {
        let (heading, label) = match trial.version.role {
            Role::Printed if claim.is_ours => (None, "Its check"),
            Role::Printed => (None, "As printed"),
            Role::Repair => (Some("Repair".into()), "Its check"),
            Role::Reading => (Some(format!("Reading {number}")), "The run"),
        };
        fields.push(heading.and_then(|heading| plain(&heading, Some(trial.version.text))));
        fields.push(Some(Field {
            label: label.into(),
            text: result(claim, trial),
            trial: Some(trial),
        }));
    }
    fields.extend([plain("Argument", claim.argument), plain("Note", claim.note)]);
    fields.into_iter().flatten().collect()
}

/// Whether the cases of `trial` bear on the steps of an argument, and not on the claim itself.
fn illustrates(claim: &Claim, trial: &Trial) -> bool {
    let is_argued = trial.version.role == Role::Printed || trial.version.recorded.is_some();
    claim.argument.is_some() && is_argued && trial.as_recorded()
}

/// What one check found, in full.
pub fn result(claim: &Claim, trial: &Trial) -> String {
    let cases = show::count(trial.cases() as usize, "case");
    let found = match (&trial.result, illustrates(claim, trial)) {
        _ if trial.version.check.is_none() => "No run bears on it.".into(),
        (Ok(()), false) => format!("Held on {cases}."),
        (Ok(()), true) => {
            format!("No run can settle it. The steps of the argument were confirmed on {cases}.")
        }
        (Err(Failure::Counterexample(example)), false) => format!("Fails. {}", example.summary),
        (Err(Failure::Counterexample(example)), true) => format!(
            "Fails by the argument, which the run illustrates. {}",
            example.summary
        ),
        (Err(Failure::Error(cause)), _) => format!("Could not be checked: {cause}."),
    };
    if trial.as_recorded() {
        found
    } else {
        format!("NOT AS RECORDED. {found}")
    }
}

/// What a run found, in a few words.
pub fn evidence(Outcome { claim, trials, .. }: &Outcome) -> String {
    let brief = |trial: &Trial| {
        let cases = show::count(trial.cases() as usize, "case");
        let found = match (&trial.result, trial.version.role) {
            _ if trial.version.check.is_none() => "untested".into(),
            (Ok(()), Role::Reading) => "holds".into(),
            (Ok(()), Role::Repair) => format!("repair held on {cases}"),
            (Ok(()), _) if illustrates(claim, trial) => format!("steps confirmed on {cases}"),
            (Ok(()), _) => format!("held on {cases}"),
            (Err(Failure::Error(_)), _) => "could not be checked".into(),
            (Err(_), Role::Repair) => "repair fails".into(),
            (Err(_), _) => "fails".into(),
        };
        if trial.as_recorded() {
            found
        } else {
            format!("NOT AS RECORDED: {found}")
        }
    };
    let lead = match trials[0].version.role {
        Role::Reading => "by reading: ",
        _ => claim.argument.map_or("", |_| "argued; "),
    };
    format!("{lead}{}", trials.iter().map(brief).format(", "))
}
