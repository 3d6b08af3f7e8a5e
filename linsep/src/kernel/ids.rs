//! Words as the letter ids that kernels take.

use crate::dataset::Words;
use linsep_base::Alphabet;

/// Words, renumbered to the alphabet of a training set or of a model.
///
/// A letter of that alphabet has its position in it as its id. The other letters of the words get
/// the ids that follow, so no two letters share one.
pub struct LetterIds<'a> {
    words: &'a Words,
    /// The names of the ids past the alphabet.
    others: Vec<String>,
    /// The ids of all words, end to end.
    ids: Vec<u32>,
}

impl<'a> LetterIds<'a> {
    /// The ids just past `known` are those of `reserved`, whether or not the words have them. It
    /// takes time linear in the letters of `words`, and 4 bytes for each.
    pub fn new(words: &'a Words, known: &Alphabet, reserved: &[String]) -> Self {
        let (others, id_of_letter) = Self::renumbering(words.alphabet(), known, reserved);
        let letters = words.letters().iter();
        let ids = letters.map(|letter| id_of_letter[letter.index()]).collect();
        Self { words, others, ids }
    }

    /// The names of the ids past `known`, and the id of each letter of `used`.
    pub fn renumbering(
        used: &Alphabet,
        known: &Alphabet,
        reserved: &[String],
    ) -> (Vec<String>, Vec<u32>) {
        let mut others = reserved.to_vec();
        let mut other_position = |name: &String| {
            reserved
                .iter()
                .position(|one| one == name)
                .unwrap_or_else(|| {
                    others.push(name.clone());
                    others.len() - 1
                })
        };
        // Both alphabets are sorted, so each search starts where the last one ended.
        let (names, mut start) = (known.names(), 0);
        let id_of_name = |name: &String| {
            start += count_below(&names[start..], name);
            match names.get(start) == Some(name) {
                true => start as u32,
                false => (known.len() + other_position(name)) as u32,
            }
        };
        let id_of_letter = used.names().iter().map(id_of_name).collect();
        (others, id_of_letter)
    }

    /// The names of the ids past the known letters.
    pub fn others(&self) -> &[String] {
        &self.others
    }

    /// Every word, in order.
    pub fn words(&self) -> Vec<&[u32]> {
        let mut rest = &self.ids[..];
        let next = |word: &[_]| rest.split_off(..word.len()).unwrap_or_default();
        self.words.iter().map(next).collect()
    }
}

/// The number of the sorted `names` that are below `name`, in time logarithmic in that number.
fn count_below(names: &[String], name: &String) -> usize {
    let mut bound = 1;
    while names.get(bound - 1).is_some_and(|last| last < name) {
        bound *= 2;
    }
    let candidates = &names[bound / 2..(bound - 1).min(names.len())];
    bound / 2 + candidates.partition_point(|other| other < name)
}
