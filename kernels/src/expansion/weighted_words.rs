//! The support vectors of a kernel on words, with their coefficients.

use super::digits::DigitWords;

#[derive(Clone, Copy)]
pub(super) struct WeightedWords<'a> {
    pub words: &'a DigitWords,
    /// For each word, a coefficient for each function.
    pub coefficients: &'a [f64],
    /// The number of functions.
    pub width: usize,
}

impl WeightedWords<'_> {
    /// The coefficients of one word.
    pub fn of(&self, word: usize) -> &[f64] {
        &self.coefficients[word * self.width..][..self.width]
    }
}
