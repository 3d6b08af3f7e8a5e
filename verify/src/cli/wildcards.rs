//! `*` and `?` in the names of files, which the shells of Windows leave to the program.

use std::path::Path;

use glob::MatchOptions;
use linsep::Language;

/// A list of files as a Unix shell would pass it: on Windows, each name with wildcards is replaced
/// by the files that it matches. Expressions such as `re:a*` stay as they are. So does a name that
/// matches nothing, which is then reported as missing.
pub fn expanded<T: AsRef<Path> + Clone + From<String>>(arguments: &[T]) -> Vec<T> {
    if !cfg!(windows) {
        return arguments.to_vec();
    }
    let expand = |argument: &T| match argument.as_ref().to_str().and_then(matching_files) {
        Some(files) => files.into_iter().map(T::from).collect(),
        None => vec![argument.clone()],
    };
    arguments.iter().flat_map(expand).collect()
}

/// The files that `name` matches in any case, sorted, if it has wildcards and matches some.
fn matching_files(name: &str) -> Option<Vec<String>> {
    if !name.contains(['*', '?']) || Language::is_expression(name) {
        return None;
    }
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: false,
    };
    // On Windows a bracket is an ordinary part of a name.
    let paths = glob::glob_with(&name.replace('[', "[[]"), options).ok()?;
    // A folder that cannot be listed stays in the list, so that it is reported.
    let paths = paths.map(|found| found.unwrap_or_else(|error| error.path().into()));
    let files: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    (!files.is_empty()).then_some(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_star_and_a_question_mark_are_wildcards() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).display().to_string();
        for name in ["b.att", "a.ATT", "a[1].att", "a1.json"] {
            std::fs::write(path(name), "").unwrap();
        }
        let matched = |name| matching_files(&path(name));
        let files = |names: &[&str]| Some(names.iter().copied().map(path).collect());
        assert_eq!(matched("?.att"), files(&["a.ATT", "b.att"]));
        assert_eq!(matched("a[1].*"), files(&["a[1].att"]));
        assert_eq!(matched("*.dot"), None);
        assert_eq!(matched("b.att"), None);
    }
}
