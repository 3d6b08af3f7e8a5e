//! The claims of the paper on planar languages of trees.

mod closure;
mod conclusion;
mod counting;
mod definitions;
mod elastic;
mod evidence;
mod fingerprint;
mod fishbone;
mod gap_weighted_trees;
mod gap_weighted_words;
mod height;
mod hulls;
mod languages;
mod marking;
mod occurrence;
mod ranges;
mod recurrences;
mod subject;

use super::Paper;

pub(super) const PAPER: Paper = Paper {
    title: "Tree planar languages",
    name: "the tree paper",
    source: "As we recall, C. Costa Florêncio, ICDM Workshops 2007. Our copy has no title page and no references, and only its abstract could be matched, so the citation is uncertain. The abstract begins “Planar languages offer an alternative to grammars and automata”.",
    parts: &[
        languages::CLAIMS,
        closure::CLAIMS,
        hulls::CLAIMS,
        height::CLAIMS,
        definitions::CLAIMS,
        occurrence::CLAIMS,
        counting::CLAIMS,
        fishbone::equations::CLAIMS,
        fishbone::planarity::CLAIMS,
        elastic::CLAIMS,
        gap_weighted_words::CLAIMS,
        gap_weighted_trees::CLAIMS,
        marking::CLAIMS,
        conclusion::CLAIMS,
        recurrences::CLAIMS,
    ],
};
