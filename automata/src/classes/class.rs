//! The classes as values, and their inclusions.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;

use super::Law;
use super::definition::{Definition, LISTED, PLAIN};
use crate::Error;

const UNTIERED: u8 = LISTED.len() as u8;
pub(super) const COUNT: usize = (2 * UNTIERED - PLAIN) as usize;

/// One of the 53 classes of regular languages that [`classify`](super::classify) knows.
///
/// ```
/// use linsep_automata::classes::Class;
/// let [sl, tsl, sf] = ["SL", "tsl", "star-free"].map(|name| Class::named(name).unwrap());
/// assert_eq!(tsl.title(), "tier-based strictly local");
/// assert!(sl.is_within(tsl) && tsl.is_within(sf) && !tsl.is_within(sl));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class(u8);

/// For each class, the bits of those that include it, its own among them.
static ABOVE: LazyLock<[u64; COUNT]> = LazyLock::new(|| {
    let mut above = [0; COUNT];
    for class in Class::all() {
        let within = class
            .definition()
            .within
            .iter()
            .map(|&definition| Class::of(definition));
        let within = within.map(|other| {
            if class.is_tier_based() {
                other.tier_based()
            } else {
                other
            }
        });
        above[class.index()] = within
            .fold(class.bit() | class.tier_based().bit(), |bits, other| {
                bits | other.bit()
            });
    }
    for (middle, low) in (0..COUNT).cartesian_product(0..COUNT) {
        if above[low] >> middle & 1 == 1 {
            above[low] |= above[middle];
        }
    }
    above
});

static BELOW: LazyLock<[u64; COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|high| {
        Class::all()
            .filter(|low| low.above() >> high & 1 == 1)
            .map(Class::bit)
            .sum()
    })
});

static NAMES: LazyLock<[String; COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let class = Class(index as u8);
        class.prefixed("T", class.definition().name)
    })
});

impl Class {
    /// Every class: those that ignore adjacency, then the local ones, then their tier versions.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..COUNT as u8).map(Self)
    }

    /// The class with this name, title or other usual name, in any letter case. A hyphen, an
    /// underscore and a space are the same. O(1).
    pub fn named(name: &str) -> Option<Self> {
        let wanted = plain(name);
        let by_name = Self::all().find(|class| class.name().eq_ignore_ascii_case(&wanted));
        by_name.or_else(|| {
            Self::all().find(|class| class.spellings().any(|known| plain(&known) == wanted))
        })
    }

    /// The short name, such as `TSL`. O(1).
    pub fn name(self) -> &'static str {
        &NAMES[self.index()]
    }

    /// The name in full words, as an adjective. O(1).
    pub fn title(self) -> String {
        self.prefixed("tier-based ", self.definition().title)
    }

    /// What its languages are, in a sentence. For a tier version, this holds of what is left of
    /// words without their neutral letters. O(1).
    pub fn meaning(self) -> &'static str {
        self.definition().meaning
    }

    /// The laws that set it apart from the classes above it. It has none if it is their
    /// intersection. O(1).
    pub fn laws(self) -> &'static [&'static Law] {
        self.definition().laws
    }

    /// Whether it is the tier version of another class. O(1).
    pub fn is_tier_based(self) -> bool {
        self.0 >= UNTIERED
    }

    /// Its tier version, which is itself if neutral letters do not matter to it. O(1).
    pub fn tier_based(self) -> Self {
        if (PLAIN..UNTIERED).contains(&self.0) {
            Self(self.0 + UNTIERED - PLAIN)
        } else {
            self
        }
    }

    /// The class that it is the tier version of, or else itself. O(1).
    pub fn untiered(self) -> Self {
        if self.is_tier_based() {
            Self(self.0 + PLAIN - UNTIERED)
        } else {
            self
        }
    }

    /// Whether every language of this class is in `other`, as each class is in itself. O(1).
    pub fn is_within(self, other: Self) -> bool {
        self.above() & other.bit() != 0
    }

    pub(super) fn of(definition: &Definition) -> Self {
        let place = LISTED
            .iter()
            .position(|&known| std::ptr::eq(known, definition));
        Self(place.expect("every definition is listed") as u8)
    }

    pub(super) fn definition(self) -> &'static Definition {
        LISTED[self.untiered().index()]
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }

    pub(super) fn above(self) -> u64 {
        ABOVE[self.index()]
    }

    pub(super) fn below(self) -> u64 {
        BELOW[self.index()]
    }

    fn prefixed(self, prefix: &str, name: &str) -> String {
        [if self.is_tier_based() { prefix } else { "" }, name].concat()
    }

    fn spellings(self) -> impl Iterator<Item = String> {
        let aliases = self
            .definition()
            .aliases
            .iter()
            .map(move |alias| self.prefixed("T", alias));
        [self.name().into(), self.title()]
            .into_iter()
            .chain(aliases)
    }
}

fn plain(name: &str) -> String {
    name.trim()
        .to_lowercase()
        .replace([' ', '_'], "-")
        .replace('²', "2")
}

/// As [`Class::named`], with an error that lists the names.
impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| {
            let names = |range: std::ops::Range<u8>| range.map(Self).join(", ");
            Error::new(format!("no class is called {name:?}")).with_help(format!(
                "the classes are {}, and with or without a T in front {}",
                names(0..PLAIN),
                names(PLAIN..UNTIERED),
            ))
        })
    }
}

impl Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::super::definition::BY_COST;
    use super::*;

    #[test]
    fn the_lists_of_definitions_agree() {
        let order = BY_COST.map(Class::of);
        assert!(order.iter().all_unique());
        for (place, class) in order.into_iter().enumerate() {
            for required in class
                .definition()
                .requires
                .iter()
                .map(|&other| Class::of(other))
            {
                assert!(
                    order[..place].contains(&required) && class.is_within(required),
                    "{class}"
                );
            }
        }
    }

    #[test]
    fn every_spelling_names_its_own_class() {
        for class in Class::all() {
            assert!(
                class
                    .spellings()
                    .all(|name| Class::named(&name.to_uppercase()) == Some(class)),
                "{class}"
            );
        }
    }
}
