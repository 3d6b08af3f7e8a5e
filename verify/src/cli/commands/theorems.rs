//! `verify theorems`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};
use itertools::Itertools;
use linsep_verify::claims::{self, Claim, Effort, Outcome, Settings};
use linsep_verify::report;

use crate::cli::{Global, Status, output};

/// Check the claims of both papers against ground truth
#[derive(clap::Args)]
#[command(
    after_help = "The status is 1 if an outcome is not the recorded verdict.\n\nExample:\n  verify theorems eta-weights"
)]
pub struct Args {
    /// Claims to check and show in full [default: all, as a table]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// List the claims with their recorded verdicts, and check nothing
    #[arg(long, conflicts_with_all = ["report", "thorough", "quick"])]
    list: bool,
    /// Try larger ranges and the whole census, which takes minutes
    #[arg(long)]
    thorough: bool,
    /// Try the small ranges that `cargo test` does
    #[arg(long, conflicts_with = "thorough")]
    quick: bool,
    /// Also write a report: F.html with drawings, or F.md with the errata
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

type Page = fn(&[Outcome], Settings) -> String;

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let chosen: Vec<_> = if args.ids.is_empty() {
        claims::all().collect()
    } else {
        args.ids
            .iter()
            .map(|id| id.to_lowercase())
            .unique()
            .map(|id| find(&id))
            .try_collect()?
    };
    if args.list {
        output::print(if global.json {
            chosen
                .iter()
                .map(|claim| report::claim_json(claim))
                .join("\n")
        } else {
            report::list(&chosen)
        })?;
        return Ok(Status::Yes);
    }
    let page = args.report.as_deref().map(page_for).transpose()?;
    let effort = match (args.quick, args.thorough) {
        (true, _) => Effort::Quick,
        (_, true) => Effort::Thorough,
        _ => Effort::Default,
    };
    let settings = Settings {
        effort,
        seed: global.seed,
    };
    let (context, done) = (global.context(None), std::sync::atomic::AtomicU64::new(1));
    let outcomes = claims::check_all(&chosen, settings, || {
        let done = done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let _ = context.report("claims", done, Some(chosen.len() as u64));
    });
    // Neither a closed pipe nor a full disk may cost the other its result.
    let written = page.map(|page| {
        output::write_to(args.report.as_deref(), |out| {
            Ok(out.write_all(page(&outcomes, settings).as_bytes())?)
        })
    });
    let printed = output::print(if global.json {
        outcomes.iter().map(report::json).join("\n")
    } else if args.ids.is_empty() {
        report::table(&outcomes, settings)
    } else {
        outcomes.iter().map(report::detail).join("\n\n")
    });
    written.transpose().and(printed)?;
    Ok(outcomes.iter().all(Outcome::as_recorded).into())
}

fn find(id: &str) -> anyhow::Result<&'static Claim> {
    claims::find(id).with_context(|| {
        let shares_a_word = |known: &&str| {
            id.split(['-', '_', ' '])
                .any(|part| part.len() > 2 && known.contains(part))
        };
        let alike = claims::all()
            .map(|claim| claim.id)
            .filter(shares_a_word)
            .join(", ");
        let hint = if alike.is_empty() {
            String::new()
        } else {
            format!(" (like it: {alike})")
        };
        format!("no claim has the id {id:?}{hint}; `verify theorems --list` shows them all")
    })
}

fn page_for(path: &Path) -> anyhow::Result<Page> {
    match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
        .as_ref()
        .and_then(|extension| extension.to_str())
    {
        Some("html" | "htm") => Ok(report::html),
        Some("md") => Ok(|outcomes, _| report::errata(outcomes)),
        _ => bail!("the report {} must end in .html or .md", path.display()),
    }
}
