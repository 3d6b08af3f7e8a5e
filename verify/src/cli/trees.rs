//! Trees from a file or an argument.

use linsep_automata::Error;
use linsep_automata::sample::parse_label;
use linsep_kernels::{Tree, TreeEntry, TreeError, parse_trees};

use super::{error, show};
use linsep::Input;

/// The trees of a file, in its order. There is at least one.
pub struct Treebank {
    pub trees: Vec<Tree>,
    /// For each tree, whether it is in the language, if the file says.
    pub labels: Vec<Option<bool>>,
}

impl Treebank {
    pub fn read(input: &Input) -> anyhow::Result<Self> {
        let entries = parse_trees(&input.text).map_err(|fault| located(input, fault))?;
        if entries.is_empty() {
            let fault = Error::new("there are no trees");
            return Err(input
                .error(fault.with_help("write a tree as (S,a,b) or (S a b)"))
                .into());
        }
        let labels = labels(&input.text, &entries).map_err(|fault| input.error(fault))?;
        note_headings(input, &entries)?;
        let trees = entries.into_iter().map(|entry| entry.tree).collect();
        Ok(Self { trees, labels })
    }
}

/// Notes the lines above the first tree, and refuses one that may be a leaf with its label.
fn note_headings(input: &Input, entries: &[TreeEntry]) -> anyhow::Result<()> {
    let above = input.text[..entries[0].span.start]
        .rsplit(['\n', '\r'])
        .skip(1);
    let is_heading = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("# ");
    let mut headings = above.map(str::trim).filter(is_heading).peekable();
    let Some(&last) = headings.peek() else {
        return Ok(());
    };
    let words = last
        .split([',', ';', ' ', '\t'])
        .filter(|word| !word.is_empty());
    let is_leaf = |word: &str| {
        let mut nodes = entries.iter().flat_map(|entry| entry.tree.nodes());
        nodes.any(|node| node.label() == word)
    };
    let is_example = |leaf, label| parse_label(label).is_some() && is_leaf(leaf);
    if let [first, second] = words.collect::<Vec<_>>()[..]
        && (is_example(first, second) || is_example(second, first))
    {
        let cause = "this may be a heading, or a tree of one node and its label";
        let help = r##"put the tree in brackets, or start the heading with "# ""##;
        return Err(input
            .error(Error::in_part(&input.text, last, cause).with_help(help))
            .into());
    }
    let more = match headings.count() - 1 {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    let heading = show::clipped(last);
    error::note(format!(
        "{}: skipped the heading {heading:?}{more}",
        input.name
    ));
    Ok(())
}

/// As in a list of words, all have a label or none, and 0 beside -1 would be a third class.
fn labels(text: &str, entries: &[TreeEntry]) -> Result<Vec<Option<bool>>, Error> {
    let are_labelled = entries.iter().any(|entry| entry.label.is_some());
    let spelt = |entry: &TreeEntry| entry.label.clone().map(|span| &text[span]);
    let has_zero = entries.iter().any(|entry| spelt(entry) == Some("0"));
    let label = |entry: &TreeEntry| {
        let Some(word) = spelt(entry) else {
            return Ok(None);
        };
        let (cause, help) = match parse_label(word) {
            None => (
                "this is neither a tree nor a label",
                "beside a tree there may be TRUE or FALSE",
            ),
            _ if has_zero && word == "-1" => (
                "both 0 and -1 are used as labels",
                "use one for trees outside the language, and ? for unknown",
            ),
            Some(label) => return Ok(label),
        };
        Err(Error::in_part(text, word, cause).with_help(help))
    };
    let labels = entries.iter().map(label).collect::<Result<_, _>>()?;
    match entries
        .iter()
        .find(|entry| are_labelled && entry.label.is_none())
    {
        Some(entry) => Err(Error::at(entry.span.clone(), "this tree has no label")
            .with_help("give every tree a label or none; ? is unknown")),
        None => Ok(labels),
    }
}

fn located(input: &Input, fault: TreeError) -> anyhow::Error {
    input.error(fault).into()
}
