//! The flags that choose a learner.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use linsep::{
    Alphabet, Error, Features, ForbiddenOptions, KernelChoice, Message, Method, MethodOptions,
    Params, PlanarOptions, Result, Setting, SparseOptions, Spelling, SvmOptions, message,
};

use super::kernel_args::{KernelArgs, names_help};

#[derive(clap::Args)]
pub struct LearnerArgs {
    /// The learner
    #[arg(long, ignore_case = true, default_value_t, value_parser = methods(), display_order = 0)]
    pub method: Method,
    #[arg(long, value_name = "NAME", help = names_help())]
    kernel: Option<String>,
    /// What a sparse rule may look for; subsequences keep it piecewise testable
    /// [default: factors only where they do clearly better]. For forbidden, what to forbid
    /// [default: subsequences]
    #[arg(long, ignore_case = true, value_parser = ["subsequences", "factors"])]
    features: Option<String>,
    /// Delete all other letters before looking for features; written as --alphabet is
    /// [default: sparse searches for a tier, unless --features is given]
    #[arg(long, value_name = "LETTERS")]
    tier: Option<String>,
    /// For forbidden: weigh the pieces that are rarer than expected, so that a few words may
    /// break a constraint
    #[arg(long)]
    exceptions: bool,
    /// For planar: leave out up to this share of the examples, those that bend the hull. Give about
    /// twice the share that you expect to be wrong, such as 0.1
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    outliers: Option<f64>,
    #[command(flatten)]
    params: KernelArgs,
    #[command(flatten)]
    svm: SvmArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "SVM (what is left out is chosen by cross-validation)")]
struct SvmArgs {
    /// C, the price of violating the margin
    #[arg(long, short = 'C', value_name = "C", allow_hyphen_values = true)]
    cost: Option<f64>,
    /// Divide K(x, y) by √(K(x, x)·K(y, y))
    #[arg(long, conflicts_with = "no_normalize")]
    normalize: bool,
    /// Use the raw kernel
    #[arg(long)]
    no_normalize: bool,
    /// Fit a bias, as LIBSVM does [default, except under the normalised subsequence kernel]
    #[arg(long, conflicts_with = "no_bias")]
    bias: bool,
    /// Fit no bias
    #[arg(long)]
    no_bias: bool,
    /// Favour rare classes [default if there is one, unless --cost is given]
    #[arg(long, conflicts_with = "no_balance")]
    balance: bool,
    /// Let every example count the same
    #[arg(long)]
    no_balance: bool,
    /// Weigh each feature by how few examples have it [tried only without --kernel]
    #[arg(long, conflicts_with = "no_idf")]
    idf: bool,
    /// Leave the features as the kernel has them
    #[arg(long)]
    no_idf: bool,
    /// Leave the kernel and its parameters at their defaults: subsequence (subtree-count on trees),
    /// no bound, and λ = 1. The cost is still chosen
    #[arg(long)]
    no_tune: bool,
}

fn methods() -> impl TypedValueParser<Value = Method> {
    let help = |method| match method {
        Method::Sparse => "A short rule that a person can read, from labelled words",
        Method::Svm => "A support vector machine, from labelled words or trees",
        Method::Planar => "The affine hull of the positive examples under --kernel",
        Method::Forbidden => {
            "The pieces up to --length that no positive example has, or that few have"
        }
    };
    let value = |&method: &Method| PossibleValue::new(method.name()).help(help(method));
    PossibleValuesParser::new(Method::ALL.iter().map(value)).try_map(|name| name.parse::<Method>())
}

impl LearnerArgs {
    /// The options of the method, unless a flag is for another one.
    pub fn options(&self, spelling: Spelling) -> Result<MethodOptions> {
        let (kernel, params) = (self.kernel.as_deref(), self.params.params(spelling)?);
        self.refuse_flags_of_other_methods(params.clone())?;
        let needs = |setting: Setting, what: &str| {
            Error::new(message![
                Setting::Method.is(self.method),
                " needs ",
                setting,
                what
            ])
        };
        let features = self.features.as_deref().map(str::parse).transpose()?;
        let tier = self
            .tier
            .as_ref()
            .map(|text| Alphabet::parse(text, spelling));
        let tier = tier
            .transpose()
            .map_err(|error| error.during(Setting::Tier))?;
        Ok(match self.method {
            Method::Sparse => SparseOptions { features, tier }.into(),
            Method::Svm => {
                let kernel = KernelChoice::new(kernel, params, !self.svm.no_tune)?;
                SvmOptions {
                    kernel,
                    ..self.svm.options()
                }
                .into()
            }
            Method::Planar => {
                let name = kernel.ok_or_else(|| needs(Setting::Kernel, ", such as parikh"))?;
                PlanarOptions {
                    outliers: self.outliers.unwrap_or_default(),
                    ..PlanarOptions::new(name, params)?
                }
                .into()
            }
            Method::Forbidden => {
                let what = ", the longest piece to forbid, of at least 1";
                let length = params.length.ok_or_else(|| needs(Setting::Length, what))?;
                ForbiddenOptions {
                    length,
                    features: features.unwrap_or(Features::Subsequences),
                    tier,
                    exceptions: self.exceptions,
                }
                .into()
            }
        })
    }

    /// A flag that the method would ignore shows that another method was meant.
    fn refuse_flags_of_other_methods(&self, mut params: Params) -> Result<()> {
        use Method::{Forbidden, Planar, Sparse, Svm};
        let only_for = |methods: &[Method], flag: Message, is_given: bool| {
            if !is_given || methods.contains(&self.method) {
                return Ok(());
            }
            let mut cause = message![flag, " is for ", Setting::Method.is(methods[0])];
            for other in &methods[1..] {
                cause.push(format!(" or {other}"));
            }
            Err(Error::new(cause))
        };
        let has_length = params.length.take().is_some();
        let has_others = params != Params::default();
        only_for(
            &[Svm, Planar],
            Setting::Kernel.into(),
            self.kernel.is_some(),
        )?;
        only_for(&[Svm, Planar], "a kernel's parameter".into(), has_others)?;
        only_for(
            &[Forbidden, Svm, Planar],
            Setting::Length.into(),
            has_length,
        )?;
        only_for(
            &[Sparse, Forbidden],
            Setting::Features.into(),
            self.features.is_some(),
        )?;
        only_for(
            &[Sparse, Forbidden],
            Setting::Tier.into(),
            self.tier.is_some(),
        )?;
        only_for(&[Forbidden], Setting::Exceptions.into(), self.exceptions)?;
        only_for(&[Planar], Setting::Outliers.into(), self.outliers.is_some())?;
        only_for(&[Svm], Setting::Tune.off().into(), self.svm.no_tune)?;
        let svm = self.svm.options();
        for (setting, is_given) in [
            (Setting::Normalize, svm.normalize.is_some()),
            (Setting::Bias, svm.bias.is_some()),
            (Setting::Balance, svm.balance.is_some()),
            (Setting::Idf, svm.idf.is_some()),
            (Setting::Cost, svm.cost.is_some()),
        ] {
            only_for(&[Svm], setting.into(), is_given)?;
        }
        Ok(())
    }
}

impl SvmArgs {
    /// All options but the kernel.
    fn options(&self) -> SvmOptions {
        let choice = |yes: bool, no: bool| (yes || no).then_some(yes);
        SvmOptions {
            kernel: KernelChoice::Any,
            normalize: choice(self.normalize, self.no_normalize),
            bias: choice(self.bias, self.no_bias),
            cost: self.cost,
            balance: choice(self.balance, self.no_balance),
            idf: choice(self.idf, self.no_idf),
        }
    }
}
