//! An agent with a planner and a scripted actor, which notes every call.

use goap_core::{ActionSet, Actor, Agent, Claim, Domain, Event, Events, Outcome, Planner, Status, Step};
use std::collections::HashMap;
use std::time::Duration;

pub const TICK: Duration = Duration::from_millis(100);

pub struct Puppet<D: Domain> {
    pub calls: Vec<String>,
    pub sense: fn(&mut D::State),
    /// The ticks that each action and each approach take.
    pub pace: u32,
    pub distance: u32,
    pub failing: ActionSet<D>,
    pub offer: Claim<u8>,
    pub present: bool,
    pub blocked: bool,
    pub cooldowns: HashMap<D::Action, Duration>,
    pub added: HashMap<D::Action, Option<u32>>,
    pub travel: HashMap<D::Target, Option<u32>>,
    pub limits: HashMap<D::Goal, ActionSet<D>>,
}

impl<D: Domain> Puppet<D> {
    pub fn new() -> Self {
        Self {
            calls: Vec::new(),
            sense: |_| {},
            pace: 1,
            distance: 1,
            failing: ActionSet::empty(),
            offer: Claim::Nothing,
            present: true,
            blocked: false,
            cooldowns: HashMap::new(),
            added: HashMap::new(),
            travel: HashMap::new(),
            limits: HashMap::new(),
        }
    }

    pub fn count(&self, call: &str) -> usize {
        self.calls.iter().filter(|each| each.starts_with(call)).count()
    }
}

fn after<D: Domain>(ticks: u32, step: &Step<D, u8>) -> Status {
    if step.elapsed() >= TICK * ticks { Status::Done } else { Status::Running }
}

impl<D: Domain> Actor<D, u8> for Puppet<D> {
    fn sense(&mut self, state: &mut D::State) {
        (self.sense)(state);
    }

    fn claim(&mut self, action: D::Action, _: Option<D::Target>) -> Claim<u8> {
        self.calls.push(format!("claim {action}"));
        self.offer
    }

    fn approach(&mut self, step: &mut Step<D, u8>, _: Duration) -> Status {
        self.calls.push(format!("approach {:?}", step.handle()));
        if self.blocked { Status::Failed } else { after(self.distance, step) }
    }

    fn is_present(&mut self, _: D::Action, _: &u8) -> bool {
        self.present
    }

    fn enter(&mut self, action: D::Action) {
        self.calls.push(format!("enter {action}"));
    }

    fn tick_step(&mut self, step: &mut Step<D, u8>, _: Duration) -> Status {
        self.calls.push(format!("tick {:?}", step.handle()));
        if self.failing.contains(step.action()) { Status::Failed } else { after(self.pace, step) }
    }

    fn exit(&mut self, action: D::Action, outcome: Outcome) {
        self.calls.push(format!("exit {action} {outcome:?}"));
    }

    fn release(&mut self, _: D::Action, handle: Option<u8>) {
        self.calls.push(format!("release {handle:?}"));
    }

    fn rest(&mut self, action: D::Action, outcome: Outcome) -> Duration {
        let cooldown = self.cooldowns.get(&action).copied().filter(|_| outcome == Outcome::Done);
        cooldown.unwrap_or_else(|| Actor::<D>::rest(&mut (), action, outcome))
    }

    fn actions_for(&mut self, goal: D::Goal) -> ActionSet<D> {
        self.limits.get(&goal).copied().unwrap_or(ActionSet::all())
    }

    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.added.get(&action).copied().unwrap_or(Some(0))
    }

    fn travel(&mut self, _: Option<D::Target>, to: D::Target) -> Option<u32> {
        self.travel.get(&to).copied().unwrap_or(Some(0))
    }
}

pub struct Rig<D: Domain> {
    pub agent: Agent<D, u8>,
    pub planner: Planner<D, 512>,
    pub actor: Puppet<D>,
    pub events: Vec<Event<D>>,
}

impl<D: Domain> Rig<D> {
    pub fn new(state: D::State) -> Self {
        Self { agent: Agent::new(state), planner: Planner::new(), actor: Puppet::new(), events: Vec::new() }
    }

    /// With actions that take `pace` ticks.
    pub fn paced(state: D::State, pace: u32) -> Self {
        Self { actor: Puppet { pace, ..Puppet::new() }, ..Self::new(state) }
    }

    /// The events of these ticks alone.
    pub fn run(&mut self, ticks: usize) -> Vec<Event<D>> {
        let before = self.events.len();
        for _ in 0..ticks {
            self.events.extend(self.agent.tick(&mut self.planner, &mut self.actor, TICK).iter());
        }
        self.events[before..].to_vec()
    }

    pub fn entered(&self) -> Vec<D::Action> {
        let action = |event: &Event<D>| if let Event::ActionEntered(action) = *event { Some(action) } else { None };
        self.events.iter().filter_map(action).collect()
    }

    pub fn plan(&self) -> Vec<D::Action> {
        self.agent.plan().collect()
    }
}

pub fn list<D: Domain>(events: Events<D>) -> Vec<Event<D>> {
    events.iter().collect()
}

#[track_caller]
pub fn assert_has<D: Domain>(events: &[Event<D>], expected: Event<D>) {
    assert!(events.contains(&expected), "no {expected:?} in {events:#?}");
}
