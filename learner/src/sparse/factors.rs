//! A walk over the trie of all the factors of some words, anchored and repeated ones too.

use linsep_automata::{Anchors, Letter};

use super::constants::{MAX_LENGTH, MAX_TIMES};
use super::pattern::Pattern;

/// The words end to end, each between two marks.
pub(super) struct Text {
    symbols: Vec<Letter>,
    /// Every place, in order.
    places: Vec<Place>,
    /// The mark before a word. The one after it is the next number.
    start: Letter,
}

/// Where an occurrence of a factor ends.
#[derive(Clone, Copy, Default)]
struct Place {
    row: u32,
    next: u32,
}

/// A factor with its occurrences.
pub(super) struct Node<'a> {
    pub letters: &'a [Letter],
    anchors: Anchors,
    places: &'a [Place],
}

impl Node<'_> {
    /// For each occurrence, its row and how many came before it there, if fewer than [`MAX_TIMES`].
    pub fn occurrences(&self) -> impl Iterator<Item = (usize, usize)> {
        let (mut last, mut earlier) = (u32::MAX, 0);
        self.places.iter().filter_map(move |place| {
            earlier = if place.row == last { earlier + 1 } else { 0 };
            last = place.row;
            (earlier < MAX_TIMES).then_some((place.row as usize, earlier))
        })
    }

    pub fn pattern(&self, times: usize) -> Pattern {
        Pattern::factor(self.letters, self.anchors, times as u32)
    }
}

impl Text {
    /// The bytes that a text and a walk take for each letter, at most.
    pub const BYTES_PER_LETTER: usize = 4 + 3 * size_of::<Place>();

    pub fn new<'a>(words: impl Iterator<Item = &'a [Letter]>, letters: usize) -> Self {
        let [start, end] = [0, 1].map(|mark| Letter(letters as u32 + mark));
        let (mut symbols, mut places) = (Vec::new(), Vec::new());
        for (row, word) in (0..).zip(words) {
            let first = symbols.len() as u32;
            places.extend((first..=first + word.len() as u32).map(|next| Place { row, next }));
            symbols.push(start);
            symbols.extend(word);
            symbols.push(end);
        }
        Self {
            symbols,
            places,
            start,
        }
    }

    /// Calls `visit` on the factors with at least `least` occurrences, each after its prefixes. It
    /// says whether to go on to the longer ones. Returns the occurrences visited.
    pub fn walk(&self, least: usize, visit: &mut dyn FnMut(&Node) -> bool) -> usize {
        let counts = vec![0; self.start.index() + 2];
        let mut walk = Walk {
            text: self,
            least,
            visit,
            path: Vec::new(),
            counts,
            steps: 0,
        };
        let all = self.places.len();
        walk.extend(&mut self.places.clone(), &mut vec![Place::default(); all]);
        walk.steps
    }
}

struct Walk<'a> {
    text: &'a Text,
    least: usize,
    visit: &'a mut dyn FnMut(&Node) -> bool,
    /// The symbols of the current factor.
    path: Vec<Letter>,
    /// By symbol. All are zero between two sorts.
    counts: Vec<u32>,
    steps: usize,
}

impl Walk<'_> {
    /// Sorts `places` by their next symbol into `sorted`, and visits each run.
    fn extend(&mut self, places: &mut [Place], sorted: &mut [Place]) {
        let Text { symbols, start, .. } = self.text;
        self.steps += places.len();
        let mut runs = Vec::new();
        for place in &*places {
            let symbol = symbols[place.next as usize];
            if self.counts[symbol.index()] == 0 {
                runs.push(symbol);
            }
            self.counts[symbol.index()] += 1;
        }
        let mut total = 0;
        for symbol in &runs {
            total += std::mem::replace(&mut self.counts[symbol.index()], total);
        }
        for &Place { row, next } in &*places {
            let at = &mut self.counts[symbols[next as usize].index()];
            sorted[*at as usize] = Place {
                row,
                next: next + 1,
            };
            *at += 1;
        }
        let end = |symbol: Letter| (symbol, std::mem::take(&mut self.counts[symbol.index()]));
        let runs: Vec<_> = runs.into_iter().map(end).collect();

        let mut from = 0;
        for (symbol, end) in runs {
            let run = std::mem::replace(&mut from, end as usize)..end as usize;
            if run.len() < self.least {
                continue;
            }
            self.path.push(symbol);
            let anchors = Anchors {
                start: self.path[0] == *start,
                end: symbol > *start,
            };
            let letters = usize::from(anchors.start)..self.path.len() - usize::from(anchors.end);
            let (letters, own) = (&self.path[letters], &mut sorted[run.clone()]);
            let goes_on = letters.is_empty()
                || (self.visit)(&Node {
                    letters,
                    anchors,
                    places: own,
                });
            if goes_on && !anchors.end && letters.len() < MAX_LENGTH {
                self.extend(own, &mut places[run]);
            }
            self.path.pop();
        }
    }
}
