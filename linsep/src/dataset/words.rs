//! Words, stored end to end.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::OnceLock;

use linsep_base::{Alphabet, Error, Letter, Numbering, Result, Spelling};

/// The words of a [`Dataset`](crate::Dataset).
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
    /// Found when it is first asked for.
    is_dna: OnceLock<bool>,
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

    /// A copy of the words at `positions`. It keeps the whole alphabet.
    pub(super) fn part(&self, positions: Range<usize>) -> Self {
        let mut part = Self {
            alphabet: self.alphabet.clone(),
            spelling: self.spelling,
            ..Self::default()
        };
        for position in positions {
            part.letters.extend_from_slice(self.get(position));
            part.ends.push(part.letters.len());
            part.typed.push(self.typed(position));
        }
        part
    }

    /// The same words, over an alphabet that has the letters of `more` too.
    pub(crate) fn with_letters(&self, more: &Alphabet) -> Cow<'_, Self> {
        let alphabet = self.alphabet.union(more);
        if alphabet.len() == self.alphabet.len() {
            return Cow::Borrowed(self);
        }
        let names = self.alphabet.names().iter();
        let renumbered: Vec<_> = names.filter_map(|name| alphabet.letter(name)).collect();
        let mut words = self.clone();
        (words.letters.iter_mut()).for_each(|letter| *letter = renumbered[letter.index()]);
        words.alphabet = alphabet;
        Cow::Owned(words)
    }

    /// Whether the words are DNA or RNA: all four bases occur, and they are nine letters in ten, in
    /// either case. N and X, which stand for an unknown base, are not counted. The first call
    /// reads all letters.
    ///
    /// ```
    /// let is_dna = |word| {
    ///     let dataset = linsep::Dataset::from_strings([word], Default::default());
    ///     dataset.words().unwrap().is_dna()
    /// };
    /// assert!(is_dna("ACgtNNNN") && !is_dna("ACCA") && !is_dna("GATTACAKLM"));
    /// ```
    pub fn is_dna(&self) -> bool {
        *self.is_dna.get_or_init(|| self.has_mostly_bases())
    }

    fn has_mostly_bases(&self) -> bool {
        let mut counts = vec![0_usize; self.alphabet.len()];
        for letter in &self.letters {
            counts[letter.index()] += 1;
        }
        let count = |names: &[&str]| -> usize {
            let letters = names.iter().filter_map(|name| self.alphabet.letter(name));
            letters.map(|letter| counts[letter.index()]).sum()
        };
        let bases = [
            &["A", "a"][..],
            &["C", "c"],
            &["G", "g"],
            &["T", "t", "U", "u"],
        ]
        .map(count);
        let known = self.letters.len() - count(&["N", "n", "X", "x"]);
        !bases.contains(&0) && 10 * bases.iter().sum::<usize>() >= 9 * known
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
    numbering: Numbering<Box<str>>,
    text_bytes: usize,
}

impl Names {
    pub fn number(&mut self, name: &str) -> u32 {
        self.numbering.get(name).unwrap_or_else(|| {
            self.text_bytes += name.len();
            self.numbering.number(name.into())
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.numbering.keys().iter().map(|name| &**name)
    }

    /// A bound on what they take here and in what is made of them.
    pub fn bytes(&self) -> usize {
        200 * self.numbering.len() + 4 * self.text_bytes
    }
}

/// While words are gathered, a character below this is numbered by its code point.
const NAMED: u32 = 0x800;

pub(super) struct WordsBuilder {
    words: Words,
    /// The other letters, numbered from [`NAMED`].
    pub names: Names,
}

impl WordsBuilder {
    pub fn new(spelling: Spelling) -> Self {
        let (mut words, names) = (Words::default(), Names::default());
        words.spelling = spelling;
        Self { words, names }
    }

    pub fn push(&mut self, typed: &str) {
        let (letters, names) = (&mut self.words.letters, &mut self.names);
        let (start, spelling) = (letters.len(), self.words.spelling);
        let named = |name| Letter(NAMED + names.number(name));
        if spelling == Spelling::Graphemes && typed != "ε" {
            // Finding graphemes is slow, and none of these characters joins another.
            let is_alone = |code| matches!(code, 0..=12 | 14..0x300 | 0x370..0x483);
            if !(decode(typed, letters)
                && letters[start..]
                    .iter()
                    .fold(true, |all, code| all & is_alone(code.0)))
            {
                letters.truncate(start);
                letters.extend(spelling.split(typed).into_iter().map(named));
            }
        } else if typed != "ε" && !decode_spaced(typed, letters) {
            letters.truncate(start);
            letters.extend(typed.split_whitespace().map(named));
        }
        self.end(typed);
    }

    pub fn push_tokens(&mut self, tokens: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let mut typed = String::new();
        for token in tokens {
            let (token, number) = (token.as_ref(), self.words.len() + 1);
            if token.is_empty() {
                return Err(Error::new(format!("word {number} has an empty letter")));
            }
            (self.words.letters).push(Letter(NAMED + self.names.number(token)));
            typed.extend([if typed.is_empty() { "" } else { " " }, token]);
        }
        self.end(&typed);
        Ok(())
    }

    fn end(&mut self, typed: &str) {
        self.words.ends.push(self.words.letters.len());
        self.words.typed.push(typed);
    }

    pub fn finish(self) -> Words {
        let (mut words, mut is_used) = (self.words, [false; NAMED as usize + 1]);
        (words.letters.iter()).for_each(|letter| is_used[letter.0.min(NAMED) as usize] = true);
        let used = ('\0'..'\u{800}').map(|c| is_used[c as usize].then(|| c.to_string()));
        let names = used.chain(self.names.iter().map(|name| Some(name.into())));
        words.alphabet = Alphabet::new(names.clone().flatten());
        let sorted = names.map(|name| name.and_then(|name| words.alphabet.letter(&name)));
        let sorted: Vec<_> = sorted.map(|letter| letter.unwrap_or(Letter(0))).collect();
        (words.letters.iter_mut()).for_each(|letter| *letter = sorted[letter.index()]);
        words
    }
}

/// Appends the code points of `text` if all are below [`NAMED`]. It does not branch on a
/// character's width, which is what makes `chars` slow.
fn decode(text: &str, letters: &mut Vec<Letter>) -> bool {
    if text.bytes().fold(0, u8::max) >= 0xE0 {
        return false;
    }
    let (mut end, mut lead) = (letters.len(), 0);
    letters.resize(end + text.len(), Letter(0));
    for byte in text.bytes().map(u32::from) {
        let wide = (lead & 0x1F) << 6 | byte & 0x3F;
        letters[end] = Letter(select_unpredictable(byte < 0x80, byte, wide));
        end += usize::from(byte < 0xC0);
        lead = byte;
    }
    letters.truncate(end);
    true
}

/// The same for tokens of one character between single spaces, as competitions have them.
fn decode_spaced(text: &str, letters: &mut Vec<Letter>) -> bool {
    let start = letters.len();
    if !(text.bytes().take(3).any(|byte| byte == b' ') && decode(text, letters)) {
        return false;
    }
    let codes = &mut letters[start..];
    let (count, mut all) = (codes.len().div_ceil(2), true);
    for at in 0..count {
        codes[at] = codes[2 * at];
        let is_letter = (codes[at].0 > 32) & (codes[at].0 != 0x85) & (codes[at].0 != 0xA0);
        all &= is_letter & codes.get(2 * at + 1).is_none_or(|gap| gap.0 == 32);
    }
    letters.truncate(start + count);
    all
}
