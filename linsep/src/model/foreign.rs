//! The letters of some words that a model lacks.

use std::collections::BTreeSet;

use linsep_automata::Foreign;

use super::definition::Model;
use crate::kernel::LetterIds;
use crate::{Alphabet, Dataset, Explain, Letter, Message, show};

/// The letters of a data set that are outside a model's alphabet. It explains what the model does
/// with them.
///
/// ```
/// use linsep::{Dataset, Language, Model, Spelling};
///
/// let model = Model::from("pt:ab".parse::<Language>()?);
/// let words = Dataset::from_strings(["azb", "ab"], Spelling::Graphemes);
/// let foreign = model.foreign_letters(&words).unwrap();
/// assert_eq!((foreign.words, foreign.letters.contains("z")), (1, true));
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ForeignLetters {
    /// The number of words that have one.
    pub words: usize,
    /// Their names.
    pub letters: BTreeSet<String>,
    dataset_names: Vec<String>,
    model: Model,
}

impl Model {
    /// The letters of `dataset` that it lacks, if there are any. Linear in the words.
    pub fn foreign_letters(&self, dataset: &Dataset) -> Option<ForeignLetters> {
        let words = dataset.words()?;
        let (letters, ids) = LetterIds::renumbering(words.alphabet(), self.alphabet(), &[]);
        let is_foreign = |letter: &Letter| ids[letter.index()] as usize >= self.alphabet().len();
        let has_foreign = |word: &&[Letter]| word.iter().any(is_foreign);
        (!letters.is_empty()).then(|| ForeignLetters {
            words: words.iter().filter(has_foreign).count(),
            letters: letters.into_iter().collect(),
            dataset_names: vec![dataset.name().into()],
            model: self.clone(),
        })
    }
}

impl ForeignLetters {
    /// Those of two batches, of which `other` is the later and may be from the next file.
    pub(super) fn merged(mut self, other: Self) -> Self {
        if self.dataset_names.last() != other.dataset_names.last() {
            self.dataset_names.extend(other.dataset_names);
        }
        self.words += other.words;
        self.letters.extend(other.letters);
        self
    }

    fn treatment(&self) -> &'static str {
        let body = &self.model.body;
        if let Some(language) = body.as_language()
            && language.foreign() == Foreign::Rejects
        {
            return "such words are rejected";
        }
        if let Some(params) = body.kernel().map(|kernel| kernel.params()) {
            let unknown = params.unknown.as_deref().unwrap_or_default();
            if params.alphabet.is_none() && !self.letters.iter().all(|name| unknown.contains(name))
            {
                return "the kernel takes them as new letters";
            }
        }
        "such letters match nothing"
    }
}

impl Explain for ForeignLetters {
    fn explain(&self) -> Message {
        let (name, treatment) = (self.dataset_names.join(", "), self.treatment());
        let words = show::count(self.words, "word");
        let letters = show::alphabet(&Alphabet::new(&self.letters));
        format!("{name}: {words} with letters outside the alphabet, namely {letters}; {treatment}")
            .into()
    }
}
