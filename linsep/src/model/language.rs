//! A language as a model: TRUE for its words, and FALSE for the others.

use linsep_automata::format::Format;
use linsep_learner::Hyperplane;

use super::body::{Body, Header, ToExplain, no_explanation};
use super::letters::ModelLetters;
use super::plane;
use crate::{Context, Error, Items, Language, Predictions, Result, Score, ScoreParts};

impl Body for Language {
    fn predict(
        &self,
        letters: &ModelLetters,
        items: &Items,
        wants_scores: bool,
        context: &Context,
    ) -> Result<Predictions> {
        if let Some(plane) = self.as_hyperplane() {
            if !wants_scores {
                return plane::verdicts(plane, letters, items, context);
            }
            let scores = letters.map_words(items, context, |word| Ok(plane.score(word)))?;
            return Ok(Predictions::of_scores(scores, 1, Score::Exact));
        }
        // If an automaton is needed, this builds it once, before each thread would.
        self.accepts_word(&[], context)?;
        let verdicts =
            letters.map_words(items, context, |word| self.accepts_word(word, context))?;
        Ok(Predictions::of_verdicts(verdicts))
    }

    fn expect_explanations(&self, _: &ModelLetters) -> Result<()> {
        match self.as_hyperplane() {
            Some(_) => Ok(()),
            None => Err(no_explanation("a language without weights")),
        }
    }

    fn explain(
        &self,
        letters: &ModelLetters,
        wanted: ToExplain,
        context: &Context,
    ) -> Result<Vec<ScoreParts>> {
        self.expect_explanations(letters)?;
        plane::explain(
            self.as_hyperplane().map_or(&[], std::slice::from_ref),
            letters,
            wanted,
            context,
        )
    }

    fn to_json(&self, header: Header) -> Result<String> {
        if let Some(plane) = self.as_hyperplane() {
            return Ok(plane.to_json_with(header.calibration));
        }
        let mut bytes = Vec::new();
        self.write(Format::Json, &mut bytes, &Context::default())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn hyperplane(&self, _: &ModelLetters, _: &Context) -> Result<Hyperplane> {
        let plane = self.as_hyperplane().cloned();
        plane.ok_or_else(|| Error::new("this language has no weights"))
    }

    fn as_language(&self) -> Option<&Language> {
        Some(self)
    }
}
