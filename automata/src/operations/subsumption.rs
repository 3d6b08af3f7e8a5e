//! Dropping from a set of states those that add no word to it.
//!
//! Let Lp be the words that a DFA accepts from its state p. The state q *subsumes* p if Lp ⊆ Lq. In
//! the subset construction of a star or a concatenation, a set that has q then needs no p. Without
//! this, the sets may be exponentially more than the states of the minimal result.
//!
//! Lp ⊈ Lq exactly when some word takes p to an accepting state and q to a rejecting one. One search
//! backwards from all those pairs finds the whole relation, in O(n²·k) for n states and k letters.
//! It is made only once the construction itself has done more work than that, so that an easy one
//! does not pay for it. The sets that were built before stay right. An accepting state that is never
//! left subsumes all others, which needs no search.

use fixedbitset::FixedBitSet;

use crate::groups::Groups;
use crate::{Context, Dfa, Error, State};

/// The relation has a bit for each pair of states, and its search may stack as many pairs.
const MOST_STATES: usize = 1 << 13;
/// The visits of the subset construction, for each pair of states and letter, before the search.
const VISITS_BEFORE_SEARCH: usize = 2;

/// Prunes the sets of an automaton that holds a copy of `dfa`.
pub(super) struct Subsumption<'a> {
    dfa: &'a Dfa,
    /// The number of the copy's first state.
    offset: usize,
    context: &'a Context,
    accepts_everything: Option<State>,
    search_at: usize,
    inclusions: Option<Inclusions>,
    kept: Vec<State>,
}

impl<'a> Subsumption<'a> {
    pub(super) fn new(dfa: &'a Dfa, offset: usize, context: &'a Context) -> Self {
        let accepts_everything = (dfa.states())
            .find(|&state| dfa.is_accepting(state) && dfa.exits(state).next().is_none())
            .map(|state| State(offset as u32 + state.0));
        let search_at = match dfa.state_count() {
            n @ ..=MOST_STATES => dfa.cell_count().saturating_mul(n * VISITS_BEFORE_SEARCH),
            _ => usize::MAX,
        };
        Self {
            dfa,
            offset,
            context,
            accepts_everything,
            search_at,
            inclusions: None,
            kept: Vec::new(),
        }
    }

    /// Drops subsumed states from the sorted `set`. `visits` is the construction's work so far.
    #[inline]
    pub(super) fn prune(&mut self, set: &mut Vec<State>, visits: usize) -> Result<(), Error> {
        let (offset, count) = (self.offset, self.dfa.state_count());
        let in_copy = |state: State| state.index().checked_sub(offset).filter(|&it| it < count);
        if let Some(greatest) = self.accepts_everything
            && set.binary_search(&greatest).is_ok()
        {
            set.retain(|&state| state == greatest || in_copy(state).is_none());
            return Ok(());
        }
        if visits >= self.search_at {
            self.search_at = usize::MAX;
            self.inclusions = Inclusions::of(self.dfa, self.context)?;
        }
        let Some(inclusions) = &self.inclusions else {
            return Ok(());
        };

        let is_within =
            |p: State, q: State| inclusions.holds(p.index() - offset, q.index() - offset);
        let kept = &mut self.kept;
        set.retain(|&p| {
            let is_comparable = in_copy(p).is_some_and(|p| inclusions.is_comparable[p]);
            if is_comparable && !kept.iter().any(|&q| is_within(p, q)) {
                kept.retain(|&q| !is_within(q, p));
                kept.push(p);
            }
            !is_comparable
        });
        if !kept.is_empty() {
            set.append(kept);
            set.sort_unstable();
        }
        Ok(())
    }
}

/// The relation Lp ⊆ Lq.
struct Inclusions {
    /// The bit p·n + q is set if Lp ⊈ Lq.
    fails: FixedBitSet,
    /// Whether the state subsumes, or is subsumed by, another that is not dead.
    is_comparable: Vec<bool>,
}

impl Inclusions {
    /// `None` if no state is comparable with another, or the memory has no room for the search.
    fn of(dfa: &Dfa, context: &Context) -> Result<Option<Self>, Error> {
        let n = dfa.state_count();
        let predecessors_by = |letter| {
            let arcs = dfa
                .states()
                .map(|from| (dfa.next(from, letter).index(), from));
            Groups::collect(n, arcs)
        };
        let letters = dfa.distinct_letters().into_iter();
        let predecessors: Vec<_> = letters.map(predecessors_by).collect();

        let mut fails = FixedBitSet::with_capacity(n * n);
        let mut pending = Vec::new();
        let (accepting, rejecting): (Vec<_>, Vec<_>) =
            dfa.states().partition(|&state| dfa.is_accepting(state));
        for (&p, &q) in itertools::iproduct!(&accepting, &rejecting) {
            if !fails.put(p.index() * n + q.index()) {
                pending.push((p, q));
            }
            while let Some((p, q)) = pending.pop() {
                context.check()?;
                if 2 * size_of_val(&pending[..]) > context.max_reserved() {
                    return Ok(None);
                }
                for sources in &predecessors {
                    for &p in sources.get(p.index()) {
                        for &q in sources.get(q.index()) {
                            if !fails.put(p.index() * n + q.index()) {
                                pending.push((p, q));
                            }
                        }
                    }
                }
            }
        }

        let is_live = dfa.liveness();
        let mut is_comparable = vec![false; n];
        for (p, q) in fails.zeroes().map(|bit| (bit / n, bit % n)) {
            if p != q && is_live[p] {
                is_comparable[p] = true;
                is_comparable[q] = true;
            }
        }
        Ok(is_comparable.contains(&true).then_some(Self {
            fails,
            is_comparable,
        }))
    }

    #[inline]
    fn holds(&self, p: usize, q: usize) -> bool {
        !self.fails.contains(p * self.is_comparable.len() + q)
    }
}
