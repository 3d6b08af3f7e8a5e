//! The features of many inputs, in forms that let a linear learner go over them again and again.
//!
//! | Form | For | Memory for an input |
//! |---|---|---|
//! | [`dense`] | features that most inputs have | 4 bytes for each feature |
//! | [`windows`] | the letters at some places of each window | a byte for each letter |

pub(crate) mod dense;
pub(crate) mod interface;
pub(crate) mod windows;
