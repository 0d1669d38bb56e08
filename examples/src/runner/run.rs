//! The command line and the main loop.

use super::account::{Account, seconds};
use super::{Game, inspect};
use clap::{Args, CommandFactory, FromArgMatches, Parser};
use goap_inspect::Inspector;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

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
    match play(&mut game, flags, inspector.as_ref(), &mut io::stdout().lock()) {
        // A reader such as `head` may leave early, which just ends the game.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot print the account: {error}")),
        _ => game.finish(&flags.options),
    }
}

fn play<G: Game>(
    game: &mut G,
    flags: &Flags<G::Options>,
    inspector: Option<&Inspector>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut account = Account::new((!flags.quiet).then_some(flags.follow));
    let mut tick = game.ticks_before();
    if let Some(inspector) = inspector {
        writeln!(out, "Inspect {} at {}", G::NAME, inspector.url())?;
    }
    for _ in 0..flags.ticks.unwrap_or(if flags.inspect { u64::MAX } else { DEFAULT_TICKS }) {
        tick = tick.saturating_add(1);
        match inspector {
            Some(inspector) => inspect::tick(game, inspector),
            None => game.tick(&mut account),
        }
        account.write(tick, out)?;
    }
    writeln!(out, "Summary of {} after {tick} ticks ({:.1}s):", G::NAME, seconds(tick))?;
    game.counters().iter().try_for_each(|(name, count)| writeln!(out, "  {name:<26}{count:>8}"))?;
    game.time_deciding()
        .iter()
        .try_for_each(|time| writeln!(out, "  {:<26}{:>8}", "deciding, µs a tick", time.as_micros()))
}
