//! A local search for a short list of "has" cases, guided by counterexamples.
//!
//! The search keeps a list, and a sample of words of the two languages. Both start empty.
//!
//! - While the list misjudges a word w of the sample, it makes a *move*. It drops the cases that do
//!   least good. Just before the case that decides w it inserts a subsequence of w, which is chosen to
//!   put many words right and few wrong. Then each word that is still misjudged gains weight, so that
//!   later moves attend to it.
//! - When the list is right on the sample, it is checked on the whole languages. The words that it
//!   misjudges join the sample. So do longer words above them, which rule out more cases.
//! - A list that passes the check is kept, and the search goes on with room for one case less.
//!
//! `draft` holds the list and `sample` the words. `best_case` chooses the subsequence. The check is in
//! `counterexamples`, with `prefixes` and `language`.

mod best_case;
mod counterexamples;
mod draft;
mod language;
mod prefixes;
mod sample;

use linsep_base::Result;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use self::best_case::best_subsequence;
use self::counterexamples::misjudged;
use self::draft::Draft;
use self::language::Language;
use super::list::{Case, DecisionList};
use crate::{Letter, Meter, MinimalDfa, Word};

/// How readily a move gives up words that the list has right.
#[derive(Clone, Copy)]
struct Tuning {
    /// A word that a new case puts wrong counts this many times. It stands for others that the sample
    /// lacks.
    caution: i64,
    /// The percentage by which a move raises the weights of the misjudged words.
    growth: u32,
}

/// A first list is found soonest if what is right stays right.
const FOR_A_FIRST_LIST: Tuning = Tuning {
    caution: 6,
    growth: 0,
};
/// A shorter list needs larger changes.
const FOR_A_SHORTER_LIST: Tuning = Tuning {
    caution: 2,
    growth: 10,
};

pub(super) struct LocalSearch<'a> {
    languages: [Language<'a>; 2],
    draft: Draft,
    /// The cases that the list may have.
    room: usize,
    tuning: Tuning,
    /// The place of the case that the last move inserted. The next move leaves it.
    newest: Option<usize>,
    rng: Xoshiro256PlusPlus,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(
        accepted: &'a MinimalDfa,
        rejected: &'a MinimalDfa,
        meter: &mut Meter,
    ) -> Result<Self> {
        Ok(Self {
            languages: [
                Language::new(accepted, true, meter)?,
                Language::new(rejected, false, meter)?,
            ],
            draft: Draft::new(accepted.alphabet().len()),
            room: usize::MAX,
            tuning: FOR_A_FIRST_LIST,
            newest: None,
            // The seed is fixed, so that answers repeat.
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        })
    }

    /// Makes one move or one check. Returns the list if it is right on both languages.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<Option<DecisionList>> {
        if self.draft.wrong().is_clear() {
            self.newest = None;
            self.drop_cases(self.room, meter)?;
        }
        if self.draft.wrong().is_clear() {
            return self.check(meter);
        }
        self.drop_cases(self.room.saturating_sub(1), meter)?;
        if let Some(word) = self.draft.wrong().ones().choose(&mut self.rng) {
            self.put_right(word, meter)?;
            self.draft.raise_wrong(self.tuning.growth);
        }
        Ok(None)
    }

    /// Drops the cases that do no good, and then those that do least, until at most `most` are left.
    fn drop_cases(&mut self, most: usize, meter: &mut Meter) -> Result<()> {
        loop {
            let losses = self.draft.losses(meter)?.into_iter().zip(0..);
            match losses
                .filter(|&(_, place)| Some(place) != self.newest)
                .min()
            {
                Some((loss, place)) if loss <= 0 || self.draft.cases.len() > most => {
                    self.draft.remove(place, meter)?;
                    self.newest = self.newest.map(|it| it - usize::from(it > place));
                }
                _ => return Ok(()),
            }
        }
    }

    /// Inserts a case that gives the word with this number its verdict.
    fn put_right(&mut self, word: usize, meter: &mut Meter) -> Result<()> {
        let (draft, sample) = (&self.draft, &self.draft.sample);
        let (place, accepts) = (draft.place_deciding(word), sample.accepted[word]);
        let at_stake = draft.at_stake(place, accepts, meter)?;
        let word = best_subsequence(
            &sample.words[word],
            at_stake,
            self.tuning.caution,
            sample,
            &mut self.rng,
            meter,
        )?;
        self.newest = Some(place);
        self.draft.insert(place, Case::has(word, accepts), meter)
    }

    fn check(&mut self, meter: &mut Meter) -> Result<Option<DecisionList>> {
        let alphabet = self.languages[0].dfa.alphabet();
        let cases = [&self.draft.cases[..], &[Case::has(Word::new(), false)]].concat();
        let list = DecisionList::of_cases(alphabet, &cases);
        let mut words = Vec::new();
        for language in &self.languages {
            let is_wrong = |word: &[Letter], meter: &mut Meter| {
                meter.work([word.len(), cases.len()])?;
                Ok(list.accepts(word) != language.verdict)
            };
            for word in misjudged(language, &cases, meter)? {
                let longer = language.lengthened(&word, is_wrong, &mut self.rng, meter)?;
                words.extend((longer != word).then_some((longer, language.verdict)));
                words.push((word, language.verdict));
            }
        }
        if words.is_empty() {
            self.room = self.draft.cases.len().saturating_sub(1);
            self.tuning = FOR_A_SHORTER_LIST;
            return Ok(Some(list));
        }
        self.draft.add_words(words, meter).map(|()| None)
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::decision_list::random::separable_pair;
    use crate::{Context, Regex};

    /// The sizes of the lists that the search finds in `steps`, each of which must be right.
    fn sizes([first, second]: &[MinimalDfa; 2], steps: u64) -> Vec<usize> {
        let (context, meter) = (&Context::default(), &mut Meter::new(steps));
        let mut search = LocalSearch::new(first, second, meter).unwrap();
        let mut sizes = Vec::new();
        while sizes.last().is_none_or(|&size| size > 1)
            && let Ok(list) = search.advance(meter)
        {
            let Some(list) = list else { continue };
            let accepted = list.formula().to_dfa(context).unwrap();
            assert_eq!(first.word_outside(&accepted, context), Ok(None));
            assert_eq!(
                second.word_outside(&accepted.complement(), context),
                Ok(None)
            );
            sizes.push(list.size().0);
        }
        sizes
    }

    #[test]
    fn each_list_separates_the_languages_and_is_shorter_than_the_last() {
        let rng = &mut ChaCha8Rng::seed_from_u64(2);
        let (mut solved, mut shortened) = (0, 0);
        for _ in 0..200 {
            let sizes = sizes(&separable_pair(rng), 500_000);
            assert!(sizes.is_sorted_by(|x, y| x > y), "{sizes:?}");
            solved += usize::from(!sizes.is_empty());
            shortened += usize::from(sizes.len() > 1);
        }
        assert!(solved > 180 && shortened > 3, "{solved} {shortened}");
    }

    #[test]
    fn words_may_be_longer_than_a_block() {
        let pair = ["a{70}bc(aa)*", "a{70}cb(aa)*a"].map(|text| {
            let regex = Regex::parse(text, None).unwrap();
            regex.to_dfa(&Context::default()).unwrap().minimize()
        });
        assert_eq!(sizes(&pair, 5_000_000).last(), Some(&1));
    }
}
