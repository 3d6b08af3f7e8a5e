//! `--tokens`: how typed text falls into letters.

use linsep_automata::Spelling;

/// Tokens if `--tokens` was given, else `usual`.
pub fn spelling(tokens: bool, usual: Spelling) -> Spelling {
    if tokens { Spelling::Tokens } else { usual }
}
