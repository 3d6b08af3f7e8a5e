//! Languages closed under inserting letters: finite unions of shuffle ideals.

mod store;

use rustc_hash::FxHashMap;
use store::{ALL, EMPTY, Set, Store};

use crate::{Alphabet, Context, Dfa, Error, Letter, Meter, Word};

const TASK: &str = "the upward closure";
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
    store: Store,
    root: Set,
}

impl UpwardClosure {
    /// The closure of finitely many words, by one union for each node of their trie.
    pub fn of_words<W: AsRef<[Letter]>>(
        alphabet: &Alphabet,
        words: impl IntoIterator<Item = W>,
        context: &Context,
    ) -> Result<Self, Error> {
        let mut children = FxHashMap::default();
        let (mut arcs, mut sets) = (Vec::new(), vec![EMPTY]);
        for word in words {
            let end = word.as_ref().iter().fold(0, |parent, &letter| {
                *children.entry((parent, letter)).or_insert_with(|| {
                    arcs.push((parent, letter, sets.len()));
                    sets.push(EMPTY);
                    sets.len() - 1
                })
            });
            sets[end] = ALL;
        }
        let mut store = Store::new(alphabet.len(), context);
        for (parent, letter, child) in arcs.into_iter().rev() {
            sets[parent] = store.add(sets[parent], letter, sets[child])?;
        }
        Ok(Self {
            alphabet: alphabet.clone(),
            store,
            root: sets[0],
        })
    }

    /// The closure of an automaton's language, by one union for each transition that is no loop.
    ///
    /// # Panics
    /// If the automaton has a cycle other than a self-loop.
    pub fn of_acyclic(dfa: &Dfa, context: &Context) -> Result<Self, Error> {
        let mut store = Store::new(dfa.alphabet().len(), context);
        let mut sets = vec![ALL; dfa.state_count()];
        for state in dfa.sinks_first().expect("the automaton is acyclic") {
            if !dfa.is_accepting(state) {
                sets[state.index()] = dfa.exits(state).try_fold(EMPTY, |set, (letter, to)| {
                    store.add(set, letter, sets[to.index()])
                })?;
            }
        }
        Ok(Self {
            alphabet: dfa.alphabet().clone(),
            store,
            root: sets[dfa.start().index()],
        })
    }

    /// The automaton, which is minimal. O(n·k).
    pub fn to_dfa(&self) -> Result<Dfa, Error> {
        let next = |&set: &Set, letter| self.store.after(set, letter);
        Ok(Dfa::explore(
            &self.alphabet,
            self.root,
            next,
            |&set| set == ALL,
            &self.store.context,
            TASK,
        )?
        .0)
    }

    /// The words of which no other member is a subsequence, in length-lexicographic order. Each of
    /// their prefixes costs k unions.
    pub fn minimal_words(&mut self, meter: &mut Meter) -> Result<Vec<Word>, Error> {
        let mut words = Vec::new();
        let mut word = Word::new();
        // `rest` is what completes the prefix, and `spare` what completes it with a letter left out.
        // The prefix starts a minimal word exactly when they differ, so no branch is a dead end.
        let mut pending = vec![(0, None, self.root, EMPTY)];
        while let Some((length, last, rest, spare)) = pending.pop() {
            word.truncate(length);
            word.extend(last);
            if rest == spare {
                continue;
            }
            meter.spend(8 * self.alphabet.len() as u64)?;
            if rest == ALL {
                meter.spend(STEPS_PER_WORD + STEPS_PER_LETTER * word.len() as u64)?;
                words.push(word.clone());
            }
            for letter in self.alphabet.letters().rev() {
                let next = self.store.after(rest, letter);
                if next != rest {
                    pending.push((
                        word.len(),
                        Some(letter),
                        next,
                        self.store.union(rest, self.store.after(spare, letter))?,
                    ));
                }
            }
        }
        words.sort_by_key(Vec::len);
        Ok(words)
    }
}
