//! Which states lead to which.

use super::Graph;
use crate::groups::Groups;
use crate::{Error, Meter};

/// The order of the components, as a table of bits.
pub struct Closure {
    width: usize,
    bits: Vec<u64>,
}

impl Closure {
    /// O(n²·k) bit operations.
    pub fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, Error> {
        let count = graph.component_count();
        let width = count.div_ceil(64);
        meter.work([count, width, 16])?;
        graph.reserve(count * width * 8, meter)?;
        let mut bits = vec![0u64; count * width];
        for component in 0..count {
            let (earlier, row) = bits.split_at_mut(component * width);
            row[component / 64] |= 1 << (component % 64);
            for &to in graph
                .component(component)
                .iter()
                .flat_map(|&state| graph.row(state))
            {
                let below = graph.component_of(to);
                if row[below / 64] >> (below % 64) & 1 == 0 {
                    meter.work([below / 64 + 1])?;
                    let known = &earlier[below * width..][..=below / 64];
                    row.iter_mut()
                        .zip(known)
                        .for_each(|(bits, more)| *bits |= more);
                }
            }
        }
        graph.keep(count * width * 8, meter)?;
        Ok(Self { width, bits })
    }

    /// Whether some word, perhaps the empty one, leads from `p` to `q`.
    #[inline]
    pub fn leads(&self, graph: &Graph, p: u32, q: u32) -> bool {
        let below = graph.component_of(q);
        self.bits[graph.component_of(p) * self.width + below / 64] >> (below % 64) & 1 == 1
    }
}

/// A growing set of states, in the order in which they came.
pub struct Reached {
    has: Vec<bool>,
    pub states: Vec<u32>,
}

impl Reached {
    pub fn new(graph: &Graph) -> Self {
        Self {
            has: vec![false; graph.state_count()],
            states: Vec::new(),
        }
    }

    #[inline]
    pub fn has(&self, state: u32) -> bool {
        self.has[state as usize]
    }

    #[inline]
    pub fn insert(&mut self, state: u32) {
        if !std::mem::replace(&mut self.has[state as usize], true) {
            self.states.push(state);
        }
    }

    pub fn clear(&mut self) {
        self.states
            .drain(..)
            .for_each(|state| self.has[state as usize] = false);
    }

    /// Adds `from` and, breadth-first, all that `neighbours` leads to from there.
    pub fn spread<'a>(
        &mut self,
        from: u32,
        neighbours: impl Fn(u32) -> &'a [u32],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut done = self.states.len();
        self.insert(from);
        while let Some(&state) = self.states.get(done) {
            meter.work([neighbours(state).len() + 1])?;
            neighbours(state).iter().for_each(|&to| self.insert(to));
            done += 1;
        }
        Ok(())
    }
}

impl Graph<'_> {
    /// For each state, the sources of the arcs into it. O(n·k).
    pub fn predecessors(&self, meter: &mut Meter) -> Result<Groups<u32>, Error> {
        meter.work([self.size(), 2])?;
        self.reserve(4 * self.size(), meter)?;
        // Arcs to one state often come in runs, of which one will do.
        let arcs = self.states().flat_map(|from| {
            self.row(from)
                .chunk_by(u32::eq)
                .map(move |run| (run[0] as usize, from))
        });
        Ok(Groups::collect(self.state_count(), arcs))
    }
}
