//! Many plans as text, to be compared between targets.

use crate::{NODES, courier, depot, run_shift, tabled};
use core::fmt::{Result, Write};
use core::task::Poll;
use goap::{Domain, FactType, Hooks, Plan, PlanError, Planner, Query, Ticket, Value};

const STARTS: u32 = 200;

/// Writes the answers to every kind of query from the same starts in three domains, then a shift's events.
pub fn write(out: &mut dyn Write) -> Result {
    write_domain::<courier::Domain>(out)?;
    write_domain::<tabled::Domain>(out)?;
    write_domain::<depot::Domain>(out)?;
    write_shift(out)
}

// Not inlined, so that the chip's stack holds one planner at a time.
#[inline(never)]
fn write_domain<D: Domain>(out: &mut dyn Write) -> Result {
    let mut planner = const { Planner::<D, NODES>::new() };
    for (seed, &goal) in (0..STARTS).zip(D::GOALS.iter().cycle()) {
        let start = scattered::<D>(seed);
        writeln!(out, "{} {goal} from {start:?}", D::NAME)?;
        write_answer(out, planner.plan(start, goal), planner.expansions())?;
        let any_goal = Query::cheapest_of(start, D::GOALS.iter().copied().filter(|&goal| !D::satisfies(start, goal)));
        write_answer(out, planner.solve(&any_goal), planner.expansions())?;
        write_answer(out, in_slices(&mut planner, &Query::new(start, goal)), planner.expansions())?;
    }
    Ok(())
}

#[inline(never)]
fn write_shift(out: &mut dyn Write) -> Result {
    let mut written = Ok(());
    run_shift(&mut const { Planner::new() }, |second, event, _| {
        written = written.and_then(|()| writeln!(out, "{second} {event}"));
    });
    written
}

fn write_answer<D: Domain>(out: &mut dyn Write, answer: Answer<D>, expansions: u32) -> Result {
    match answer {
        Ok(plan) => writeln!(out, "  {plan} after {expansions} expansions"),
        Err(error) => writeln!(out, "  {error:?} after {expansions} expansions"),
    }
}

type Answer<D> = core::result::Result<Plan<D>, PlanError>;

/// Searches under tolls, a few expansions at a time.
fn in_slices<D: Domain>(planner: &mut Planner<D, NODES>, query: &Query<'_, D>) -> Answer<D> {
    let mut ticket = Ticket::new();
    loop {
        planner.refill(5);
        if let Poll::Ready(answer) = planner.advance(query, &mut Tolls, &mut ticket) {
            return answer;
        }
    }
}

/// Costs so high that their sums leave 32 bits.
struct Tolls;

impl<D: Domain> Hooks<D> for Tolls {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        D::ACTIONS.iter().position(|&each| each == action).map(|place| place as u32 * 150_000_000)
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        Some(if from == Some(to) { 0 } else { 40 })
    }
}

/// A state with arbitrary values, the same for the same seed.
fn scattered<D: Domain>(seed: u32) -> D::State {
    let (mut state, mut random) = (D::State::default(), fastrand::Rng::with_seed(seed.into()));
    for &fact in D::FACTS {
        let value = match D::fact_type(fact) {
            FactType::Int { low, high } => Value::Int(random.i32(low..=high)),
            FactType::Enum(variants) => Value::Variant(variants[random.u32(..variants.len() as u32) as usize]),
            _ => Value::Bool(random.bool()),
        };
        D::set_value(&mut state, fact, value).expect("the value is of the fact's type");
    }
    state
}
