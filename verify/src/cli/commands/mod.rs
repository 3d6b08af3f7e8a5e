//! One module for each command.

mod census;
mod check_pt;
mod classify;
mod combine;
mod completions;
mod draw;
mod equiv;
mod gram;
mod hyperplane;
mod kernel;
mod learn;
mod minimize;
mod predict;
mod sample;
mod separate;
mod subset;
mod theorems;

use clap::Args;

use super::{Global, Status};

/// Declares the commands, in the order of `--help`: the name, the variant and the module of each.
macro_rules! commands {
    ($($name:literal => $variant:ident($module:ident),)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $(
                #[command(name = $name)]
                $variant($module::Args),
            )*
            Completions(completions::Args),
        }

        impl Command {
            /// `interface` describes the whole command line, for `completions`.
            pub fn run(
                self,
                global: &Global,
                interface: fn() -> clap::Command,
            ) -> linsep::Result<Status> {
                match self {
                    $(Self::$variant(args) => $module::run(args, global),)*
                    Self::Completions(args) => completions::run(args, interface()),
                }
            }

            /// The arguments of the command that has this name.
            pub fn named(name: &str) -> Option<clap::Command> {
                match name {
                    $($name => Some($module::Args::augment_args(clap::Command::new($name))),)*
                    _ => None,
                }
            }
        }
    };
}

commands! {
    "check-pt" => CheckPt(check_pt),
    "classify" => Classify(classify),
    "minimize" => Minimize(minimize),
    "equiv" => Equiv(equiv),
    "subset" => Subset(subset),
    "combine" => Combine(combine),
    "hyperplane" => Hyperplane(hyperplane),
    "separate" => Separate(separate),
    "census" => Census(census),
    "kernel" => Kernel(kernel),
    "gram" => Gram(gram),
    "sample" => Sample(sample),
    "learn" => Learn(learn),
    "predict" => Predict(predict),
    "theorems" => Theorems(theorems),
    "draw" => Draw(draw),
}
