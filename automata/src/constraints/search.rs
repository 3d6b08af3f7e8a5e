//! Finding constraints that a language L obeys, one counterexample at a time.
//!
//! Take a shortest word w that the constraints so far accept and L rejects. A new constraint must
//! hold of every word of L, and fail on w. It does one of two things:
//!
//! - It **forbids** a piece of w that no word of L has. There always is one, since w anchored at
//!   both ends is a piece.
//! - It **requires** one of some pieces that w lacks.
//!
//! Forbidding is easier to read, so it is chosen unless the required pieces are smaller by two.
//! That can go astray: to forbid one long factor, it may require one of dozens of short pieces, again
//! and again. So a second search, if the first fails, takes only short lists of required pieces.
//!
//! # Theorem
//! If some constraints with pieces of size up to k define L, then the first search ends with constraints
//! that define L. For w breaks one of the former. If that forbids, the least forbidden piece of w has
//! size up to k. If it requires, every word of L has a piece of size up to k that w lacks, and such
//! pieces are chosen unless a forbidden piece has size up to k + 1. So each new constraint implies
//! one of size up to k + 1 that the earlier ones did not, and there are finitely many of those.
//!
//! For other languages it would not end, so it is bounded by the constants below.

use linsep_base::{Result, catch_limit};

use super::absent::Absence;
use super::constraint::{Constraint, intersection};
use super::piece::size;
use super::redundancy::needed;
use super::required::required_pieces;
use crate::classes::{self, Class};
use crate::{Anchors, Dfa, Error, Feature, Letter, Meter, MinimalDfa};

/// The most constraints that are collected.
const MOST_CONSTRAINTS: usize = 500;
/// The largest piece that is sought in a language that no constraints can define.
const SMALL_PIECE: usize = 5;
/// The search goes on past this many words that no piece of the sizes sought excludes.
const MOST_OVERSIZED: usize = 20;
/// Of constraints that do not define the language, only so many of the shortest are kept.
const MOST_INEXACT: usize = 12;
/// In the second search, a list of required pieces is at most this long.
const SHORT_LIST: usize = 8;

struct ConstraintSearch<'a> {
    language: &'a MinimalDfa,
    /// The largest size of piece that is sought.
    largest: usize,
    /// The greatest [length](Constraint::length) of a constraint that requires.
    longest_list: usize,
    found: Vec<Constraint>,
}

/// Constraints that every word of a language obeys.
pub struct SearchResult {
    pub constraints: Vec<Constraint>,
    /// Whether they define the language.
    pub is_exact: bool,
    /// The limit that ended the search, if one did.
    pub limit: Option<Error>,
}

/// A third of the budget is for each search, and the rest for dropping the needless constraints.
pub fn search(language: &MinimalDfa, meter: &mut Meter) -> Result<SearchResult> {
    let mut search = ConstraintSearch {
        language,
        largest: largest_piece(language, meter)?,
        longest_list: usize::MAX,
        found: Vec::new(),
    };
    let mut outcome = Ok(false);
    // The first search is of use only if it can be exact.
    if search.largest > SMALL_PIECE {
        outcome = catch_limit(search.run(&mut meter.share(3)))?;
    }
    if outcome != Ok(true) {
        search.longest_list = SHORT_LIST;
        search.found.clear();
        let second = catch_limit(search.run(&mut meter.share(2)))?;
        // If neither is exact, a limit on either may be why.
        outcome = second.and_then(|is_exact| if is_exact { Ok(true) } else { outcome });
    }
    let is_exact = outcome == Ok(true);
    let mut found = search.found;
    found.retain(|one| is_exact || one.width() <= search.largest);
    found = needed(found, &Dfa::constant(language.alphabet(), true), meter)?;
    if !is_exact {
        found.truncate(MOST_INEXACT);
    }
    Ok(SearchResult {
        constraints: found,
        is_exact,
        limit: outcome.err(),
    })
}

/// Boolean combinations of pieces are the languages of dot-depth one, so no constraints define any
/// other, and small pieces will do. For a language of dot-depth one the bound is a guess, with room for
/// a path through every state.
fn largest_piece(language: &MinimalDfa, meter: &mut Meter) -> Result<usize> {
    let class = Class::named("DD1").expect("it is in the catalogue");
    let context = meter.context().clone().with_budget(meter.share(8).left());
    let (_, verdict) = &classes::classify(language, &[class], &context)?.verdicts[0];
    Ok(match verdict.is_member() {
        Some(false) => SMALL_PIECE,
        _ => language.state_count() + SMALL_PIECE,
    })
}

impl ConstraintSearch<'_> {
    /// Adds constraints, and says whether they came to define the language.
    fn run(&mut self, meter: &mut Meter) -> Result<bool> {
        let alphabet = self.language.alphabet();
        let mut wrongly_accepted = self.language.complement();
        let mut oversized = 0;
        while let Some(word) = wrongly_accepted.shortest_accepted() {
            if self.found.len() == MOST_CONSTRAINTS || oversized == MOST_OVERSIZED {
                return Ok(false);
            }
            let constraint = self.excluding(&word, meter)?;
            let obeying = constraint.to_dfa(alphabet, meter)?;
            wrongly_accepted = intersection(&wrongly_accepted, &obeying, meter)?;
            oversized += usize::from(constraint.width() > self.largest);
            self.found.push(constraint);
        }
        Ok(true)
    }

    /// A constraint that the language obeys, and that `word`, which is not in it, breaks.
    fn excluding(&self, word: &[Letter], meter: &mut Meter) -> Result<Constraint> {
        let absence = Absence::from_language(self.language);
        let (start, end) = (true, true);
        let piece = (absence.least_piece_of(word, self.largest, meter)?)
            .unwrap_or_else(|| Feature::new(Anchors { start, end }, [word]));
        let largest_required = match word {
            // Naming the letters of which a word needs one says more than forbidding ε.
            [] => 1,
            _ => size(&piece).saturating_sub(2).min(self.largest),
        };
        let most = self.longest_list;
        let groups = required_pieces(self.language, word, largest_required, most, meter)?;
        if let Some(required) = groups.map(Constraint::Required)
            && (required.groups().len() == 1 || required.length() <= most)
        {
            return Ok(required);
        }
        let piece = absence.with_more_gaps(piece, meter)?;
        (absence.with_more_letters(piece, meter)).map(Constraint::Forbidden)
    }
}
