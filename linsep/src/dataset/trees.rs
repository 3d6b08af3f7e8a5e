//! Files of trees: one after another, each on any number of lines and perhaps beside a label.

use itertools::Itertools;
use linsep_kernels::Tree;
use rustc_hash::FxHashSet;

use super::columns::{self, is_column_name};
use super::labels::is_boolean;
use super::source::{Item, Reading, Record, Source};
use super::text::{MOST_TITLE_LINES, all_lines};
use crate::{Error, Result, message};

/// The nodes of a tree take up to eight times its text, and are made before they can be counted.
const MOST_TREE_BYTES: usize = 64_000_000;
const TOO_LARGE: &str = "one tree may have up to 64 MB";
const LINE_ENDS: [char; 2] = ['\n', '\r'];

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn first_line(text: &str) -> &str {
    all_lines(text).next().unwrap_or(text)
}

/// `text` after the separators, and a mark of SVM-light-TK, that start its first line.
fn skip_gap(text: &str) -> &str {
    let is_gap = |c| is_separator(c) && !LINE_ENDS.contains(&c);
    let text = text.trim_start_matches(is_gap);
    let unmarked = text.strip_prefix("|BT|").or(text.strip_prefix("|ET|"));
    unmarked.unwrap_or(text).trim_start_matches(is_gap)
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

/// Whether a tree starts on `line`, after no more than a label or other cells.
fn starts_tree(source: &Source, line: &str) -> Option<bool> {
    let before = line.split_once('(')?.0;
    let cells = before.trim_end_matches(['"', ' ']);
    let label = cells.trim_end_matches("|BT|").trim();
    let is_beside = label.is_empty()
        || is_boolean(label) && label.len() < before.len()
        || cells.ends_with(['\t', ',', ';']) && !label.contains(' ');
    let tree = &source.from(line)[before.len()..];
    let (root, rest) = word(tree.trim_start_matches(|c: char| c == '(' || c.is_whitespace()))?;
    let goes_on = rest
        .trim_start_matches(LINE_ENDS)
        .starts_with([' ', ',', '\t']);
    // `(a(b))` is as likely a word.
    Some(is_beside && (goes_on || rest.starts_with('(') && root.chars().count() > 1))
}

/// The first line of a file in which nearly every line starts a tree, or goes on with one.
pub(super) fn signature<'a>(source: &Source<'a>) -> Option<&'a str> {
    let is_tree = |line: &&&str| starts_tree(source, line) == Some(true);
    let is_title = |line: &&&str| !is_tree(line) && is_heading(source, line) != Ok(false);
    let first = source.top.iter().take_while(is_title).count();
    let (above, lines) = source.top.split_at(first);
    let is_own = |line: &&&str| !line.starts_with([' ', '\t', ')']) && !skip_gap(line).is_empty();
    let (trees, others): (Vec<&str>, Vec<_>) = lines.iter().filter(is_own).partition(is_tree);
    let is_near_top = first <= MOST_TITLE_LINES || above[0].starts_with("*x*");
    let are_trees = !source.in_tokens() && is_near_top && trees.len() >= 3 * others.len();
    trees.first().copied().filter(|_| are_trees)
}

/// The tree that starts `text`, and its length in bytes.
fn tree(source: &Source, text: &str) -> Result<(Tree, usize)> {
    let start = source.span(text).start;
    let window = &source.whole[..start + text.floor_char_boundary(MOST_TREE_BYTES)];
    let found = Tree::parse_at(window, start);
    let line = first_line(&text[..text.floor_char_boundary(1 << 12)]).trim_end();
    let is_newick = match &found {
        Ok((tree, _)) => line.ends_with(");") || tree.root().label().is_empty(),
        Err(_) => line.ends_with(';'),
    };
    if is_newick && line.contains(',') && !line.replace(", ", "").contains(' ') {
        let error = source.error(line, "this is Newick, which is not read");
        return Err(error.with_help("put each label first, as in (root,(x,A,B),C), with no `;`"));
    }
    match found {
        Err(error) if text.len() > MOST_TREE_BYTES => Err(error.with_help(TOO_LARGE)),
        found => found.map(|(tree, end)| (tree, end - start)),
    }
}

/// The tree of a table's `cell`, whose `text` is without its quotes.
pub(super) fn in_cell(source: &Source, cell: &str, text: &str) -> Result<Tree> {
    if text.len() > MOST_TREE_BYTES {
        return Err(source.error(cell, TOO_LARGE));
    }
    text.parse().map_err(|error: Error| {
        let in_place = tree(source, cell.trim().trim_matches('"')).err();
        in_place.unwrap_or_else(|| source.error(cell, error.message()))
    })
}

fn outside(source: &Source, rest: &str) -> Error {
    let error = source.error(first_line(rest), "text outside any tree");
    error.with_help(r##"write a tree as (S,a,b) or (S a b), and start a comment with "# ""##)
}

/// The tree or bare word that starts `rest`, its text, and what follows it.
fn item<'a>(source: &Source, rest: &'a str) -> Result<(Tree, &'a str, &'a str)> {
    if !opens(rest) {
        let (leaf, rest) = word(rest).ok_or_else(|| outside(source, rest))?;
        return Ok((Tree::leaf(&linsep_base::nfc(leaf)), leaf, rest));
    }
    // A spreadsheet puts quotes around a cell that holds commas.
    let (quote, rest) = rest.split_at(usize::from(rest.starts_with('"')));
    let (tree, length) = tree(source, rest)?;
    let (text, rest) = rest.split_at(length);
    match rest.strip_prefix(quote) {
        Some(rest) if quote.is_empty() || !text.contains('"') => Ok((tree, text, rest)),
        _ => Err(source.error(text, "remove the quotes around this tree")),
    }
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Reading<'a>> {
    source.refuse_columns("a file of trees without delimiters")?;
    Ok(Reading::new(None, move |sink| {
        let (mut rest, mut leaves) = (source.text, FxHashSet::default());
        let (mut count, mut is_penn) = (0, false);
        let leads = |after: &str| after.starts_with(is_separator) && opens(skip_gap(after));
        // A tree of one node may come first, and look like a label itself.
        let mut labels_lead =
            (source.top.iter()).any(|line| word(line).is_some_and(|word| leads(word.1)));
        loop {
            rest = rest.trim_start_matches(is_separator);
            if rest.is_empty() {
                return if count > 1 {
                    refuse_titles(source, leaves, is_penn)
                } else {
                    Ok(())
                };
            }
            let line = if opens(rest) { "" } else { first_line(rest) };
            if line.starts_with("# ") || count == 0 && is_heading(source, line)? {
                rest = &rest[line.len()..];
                continue;
            }
            let (start, mut label) = (rest, "");
            if let Some((leading, after)) = word(line).filter(|word| leads(word.1)) {
                (label, rest, labels_lead) = (leading, source.from(after), true);
            }
            let (mut tree, mut text, gap) = item(source, skip_gap(rest))?;
            let (place, is_leaf) = (&start[..start.len() - gap.len()], !opens(text));
            is_penn |= tree.size() > 1 && !text.contains(',');
            rest = skip_gap(gap);
            // Two bare words are a title unless a tab parts them.
            let is_parted = !is_leaf || gap[..gap.len() - rest.len()].contains('\t');
            if let Some((trailing, after)) = word(rest).filter(|_| label.is_empty() && is_parted) {
                (label, rest) = (trailing, skip_gap(after));
                if is_leaf && (labels_lead || is_boolean(text) && !is_boolean(trailing)) {
                    (label, text, tree) = (text, trailing, item(source, trailing)?.0);
                }
            }
            match rest.chars().next() {
                None | Some('\n' | '\r') => leaves.extend(is_leaf.then_some(text)),
                Some('(') if !is_leaf && label.is_empty() => {}
                Some(')') => return Err(source.error(&rest[..1], "this bracket was never opened")),
                _ if is_leaf || label.is_empty() => return Err(outside(source, rest)),
                _ => {
                    let help = message!["of more columns, choose with ", columns::settings()];
                    return Err(outside(source, rest).with_help(help));
                }
            }
            count += 1;
            sink(Record::new(place, Item::Tree(tree), label, None))?;
        }
    }))
}

/// Whether a line above the first tree is Penn's banner, a header or a title.
fn is_heading(source: &Source, line: &str) -> Result<bool> {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let words = words.take(3).collect_vec();
    let is_name = |word: &&str| word.len() > 1 && is_column_name(word.trim_matches('"'));
    Ok(match words[..] {
        _ if line.starts_with("*x*") => true,
        _ if line.contains(['(', ')']) => false,
        _ if words.iter().any(is_name) => true,
        [_, _] if line.trim().contains('\t') => false,
        [one, other] if is_boolean(one) || is_boolean(other) => return Err(leaf(source, line)),
        _ => words.len() > 1,
    })
}

fn leaf(source: &Source, place: &str) -> Error {
    let error = source.error(place, "this may be a title or a tree of one node");
    error.with_help(r##"start a title with "# ", or put the tree in brackets"##)
}

/// Among terms a bare word is a tree of one node, if it looks like the labels of the others.
/// In a treebank it is a title or a stray word.
fn refuse_titles(source: &Source, mut words: FxHashSet<&str>, is_penn: bool) -> Result<()> {
    words.retain(|word| is_penn || word.chars().count() > 1);
    if !is_penn && !words.is_empty() {
        let terms = source.lines().filter(|line| line.contains('('));
        let labels = terms.flat_map(|line| line.split(|c| is_separator(c) || "()".contains(c)));
        labels.for_each(|label| _ = words.remove(label));
    }
    let first = words.into_iter().min_by_key(|word| word.as_ptr());
    first.map_or(Ok(()), |word| Err(leaf(source, word)))
}
