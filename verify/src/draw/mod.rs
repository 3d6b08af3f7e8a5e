//! Pictures of automata and trees, as SVG, TikZ and DOT. No other program is needed.
//!
//! ```
//! use linsep_automata::Dfa;
//! use linsep_verify::draw::{Diagram, MAX_EDGES};
//!
//! let even = Dfa::from_edges(0, &[0], &[(0, "a", 1), (1, "a", 0)]).minimize();
//! let diagram = Diagram::with_witness(&even, MAX_EDGES)?;
//! assert!(diagram.svg().starts_with("<svg"));
//! # Ok::<(), linsep_verify::draw::DrawError>(())
//! ```

mod automaton;
mod diagram;
mod layers;
mod scene;
mod svg;
mod tikz;
mod tree;

pub use diagram::Diagram;
pub use tree::tree_svg;

/// The default limit on the edges of a diagram, which is far past what can be read.
pub const MAX_EDGES: usize = 500;

/// Why nothing was drawn.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// The automaton is past the limit given.
    #[error("the drawing would have more than {0} edges; raise --max-edges")]
    Edges(usize),
    /// The picture is past TeX's largest length.
    #[error("the picture would be over 5 m across, which TeX cannot hold; draw it as SVG")]
    TooLargeForTex,
    /// DOT cannot hold a letter.
    #[error(transparent)]
    Dot(#[from] linsep::Error),
}
