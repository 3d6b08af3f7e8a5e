//! What a kernel has to know of the letters, beyond which of them are equal.

use itertools::Itertools;
use linsep_base::{Error, Result, Setting, cite, message};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::letter::BLANK_X;
use crate::params::Params;

/// IUPAC's codes for nucleotides in complementary pairs, then those that are their own complement.
const PAIRS: [[char; 2]; 11] = [
    ['A', 'T'],
    ['C', 'G'],
    ['R', 'Y'],
    ['K', 'M'],
    ['B', 'V'],
    ['D', 'H'],
    ['S', 'S'],
    ['W', 'W'],
    ['N', 'N'],
    ['-', '-'],
    ['.', '.'],
];

/// Whether a letter is one of IUPAC's codes for nucleotides, in either case, or `-` or `.`.
///
/// ```
/// use linsep_kernels::has_complement;
/// assert!(has_complement("u") && has_complement("R") && !has_complement("X"));
/// ```
pub fn has_complement(name: &str) -> bool {
    complement(name).is_some()
}

/// The complement in the same letter case. That of A is T, and that of U is A.
fn complement(name: &str) -> Option<String> {
    let letter = as_dna(name).chars().exactly_one().ok()?;
    let upper = letter.to_ascii_uppercase();
    let &[first, second] = PAIRS.iter().find(|pair| pair.contains(&upper))?;
    let other = if upper == first { second } else { first };
    Some(if letter == upper {
        other.into()
    } else {
        other.to_ascii_lowercase().into()
    })
}

/// The letter, with T in place of U.
fn as_dna(name: &str) -> &str {
    match name {
        "U" => "T",
        "u" => "t",
        other => other,
    }
}

/// How one kernel reads the letter ids of its inputs.
///
/// A letter is *unknown*, and matches nothing, if it is among the parameter `unknown`, if it is
/// outside a given `alphabet`, or if under `both_strands` it has no known complement. Under
/// `both_strands`, U and T are one letter. So how a letter is read never depends on which other
/// letters the inputs have.
///
/// By default every id stands for itself.
#[derive(Default)]
pub(crate) struct LetterReading {
    /// By id: the inputs' letters, then any other letters of the alphabet and any other
    /// complements.
    names: Vec<String>,
    /// For each id, the id that the kernel sees in its place: [`BLANK_X`] for an unknown letter.
    /// It is `None` if all ids stay as they are.
    readings: Option<Vec<u32>>,
    /// Under `both_strands`, the complement of each id that the kernel sees.
    complements: Option<Vec<u32>>,
}

impl LetterReading {
    /// For inputs in which the id i stands for `used[i]`. It fails if under `both_strands` a given
    /// alphabet lacks the complement of one of its letters.
    pub fn by_name<S: AsRef<str>>(used: &[S], params: &Params) -> Result<Self> {
        let mut letters = Self::default();
        let rule = KnownLetters::new(params)?;
        let mut ids = FxHashMap::<String, u32>::default();
        let mut readings = Vec::new();
        // Gives a letter the next id. If an earlier letter is the same to the kernel, it is read as
        // that one.
        let mut push = |name: &str, only_if_new: bool| {
            let (key, next) = (rule.key(name), readings.len() as u32);
            if only_if_new && ids.contains_key(key) {
                return;
            }
            let id = *ids.entry(key.into()).or_insert(next);
            readings.push(if rule.knows(name) { id } else { BLANK_X });
            letters.names.push(name.into());
        };
        for name in used {
            push(name.as_ref(), false);
        }
        for name in params.alphabet.iter().flatten() {
            push(name, true);
        }
        if params.both_strands {
            let known = used.iter().map(S::as_ref).filter(|name| rule.knows(name));
            for other in known.filter_map(complement) {
                push(&other, true);
            }
            let complement_id = |name: &String| ids.get(&complement(name)?).copied();
            let complements = letters.names.iter().map(complement_id);
            letters.complements = Some(complements.map(|id| id.unwrap_or(BLANK_X)).collect());
        }
        letters.readings = Some(readings);
        Ok(letters)
    }

    /// The ids that the kernel sees, which are the letters of its features.
    pub fn known(&self) -> Vec<u32> {
        let readings = self.readings.iter().flatten().zip(0..);
        let kept = readings.filter(|&(&reading, id)| reading == id);
        kept.map(|(_, id)| id).collect()
    }

    /// The name of each id.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The names of the [known](Self::known) letters.
    pub fn known_names(&self) -> Vec<String> {
        let ids = self.known().into_iter();
        ids.map(|id| self.names[id as usize].clone()).collect()
    }

    /// The word as the kernel sees it, unless that is the word itself. An id without a name is
    /// unknown.
    pub fn read(&self, word: &[u32]) -> Option<Vec<u32>> {
        let readings = self.readings.as_deref()?;
        let is_changed = word.iter().any(|&id| look_up(readings, id) != id);
        is_changed.then(|| word.iter().map(|&id| look_up(readings, id)).collect())
    }

    pub fn has_both_strands(&self) -> bool {
        self.complements.is_some()
    }

    /// Under `both_strands`, the reverse complement of a word that has been [read](Self::read).
    pub fn reverse_complement(&self, word: &[u32]) -> Option<Vec<u32>> {
        let complements = self.complements.as_deref()?;
        let reversed = word.iter().rev();
        Some(reversed.map(|&id| look_up(complements, id)).collect())
    }
}

fn look_up(table: &[u32], id: u32) -> u32 {
    table.get(id as usize).copied().unwrap_or(BLANK_X)
}

/// Tells the known letters from the unknown ones by their names.
struct KnownLetters<'a> {
    both_strands: bool,
    unknown: FxHashSet<&'a str>,
    alphabet: Option<FxHashSet<&'a str>>,
}

impl<'a> KnownLetters<'a> {
    fn new(params: &'a Params) -> Result<Self> {
        let mut rule = Self {
            both_strands: params.both_strands,
            unknown: FxHashSet::default(),
            alphabet: None,
        };
        let keys = |names: &'a Vec<String>| -> FxHashSet<_> {
            names.iter().map(|name| rule.key(name)).collect()
        };
        let unknown = params.unknown.as_ref().map(keys).unwrap_or_default();
        let alphabet = params.alphabet.as_ref().map(keys);
        if let (true, Some(names), Some(keys)) = (rule.both_strands, &params.alphabet, &alphabet) {
            for name in names {
                expect_complement_in(keys, name)?;
            }
        }
        (rule.unknown, rule.alphabet) = (unknown, alphabet);
        Ok(rule)
    }

    /// Letters with the same key are the same to the kernel.
    fn key<'n>(&self, name: &'n str) -> &'n str {
        if self.both_strands {
            as_dna(name)
        } else {
            name
        }
    }

    fn knows(&self, name: &str) -> bool {
        let is_allowed = |key: &str| {
            let is_in_alphabet = self.alphabet.as_ref().is_none_or(|all| all.contains(key));
            is_in_alphabet && !self.unknown.contains(key)
        };
        let is_paired = || complement(name).is_some_and(|other| is_allowed(&other));
        is_allowed(self.key(name)) && (!self.both_strands || is_paired())
    }
}

fn expect_complement_in(alphabet: &FxHashSet<&str>, name: &str) -> Result<()> {
    match complement(name) {
        Some(other) if alphabet.contains(other.as_str()) => Ok(()),
        Some(other) => {
            let (name, other) = (cite(name), cite(&other));
            let cause = format!("the kernel's alphabet has {name} but not its complement {other}");
            Err(Error::new(cause).with_help(message!["add it to ", Setting::Alphabet]))
        }
        None => Err(Error::new(message![
            Setting::BothStrands,
            format!(
                " is for DNA or RNA, but the letter {} is no nucleotide",
                cite(name)
            )
        ])),
    }
}
