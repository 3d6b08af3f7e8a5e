//! A machine in exact numbers, so that its verdicts and its hyperplane agree on every word.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use linsep_automata::{Alphabet, Context, Letter, Word};
use linsep_kernels::{Error, Kernel, Pattern, START_MARK, Sum};
use rustc_hash::FxHashMap;

use super::{Input, Svm, SvmError, is_subsequence_kernel};
use crate::Hyperplane;

/// A subsequence with its weight takes the memory of this many states.
const STATES_PER_WORD: usize = 8;
/// For each state of the limit: the subsequences that may be listed, with repeats, and the steps
/// for listing those of one support vector.
const LISTED_PER_STATE: usize = 2;
const STEPS_PER_STATE: u64 = 250;

fn exact(number: f64) -> RBig {
    RBig::try_from(number).expect("coefficients are finite")
}

/// 1/√`square` to 64 bits or more, over a power of two; zero for zero, as in a Gram matrix.
fn inverse_root(square: &RBig) -> RBig {
    if square.is_zero() {
        return RBig::ZERO;
    }
    let above = square.numerator().unsigned_abs();
    let shift = 64 + above.bit_len() / 2;
    let root = ((square.denominator() << (2 * shift)) / above).sqrt();
    RBig::from_parts(IBig::from(root), UBig::ONE << shift)
}

impl<T: Input> Svm<T> {
    /// The factor that normalising gives the kernel values of `item`.
    fn scale(&self, kernel: &Sum<T::Item>, item: &T, context: &Context) -> Result<RBig, Error> {
        if !self.settings.normalize {
            return Ok(RBig::ONE);
        }
        Ok(inverse_root(&kernel.value(
            item.borrow(),
            item.borrow(),
            &mut context.numeric_meter("a kernel value"),
        )?))
    }

    /// Each support vector's weight under the raw kernel.
    pub(super) fn exact_weights(
        &self,
        kernel: &Sum<T::Item>,
        context: &Context,
    ) -> Result<Vec<RBig>, Error> {
        let weight = |(item, coefficient): &(T, f64)| {
            Ok(exact(*coefficient) * self.scale(kernel, item, context)?)
        };
        self.support.iter().map(weight).collect()
    }

    /// The score, with the sign that it has in exact numbers.
    pub(super) fn exact_score(
        &self,
        kernel: &Sum<T::Item>,
        weights: &[RBig],
        item: &T,
        context: &Context,
    ) -> Result<f64, Error> {
        let mut sum = RBig::ZERO;
        for ((vector, _), weight) in self.support.iter().zip(weights) {
            sum += weight
                * kernel.value(
                    vector.borrow(),
                    item.borrow(),
                    &mut context.numeric_meter("a kernel value"),
                )?;
        }
        let score = sum * self.scale(kernel, item, context)? + exact(self.bias);
        let rounded = score.to_f64().value().clamp(f64::MIN, f64::MAX);
        Ok(if score > RBig::ZERO {
            rounded.max(f64::MIN_POSITIVE)
        } else {
            rounded
        })
    }
}

impl Svm<Vec<u32>> {
    /// The hyperplane that accepts exactly the words that the machine does (Theorem 2.1). It has a
    /// term for each subsequence of a support vector, and those can be exponentially many.
    ///
    /// # Panics
    /// If a support vector has a letter outside the alphabet.
    ///
    /// ```
    /// use linsep_automata::{Alphabet, Letter};
    /// use linsep_learner::svm::{Options, learn};
    /// let options = Options { cost: Some(100.0), ..Options::default() };
    /// let svm = learn(&[vec![0], vec![0, 1]], &[false, true], &options, &|_| ())?.svm;
    /// assert!(svm.hyperplane(&Alphabet::latin(2), &Default::default())?.accepts(&[Letter(1), Letter(0)]));
    /// # Ok::<(), linsep_learner::svm::SvmError>(())
    /// ```
    pub fn hyperplane(
        &self,
        alphabet: &Alphabet,
        context: &Context,
    ) -> Result<Hyperplane, SvmError> {
        if !is_subsequence_kernel(&self.settings.kernel) {
            return Err(SvmError::OtherKernel(self.settings.kernel.name()));
        }
        if self.settings.normalize && self.bias != 0.0 {
            return Err(SvmError::NormalizedWithBias);
        }
        let kernel = self.settings.kernel.on_words()?;
        let too_many = SvmError::TooManySubsequences(context.max_states());
        let ample = context.clone().with_budget(
            STEPS_PER_STATE.saturating_mul(context.max_states().max(Context::STATES) as u64),
        );
        let weights = self
            .exact_weights(&kernel, &ample)
            .map_err(|_| too_many.clone())?;
        let mut terms = FxHashMap::from_iter([(Word::new(), exact(self.bias))]);
        let mut listed = 0;
        for ((word, _), weight) in self.support.iter().zip(weights) {
            let features = kernel
                .features(word, &mut ample.meter("the hyperplane"))
                .map_err(|_| too_many.clone())?;
            listed += features.len();
            if (listed / LISTED_PER_STATE).max(terms.len() * STATES_PER_WORD) > context.max_states()
            {
                return Err(too_many);
            }
            for feature in features.into_keys() {
                let Pattern::Word(letters) = feature.pattern else {
                    unreachable!("the subsequence kernel's features are words")
                };
                // Every word has both end marks, so they change no subsequence's verdict.
                let letters = letters.into_iter().filter(|&letter| letter < START_MARK);
                *terms.entry(letters.map(Letter).collect()).or_default() += &weight;
            }
        }
        Ok(Hyperplane::new(alphabet.clone(), terms))
    }
}
