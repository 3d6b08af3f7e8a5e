//! For a kernel on windows over few letters, the weight of every possible window.
//!
//! The window t weighs W(t) = Σ cᵢ·w(d(s, t)), over the windows s of each support vector xᵢ. So the
//! table is that of the coefficients by window, [blurred](super::hamming) by w. An input takes one
//! look-up for each of its windows.
//!
//! The table has only the common letters. A window s with j other letters is equally far from t
//! whatever t has at those places. It is entered under every way to fill them, and blurred as a
//! word of j fewer letters.

use std::collections::BTreeMap;

use itertools::Itertools;
use linsep_base::{Context, Result};

use super::digits::{DigitWords, Strand};
use super::hamming::{blur, eigenvalues};
use super::inputs::SUMMING;
use super::products::{PRECISION, Products, add_scaled, add_to_row};
use super::stencil_index::{ABSENT, StencilIndex};
use super::weighted_words::WeightedWords;
use crate::letter::BLANK_X;
use crate::on_words::routes::stencils::Stencil;
use crate::on_words::term::WordTerm;
use crate::on_words::window_distances::WindowShape;

/// A weight below this share of the greatest is what rounding has left of a zero.
const NOISE: f64 = 1e-14;

pub(super) struct WindowTable {
    index: StencilIndex,
    shape: WindowShape,
    letters: u32,
    /// For each window, a weight for each function.
    weights: Vec<f64>,
    /// How far rounding may have moved a weight.
    error: f64,
}

/// The letters of a window that the table lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outsiders {
    unknown: usize,
    rare: usize,
}

impl WindowTable {
    /// An empty table over the first `letters` digits. There are at least 2 of those, and fewer
    /// than 2³¹ windows.
    pub fn new(shape: WindowShape, letters: u32) -> Self {
        Self {
            index: StencilIndex::new(Stencil::factor(shape.length), letters, 0, f64::MAX),
            shape,
            letters,
            weights: Vec::new(),
            error: 0.0,
        }
    }

    /// Sums the weights. If `support` has other letters than the table, it needs a second table
    /// meanwhile.
    pub fn sum(
        &mut self,
        term: &dyn WordTerm,
        support: WeightedWords,
        context: &Context,
    ) -> Result<()> {
        let (mut weights, mut peak) = (vec![0.0; self.index.dimension() * support.width], 0.0);
        let (mut numbers, mut left_out) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (word, strand) in support.words.all() {
            context.check()?;
            numbers.clear();
            self.index.look_up(strand, &mut numbers);
            for (&number, window) in numbers.iter().zip(strand.digits.windows(self.shape.length)) {
                if number != ABSENT {
                    add_to_row(&mut weights, number, 1.0, support.of(word), &mut peak);
                } else if let Some(outsiders) = self.outsiders(window) {
                    left_out.entry(outsiders).or_default().push((word, window));
                }
            }
        }
        let equal = self.blur(&mut weights, term, Outsiders::default(), context)?;
        let mut more = Vec::new();
        for (outsiders, windows) in left_out {
            more.clear();
            more.resize(weights.len(), 0.0);
            for (word, window) in windows {
                context.check()?;
                for number in self.fillings(window) {
                    add_to_row(&mut more, number, 1.0, support.of(word), &mut peak);
                }
            }
            self.blur(&mut more, term, outsiders, context)?;
            add_scaled(&mut weights, &more, 1.0);
        }
        let greatest = (weights.iter()).fold(equal * peak, |most, weight| most.max(weight.abs()));
        for weight in &mut weights {
            *weight *= f64::from(weight.abs() > NOISE * greatest);
        }
        (self.weights, self.error) = (weights, PRECISION * greatest);
        Ok(())
    }

    /// It is `None` if they are so many that the window is near no other.
    fn outsiders(&self, window: &[u32]) -> Option<Outsiders> {
        let all = window
            .iter()
            .filter(|&&digit| digit >= self.letters)
            .count();
        let unknown = window.iter().filter(|&&digit| digit == BLANK_X).count();
        let rare = all - unknown;
        (all <= self.shape.radius).then_some(Outsiders { unknown, rare })
    }

    /// The numbers of the windows that agree with `window` wherever the table has its letter.
    fn fillings(&self, window: &[u32]) -> impl Iterator<Item = u32> {
        let choices = window.iter().map(|&digit| match digit < self.letters {
            true => digit..digit + 1,
            false => 0..self.letters,
        });
        let number = |digits: Vec<u32>| digits.iter().fold(0, |n, digit| n * self.letters + digit);
        choices.multi_cartesian_product().map(number)
    }

    /// Blurs a table of windows that have these `outsiders`. It returns the weight of a pair that
    /// agrees at all other places.
    fn blur(
        &self,
        table: &mut [f64],
        term: &dyn WordTerm,
        Outsiders { unknown, rare }: Outsiders,
        context: &Context,
    ) -> Result<f64> {
        let (length, mut meter) = (self.shape.length, context.numeric_meter(SUMMING));
        let places = length - unknown - rare;
        let mut by_distance = Vec::new();
        for distance in 0..=self.shape.radius - unknown - rare {
            // The kernel itself tells what two such windows weigh.
            let mut window = vec![0; length];
            window[..unknown].fill(BLANK_X);
            window[unknown..][..rare + distance].fill(1);
            let weight = term.value((&window, &vec![0; length]), &mut meter)?;
            by_distance.push(weight.to_f64().value());
        }
        let mut eigenvalues = eigenvalues(&by_distance, places, self.letters as usize);
        eigenvalues.resize(length + 1, 0.0);
        blur(table, &eigenvalues, self.letters as usize, context)?;
        Ok(by_distance[0])
    }

    /// Whether `word` has a known letter that the table lacks.
    pub fn lacks_letter_of(&self, word: Strand<'_>) -> bool {
        let is_lacking = |&digit: &u32| digit >= self.letters && digit != BLANK_X;
        word.greatest >= self.letters && word.digits.iter().any(is_lacking)
    }

    /// Adds the weights of the windows of each word, except those with a letter that the table lacks.
    pub fn add_products(&self, words: &DigitWords, products: &mut Products) {
        let mut numbers = Vec::new();
        for (input, strand) in words.all() {
            numbers.clear();
            self.index.look_up(strand, &mut numbers);
            products.add_rows(input, &self.weights, numbers.iter().map(|&row| (row, 1.0)));
            products.errors[input] += self.error * numbers.len() as f64;
        }
    }
}
