//! Random automata for the tests.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{Alphabet, Context, Dfa, MinimalDfa, State, separation};

/// Three letters, and `dead` states before the dead one. Some transitions lead back.
pub(super) fn sparse_dfa(rng: &mut ChaCha8Rng, dead: u32) -> MinimalDfa {
    let mut next = |state: u32| match rng.random_range(0..10) {
        _ if state == dead => dead,
        0..2 => rng.random_range(0..=state),
        2..7 => rng.random_range(state..dead),
        _ => dead,
    };
    let table = (0..3 * (dead + 1))
        .map(|cell| State(next(cell / 3)))
        .collect();
    let accepting = (0..=dead)
        .map(|state| state < dead && rng.random())
        .collect();
    Dfa::new(Alphabet::latin(3), State(0), accepting, table).minimize()
}

/// Two languages that some decision list separates.
pub(super) fn separable_pair(rng: &mut ChaCha8Rng) -> [MinimalDfa; 2] {
    let context = &Context::default();
    loop {
        let [first, second] = [(); 2].map(|()| sparse_dfa(rng, 6));
        let second = second.product(&first, |x, y| x && !y, context);
        let second = second.unwrap().minimize();
        if (separation::witness(&first, &second, context).unwrap()).is_none() {
            return [first, second];
        }
    }
}
