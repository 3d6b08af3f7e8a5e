//! §4.3: the subsequence kernel and its recurrence.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_automata::{Alphabet, Letter};
use linsep_kernels::{Kernel, KernelSpec, Params};

use super::cases::{ids, on_word_pairs, show, word};
use crate::claims::{Checked, Claim, Counterexample, Run, claim, ensure, meter};
use crate::truth::congruence::subsequences;

pub(super) const CLAIMS: &[Claim] = &[
    claim("kernel-example", "§4.3, Eq. (13)")
        .says("The kernel counts the distinct common subsequences: K(abc, acbc) = 8, and a word of n distinct letters has 2ⁿ.")
        .holds(|run| {
            run.example(
                "the pair abc, acbc",
                has_value("subsequence", &word("abc"), &word("acbc"), 8),
            )?;
            run.exhaustive("words of up to 26 distinct letters", 0..=26, |n| {
                let word = Alphabet::latin(n).letters().collect_vec();
                has_value("subsequence", &word, &word, 1 << n)
            })?;
            on_word_pairs(run, 9, |s, t| {
                has_value("subsequence", s, t, common(s, t).len())
            })
        }),
    claim("lodhi-example", "Eq. (14)")
        .says("At λ = 1, the kernel that counts every pair of occurrences of every word of A* gives 9 on abc and acbc.")
        .fails(|run| occurrences_give_nine(run, 0))
        .repair("Sum over the non-empty words. The empty word has no span for λ to weigh in any case.")
        .repaired(|run| {
            occurrences_give_nine(run, 1)?;
            on_word_pairs(run, 6, |s, t| {
                has_value("subsequence-count", s, t, pairs_of_occurrences(s, t, 1))
            })
        }),
    claim("kernel-recurrence", "Eq. (15)–(18)")
        .says("With Kσ counting the common subsequences in A⁺σ, the recurrences (17) and (18) hold.")
        .fails(|run| on_word_pairs(run, 8, |s, t| recurrences_hold(s, t, 2)))
        .repair("In (16), A⁺σ must be A*σ, so that the letter σ alone counts.")
        .repaired(|run| on_word_pairs(run, 8, |s, t| recurrences_hold(s, t, 1))),
    claim("kernel-cost", "§4.3")
        .says("Dynamic programming computes the kernel in O(|s|·|t|) steps.")
        .argued("The recurrences fill one cell for each pair of prefixes, with one addition for each letter of the alphabet, which is fixed. The numbers can have as many bits as the words have letters, so the bound counts additions. A run confirms the value of that table.")
        .holds(|run| {
            on_word_pairs(run, 40, |s, t| {
                has_value("subsequence", s, t, by_table(s, t))
            })
        }),
];

/// Passes if the library's kernel `name` has this value.
pub fn has_value(name: &str, s: &[Letter], t: &[Letter], wanted: usize) -> Checked {
    let kernel = KernelSpec::new(name, Params::default())?.on_words()?;
    let found = kernel.value(&ids(s), &ids(t), &mut meter())?;
    ensure(found == RBig::from(wanted), || {
        let [s, t] = [s, t].map(|word| Alphabet::latin(26).show(word));
        Counterexample::new(format!(
            "{name} gives {found} on {s} and {t}, not {wanted}."
        ))
        .command(["kernel", name, &s, &t])
    })
}

fn common(s: &[Letter], t: &[Letter]) -> Vec<Vec<Letter>> {
    subsequences(s, s.len())
        .intersection(&subsequences(t, t.len()))
        .cloned()
        .collect()
}

fn pairs_of_occurrences(s: &[Letter], t: &[Letter], shortest: usize) -> usize {
    let [in_s, in_t] = [s, t].map(|word| {
        word.iter()
            .powerset()
            .filter(|part| part.len() >= shortest)
            .counts()
    });
    in_s.iter()
        .map(|(part, count)| count * in_t.get(part).unwrap_or(&0))
        .sum()
}

fn occurrences_give_nine(run: &mut Run, shortest: usize) -> Checked {
    let value = pairs_of_occurrences(&word("abc"), &word("acbc"), shortest);
    let result = ensure(value == 9, || {
        Counterexample::new(format!(
            "As defined, with the empty word, the sum is {value}. The first command adds that word, and the second leaves it out."
        ))
        .value("value", value)
        .command(["kernel", "subsequence-count+subsequence", "abc", "acbc", "--max-length", "0"])
        .command(["kernel", "subsequence-count", "abc", "acbc"])
    });
    run.example("the pair abc, acbc", result)
}

/// Equations (17) and (18), where Kσ counts the words of at least `shortest` letters.
fn recurrences_hold(s: &[Letter], t: &[Letter], shortest: usize) -> Checked {
    let (shared, mut sum) = (common(s, t), 0);
    let fails = |what: String| {
        Counterexample::new(format!(
            "For s = {} and t = {}, where K is {}, {what}.",
            show(s),
            show(t),
            shared.len()
        ))
        .typed_word("s", &show(s))
        .typed_word("t", &show(t))
        .command(["kernel", "subsequence", &show(s), &show(t)])
    };
    for letter in Alphabet::latin(3).letters() {
        let defined = shared
            .iter()
            .filter(|part| part.len() >= shortest && part.last() == Some(&letter))
            .count();
        let recurrence = last(s, letter)
            .zip(last(t, letter))
            .map_or(0, |(i, j)| common(&s[..i], &t[..j]).len());
        ensure(defined == recurrence, || {
            fails(format!(
                "(16) gives {defined} at σ = {}, and (18) gives {recurrence}",
                show(&[letter])
            ))
        })?;
        sum += defined;
    }
    ensure(sum + 1 == shared.len(), || {
        fails(format!("(17) gives {sum}"))
    })
}

fn last(word: &[Letter], letter: Letter) -> Option<usize> {
    word.iter().rposition(|&own| own == letter)
}

fn by_table(s: &[Letter], t: &[Letter]) -> usize {
    let lasts = |word: &[Letter]| {
        (0..=word.len())
            .map(|end| [0, 1, 2].map(|letter| last(&word[..end], Letter(letter))))
            .collect_vec()
    };
    let (in_s, in_t) = (lasts(s), lasts(t));
    let mut table = vec![vec![0; t.len() + 1]; s.len() + 1];
    for (i, j) in (0..=s.len()).cartesian_product(0..=t.len()) {
        let ending = std::iter::zip(in_s[i], in_t[j]).filter_map(|(i, j)| Some(1 + table[i?][j?]));
        table[i][j] = ending.sum();
    }
    table[s.len()][t.len()] + 1
}
