use std::collections::BTreeMap;

use itertools::Itertools;
use linsep_automata::{Anchors, Feature, Word};
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::sparse::factors::Text;

fn word(letters: u32, longest: usize, rng: &mut impl Rng) -> Word {
    let length = rng.random_range(0..=longest);
    (0..length)
        .map(|_| Letter(rng.random_range(0..letters)))
        .collect()
}

fn holders(words: &[Word], feature: &Feature) -> Vec<usize> {
    (words.iter().positions(|word| feature.occurs_in(word))).collect()
}

/// Small alphabets take one way through `fill`, and large ones the other.
#[test]
fn neighbours_are_the_edits_that_occur_with_their_words() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for letters in [1, 2, 3, 12].repeat(10) {
        let words = (0..150).map(|_| word(letters, 12, &mut rng)).collect_vec();
        let index = Index::new(words.iter().map(Vec::as_slice).collect(), letters as usize);
        let part = word(letters, 3, &mut rng);
        let neighbours = |pattern: &Pattern, edits| {
            let mut found = BTreeMap::new();
            index.neighbours(pattern, edits, &mut |edit, rows| {
                let rows = members(rows).collect_vec();
                assert_eq!(rows, holders(&words, &edit.feature()), "{edit:?}");
                if !edit.letters.is_empty() {
                    assert_eq!(rows, members(&index.matches(edit)).collect_vec());
                }
                found.insert(edit.feature(), rows);
            });
            found.retain(|_, rows| !rows.is_empty());
            found.into_keys().collect_vec()
        };
        let mut pattern = Pattern::subsequence(part.clone());
        let cuts = (0..=part.len()).flat_map(|at| [(at, at), (at, part.len().min(at + 1))]);
        let middles = (0..letters)
            .map(|letter| vec![Letter(letter)])
            .chain([vec![]]);
        let edits = cuts.cartesian_product(middles);
        let edits =
            edits.map(|((from, to), middle)| [&part[..from], &middle, &part[to..]].concat());
        let edits = edits.filter(|edit| *edit != part).map(Feature::subsequence);
        let expected = edits.filter(|edit| !holders(&words, edit).is_empty());
        assert_eq!(
            neighbours(&pattern, Edits::Letters),
            expected.sorted().dedup().collect_vec()
        );

        if part.len() > 1 {
            pattern.tight = rng.random_range(0..2 << part.len());
            neighbours(&pattern, Edits::Joints);
        }
    }
}

#[test]
fn the_trie_has_every_factor_with_its_anchors_and_counts() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let words = (0..70).map(|_| word(3, 7, &mut rng)).collect_vec();
    let index = Index::new(words.iter().map(Vec::as_slice).collect(), 3);
    let mut found = BTreeMap::<_, Vec<_>>::new();
    Text::new(words.iter().map(Vec::as_slice), 3).walk(1, &mut |node| {
        for (row, earlier) in node.occurrences() {
            let pattern = node.pattern(earlier + 1);
            assert!(contains(&index.matches(&pattern), row));
            found.entry(pattern.feature()).or_default().push(row);
        }
        true
    });
    for (feature, rows) in &found {
        assert_eq!(*rows, holders(&words, feature));
    }
    for word in &words {
        for [from, to] in (0..=word.len()).array_combinations() {
            let anchors = Anchors {
                start: from == 0,
                end: to == word.len(),
            };
            for anchors in [anchors, Anchors::default()] {
                assert!(found.contains_key(&Feature::new(anchors, [&word[from..to]])));
            }
        }
    }
}
