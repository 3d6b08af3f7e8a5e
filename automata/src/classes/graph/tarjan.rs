//! Strongly connected components of a graph that is given by a function, one at a time.

use crate::Error;

const UNSEEN: u32 = 0;
const CLOSED: u32 = u32::MAX;

/// For each node: unseen, closed, or one more than its place on the stack of open nodes.
#[derive(Default)]
pub struct Marks(Vec<u32>);

impl Marks {
    #[inline]
    fn get(&self, node: u32) -> u32 {
        self.0.get(node as usize).copied().unwrap_or(UNSEEN)
    }

    /// Whether `node` is known to lead to the node whose arcs are being followed.
    pub fn is_open(&self, node: u32) -> bool {
        !matches!(self.get(node), UNSEEN | CLOSED)
    }
}

struct Frame {
    node: u32,
    arc: u32,
    lowest: u32,
    is_cyclic: bool,
}

/// A strongly connected component.
pub struct Component<'a> {
    pub nodes: &'a [u32],
    /// False for a single node without a loop.
    pub is_cyclic: bool,
}

/// Tarjan's algorithm without recursion. Nodes may be numbered as they are met.
#[derive(Default)]
pub struct Tarjan {
    marks: Marks,
    open: Vec<u32>,
    /// The open nodes beyond this many are the component that was given last.
    height: usize,
    frames: Vec<Frame>,
}

impl Tarjan {
    /// The most that a node takes, with its place on both stacks.
    pub const BYTES_PER_NODE: usize = 24;

    /// Forgets every node, and makes room for `nodes`.
    pub fn reset(&mut self, nodes: usize) {
        self.marks.0.clear();
        self.marks.0.resize(nodes, UNSEEN);
        self.frames.clear();
        self.height = 0;
    }

    #[inline]
    pub fn has_seen(&self, node: u32) -> bool {
        self.marks.get(node) != UNSEEN
    }

    /// Makes `root` the next node to search from, unless it has been seen.
    #[inline]
    pub fn start(&mut self, root: u32) {
        if self.has_seen(root) {
            return;
        }
        if self.marks.0.len() <= root as usize {
            self.marks.0.resize(root as usize + 1, UNSEEN);
        }
        self.open.truncate(self.height);
        self.open.push(root);
        self.height += 1;
        self.marks.0[root as usize] = self.height as u32;
        self.frames.push(Frame {
            node: root,
            arc: 0,
            lowest: self.height as u32,
            is_cyclic: false,
        });
    }

    /// The next component below the root, after all that it leads to. Every node has `arcs` arcs,
    /// and `successor` says where each goes, if anywhere.
    #[inline]
    pub fn next(
        &mut self,
        arcs: usize,
        mut successor: impl FnMut(u32, usize, &Marks) -> Result<Option<u32>, Error>,
    ) -> Result<Option<Component<'_>>, Error> {
        'descend: while let Some(frame) = self.frames.last_mut() {
            while (frame.arc as usize) < arcs {
                let to = successor(frame.node, frame.arc as usize, &self.marks)?;
                frame.arc += 1;
                let Some(to) = to else { continue };
                match self.marks.get(to) {
                    UNSEEN => {
                        self.start(to);
                        continue 'descend;
                    }
                    CLOSED => {}
                    mark => (frame.lowest, frame.is_cyclic) = (frame.lowest.min(mark), true),
                }
            }
            let (node, lowest, is_cyclic) = (frame.node, frame.lowest, frame.is_cyclic);
            self.frames.pop();
            if lowest == self.marks.get(node) {
                let nodes = &self.open[lowest as usize - 1..self.height];
                nodes
                    .iter()
                    .for_each(|&node| self.marks.0[node as usize] = CLOSED);
                self.height = lowest as usize - 1;
                return Ok(Some(Component { nodes, is_cyclic }));
            }
            let parent = self.frames.last_mut().expect("a root closes its component");
            (parent.lowest, parent.is_cyclic) = (parent.lowest.min(lowest), true);
        }
        Ok(None)
    }
}
