//! The command line and the main loop.

use super::account::{Account, seconds};
use super::{Game, TICK, inspect};
use clap::{Args, CommandFactory, FromArgMatches, Parser};
use goap_inspect::{Inspector, Keep, Recorder};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_TICKS: u64 = 1200;

#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Flags<Options: Args> {
    /// Decides all that is random: the same seed gives the same game
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many ticks to run, at ten to a second of game time [default: 1200, or no end with --inspect]
    #[arg(long)]
    ticks: Option<u64>,
    /// Tell only of the agents numbered up to this
    #[arg(long, value_name = "N", default_value_t = 100)]
    follow: u64,
    /// Print only the summary
    #[arg(long)]
    quiet: bool,
    /// Run at a watchable pace, and serve the inspector's page in place of the account
    #[arg(long)]
    inspect: bool,
    /// The inspector's port on 127.0.0.1 [default: any free one]
    #[arg(long, requires = "inspect")]
    port: Option<u16>,
    /// Write the game to a file, which `goap replay` opens
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep only so much game time in that file [default: all]
    #[arg(long, value_name = "MINUTES", requires = "record", value_parser = clap::value_parser!(u32).range(1..))]
    keep: Option<u32>,
    #[command(flatten)]
    options: Options,
}

/// Runs `G` as the command line asks, and prints an account and a summary.
pub fn main<G: Game>() -> ExitCode {
    let matches = Flags::<G::Options>::command().name(G::NAME).get_matches();
    let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run::<G>(&flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run<G: Game>(flags: &Flags<G::Options>) -> Result<(), String> {
    let mut game = G::start(flags.seed, &flags.options)?;
    let inspector = flags.inspect.then(|| Inspector::serve(G::NAME, flags.port.unwrap_or(0)));
    let inspector = inspector.transpose().map_err(|error| error.to_string())?;
    let keep = flags.keep.map_or(Keep::ALL, |minutes| Keep::last(Duration::from_secs(60) * minutes, TICK));
    let recorder = flags.record.as_ref().map(|file| match &inspector {
        Some(inspector) => inspector.record_to(file, keep),
        None => Recorder::create(G::NAME, file, keep),
    });
    let recorder = recorder.transpose().map_err(|error| error.to_string())?;
    match play(&mut game, flags, inspector.as_ref(), recorder.as_ref(), &mut io::stdout().lock()) {
        // A reader such as `head` may leave early, which just ends the game.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot print the account: {error}")),
        _ => game.finish(&flags.options),
    }?;
    recorder.map_or(Ok(()), Recorder::finish).map_err(|error| error.to_string())
}

fn play<G: Game>(
    game: &mut G,
    flags: &Flags<G::Options>,
    inspector: Option<&Inspector>,
    recorder: Option<&Recorder>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut account = Account::new((!flags.quiet).then_some(flags.follow));
    let (mut tick, mut has_warned) = (game.ticks_before(), false);
    if let Some(inspector) = inspector {
        writeln!(out, "Inspect {} at {}", G::NAME, inspector.url())?;
    }
    for _ in 0..flags.ticks.unwrap_or(if flags.inspect { u64::MAX } else { DEFAULT_TICKS }) {
        tick = tick.saturating_add(1);
        match (inspector, recorder) {
            (Some(inspector), _) => inspect::tick(game, inspector),
            (None, Some(recorder)) => inspect::record(game, &mut account, recorder),
            (None, None) => game.tick(&mut account),
        }
        // A game under the inspector has no end at which to say so.
        if let Some(error) = recorder.and_then(Recorder::error).filter(|_| flags.inspect && !has_warned) {
            eprintln!("warning: {error}");
            has_warned = true;
        }
        account.write(tick, out)?;
    }
    writeln!(out, "Summary of {} after {tick} ticks ({:.1}s):", G::NAME, seconds(tick))?;
    game.counters().iter().try_for_each(|(name, count)| writeln!(out, "  {name:<26}{count:>8}"))?;
    game.time_deciding()
        .iter()
        .try_for_each(|time| writeln!(out, "  {:<26}{:>8}", "deciding, µs a tick", time.as_micros()))
}
