//! Regular expressions, in the `regex` crate's syntax and in the textbooks'.

mod letters;
mod textbook;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::Hir;
use regex_syntax::{ast, hir};

use crate::{Alphabet, Context, Dfa, Error};

/// The compiler recurses on the nesting of the expression.
const MAX_NESTING: u32 = 1000;
/// The bytes that each stage of regex-automata may take for each state of the limit.
const BYTES_PER_STATE: usize = 32;
const TASK: &str = "the regular expression";

/// A regular expression that matches whole words. Its letters are single characters.
///
/// ```
/// use linsep_automata::{Context, Regex};
/// let dfa = |regex: Regex| regex.to_dfa(&Context::default()).unwrap().minimize();
/// assert_eq!(dfa(Regex::parse("(a|b)*abb", None)?), dfa(Regex::parse_textbook("(a + b)* abb", None)?));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regex {
    hir: Hir,
    alphabet: Alphabet,
}

impl Regex {
    /// Parses the `regex` crate's syntax, from text in NFC. Without an `alphabet` the letters are
    /// those that appear, and `.`, `\w` or a negated class is an error. Linear in the text and the
    /// letters.
    pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<Self, Error> {
        let mut parser = ast::parse::ParserBuilder::new()
            .nest_limit(MAX_NESTING)
            .build();
        let tree = parser
            .parse(text)
            .map_err(|error| fault(error.span(), error.kind()))?;
        let used = letters::used(&tree, alphabet)?;
        let translated = hir::translate::Translator::new().translate(text, &tree);
        let hir = translated.map_err(|error| fault(error.span(), error.kind()))?;
        let alphabet = alphabet
            .cloned()
            .unwrap_or_else(|| letters::with_other_cases(used, &hir));
        if let Some(long) = alphabet
            .names()
            .iter()
            .find(|name| name.chars().count() != 1)
        {
            let cause = format!("the letter {long:?} is not a single character");
            return Err(Error::new(cause).with_help("longer letters need a file or a pt: formula"));
        }
        Ok(Self { hir, alphabet })
    }

    /// Parses a textbook expression, from text in NFC: `+` and `∪` are union, `ε`, `∅` and `Σ` are as
    /// usual, and spaces mean nothing. Linear in the text.
    pub fn parse_textbook(text: &str, alphabet: Option<&Alphabet>) -> Result<Self, Error> {
        let (pattern, alphabet) = textbook::translate(text, alphabet)?;
        // A place in the translation would mean nothing to the reader.
        Self::parse(&pattern, Some(&alphabet)).map_err(|error| error.with_span(None))
    }

    /// The letters.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// An automaton for the expression, which may be exponentially large.
    pub fn to_dfa(&self, context: &Context) -> Result<Dfa, Error> {
        let bytes = context
            .max_states()
            .max(Context::STATES)
            .saturating_mul(BYTES_PER_STATE);
        let too_large = || Error::limit(TASK, linsep_base::Limit::TableBytes(bytes));
        let nfa = thompson::Compiler::new()
            .configure(
                thompson::Config::new()
                    .which_captures(thompson::WhichCaptures::None)
                    .nfa_size_limit(Some(bytes)),
            )
            .build_from_hir(&self.hir)
            .map_err(|_| too_large())?;
        let config = dense::Config::new()
            .match_kind(MatchKind::All)
            .start_kind(StartKind::Anchored)
            .accelerate(false)
            .dfa_size_limit(Some(bytes))
            .determinize_size_limit(Some(bytes));
        let on_bytes = dense::Builder::new()
            .configure(config)
            .build_from_nfa(&nfa)
            .map_err(|_| too_large())?;
        let start = on_bytes
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .expect("it was built anchored, with no quit bytes");
        let (dfa, _) = Dfa::explore(
            &self.alphabet,
            start,
            |&state, letter| {
                self.alphabet
                    .name(letter)
                    .bytes()
                    .fold(state, |state, byte| on_bytes.next_state(state, byte))
            },
            |&state| on_bytes.is_match_state(on_bytes.next_eoi_state(state)),
            context,
            TASK,
        )?;
        Ok(dfa)
    }
}

fn fault(span: &ast::Span, cause: impl ToString) -> Error {
    Error::at(span.start.offset..span.end.offset, cause.to_string())
}
