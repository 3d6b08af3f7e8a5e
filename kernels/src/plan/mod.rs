//! The ways to fill a Gram matrix that serve both words and trees.
//!
//! A kernel turns a [`Job`](job::Job) into one or more [`Plan`](interface::Plan)s. Each plan adds
//! its values to a [`PartialMatrix`](partial::PartialMatrix), in *bands* of consecutive rows, which
//! the threads share out. A plan that compares one input with many at once cuts its band into
//! [`Tile`](tile::Tile)s.
//!
//! | Plan | Computes |
//! |---|---|
//! | [`pairwise`] | one entry at a time |
//! | [`simd`] | one row against a tile of columns, a column to each SIMD lane |
//! | [`dense`] | products of dense feature vectors |
//! | [`sparse`] | products of counts of features, through an index or a [table](count_table) |
//!
//! Plans estimate their cost in processor cycles. The constants in those estimates only choose
//! between plans, and change no result beyond rounding.

pub(crate) mod count_table;
pub(crate) mod dense;
pub(crate) mod interface;
pub(crate) mod job;
pub(crate) mod pairwise;
pub(crate) mod partial;
pub(crate) mod simd;
pub(crate) mod sparse;
pub(crate) mod tile;
pub(crate) mod vectors;
