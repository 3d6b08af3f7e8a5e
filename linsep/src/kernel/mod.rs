//! The built-in kernels on data sets: exact values and Gram matrices.

mod advice;
mod format;
mod ids;
mod letters;
mod matrix;
mod write;

use std::path::Path;

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_kernels::{Gram, KernelSpec, Sum};
use serde::{Deserialize, Serialize, Serializer};

pub use self::format::GramFormat;
pub use self::ids::LetterIds;
pub use self::letters::{fitted, unknown_bases};
pub use self::matrix::GramMatrix;
use crate::{
    Alphabet, Context, Dataset, DatasetOptions, Domain, Error, Explain, Input, Labels, Message,
    Params, Result, Setting, Spelling, Tree, Words, message,
};

/// A built-in kernel or a sum of them, with its parameters. For a kernel of one's own, see
/// [`kernels::Kernel`](crate::kernels::Kernel) and [`GramMatrix::new`].
///
/// In JSON it is `{"name": "spectrum", "params": {"length": 2}, "normalize": false}`.
///
/// ```
/// use linsep::{Context, Dataset, Kernel, Params, Spelling};
///
/// let kernel = Kernel::new("spectrum", Params { length: Some(2), ..Params::default() })?;
/// let words = Dataset::from_strings(["abab", "ab"], Spelling::Graphemes);
/// let context = Context::default();
/// assert_eq!(kernel.exact(&words, [0, 1], &context)?.value, 2.into());
/// assert_eq!(kernel.gram(&words, None, &context)?.into_values(), [5.0, 2.0, 2.0, 1.0]);
/// # Ok::<(), linsep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredKernel")]
pub struct Kernel {
    /// The name and the parameters.
    #[serde(flatten)]
    pub spec: KernelSpec,
    /// Whether each entry of a matrix is divided by √(K(x, x)·K(y, y)).
    pub normalize: bool,
}

/// The keys beside `normalize` are left to [`KernelSpec`], which refuses a misspelt one.
#[derive(Deserialize)]
struct StoredKernel {
    #[serde(default)]
    normalize: bool,
    #[serde(flatten)]
    spec: serde_json::Map<String, serde_json::Value>,
}

impl TryFrom<StoredKernel> for Kernel {
    type Error = serde_json::Error;

    fn try_from(stored: StoredKernel) -> Result<Self, Self::Error> {
        Ok(Self {
            spec: serde_json::from_value(stored.spec.into())?,
            normalize: stored.normalize,
        })
    }
}

/// One exact value of a kernel. In JSON it is `{"value": "3/4"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct KernelValue {
    /// K(x, y).
    #[serde(serialize_with = "as_text")]
    pub value: RBig,
}

fn as_text<S: Serializer>(value: &RBig, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Explain for KernelValue {
    fn explain(&self) -> Message {
        self.value.to_string().into()
    }
}

impl Kernel {
    /// The kernel `name`, which may be several names joined by `+`, not normalised. It fails if a
    /// parameter is missing, out of range, or taken by no term.
    pub fn new(name: &str, params: Params) -> Result<Self> {
        let (spec, normalize) = (KernelSpec::new(name, params)?, false);
        Ok(Self { spec, normalize })
    }

    /// The same kernel, normalised or not.
    #[must_use]
    pub fn normalized(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// Whether it compares words or trees.
    pub fn domain(&self) -> Domain {
        self.spec.domain()
    }

    /// Reads each text as a word or as a tree, whichever the kernel compares. O(total length).
    pub fn parse(&self, texts: &[Input], spelling: Spelling) -> Result<Dataset> {
        self.expect_spelling(spelling)?;
        let tree = |input: &Input| input.text.parse().map_err(|error| input.error(error));
        Ok(match self.domain() {
            Domain::Words => Dataset::from_strings(texts.iter().map(|input| &input.text), spelling),
            Domain::Trees => Dataset::from_trees(texts.iter().map(tree).try_collect()?),
        })
    }

    /// The exact value on two items of `data`, within the context's budget. It is never normalised,
    /// which would make it irrational. `data` is the training set, as in [`gram`](Self::gram).
    ///
    /// # Panics
    /// If there are no such items.
    pub fn exact(
        &self,
        data: &Dataset,
        pair: [usize; 2],
        context: &Context,
    ) -> Result<KernelValue> {
        use linsep_kernels::Kernel as _;
        let meter = &mut context.numeric_meter("a kernel value");
        let value = match self.domain() {
            Domain::Words => {
                let words = self.words(data)?;
                let [x, y] =
                    pair.map(|at| words.get(at).iter().map(|letter| letter.0).collect_vec());
                fitted(&self.spec, words)?
                    .on_words_over(words.alphabet().names())?
                    .value(&x, &y, meter)?
            }
            Domain::Trees => {
                let trees = self.trees(data)?;
                (self.spec.on_trees()?).value(&trees[pair[0]], &trees[pair[1]], meter)?
            }
        };
        Ok(KernelValue { value })
    }

    /// The matrix of `rows` against themselves, or of `rows` (a test set) against `columns` (the
    /// training set). Letters are matched by name. It takes one kernel value for each entry, and
    /// 8 bytes.
    ///
    /// The columns alone decide the defaults that depend on the data: whether N is an unknown base,
    /// and the alphabet of `mismatch`. So a row depends only on its own word and on the columns.
    pub fn gram(
        &self,
        rows: &Dataset,
        columns: Option<&Dataset>,
        context: &Context,
    ) -> Result<GramMatrix> {
        let sets = || std::iter::once(rows).chain(columns);
        let compute = || match self.domain() {
            Domain::Words => {
                let sets: Vec<_> = sets().map(|set| self.words(set)).try_collect()?;
                let training = sets[sets.len() - 1];
                let ids = sets
                    .iter()
                    .map(|words| LetterIds::new(words, training.alphabet(), &[]));
                let ids = ids.collect_vec();
                // The ids of the rows name the letters of the columns too.
                let names = &[training.alphabet().names(), ids[0].others()].concat();
                let kernel = fitted(&self.spec, training)?.on_words_over(names)?;
                let words = ids.iter().map(LetterIds::words).collect_vec();
                let matrix = self.matrix(&kernel, &words, context)?;
                let advice = advice::for_words(&self.spec, &matrix, sets[0], names.len());
                Result::<_>::Ok((matrix, advice))
            }
            Domain::Trees => {
                let sets: Vec<_> = sets().map(|set| self.trees(set)).try_collect()?;
                let matrix = self.matrix(&self.spec.on_trees()?, &sets, context)?;
                let advice = advice::for_trees(&matrix);
                Ok((matrix, advice))
            }
        };
        let name = || sets().map(Dataset::name).join(" against ");
        let (matrix, advice) = compute().map_err(|error| error.named(&name()))?;
        Ok(GramMatrix::new(matrix, rows, columns)?.with_advice(advice))
    }

    /// As [`gram`](Self::gram), for files. FASTA and FASTQ take the letter case of the other
    /// file, and the rows have class names if the columns do.
    pub fn gram_of_files(
        &self,
        rows: &Path,
        columns: Option<&Path>,
        options: &DatasetOptions,
        context: &Context,
    ) -> Result<GramMatrix> {
        self.expect_spelling(options.spelling)?;
        let mut options = options.clone();
        options.domain = Some(self.domain());
        let given = self.spec.params().alphabet.as_ref().map(Alphabet::new);
        options.letters = given.clone().or(options.letters);
        let Some(columns) = columns else {
            return self.gram(&Dataset::read(rows, &options, context)?, None, context);
        };
        let letters = |data: &Dataset| {
            given
                .clone()
                .or_else(|| Some(data.words()?.alphabet().clone()))
        };
        let input = [Input::read(columns)?];
        let mut columns = Dataset::parse(&input, &options, context)?;
        options.class_names |= matches!(columns.labels(), Labels::Classes { .. });
        options.letters = letters(&columns);
        let rows = Dataset::read(rows, &options, context)?;
        // Rows take the case of DNA columns, so those need never be read again.
        let is_dna = columns.words().is_some_and(Words::is_dna);
        if !is_dna && letters(&rows) != options.letters {
            options.letters = letters(&rows);
            columns = Dataset::parse(&input, &options, context)?;
        }
        self.gram(&rows, Some(&columns), context)
    }

    fn matrix<I: ?Sized + Sync, T: std::borrow::Borrow<I>>(
        &self,
        kernel: &Sum<I>,
        sets: &[impl AsRef<[T]>],
        context: &Context,
    ) -> Result<linsep_kernels::Matrix> {
        let gram = Gram::new(kernel).normalize(self.normalize).context(context);
        match sets.get(1) {
            None => gram.square(sets[0].as_ref()),
            Some(columns) => gram.cross(sets[0].as_ref(), columns.as_ref()),
        }
    }

    fn words<'a>(&self, data: &'a Dataset) -> Result<&'a Words> {
        data.words().ok_or_else(|| self.unfit("not trees"))
    }

    fn trees<'a>(&self, data: &'a Dataset) -> Result<&'a [Tree]> {
        data.trees().ok_or_else(|| self.unfit("not words"))
    }

    fn expect_spelling(&self, spelling: Spelling) -> Result<()> {
        if spelling == Spelling::Tokens && self.domain() == Domain::Trees {
            return Err(self.unfit(message!["and ", Setting::Tokens, " is for words"]));
        }
        Ok(())
    }

    fn unfit(&self, why: impl Into<Message>) -> Error {
        Error::new(message![
            format!("{} compares {}, ", self.spec.name(), self.domain()),
            why
        ])
    }
}

/// The name and the settings.
impl Explain for Kernel {
    fn explain(&self) -> Message {
        if self.normalize {
            message![self.spec.explain(), " ", Setting::Normalize.on()]
        } else {
            self.spec.explain()
        }
    }
}
