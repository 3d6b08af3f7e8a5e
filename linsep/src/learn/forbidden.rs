//! The summary of the forbidden subsequences.

use itertools::Itertools;
use linsep_automata::{Letter, Word};
use linsep_learner::forbidden;

use super::{Examples, Found, Learned, Learner};
use crate::{Context, Error, Model, Result, Setting, message, show};

const SHOWN: usize = 200;

pub fn learn(learner: &Learner, examples: &Examples, context: &Context) -> Result<Learned> {
    let Some(length @ 1..) = learner.params.length else {
        let (method, length) = (Setting::Method.is("forbidden"), Setting::Length);
        let what = ", the longest subsequence to forbid, of at least 1";
        return Err(Error::new(message![method, " needs ", length, what]));
    };
    let (words, alphabet) = (
        examples.words()?,
        examples.alphabet(learner.alphabet.as_ref())?,
    );
    let letters = words.alphabet().names().iter();
    let letters = letters
        .filter_map(|name| alphabet.letter(name))
        .collect_vec();
    let renamed = |word: &[linsep_automata::Letter]| -> Word {
        word.iter().map(|letter| letters[letter.index()]).collect()
    };
    let [positive, negative] = examples.by_sign()?;
    let distinct = positive.iter().map(|&at| words.get(at)).unique();
    let plane = forbidden::learn(
        alphabet,
        &distinct.map(renamed).collect_vec(),
        length,
        context,
    );
    let plane = plane.map_err(|error| match error.help.clone() {
        Some(help) => error.with_help(message![help, ", or lower ", Setting::Length]),
        None => error,
    })?;
    let plane = plane.with_spelling(words.spelling());

    let is_accepted = |&&at: &&usize| plane.accepts(&renamed(words.get(at)));
    let errors = negative.iter().filter(is_accepted).count();
    let banned = plane.subsequences().map(|(word, _)| word);
    let banned = banned.filter(|word| !word.is_empty()).collect_vec();
    let spelt = |word: &&[Letter]| alphabet.spell(word).into_iter().map(String::from).collect();
    let found = Found::Forbidden {
        alphabet: alphabet.names().to_vec(),
        length,
        forbidden: banned.iter().map(spelt).collect(),
    };
    let headline = format!(
        "{} of length up to {length}, from {}",
        show::count(banned.len(), "forbidden subsequence"),
        show::count(positive.len(), "word")
    );
    let mut learned = Learned::new(
        examples,
        Model::from(plane.clone()),
        found,
        errors,
        headline,
    );
    learned.say(format!("alphabet {}", show::alphabet(alphabet)));
    for row in banned[..banned.len().min(SHOWN)].chunks(10) {
        learned.say(format!(
            "  {}",
            row.iter().map(|word| alphabet.show(word)).join(", ")
        ));
    }
    if banned.len() > SHOWN {
        learned.say("  …; the model has them all");
    }
    learned.leave_out(negative.len());
    Ok(learned)
}
