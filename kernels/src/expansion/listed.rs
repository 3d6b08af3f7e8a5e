//! A weight for each feature of the support vectors, in each function.
//!
//! On both strands the weights are summed over both, and so are the same for a feature and its
//! reverse complement. An input then needs only its forward strand.

use fearless_simd::{Level, dispatch};
use linsep_base::{Context, Error, Result};

use super::dictionary::{Dictionary, Listing};
use super::inputs::{SUMMING, TermInputs};
use super::products::{PRECISION, Products, add_to_row};
use super::stencil_index::ABSENT;

/// The inverse document frequency of a feature that `having` of `all` examples have:
/// 1 + ln((1 + all) / (1 + having)).
///
/// ```
/// assert_eq!(linsep_kernels::rarity(9, 9.0), 1.0);
/// ```
pub fn rarity(all: usize, having: f64) -> f64 {
    1.0 + ((1 + all) as f64 / (1.0 + having)).ln()
}

/// The weights of the features that one dictionary numbers.
pub(super) struct ListedWeights {
    dictionary: Dictionary,
    /// The number of functions.
    width: usize,
    /// Under idf, the square of the [`rarity`] of each feature. Otherwise it is empty.
    squared_rarities: Vec<f64>,
    /// For each feature, a weight for each function.
    weights: Vec<f64>,
    /// How far rounding may have moved a weight.
    error: f64,
}

impl ListedWeights {
    /// Numbers the features of `support`, for `width` functions. Their memory is added to `bytes`,
    /// which must stay within the limit.
    pub fn index<I: ?Sized + Sync>(
        mut dictionary: Dictionary,
        support: &TermInputs<I>,
        width: usize,
        bytes: &mut usize,
        context: &Context,
    ) -> Result<Self> {
        let per_feature = dictionary.bytes_per_feature() + (width + 1) * size_of::<f64>();
        let (before, mut scratch) = (*bytes, Vec::new());
        for input in 0..support.items.len() {
            dictionary.insert(support, input, &mut scratch, context)?;
            *bytes = before.saturating_add(dictionary.dimension().saturating_mul(per_feature));
            context.reserve(*bytes, SUMMING)?;
            if dictionary.dimension() >= ABSENT as usize / 2 {
                return Err(Error::new("the model has more than 2³¹ features"));
            }
        }
        Ok(Self {
            dictionary,
            width,
            squared_rarities: Vec::new(),
            weights: Vec::new(),
            error: 0.0,
        })
    }

    /// What each of its features weighs in the inner product of two forward strands.
    fn feature_weight(&self) -> f64 {
        match &self.dictionary {
            Dictionary::Stencil(index) => index.stencil.weight,
            Dictionary::Labels { weight, .. } => *weight,
            _ => 1.0,
        }
    }

    /// Calls `visit` with the features of each input, and returns the inputs whose features cannot
    /// be listed.
    fn list_each<I: ?Sized + Sync>(
        &self,
        inputs: &TermInputs<I>,
        context: &Context,
        mut visit: impl FnMut(usize, &mut Listing),
    ) -> Result<Vec<usize>> {
        let (mut listing, mut unlisted) = (Listing::default(), Vec::new());
        let mut meter = context.meter(SUMMING).allowing(u64::MAX);
        for input in 0..inputs.items.len() {
            match self.dictionary.list(inputs, input, &mut listing, context)? {
                true => visit(input, &mut listing),
                false => unlisted.push(input),
            }
            meter.work([16, 1 + listing.numbers.len()])?;
        }
        Ok(unlisted)
    }

    /// Finds the rarity of each feature among `support`.
    pub fn count_rarities<I: ?Sized + Sync>(
        &mut self,
        support: &TermInputs<I>,
        context: &Context,
    ) -> Result<()> {
        let mut counts = vec![0.0; self.dictionary.dimension()];
        self.list_each(support, context, |_, listing| {
            listing.for_each_distinct(|feature, _| counts[feature] += 1.0);
        })?;
        for count in &mut counts {
            *count = rarity(support.items.len(), *count).powi(2);
        }
        self.squared_rarities = counts;
        Ok(())
    }

    /// `squares` has |φ(x)|² of each input as if the squared rarity of every feature were `unseen`.
    /// This corrects it for the features that support vectors have. It needs both strands.
    pub fn correct_squares<I: ?Sized + Sync>(
        &self,
        inputs: &TermInputs<I>,
        unseen: f64,
        squares: &mut [f64],
        context: &Context,
    ) -> Result<()> {
        let weight = match self.dictionary {
            Dictionary::Stencil(_) => self.feature_weight() / inputs.words.strand_count as f64,
            _ => self.feature_weight(),
        };
        self.list_each(inputs, context, |input, listing| {
            listing.for_each_distinct(|feature, value| {
                let change = self.squared_rarities[feature] - unseen;
                squares[input] += weight * change * value * value;
            });
        })?;
        Ok(())
    }

    /// Sums the weights, given a coefficient for each support vector and function. It returns whether the
    /// features of all could be listed.
    pub fn sum<I: ?Sized + Sync>(
        &mut self,
        support: &TermInputs<I>,
        coefficients: &[f64],
        context: &Context,
    ) -> Result<bool> {
        let width = self.width;
        let (mut weights, mut peak) = (vec![0.0; self.dictionary.dimension() * width], 0.0);
        let unlisted = self.list_each(support, context, |input, listing| {
            let coefficients = &coefficients[input * width..][..width];
            for (row, value) in listing.entries().filter(|&(number, _)| number != ABSENT) {
                add_to_row(&mut weights, row, value, coefficients, &mut peak);
            }
        })?;
        // A feature's rarity multiplies it both in the support vector and in the input.
        let (weight, mut greatest_factor) = (self.feature_weight(), 0.0_f64);
        for (feature, row) in weights.chunks_mut(width).enumerate() {
            let factor = weight * self.squared_rarities.get(feature).unwrap_or(&1.0);
            row.iter_mut().for_each(|weight| *weight *= factor);
            greatest_factor = greatest_factor.max(factor.abs());
        }
        (self.weights, self.error) = (weights, PRECISION * peak * greatest_factor);
        Ok(unlisted.is_empty())
    }

    /// Adds ⟨w, φ(x)⟩ for inputs that have only their forward strands.
    pub fn add_products<I: ?Sized + Sync>(
        &self,
        inputs: &TermInputs<I>,
        products: &mut Products,
        context: &Context,
    ) -> Result<()> {
        let unlisted = self.list_each(inputs, context, |input, listing| {
            if listing.values.is_empty() {
                let rows = listing.numbers.iter().map(|&number| (number, 1.0));
                products.add_rows(input, &self.weights, rows);
            } else {
                products.add_rows(input, &self.weights, listing.entries());
            }
            products.errors[input] += self.error * listing.magnitude();
        })?;
        for input in unlisted {
            products.is_missing[input] = true;
        }
        Ok(())
    }

    /// For a stencil: shares the weight of each window's feature evenly among the letters at the
    /// stencil's places, or among all of the window if it has no places. `functions` has the
    /// function of each input.
    pub fn add_shares<I: ?Sized + Sync>(
        &self,
        inputs: &TermInputs<I>,
        functions: &[usize],
        shares: &mut [Vec<f64>],
        context: &Context,
    ) -> Result<()> {
        let Dictionary::Stencil(index) = &self.dictionary else {
            unreachable!("only stencils are chosen for shares")
        };
        let places = match &index.stencil.places[..] {
            [] => (0..index.stencil.length).collect(),
            places => places.to_vec(),
        };
        let (part, simd, mut parts) = (1.0 / places.len() as f64, Level::new(), Vec::new());
        self.list_each(inputs, context, |input, listing| {
            let weights = self.weights.get(functions[input]..).unwrap_or_default();
            let part_of = |&number: &u32| {
                let weight = weights.get((number as usize).saturating_mul(self.width));
                weight.unwrap_or(&0.0) * part
            };
            parts.clear();
            parts.extend(listing.numbers.iter().map(part_of));
            if !parts.is_empty() {
                dispatch!(simd, _ => add_at_places(&mut shares[input], &parts, &places));
            }
        })?;
        Ok(())
    }
}

/// Adds the part of each window to the letters at `places` of that window.
#[inline(always)]
fn add_at_places(shares: &mut [f64], parts: &[f64], places: &[usize]) {
    for &place in places {
        for (share, part) in shares[place..].iter_mut().zip(parts) {
            *share += part;
        }
    }
}
