//! Seeded languages in and just outside each class. A uniform automaton is almost never in any.

use itertools::Itertools;
use linsep_automata::{Alphabet, Context, Dfa, Foreign, Letter, State, Word};
use linsep_verify::truth::reach::Reach;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_STATES: usize = 24;

/// A Boolean combination of a few simple properties, perhaps with a neutral letter, and the same
/// with one transition sent anywhere.
pub fn drawn(seed: u64) -> Vec<Dfa> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let alphabet = &Alphabet::latin(rng.random_range(2..=3));
    let (mut dfa, more) = match seed % 4 {
        0 => (runs(rng), 0),
        _ => (property(rng, alphabet), rng.random_range(0..3)),
    };
    for _ in 0..more {
        let operation = [
            |x, y| x && y,
            |x, y| x || y,
            |x, y| x != y,
            |x, y: bool| x && !y,
        ][rng.random_range(0..4)];
        dfa = dfa
            .product(&property(rng, alphabet), operation, &Context::default())
            .unwrap()
            .minimize()
            .into();
    }
    if rng.random() {
        dfa = dfa.complement();
    }
    if rng.random_bool(0.2) {
        dfa = dfa
            .over(
                &dfa.alphabet().union(&Alphabet::new(["n"])),
                Foreign::Skips,
                &Context::default(),
            )
            .unwrap();
    }
    if dfa.state_count() > MOST_STATES {
        return Vec::new();
    }
    let mut table = dfa
        .states()
        .flat_map(|state| dfa.row(state))
        .copied()
        .collect_vec();
    let place = rng.random_range(0..table.len());
    table[place] = State::at(rng.random_range(0..dfa.state_count() as u32));
    let accepting = dfa.states().map(|state| dfa.is_accepting(state)).collect();
    vec![
        Dfa::new(dfa.alphabet().clone(), dfa.start(), accepting, table),
        dfa,
    ]
}

fn word(rng: &mut ChaCha8Rng, alphabet: &Alphabet, longest: usize) -> Word {
    let length = rng.random_range(1..=longest);
    (0..length)
        .map(|_| Letter(rng.random_range(0..alphabet.len() as u32)))
        .collect()
}

/// A machine of `stages` states that is moved by occurrences of `factors`, the first that fits.
fn watching(
    alphabet: &Alphabet,
    factors: &[Word],
    next: impl Fn(usize, usize) -> usize,
    accepts: impl Fn(usize) -> bool,
) -> Dfa {
    let window = factors.iter().map(Vec::len).fold(0, usize::max);
    let step = |(stage, last): &(usize, Word), letter| {
        let last = [&last[..], &[letter]].concat();
        let stage = factors
            .iter()
            .position(|factor| last.ends_with(factor))
            .map_or(*stage, |seen| next(*stage, seen));
        (stage, last[usize::from(last.len() == window)..].to_vec())
    };
    Reach::new(alphabet, (0, Word::new()), step).dfa(|&(stage, _)| accepts(stage))
}

fn property(rng: &mut ChaCha8Rng, alphabet: &Alphabet) -> Dfa {
    let longest = rng.random_range(1..=3);
    let factors = [(); 2].map(|()| word(rng, alphabet, longest));
    let (one, count) = (&factors[..1], rng.random_range(1..=3));
    let dfa = match rng.random_range(0..13) {
        0 | 1 => watching(
            alphabet,
            one,
            |seen, _| count.min(seen + 1),
            |seen| seen == count,
        ),
        2 => watching(
            alphabet,
            one,
            |seen, _| (seen + 1) % (count + 1),
            |seen| seen == 0,
        ),
        3 => watching(
            alphabet,
            &factors,
            |done, seen| done + usize::from(done <= count && done % 2 == seen),
            |done| done > count,
        ),
        4 => watching(
            alphabet,
            &factors,
            |first, seen| if first == 0 { seen + 1 } else { first },
            |first| first == 1,
        ),
        5 => watching(alphabet, &factors, |_, seen| seen + 1, |last| last == 1),
        6 => {
            let read = |start: &Word, letter| {
                [&start[..], &[letter]]
                    .concat()
                    .into_iter()
                    .take(longest + 1)
                    .collect_vec()
            };
            let is_whole = rng.random();
            Reach::new(alphabet, Word::new(), read).dfa(|start| {
                if is_whole {
                    *start == factors[0]
                } else {
                    start.starts_with(&factors[0])
                }
            })
        }
        7 => {
            let read = |end: &Word, letter| {
                [&end[usize::from(end.len() == longest)..], &[letter]].concat()
            };
            Reach::new(alphabet, Word::new(), read).dfa(|end| end.ends_with(&factors[0]))
        }
        8 => Dfa::shuffle_ideal(alphabet, &factors[0]),
        9 => watching(
            alphabet,
            &factors,
            |at, seen| [[1, 2, 0], [1, 0, 2]][seen][at],
            |at| at == 0,
        ),
        _ => staged(rng, alphabet),
    };
    dfa.minimize().into()
}

/// Long runs that take turns, joined by words that may come in one order or in two. Such languages
/// lie between the classes that differ only in how two idempotents meet.
fn runs(rng: &mut ChaCha8Rng) -> Dfa {
    const RUNS: [&str; 8] = [
        "a+",
        "b+",
        "a*",
        "(ab)+",
        "(ab+|ac+)*",
        "(b+d|c+d)*",
        "[ab]*",
        "b+",
    ];
    const JOINTS: [&str; 8] = ["c", "d", "cc", "dc", "", "e", "ab+d", "(c|d)"];
    let mut pick = |from: [&'static str; 8]| from[rng.random_range(0..from.len())];
    let ([e, f], [x, y, z]) = ([RUNS; 2].map(&mut pick), [JOINTS; 3].map(&mut pick));
    let crossing = |x, y| format!("{e}{x}{f}{z}{e}{y}{f}");
    super::re(&match rng.random_range(0..3) {
        0 => format!("{e}{x}{f}"),
        1 => crossing(x, y),
        _ => format!("{}|{}", crossing(x, y), crossing(y, x)),
    })
}

/// A sparse automaton that mostly moves forwards, with short cycles on the way.
fn staged(rng: &mut ChaCha8Rng, alphabet: &Alphabet) -> Dfa {
    let (dead, dying) = (rng.random_range(3..=9), rng.random_range(0.1..0.5));
    let mut target = |from: u32| match rng.random_range(0..6) {
        _ if from == dead || rng.random_bool(dying) => dead,
        0 => from.saturating_sub(1),
        1 => from,
        2 => dead.min(from + rng.random_range(2..=4)),
        _ => from + 1,
    };
    let table = (0..=dead)
        .flat_map(|from| vec![from; alphabet.len()])
        .map(|from| State::at(target(from)))
        .collect();
    let accepting = (0..=dead)
        .map(|state| state + 1 == dead || (state < dead && rng.random_bool(0.2)))
        .collect();
    Dfa::new(alphabet.clone(), State::at(0), accepting, table)
}
