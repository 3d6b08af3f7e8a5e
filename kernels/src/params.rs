//! The parameters of the built-in kernels, each declared once.
//!
//! The list below makes the fields of [`Params`], their keys in stored files, and
//! [`Parameter::ALL`], from which the command makes its flags and Python its keywords. A new
//! parameter is one entry in that list, and a [`Setting`] of the same name.

use dashu_ratio::RBig;
use itertools::Itertools;
use linsep_base::{Mention, Result, Setting, quoted};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::number::parse::parse_exact;

/// Makes [`Params`] and [`Parameter::ALL`] from entries of the form
/// `field: Type = Setting, "PLACEHOLDER", "help";`.
macro_rules! parameters {
    ($(
        $(#[$attribute:meta])*
        $field:ident: $type:ty = $setting:ident, $placeholder:literal, $help:literal;
    )*) => {
        /// The parameters of a kernel, as given. [`KernelSpec::new`](crate::KernelSpec::new) checks
        /// them.
        ///
        /// ```
        /// use linsep_kernels::Params;
        ///
        /// let params = Params { length: Some(3), mark: true, ..Params::default() };
        /// assert_eq!(params.given().count(), 2);
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Params {
            $(
                #[doc = $help]
                #[serde(skip_serializing_if = "ParameterField::is_absent")]
                $(#[$attribute])*
                pub $field: $type,
            )*
        }

        impl Parameter {
            /// Every parameter, in the order of the fields of [`Params`].
            pub const ALL: &[Self] = &[$(Self {
                setting: Setting::$setting,
                kind: <$type>::KIND,
                placeholder: $placeholder,
                help: $help,
            },)*];
        }

        impl Params {
            /// The value of a parameter, if it is given.
            pub fn get(&self, setting: Setting) -> Option<ParameterValue> {
                match setting {
                    $(Setting::$setting => self.$field.value(),)*
                    _ => None,
                }
            }

            /// Gives a parameter a value.
            ///
            /// # Panics
            /// If `setting` is no [`Parameter`], or the value is of another kind.
            pub fn set(&mut self, setting: Setting, value: ParameterValue) {
                match setting {
                    $(Setting::$setting => {
                        self.$field = ParameterField::of(value).expect("a value of the parameter's kind");
                    })*
                    _ => panic!("{setting:?} is no parameter of a kernel"),
                }
            }
        }
    };
}

parameters! {
    length: Option<usize> = Length, "P",
        "Features of exactly P letters; for the method forbidden, of up to P";

    max_length: Option<usize> = MaxLength, "P", "Features of at most P letters";

    gaps: Option<usize> = Gaps, "G",
        "The masked places of a window, for gapped-kmer; the widest gap, for gappy-pair";

    mismatches: Option<usize> = Mismatches, "M",
        "The most places where a window may differ from a feature, for mismatch";

    alphabet: Option<Vec<String>> = Alphabet, "LETTERS",
        "The letters of the features of mismatch [default: those of the training set]";

    #[serde(serialize_with = "write_number", deserialize_with = "read_number")]
    lambda: Option<RBig> = Lambda, "NUMBER", "The decay λ, such as 1/2 or 0.4 [default: 1]";

    min_levels: Option<usize> = MinLevels, "K", "The fewest levels of a tree pattern [default: 2]";

    max_levels: Option<usize> = MaxLevels, "K",
        "The most levels of a tree pattern [default: no bound]";

    mark: bool = Mark, "", "Mark both ends of each word, or the root and the leaves of each tree";

    both_strands: bool = BothStrands, "", "Count the reverse complement of DNA or RNA too";

    unknown: Option<Vec<String>> = Unknown, "LETTERS",
        "Letters that match nothing, not even themselves; '' for none [default: N and X in DNA]";
}

/// What a front end needs in order to offer one field of [`Params`].
///
/// ```
/// use linsep_kernels::{Parameter, ParameterKind, ParameterValue, Params};
///
/// let (first, mut params) = (&Parameter::ALL[0], Params::default());
/// assert_eq!((first.setting.name(), first.kind), ("length", ParameterKind::Count));
/// params.set(first.setting, ParameterValue::Count(3));
/// assert_eq!(params.length, Some(3));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name, which is that of the field.
    pub setting: Setting,
    /// The type of its value.
    pub kind: ParameterKind,
    /// What stands for the value in `help`; empty for a switch.
    pub placeholder: &'static str,
    /// One line that describes it.
    pub help: &'static str,
}

/// The type of a parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// A whole number that is not negative.
    Count,
    /// An exact number, as [`parse_exact`] reads it.
    Number,
    /// On or off.
    Switch,
    /// A set of letters.
    Letters,
}

/// The value of a parameter that is given, with a variant for each [`ParameterKind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParameterValue {
    /// A whole number.
    Count(usize),
    /// An exact number.
    Number(RBig),
    /// A switch that is on.
    Switch,
    /// The names of some letters.
    Letters(Vec<String>),
}

/// The type of a field of [`Params`].
trait ParameterField: Sized {
    const KIND: ParameterKind;

    fn value(&self) -> Option<ParameterValue>;

    /// The field that holds `value`, if that is of the right kind.
    fn of(value: ParameterValue) -> Option<Self>;

    fn is_absent(&self) -> bool {
        self.value().is_none()
    }
}

macro_rules! optional_field {
    ($type:ty, $kind:ident) => {
        impl ParameterField for Option<$type> {
            const KIND: ParameterKind = ParameterKind::$kind;

            fn value(&self) -> Option<ParameterValue> {
                self.clone().map(ParameterValue::$kind)
            }

            fn of(value: ParameterValue) -> Option<Self> {
                match value {
                    ParameterValue::$kind(value) => Some(Some(value)),
                    _ => None,
                }
            }
        }
    };
}

optional_field!(usize, Count);
optional_field!(RBig, Number);
optional_field!(Vec<String>, Letters);

impl ParameterField for bool {
    const KIND: ParameterKind = ParameterKind::Switch;

    fn value(&self) -> Option<ParameterValue> {
        self.then_some(ParameterValue::Switch)
    }

    fn of(value: ParameterValue) -> Option<Self> {
        (value == ParameterValue::Switch).then_some(true)
    }
}

impl Params {
    /// Each parameter that is given, with its value as a message shows it.
    pub fn given(&self) -> impl Iterator<Item = (Setting, Mention)> {
        self.values().map(|(setting, value)| {
            let mention = match value {
                ParameterValue::Count(count) => setting.is(count),
                ParameterValue::Number(number) => setting.is(number),
                ParameterValue::Switch => setting.on(),
                ParameterValue::Letters(names) => setting.is(as_typed(&names)),
            };
            (setting, mention)
        })
    }

    /// Each parameter that is given, with its value. They can be collected into `Params` again.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Setting, ParameterValue)> {
        let settings = Parameter::ALL.iter().map(|parameter| parameter.setting);
        settings.filter_map(|setting| Some((setting, self.get(setting)?)))
    }
}

/// Of two values for one parameter, the later is kept. It panics as [`Params::set`] does.
impl FromIterator<(Setting, ParameterValue)> for Params {
    fn from_iter<T: IntoIterator<Item = (Setting, ParameterValue)>>(values: T) -> Self {
        let mut params = Self::default();
        for (setting, value) in values {
            params.set(setting, value);
        }
        params
    }
}

/// Letters as an alphabet is typed.
fn as_typed(names: &[String]) -> String {
    if names.is_empty() {
        return "''".into();
    }
    let typed = |name: &String| {
        if name.chars().all(char::is_alphanumeric) {
            name.clone()
        } else {
            quoted(name)
        }
    };
    names.iter().map(typed).join(",")
}

fn write_number<S: Serializer>(number: &Option<RBig>, serializer: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(RBig::to_string).serialize(serializer)
}

fn read_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<RBig>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a number, or a in_lowest_terms in a string")]
    enum Written {
        Text(String),
        Number(f64),
    }
    let text = Option::deserialize(deserializer)?.map(|written| match written {
        Written::Text(text) => text,
        Written::Number(number) => number.to_string(),
    });
    let number: Result<_> = text.as_deref().map(parse_exact).transpose();
    number.map_err(serde::de::Error::custom)
}
