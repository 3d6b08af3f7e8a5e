//! Words, stored end to end.

use std::ops::Range;

use linsep_base::{Alphabet, Letter, Spelling};
use rustc_hash::FxHashMap;

use crate::{Error, Result};

/// The words of a [`Dataset`](crate::Dataset). Every method is O(1).
///
/// ```
/// let dataset = linsep::Dataset::from_strings(["ba", "ε"], Default::default());
/// let words = dataset.words().unwrap();
/// assert_eq!(words.alphabet().spell(words.get(0)), ["b", "a"]);
/// assert!(words.get(1).is_empty());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Words {
    alphabet: Alphabet,
    spelling: Spelling,
    letters: Vec<Letter>,
    ends: Vec<usize>,
    typed: Strings,
}

impl Words {
    /// The letters that occur.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How the words fell into letters.
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no word.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The word at a position below [`len`](Self::len).
    #[inline]
    pub fn get(&self, index: usize) -> &[Letter] {
        &self.letters[range(&self.ends, index)]
    }

    /// Every word, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[Letter]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The letters of all words, end to end.
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    pub(super) fn typed(&self, index: usize) -> &str {
        self.typed.get(index)
    }
}

#[inline]
fn range(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]
}

#[derive(Clone, Debug, Default)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    pub fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.ends.push(self.text.len());
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[range(&self.ends, index)]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }
}

/// Distinct names, numbered as they come.
#[derive(Default)]
pub(super) struct Names {
    numbers: FxHashMap<Box<str>, u32>,
    all: Strings,
}

impl Names {
    pub fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let number = self.all.len() as u32;
            self.numbers.insert(name.into(), number);
            self.all.push(name);
            number
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.all.len()).map(|index| self.all.get(index))
    }

    /// A bound on what they take here and in what is made of them.
    pub fn bytes(&self) -> usize {
        200 * self.all.len() + 4 * self.all.text.len()
    }
}

/// No character below this joins its neighbour, but for CR and the combining marks.
const FIRST_COMPLEX: char = '\u{483}';

pub(super) struct WordsBuilder {
    words: Words,
    /// The letters, until [`WordsBuilder::finish`] sorts them.
    pub names: Names,
    /// Their numbers by code point. Hashing each letter would be most of the time.
    by_character: Vec<Option<u32>>,
}

impl WordsBuilder {
    pub fn new(spelling: Spelling) -> Self {
        Self {
            words: Words {
                spelling,
                ..Words::default()
            },
            names: Names::default(),
            by_character: vec![None; FIRST_COMPLEX as usize],
        }
    }

    pub fn push(&mut self, typed: &str) {
        let (words, names) = (&mut self.words, &mut self.names);
        let mut character = |c: char, names: &mut Names| {
            let number = || names.number(c.encode_utf8(&mut [0; 4]));
            Letter(*self.by_character[c as usize].get_or_insert_with(number))
        };
        let is_low = |all: bool, byte: u8| all & (byte < 0xCC) & (byte != b'\r');
        let is_simple = |c| c < FIRST_COMPLEX && !matches!(c, '\r' | '\u{300}'..'\u{370}');
        match words.spelling {
            _ if typed == "ε" => {}
            Spelling::Tokens => {
                let letter = |token: &str| match *token.as_bytes() {
                    [byte] => character(byte.into(), names),
                    _ => Letter(names.number(token)),
                };
                words.letters.extend(typed.split_whitespace().map(letter));
            }
            _ if typed.bytes().fold(true, is_low) || typed.chars().all(is_simple) => {
                (words.letters).extend(typed.chars().map(|c| character(c, names)));
            }
            spelling => {
                let letters = spelling.split(typed).into_iter();
                (words.letters).extend(letters.map(|name| Letter(names.number(name))));
            }
        }
        words.ends.push(words.letters.len());
        words.typed.push(typed);
    }

    pub fn push_tokens(&mut self, tokens: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let (words, mut typed) = (&mut self.words, String::new());
        for token in tokens {
            if token.as_ref().is_empty() {
                let number = words.len() + 1;
                return Err(Error::new(format!("word {number} has an empty letter")));
            }
            (words.letters).push(Letter(self.names.number(token.as_ref())));
            typed.extend([if typed.is_empty() { "" } else { " " }, token.as_ref()]);
        }
        words.ends.push(words.letters.len());
        words.typed.push(&typed);
        Ok(())
    }

    pub fn finish(self) -> Words {
        let mut words = self.words;
        words.alphabet = Alphabet::new(self.names.iter());
        let sorted = self.names.iter().map(|name| words.alphabet.letter(name));
        let sorted: Vec<_> = sorted.flatten().collect();
        (words.letters.iter_mut()).for_each(|letter| *letter = sorted[letter.index()]);
        words
    }
}
