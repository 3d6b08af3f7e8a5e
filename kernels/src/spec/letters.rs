//! What a kernel has to know of the letters, beyond which of them are equal.

use itertools::Itertools;
use linsep_base::{Error, Result, Setting, cite, message};

use super::Params;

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

pub(super) struct Letters {
    /// By id: those of the inputs, then the rest of the kernel's alphabet.
    pub names: Vec<String>,
    /// For both strands, the id of each letter's complement.
    pub complements: Option<Vec<u32>>,
}

impl Letters {
    pub fn new<S: AsRef<str>>(used: &[S], params: &Params) -> Result<Self> {
        let used = used.iter().map(AsRef::as_ref);
        let given = params.alphabet.iter().flatten().map(String::as_str);
        let mut names = used.chain(given).unique().map(String::from).collect_vec();
        let complements = params
            .both_strands
            .then(|| complements(&mut names))
            .transpose()?;
        if let Some(alphabet) = &params.alphabet {
            let alphabet = alphabet.iter().collect::<rustc_hash::FxHashSet<_>>();
            if let Some(name) = names.iter().find(|name| !alphabet.contains(name)) {
                let cause = format!("the letter {} is not in the kernel's alphabet", cite(name));
                return Err(Error::new(cause).with_help(message!["add it to ", Setting::Alphabet]));
            }
        }
        Ok(Self { names, complements })
    }
}

/// Adds to `names` the complements that it lacks.
fn complements(names: &mut Vec<String>) -> Result<Vec<u32>> {
    let is_rna = names.iter().any(|name| name.eq_ignore_ascii_case("U"));
    let mut pairs = PAIRS;
    pairs[0][1] = if is_rna { 'U' } else { 'T' };
    let complement = |name: &str| {
        let letter = name.chars().exactly_one().ok()?;
        let upper = letter.to_ascii_uppercase();
        let &[first, second] = pairs.iter().find(|pair| pair.contains(&upper))?;
        let other = if upper == first { second } else { first };
        Some(if letter == upper {
            other
        } else {
            other.to_ascii_lowercase()
        })
    };
    let mut complements = Vec::new();
    while let Some(name) = names.get(complements.len()) {
        let Some(other) = complement(name).map(String::from) else {
            let cause = if is_rna && name.eq_ignore_ascii_case("T") {
                "the words have both T and U".to_owned()
            } else {
                format!("the letter {} is no nucleotide", cite(name))
            };
            return Err(Error::new(message![
                Setting::BothStrands,
                " is for DNA or RNA, but ",
                cause
            ]));
        };
        let id = names
            .iter()
            .position(|name| *name == other)
            .unwrap_or_else(|| {
                names.push(other);
                names.len() - 1
            });
        complements.push(id as u32);
    }
    Ok(complements)
}
