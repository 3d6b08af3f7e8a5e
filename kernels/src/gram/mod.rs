//! Gram matrices in floating point.

pub(crate) mod compute;
pub(crate) mod matrix;
mod rows;
#[cfg(test)]
mod tests;
