//! The explicit features of words, exactly.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::gap_weighted::Lengths;
use crate::Meter;
use crate::{Error, Feature, Features, Pattern};

/// The memory of one entry of [`Features`], less its letters.
const ENTRY_BYTES: usize = 2 * size_of::<(Feature, RBig)>();

pub(super) fn factors(x: &[u32], length: usize, meter: &mut Meter) -> Result<Features, Error> {
    let counts = x.windows(length).counts();
    meter.hold([counts.len(), ENTRY_BYTES.saturating_add(length)])?;
    let entry = |(factor, count): (&[u32], usize)| {
        (Pattern::Word(factor.to_vec()).into(), RBig::from(count))
    };
    Ok(counts.into_iter().map(entry).collect())
}

/// Each distinct subsequence is reached once, by its leftmost occurrence.
pub(super) fn subsequences(
    x: &[u32],
    max_length: Option<usize>,
    meter: &mut Meter,
) -> Result<Features, Error> {
    let previous = previous_occurrences(x);
    let mut found = Vec::new();
    let mut pending = vec![(Vec::new(), 0)];
    while let Some((word, next)) = pending.pop() {
        if Some(word.len()) != max_length {
            meter.work([x.len() - next])?;
            for place in (next..x.len()).filter(|&place| previous[place] < Some(next)) {
                meter.hold([ENTRY_BYTES + size_of_val(&word[..])])?;
                pending.push(([&word[..], &[x[place]]].concat(), place + 1));
            }
        }
        found.push((Pattern::Word(word).into(), RBig::ONE));
    }
    Ok(found.into_iter().collect())
}

fn previous_occurrences(x: &[u32]) -> Vec<Option<usize>> {
    let mut last = BTreeMap::new();
    let places = x.iter().enumerate();
    places.map(|(i, letter)| last.insert(letter, i)).collect()
}

pub(super) fn weighted_subsequences(
    x: &[u32],
    (lengths, lambda): (Lengths, &RBig),
    meter: &mut Meter,
) -> Result<Features, Error> {
    let mut found = Vec::new();
    let (above, below) = (lambda.numerator(), lambda.denominator());
    // A subsequence, and the weight of its occurrences by the place where they end. A weight is held
    // as an integer over below^(place + 1), since reducing fractions would take most of the time.
    let mut pending = vec![(Vec::new(), Vec::<(usize, IBig)>::new())];
    while let Some((word, ends)) = pending.pop() {
        if word.len() >= lengths.shortest() {
            let add = |(sum, power): (IBig, usize), (place, end): &(usize, IBig)| {
                (sum * below.pow(place + 1 - power) + end, place + 1)
            };
            let (sum, power) = ends.iter().fold((IBig::ZERO, 0), add);
            if !sum.is_zero() {
                found.push((
                    Pattern::Word(word.clone()).into(),
                    RBig::from_parts(sum, below.pow(power)),
                ));
            }
        }
        if Some(word.len()) == lengths.longest() {
            continue;
        }
        let start = ends.first().map_or(0, |(place, _)| *place + 1);
        let still_needed = lengths.shortest().saturating_sub(word.len() + 1);
        let mut ends = ends.into_iter().peekable();
        let mut longer = BTreeMap::<u32, Vec<_>>::new();
        let mut open = IBig::ZERO;
        let usable = &x[..x.len().saturating_sub(still_needed)];
        for (place, &letter) in usable.iter().enumerate().skip(start) {
            if let Some((_, weight)) = ends.next_if(|(end, _)| *end < place) {
                open += weight;
            }
            open = match (word.is_empty(), place) {
                (true, 0) => above.clone(),
                (true, _) => open * below,
                (false, _) => open * above,
            };
            meter.hold([size_of::<RBig>() + open.bit_len() / 4])?;
            let end = (place, open.clone());
            longer.entry(letter).or_default().push(end);
        }
        meter.hold([longer.len(), ENTRY_BYTES + size_of_val(&word[..])])?;
        let extend = |(letter, ends)| ([&word[..], &[letter]].concat(), ends);
        pending.extend(longer.into_iter().map(extend));
    }
    Ok(found.into_iter().collect())
}

pub(super) fn factor_tuples(x: &[u32], meter: &mut Meter) -> Result<Features, Error> {
    let mut found = Vec::new();
    let mut pending = vec![(Vec::<Vec<u32>>::new(), 0)];
    while let Some((tuple, next)) = pending.pop() {
        let mut seen = rustc_hash::FxHashSet::default();
        for end in next + 1..=x.len() {
            for factor in (next..end).map(|start| &x[start..end]) {
                meter.work([factor.len()])?;
                if seen.insert(factor) {
                    meter.hold([ENTRY_BYTES + 64 * tuple.len() + size_of_val(&x[..end])])?;
                    pending.push(([&tuple[..], &[factor.to_vec()]].concat(), end));
                }
            }
        }
        found.push((Pattern::Factors(tuple).into(), RBig::ONE));
    }
    Ok(found.into_iter().collect())
}
