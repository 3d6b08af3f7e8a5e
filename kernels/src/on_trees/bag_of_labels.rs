//! The counts of the labels, which are the patterns of one level.

use dashu_ratio::RBig;
use linsep_base::Setting;

use super::OnTrees;
use super::subtree_count::SubtreeCount;
use crate::number::Constant;
use crate::spec::{Build, Definition};

pub(crate) const DEFINITION: Definition = Definition {
    name: "bag-of-labels",
    settings: &[Setting::Mark],
    build: Build::Trees(|params| {
        let lambda = Constant::new(RBig::ONE);
        Ok(Box::new(OnTrees {
            term: SubtreeCount { lambda },
            min_levels: 1,
            max_levels: Some(1),
            mark: params.mark,
        }))
    }),
};
