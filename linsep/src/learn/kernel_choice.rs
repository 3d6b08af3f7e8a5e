//! How much of the SVM's kernel is given, and which values are tried for the rest.

use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use linsep_kernels::{Domain, KernelName, KernelSpec, Params};

use crate::{Error, Result, Setting, message};

pub const LENGTHS: [usize; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 12];
const LEVELS: [usize; 4] = [1, 2, 3, 4];
/// The length of a window, and its number of gaps.
const GAPPED_WINDOWS: [(usize, usize); 9] = [
    (3, 1),
    (4, 2),
    (5, 2),
    (6, 2),
    (7, 4),
    (8, 2),
    (8, 4),
    (10, 4),
    (11, 4),
];
/// The length of each factor of a pair, and the widest gap between them.
const GAPPY_PAIRS: [(usize, usize); 8] = [
    (1, 3),
    (1, 7),
    (2, 3),
    (2, 7),
    (3, 3),
    (3, 7),
    (4, 3),
    (4, 7),
];
/// The length of a window, and its number of mismatches.
const MISMATCH_WINDOWS: [(usize, usize); 6] = [(3, 1), (4, 1), (5, 1), (5, 2), (8, 1), (10, 2)];

/// The kernel of an SVM, as far as it is given. Cross-validation chooses the rest.
///
/// ```
/// use linsep::{KernelChoice, KernelName, Params};
///
/// // The spectrum kernel, with whichever length does best.
/// let choice = KernelChoice::from(KernelName::Spectrum);
/// assert_eq!(KernelChoice::new(Some("spectrum"), Params::default(), true)?, choice);
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum KernelChoice {
    /// Any of the kernels that suit the data.
    #[default]
    Any,
    /// The kernel `subsequence` on words, and `subtree-count` on trees.
    Standard {
        /// The parameters that are given.
        params: Params,
        /// Whether the others are chosen. If not, they have their defaults.
        tune: bool,
    },
    /// This sum of kernels, with the best values of the parameters that are not given.
    Tuned {
        /// The terms of the sum.
        terms: Vec<KernelName>,
        /// The parameters that are given.
        params: Params,
    },
    /// Exactly this kernel.
    Fixed(KernelSpec),
}

impl KernelChoice {
    /// From what a user types: a kernel's name or several joined by `+`, some parameters, and
    /// whether those that are left out are chosen.
    ///
    /// # Errors
    /// If there is no such kernel, or if it is not tuned and the parameters do not suit it.
    pub fn new(name: Option<&str>, params: Params, tune: bool) -> Result<Self> {
        Ok(match name {
            None if tune && params == Params::default() => Self::Any,
            None => Self::Standard { params, tune },
            Some(name) if tune => Self::Tuned {
                terms: KernelName::parse_sum(name)?,
                params,
            },
            Some(name) => Self::Fixed(KernelSpec::new(name, params)?),
        })
    }

    /// What the kernel compares, unless the data decides.
    pub(super) fn domain(&self) -> Option<Domain> {
        match self {
            Self::Any | Self::Standard { .. } => None,
            Self::Tuned { terms, .. } => terms.first().map(|term| term.domain()),
            Self::Fixed(spec) => Some(spec.domain()),
        }
    }

    /// The kernels to try on items of `domain`. `None` for [`KernelChoice::Any`].
    pub(super) fn kernels(&self, domain: Domain) -> Option<Result<Vec<KernelSpec>>> {
        let standard = match domain {
            Domain::Words => KernelName::Subsequence,
            Domain::Trees => KernelName::SubtreeCount,
        };
        Some(match self {
            Self::Any => return None,
            Self::Standard { params, .. } if params.both_strands && domain == Domain::Words => {
                let cause = message![Setting::BothStrands, " needs a kernel that takes it"];
                Err(Error::new(cause)
                    .with_help(message!["add ", Setting::Kernel.is("gapped-kmer")]))
            }
            Self::Standard { params, tune: true } => tuned(&[standard], params),
            Self::Standard { params, .. } => {
                KernelSpec::new(standard.as_str(), params.clone()).map(|spec| vec![spec])
            }
            Self::Tuned { terms, params } => tuned(terms, params),
            Self::Fixed(spec) => Ok(vec![spec.clone()]),
        })
    }
}

/// That kernel, with all its parameters chosen.
impl From<KernelName> for KernelChoice {
    fn from(name: KernelName) -> Self {
        Self::Tuned {
            terms: vec![name],
            params: Params::default(),
        }
    }
}

impl From<KernelSpec> for KernelChoice {
    fn from(spec: KernelSpec) -> Self {
        Self::Fixed(spec)
    }
}

/// The sum of `terms` under each combination of values to try for the parameters that are not given.
pub fn tuned(terms: &[KernelName], given: &Params) -> Result<Vec<KernelSpec>> {
    let name = terms.iter().join("+");
    let takes_lambda = terms.iter().any(|term| term.takes(Setting::Lambda));
    let lambdas = if takes_lambda && given.lambda.is_none() {
        lambdas_to_try().to_vec()
    } else {
        vec![given.lambda.clone()]
    };
    let mut specs = Vec::new();
    for (params, lambda) in iproduct!(sizes_to_try(terms, given), lambdas) {
        // A combination may not suit the kernel, such as a given length with too many gaps.
        if let Ok(spec) = KernelSpec::new(&name, Params { lambda, ..params })
            && !specs.contains(&spec)
        {
            specs.push(spec);
        }
    }
    if specs.is_empty() {
        // The error then speaks of what the user gave.
        specs.push(KernelSpec::new(&name, given.clone())?);
    }
    Ok(specs)
}

/// The values of λ: its default of 1, and 0.7, 0.4 and 0.2.
pub fn lambdas_to_try() -> [Option<RBig>; 4] {
    let tenths = |count: u8| Some(RBig::from(count) / RBig::from(10));
    [None, tenths(7), tenths(4), tenths(2)]
}

/// `given` with each size of feature to try, and last as it is.
fn sizes_to_try(terms: &[KernelName], given: &Params) -> Vec<Params> {
    let takes = |setting| terms.iter().any(|term| term.takes(setting));
    let changed = |change: &dyn Fn(&mut Params)| {
        let mut params = given.clone();
        change(&mut params);
        params
    };
    let mut all = Vec::new();
    if takes(Setting::Gaps) || takes(Setting::Mismatches) {
        let windows: &[_] = if terms.contains(&KernelName::GappyPair) {
            &GAPPY_PAIRS
        } else if takes(Setting::Gaps) {
            &GAPPED_WINDOWS
        } else {
            &MISMATCH_WINDOWS
        };
        all.extend(windows.iter().map(|&(length, places)| Params {
            length: given.length.or(Some(length)),
            gaps: given.gaps.or(takes(Setting::Gaps).then_some(places)),
            mismatches: (given.mismatches).or(takes(Setting::Mismatches).then_some(places)),
            ..given.clone()
        }));
    } else if takes(Setting::MaxLength) && given.length.or(given.max_length).is_none() {
        // The spectrum kernel is usually taken at one length.
        if terms.contains(&KernelName::Spectrum) {
            all.extend(LENGTHS.map(|length| changed(&|params| params.length = Some(length))));
        }
        all.extend(LENGTHS.map(|length| changed(&|params| params.max_length = Some(length))));
    } else if takes(Setting::MaxLevels) && given.max_levels.is_none() {
        let bounds = LEVELS.map(Some).into_iter().chain([None]);
        let least = [given.min_levels, given.min_levels.or(Some(1))];
        all.extend(
            iproduct!(bounds, least).map(|(max_levels, min_levels)| Params {
                min_levels,
                max_levels,
                ..given.clone()
            }),
        );
    }
    all.push(given.clone());
    all
}
