//! Files of trees: one after another, each on any number of lines and perhaps beside a label.

use linsep_kernels::Tree;
use rustc_hash::FxHashSet;

use super::columns::{self, is_column_name};
use super::labels::is_boolean;
use super::source::{Item, Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, all_lines};
use crate::{Error, Result, message};

/// The nodes of a tree take up to eight times its text, and are made before they can be counted.
const MOST_TREE_BYTES: usize = 64_000_000;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn first_line(text: &str) -> &str {
    all_lines(text).next().unwrap_or(text)
}

/// `text` after the separators, and SVM-light-TK's marks, that start its first line.
fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_separator(c) && !matches!(c, '\n' | '\r'));
        match text
            .strip_prefix("|BT|")
            .or_else(|| text.strip_prefix("|ET|"))
        {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// The word that starts `text`, without its quotes, and what follows it.
fn word(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('"').unwrap_or(text);
    let end = text.find(|c| is_separator(c) || matches!(c, '(' | ')' | '"'));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (!word.is_empty()).then(|| (word, rest.strip_prefix('"').unwrap_or(rest)))
}

fn opens(text: &str) -> bool {
    text.starts_with('(') || text.starts_with("\"(")
}

/// The first line of a file in which nearly every line starts a tree, or goes on with one.
pub(super) fn signature<'a>(source: &Source<'a>) -> Option<&'a str> {
    let starts_tree = |line: &&str| {
        let Some((before, _)) = line.split_once('(') else {
            return false;
        };
        let cells = before
            .trim_end_matches(['"', ' '])
            .trim_end_matches("|BT|")
            .trim();
        let is_beside = cells.is_empty()
            || is_boolean(cells) && cells.len() < before.len()
            || before
                .trim_end_matches(['"', ' '])
                .ends_with(['\t', ',', ';'])
                && !cells.contains(' ');
        let inside = source.from(line)[before.len()..]
            .trim_start_matches(|c: char| c == '(' || c.is_whitespace());
        // `(a(b))` is as likely a word.
        is_beside
            && word(inside).is_some_and(|(label, rest)| match rest.chars().next() {
                Some('(') => label.chars().count() > 1,
                Some('\n' | '\r') => rest
                    .trim_start_matches(['\n', '\r'])
                    .starts_with([' ', '\t']),
                Some(' ' | ',') => true,
                _ => false,
            })
    };
    let first = source
        .top
        .iter()
        .take(5 * MOST_TITLE_LINES)
        .position(starts_tree)?;
    let is_heading = |line: &&str| {
        line.starts_with("*x*") || line.trim().contains(is_separator) || is_column_name(line.trim())
    };
    let lines = source.top[first..]
        .iter()
        .copied()
        .filter(|line| !line.starts_with([' ', '\t', ')']) && !line.chars().all(is_separator));
    let (trees, others): (Vec<_>, Vec<_>) = lines.partition(starts_tree);
    let is_below_headings = source.top[..first].iter().all(is_heading)
        && (first <= MOST_TITLE_LINES || source.top[0].starts_with("*x*"));
    (!source.in_tokens() && is_below_headings && trees.len() >= 3 * others.len())
        .then_some(source.top[first])
}

/// The tree that starts `text`, and its length in bytes.
fn tree(source: &Source, text: &str) -> Result<(Tree, usize)> {
    let (start, line) = (
        source.span(text).start,
        first_line(&text[..text.floor_char_boundary(1 << 12)]).trim_end(),
    );
    let newick = || {
        let help = "write each inner node with its label first, as in (root,(x,A,B),C), and no `;` after the tree";
        source
            .error(line, "this is Newick, which is not read")
            .with_help(help)
    };
    let is_like_newick = line.contains(',') && !line.replace(", ", ",").contains(' ');
    if line.ends_with(';')
        && line.trim_end_matches(|c| c != ')').len() + 1 == line.len()
        && is_like_newick
    {
        return Err(newick());
    }
    let window = &source.whole[..start + text.floor_char_boundary(MOST_TREE_BYTES)];
    match Tree::parse_at(window, start) {
        Ok((tree, _)) if tree.root().label().is_empty() && is_like_newick => Err(newick()),
        Ok((tree, end)) => Ok((tree, end - start)),
        Err(_) if line.ends_with(';') && is_like_newick => Err(newick()),
        Err(error) if text.len() > MOST_TREE_BYTES => {
            Err(error.with_help("one tree may have up to 64 MB"))
        }
        Err(error) => Err(error),
    }
}

/// The tree of a table's `cell`, whose `text` is without its quotes.
pub(super) fn in_cell(source: &Source, cell: &str, text: &str) -> Result<Tree> {
    if text.len() > MOST_TREE_BYTES {
        return Err(source.error(cell, "one tree may have up to 64 MB"));
    }
    text.parse().map_err(|error: Error| {
        let span = source.span(cell.trim().trim_matches('"'));
        let in_place = Tree::parse_at(&source.whole[..span.end], span.start).err();
        in_place.unwrap_or_else(|| source.error(cell, error.message()))
    })
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Reading<'a>> {
    source.refuse_columns("a file of trees without delimiters")?;
    let outside = |part: &str| {
        let help = r##"write a tree as (S,a,b) or (S a b), and start a comment with "# ""##;
        source
            .error(first_line(part), "text outside any tree")
            .with_help(help)
    };
    Ok(Reading::new(None, move |sink| {
        let (mut rest, mut leaves) = (source.text, Vec::new());
        let (mut is_top, mut labels_lead, mut is_penn) = (true, false, false);
        loop {
            rest = skip_gap(rest.trim_start_matches(is_separator));
            if rest.is_empty() {
                return refuse_titles(source, &leaves, is_penn);
            }
            let line = if opens(rest) { "" } else { first_line(rest) };
            if rest.starts_with(['\n', '\r'])
                || line.starts_with("# ")
                || is_top && is_heading(source, line)?
            {
                rest = &rest[line.len()..];
                continue;
            }
            is_top = false;
            let (place, mut label) = (rest, "");
            if let Some((leading, after)) = word(line)
                .filter(|(_, after)| after.starts_with(is_separator) && opens(skip_gap(after)))
            {
                (label, rest, labels_lead) = (leading, source.from(skip_gap(after)), true);
            }
            let (mut found, text);
            if opens(rest) {
                // A spreadsheet puts quotes around a cell that holds commas.
                let quote = &rest[..usize::from(rest.starts_with('"'))];
                let length;
                (found, length) = tree(source, &rest[quote.len()..])?;
                (text, rest) = rest[quote.len()..].split_at(length);
                is_penn |= found.size() > 1 && !text.contains(',');
                rest = (rest
                    .strip_prefix(quote)
                    .filter(|_| quote.is_empty() || !text.contains('"')))
                .ok_or_else(|| source.error(text, "remove the quotes around this tree"))?;
            } else {
                (text, rest) = word(rest).ok_or_else(|| outside(rest))?;
                found = Tree::parse_at(text, 0)?.0;
            }
            let (gap, is_leaf) = (rest, !opens(text));
            rest = skip_gap(rest);
            // Two bare words are a title unless a tab parts them.
            let is_parted = !is_leaf || gap[..gap.len() - rest.len()].contains('\t');
            let mut leaf = is_leaf.then_some(text);
            if let Some((trailing, after)) = word(rest).filter(|_| label.is_empty() && is_parted) {
                (label, rest) = (trailing, skip_gap(after));
                if is_leaf && (labels_lead || is_boolean(text) && !is_boolean(trailing)) {
                    (label, leaf, found) = (text, Some(trailing), Tree::parse_at(trailing, 0)?.0);
                }
            }
            leaves.extend(
                leaf.filter(|leaf| is_penn || leaves.is_empty() || leaf.chars().count() > 1),
            );
            if rest.starts_with(')') {
                return Err(source.error(&rest[..1], "this closing bracket has no opening one"));
            }
            if !(rest.is_empty()
                || rest.starts_with(['\n', '\r'])
                || rest.starts_with('(') && !is_leaf && label.is_empty())
            {
                let help = message![
                    "if it is a column, choose the others with ",
                    columns::settings()
                ];
                let is_column = !label.is_empty() && !is_leaf;
                return Err(if is_column {
                    outside(rest).with_help(help)
                } else {
                    outside(rest)
                });
            }
            let place = &place[..source.span(text).end - source.span(place).start];
            sink(Record::new(place, Item::Tree(found), label, None))?;
        }
    }))
}

/// Whether a line above the first tree is Penn's banner, a header or a title.
fn is_heading(source: &Source, line: &str) -> Result<bool> {
    let words: Vec<_> = line
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .take(3)
        .collect();
    let is_name = |word: &&str| word.len() > 1 && is_column_name(word.trim_matches('"'));
    Ok(match words[..] {
        _ if line.starts_with("*x*") => true,
        _ if line.contains(['(', ')']) => false,
        _ if words.iter().any(is_name) => true,
        [_, _] if line.trim().contains('\t') => false,
        [first, second] if is_boolean(first) || is_boolean(second) => {
            let error = source.error(
                line,
                "this may be a heading, or a tree of one node and its label",
            );
            return Err(
                error.with_help(r##"put the tree in brackets, or start the heading with "# ""##)
            );
        }
        _ => words.len() > 1,
    })
}

/// Among terms a bare word is a tree of one node, if it looks like the labels of the others.
/// In a treebank it is a title or a stray word.
fn refuse_titles(source: &Source, leaves: &[&str], is_penn: bool) -> Result<()> {
    if leaves.is_empty() || source.top.len() == 1 {
        return Ok(());
    }
    let terms = source.lines().filter(|line| line.contains('('));
    let labels: FxHashSet<_> = terms
        .flat_map(|line| line.split(|c| is_separator(c) || c == '(' || c == ')'))
        .collect();
    match leaves
        .iter()
        .find(|leaf| is_penn || leaf.chars().count() > 1 && !labels.contains(*leaf))
    {
        Some(leaf) => {
            let error = source.error(leaf, "this may be a title or a tree of one node");
            Err(error.with_help(r##"start a title with "# ", or put the tree in brackets"##))
        }
        None => Ok(()),
    }
}
