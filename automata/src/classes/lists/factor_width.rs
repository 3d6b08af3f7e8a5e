//! The least k for which a strictly local language is defined by forbidden factors of up to k
//! symbols, found without listing them.
//!
//! A state of the minimal automaton is *live* if some word is accepted from it. Factors of k
//! symbols are enough exactly when no word of k − 1 letters takes two states to two different live
//! states: the last k − 1 letters then tell the state, and so what may come next.
//!
//! Take the graph on the unordered pairs of different live states, where a letter acts on both
//! states. Such a word is a path with k − 1 edges, and so with k nodes. In a strictly local language
//! the graph has no cycle. So the least k is one more than the most nodes on a path.
//!
//! The pairs are quadratically many, and often a word soon leaves only a few states live, as in a
//! dictionary. So the first attempt follows the *images* of the words of each length: the sets of
//! live states that they lead to. The least k is one more than the first length at which no image
//! has two states. The images may be exponentially many, and then the pairs take over.

use hashbrown::HashTable;
use linsep_base::catch_limit;

use crate::classes::graph::automaton::{Pair, Polarity, ReducedDfa};
use crate::groups::Groups;
use crate::tarjan::{NodeNumber, Tarjan};
use crate::{Error, Meter, State};

const LEAST_IMAGE_STEPS: u64 = 10_000;

/// The least k, in O(n²) times the number of letters, for n states. The language, or its complement
/// if `polarity` says so, must be strictly local.
pub fn least_factor_width(
    automaton: &ReducedDfa,
    polarity: Polarity,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let dead = automaton.dead_state(polarity);
    // The images get what the pairs are sure to cost, or a small minimum.
    let steps = (automaton.state_count() as u64).pow(2).saturating_mul(4);
    let attempt = &mut meter.allowing(steps.max(LEAST_IMAGE_STEPS).min(meter.left() / 4));
    match catch_limit(width_by_images(automaton, dead, attempt))? {
        Ok(width) => Ok(width),
        Err(_) => width_by_pairs(automaton, dead, meter),
    }
}

/// The least k, by the images alone. For a language that is not strictly local the images never run
/// out, and it ends with a limit.
pub fn width_by_images(
    automaton: &ReducedDfa,
    dead: Option<State>,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let is_live = |state: &State| Some(*state) != dead;
    let mut image: Vec<_> = automaton.states().filter(is_live).collect();
    // The different images, with two states or more, of the words of `width` − 1 letters.
    let (mut images, mut width) = (Groups::default(), 1);
    if image.len() >= 2 {
        images.push(image.iter().copied());
    }
    while images.len() > 0 {
        let (mut longer, mut index) = (Groups::default(), HashTable::new());
        for states in (0..images.len()).map(|number| images.get(number)) {
            meter.work([automaton.letter_count(), states.len() + 4, 2])?;
            let bytes = 16 * (images.item_count() + longer.item_count());
            automaton.memory.check_room(bytes, meter)?;
            for letter in automaton.letters() {
                let successors = states.iter().map(|&state| automaton.next(state, letter));
                image.clear();
                image.extend(successors.filter(is_live));
                image.sort_unstable();
                image.dedup();
                if image.len() >= 2 {
                    meter.work([image.len(), 16])?;
                    longer.intern(&mut index, &image);
                }
            }
        }
        (images, width) = (longer, width + 1);
    }
    Ok(width)
}

fn width_by_pairs(
    automaton: &ReducedDfa,
    dead: Option<State>,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let live = || automaton.states().filter(|&state| Some(state) != dead);
    if live().count() < 2 {
        return Ok(1);
    }
    let (n, letter_count) = (automaton.state_count(), automaton.letter_count());
    meter.work([n, n, 4])?;
    automaton.memory.check_room(8 * n * n, meter)?;
    if n * n >= NodeNumber::MAX as usize {
        return Err(meter.exhausted());
    }

    let width = n as NodeNumber;
    let node_of = |[p, q]: Pair| {
        let is_node = p != q && Some(p) != dead && Some(q) != dead;
        is_node.then(|| p.min(q).0 * width + p.max(q).0)
    };
    let successor = |node: NodeNumber, letter| {
        let pair = [State(node / width), State(node % width)];
        node_of(automaton.next_pair(pair, letter))
    };

    // For each node that has been visited, the most nodes on a path from it.
    let mut heights = vec![0u32; n * n];
    let mut greatest_height = 0;
    let (mut tarjan, mut image) = (Tarjan::default(), automaton.state_set());
    // After its first node, a path is among the pairs within the image of a letter. These are often
    // few, so only they are searched.
    for first_letter in automaton.letters() {
        image.clear();
        image.extend(live().map(|state| automaton.next(state, first_letter)));
        for (place, &p) in image.members().iter().enumerate() {
            meter.work([place])?;
            for root in image.members()[..place]
                .iter()
                .filter_map(|&q| node_of([p, q]))
            {
                // Without cycles, Tarjan's algorithm gives single nodes, each after its successors.
                tarjan.start(root);
                while let Some(found) =
                    tarjan.next_component(letter_count, |from, a, _| Ok(successor(from, a)))?
                {
                    meter.work([letter_count + 2, 4])?;
                    let node = found.nodes[0];
                    let successors = automaton.letters().filter_map(|a| successor(node, a));
                    let below = successors.map(|to| heights[to as usize]).max();
                    heights[node as usize] = 1 + below.unwrap_or(0);
                    greatest_height = greatest_height.max(heights[node as usize]);
                }
            }
        }
    }
    let most_nodes_on_a_path = 1 + greatest_height as usize;
    Ok(most_nodes_on_a_path + 1)
}
