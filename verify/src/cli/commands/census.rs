//! `verify census`.

use itertools::Itertools;
use linsep_automata::Context;
use linsep_learner::hyperplane;
use linsep_verify::claims::CensusRow;
use linsep_verify::report;

use crate::cli::{Global, Status, output, show};

/// Try both constructions on every piecewise testable language of one size
#[derive(clap::Args)]
#[command(after_help = "Example:\n  verify census --letters 2 --states 4")]
pub struct Args {
    /// The size of the alphabet
    #[arg(long, value_name = "K")]
    letters: u32,
    /// The exact number of states of the minimal complete DFA
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    states: u32,
    /// Refuse a size whose estimated work is more than this
    #[arg(long, value_name = "STEPS", default_value_t = Context::STEPS)]
    budget: u64,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let (letters, states) = (args.letters as usize, args.states as usize);
    let census = hyperplane::census(letters, states, &global.context(Some(args.budget)))?;
    let is_repaired = census.layered_wrong == 0;
    if global.json {
        output::print(report::census_json(&CensusRow {
            letters,
            states,
            counts: census,
        }))?;
    } else {
        let mut rows = vec![
            ("η weights wrong".to_string(), census.eta_wrong),
            ("layered weights wrong".into(), census.layered_wrong),
        ];
        rows.extend(
            census
                .levels
                .iter()
                .map(|(level, &count)| (format!("at level {level}"), count)),
        );
        output::print(format_args!(
            "{} with {} and {}\n{}",
            show::count(census.languages as usize, "piecewise testable language"),
            show::count(letters, "letter"),
            show::count(states, "state"),
            rows.iter()
                .map(|(label, count)| format!(
                    "  {label:<22}{:>10}",
                    indicatif::HumanCount(*count).to_string()
                ))
                .format("\n"),
        ))?;
    }
    Ok(is_repaired.into())
}
