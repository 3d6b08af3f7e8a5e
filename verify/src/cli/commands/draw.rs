//! `verify draw`.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use clap::ValueEnum;
use linsep_verify::draw::{Diagram, MAX_EDGES};

use crate::cli::language::LanguageArgs;
use crate::cli::{Global, Status, output};

/// Draw the minimal DFA, with the cycle or fork marked if it is not piecewise testable
#[derive(clap::Args)]
#[command(after_help = "Example:\n  verify draw 're:(ab)*' -o ab.svg")]
pub struct Args {
    /// A file, or an re:, tre: or pt: expression
    #[arg(value_name = "LANG")]
    language: String,
    /// The file to write: F.svg, F.dot or F.tex [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format [default: by the extension, or svg on standard output]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Picture>,
    /// Mark nothing
    #[arg(long)]
    plain: bool,
    /// Number the states as `minimize` does, even if the file names them
    #[arg(long)]
    numbered: bool,
    /// The most edges to draw; letters that go the same way share one
    #[arg(long, value_name = "N", default_value_t = MAX_EDGES)]
    max_edges: usize,
    #[command(flatten)]
    reading: LanguageArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Picture {
    Svg,
    #[value(alias = "gv")]
    Dot,
    #[value(alias = "tikz")]
    Tex,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Status> {
    let file = args.output.as_deref().filter(|&path| path != "-");
    ensure!(
        file.is_some() || !global.json,
        "a drawing is not JSON; give -o FILE, or leave out --json"
    );
    let picture = match (args.to, file) {
        (Some(picture), _) => picture,
        (None, None) => Picture::Svg,
        (None, Some(path)) => (path.extension())
            .and_then(|extension| Picture::from_str(extension.to_str()?, true).ok())
            .with_context(|| {
                format!(
                    "{} must end in .svg, .dot or .tex, or --to must name the format",
                    path.display()
                )
            })?,
    };
    output::refuse_replacing(file, [&args.language])?;
    let context = &args.reading.context(global, None);
    let language = args.reading.read(&args.language, context)?;
    let dfa = language.dfa(context)?;
    let diagram = if args.plain {
        Diagram::plain(dfa, args.max_edges)
    } else {
        Diagram::with_witness(dfa, args.max_edges)
    };
    let own_name = |state| {
        Some(
            match &language.states_after(&[dfa.word_to(state)?])?[0][..] {
                [] => "∅".into(),
                [name] => name.clone(),
                names => format!("{{{}}}", names.join(",")),
            },
        )
    };
    let drawn = diagram.and_then(|diagram| {
        let diagram = if args.numbered {
            diagram
        } else {
            diagram.named(own_name)
        };
        let bytes = match picture {
            Picture::Svg => diagram.svg().into_bytes(),
            Picture::Dot => diagram.dot()?,
            Picture::Tex => diagram.tikz()?.into_bytes(),
        };
        Ok((bytes, diagram.description()))
    });
    let (bytes, description) = drawn.with_context(|| language.name().to_owned())?;
    output::write_to(file, |out| Ok(out.write_all(&bytes)?))?;
    match file.map(|path| path.display().to_string()) {
        Some(path) if global.json => {
            output::print(serde_json::json!({"output": path, "states": dfa.state_count()}))?
        }
        Some(path) => output::print(format_args!("{path}: {description}"))?,
        None => {}
    }
    Ok(Status::Yes)
}
