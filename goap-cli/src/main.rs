//! The `goap` command. Each subcommand is a module with its arguments and a `run`.

#![forbid(unsafe_code)]

mod check;
mod files;
mod ids;
mod inspect;
mod output;
mod plan;
mod replay;
mod start;

use clap::{Parser, Subcommand};
use std::process::ExitCode;
use std::{panic, thread};

/// The states and plans of the largest domains lie on the stack, and a main thread may have only 1 MiB.
const STACK_BYTES: usize = 64 << 20;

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
    Plan(plan::Planning),
    Inspect(inspect::Inspect),
    Replay(replay::Replay),
    Ids(ids::Ids),
}

/// How a subcommand ends.
#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    NoPlan = 1,
    /// clap ends with this too, on bad arguments.
    BadInput = 2,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let run = move || match command {
        Command::Check(check) => check.run(),
        Command::Plan(planning) => planning.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Replay(replay) => replay.run(),
        Command::Ids(ids) => ids.run(),
    };
    let status = match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(error) => output::refuse(format_args!("cannot start a thread: {error}")),
    };
    ExitCode::from(status as u8)
}
