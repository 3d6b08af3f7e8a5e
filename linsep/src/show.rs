//! Words, alphabets and weights, short enough for a person to read.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Dfa, Letter, Spelling};
pub use linsep_base::show::{clipped, count, grouped, out_of};
use linsep_base::table::{Align, aligned};
use linsep_learner::hyperplane::{Term, decimal};

/// A word of more letters than this is shown by its ends.
const LONGEST_WORD: usize = 120;
/// The letters shown at each end of such a word.
const WORD_ENDS: usize = 12;
/// The most letters of an alphabet that are shown.
const MOST_LETTERS: usize = 64;
/// How many of a language's words are shown.
const FIRST_WORDS: u8 = 5;
/// The most rows in a table of weights.
const MOST_ROWS: usize = 200;

/// A word, without its middle if it is very long. The JSON always has the whole word.
pub fn word(alphabet: &Alphabet, word: &[Letter]) -> String {
    if word.len() <= LONGEST_WORD {
        return alphabet.show(word);
    }
    let [head, tail] =
        [&word[..WORD_ENDS], &word[word.len() - WORD_ENDS..]].map(|end| alphabet.show(end));
    format!("{head}…{tail} ({})", count(word.len(), "letter"))
}

/// The letters in braces. Of a large alphabet it gives the first letters and the size.
pub fn alphabet(alphabet: &Alphabet) -> String {
    let shown = |letter| {
        if alphabet.name(letter).contains(',') {
            format!("{:?}", alphabet.name(letter))
        } else {
            alphabet.show(&[letter])
        }
    };
    let names = alphabet.letters().take(MOST_LETTERS).map(shown).join(", ");
    if alphabet.len() <= MOST_LETTERS {
        format!("{{{names}}}")
    } else {
        format!("{{{names}, …}} ({})", count(alphabet.len(), "letter"))
    }
}

/// Two lines with a language's alphabet, size and first words, which show whether it was read as
/// meant.
pub fn language(dfa: &Dfa) -> String {
    let words = dfa.first_accepted(FIRST_WORDS + 1);
    let listed = words
        .iter()
        .take(FIRST_WORDS.into())
        .map(|accepted| word(dfa.alphabet(), accepted))
        .join(", ");
    let accepts = match words.len() {
        0 => "no word".into(),
        found if found <= FIRST_WORDS.into() => format!("only {listed}"),
        _ => format!("{listed}, …"),
    };
    format!(
        "  alphabet {}; minimal DFA of {}\n  accepts {accepts}",
        alphabet(dfa.alphabet()),
        count(dfa.state_count(), "state")
    )
}

/// A number from 0 to 1, rounded to so many decimals. But 1.000 always means all, and 0.000 none.
pub fn share(share: f64, decimals: usize) -> String {
    let least = 0.1_f64.powi(decimals as i32);
    let shown = match share > 0.0 && share < 1.0 {
        true => share.clamp(least, 1.0 - least),
        false => share,
    };
    format!("{shown:.decimals$}")
}

/// A table of weights and their words or other terms, under two headings.
pub fn weights(
    alphabet: &Alphabet,
    spelling: Spelling,
    headings: [&str; 2],
    terms: &[(impl Clone + Into<Term>, RBig)],
) -> String {
    let shown = terms.iter().take(MOST_ROWS);
    let shown = shown
        .map(|(term, weight)| (term.clone().into(), weight))
        .collect_vec();
    // As in the hyperplane file, the weights are fractions if every term is a subsequence, and
    // decimals otherwise.
    let in_fractions = (shown.iter()).all(|(term, _): &(Term, _)| term.as_subsequence().is_some());
    let row = |(term, weight): &(Term, &RBig)| {
        let sign = if **weight > RBig::ZERO { "+" } else { "" };
        let number = if in_fractions {
            weight.to_string()
        } else {
            decimal(weight)
        };
        let term = match term.as_subsequence() {
            Some(part) if spelling == alphabet.spelling() => word(alphabet, part),
            _ => term.show(alphabet, spelling),
        };
        [format!("{sign}{number}"), term]
    };
    let mut rows = vec![headings.map(String::from)];
    rows.extend(shown.iter().map(row));
    if terms.len() > MOST_ROWS {
        rows.push([
            "…".into(),
            format!(
                "and {}; the JSON has them all",
                count(terms.len() - MOST_ROWS, "more row")
            ),
        ]);
    }
    aligned(&rows, &[Align::Right, Align::Left], "    ")
}

/// A label as sample files have it.
pub fn label(label: bool) -> &'static str {
    if label { "TRUE" } else { "FALSE" }
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn a_share_is_rounded_but_never_to_all_or_none() {
        let shown = [11.0 / 12.0, 0.29, 0.9999, 1.0, 0.0001, 0.0].map(|value| share(value, 3));
        assert_eq!(
            shown,
            ["0.917", "0.290", "0.999", "1.000", "0.001", "0.000"]
        );
    }
}
