//! Languages closed under inserting letters: finite unions of shuffle ideals.
//!
//! The *upward closure* ↑L is the set of words that have a word of L as a subsequence. Let Lq be
//! the language that an automaton accepts from its state q, and A the alphabet. If q accepts, ↑Lq
//! is all words. Otherwise
//!
//! > ↑Lq = the union, over the transitions from q to another state p by a letter a, of A*·a·↑Lp.
//!
//! Loops add nothing, since a word that takes one has an accepted subsequence that does not. The
//! same goes for cycles, so starting from empty sets, n rounds of this equation solve it for n
//! states. The languages on the way are kept as minimal automata, in `store.rs`.

mod not_below;
mod store;

use linsep_base::Numbering;
use store::{ALL, EMPTY, LanguageId, LanguageStore, TASK};

use crate::{Alphabet, Context, Dfa, Error, Letter, Meter, State, Word};

/// The steps charged for listing a word, and for each of its letters: about the bytes to hold and
/// print them.
const STEPS_PER_WORD: u64 = 500;
const STEPS_PER_LETTER: u64 = 50;

/// ↑L: the words that have some word of L as a subsequence.
///
/// It is built by unions of minimal automata, each at worst the product of their sizes, so it can be
/// exponentially large; the limit bounds the table entries of all of them together.
///
/// ```
/// use linsep_automata::{Alphabet, Context, UpwardClosure};
/// let letters = Alphabet::latin(2);
/// let words = ["bb", "a", "bab"].map(|text| letters.word(text).unwrap());
/// let mut closure = UpwardClosure::of_words(&letters, &words, &Context::default())?;
/// assert_eq!(closure.to_dfa()?.state_count(), 3);
/// assert_eq!(closure.minimal_words(&mut Default::default())?, [&words[1][..], &words[0]]);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct UpwardClosure {
    alphabet: Alphabet,
    store: LanguageStore,
    root: LanguageId,
}

impl UpwardClosure {
    /// The closure of finitely many words, by one union for each node of their trie.
    pub fn of_words<W: AsRef<[Letter]>>(
        alphabet: &Alphabet,
        words: impl IntoIterator<Item = W>,
        context: &Context,
    ) -> Result<Self, Error> {
        Self::of_trie(alphabet, words, LanguageStore::new(alphabet.len(), context))
    }

    /// As [`UpwardClosure::of_words`], as part of a larger task.
    pub(crate) fn of_words_within<W: AsRef<[Letter]>>(
        alphabet: &Alphabet,
        words: impl IntoIterator<Item = W>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let store = LanguageStore::within(alphabet.len(), meter);
        let closure = Self::of_trie(alphabet, words, store)?;
        closure.store.charge(meter).map(|()| closure)
    }

    fn of_trie<W: AsRef<[Letter]>>(
        alphabet: &Alphabet,
        words: impl IntoIterator<Item = W>,
        mut store: LanguageStore,
    ) -> Result<Self, Error> {
        // Node 0 is the root of the trie, and node i + 1 the end of edge i, a parent and a letter.
        let mut edges = Numbering::default();
        let mut closures = vec![EMPTY];
        for word in words {
            let child = |parent: u32, &letter: &Letter| edges.number((parent, letter)) + 1;
            let end = word.as_ref().iter().fold(0, child);
            closures.resize(edges.len() + 1, EMPTY);
            closures[end as usize] = ALL;
        }
        // A child comes after its parent, so in reverse order it is complete when it is used.
        for (edge, &(parent, letter)) in edges.keys().iter().enumerate().rev() {
            let parent = parent as usize;
            closures[parent] = store.add(closures[parent], letter, closures[edge + 1])?;
        }
        Ok(Self {
            alphabet: alphabet.clone(),
            store,
            root: closures[0],
        })
    }

    /// The closure of an automaton's language, by one union for each transition that is no loop.
    /// Cycles need up to n rounds of that, since a minimal word never takes one.
    ///
    /// ```
    /// use linsep_automata::{Dfa, Letter, UpwardClosure};
    /// let odd = Dfa::from_edges(0, &[1], &[(0, "a", 1), (1, "a", 0)]);
    /// let closure = UpwardClosure::of_dfa(&odd, &Default::default())?.to_dfa()?;
    /// assert_eq!(closure, Dfa::shuffle_ideal(odd.alphabet(), &[Letter(0)]));
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn of_dfa(dfa: &Dfa, context: &Context) -> Result<Self, Error> {
        Self::of_dfa_within(dfa, &mut context.meter(TASK))
    }

    /// As [`UpwardClosure::of_dfa`], as part of a larger task.
    pub fn of_dfa_within(dfa: &Dfa, meter: &mut Meter) -> Result<Self, Error> {
        let mut store = LanguageStore::within(dfa.alphabet().len(), meter);
        let order = states_before_acceptance(dfa);
        // Each state's closure so far, and the time at which it last grew. Time counts the visits
        // to states, so a state's previous visit was one `round_time` ago.
        let at_first = |state| (if dfa.is_accepting(state) { ALL } else { EMPTY }, 0);
        let mut closures: Vec<(LanguageId, usize)> = dfa.states().map(at_first).collect();
        let round_time = order.len();
        for round in 1.. {
            meter.work([order.len(), dfa.alphabet().len()])?;
            let mut has_grown = false;
            for (now, &state) in (round * round_time..).zip(&order) {
                let (before, _) = closures[state.index()];
                let mut closure = before;
                for (letter, to) in dfa.exits(state) {
                    let (rest, grown_at) = closures[to.index()];
                    if round == 1 || grown_at > now - round_time {
                        closure = store.add(closure, letter, rest)?;
                    }
                }
                if closure != before {
                    closures[state.index()] = (closure, now);
                    has_grown = true;
                }
            }
            if !has_grown {
                break;
            }
        }
        store.charge(meter)?;
        Ok(Self {
            alphabet: dfa.alphabet().clone(),
            store,
            root: closures[dfa.start().index()].0,
        })
    }

    /// The words that are a subsequence of no word that `dfa` accepts: the complement of its
    /// downward closure. Each transition costs k intersections.
    ///
    /// ```
    /// use linsep_automata::{Dfa, Meter, UpwardClosure};
    /// let ab_star = Dfa::from_edges(0, &[1], &[(0, "a", 1), (1, "b", 1)]);
    /// let meter = &mut Meter::default();
    /// let words = UpwardClosure::not_below(&ab_star, meter)?.minimal_words(meter)?;
    /// assert_eq!(words, ["aa", "ba"].map(|text| ab_star.alphabet().word(text).unwrap()));
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn not_below(dfa: &Dfa, meter: &mut Meter) -> Result<Self, Error> {
        let mut store = LanguageStore::within(dfa.alphabet().len(), meter);
        let root = not_below::language(dfa, &mut store, meter)?;
        store.charge(meter)?;
        Ok(Self {
            alphabet: dfa.alphabet().clone(),
            store,
            root,
        })
    }

    /// The automaton, which is minimal. O(n·k).
    pub fn to_dfa(&self) -> Result<Dfa, Error> {
        let (dfa, _) = Dfa::explore(
            &self.alphabet,
            self.root,
            |&language, letter| self.store.residual(language, letter),
            |&language| language == ALL,
            &self.store.context,
            TASK,
        )?;
        Ok(dfa)
    }

    /// The words of which no other member is a subsequence, in length-lexicographic order. Each of
    /// their prefixes costs k unions.
    pub fn minimal_words(&mut self, meter: &mut Meter) -> Result<Vec<Word>, Error> {
        self.some_minimal_words(usize::MAX, meter)
    }

    /// `count` of the [minimal words](Self::minimal_words), or all if they are fewer.
    ///
    /// ```
    /// use linsep_automata::{Context, Formula, UpwardClosure};
    /// let context = &Context::default();
    /// let dfa = Formula::parse("a & b & c")?.to_dfa(context)?;
    /// let mut closure = UpwardClosure::of_dfa(&dfa, context)?;
    /// assert_eq!(closure.some_minimal_words(4, &mut Default::default())?.len(), 4);
    /// assert_eq!(closure.some_minimal_words(9, &mut Default::default())?.len(), 6);
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn some_minimal_words(
        &mut self,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Word>, Error> {
        self.minimal_words_where(|_| true, count, meter)
    }

    /// Up to `count` [minimal words](Self::minimal_words) all of whose prefixes are wanted.
    pub(crate) fn minimal_words_where(
        &mut self,
        is_wanted: impl Fn(&[Letter]) -> bool,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Word>, Error> {
        self.store.allow(meter);
        let mut words = Vec::new();
        let mut word = Word::new();
        // Depth first through the prefixes p of minimal words. `rest` holds the words w with p·w in
        // the closure. `spare` holds those for which that is so with a letter of p left out, and is
        // a subset of `rest`. So p starts a minimal word exactly when the two differ, and no branch
        // is a dead end. An entry has the length of p before its last letter, and that letter.
        let mut pending = vec![(0, None, self.root, EMPTY)];
        while words.len() < count
            && let Some((length, last, rest, spare)) = pending.pop()
        {
            word.truncate(length);
            word.extend(last);
            if rest == spare || !is_wanted(&word) {
                continue;
            }
            meter.spend(8 * self.alphabet.len() as u64)?;
            if rest == ALL {
                meter.spend(STEPS_PER_WORD + STEPS_PER_LETTER * word.len() as u64)?;
                words.push(word.clone());
            }
            for letter in self.alphabet.letters().rev() {
                let next_rest = self.store.residual(rest, letter);
                if next_rest != rest {
                    // The letter left out is the new one, or an earlier one.
                    let with_earlier_left_out = self.store.residual(spare, letter);
                    let next_spare = match next_rest {
                        // At the end of a word, it only matters whether the union has ε.
                        ALL => with_earlier_left_out,
                        _ if next_rest == with_earlier_left_out => continue,
                        _ => self.store.union(rest, with_earlier_left_out)?,
                    };
                    pending.push((word.len(), Some(letter), next_rest, next_spare));
                }
            }
        }
        words.sort_by_key(Vec::len);
        Ok(words)
    }
}

/// The states that a word can reach before it is first accepted, in depth-first postorder: but for
/// cycles, each is after those that it leads to.
fn states_before_acceptance(dfa: &Dfa) -> Vec<State> {
    let mut is_seen: Vec<_> = dfa.states().map(|state| dfa.is_accepting(state)).collect();
    let mut is_new = |state: State| !std::mem::replace(&mut is_seen[state.index()], true);
    let enter = |state| (state, dfa.row(state).iter());
    let mut stack = Vec::from_iter(is_new(dfa.start()).then(|| enter(dfa.start())));
    let mut order = Vec::new();
    while let Some((state, successors)) = stack.last_mut() {
        match successors.find(|&&to| is_new(to)) {
            Some(&to) => stack.push(enter(to)),
            None => {
                order.push(*state);
                stack.pop();
            }
        }
    }
    order
}
