//! The prediction for one item, as a row of a table or a line of JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::explanation::Explanation;
use super::score::Score;
use crate::{Alphabet, Dataset, Items, Letter};

/// The verdict on one item. It serialises to a line of the `predict` command's JSON.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prediction<'a> {
    /// The name of its class.
    pub class: &'a str,
    /// The model's classes, unless they are FALSE and TRUE.
    pub class_names: Option<&'a [String]>,
    /// Its part of [`Predictions::scores`](crate::Predictions::scores).
    pub scores: &'a [Score],
    /// The probability of each class, if those were asked for.
    pub probabilities: &'a [f64],
    /// Its score in parts, if that was asked for.
    pub explanation: Option<&'a Explanation>,
    /// The data set that it is in.
    pub dataset: &'a Dataset,
    /// Its position there.
    pub position: usize,
}

impl Prediction<'_> {
    /// A score for each named class: of two, the first has minus the second's. For FALSE and TRUE
    /// there is just the one score.
    pub fn scores_by_class(&self) -> impl Iterator<Item = Score> {
        let opposite = match (self.class_names, self.scores) {
            (Some(_), [only]) => Some(only.opposite()),
            _ => None,
        };
        opposite.into_iter().chain(self.scores.iter().cloned())
    }

    /// A probability for each named class. For FALSE and TRUE there is just that of TRUE.
    fn shown_probabilities(&self) -> &[f64] {
        match (self.class_names, self.probabilities) {
            (None, [_, of_true @ ..]) => of_true,
            (_, all) => all,
        }
    }

    /// The names of its [cells](Self::cells), which a list needs if it has class names, ids or
    /// probabilities.
    pub fn heading(&self) -> Vec<String> {
        let item = if self.dataset.words().is_some() {
            "word"
        } else {
            "tree"
        };
        let mut heading = vec![item.to_owned(), "label".into()];
        for (name, is_absent) in [
            ("score", self.scores.is_empty()),
            ("probability", self.probabilities.is_empty()),
        ] {
            match self.class_names {
                _ if is_absent => {}
                Some(all) => heading.extend(all.iter().map(|class| format!("{name} {class}"))),
                None => heading.push(name.into()),
            }
        }
        heading.extend(self.dataset.has_ids().then(|| "id".into()));
        heading
    }

    /// Its row for a [`ListWriter`](crate::ListWriter): the item, its class, any scores and
    /// probabilities, and any id. A probability has six significant digits.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let Self {
            dataset,
            position,
            class,
            ..
        } = *self;
        let rounded = |p: &f64| Score::Float(format!("{p:.5e}").parse().unwrap_or(*p));
        let probabilities = self.shown_probabilities().iter().map(rounded);
        let numbers = self.scores_by_class().chain(probabilities);
        let id = (dataset.has_ids()).then(|| dataset.id(position).unwrap_or_default().into());
        [dataset.text(position), class.into()]
            .into_iter()
            .chain(numbers.map(|number| number.to_string().into()))
            .chain(id)
    }
}

/// A word as a list of letters. It is written a letter at a time, since it may be a chromosome.
struct LetterNames<'a>(&'a Alphabet, &'a [Letter]);

impl Serialize for LetterNames<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(alphabet, word) = self;
        serializer.collect_seq(word.iter().map(|&letter| alphabet.name(letter)))
    }
}

impl Serialize for Prediction<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        if let Some(id) = self.dataset.id(self.position) {
            map.serialize_entry("id", id)?;
        }
        match self.dataset.items() {
            Items::Words(words) => map.serialize_entry(
                "word",
                &LetterNames(words.alphabet(), words.get(self.position)),
            ),
            Items::Trees(trees) => map.serialize_entry("tree", &trees[self.position].to_string()),
        }?;
        if let Some(names) = self.class_names {
            let scores = names.iter().zip(self.scores_by_class());
            map.serialize_entry("class", self.class)?;
            map.serialize_entry("scores", &scores.collect::<BTreeMap<_, _>>())?;
        } else {
            map.serialize_entry("accepted", &(self.class == "TRUE"))?;
            map.serialize_entry("score", &self.scores.first())?;
        }
        match (self.class_names, self.shown_probabilities()) {
            (_, []) => {}
            (None, [of_true, ..]) => map.serialize_entry("probability", of_true)?,
            (Some(names), all) => {
                let by_class: BTreeMap<_, _> = names.iter().zip(all).collect();
                map.serialize_entry("probabilities", &by_class)?;
            }
        }
        if let Some(explanation) = self.explanation {
            map.serialize_entry("explanation", explanation)?;
        }
        map.end()
    }
}
