//! Regular expressions, in the `regex` crate's syntax and in the textbooks'.

mod letters;
mod notation;
mod pattern;
mod textbook;

use std::sync::Arc;
use std::{panic, thread};

use linsep_base::{Limit, Result};
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::Hir;
use regex_syntax::{ast, hir};

use self::letters::Usage;
pub(crate) use self::letters::unknown_letters;
pub use self::notation::Notation;
use self::pattern::{RewrittenRegex, StandIns};
use crate::{Alphabet, Context, Dfa, Error, Spelling};

/// The compiler recurses on the nesting of the expression.
const MAX_NESTING: u32 = 1000;
/// A text of this many bytes may be nested too deeply for the caller's stack, which is 1 MiB on
/// Windows and may be less in a thread. It is compiled on a thread with a stack of `STACK_BYTES`.
const LONG_TEXT: usize = 100;
const STACK_BYTES: usize = 16 << 20;
/// The bytes that each stage of regex-automata may take for each state of the limit.
const BYTES_PER_STATE: usize = 32;
const TASK: &str = "the regular expression";

/// A regular expression that matches whole words.
///
/// ```
/// use linsep_automata::{Context, Regex};
/// let dfa = |regex: Regex| regex.to_dfa(&Context::default()).unwrap().minimize();
/// assert_eq!(dfa(Regex::parse("(a|b)*abb", None)?), dfa(Regex::parse_textbook("(a + b)* abb", None)?));
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regex {
    /// Shared, since cloning it would recurse.
    hir: Arc<Hir>,
    is_long: bool,
    stand_ins: StandIns,
    alphabet: Alphabet,
    usage: Usage,
}

impl Regex {
    /// Parses the `regex` crate's syntax. Without an `alphabet` the letters are the graphemes that
    /// appear, and `.`, `\w` or a negated class is an error. Linear in the text and the letters.
    pub fn parse(text: &str, alphabet: Option<&Alphabet>) -> Result<Self> {
        Self::parse_open(text, Notation::Regex, Spelling::Graphemes, alphabet)?.closed()
    }

    /// Parses a textbook expression. Without an `alphabet`, `Σ` is an error. Linear in the text.
    pub fn parse_textbook(text: &str, alphabet: Option<&Alphabet>) -> Result<Self> {
        Self::parse_open(text, Notation::Textbook, Spelling::Graphemes, alphabet)?.closed()
    }

    /// Parses either notation. Without an `alphabet`, the letters that `Σ`, `.` and negated classes
    /// range over are left [open](Regex::is_open). Linear in the text and the letters.
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Context, Notation, Regex, Spelling};
    /// let regex = Regex::parse_open("sh Σ*", Notation::Textbook, Spelling::Tokens, None)?;
    /// assert!(regex.is_open() && regex.alphabet().names() == ["sh"]);
    /// let dfa = regex.over(&Alphabet::new(["a", "sh"]))?.to_dfa(&Context::default())?;
    /// assert!(dfa.accepts(&dfa.alphabet().word("sh a").unwrap()));
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn parse_open(
        text: &str,
        notation: Notation,
        spelling: Spelling,
        alphabet: Option<&Alphabet>,
    ) -> Result<Self> {
        let pattern = match notation {
            Notation::Regex => RewrittenRegex::of_regex(text, spelling, alphabet)?,
            Notation::Textbook => textbook::translate(text, spelling, alphabet)?,
        };
        let fault = |span, cause: String| Error::at(pattern.source(span), cause);
        let mut parser = ast::parse::ParserBuilder::new();
        let tree = (parser.nest_limit(MAX_NESTING).build().parse(&pattern.text))
            .map_err(|error| fault(*error.span(), error.kind().to_string()))?;
        let (used, usage) = letters::used(&tree, &pattern, notation, alphabet)?;
        let hir = (hir::translate::Translator::new().translate(&pattern.text, &tree))
            .map_err(|error| fault(*error.span(), error.kind().to_string()))?;
        let alphabet = alphabet.cloned().unwrap_or(used);
        usage.check_classes(&alphabet)?;
        Ok(Self {
            hir: Arc::new(hir),
            is_long: pattern.text.len() >= LONG_TEXT,
            stand_ins: pattern.stand_ins,
            alphabet,
            usage,
        })
    }

    /// The letters: those given, else those that the expression names.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// Whether it speaks of all letters, and has not been told which those are.
    pub fn is_open(&self) -> bool {
        self.usage.open.is_some()
    }

    /// The expression over its own letters and those of `alphabet`, no longer open. O(|text| + k).
    pub fn over(&self, alphabet: &Alphabet) -> Result<Self> {
        let mut wider = self.clone();
        wider.alphabet = self.alphabet.union(alphabet);
        wider.usage.check_classes(&wider.alphabet)?;
        wider.usage.open = None;
        Ok(wider)
    }

    fn closed(self) -> Result<Self> {
        self.require_closed().map(|()| self)
    }

    /// Fails if it [is open](Regex::is_open), pointing at what makes it so.
    pub fn require_closed(&self) -> Result<()> {
        (self.usage.open.clone()).map_or(Ok(()), |span| Err(unknown_letters(span)))
    }

    /// An automaton for the expression, which may be exponentially large.
    pub fn to_dfa(&self, context: &Context) -> Result<Dfa> {
        self.require_closed()?;
        let bytes = (context.max_states().max(Context::STATES)).saturating_mul(BYTES_PER_STATE);
        let too_large = || Error::limit(TASK, Limit::TableBytes(bytes));
        let compile = || {
            let config = thompson::Config::new()
                .which_captures(thompson::WhichCaptures::None)
                .nfa_size_limit(Some(bytes));
            let nfa = thompson::Compiler::new()
                .configure(config)
                .build_from_hir(&self.hir);
            nfa.map_err(|_| too_large())
        };
        let nfa = match self.is_long {
            true => on_large_stack(compile)?,
            false => compile()?,
        };
        context.check()?;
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
        let names = self.alphabet.names().iter();
        let codes: Vec<String> = names.map(|name| self.stand_ins.code(name).into()).collect();
        let (dfa, _) = Dfa::explore(
            &self.alphabet,
            start,
            |&state, letter| {
                let bytes = codes[letter.index()].bytes();
                bytes.fold(state, |state, byte| on_bytes.next_state(state, byte))
            },
            |&state| on_bytes.is_match_state(on_bytes.next_eoi_state(state)),
            context,
            TASK,
        )?;
        Ok(dfa)
    }
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let outcome = builder.spawn_scoped(scope, work)?.join();
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
