//! The greedy search, a step at a time.

use std::cmp::Reverse;

use linsep_base::Result;

use super::side::Side;
use super::step::{Step, combine, is_empty};
use crate::{Dfa, Error, Letter, Meter, MinimalDfa, Word};

/// The steps charged for each transition of two automata that are compared.
const STEPS_PER_TRANSITION: usize = 8;

/// A list in the making.
pub(super) struct GreedySearch {
    /// The side to reject, and the side to accept.
    sides: [Side; 2],
    /// Cases over only some letters may leave this many states: half as many again as at the start.
    /// Once they pass it, it is 0. A finite language would otherwise take a step for every few cases.
    most_states: usize,
    pub(super) steps: Vec<Step>,
}

/// Some cases with one verdict, and the words of that side which meet none of them.
struct Choice {
    words: Vec<Word>,
    accepts: bool,
    left: MinimalDfa,
}

impl GreedySearch {
    pub(super) fn new(accepted: &MinimalDfa, rejected: &MinimalDfa) -> Self {
        Self {
            sides: [rejected, accepted].map(|words| Side::new(words.clone())),
            most_states: accepted.state_count().max(rejected.state_count()) * 3 / 2,
            steps: Vec::new(),
        }
    }

    /// Takes steps until a side is empty, and returns the verdict of the other.
    pub(super) fn run(&mut self, meter: &mut Meter) -> Result<bool> {
        loop {
            let [rejected, accepted] = self.sides.each_ref().map(|side| is_empty(&side.words));
            if rejected || accepted {
                return Ok(!accepted);
            }
            self.advance(meter)?;
        }
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<()> {
        let lacks_case = self.lacks_case(meter)?;
        let has = lacks_case.is_none();
        let Choice {
            words,
            accepts,
            left,
        } = lacks_case.map_or_else(|| self.has_cases(meter), Ok)?;
        let own = &mut self.sides[usize::from(accepts)];
        let before = std::mem::replace(own, Side::new(left)).words;
        self.steps.push(Step {
            words,
            has,
            accepts,
            before,
        });
        Ok(())
    }

    /// The side that gets the verdict `accepts`, and the other.
    fn sides_for(&mut self, accepts: bool) -> [&mut Side; 2] {
        let [rejected, accepted] = &mut self.sides;
        if accepts {
            [accepted, rejected]
        } else {
            [rejected, accepted]
        }
    }

    /// The longest "lacks" case that is found. Such cases could go on for ever, through a, aa, aaa, ….
    /// So none may contain an earlier one since the last "has" case, and Higman's lemma ends them.
    fn lacks_case(&mut self, meter: &mut Meter) -> Result<Option<Choice>> {
        let in_a_row = self.steps.iter().rev().take_while(|step| !step.has);
        let earlier: Vec<_> = in_a_row.flat_map(|step| &step.words).collect();
        let [rejected, accepted] = &mut self.sides;
        let cases = [
            (accepted.lacked_by(rejected, &earlier, meter)?, false),
            (rejected.lacked_by(accepted, &earlier, meter)?, true),
        ];
        let cases = (cases.into_iter()).filter_map(|(word, accepts)| Some((word?, accepts)));
        let Some((word, accepts)) = cases.min_by_key(|(word, _)| Reverse(word.len())) else {
            return Ok(None);
        };
        let own = &self.sides[usize::from(accepts)].words;
        let has_word = Dfa::shuffle_ideal(own.alphabet(), &word);
        Ok(Some(Choice {
            left: combine([own, &has_word], |x, y| x && y, meter)?,
            words: vec![word],
            accepts,
        }))
    }

    /// A shortest "has" case, and its verdict.
    fn shortest(&mut self, meter: &mut Meter) -> Result<(Word, bool)> {
        let [rejected, accepted] = &mut self.sides;
        let [rejected, accepted] = [
            &rejected.not_below(meter)?.dfa,
            &accepted.not_below(meter)?.dfa,
        ];
        let cells = rejected.cell_count() + accepted.cell_count();
        meter.work([cells, STEPS_PER_TRANSITION])?;
        let word = (rejected.distinguishing_word(accepted))
            .ok_or_else(|| Error::new("no decision list separates the two languages"))?;
        let accepts = rejected.accepts(&word);
        Ok((word, accepts))
    }

    /// The minimal "has" cases with the verdict and the letters of a shortest one, if they leave a
    /// small automaton. Otherwise all the minimal ones with that verdict.
    fn has_cases(&mut self, meter: &mut Meter) -> Result<Choice> {
        let (word, accepts) = self.shortest(meter)?;
        let most_states = self.most_states;
        let [own, other] = self.sides_for(accepts);
        let allowed = other.not_below(meter)?;
        let mut is_used = vec![false; own.words.alphabet().len()];
        word.iter()
            .for_each(|letter| is_used[letter.index()] = true);
        let met = ignoring_unused(&allowed.dfa, &is_used);
        let mut left = combine([&own.words, &met], |x, y| x && !y, meter)?;
        let is_too_large = left.state_count() > most_states;
        if is_too_large {
            is_used.fill(true);
            left = combine([&own.words, &allowed.dfa], |x, y| x && !y, meter)?;
        }
        let in_no_word = &own.not_below(meter)?.dfa;
        let may_start = |word: &[Letter]| {
            word.last().is_none_or(|letter| is_used[letter.index()]) && !in_no_word.accepts(word)
        };
        let words = allowed
            .closure
            .minimal_words_where(may_start, usize::MAX, meter)?;
        if is_too_large {
            self.most_states = 0;
        }
        Ok(Choice {
            words,
            accepts,
            left,
        })
    }
}

/// `dfa` with a loop in place of each transition by a letter that is not used.
fn ignoring_unused(dfa: &Dfa, is_used: &[bool]) -> Dfa {
    let row = |state| {
        let cells = dfa.row(state).iter().zip(is_used);
        cells.map(move |(&to, &is_used)| if is_used { to } else { state })
    };
    let accepting = dfa.states().map(|state| dfa.is_accepting(state)).collect();
    let table = dfa.states().flat_map(row).collect();
    Dfa::new(dfa.alphabet().clone(), dfa.start(), accepting, table)
}
