//! Errors and notes, as they reach standard error.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use linsep::{Error, Mention, Message, Setting};

/// A message with its settings as flags.
pub fn worded(message: &Message) -> String {
    let flag = |setting: &Setting| setting.name().replace('_', "-");
    message.worded(|mention| match mention {
        Mention::Name(setting) | Mention::Switch(setting, true) => format!("--{}", flag(setting)),
        Mention::Switch(setting, false) => format!("--no-{}", flag(setting)),
        Mention::Is(setting, value) => format!("--{} {value}", flag(setting)),
    })
}

/// Prints an error, with the line that it points at if it has one.
pub fn report(error: &Error) {
    match error.place {
        Some(_) => tell(snippet(error)),
        None => tell(format_args!("error: {}", worded(&error.message()))),
    }
}

/// Whether standard error shows colours. This also switches them on in a Windows console.
fn takes_colors() -> bool {
    AutoStream::auto(io::stderr()).current_choice() == ColorChoice::AlwaysAnsi
}

fn snippet(error: &Error) -> String {
    let renderer = if takes_colors() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let snippet = error.place.iter().map(|place| {
        Snippet::source(&place.excerpt)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.span.clone()))
    });
    let help = error
        .help
        .iter()
        .map(|help| Level::HELP.message(worded(help)));
    let title = Level::ERROR.primary_title(worded(&error.title()));
    renderer.render(&[title.elements(snippet).elements(help)])
}

/// Prints something that the user should know beside the result.
pub fn note(text: impl Into<Message>) {
    tell(format_args!("note: {}", worded(&text.into())));
}

/// Prints a line on standard error. Unlike `eprintln!` it does not panic if that is closed.
pub fn tell(line: impl Display) {
    super::progress::clear();
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
