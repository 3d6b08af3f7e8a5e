//! What the built-in kernels on words are made from. The kernels themselves are in `builtin`.

pub(crate) mod corpus;
pub(crate) mod kernel;
pub(crate) mod letters;
pub(crate) mod recurrence;
pub(crate) mod routes;
pub(crate) mod term;
mod window_bytes;
pub(crate) mod window_distances;
pub(crate) mod window_masks;
pub(crate) mod windows;
