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
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        match self {
            Self::CheckPt(args) => Ok(check_pt::run(args, global)?),
            Self::Classify(args) => Ok(classify::run(args, global)?),
            Self::Minimize(args) => Ok(minimize::run(args, global)?),
            Self::Equiv(args) => Ok(equiv::run(args, global)?),
            Self::Subset(args) => Ok(subset::run(args, global)?),
            Self::Combine(args) => Ok(combine::run(args, global)?),
            Self::Hyperplane(args) => Ok(hyperplane::run(args, global)?),
            Self::Separate(args) => Ok(separate::run(args, global)?),
            Self::Census(args) => Ok(census::run(args, global)?),
            Self::Kernel(args) => Ok(kernel::run(args, global)?),
            Self::Gram(args) => Ok(gram::run(args, global)?),
            Self::Sample(args) => Ok(sample::run(args, global)?),
            Self::Learn(args) => Ok(learn::run(args, global)?),
            Self::Predict(args) => Ok(predict::run(args, global)?),
            Self::Theorems(args) => theorems::run(args, global),
            Self::Draw(args) => Ok(draw::run(args, global)?),
            Self::Completions(args) => completions::run(args),
        }
    }
}
