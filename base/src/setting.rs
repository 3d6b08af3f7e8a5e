//! The settings that a message can point to, without saying how a front end spells them.

use std::fmt::{self, Display};

macro_rules! settings {
    ($($variant:ident $name:literal)*) => {
        /// Something that the user can set: a flag of the command, a field or an argument elsewhere.
        ///
        /// ```
        /// use linsep_base::Setting;
        /// assert_eq!(Setting::MaxStates.name(), "max_states");
        /// assert_eq!(Setting::Epsilon.is("none").to_string(), "`epsilon = none`");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Setting {
            /// Its name in Rust, from which a front end makes its own.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

settings! {
    Alphabet "alphabet"
    Balance "balance"
    Bias "bias"
    BothStrands "both_strands"
    Budget "budget"
    Commas "commas"
    Cost "cost"
    Epsilon "epsilon"
    Exceptions "exceptions"
    Explain "explain"
    Features "features"
    Format "format"
    Gaps "gaps"
    Json "json"
    Idf "idf"
    Kernel "kernel"
    LabelColumn "label_column"
    Lambda "lambda"
    Length "length"
    Lengths "lengths"
    Mark "mark"
    MaxEdges "max_edges"
    MaxLength "max_length"
    MaxLevels "max_levels"
    MaxMemory "max_memory"
    MaxStates "max_states"
    Method "method"
    MinLevels "min_levels"
    Mismatches "mismatches"
    Normalize "normalize"
    Outliers "outliers"
    Positive "positive"
    SampleFormat "sample_format"
    Seed "seed"
    Tier "tier"
    To "to"
    Tokens "tokens"
    Tune "tune"
    Unknown "unknown"
    Wildcard "wildcard"
    WordColumn "word_column"
}

impl Setting {
    /// The setting with a value. O(|value|).
    pub fn is(self, value: impl Display) -> Mention {
        Mention::Is(self, value.to_string())
    }

    /// A switch that is turned on.
    pub fn on(self) -> Mention {
        Mention::Switch(self, true)
    }

    /// A switch that is turned off.
    pub fn off(self) -> Mention {
        Mention::Switch(self, false)
    }
}

/// A [`Setting`] in a [`Message`](crate::Message).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    /// The setting itself.
    Name(Setting),
    /// The setting with a value.
    Is(Setting, String),
    /// A switch that is on or off.
    Switch(Setting, bool),
}

/// The wording for Rust.
impl Display for Mention {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(setting) => write!(formatter, "`{}`", setting.name()),
            Self::Is(setting, value) => write!(formatter, "`{} = {value}`", setting.name()),
            Self::Switch(setting, on) => write!(formatter, "`{} = {on}`", setting.name()),
        }
    }
}
