//! A formula's text as atoms, connectives and brackets.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use linsep_base::{Piece, Result, Setting, message, scan};

use super::keyword::{self, AtomKind, Call};
use super::letter_set::{ANY_LETTER, LetterSet, allows_any_letter, allows_choices};
use super::step::Connective;
use crate::{Alphabet, Error, Spelling};

/// The last three are operators in other notations, so that reading them as letters would mislead.
const OPERATORS: &str = "!¬&∧^⊕|∨()ε*+~";

type Span = Range<usize>;

/// One place of a word: a letter, or any of several. `ε` has none. A tier is written as one too.
pub(super) struct ParsedPlace<'a> {
    pub(super) names: Vec<(Cow<'a, str>, Span)>,
    /// Whether it stands for all the letters but those named, as in `[^sz]` and `Σ`.
    pub(super) is_complement: bool,
    pub(super) span: Span,
    is_bare: bool,
}

impl ParsedPlace<'_> {
    /// One that names no letter yet.
    fn at(span: Span) -> Self {
        Self {
            names: Vec::new(),
            is_complement: false,
            span,
            is_bare: false,
        }
    }

    fn is_empty(&self) -> bool {
        self.names.is_empty() && !self.is_complement
    }

    pub(super) fn letters(&self, alphabet: &Alphabet) -> Result<LetterSet> {
        let named = (self.names.iter()).map(|(name, span)| alphabet.require(name, span.clone()));
        named.process_results(|named| match self.is_complement {
            true => LetterSet::all_but(named, alphabet),
            false => LetterSet::of(named),
        })
    }
}

/// An atom whose letters are still names. A subsequence is held as one factor.
pub(super) struct ParsedAtom<'a> {
    pub(super) form: AtomKind,
    pub(super) factors: Vec<Vec<ParsedPlace<'a>>>,
}

pub(super) enum FormulaToken<'a> {
    Atom(ParsedAtom<'a>),
    Not,
    Join(Connective),
    Open,
    /// `on([lr],`, which a bracket closes.
    OpenTier(ParsedPlace<'a>),
    Close,
}

enum Lexeme<'a> {
    Word(Vec<ParsedPlace<'a>>),
    Sign(char),
}

pub(super) struct FormulaLexer<'a, 'b> {
    pub(super) text: &'a str,
    pub(super) alphabet: Option<&'b Alphabet>,
    pub(super) spelling: Spelling,
}

impl<'a> FormulaLexer<'a, '_> {
    pub(super) fn tokens(&self) -> Result<Vec<(FormulaToken<'a>, Span)>> {
        let allowed = |signs, allows: fn(&Alphabet) -> bool| match self.alphabet.is_none_or(allows)
        {
            true => signs,
            false => "",
        };
        let always = [OPERATORS, allowed(ANY_LETTER, allows_any_letter)].concat();
        let outside = [&always, allowed("[]", allows_choices)].concat();
        let (inside, in_tier) = ([&outside, ".…"].concat(), [&always, "[]"].concat());
        let (mut tokens, mut done) = (Vec::new(), 0);
        for call in keyword::calls(self.text)? {
            self.add_tokens(done..call.whole.start, &outside, &mut tokens)?;
            let token = match call.form {
                Some(form) => FormulaToken::Atom(self.call(&call, form, &inside)?),
                None => FormulaToken::OpenTier(self.tier(call.argument, &in_tier)?),
            };
            tokens.push((token, call.whole.clone()));
            done = call.whole.end;
        }
        self.add_tokens(done..self.text.len(), &outside, &mut tokens)?;
        Ok(tokens)
    }

    fn add_tokens(
        &self,
        range: Span,
        operators: &str,
        tokens: &mut Vec<(FormulaToken<'a>, Span)>,
    ) -> Result<()> {
        for (part, span) in self.parts(range, operators)? {
            let token = match part {
                Lexeme::Word(word) => FormulaToken::Atom(ParsedAtom {
                    form: AtomKind::Subsequence,
                    factors: vec![word],
                }),
                Lexeme::Sign('!' | '¬') => FormulaToken::Not,
                Lexeme::Sign('&' | '∧') => FormulaToken::Join(Connective::And),
                Lexeme::Sign('^' | '⊕') => FormulaToken::Join(Connective::Xor),
                Lexeme::Sign('|' | '∨') => FormulaToken::Join(Connective::Or),
                Lexeme::Sign('(') => FormulaToken::Open,
                Lexeme::Sign(')') => FormulaToken::Close,
                Lexeme::Sign(sign) => {
                    let cause = format!("\"{sign}\" has no meaning in a formula");
                    let help = "the connectives are !, &, ^ and |; to use this as a letter, put it in double quotes";
                    return Err(Error::at(span, cause).with_help(help));
                }
            };
            tokens.push((token, span));
        }
        Ok(())
    }

    /// Factors with gaps between them.
    fn call(&self, call: &Call, form: AtomKind, operators: &str) -> Result<ParsedAtom<'a>> {
        let mut parts = self
            .parts(call.argument.clone(), operators)?
            .into_iter()
            .peekable();
        let end = call.whole.end - 1..call.whole.end;
        let mut factors = Vec::new();
        loop {
            match parts.next() {
                Some((Lexeme::Word(word), _)) => factors.push(word),
                other => {
                    let span = other.map_or(end, |(_, span)| span);
                    return Err(Error::at(span, "a factor is missing here"));
                }
            }
            let Some((part, span)) = parts.next() else {
                return Ok(ParsedAtom { form, factors });
            };
            let dots = parts.peeking_take_while(|next| matches!(next.0, Lexeme::Sign('.')));
            let help = match (part, dots.count(), form) {
                (_, _, AtomKind::Repeated(_)) => "atleast counts one factor, as in atleast(2, ab)",
                (Lexeme::Sign('.'), 1.., _) | (Lexeme::Sign('…'), 0, _) => continue,
                _ => "write a gap as .., and a sign that is a letter in double quotes",
            };
            return Err(Error::at(span, "this cannot follow a factor").with_help(help));
        }
    }

    /// The letters between the square brackets at the ends of `range`. There may be none.
    fn tier(&self, range: Span, operators: &str) -> Result<ParsedPlace<'a>> {
        let mut pieces = self.pieces(range.start + 1..range.end, operators)?;
        let tier = choice(&mut pieces, range.start..range.start + 1)?;
        if tier.is_complement && tier.names.is_empty() {
            return Err(not_a_choice(tier.span));
        }
        Ok(tier)
    }

    /// The letters and the signs in this part of the text.
    fn pieces(
        &self,
        range: Span,
        operators: &str,
    ) -> Result<impl Iterator<Item = (Piece<'a>, Span)> + use<'a>> {
        let offset = range.start;
        let shift = move |span: Span| offset + span.start..offset + span.end;
        let pieces = scan(&self.text[range], operators, self.spelling, self.alphabet);
        let pieces = pieces.map_err(|mut error| {
            error.span = error.span.take().map(shift);
            let (before, rest) = self.text.split_at(error.span.as_ref().map_or(0, |span| span.start));
            if rest.starts_with([',', '-']) && before.rfind('[') > before.rfind(']') {
                let help = "write the letters of a choice side by side, as in [abc]; to use a sign as a letter, put it in double quotes";
                return error.with_help(help);
            }
            if rest.starts_with(['⋊', '⋉']) {
                return error.with_help("write starts(b) for ⋊b, and ends(b) for b⋉");
            }
            error
        })?;
        Ok((pieces.into_iter()).map(move |(piece, span)| (piece, shift(span))))
    }

    /// The words and the operators in this part of the text.
    fn parts(&self, range: Span, operators: &str) -> Result<Vec<(Lexeme<'a>, Span)>> {
        let mut pieces = self.pieces(range, operators)?;
        let mut parts = Vec::new();
        while let Some((piece, span)) = pieces.next() {
            let mut typed = ParsedPlace::at(span.clone());
            match piece {
                Piece::Bare(name) => {
                    typed.names = vec![(name.into(), span)];
                    typed.is_bare = true;
                }
                Piece::Quoted(name) => typed.names = vec![(name, span)],
                Piece::Operator('ε') => {}
                Piece::Operator('Σ') => typed.is_complement = true,
                Piece::Operator('[') => {
                    typed = choice(&mut pieces, span)?;
                    if typed.names.is_empty() {
                        return Err(not_a_choice(typed.span));
                    }
                }
                Piece::Operator(sign) => {
                    parts.push((Lexeme::Sign(sign), span));
                    continue;
                }
            }
            let span = typed.span.clone();
            match parts.last_mut() {
                Some((Lexeme::Word(word), _)) => word.push(typed),
                _ => parts.push((Lexeme::Word(vec![typed]), span)),
            }
        }
        for (part, _) in &mut parts {
            if let Lexeme::Word(word) = part {
                if self.spelling == Spelling::Graphemes {
                    refuse_two_words(word)?;
                }
                word.retain(|typed| !typed.is_empty());
            }
        }
        Ok(parts)
    }
}

/// The letters from the `[` at `opening` to its `]`.
fn choice<'a>(
    pieces: &mut impl Iterator<Item = (Piece<'a>, Span)>,
    opening: Span,
) -> Result<ParsedPlace<'a>> {
    let mut choice = ParsedPlace::at(opening);
    for (piece, span) in pieces {
        choice.span.end = span.end;
        match piece {
            Piece::Bare(name) => choice.names.push((name.into(), span)),
            Piece::Quoted(name) => choice.names.push((name, span)),
            Piece::Operator('^') if choice.is_empty() => choice.is_complement = true,
            Piece::Operator(']') => return Ok(choice),
            Piece::Operator(_) => break,
        }
    }
    Err(not_a_choice(choice.span))
}

fn not_a_choice(span: Span) -> Error {
    let help = "[sz] is any one of s and z, and [^sz] any other letter; to use a sign in a letter, put it in double quotes";
    Error::at(span, "this is not a choice of letters").with_help(help)
}

/// Spaces may part single letters, but `ab ba` is a slip.
fn refuse_two_words(word: &[ParsedPlace]) -> Result<()> {
    let runs = word.chunk_by(|x, y| x.is_bare && y.is_bare && x.span.end == y.span.start);
    for (before, run) in runs.tuple_windows() {
        if before[0].is_bare && run[0].is_bare && before.len() + run.len() > 2 {
            let span = run[0].span.start..run[run.len() - 1].span.end;
            let help = "put &, ^ or | between words; a letter of several characters needs double quotes, or ";
            let error = Error::at(span, "a connective is missing before this word");
            return Err(error.with_help(message![help, Setting::Tokens.on()]));
        }
    }
    Ok(())
}
