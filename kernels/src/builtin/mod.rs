//! The list of built-in kernels. Each has a file in this folder, and one line at the end of this
//! one.
//!
//! The file declares a [`KernelDefinition`]. `spectrum.rs` is a short one to start from.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use linsep_base::{Error, Result, Setting};

use crate::definition::{Build, Domain, KernelDefinition};

#[cfg(false)]
mod for_mutants;

impl KernelName {
    /// The terms of a sum such as `parikh+spectrum`. It fails on a name that is unknown.
    pub fn parse_sum(text: &str) -> Result<Vec<Self>> {
        text.split('+').map(str::parse).collect()
    }

    /// The name as users type it.
    pub fn as_str(self) -> &'static str {
        self.definition().name
    }

    /// Whether the kernel compares words or trees.
    pub fn domain(self) -> Domain {
        match self.definition().build {
            Build::Words(_) => Domain::Words,
            Build::Trees(_) => Domain::Trees,
        }
    }

    /// Whether the kernel takes this parameter.
    pub fn takes(self, setting: Setting) -> bool {
        self.settings().contains(&setting)
    }

    /// The parameters that the kernel takes.
    pub fn settings(self) -> Vec<Setting> {
        let mut settings = self.definition().settings.to_vec();
        if self.domain() == Domain::Words {
            settings.push(Setting::Unknown);
        }
        settings
    }
}

impl fmt::Display for KernelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for KernelName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::ALL.iter().find(|kernel| kernel.as_str() == name);
        found.copied().ok_or_else(|| {
            Error::new(format!("there is no kernel {text:?}"))
                .with_help(format!("the kernels are {}", Self::ALL.iter().join(", ")))
        })
    }
}

/// Makes the module of each kernel, and [`KernelName`], from lines `Variant = file: "its
/// features";`.
macro_rules! kernels {
    ($($variant:ident = $file:ident: $features:literal;)*) => {
        $(mod $file;)*

        /// A built-in kernel. Each is described by its features.
        ///
        /// ```
        /// use linsep_kernels::{Domain, KernelName};
        ///
        /// let name: KernelName = "subtree-count".parse()?;
        /// assert_eq!((name, name.domain()), (KernelName::SubtreeCount, Domain::Trees));
        /// # Ok::<(), linsep_kernels::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum KernelName {
            $(#[doc = $features] $variant,)*
        }

        impl KernelName {
            /// Every built-in kernel, those on words first.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn definition(self) -> KernelDefinition {
                match self { $(Self::$variant => $file::DEFINITION,)* }
            }
        }
    };
}

kernels! {
    Subsequence = subsequence: "Whether each word is a subsequence.";
    SubsequenceCount = subsequence_count: "Occurrences of subsequences, each weighing λ^span.";
    GapWeighted = gap_weighted: "Occurrences of short subsequences, each weighing λ^span.";
    Parikh = parikh: "The count of each letter.";
    GappedFactor = gapped_factor: "Whether each tuple of non-empty factors occurs, in order.";
    Spectrum = spectrum: "The count of each factor of one length, or up to a length.";
    GappedKmer = gapped_kmer: "The count of each window with some places masked.";
    GappyPair = gappy_pair: "The count of each pair of factors with a short gap between them.";
    Mismatch = mismatch: "For each word of one length, the windows that differ little from it.";
    WeightedDegree = weighted_degree: "Whether each short factor occurs at each place.";

    BagOfLabels = bag_of_labels: "The count of each label.";
    CoRooted = co_rooted: "Whether each pattern has a whole occurrence at the root.";
    SubtreeSet = subtree_set: "Whether each pattern has a whole occurrence.";
    SubtreeCount = subtree_count: "Occurrences in which each node has all its children or none.";
    ChildSubsetCount = child_subset_count: "Connected occurrences, which may leave out children.";
    Elastic = elastic: "Occurrences that keep only ancestry and order.";
    ElasticLca = elastic_lca: "Elastic occurrences that are closed under least common ancestors.";
    GapWeightedSubtree = gap_weighted_subtree: "Elastic occurrences, weighted by their paths.";
}
