//! Two automata run side by side.

use crate::{Alphabet, Context, Dfa, Error, State, Word, search};

/// What a language makes of a letter outside its alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// The word is rejected, as by an automaton or a regular expression.
    Rejects,
    /// The letter is passed over, as by a formula or a hyperplane.
    Skips,
}

impl Dfa {
    /// The reachable product, accepting where `combine` of the two verdicts holds. O(n₁·n₂·k).
    ///
    /// # Errors
    /// If the alphabets differ (see [`Dfa::over`]), or the product passes the limit.
    ///
    /// ```
    /// use linsep_automata::{Dfa, Context};
    /// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]);
    /// let none = even.product(&even.complement(), |x, y| x && y, &Context::default())?;
    /// assert_eq!(none.shortest_accepted(), None);
    /// # Ok::<(), linsep_automata::Error>(())
    /// ```
    pub fn product(
        &self,
        other: &Dfa,
        combine: impl Fn(bool, bool) -> bool,
        context: &Context,
    ) -> Result<Dfa, Error> {
        if self.alphabet() != other.alphabet() {
            return Err(Error::new("a product needs two automata over one alphabet"));
        }
        let (product, _) = Dfa::explore(
            self.alphabet(),
            (self.start(), other.start()),
            |&(p, q), letter| (self.next(p, letter), other.next(q, letter)),
            |&(p, q)| combine(self.is_accepting(p), other.is_accepting(q)),
            context,
            "the product",
        )?;
        Ok(product)
    }

    /// A shortest word that one automaton accepts and the other rejects, or `None` if their
    /// languages are equal. Nearly O((n₁ + n₂)·k), by Hopcroft and Karp's union-find.
    ///
    /// # Panics
    /// If the alphabets differ; see [`Dfa::over`].
    ///
    /// ```
    /// use linsep_automata::{Dfa, Letter};
    /// let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]);
    /// let all = Dfa::constant(even.alphabet(), true);
    /// assert_eq!(even.distinguishing_word(&all), Some(vec![Letter(0)]));
    /// ```
    pub fn distinguishing_word(&self, other: &Dfa) -> Option<Word> {
        assert_eq!(
            self.alphabet(),
            other.alphabet(),
            "a comparison needs one alphabet"
        );
        search::telling_apart((self, self.start()), (other, other.start()))
    }

    /// The same language over `alphabet`, with new letters treated as `foreign` says. Letters that
    /// `alphabet` lacks are dropped, and with them the words that use them. O(n·k).
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Dfa, Foreign, Letter, Context};
    /// let all = Dfa::constant(&Alphabet::latin(1), true);
    /// let wide = |foreign| all.over(&Alphabet::latin(2), foreign, &Context::default()).unwrap();
    /// assert!(wide(Foreign::Skips).accepts(&[Letter(1)]));
    /// assert!(!wide(Foreign::Rejects).accepts(&[Letter(1)]));
    /// ```
    pub fn over(
        &self,
        alphabet: &Alphabet,
        foreign: Foreign,
        context: &Context,
    ) -> Result<Dfa, Error> {
        let own: Vec<_> = alphabet
            .names()
            .iter()
            .map(|name| self.alphabet().letter(name))
            .collect();
        let added = own.iter().filter(|letter| letter.is_none()).count();
        context.admit(0, added * self.state_count(), "the wider alphabet")?;
        let dead =
            (foreign == Foreign::Rejects && added > 0).then_some(State(self.state_count() as u32));
        let row = |state| {
            own.iter().map(move |letter| {
                letter.map_or(dead.unwrap_or(state), |letter| self.next(state, letter))
            })
        };
        let mut table: Vec<_> = self.states().flat_map(row).collect();
        let mut accepting: Vec<_> = self
            .states()
            .map(|state| self.is_accepting(state))
            .collect();
        if let Some(dead) = dead {
            table.extend(own.iter().map(|_| dead));
            accepting.push(false);
        }
        Ok(Dfa::new(alphabet.clone(), self.start(), accepting, table))
    }
}
