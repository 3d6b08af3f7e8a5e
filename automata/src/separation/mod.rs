//! Whether a piecewise testable language, and so a hyperplane, separates two regular languages.
//!
//! None does iff both automata can reach acceptance together by moves of two kinds (Czerwiński,
//! Martens and Masopust 2013; Place, van Rooijen and Zeitoun 2013). Either both read the same
//! letter, or, for a set of letters B, each reads a word over B that passes a loop with exactly the
//! letters B.

mod matrix;
mod moves;
mod search;
mod side;
mod witness;

use itertools::Itertools;
use linsep_base::{Context, Error, Result};

use crate::{Alphabet, Dfa, Foreign, Letter, MinimalDfa, Word, simon};

pub use witness::{Branch, Part, Witness};

const TASK: &str = "deciding separability";

/// Why no hyperplane accepts all of `first` and none of `second`, or `None` if one does.
///
/// For automata of n and m states it takes O(n·m·k), and O(n·m·k/64) each time that a set of letters
/// with a loop on both sides is tried. Those sets number at most n·m, and at most 2ᵏ.
///
/// ```
/// use linsep_automata::{Dfa, separation};
/// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]);
/// let (even, odd) = (even.minimize(), even.complement().minimize());
/// let witness = separation::witness(&even, &odd, &Default::default())?.unwrap();
/// assert!(witness.holds_for(&even, &odd));
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn witness(
    first: &MinimalDfa,
    second: &MinimalDfa,
    context: &Context,
) -> Result<Option<Witness>> {
    if first.alphabet() != second.alphabet() {
        return Err(Error::new("the two automata have different alphabets"));
    }
    // Such a language is its own separator, unless the two meet.
    if simon::witness(first).is_none() || simon::witness(second).is_none() {
        let common = first.product(second, |x, y| x && y, context)?;
        return Ok(common.shortest_accepted().map(Witness::of_word));
    }
    let letters = distinct_letters([first, second]);
    let alphabet = Alphabet::new(first.alphabet().spell(&letters));
    let [first, second] = [first, second].map(|dfa| dfa.over(&alphabet, Foreign::Skips, context));
    // A small budget is meant for the weights, and must not cost the verdict.
    let steps = context.budget().unwrap_or(0).max(Context::NUMERIC_STEPS);
    let context = context.clone().with_budget(steps);
    let mut meter = context.meter(TASK);
    let witness = search::run([&first?, &second?], &mut meter)?;
    let widen = |word: &mut Word| word.iter_mut().for_each(|one| *one = letters[one.index()]);
    Ok(witness.map(|witness| witness.with_words(widen)))
}

/// One letter for each way to move both automata. Renaming letters to those that act alike, and
/// erasing those that always loop, turns a witness into a witness.
fn distinct_letters(dfas: [&Dfa; 2]) -> Vec<Letter> {
    let exits = |letter: Letter| {
        dfas.map(|dfa| {
            let arcs = dfa.states().map(|state| (state, dfa.next(state, letter)));
            arcs.filter(|(from, to)| from != to).collect_vec()
        })
    };
    (dfas[0].alphabet().letters())
        .map(|letter| (letter, exits(letter)))
        .filter(|(_, exits)| exits.iter().any(|arcs| !arcs.is_empty()))
        .unique_by(|(_, exits)| exits.clone())
        .map(|(letter, _)| letter)
        .collect()
}
