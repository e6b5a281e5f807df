//! The project's chores. Each builds what it needs in release mode, so this program itself starts in seconds.

mod dist;

use std::env;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

  reproduce      Run both papers' experiments and write one report
  race           Time halfquad beside the fastest other tools
  measure NAME   Run one measurement of benches/src/bin, such as linear-accuracy
  dist           Pack the command and its manual into target/dist

All but dist take --help.";

#[expect(clippy::print_stderr, clippy::print_stdout, reason = "this is a command")]
fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["reproduce", rest @ ..] => run_release("bench-suite", "reproduce", rest),
        ["race", rest @ ..] => run_release("benches", "race", rest),
        ["measure", name, rest @ ..] if !name.starts_with('-') => run_release("benches", name, rest),
        ["dist"] => {
            println!("{}", dist::archive()?.display());
            Ok(ExitCode::SUCCESS)
        }
        other => {
            eprintln!("{USAGE}");
            Ok(ExitCode::from(if matches!(other, ["help" | "--help" | "-h"]) { 0 } else { 2 }))
        }
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn run_release(package: &str, binary: &str, arguments: &[&str]) -> Result<ExitCode> {
    let run = ["run", "--release", "--package", package, "--bin", binary, "--"];
    let status = cargo().args(run).args(arguments).status().context("cannot start cargo")?;
    Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)))
}
