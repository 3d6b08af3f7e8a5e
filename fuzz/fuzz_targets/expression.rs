#![no_main]

use linsep::{Alphabet, Language, LanguageOptions, Spelling};
use linsep_fuzz::limit;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let choice = text.len();
    let _ = Alphabet::parse(text, [Spelling::Graphemes, Spelling::Tokens][choice % 2]);
    let options = LanguageOptions {
        alphabet: choice
            .is_multiple_of(3)
            .then(|| Alphabet::new(["a", "b", "-", "ɑ̃", "sh"])),
        tokens: choice.is_multiple_of(2),
        ..LanguageOptions::default()
    };
    for syntax in ["re", "tre", "pt"] {
        if let Ok(language) = Language::read(&format!("{syntax}:{text}"), &options, &limit()) {
            assert_eq!(language.alphabet().letter(""), None);
            let _ = language.dfa(&limit());
        }
    }
});
