//! The inner loop of [`window_lanes`](super::window_lanes): a strip of y against all of x.

use fearless_simd::prelude::*;

use crate::number::wide::Wide;

/// The places of y in a strip. Their bytes stay in registers, of which AVX2 has sixteen.
pub(crate) const STRIP: usize = 10;
/// The most lanes that a register has.
pub(crate) const BYTE_LANES: usize = 64;
/// The index of equal windows. Index 0 must weigh nothing.
pub(crate) const EQUAL: usize = 15;
/// Large weights are added digit by digit in this base. The digits of a whole strip add up within a
/// byte.
const BASE: u64 = 255 / STRIP as u64 + 1;

/// The weights by index, as tables for a shuffle.
pub(crate) struct WeightTables<S: Simd> {
    /// Cut off at 255.
    capped: S::u8s,
    /// Their digits to the [`BASE`], lowest first.
    pub digits: Vec<S::u8s>,
}

impl<S: Simd> WeightTables<S> {
    #[inline(always)]
    pub fn new(simd: S, by_distance: &[Wide]) -> Self {
        let weight = |lane: usize| {
            by_distance
                .get(EQUAL - lane % (EQUAL + 1))
                .map_or(0, |weight| weight.to_f64() as u64)
        };
        let places = 0..=(0..=EQUAL).map(weight).fold(1, u64::max).ilog(BASE);
        let digit = |place| load_table(simd, |lane| (weight(lane) / BASE.pow(place) % BASE) as u8);
        Self {
            capped: load_table(simd, |lane| weight(lane).min(255) as u8),
            digits: places.map(digit).collect(),
        }
    }
}

/// The register with `entry(lane)` in each lane.
///
/// The bytes are hidden from the optimiser. Under `codegen-units = 1` it would otherwise keep them
/// apart, and assemble the register anew in the innermost loop, which is 30 times slower.
#[inline(always)]
fn load_table<S: Simd>(simd: S, entry: impl Fn(usize) -> u8) -> S::u8s {
    let bytes: [u8; BYTE_LANES] = std::hint::black_box(std::array::from_fn(entry));
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN])
}

/// Sums of up to 256 registers of bytes, kept in 16-bit lanes that each serve two bytes.
///
/// `both` is the sum of 256·high + low, modulo 2¹⁶, and `high` is the sum of the high bytes. So the
/// sum of the low bytes is `both` − 256·`high`.
#[derive(Clone, Copy)]
pub(crate) struct ByteSums<S: Simd> {
    both: S::u16s,
    high: S::u16s,
}

/// The sums for the low bytes of a register's 16-bit lanes, and for the high ones.
pub(crate) type LaneSums = [[f64; BYTE_LANES / 2]; 2];

impl<S: Simd> ByteSums<S> {
    const CAPACITY: usize = 256;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self {
            both: zero,
            high: zero,
        }
    }

    #[inline(always)]
    fn add(&mut self, bytes: S::u8s) {
        let pairs: S::u16s = bytes.bitcast();
        self.both += pairs;
        self.high += pairs >> 8;
    }

    #[inline(always)]
    fn add_to(self, sums: &mut LaneSums, unit: f64) {
        for (sums, half) in sums
            .iter_mut()
            .zip([self.both - (self.high << 8), self.high])
        {
            for (sum, &value) in sums.iter_mut().zip(half.as_slice()) {
                *sum += f64::from(value) * unit;
            }
        }
    }
}

/// The bytes of a strip, for one place of x.
pub(crate) type Strip<S> = [<S as Simd>::u8s; STRIP];

/// Moves a strip on by one letter of x. `carry` comes from the strip before, and goes to the next.
#[inline(always)]
pub(crate) fn advance<S: Simd>(strip: &mut Strip<S>, change: &Strip<S>, carry: &mut S::u8s) {
    let left = std::mem::replace(carry, strip[STRIP - 1]);
    for k in (1..STRIP).rev() {
        strip[k] = strip[k - 1] + change[k];
    }
    strip[0] = left + change[0];
}

/// Takes a strip down the rest of x, and adds the weights of its cells to `sums`.
///
/// Most pairs of windows weigh little, so the weights for one letter of x are first added in bytes
/// that saturate. Only if one does are they added digit by digit. `upper` is scratch space for all
/// digits but the lowest; it must be zero, and is left so.
#[inline(always)]
pub(crate) fn weigh<S: Simd, const CLAMP: bool>(
    simd: S,
    mut strip: Strip<S>,
    table: &[Strip<S>],
    (places, carries): (&[u16], &mut [S::u8s]),
    weights: &WeightTables<S>,
    (upper, sums): (&mut [ByteSums<S>], &mut LaneSums),
) {
    let steps = ByteSums::<S>::CAPACITY;
    for (places, carries) in places.chunks(steps).zip(carries.chunks_mut(steps)) {
        let (mut lowest, mut has_upper) = (ByteSums::new(simd), false);
        for (&change, carry) in places.iter().zip(carries) {
            advance::<S>(&mut strip, &table[usize::from(change)], carry);
            let mut step = look_up::<S, CLAMP>(simd, weights.capped, &strip);
            if step.simd_eq(S::u8s::splat(simd, u8::MAX)).any_true() {
                cold_path();
                // A copy in memory keeps this path from taking registers that the loop needs.
                let copy = strip;
                let strip = std::hint::black_box(&copy);
                step = look_up::<S, CLAMP>(simd, weights.digits[0], strip);
                for (sums, &digits) in upper.iter_mut().zip(&weights.digits[1..]) {
                    sums.add(look_up::<S, CLAMP>(simd, digits, strip));
                }
                has_upper = true;
            }
            lowest.add(step);
        }
        let mut unit = 1.0;
        lowest.add_to(sums, unit);
        if has_upper {
            for digits in &mut *upper {
                unit *= BASE as f64;
                std::mem::replace(digits, ByteSums::new(simd)).add_to(sums, unit);
            }
        }
    }
}

/// The sum of the entries of `table` at the indices of a strip, up to 255. Unless `CLAMP` is set,
/// no index may be negative.
#[inline(always)]
fn look_up<S: Simd, const CLAMP: bool>(simd: S, table: S::u8s, strip: &Strip<S>) -> S::u8s {
    // Two sums, so that the test for a full byte waits for a shorter chain.
    let mut sums = [S::u8s::splat(simd, 0); 2];
    for (k, &(mut index)) in strip.iter().enumerate() {
        if CLAMP {
            index = index
                .bitcast::<S::i8s>()
                .max(S::i8s::splat(simd, 0))
                .bitcast();
        }
        sums[k % 2] = sums[k % 2].saturating_add(table.swizzle_dyn_within_blocks(index));
    }
    sums[0].saturating_add(sums[1])
}

/// Marks a branch as rare. `std::hint::cold_path` does the same, but needs Rust 1.95.
#[cold]
#[inline(always)]
fn cold_path() {}
