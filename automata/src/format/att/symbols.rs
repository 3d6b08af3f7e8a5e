//! The labels of AT&T text: epsilon, escapes, wildcards, and symbol tables.

use rustc_hash::FxHashMap;

use crate::format::Automaton;
use crate::format::builder::Builder;
use crate::format::labels::Conventions;
use crate::text::{cite, is_among, is_numeral};
use crate::{Alphabet, Error};

/// What OpenFst, Pynini, foma, HFST and the Language Toolkit write for ε.
const EPSILON: &[&str] = &["<eps>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"];

/// The first is in doubt only among numerals, which OpenFst prints when it has no symbol table.
const DOUBTFUL: &[&str] = &["0", "ε", "ϵ", "eps", "epsilon"];

const WILDCARDS: &[&str] = &[
    "@_IDENTITY_SYMBOL_@",
    "@_UNKNOWN_SYMBOL_@",
    "@_DEFAULT_SYMBOL_@",
];

/// HFST's spellings for what would split a line.
const ESCAPES: [(&str, &str); 2] = [(" ", "@_SPACE_@"), ("\t", "@_TAB_@")];

fn conventions<'a>(mut labels: impl Iterator<Item = &'a str>) -> Conventions<'static> {
    Conventions {
        epsilon: EPSILON,
        doubtful: &DOUBTFUL[usize::from(!labels.all(is_numeral))..],
        ..Conventions::PLAIN
    }
}

/// The first letter that would not be read back as a letter unaided.
pub(super) fn letter_like_epsilon(alphabet: &Alphabet) -> Option<&str> {
    let mut names = alphabet.names().iter().map(String::as_str);
    let conventions = conventions(names.clone());
    names.find(|name| is_among(name, conventions.epsilon) || is_among(name, conventions.doubtful))
}

pub(super) fn encode(letter: &str) -> String {
    let escape = |text: String, (plain, escaped)| text.replace(plain, escaped);
    ESCAPES.into_iter().fold(letter.into(), escape)
}

pub(super) fn decode(label: &str) -> Result<String, Error> {
    if !label.contains('@') {
        return Ok(label.into());
    }
    if WILDCARDS.contains(&label) {
        let cause = format!("the wildcard {label} stands for letters that the file does not name");
        return Err(Error::new(cause).with_help("spell out the letters in its place"));
    }
    if let [
        b'@',
        b'P' | b'N' | b'R' | b'D' | b'C' | b'U' | b'E',
        b'.',
        ..,
        b'@',
    ] = label.as_bytes()
    {
        let cause = format!("the flag diacritic {} is no letter", cite(label));
        let help =
            "remove the flags first, with foma's `eliminate flags` or `hfst-eliminate-flags`";
        return Err(Error::new(cause).with_help(help));
    }
    let unescape = |text: String, (plain, escaped)| text.replace(escaped, plain);
    let label = label.replace("@_COLON_@", ":");
    Ok(ESCAPES.into_iter().fold(label, unescape))
}

/// The input symbols that the Language Toolkit appends, by their numbers.
pub(super) struct SymbolTable<'a>(FxHashMap<&'a str, &'a str>);

impl<'a> SymbolTable<'a> {
    /// Reads `name number` lines up to the table of output symbols, which an acceptor repeats.
    pub fn read(
        builder: &Builder<'a>,
        lines: impl Iterator<Item = &'a str>,
    ) -> Result<Option<Self>, Error> {
        let mut names = FxHashMap::default();
        let lines = lines.map(str::trim_end).filter(|line| !line.is_empty());
        for line in lines.take_while(|line| line.trim() != "* * *") {
            let entry = line.rsplit_once(['\t', ' ']);
            let entry = entry.filter(|(name, number)| !name.is_empty() && is_numeral(number));
            let Some((name, number)) = entry else {
                return Err(builder.error(line, "a line of a symbol table is `name number`"));
            };
            let name = Some(name.trim())
                .filter(|name| !name.is_empty())
                .unwrap_or(name);
            if names.insert(number, name).is_some_and(|old| old != name) {
                return Err(builder.error(line, format!("two symbols have the number {number}")));
            }
        }
        Ok((!names.is_empty()).then_some(Self(names)))
    }
}

/// Makes the automaton. A table declares the alphabet, and its symbol 0 is ε.
pub(super) fn finish(
    mut builder: Builder<'_>,
    table: Option<SymbolTable<'_>>,
) -> Result<Automaton, Error> {
    let conventions = conventions(builder.labels().map(|(label, _)| label));
    let Some(SymbolTable(names)) = table else {
        return builder.finish_decoding(conventions, |label| Ok(vec![decode(label)?]));
    };
    let epsilon = names.get("0").copied();
    let is_letter = |name: &&str| Some(*name) != epsilon && !is_among(name, EPSILON);
    let letters = names.values().copied().filter(is_letter).map(decode);
    let declared = Alphabet::new(letters.collect::<Result<Vec<_>, _>>()?);
    let is_number = |label: &str| label == "0" || names.contains_key(label);
    let is_name = |label: &str| declared.letter(label).is_some() || !is_letter(&label);
    let labels = || builder.labels().map(|(label, _)| label);
    let by_number = labels().all(is_number) && !labels().all(is_name);
    builder.declared = Some(declared);
    let name = |label: &str| match label {
        "0" if by_number => Ok(String::new()),
        _ if by_number => decode(names[label]),
        _ if Some(label) == epsilon => Ok(String::new()),
        _ => decode(label),
    };
    builder.finish_decoding(conventions, |label| Ok(vec![name(label)?]))
}
