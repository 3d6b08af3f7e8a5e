//! The labels of tools that write more than the letter.

use linsep_base::{Result, cite};

use crate::Error;

/// A letter, a space, and perhaps a count.
pub(super) fn flexfringe_letter(label: &str) -> Result<Vec<String>> {
    match label.split_whitespace().next() {
        Some(letter) if !label.contains(" \\n") => Ok(vec![letter.into()]),
        _ => Err(Error::new(
            "this arc has a guard, which a finite automaton cannot hold",
        )),
    }
}

/// `letter` or `letter:letter`, and perhaps `/weight`. An infinite weight removes the arc.
pub(super) fn fstdraw_letter(label: &str) -> Result<Vec<String>> {
    let weighted = label
        .rsplit_once('/')
        .filter(|(sides, _)| !sides.is_empty());
    let weighted = weighted.and_then(|(sides, weight)| Some((sides, weight.parse().ok()?)));
    let (sides, weight): (_, f64) = weighted.unwrap_or((label, 0.0));
    let halves = sides.split_at_checked(sides.len() / 2);
    let letter = match (halves, sides.split_once(':')) {
        (Some((input, rest)), _) if !input.is_empty() && rest.strip_prefix(':') == Some(input) => {
            input
        }
        (_, Some((input, output))) if sides != ":" => {
            let (input, output) = (cite(input), cite(output));
            let cause = format!("this is a transducer: input {input} and output {output} differ");
            return Err(
                Error::new(cause).with_help("project it to one side first, with `fstproject`")
            );
        }
        _ => sides,
    };
    Ok(weight
        .is_finite()
        .then(|| letter.into())
        .into_iter()
        .collect())
}
