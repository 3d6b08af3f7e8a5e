//! The examples of a data set that a learner can use.

use itertools::Itertools;

use crate::{
    Alphabet, Context, Dataset, Error, Labels, Message, Result, Setting, Words, message, show,
};

const CONFLICTS_SHOWN: usize = 5;
const PLACES_SHOWN: usize = 10;
/// More classes than this need two examples each on average.
const FEW_CLASSES: usize = 20;
/// What the learners hold for each example before their own work, and for each letter.
const BYTES_PER_EXAMPLE: usize = 100;
const BYTES_PER_LETTER: usize = 8;

/// The examples that have a label, with the settings that every method takes.
pub struct Examples<'a> {
    pub dataset: &'a Dataset,
    /// Where each example is in the data set. Those of unknown label are left out.
    pub positions: Vec<usize>,
    /// The class of each: 1 for TRUE, as all are if none has a label.
    pub classes: Vec<usize>,
    /// The weight of each, or nothing if none were given.
    pub weights: Vec<f64>,
    pub seed: u64,
    pub given_alphabet: Option<&'a Alphabet>,
    is_labelled: bool,
    /// The number of those in the data set that are left out for having no label.
    unlabelled: usize,
}

impl<'a> Examples<'a> {
    pub fn new(
        dataset: &'a Dataset,
        given_alphabet: Option<&'a Alphabet>,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        dataset.refuse_measurements()?;
        if given_alphabet.is_some() && dataset.words().is_none() {
            let cause = message!["these are trees, and ", Setting::Alphabet, " is for words"];
            return Err(Error::new(cause));
        }
        let letters = dataset.words().map_or(0, |words| words.letters().len());
        let bytes = dataset.len() * BYTES_PER_EXAMPLE + letters * BYTES_PER_LETTER;
        context.reserve(bytes, "learning from so many examples")?;
        let class = |position: usize| match dataset.labels() {
            Labels::Classes { of, .. } => Some((position, of[position]? as usize)),
            labels => Some((position, usize::from(labels.truth(position)?))),
        };
        let (mut positions, mut classes): (Vec<_>, Vec<_>) =
            (0..dataset.len()).filter_map(class).unzip();
        let is_labelled = !positions.is_empty();
        if !is_labelled {
            (positions, classes) = (0..dataset.len()).map(|position| (position, 1)).unzip();
        }
        Ok(Self {
            dataset,
            unlabelled: dataset.len() - positions.len(),
            positions,
            classes,
            weights: Vec::new(),
            seed,
            given_alphabet,
            is_labelled,
        })
    }

    /// The same with a weight for each item of the data set. Those of weight 0 are left out.
    pub fn weighted(mut self, weights: &[f64]) -> Result<Self> {
        if weights.len() != self.dataset.len() {
            return Err(Error::new(format!(
                "there are {} but {}",
                show::count(self.dataset.len(), "example"),
                show::count(weights.len(), "weight")
            )));
        }
        if let Some(at) = (weights.iter()).position(|weight| !weight.is_finite() || *weight < 0.0) {
            return Err(Error::new(format!(
                "the weight for {} is {}, and must be finite and not negative",
                self.dataset.place(at),
                weights[at]
            )));
        }
        let sizes = self.class_sizes();
        let kept = self.pairs().filter(|&(at, _)| weights[at] > 0.0);
        (self.positions, self.classes) = kept.unzip();
        self.weights = self.positions.iter().map(|&at| weights[at]).collect();
        if self.is_labelled && self.has_one_class() {
            return Err(Error::new(
                "examples of two classes must have a weight above zero",
            ));
        }
        let mut before_and_after = sizes.into_iter().zip(self.class_sizes());
        if let Some(class) = before_and_after.position(|(before, after)| before > 0 && after == 0) {
            let name = show::clipped(&self.names()[class]);
            let cause = format!("every example of the class {name} has the weight 0");
            return Err(Error::new(cause).with_help("leave those examples out"));
        }
        Ok(self)
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// The position in the data set and the class of each.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.positions
            .iter()
            .copied()
            .zip(self.classes.iter().copied())
    }

    /// The names of the classes, unless they are FALSE and TRUE.
    pub fn class_names(&self) -> Option<Vec<String>> {
        match self.dataset.labels() {
            Labels::Classes { names, .. } => Some(names.clone()),
            _ => None,
        }
    }

    /// The names of the classes.
    pub fn names(&self) -> Vec<String> {
        self.class_names()
            .unwrap_or_else(|| vec!["FALSE".into(), "TRUE".into()])
    }

    pub fn has_class_names(&self) -> bool {
        matches!(self.dataset.labels(), Labels::Classes { .. })
    }

    /// Refuses labels that a classifier cannot learn from.
    pub fn expect_two_classes(&self) -> Result<()> {
        let planar = Setting::Method.is("planar");
        let instead = message![planar, " or forbidden learns from positive examples alone"];
        if !self.is_labelled {
            let help = self.dataset.label_help().cloned().unwrap_or(instead);
            return Err(
                Error::new("no example has a label, and this method needs two").with_help(help),
            );
        }
        if self.has_one_class() {
            let only = &self.names()[self.classes[0]];
            let cause = format!("every label is {only}, and this method needs two");
            return Err(Error::new(cause).with_help(instead));
        }
        let count = self.names().len();
        if count > FEW_CLASSES && 2 * count > self.len() {
            let cause = format!(
                "{count} different labels on {} look like names, not classes",
                show::count(self.len(), "example")
            );
            return Err(
                Error::new(cause).with_help(message!["choose another ", Setting::LabelColumn])
            );
        }
        Ok(())
    }

    /// The positions in the data set of the positive examples, and of the negative ones.
    pub fn positive_and_negative(&self) -> Result<[Vec<usize>; 2]> {
        if self.has_class_names() {
            let cause = format!(
                "the labels are the classes {}",
                show::clipped(&self.names().join(", "))
            );
            let help = "this method learns one class; name it with ";
            return Err(Error::new(cause).with_help(message![help, Setting::Positive]));
        }
        let with = |wanted| {
            self.pairs()
                .filter_map(move |(at, class)| (class == wanted).then_some(at))
        };
        let both = [1, 0].map(|class| with(class).collect_vec());
        match both[0].is_empty() {
            true => Err(Error::new("there is no positive example")),
            false => Ok(both),
        }
    }

    /// The words, for a method that takes no trees.
    pub fn words(&self) -> Result<&'a Words> {
        self.dataset.words().ok_or_else(|| {
            let (svm, kernel) = (
                Setting::Method.is("svm"),
                Setting::Kernel.is("subtree-count"),
            );
            Error::new("these are trees, and this method takes words").with_help(message![
                "use ",
                svm,
                " with a tree kernel, such as ",
                kernel
            ])
        })
    }

    /// Whether all examples have the same label.
    pub fn has_one_class(&self) -> bool {
        self.classes.iter().all_equal()
    }

    /// The number of examples in each class.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.names().len()];
        for &class in &self.classes {
            sizes[class] += 1;
        }
        sizes
    }

    /// The commonest class, and its share: the accuracy of always giving that class.
    pub fn baseline(&self) -> (usize, f64) {
        let sizes = self.class_sizes();
        let commonest = sizes.iter().position_max().unwrap_or(0);
        (commonest, sizes[commonest] as f64 / self.len() as f64)
    }

    /// The line of the example at each position of the data set, or without a file its number
    /// from 1.
    pub fn lines(&self, positions: &[usize]) -> Vec<usize> {
        let line = |&position: &usize| self.dataset.line(position).unwrap_or(position + 1);
        positions.iter().map(line).collect()
    }

    /// Where the examples at the first of these positions are: `line 3; line 7; …`.
    pub fn places(&self, positions: &[usize]) -> String {
        let places = positions.iter().map(|&at| self.dataset.place(at));
        let more = (positions.len() > PLACES_SHOWN).then(|| "…".into());
        places.take(PLACES_SHOWN).chain(more).join("; ")
    }

    /// What the user should know of the examples.
    pub fn notes(&self) -> Vec<Message> {
        let (dataset, mut notes) = (self.dataset, Vec::new());
        let noun = if dataset.words().is_some() {
            "word"
        } else {
            "tree"
        };
        let conflicts = dataset.conflicts();
        for &pair in conflicts.iter().take(CONFLICTS_SHOWN) {
            let label = |at| dataset.labels().name(at).unwrap_or_default();
            let [first, second] = pair.map(|at| format!("{} on {}", label(at), dataset.place(at)));
            let item = show::clipped(&dataset.text(pair[0]));
            notes.push(format!(
                "the {noun} {item} has two labels: {first} and {second}"
            ));
        }
        if conflicts.len() > CONFLICTS_SHOWN {
            notes.push(format!(
                "in all, {} have two labels",
                show::count(conflicts.len(), noun)
            ));
        }
        if self.unlabelled > 0 {
            let unknown = show::count(self.unlabelled, "example");
            notes.push(format!("left out {unknown} without a label"));
        }
        let named = |note| format!("{}: {note}", dataset.name()).into();
        let mut notes: Vec<Message> = notes.into_iter().map(named).collect();
        if dataset
            .words()
            .is_some_and(|words| words.alphabet().letter(" ").is_some())
            && self.are_sentences()
        {
            let cause = "each character is a letter, and so is the space; to take what lies between spaces as letters, give ";
            notes.push(message![
                format!("{}: {cause}", dataset.name()),
                Setting::Tokens.on()
            ]);
        }
        notes
    }

    /// Whether most of the first words have several spaces, and no alphabet says that they should.
    fn are_sentences(&self) -> bool {
        const LOOKED_AT: usize = 100;
        let first = 0..self.dataset.len().min(LOOKED_AT);
        let spaced = (first.clone()).filter(|&at| self.dataset.text(at).matches(' ').count() > 1);
        self.given_alphabet.is_none() && 2 * spaced.count() > first.len()
    }
}
