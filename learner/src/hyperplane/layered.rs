//! The repair of Theorem 4.3: weights by layers of alternating sign.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Dfa, Formula, MinimalDfa, UpwardClosure, Word};
use linsep_base::Result;

use super::Hyperplane;
use super::letters::SubAlphabet;
use super::testable::require_testable;
use super::weigh::{Condition, weigh};

const TASK: &str = "the layered construction";
const STEPS_PER_TRANSITION: usize = 32;
/// About the bytes to hold and print 64 bits of a weight.
const STEPS_PER_WEIGHT_WORD: usize = 64;

/// A language L as a chain of upward-closed sets, U₁ = ↑L ⊃ U₂ = ↑(U₁ \ L) ⊃ U₃ = ↑(U₂ ∩ L) ⊃ ….
/// A word is in L iff the last set that holds it has an odd number.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let xor = Formula::parse("a ^ b").unwrap().to_dfa(&Context::default())?;
/// let layers = linsep_learner::hyperplane::layered(&xor, &Context::default())?;
/// assert_eq!(layers.formula().to_string(), "(a | b) & !(ab | ba)");
/// assert_eq!(layers.hyperplane().to_dfa(&Context::default())?, xor);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    alphabet: Alphabet,
    minimal_words: Vec<Vec<Word>>,
}

/// The layers of a piecewise testable language.
///
/// Each layer costs a product with `dfa`, an [`UpwardClosure`] of it, and the listing of its minimal
/// words, which may be exponentially many.
pub fn layered(dfa: &MinimalDfa, context: &Context) -> Result<Layers> {
    let letters = SubAlphabet::new(dfa.alphabet(), dfa.moving_letters());
    let first_product = [
        dfa.state_count(),
        letters.alphabet.len(),
        STEPS_PER_TRANSITION,
    ];
    context.meter(TASK).work(first_product)?;
    require_testable(dfa, context)?;
    layers_between(dfa, &dfa.complement(), context)
}

/// Layers that hold all of `first` and none of `second`: U₁ = ↑`first`, U₂ = ↑(U₁ ∩ `second`), and
/// so on by turns. The automata have one alphabet, and the cost is as for [`layered`].
///
/// Unless a hyperplane separates the two there is no last layer, and the budget runs out. So ask
/// [`separation::witness`](linsep_automata::separation::witness) first.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let context = &Context::default();
/// let [first, second] = ["ab & !ba", "ba"].map(|text| Formula::parse(text).unwrap().to_dfa(context).unwrap());
/// let layers = linsep_learner::hyperplane::layers_between(&first, &second, context)?;
/// assert_eq!(layers.formula().to_string(), "ab & !(aba | bab)");
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn layers_between(first: &Dfa, second: &Dfa, context: &Context) -> Result<Layers> {
    let layers = few_layers_between(first, second, usize::MAX, context)?;
    Ok(layers.expect("no memory holds more words"))
}

/// As [`layers_between`], but it gives `None` as soon as the layers have more than `most_words`.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// use linsep_learner::hyperplane::few_layers_between;
/// let context = &Context::default();
/// let dfa = Formula::parse("a & b & c")?.to_dfa(context)?;
/// assert!(few_layers_between(&dfa, &dfa.complement(), 6, context)?.is_some());
/// assert!(few_layers_between(&dfa, &dfa.complement(), 5, context)?.is_none());
/// # Ok::<(), linsep_base::Error>(())
/// ```
pub fn few_layers_between(
    first: &Dfa,
    second: &Dfa,
    most_words: usize,
    context: &Context,
) -> Result<Option<Layers>> {
    let mut room = most_words;
    let (letters, sides) = SubAlphabet::moving([first, second], context)?;
    let mut meter = context.meter(TASK);
    let (mut layers, mut weight_bits) = (Vec::new(), 0);
    let mut above = Dfa::constant(&letters.alphabet, true);
    loop {
        let on_that_side = above.product(&sides[layers.len() % 2], |x, y| x && y, context)?;
        meter.work([on_that_side.cell_count(), STEPS_PER_TRANSITION])?;
        let mut closure = UpwardClosure::of_dfa_within(&on_that_side.minimize(), &mut meter)?;
        let words = closure.some_minimal_words(room.saturating_add(1), &mut meter)?;
        if words.len() > room {
            return Ok(None);
        }
        room -= words.len();
        if words.is_empty() {
            return Ok(Some(Layers {
                alphabet: first.alphabet().clone(),
                minimal_words: layers,
            }));
        }
        // A weight is at most the product of the sizes of the layers so far, each plus one.
        weight_bits += words.len().ilog2() as usize + 1;
        meter.work([words.len(), weight_bits / 64, STEPS_PER_WEIGHT_WORD])?;
        above = closure.to_dfa()?;
        layers.push(words.iter().map(|word| letters.widen(word)).collect());
    }
}

impl Layers {
    /// The minimal words of U₁, U₂, …, each layer in length-lexicographic order.
    pub fn minimal_words(&self) -> &[Vec<Word>] {
        &self.minimal_words
    }

    /// Weights under which one word of a layer outweighs all earlier words of the other sign.
    /// O(m log m) for m words.
    pub fn hyperplane(&self) -> Hyperplane {
        let conditions = (self.minimal_words.iter())
            .map(|layer| Condition::HasAny(layer.iter().cloned().map_into().collect()));
        weigh(
            &self.alphabet,
            conditions.zip([true, false].into_iter().cycle()),
        )
    }

    /// The language as (U₁ \ U₂) ∪ (U₃ \ U₄) ∪ …. Linear in its size.
    pub fn formula(&self) -> Formula {
        let alphabet = &self.alphabet;
        let any_of = |layer: Option<&Vec<Word>>| {
            let words = layer.into_iter().flatten().cloned();
            Formula::any(alphabet, words.map(|word| Formula::atom(alphabet, word)))
        };
        let difference =
            |pair: &[_]| Formula::all(alphabet, [any_of(pair.first()), !any_of(pair.get(1))]);
        Formula::any(alphabet, self.minimal_words.chunks(2).map(difference))
    }
}
