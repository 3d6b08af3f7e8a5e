//! The arguments that commands with a kernel share.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep::kernels::parse_exact;
use linsep::{Alphabet, Context, Domain, Kernel, KernelName, Params, Result, Setting, Spelling};

/// The parameters of a kernel. One that the kernel does not take is an error.
#[derive(clap::Args)]
#[command(next_help_heading = "Kernel parameters")]
pub struct KernelArgs {
    /// Features of exactly P letters
    #[arg(long, value_name = "P")]
    length: Option<usize>,
    /// Features of at most P letters
    #[arg(long, value_name = "P")]
    max_length: Option<usize>,
    /// The masked places of a window, for gapped-kmer
    #[arg(long, value_name = "G")]
    gaps: Option<usize>,
    /// The most places where a window may differ from a feature, for mismatch
    #[arg(long, value_name = "M")]
    mismatches: Option<usize>,
    /// The decay λ, such as 1/2 or 0.4 [default: 1]
    #[arg(long, value_name = "NUMBER", value_parser = parse_exact, allow_hyphen_values = true)]
    lambda: Option<RBig>,
    /// The fewest levels of a tree pattern [default: 2]
    #[arg(long, value_name = "K")]
    min_levels: Option<usize>,
    /// The most levels of a tree pattern [default: no bound]
    #[arg(long, value_name = "K")]
    max_levels: Option<usize>,
    /// Mark both ends of each word, or the root and the leaves of each tree
    #[arg(long)]
    mark: bool,
    /// Count the reverse complement of DNA or RNA too
    #[arg(long)]
    both_strands: bool,
}

impl KernelArgs {
    /// The parameters as given, not yet checked against a kernel.
    pub fn params(&self) -> Params {
        Params {
            length: self.length,
            max_length: self.max_length,
            lambda: self.lambda.clone(),
            min_levels: self.min_levels,
            max_levels: self.max_levels,
            mark: self.mark,
            gaps: self.gaps,
            mismatches: self.mismatches,
            both_strands: self.both_strands,
            alphabet: None,
        }
    }
}

/// The help of an argument that names a kernel.
pub fn names_help() -> String {
    let names = |domain| {
        let names = KernelName::ALL.iter();
        names.filter(|name| name.domain() == domain).join(", ")
    };
    format!(
        "A kernel, or several joined by +\nOn words: {}\nOn trees: {}",
        names(Domain::Words),
        names(Domain::Trees)
    )
}

/// What `kernel` and `gram` both take beside PARAMS.
#[derive(clap::Args)]
pub struct Options {
    /// Letters are separated by spaces
    #[arg(long)]
    tokens: bool,
    /// The letters of the features of mismatch, as abc, a,b,c or a-z [default: those that appear]
    #[arg(long, value_name = "LETTERS")]
    alphabet: Option<String>,
    /// The most steps of work for one value
    #[arg(long, value_name = "STEPS", default_value_t = Context::NUMERIC_STEPS)]
    budget: u64,
}

impl Options {
    /// The kernel `name` with `params`, over the alphabet if one is given.
    pub fn kernel(&self, name: &str, params: &KernelArgs) -> Result<Kernel> {
        let parse = |text: &String| Alphabet::parse(text, self.spelling());
        let alphabet = self.alphabet.as_ref().map(parse).transpose();
        let alphabet = alphabet.map_err(|error| error.during(Setting::Alphabet))?;
        let alphabet = alphabet.map(|alphabet| alphabet.names().to_vec());
        Kernel::new(
            name,
            Params {
                alphabet,
                ..params.params()
            },
        )
    }

    pub fn context(&self, global: &super::Global) -> Context {
        global.context(Some(self.budget))
    }

    pub fn spelling(&self) -> Spelling {
        Spelling::of(self.tokens)
    }
}
