//! The `verify` command.

fn main() -> std::process::ExitCode {
    linsep_verify::cli::main(std::env::args_os()).into()
}
