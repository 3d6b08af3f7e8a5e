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

use super::{Global, Status};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    CheckPt(check_pt::Args),
    Classify(classify::Args),
    Minimize(minimize::Args),
    Equiv(equiv::Args),
    Subset(subset::Args),
    Combine(combine::Args),
    Hyperplane(hyperplane::Args),
    Separate(separate::Args),
    Census(census::Args),
    Kernel(kernel::Args),
    Gram(gram::Args),
    Sample(sample::Args),
    Learn(learn::Args),
    Predict(predict::Args),
    Theorems(theorems::Args),
    Draw(draw::Args),
    Completions(completions::Args),
}

impl Command {
    /// `interface` describes the whole command line, for `completions`.
    pub fn run(self, global: &Global, interface: fn() -> clap::Command) -> linsep::Result<Status> {
        match self {
            Self::CheckPt(args) => check_pt::run(args, global),
            Self::Classify(args) => classify::run(args, global),
            Self::Minimize(args) => minimize::run(args, global),
            Self::Equiv(args) => equiv::run(args, global),
            Self::Subset(args) => subset::run(args, global),
            Self::Combine(args) => combine::run(args, global),
            Self::Hyperplane(args) => hyperplane::run(args, global),
            Self::Separate(args) => separate::run(args, global),
            Self::Census(args) => census::run(args, global),
            Self::Kernel(args) => kernel::run(args, global),
            Self::Gram(args) => gram::run(args, global),
            Self::Sample(args) => sample::run(args, global),
            Self::Learn(args) => learn::run(args, global),
            Self::Predict(args) => predict::run(args, global),
            Self::Theorems(args) => theorems::run(args, global),
            Self::Draw(args) => draw::run(args, global),
            Self::Completions(args) => completions::run(args, interface()),
        }
    }
}
