//! The sparse learner's model of named classes.

use itertools::Itertools;
use linsep_learner::Hyperplane;
use serde_json::value::RawValue;

use super::body::{Body, Header, ToExplain};
use super::file::{ModelFile, ModelKind, required};
use super::letters::ModelLetters;
use super::plane;
use crate::{Context, Error, Items, Letter, Predictions, Result, Score, ScoreParts};

/// Hyperplanes over the same letters. Two classes have one, which accepts the second. More have one
/// for each class, and the greatest score wins.
#[derive(Debug)]
pub(crate) struct Rules(pub Vec<Hyperplane>);

impl Rules {
    pub fn from_file(file: ModelFile) -> Result<Self> {
        required(file.classes.as_ref(), "classes")?;
        let wanted = file.scores_per_item()?;
        let plane = |(rule, number): (Box<RawValue>, usize)| {
            Hyperplane::from_json(rule.get()).map_err(|mut error| {
                // The span is within the rule, and not within the file.
                error.span = None;
                error.during(format!("entry {number} of \"rules\""))
            })
        };
        let rules = required(file.rules, "rules")?.into_iter();
        let planes: Vec<_> = rules.zip(1..).map(plane).try_collect()?;
        let have_same_letters = planes
            .iter()
            .map(|plane| (plane.alphabet(), plane.spelling()))
            .all_equal();
        if planes.len() != wanted || !have_same_letters {
            let cause = format!("\"rules\" needs {wanted}, over the same letters");
            return Err(Error::new(cause));
        }
        Ok(Self(planes))
    }

    pub fn letters(&self) -> ModelLetters {
        ModelLetters {
            alphabet: self.0[0].alphabet().clone(),
            spelling: self.0[0].spelling(),
        }
    }
}

impl Body for Rules {
    fn predict(
        &self,
        letters: &ModelLetters,
        items: &Items,
        wants_scores: bool,
        context: &Context,
    ) -> Result<Predictions> {
        if let ([only], false) = (&self.0[..], wants_scores) {
            return plane::verdicts(only, letters, items, context);
        }
        let scores_of =
            |word: &[Letter]| Ok(self.0.iter().map(|plane| plane.score(word)).collect_vec());
        let rows = letters.map_words(items, context, scores_of)?;
        let scores = rows.into_iter().flatten().collect();
        Ok(Predictions::of_scores(scores, self.0.len(), Score::Exact))
    }

    fn expect_explanations(&self, _: &ModelLetters) -> Result<()> {
        Ok(())
    }

    fn explain(
        &self,
        letters: &ModelLetters,
        wanted: ToExplain,
        context: &Context,
    ) -> Result<Vec<ScoreParts>> {
        plane::explain(&self.0, letters, wanted, context)
    }

    fn to_json(&self, header: Header) -> Result<String> {
        let rule = |plane: &Hyperplane| {
            RawValue::from_string(plane.to_json()).expect("a hyperplane's file is JSON")
        };
        let mut file = ModelFile::<()>::new(ModelKind::Rules, header);
        file.rules = Some(self.0.iter().map(rule).collect());
        file.into_json()
    }

    fn hyperplane(&self, _: &ModelLetters, _: &Context) -> Result<Hyperplane> {
        Ok(self.0[0].clone())
    }
}
