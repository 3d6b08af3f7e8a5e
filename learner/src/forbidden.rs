//! The strictly piecewise learner: forbid the shortest subsequences that no example has.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Error, Letter, Meter, Word};
use rustc_hash::FxHashSet;

use crate::Hyperplane;

const TASK: &str = "listing the subsequences";
/// The steps for a word that is kept, beside its letters: about its bytes, up to the model's file.
const STEPS_PER_WORD: usize = 400;

/// The least language that has all of `words` and is defined by forbidding subsequences of at most
/// `length` letters. ε weighs 1, and each minimal forbidden subsequence −1.
///
/// The time is linear in the sample, and grows with the number of its subsequences up to `length`.
///
/// # Panics
/// If a letter is outside the alphabet.
///
/// ```
/// use linsep_automata::{Alphabet, Context};
/// let letters = Alphabet::latin(2);
/// let words = ["aab", "abb"].map(|text| letters.word(text).unwrap());
/// let plane = linsep_learner::forbidden::learn(&letters, &words, 2, &Context::default())?;
/// let terms: Vec<_> = plane.terms().iter().map(|(word, _)| letters.show(word)).collect();
/// assert_eq!(terms, ["ε", "ba"]);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn(
    alphabet: &Alphabet,
    words: &[Word],
    length: usize,
    context: &Context,
) -> Result<Hyperplane, Error> {
    let mut meter = context.meter(TASK);
    let seen = subsequences(alphabet.len(), words, length, &mut meter)?;
    let mut terms = vec![(Word::new(), i32::from(!words.is_empty()).into())];
    let mut shorter = Word::new();
    for prefix in seen.iter().filter(|prefix| prefix.len() < length) {
        meter.spend((8 * alphabet.len() * (prefix.len() + 1)) as u64)?;
        for letter in alphabet.letters() {
            let word = [prefix, &[letter][..]].concat();
            let occurs_without = |place: usize| {
                shorter.clone_from(&word);
                shorter.remove(place);
                seen.contains(&shorter)
            };
            if !seen.contains(&word) && (0..prefix.len()).all(occurs_without) {
                meter.spend((STEPS_PER_WORD + 16 * word.len()) as u64)?;
                terms.push((word, (-1).into()));
            }
        }
    }
    Ok(Hyperplane::new(alphabet.clone(), terms))
}

/// Every subsequence of `words` up to `length`, found depth first, each with what follows its
/// leftmost match in every word that has it.
fn subsequences(
    letters: usize,
    words: &[Word],
    length: usize,
    meter: &mut Meter,
) -> Result<FxHashSet<Word>, Error> {
    let mut seen = FxHashSet::default();
    let distinct: Vec<&[Letter]> = words.iter().map(Vec::as_slice).unique().collect();
    let mut open = Vec::from_iter((!words.is_empty()).then(|| (Word::new(), distinct)));
    while let Some((part, rests)) = open.pop() {
        meter.spend((STEPS_PER_WORD / 4 + 4 * part.len()) as u64)?;
        if part.len() < length {
            meter.spend(letters as u64)?;
            let is_last = part.len() + 1 == length;
            let mut next: Vec<Vec<&[Letter]>> = vec![Vec::new(); letters];
            let mut last_met_in = vec![usize::MAX; letters];
            let mut unmet = letters;
            for (number, rest) in rests.iter().enumerate() {
                let (mut read, mut unmet_here) = (0, letters);
                while read < rest.len() && unmet_here > 0 {
                    let letter = rest[read].index();
                    read += 1;
                    if std::mem::replace(&mut last_met_in[letter], number) != number {
                        unmet_here -= 1;
                        unmet -= usize::from(next[letter].is_empty());
                        next[letter].push(&rest[read..]);
                    }
                }
                meter.spend(read as u64)?;
                if is_last && unmet == 0 {
                    break;
                }
            }
            let met = (0..).zip(next).filter(|(_, rests)| !rests.is_empty());
            open.extend(
                met.map(|(letter, rests)| ([&part, &[Letter(letter)][..]].concat(), rests)),
            );
        }
        seen.insert(part);
    }
    Ok(seen)
}
