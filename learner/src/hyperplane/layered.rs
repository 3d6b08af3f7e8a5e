//! The repair of Theorem 4.3: weights by layers of alternating sign.

use dashu_int::IBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Dfa, Foreign, Formula, MinimalDfa, UpwardClosure, Word};

use super::error::testable_order;
use super::letters::{SubAlphabet, moving};
use super::{ConstructionError, Hyperplane};

const STEPS_PER_TRANSITION: u64 = 32;

/// A language L as a chain of upward-closed sets, U₁ = ↑L ⊃ U₂ = ↑(U₁ \ L) ⊃ U₃ = ↑(U₂ ∩ L) ⊃ ….
/// A word is in L iff the last set that holds it has an odd number.
///
/// ```
/// use linsep_automata::{Context, Formula};
/// let xor = Formula::parse("a ^ b").unwrap().to_dfa(&Context::default())?;
/// let layers = linsep_learner::hyperplane::layered(&xor, &Context::default())?;
/// assert_eq!(layers.formula(), "(a | b) & !(ab | ba)");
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
pub fn layered(dfa: &MinimalDfa, context: &Context) -> Result<Layers, ConstructionError> {
    testable_order(dfa)?;
    let letters = SubAlphabet::new(dfa.alphabet(), moving(dfa));
    let language = dfa.over(&letters.alphabet, Foreign::Skips, context)?;
    let mut meter = context.meter("the layered construction");
    let mut layers = Vec::new();
    let mut above = Dfa::constant(&letters.alphabet, true);
    loop {
        let side = layers.len() % 2 == 0;
        let on_that_side = above.product(
            &language,
            |is_above, is_in| is_above && is_in == side,
            context,
        )?;
        meter.spend(
            STEPS_PER_TRANSITION * (on_that_side.state_count() * letters.alphabet.len()) as u64,
        )?;
        let mut closure = UpwardClosure::of_acyclic(&on_that_side.minimize(), context)?;
        let words = closure.minimal_words(&mut meter)?;
        if words.is_empty() {
            return Ok(Layers {
                alphabet: dfa.alphabet().clone(),
                minimal_words: layers,
            });
        }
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
        let (mut positive, mut negative) = (IBig::ZERO, IBig::ZERO);
        let mut terms = Vec::new();
        for (index, layer) in self.minimal_words.iter().enumerate() {
            let (weight, total) = if index % 2 == 0 {
                (1 - &negative, &mut positive)
            } else {
                (-&positive, &mut negative)
            };
            *total += &weight * layer.len();
            terms.extend(
                layer
                    .iter()
                    .map(|word| (word.clone(), weight.clone().into())),
            );
        }
        Hyperplane::new(self.alphabet.clone(), terms)
    }

    /// The language as (U₁ \ U₂) ∪ (U₃ \ U₄) ∪ …, in the syntax of [`Formula`]. Linear in its size.
    pub fn formula(&self) -> String {
        let any_of = |layer: &[Word]| {
            layer
                .iter()
                .map(|word| Formula::atom(&self.alphabet, word))
                .join(" | ")
        };
        let bracketed = |layer: &[Word]| {
            if layer.len() == 1 {
                any_of(layer)
            } else {
                format!("({})", any_of(layer))
            }
        };
        let difference = |pair: &[Vec<Word>]| match pair {
            [all, outside] if all[0].is_empty() => format!("!{}", bracketed(outside)),
            [inside, outside] if self.minimal_words.len() == 2 => {
                format!("{} & !{}", bracketed(inside), bracketed(outside))
            }
            [inside, outside] => format!("({} & !{})", bracketed(inside), bracketed(outside)),
            last => any_of(&last[0]),
        };
        if self.minimal_words.is_empty() {
            "!ε".into()
        } else {
            self.minimal_words.chunks(2).map(difference).join(" | ")
        }
    }
}
