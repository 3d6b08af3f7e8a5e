//! Which hyperplane to build.

use crate::Error;

/// A way to weigh a language's subsequences. It is parsed from its name, as in `eta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = unknown_construction)]
#[non_exhaustive]
pub enum Construction {
    /// The repair of Theorem 4.3.
    Layered,
    /// Equations (10) and (11) as printed, which are wrong for most languages.
    Eta,
    /// A short decision list, whose cases are that a word has a subsequence or lacks it. `formula`
    /// is another name for it.
    #[strum(serialize = "list", serialize = "formula")]
    List,
    /// On products of a formula's own atoms. It is short, but no hyperplane of the subsequence
    /// kernel.
    Products,
}

fn unknown_construction(_: &str) -> Error {
    Error::new("expected layered, list, products or eta")
}

/// What [`Language::hyperplane`](crate::Language::hyperplane) builds.
#[derive(Clone, Debug, Default)]
pub struct HyperplaneOptions {
    /// The construction. By default it is the layered one, or the list if the layers need over 1,000
    /// weights. If both pass a limit, a formula gets products.
    pub method: Option<Construction>,
    /// Whether to give it as weights α on words too, for the subsequence kernel (Theorem 2.2).
    pub dual: bool,
}
