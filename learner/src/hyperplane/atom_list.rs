//! A decision list over the atoms of a formula, from its truth table.

use itertools::Itertools;
use linsep_automata::{Feature, Formula, is_subsequence};
use linsep_base::{Meter, Result};

/// A set of atoms, as bits. A *valuation* is the set of the atoms that some word has.
type Atoms = usize;

#[derive(Clone, Copy, Debug)]
pub(super) enum AtomCase {
    HasAll(Atoms),
    /// One atom.
    Lacks(Atoms),
}

impl AtomCase {
    pub(super) fn covers(self, present: Atoms) -> bool {
        match self {
            Self::HasAll(atoms) => present & atoms == atoms,
            Self::Lacks(atom) => present & atom == 0,
        }
    }
}

pub(super) struct AtomList {
    pub(super) atoms: Vec<Feature>,
    /// Each with its verdict. The first that covers a word decides.
    pub(super) cases: Vec<(AtomCase, bool)>,
}

impl AtomList {
    /// Rivest's greedy list: again and again, the cheapest case on which the valuations that are left
    /// agree. Each costs O(n·2ⁿ) for n atoms. `None` if the formula has no truth table.
    pub(super) fn of(formula: &Formula, meter: &mut Meter) -> Result<Option<Self>> {
        let Some((atoms, table)) = formula.truth_table(meter)? else {
            return Ok(None);
        };
        meter.work([table.len(), atoms.len(), 4])?;
        let mut left = possible_valuations(&atoms);
        let (mut list, mut covered) = (Vec::new(), Vec::new());
        while !left.is_empty() {
            let (case, verdict) = cheapest_case(&atoms, &table, &left, meter)?;
            list.push((case, verdict));
            covered.push(
                left.extract_if(.., |&mut one| case.covers(one))
                    .collect_vec(),
            );
        }
        // A case is needless if later ones give the same verdicts.
        for number in (0..list.len()).rev() {
            meter.work([covered[number].len(), list.len() - number])?;
            let next_case = |&present: &Atoms| {
                let later = (number + 1..list.len()).find(|&later| list[later].0.covers(present));
                later.filter(|&later| list[later].1 == table[present])
            };
            if let Some(next_cases) = covered[number]
                .iter()
                .map(next_case)
                .collect::<Option<Vec<_>>>()
            {
                list.remove(number);
                for (present, later) in covered.remove(number).into_iter().zip(next_cases) {
                    covered[later - 1].push(present);
                }
            }
        }
        Ok(Some(Self { atoms, cases: list }))
    }
}

pub(super) fn members(atoms: &[Feature], set: Atoms) -> impl Iterator<Item = &Feature> + Clone {
    let numbered = atoms.iter().enumerate();
    numbered.filter_map(move |(number, atom)| (set >> number & 1 == 1).then_some(atom))
}

/// The sets of atoms that a word may have. One that has ab also has a, so a set must hold every atom
/// that is a subsequence of one of its members.
fn possible_valuations(atoms: &[Feature]) -> Vec<Atoms> {
    let within = |atom: &Feature| -> Atoms {
        let is_within = |part: &Feature| {
            (part.as_subsequence()).is_some_and(|part| is_subsequence(part, atom.letters()))
        };
        atoms
            .iter()
            .positions(is_within)
            .map(|part| 1 << part)
            .sum()
    };
    let implied = atoms.iter().map(within).collect_vec();
    let is_possible = |&set: &Atoms| {
        (0..atoms.len()).all(|atom| set >> atom & 1 == 0 || implied[atom] & !set == 0)
    };
    (0..1 << atoms.len()).filter(is_possible).collect()
}

/// The case with the fewest interleavings that covers some of `left`, all with one verdict.
fn cheapest_case(
    atoms: &[Feature],
    table: &[bool],
    left: &[Atoms],
    meter: &mut Meter,
) -> Result<(AtomCase, bool)> {
    meter.work([left.len(), 4])?;
    // For each verdict, the atoms that some valuation with it lacks.
    let (mut lacked, mut is_met) = ([0; 2], [false; 2]);
    for &present in left {
        lacked[usize::from(table[present])] |= !present & (table.len() - 1);
        is_met[usize::from(table[present])] = true;
    }
    if is_met[0] != is_met[1] {
        return Ok((AtomCase::HasAll(0), is_met[1]));
    }
    if lacked[0] != lacked[1] {
        let atom = 1 << (lacked[0] ^ lacked[1]).trailing_zeros();
        return Ok((AtomCase::Lacks(atom), lacked[1] & atom != 0));
    }
    meter.work([table.len(), atoms.len()])?;
    // Bit v of `above[set]` tells whether some valuation in `left` contains the set and has the
    // verdict v. The sets with just one bit are the cases that may be taken.
    let mut above = vec![0u8; table.len()];
    (left.iter()).for_each(|&present| above[present] = 1 << u8::from(table[present]));
    for atom in 0..atoms.len() {
        for pair in above.chunks_exact_mut(2 << atom) {
            let (without, with) = pair.split_at_mut(1 << atom);
            without
                .iter_mut()
                .zip(with)
                .for_each(|(own, more)| *own |= *more);
        }
    }
    let is_pure = |set: Atoms| matches!(above[set], 1 | 2);
    let is_least = |&set: &Atoms| {
        is_pure(set)
            && (0..atoms.len()).all(|atom| set >> atom & 1 == 0 || !is_pure(set ^ 1 << atom))
    };
    let costs = (0..table.len())
        .filter(is_least)
        .map(|set| (shuffles(members(atoms, set)), set));
    let (_, set) = costs
        .min_by(|x, y| x.0.total_cmp(&y.0))
        .expect("a maximal valuation is such a set");
    Ok((AtomCase::HasAll(set), above[set] == 2))
}

/// The logarithm of the number of ways to shuffle the atoms' letters.
fn shuffles<'a>(atoms: impl Iterator<Item = &'a Feature>) -> f64 {
    let places = atoms.flat_map(|atom| 1..=atom.letters().len());
    (1..)
        .zip(places)
        .map(|(all, own)| (f64::from(all) / own as f64).ln())
        .sum()
}
