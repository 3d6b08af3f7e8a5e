//! Decides whether languages are piecewise testable, and explains each answer.
//!
//! `cargo run --example decide -- 're:(ab)*' dfa.json`

use linsep::{Context, Explain, Language, LanguageOptions};

fn main() -> linsep::Result<()> {
    let mut sources: Vec<String> = std::env::args().skip(1).collect();
    if sources.is_empty() {
        sources = vec!["re:(ab)*".into(), "re:a*b*".into()];
    }
    let context = &Context::default();
    for source in &sources {
        let language = Language::read(source, &LanguageOptions::default(), context)?;
        let answer = language.check_pt(context)?.with_level(context)?;
        println!("{}\n", answer.explain());
    }
    Ok(())
}
