//! The `goap` command. Each subcommand is a module with its arguments and a `run`.

#![forbid(unsafe_code)]

mod check;
mod files;
mod output;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Works on goap! domains and mods without building a game.
#[derive(Parser)]
#[command(name = "goap", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
}

/// How a subcommand ends.
#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    /// clap ends with this too, on bad arguments.
    BadInput = 2,
}

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check(check) => check.run(),
    };
    ExitCode::from(status as u8)
}
