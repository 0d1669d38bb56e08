//! What an agent costs: instructions per tick, bytes, and time per frame as the crowd grows.
//!
//! It exits with a failure if the size, the allocations or a tick's instructions pass their bounds.

use goap_benches::instructions::{count, counted};
use goap_benches::seconds;
use goap_core::{Actor, Agent, Planner, Status, goap};
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

goap! {
    domain camp {
        enum Place { Home, Forest, Shop }
        facts {
            has_axe: bool,
            at: Place = Home,
            gold: 0..=20 = 8,
            wood: 0..=10,
            #[sensed] #[saturating] hunger: 0..=100,
            #[sensed] wolf_near: bool,
        }
        action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
        action buy_axe { requires: at == Shop && !has_axe, effects: { gold -= 5; has_axe = true } }
        action chop { cost: 3 + hunger / 50, requires: at == Forest && has_axe && !wolf_near, effects: { wood += 2 } }
        action gather { cost: 4, requires: at == Forest && !wolf_near, effects: { wood += 1 } }
        action eat { requires: at == Home, effects: { hunger -= 40 } }
        goal stock_up { priority: 10, wants: wood >= 6 && at == Home, then: { wood = 0 } }
        goal fed { priority: hunger, when: hunger > 60, wants: hunger <= 20 }
    }
}

type Mind = Agent<camp::Domain>;

goap! {
    /// The most that "one word" can mean: 64 bits of state, and 64 actions.
    #[allow(unused)]
    domain switchboard {
        enum Line { A, B, C, D, E, F, G, H }
        facts { on: [[bool; Line]; Line] }
        action flip(row: Line, column: Line) { effects: { on[row][column] = !on[row][column] } }
        goal lit(row: Line) { wants: on[row][A] }
    }
}

const FRAME: Duration = Duration::from_millis(16);
const MOST_INSTRUCTIONS: u64 = 150;
const MOST_BYTES: usize = 384;
/// Over which a kind of tick is averaged.
const AGENTS: usize = 1_000;

/// The least that a game can do: each action takes a number of ticks.
#[derive(Clone)]
struct Woodcutter {
    pace: u32,
    ticks_left: u32,
}

impl Actor<camp::Domain> for Woodcutter {
    fn enter(&mut self, _: camp::Action) {
        self.ticks_left = self.pace;
    }

    fn tick(&mut self, _: camp::Action, _: Duration) -> Status {
        self.ticks_left -= 1;
        if self.ticks_left == 0 { Status::Done } else { Status::Running }
    }
}

struct Camp {
    planner: Planner<camp::Domain, 256>,
    people: Vec<(Mind, Woodcutter)>,
}

impl Camp {
    fn new(size: usize, pace: impl Fn(usize) -> u32) -> Self {
        let person = |index| (Mind::default(), Woodcutter { pace: pace(index), ticks_left: 0 });
        Self { planner: Planner::new(), people: (0..size).map(person).collect() }
    }

    #[inline(never)]
    fn frame(&mut self) {
        for (agent, body) in &mut self.people {
            black_box(&agent.tick(&mut self.planner, body, black_box(FRAME)));
        }
    }
}

/// A kind of tick: the one after `frames` frames, in which hunger rises, and then `change`.
struct Situation {
    name: &'static str,
    frames: usize,
    change: fn(&mut Mind),
    /// Whether [`MOST_INSTRUCTIONS`] is enforced.
    bounded: bool,
}

const PACE: u32 = 8;

const SITUATIONS: &[Situation] = &[
    Situation { name: "an action runs", frames: 3, change: |_| {}, bounded: true },
    Situation { name: "paused", frames: 3, change: Mind::pause, bounded: true },
    Situation {
        name: "a fact that a goal watches changes",
        frames: 3,
        change: |agent| agent.state_mut().set_hunger(9),
        bounded: true,
    },
    Situation {
        name: "a fact that the six later steps rest on changes",
        frames: 3,
        change: |agent| agent.state_mut().set_gold(9),
        bounded: false,
    },
    Situation { name: "a step ends", frames: PACE as usize - 1, change: |_| {}, bounded: false },
    Situation { name: "a step begins", frames: PACE as usize, change: |_| {}, bounded: false },
    Situation { name: "a goal is chosen and planned for", frames: 0, change: |_| {}, bounded: false },
];

fn mixed(size: usize) -> Camp {
    let mut camp = Camp::new(size, |index| 20 + (index % 21) as u32);
    (0..300).for_each(|_| camp.frame());
    camp
}

const MIXED_FRAMES: usize = 300;

/// What runs under callgrind.
fn be_counted() {
    for situation in SITUATIONS {
        let mut camp = Camp::new(AGENTS, |_| PACE);
        for hunger in 0..situation.frames {
            camp.people.iter_mut().for_each(|(agent, _)| agent.state_mut().set_hunger(hunger as i32));
            camp.frame();
        }
        camp.people.iter_mut().for_each(|(agent, _)| (situation.change)(agent));
        let searches = camp.planner.searches();
        counted(&mut || camp.frame());
        assert_eq!(camp.planner.searches() > searches, situation.frames == 0, "{}", situation.name);
    }
    let mut camp = mixed(AGENTS);
    counted(&mut || (0..MIXED_FRAMES).for_each(|_| camp.frame()));
}

fn report_instructions() -> std::io::Result<bool> {
    let counts = count(&["--counted"])?;
    let mut within = true;
    println!("Instructions per tick, with the loop and the actor:");
    for (situation, count) in SITUATIONS.iter().zip(&counts) {
        let each = count / AGENTS as u64;
        within &= !situation.bounded || each <= MOST_INSTRUCTIONS;
        println!("{each:>7}  {}", situation.name);
    }
    let mean = counts[SITUATIONS.len()] / (AGENTS * MIXED_FRAMES) as u64;
    println!("{mean:>7}  the mean of all ticks, planning included, where actions take 20 to 40");
    Ok(within && mean <= MOST_INSTRUCTIONS)
}

/// The seconds to touch each cache line of as much memory as `size` agents take, which shows the caches' part.
fn touching_time(size: usize) -> f64 {
    let mut lines = vec![[1u8; 64]; size * size_of::<(Mind, Woodcutter)>() / 64];
    seconds(Duration::from_secs(1), || black_box(&mut lines).iter_mut().for_each(|line| line[0] ^= 1))
}

fn report_scaling() -> bool {
    let mut allocations = 0;
    println!("\n agents  ms per frame  ns per agent  ns to touch it  allocations");
    for size in [1_000, 10_000, 100_000] {
        let mut camp = mixed(size);
        // Long enough for every agent to end steps, so that the best batch is no lull.
        let mut frames = || (0..40).for_each(|_| camp.frame());
        let made = allocation_counter::measure(&mut frames).count_total;
        let time = seconds(Duration::from_secs(2), frames) / 40.0;
        let [each, touching] = [time, touching_time(size)].map(|time| time * 1e9 / size as f64);
        println!("{size:>7}  {:>12.3}  {each:>12.1}  {touching:>14.1}  {made:>11}", time * 1e3);
        allocations += made;
    }
    allocations == 0
}

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        None => {}
        Some("--counted") => {
            be_counted();
            return ExitCode::SUCCESS;
        }
        Some(other) => {
            eprintln!("unknown argument `{other}`: this benchmark takes none");
            return ExitCode::FAILURE;
        }
    }
    let widest = size_of::<Agent<switchboard::Domain>>();
    println!("An agent takes {} bytes, or {widest} with 64 facts, 64 actions and 8 goals.\n", size_of::<Mind>());
    match report_instructions() {
        Ok(quick) if report_scaling() && quick && widest <= MOST_BYTES => return ExitCode::SUCCESS,
        Ok(_) => eprintln!("past a bound: {MOST_INSTRUCTIONS} instructions, {MOST_BYTES} bytes or no allocation"),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::FAILURE
}
