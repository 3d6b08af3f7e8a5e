//! The command line, run as a user runs it.

mod check_pt;
mod conventions;
mod examples;
mod formats;
mod hyperplane;
mod kernels;
mod learn;
mod output;
mod predict;
mod run;
mod sample;
