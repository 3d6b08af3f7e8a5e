//! The weights of Theorem 4.3, exactly as equations (10) and (11) print them. They are wrong for most
//! languages.

use dashu_int::IBig;
use linsep_automata::{Context, Dfa, MinimalDfa, State, Word};

use super::error::testable_order;
use super::{ConstructionError, Hyperplane};

/// The steps charged for a path, and for each of its letters: about the bytes to hold and write them.
const STEPS_PER_PATH: u64 = 200;
const STEPS_PER_LETTER: u64 = 16;

/// Gives each path, a word that repeats no state, the weight ±η(its length), positive if the path
/// is in the language. **The result often fails to separate the language**: see
/// [`Hyperplane::first_error`], and use [`layered`](super::layered) instead.
///
/// The paths may be exponentially many. They are counted first, in O(n·k), against `budget`.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let dfa = Formula::parse("a | bb").unwrap().to_dfa(&Context::default())?;
/// let plane = linsep_learner::hyperplane::eta(&dfa, &Context::default())?;
/// let ab = dfa.alphabet().word("ab").unwrap();
/// assert!(dfa.accepts(&ab));
/// assert_eq!(plane.score(&ab), (-1).into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn eta(dfa: &MinimalDfa, context: &Context) -> Result<Hyperplane, ConstructionError> {
    let (paths, letters) = count_paths(dfa, &testable_order(dfa)?);
    let steps = paths
        .saturating_mul(STEPS_PER_PATH)
        .saturating_add(letters.saturating_mul(STEPS_PER_LETTER));
    context
        .meter("the η construction")
        .spend(steps)
        .map_err(|limit| ConstructionError::TooManyPaths { paths, limit })?;

    let mut terms = Vec::with_capacity(paths as usize);
    let mut of_this_length = vec![(Word::new(), dfa.start())];
    let (mut eta, mut earlier_etas) = (IBig::ONE, IBig::ZERO);
    while !of_this_length.is_empty() {
        let mut longer = Vec::new();
        for (path, end) in of_this_length {
            longer.extend(
                dfa.exits(end)
                    .map(|(letter, to)| ([&path[..], &[letter]].concat(), to)),
            );
            terms.push((
                path,
                if dfa.is_accepting(end) {
                    eta.clone()
                } else {
                    -&eta
                }
                .into(),
            ));
        }
        earlier_etas += eta;
        eta = dfa.alphabet().len() * &earlier_etas + 1;
        of_this_length = longer;
    }
    Ok(Hyperplane::new(dfa.alphabet().clone(), terms))
}

/// The number of paths and their total length, both saturating.
fn count_paths(dfa: &Dfa, sinks_first: &[State]) -> (u64, u64) {
    let mut counts = vec![(0u64, 0u64); dfa.state_count()];
    for &state in sinks_first {
        counts[state.index()] = dfa.exits(state).fold((1, 0), |(paths, letters), (_, to)| {
            let (more_paths, more_letters) = counts[to.index()];
            (
                paths.saturating_add(more_paths),
                letters
                    .saturating_add(more_paths)
                    .saturating_add(more_letters),
            )
        });
    }
    counts[dfa.start().index()]
}
