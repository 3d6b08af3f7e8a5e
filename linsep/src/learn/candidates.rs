//! The kernels that the SVM chooses among. `docs/svm.md` has them as a table.

use dashu_ratio::RBig;
use itertools::{Itertools, iproduct};
use linsep_kernels::{KernelName, KernelSpec, Params};

use super::examples::Examples;
use super::held_out::HeldOut;
use super::kernel_choice::{LENGTHS, lambdas_to_try};
use super::options::SvmOptions;
use crate::{Items, Result, Words};

/// Words of up to this many letters on average are short.
const SHORT: usize = 50;
/// With more letters than this, long features are too rare to be of use.
const FEW_LETTERS: usize = 200;
/// DNA of fewer letters than this on average is too short for the windows that suit DNA.
const LEAST_DNA_LENGTH: usize = 15;
/// From about this many letters of DNA in all, pairs of four bases occur often enough for
/// `gappy-pair` to be as accurate as `gapped-kmer`, whose time is quadratic.
const LARGE: usize = 800_000;
/// Nine letters in ten of proteins are these, in either case.
const AMINO_ACIDS: &str = "ACDEFGHIKLMNPQRSTVWY";
/// And at least so many of them occur.
const LEAST_AMINO_ACIDS: usize = 15;

/// A kernel, and how its values are scaled.
pub struct KernelCandidate {
    pub spec: KernelSpec,
    pub normalize: bool,
    pub idf: bool,
    /// Whether it is the usual choice for such data, which wins a tie.
    pub is_usual: bool,
}

/// The candidates, of which the earlier wins an exact tie. The held-out examples have no say.
pub fn of(
    options: &SvmOptions,
    examples: &Examples,
    held: &HeldOut,
) -> Result<Vec<KernelCandidate>> {
    let dataset = examples.dataset;
    let groups = match (options.kernel.kernels(dataset.domain()), dataset.items()) {
        (Some(given), _) => vec![Group::new(given?).also_raw(true)],
        (None, Items::Words(words)) => for_words(WordStatistics::of(words, held.others(examples)))?,
        (None, Items::Trees(_)) => for_trees()?,
    };
    Ok(groups
        .iter()
        .flat_map(|group| group.candidates(options))
        .collect())
}

/// Kernels that are tried normalised, and perhaps in other ways too.
struct Group {
    specs: Vec<KernelSpec>,
    tries_raw: bool,
    tries_idf: bool,
    is_usual: bool,
}

impl Group {
    fn new(specs: Vec<KernelSpec>) -> Self {
        Self {
            specs,
            tries_raw: false,
            tries_idf: false,
            is_usual: false,
        }
    }

    /// The kernel `name` under each of the parameters.
    fn of(name: KernelName, all: impl IntoIterator<Item = Params>) -> Result<Self> {
        let spec = |params| KernelSpec::new(name.as_str(), params);
        all.into_iter().map(spec).try_collect().map(Self::new)
    }

    /// The kernel `name` with each of the bounds on the length of its features.
    fn up_to(name: KernelName, lengths: &[usize], others: &Params) -> Result<Self> {
        let with = |&length| Params {
            max_length: Some(length),
            ..others.clone()
        };
        Self::of(name, lengths.iter().map(with))
    }

    /// The kernel `name` with each length and number of gaps.
    fn gapped(name: KernelName, windows: &[(usize, usize)], both_strands: bool) -> Result<Self> {
        let with = |&(length, gaps)| Params {
            length: Some(length),
            gaps: Some(gaps),
            both_strands,
            ..Params::default()
        };
        Self::of(name, windows.iter().map(with))
    }

    fn also_raw(self, tries_raw: bool) -> Self {
        Self { tries_raw, ..self }
    }

    fn usual(self, is_usual: bool) -> Self {
        Self { is_usual, ..self }
    }

    fn also_with_idf(mut self) -> Self {
        self.tries_idf = true;
        self
    }

    /// Each kernel in each way that the group tries, or else in the way that the options give.
    fn candidates(&self, options: &SvmOptions) -> impl Iterator<Item = KernelCandidate> {
        let ways = |given: Option<bool>, usual: bool, tries_other: bool| match given {
            Some(given) => vec![given],
            None if tries_other => vec![usual, !usual],
            None => vec![usual],
        };
        let normalize = ways(options.normalize, true, self.tries_raw);
        let idf = ways(options.idf, false, self.tries_idf);
        iproduct!(&self.specs, normalize, idf).map(|(spec, normalize, idf)| KernelCandidate {
            spec: spec.clone(),
            normalize,
            idf,
            is_usual: self.is_usual,
        })
    }
}

fn for_words(words: WordStatistics) -> Result<Vec<Group>> {
    use KernelName::{GapWeighted, GappedKmer, GappyPair, Spectrum, Subsequence, WeightedDegree};
    let WordStatistics {
        is_short,
        has_few_letters,
        has_one_length,
        is_dna,
        is_protein,
        is_large,
    } = words;
    let plain = &Params::default();

    // Such words may come from a formal language, where long subsequences can matter.
    let may_be_formal = has_few_letters && !is_dna;
    let longest = if is_short && may_be_formal { 8 } else { 3 };
    let lengths = LENGTHS.into_iter().filter(|&length| length <= longest);
    let subsequences = Group::up_to(Subsequence, &lengths.collect_vec(), plain)?;
    let mut groups = vec![subsequences.also_raw(may_be_formal)];
    if has_one_length {
        groups.push(Group::up_to(WeightedDegree, &[1, 3, 6, 12], plain)?);
    }
    if is_dna {
        groups.push(Group::up_to(Spectrum, &[3, 6], plain)?);
        if is_large {
            for both_strands in [false, true] {
                groups.push(Group::gapped(GappyPair, &[(3, 4)], both_strands)?);
                groups.push(Group::gapped(GappyPair, &[(4, 7)], both_strands)?.usual(true));
            }
        } else {
            let windows = [(6, 2), (8, 2), (10, 4), (11, 4), (12, 4)];
            groups.push(Group::gapped(
                GappedKmer,
                &[(6, 2), (8, 2), (11, 4)],
                false,
            )?);
            groups.push(Group::gapped(GappedKmer, &windows, true)?);
        }
        return Ok(groups);
    }
    let (lengths, windows): (&[usize], &[_]) = if has_few_letters {
        (&[1, 2, 3, 4, 6, 8], &[(4, 2), (6, 3), (10, 6)])
    } else {
        (&[1, 2, 3], &[(3, 1)])
    };
    let marked = Params {
        mark: is_short && has_few_letters,
        ..Params::default()
    };
    groups.push(Group::up_to(Spectrum, lengths, &marked)?.also_with_idf());
    groups.push(Group::gapped(GappedKmer, windows, false)?);
    if has_few_letters {
        groups.push(Group::gapped(GappedKmer, &[(8, 4)], false)?.usual(is_protein && !is_short));
    }
    if is_short {
        let decayed = Params {
            lambda: Some(RBig::ONE / RBig::from(2)),
            ..Params::default()
        };
        groups.push(Group::up_to(GapWeighted, &[3], &decayed)?);
    }
    Ok(groups)
}

fn for_trees() -> Result<Vec<Group>> {
    let patterns = || {
        let bounds = [Some(2), Some(3), None];
        iproduct!(bounds, lambdas_to_try()).map(|(max_levels, lambda)| Params {
            min_levels: Some(1),
            max_levels,
            lambda,
            ..Params::default()
        })
    };
    Ok(vec![
        Group::of(KernelName::BagOfLabels, [Params::default()])?.also_with_idf(),
        Group::of(KernelName::SubtreeCount, patterns())?,
        Group::of(KernelName::ChildSubsetCount, patterns())?,
    ])
}

/// What decides which kernels are worth trying on some words.
struct WordStatistics {
    is_short: bool,
    has_few_letters: bool,
    has_one_length: bool,
    is_dna: bool,
    is_protein: bool,
    is_large: bool,
}

impl WordStatistics {
    /// Of the words at these positions.
    fn of(words: &Words, positions: impl Iterator<Item = usize>) -> Self {
        let mut counts = vec![0_usize; words.alphabet().len()];
        let mut lengths = Vec::new();
        for word in positions.map(|position| words.get(position)) {
            lengths.push(word.len());
            for letter in word {
                counts[letter.index()] += 1;
            }
        }
        let total: usize = lengths.iter().sum();
        let in_either_case = |name: char| -> usize {
            let names = [name, name.to_ascii_lowercase()].map(String::from);
            let letters = names
                .iter()
                .filter_map(|name| words.alphabet().letter(name));
            letters.map(|letter| counts[letter.index()]).sum()
        };
        let amino_acids = AMINO_ACIDS
            .chars()
            .map(in_either_case)
            .filter(|&count| count > 0);
        let amino_acids = amino_acids.collect_vec();
        Self {
            is_protein: amino_acids.len() >= LEAST_AMINO_ACIDS
                && 10 * amino_acids.iter().sum::<usize>() >= 9 * total,
            is_short: total <= SHORT * lengths.len(),
            has_few_letters: counts.iter().filter(|&&count| count > 0).count() <= FEW_LETTERS,
            has_one_length: lengths.iter().all_equal(),
            is_dna: words.is_dna() && total >= LEAST_DNA_LENGTH * lengths.len(),
            is_large: total - in_either_case('N') - in_either_case('X') > LARGE,
        }
    }
}
