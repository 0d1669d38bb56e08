//! An agent as plain data: what has changed since the tick before. A recording keeps these.

use super::actor_answers::{ActorAnswers, Prices};
use super::order::OrderData;
use super::scene::{AgentRecord, Position};
use super::snapshot::{Activity, Snapshot, Stance, StandingOrder, ToldStanding};
use super::{index_of, numbers_of, pick};
use goap_core::__private::Sort;
use goap_core::{ActionSet, Domain, Phase, Tuning, Waypoint};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

const PHASES: [Phase; 3] = [Phase::Claiming, Phase::Approaching, Phase::Acting];

/// A target and its candidate.
type Place = (usize, Option<u64>);

/// Names go by their places in the domain's lists.
#[derive(Clone, Deserialize, Serialize)]
pub enum Change {
    Name(String),
    Position(Option<Position>),
    Destination(Option<Position>),
    Route(Vec<Position>),
    /// Only where the count has not just stayed at zero or gone up by one.
    TicksInPhase(u64),
    /// The tunables are numbered on from the facts.
    Facts(Vec<(usize, i32)>),
    Goal(Option<usize>),
    Activity(Activity),
    /// So many steps are gone from the front of the plan.
    Advance(usize),
    /// Each step's action, and its place.
    Plan(Vec<(usize, Option<Place>)>),
    Cost {
        cost: u32,
        lower_bound: u32,
        effort: Option<u32>,
    },
    /// The running step's place in [`PHASES`], and the microseconds that it has run.
    Step(Option<(usize, u64)>),
    /// How long that is to take.
    Duration(Option<Duration>),
    NotAllowed(Vec<usize>),
    Resting(Vec<usize>),
    Order(Option<Box<(OrderData, ToldStanding)>>),
    Priority(usize, i32),
    Standing(usize, ToldStanding),
    /// What the actor said on that tick.
    Prices(u64, Box<Prices>),
}

pub fn phase_number(phase: Phase) -> usize {
    PHASES.iter().position(|&each| each == phase).unwrap_or(0)
}

fn differing<T: PartialEq>(now: T, before: T) -> Option<T> {
    (now != before).then_some(now)
}

impl AgentRecord {
    /// Adds what makes this record of `before`, but for its prices.
    pub fn changes_since(&self, before: &Self, changes: &mut Vec<Change>) {
        changes.extend(differing(&self.name, &before.name).cloned().map(Change::Name));
        changes.extend(differing(self.position, before.position).map(Change::Position));
        changes.extend(differing(self.destination, before.destination).map(Change::Destination));
        changes.extend(differing(&self.route, &before.route).cloned().map(Change::Route));
        changes.extend(differing(self.ticks_in_phase, before.next_count()).map(Change::TicksInPhase));
        self.snapshot.changes_since(&*before.snapshot, changes);
    }

    /// Makes this the record of the next tick.
    pub fn advance(&mut self, changes: Vec<Change>) -> Result<(), String> {
        self.ticks_in_phase = self.next_count();
        for change in changes {
            match change {
                Change::Name(name) => self.name = name,
                Change::Position(position) => self.position = position,
                Change::Destination(destination) => self.destination = destination,
                Change::Route(route) => self.route = route,
                Change::TicksInPhase(ticks) => self.ticks_in_phase = ticks,
                change => Arc::get_mut(&mut self.snapshot).expect("a replay's records are its own").apply(change)?,
            }
        }
        Ok(())
    }

    fn next_count(&self) -> u64 {
        self.ticks_in_phase.saturating_add(self.ticks_in_phase.min(1))
    }
}

impl<D: Domain> Snapshot<D> {
    pub(super) fn differences(&self, before: &Self, changes: &mut Vec<Change>) {
        if self.state != before.state {
            let both = numbers_of::<D>(self.state).zip(numbers_of::<D>(before.state)).enumerate();
            let changed = both.filter_map(|(fact, (now, then))| Some((fact, differing(now, then)?)));
            changes.push(Change::Facts(changed.collect()));
        }
        changes.extend(differing(self.goal_number(), before.goal_number()).map(Change::Goal));
        changes.extend(differing(self.activity, before.activity).map(Change::Activity));
        if before.plan.ends_with(&self.plan) && before.waypoints.ends_with(&self.waypoints) {
            changes.extend(differing(before.plan.len() - self.plan.len(), 0).map(Change::Advance));
        } else {
            let steps = self.plan.iter().zip(&self.waypoints);
            let steps = steps
                .map(|(&action, place)| (index_of(action), place.map(|it| (index_of(it.target()), it.candidate()))));
            changes.push(Change::Plan(steps.collect()));
        }
        let Self { cost, lower_bound, effort, .. } = *self;
        if (cost, lower_bound, effort) != (before.cost, before.lower_bound, before.effort) {
            changes.push(Change::Cost { cost, lower_bound, effort });
        }
        let step = |(phase, elapsed): (Phase, Duration)| (phase_number(phase), elapsed.as_micros() as u64);
        changes.extend(differing(self.step, before.step).map(|now| Change::Step(now.map(step))));
        changes.extend(differing(self.duration, before.duration).map(Change::Duration));
        let listed = |set: ActionSet<D>| set.iter().map(index_of).collect();
        let left_out = |allowed| listed(ActionSet::__all_of(self.domain()) - allowed);
        changes.extend(differing(self.allowed, before.allowed).map(left_out).map(Change::NotAllowed));
        changes.extend(differing(self.resting, before.resting).map(listed).map(Change::Resting));
        if self.order != before.order {
            changes.push(Change::Order(
                self.order.as_ref().map(|it| Box::new((OrderData::of(&it.order), it.stance.tell()))),
            ));
        }
        for (goal, (priority, stance)) in self.standings.iter().enumerate() {
            let (then, stood) = before.standings.get(goal).map(|(priority, stance)| (*priority, stance)).unzip();
            changes.extend(differing(*priority, then.unwrap_or(0)).map(|priority| Change::Priority(goal, priority)));
            changes.extend((Some(stance) != stood).then(|| Change::Standing(goal, stance.tell())));
        }
    }

    /// It refuses whatever does not fit the domain, so that no file can make a view panic.
    pub(super) fn take(&mut self, change: Change) -> Result<(), String> {
        let domain = self.domain();
        let action = |number| pick(domain.actions(), number, "action");
        let set = |numbers: Vec<usize>| numbers.into_iter().map(action).collect::<Result<ActionSet<D>, _>>();
        match change {
            Change::Facts(facts) => self.state = with_numbers::<D>(self.state, facts)?,
            Change::Goal(goal) => {
                self.is_on_order = goal == Some(domain.goals().len());
                self.goal =
                    goal.filter(|_| !self.is_on_order).map(|it| pick(domain.goals(), it, "goal")).transpose()?;
            }
            Change::Activity(activity) => self.activity = activity,
            Change::Advance(steps) => {
                self.waypoints.drain(..steps.min(self.plan.len()));
                self.plan.drain(..steps.min(self.plan.len()));
            }
            Change::Plan(steps) => {
                let waypoint = |(target, id)| pick(domain.targets(), target, "target").map(|at| Waypoint::new(at, id));
                let located = |(number, place): (_, Option<Place>)| {
                    action(number).and_then(|action| Ok((action, place.map(waypoint).transpose()?)))
                };
                (self.plan, self.waypoints) = steps.into_iter().map(located).collect::<Result<_, _>>()?;
            }
            Change::Cost { cost, lower_bound, effort } => {
                (self.cost, self.lower_bound, self.effort) = (cost, lower_bound, effort);
            }
            Change::Step(step) => {
                self.step = step.and_then(|(phase, micros)| Some((*PHASES.get(phase)?, Duration::from_micros(micros))));
            }
            Change::Duration(duration) => self.duration = duration,
            Change::NotAllowed(actions) => self.allowed = ActionSet::__all_of(domain) - set(actions)?,
            Change::Resting(actions) => self.resting = set(actions)?,
            Change::Order(None) => self.order = None,
            Change::Order(Some(told)) => {
                let (order, stance) = (told.0.to_order(domain)?, Stance::Told(Box::new(told.1)));
                self.order = Some(Box::new(StandingOrder { order, stance }));
            }
            Change::Priority(goal, priority) => self.standing_mut(goal)?.0 = priority,
            Change::Standing(goal, told) => self.standing_mut(goal)?.1 = Stance::Told(Box::new(told)),
            Change::Prices(tick, prices) => {
                self.actor_answers = Some(Box::new(ActorAnswers::of_prices(domain, *prices)?));
                self.answered_at = Some(tick);
            }
            _ => {}
        }
        Ok(())
    }

    fn standing_mut(&mut self, goal: usize) -> Result<&mut (i32, Stance), String> {
        pick(self.domain().goals(), goal, "goal")?;
        Ok(&mut self.standings[goal])
    }
}

/// `state` with other numbers in some of its facts and tunables.
pub fn with_numbers<D: Domain>(
    state: D::State,
    numbers: impl IntoIterator<Item = (usize, i32)>,
) -> Result<D::State, String> {
    let (domain, mut bits, mut tuning) = (D::of_state(state), D::__pack(state), None);
    for (fact, number) in numbers {
        let misfit = || format!("fact number {fact} cannot be {number}");
        if let Some(place) = fact.checked_sub(domain.facts().len()) {
            let tunable = domain.tunables().nth(place).ok_or_else(misfit)?;
            let tuning = tuning.get_or_insert_with(|| Tuning::<D>::of(state));
            if tuning.get(tunable) != number {
                tuning.set(tunable, number).map_err(|_| misfit())?;
            }
            continue;
        }
        let fits = |&(_, sort): &(_, Sort)| match sort {
            Sort::Bool => (0..=1).contains(&number),
            Sort::Int { low, high } => (low..=high).contains(&number),
            Sort::Enum { variants, .. } => usize::try_from(number).is_ok_and(|number| number < variants),
        };
        domain.field(fact).zip(domain.sort(fact)).filter(fits).ok_or_else(misfit)?.0.set(&mut bits, number);
    }
    let state = domain.__unpack(bits);
    Ok(tuning.map_or(state, |tuning| tuning.apply_to(state)))
}
