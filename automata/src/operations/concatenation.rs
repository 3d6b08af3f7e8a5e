//! Concatenation and star, which go through a nondeterministic automaton.

use super::subsumption::Subsumption;
use crate::{Alphabet, Context, Dfa, Error, Nfa, State, Transition};

fn silent(from: State, to: State) -> Transition {
    let letter = None;
    Transition { from, letter, to }
}

impl Nfa {
    fn empty(alphabet: &Alphabet) -> Self {
        Self {
            alphabet: alphabet.clone(),
            starts: Vec::new(),
            accepting: Vec::new(),
            arcs: Vec::new(),
        }
    }

    /// Adds a copy of `dfa`, less the arcs into its dead state, and returns the copy's start.
    fn add(&mut self, dfa: &Dfa, context: &Context) -> Result<State, Error> {
        let offset = self.accepting.len() as u32;
        let copy = |state: State| State(offset + state.0);
        let is_live = dfa.liveness();
        for from in dfa.states() {
            // An arc takes the room of four table entries, here and again in the subset construction.
            context.admit(0, 4 * self.arcs.len(), "the operation")?;
            let moves = dfa.alphabet().letters().zip(dfa.row(from));
            let moves = moves.filter(|(_, to)| is_live[to.index()]);
            self.arcs.extend(moves.map(|(letter, &to)| Transition {
                from: copy(from),
                letter: Some(letter),
                to: copy(to),
            }));
            self.accepting.push(dfa.is_accepting(from));
        }
        Ok(copy(dfa.start()))
    }

    fn of(dfa: &Dfa, context: &Context) -> Result<Self, Error> {
        let mut nfa = Self::empty(dfa.alphabet());
        nfa.starts = vec![nfa.add(dfa, context)?];
        Ok(nfa)
    }

    /// Makes every state reject, and returns those that accepted.
    fn take_ends(&mut self) -> Vec<State> {
        let states = (0..).map(State).zip(&mut self.accepting);
        (states.filter_map(|(state, accepts)| std::mem::take(accepts).then_some(state))).collect()
    }
}

impl Dfa {
    /// Whether `state` rejects and is never left. O(k).
    #[inline]
    pub fn is_dead(&self, state: State) -> bool {
        !self.is_accepting(state) && self.exits(state).next().is_none()
    }

    /// For each state, whether it is not [dead](Self::is_dead).
    pub(crate) fn liveness(&self) -> Vec<bool> {
        self.states().map(|state| !self.is_dead(state)).collect()
    }

    /// A word of this language followed by one of `other`. It may be exponential in `other`.
    ///
    /// ```
    /// use linsep_automata::{Context, Regex};
    /// let context = &Context::default();
    /// let dfa = |text| Regex::parse(text, None)?.to_dfa(context);
    /// let joined = dfa("ab")?.concat(&dfa("a|b")?, context)?;
    /// assert_eq!(joined.minimize(), dfa("aba|abb")?.minimize());
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn concat(&self, other: &Dfa, context: &Context) -> Result<Dfa, Error> {
        self.require_same_alphabet(other)?;
        let mut nfa = Nfa::of(self, context)?;
        let ends = nfa.take_ends();
        let next = nfa.add(other, context)?;
        nfa.arcs
            .extend(ends.into_iter().map(|end| silent(end, next)));
        let mut subsumption = Subsumption::new(other, self.state_count(), context);
        nfa.subsets(context, |set, work| subsumption.prune(set, work))
    }

    /// Any number of its words in a row. It may be exponentially large.
    pub fn star(&self, context: &Context) -> Result<Dfa, Error> {
        let mut nfa = Nfa::of(self, context)?;
        let (ends, hub) = (nfa.take_ends(), State(self.state_count() as u32));
        nfa.accepting.push(true);
        nfa.arcs
            .extend(ends.into_iter().map(|end| silent(end, hub)));
        nfa.arcs.push(silent(hub, self.start()));
        nfa.starts = vec![hub];
        let mut subsumption = Subsumption::new(self, 0, context);
        nfa.subsets(context, |set, work| subsumption.prune(set, work))
    }
}
