//! An [`Explanation`] as plain text, in columns that line up with the letters of the word.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::quoted;
use linsep_base::table::{Align, aligned};
use linsep_learner::hyperplane::decimal;
use unicode_width::UnicodeWidthStr;

use super::explanation::{Explanation, MetTerm, ScoreParts};
use crate::{Explain, Message, Score, Spelling, show};

const INDENT: &str = "  ";
/// The columns of letters in one line.
const LINE_WIDTH: usize = 100;
/// The most terms that are shown.
const MOST_TERMS: usize = 40;
/// A motif is a stretch whose shares are on average above this part of the greatest.
const MOTIF_LEVEL: f64 = 0.3;

impl Explain for Explanation {
    fn explain(&self) -> Message {
        let letters = ShownLetters::of(self);
        let class = show::clipped(&self.speaks_for);
        let score = match &self.score {
            Score::Exact(score) => decimal(score),
            other => format!("{:.3}", other.decision()),
        };
        let parts = match &self.parts {
            ScoreParts::Terms { terms } => of_terms(terms, &letters),
            ScoreParts::Letters { by_letter, bias } => {
                of_letters(by_letter, *bias, &class, &letters)
            }
        };
        let meaning = match self.has_class_names {
            true => format!("for {class}"),
            false => format!("(above 0 means {class})"),
        };
        format!("{INDENT}score {score} {meaning}\n{parts}").into()
    }
}

/// The letters of a word as they are shown.
struct ShownLetters<'a> {
    /// Each with the columns that it takes.
    names: Vec<(Cow<'a, str>, usize)>,
    /// What stands between two of them.
    separator: &'static str,
}

impl<'a> ShownLetters<'a> {
    fn of(explanation: &'a Explanation) -> Self {
        let shown = |&letter| {
            let name = explanation.alphabet.name(letter);
            let name = match name.contains(char::is_control) || name.width() == 0 {
                true => Cow::Owned(quoted(name)),
                false => Cow::Borrowed(name),
            };
            let width = name.width();
            (name, width)
        };
        Self {
            names: explanation.word.iter().map(shown).collect(),
            separator: match explanation.spelling {
                Spelling::Tokens => " ",
                Spelling::Graphemes => "",
            },
        }
    }

    /// The letters at `places`. One that has a `mark` is replaced by as many of those as it is wide.
    fn row(&self, places: Range<usize>, mark: impl Fn(usize) -> Option<char>) -> String {
        let mut row = String::new();
        for place in places.clone() {
            if place > places.start {
                row += self.separator;
            }
            let (name, width) = &self.names[place];
            match mark(place) {
                Some(mark) => row.extend(repeat_n(mark, *width)),
                None => row += name,
            }
        }
        row
    }

    /// The places of the letters in each line.
    fn lines(&self) -> Vec<Range<usize>> {
        let (mut lines, mut columns) = (Vec::<Range<usize>>::new(), 0);
        for (place, (_, width)) in self.names.iter().enumerate() {
            columns += width + self.separator.len();
            match lines.last_mut() {
                Some(line) if columns <= LINE_WIDTH => line.end += 1,
                _ => {
                    lines.push(place..place + 1);
                    columns = width + self.separator.len();
                }
            }
        }
        lines
    }
}

/// A row for each term, with the word in which all letters but the term's own are dots. A word of
/// several lines has the numbers of those letters instead.
fn of_terms(terms: &[MetTerm], letters: &ShownLetters) -> String {
    if terms.is_empty() {
        return format!("{INDENT}no term of the rule occurs");
    }
    let (all, is_short) = (0..letters.names.len(), letters.lines().len() <= 1);
    let row = |term: &MetTerm| {
        let sign = if term.weight > RBig::ZERO { "+" } else { "" };
        let hides = |place| term.places.binary_search(&place).is_err().then_some('.');
        let places = match &term.places[..] {
            [] if term.feature == "ε" => "(the starting value of every word)".into(),
            [] => String::new(),
            _ if is_short => letters.row(all.clone(), hides),
            places => {
                let runs = places.chunk_by(|a, b| a + 1 == *b);
                let runs = runs.map(|run| numbered(run[0]..run[0] + run.len()));
                format!("at {}", runs.format(", "))
            }
        };
        let weight = format!("{sign}{}", decimal(&term.weight));
        [weight, term.feature.clone(), places]
    };
    let rows = terms.iter().take(MOST_TERMS).map(row).collect_vec();
    let mut text = aligned(&rows, &[Align::Right, Align::Left], INDENT);
    if let Some(others @ [_, ..]) = terms.get(MOST_TERMS..) {
        let sum = (others.iter()).fold(RBig::ZERO, |sum, term| sum + &term.weight);
        let (count, sum) = (show::count(others.len(), "lighter term"), decimal(&sum));
        text += &format!("\n{INDENT}and {count}, in all {sum}; the JSON has them");
    }
    text
}

/// The word between two rows of digits, for the shares above and below zero. Then the stretch that
/// speaks most for the class, and the one that speaks most against it.
fn of_letters(shares: &[f64], bias: f64, class: &str, letters: &ShownLetters) -> String {
    let greatest = (shares.iter()).fold(0.0, |most, share| share.abs().max(most));
    let total = shares.iter().fold(0.0, |sum, share| sum + share);
    let mut lines = vec![format!("bias {bias:+.3}, letters {total:+.3}")];
    if greatest > 0.0 {
        lines.push(format!(
            "digits show each letter's contribution; 9 = {greatest:.3}"
        ));
        let digits = |places: &Range<usize>, sign: f64| {
            let digit = |place: usize| match (sign * 9.0 * shares[place] / greatest).round() as u32
            {
                0 => Some(' '),
                ninths => char::from_digit(ninths, 10),
            };
            letters.row(places.clone(), digit)
        };
        for places in letters.lines() {
            lines.push(format!("+ {}", digits(&places, 1.0)));
            lines.push(format!("  {}", letters.row(places.clone(), |_| None)));
            lines.push(format!("- {}", digits(&places, -1.0)));
        }
        for (side, sign) in [("for", 1.0), ("against", -1.0)] {
            let excess = shares.iter().map(|share| sign * share / greatest);
            if let Some(places) = best_stretch(excess.map(|share| share - MOTIF_LEVEL)) {
                let sum: f64 = shares[places.clone()].iter().sum();
                let motif = show::clipped(&letters.row(places.clone(), |_| None));
                lines.push(format!(
                    "{side} {class}: {motif} at {} ({sum:+.3})",
                    numbered(places)
                ));
            }
        }
    }
    let indented = (lines.iter()).map(|line| format!("{INDENT}{}", line.trim_end_matches(' ')));
    indented.format("\n").to_string()
}

/// The places of the run of `numbers` with the greatest sum, if that is above zero.
fn best_stretch(numbers: impl Iterator<Item = f64>) -> Option<Range<usize>> {
    let (mut best, mut best_sum) = (None, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (place, number) in numbers.enumerate() {
        if sum <= 0.0 {
            (start, sum) = (place, 0.0);
        }
        sum += number;
        if sum > best_sum {
            (best, best_sum) = (Some(start..place + 1), sum);
        }
    }
    best
}

/// Places as a person counts them, from 1: `3` or `3-7`.
fn numbered(places: Range<usize>) -> String {
    match places.len() {
        1 => places.end.to_string(),
        _ => format!("{}-{}", places.start + 1, places.end),
    }
}
