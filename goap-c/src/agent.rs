//! Running an agent: the game sets facts, ticks, reads the step and reports how it went.

use crate::boundary::{Buffer, Out, call, free, handle, list, null, read, write};
use crate::domain::{GoapDomain, Load};
use crate::hooks::{Game, GoapHooks, GoapWaypoint};
use crate::ids::{GoapAction, GoapFact, GoapGoal};
use crate::inspector::Watch;
use crate::planner::{GoapPlanStep, GoapPlanner};
use crate::state::GoapState;
use crate::status::{Fallible, GoapStatus};
use crate::{Agent, Domain};
use goap_core::{Event, Events, HeapPlanner, Outcome, Phase, Status, Step, Tuning, Waypoint};
use std::mem;
use std::sync::{Arc, RwLock};
use std::time::Duration;

/// One character's facts, goal, plan and running step. Free it with `goap_agent_free`. Any thread may use it, but only
/// one at a time.
pub struct GoapAgent(RwLock<Mind>);
handle!(GoapAgent, Mind, "agent");

/// What the game is to do for an agent.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoapPhase {
    /// Nothing, until its next tick.
    Idle = 0,
    /// Take it to the step's target, and report that it has arrived.
    Approaching = 1,
    /// Carry out the action, and report that it is done. One with a `duration` ends by itself, and no sooner.
    Acting = 2,
}

/// What the game says of the running step.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoapReport {
    /// The agent is at the target, and may enter the action.
    Arrived = 0,
    /// The action has succeeded, and its effects apply.
    Done = 1,
    /// It cannot succeed. The agent turns to another candidate if this one is no longer offered, and otherwise plans
    /// without the action for a second.
    Failed = 2,
    /// The game has cut it short. The agent plans again.
    Interrupted = 3,
}

/// Where an agent stands after a call.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapStep {
    /// What the game is to do.
    pub phase: GoapPhase,
    /// How many events its latest tick, report or stop had. See `goap_agent_event`.
    pub event_count: u32,
    /// The running action, or none while it is idle.
    pub action: GoapAction,
    /// Where that happens.
    pub at: GoapWaypoint,
    /// The goal that it pursues. There is none while it is on an order.
    pub goal: GoapGoal,
}

// In this order, so that what a quiet tick reads lies together.
#[repr(C)]
pub(crate) struct Mind {
    /// Worked out only when it may have changed.
    step: GoapStep,
    /// A restore or a migration has dropped the running step, and no event has said so yet.
    pub has_dropped_step: bool,
    /// The first event of the latest call says so.
    tells_of_dropped_step: bool,
    pub load: Arc<Load>,
    pub agent: Agent,
    pub hooks: GoapHooks,
    /// Those of the latest call that had any.
    events: Option<Events<Domain>>,
    pub watch: Option<Watch>,
    /// What its latest restore or migration could not keep.
    pub changes: String,
}

#[inline(always)]
fn phase_of(agent: &Agent) -> GoapPhase {
    match agent.step().map(Step::phase) {
        Some(Phase::Approaching) => GoapPhase::Approaching,
        Some(Phase::Acting) => GoapPhase::Acting,
        _ => GoapPhase::Idle,
    }
}

fn step_of(load: &Load, agent: &Agent, event_count: usize) -> GoapStep {
    let phase = phase_of(agent);
    let step = agent.step().filter(|_| phase != GoapPhase::Idle);
    GoapStep {
        phase,
        event_count: event_count as u32,
        action: load.id(step.map(Step::action)),
        at: load.waypoint(step.and_then(|step| Some(Waypoint::new(step.target()?, step.candidate())))),
        goal: load.id(agent.goal()),
    }
}

impl GoapAgent {
    pub(crate) fn new(load: Arc<Load>, agent: Agent, changes: String, has_dropped_step: bool) -> Self {
        Self(RwLock::new(Mind {
            step: step_of(&load, &agent, 0),
            has_dropped_step,
            tells_of_dropped_step: false,
            load,
            agent,
            hooks: GoapHooks::none(),
            events: None,
            watch: None,
            changes,
        }))
    }
}

impl Mind {
    /// `None` is the end of a dropped step. An `Event` would need its action, which may be gone.
    pub fn events(&self) -> impl Iterator<Item = Option<Event<Domain>>> {
        let dropped = self.tells_of_dropped_step.then_some(None);
        let events = self.events.iter().flat_map(Events::iter).map(Some);
        dropped.into_iter().chain(events).take(self.step.event_count as usize)
    }

    /// Works out the step again, and forgets the events.
    pub fn refresh(&mut self) {
        self.step = step_of(&self.load, &self.agent, 0);
    }

    #[inline(always)]
    fn run(&mut self, call: impl FnOnce(&mut Agent, &mut Game<'_>) -> Events<Domain>) -> GoapStep {
        let events = call(&mut self.agent, &mut Game::new(&self.load, &self.hooks));
        let candidate = self.agent.step().and_then(Step::candidate);
        self.step.event_count = 0;
        if !events.is_empty()
            || self.has_dropped_step
            || phase_of(&self.agent) != self.step.phase
            || candidate.is_some_and(|candidate| candidate != self.step.at.candidate)
        {
            self.note(&events);
        }
        self.step
    }

    #[inline(never)]
    fn note(&mut self, events: &Events<Domain>) {
        self.tells_of_dropped_step = mem::take(&mut self.has_dropped_step);
        let count = usize::from(self.tells_of_dropped_step) + events.iter().count();
        (self.step, self.events) = (step_of(&self.load, &self.agent, count), Some(*events));
        if let Some(watch) = &self.watch {
            watch.record(&self.agent, events);
        }
    }

    #[inline(always)]
    fn tick(&mut self, planner: &mut HeapPlanner<Domain>, dt: Duration) -> GoapStep {
        self.run(|agent, game| agent.tick(planner, game, dt))
    }

    fn report(&mut self, report: GoapReport) -> Fallible<GoapStep> {
        let refuse = |why: &str| Err(GoapStatus::WrongPhase.because(format_args!("cannot report {report:?}: {why}")));
        let (approach, action) = match (report, self.step.phase) {
            (_, GoapPhase::Idle) => return refuse("the agent is on no step; go by the phase of its latest call"),
            (GoapReport::Failed, _) => return Ok(self.run(|agent, game| agent.finish(game, Outcome::Failed))),
            (GoapReport::Interrupted, _) => return Ok(self.run(|agent, game| agent.finish(game, Outcome::Interrupted))),
            _ if self.agent.is_paused() => return refuse("the agent is paused; resume it first"),
            (GoapReport::Arrived, GoapPhase::Acting) => return refuse("the agent is acting already"),
            (GoapReport::Done, GoapPhase::Approaching) => {
                return refuse("the agent is on its way; report Arrived first");
            }
            (GoapReport::Arrived, GoapPhase::Approaching) => (Status::Done, Status::Running),
            (GoapReport::Done, GoapPhase::Acting) => (Status::Running, Status::Done),
        };
        Ok(self.run(|agent, game| {
            (game.approach, game.action) = (approach, action);
            agent.act(game, Duration::ZERO)
        }))
    }
}

/// Makes an agent with the domain's default facts and no callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_new(domain: *const GoapDomain, agent: *mut *mut GoapAgent) -> GoapStatus {
    call(|| unsafe {
        let (out, load) = (Out::handle(agent, "agent")?, read(domain)?);
        out.give(GoapAgent::new(load.clone(), Agent::new(load.domain().state()), String::new(), false))
    })
}

/// Gives it a copy of `hooks`, or no callbacks if that is null. What `user` points to must last while it has them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_hooks(agent: *mut GoapAgent, hooks: *const GoapHooks) -> GoapStatus {
    call(|| unsafe { write(agent).map(|mut mind| mind.hooks = GoapHooks::copied(hooks)) })
}

/// Reads one of its facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_get(agent: *const GoapAgent, fact: GoapFact, value: *mut i32) -> GoapStatus {
    call(|| unsafe {
        let mind = read(agent)?;
        Out::new(value, "value")?.put(mind.load.get(&mind.agent.state(), fact)?)
    })
}

/// Sets one of its facts. It acts on that at its next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set(agent: *mut GoapAgent, fact: GoapFact, value: i32) -> GoapStatus {
    call(|| {
        let Mind { load, agent, .. } = &mut *unsafe { write(agent) }?;
        load.set(agent.state_mut(), fact, value)
    })
}

/// Makes a copy of its facts and tunables, which the caller frees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_copy_state(agent: *const GoapAgent, state: *mut *mut GoapState) -> GoapStatus {
    call(|| unsafe {
        let (out, mind) = (Out::handle(state, "state")?, read(agent)?);
        out.give(GoapState::new(mind.load.clone(), mind.agent.state()))
    })
}

/// Sets all its facts and tunables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_set_state(agent: *mut GoapAgent, state: *const GoapState) -> GoapStatus {
    call(|| {
        let (mut mind, facts) = unsafe { (write(agent)?, read(state)?) };
        if facts.load.serial != mind.load.serial {
            return Err(GoapStatus::OtherDomain.because("the state is of another domain or load than the agent"));
        }
        mind.agent.set_tuning(Tuning::of(facts.state));
        *mind.agent.state_mut() = facts.state;
        Ok(())
    })
}

/// Lets time pass. The agent chooses a goal, plans if it has to, and starts its next step if none is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_tick(
    agent: *mut GoapAgent,
    planner: *mut GoapPlanner,
    nanoseconds: u64,
    step: *mut GoapStep,
) -> GoapStatus {
    call(|| unsafe {
        let out = Out::new(step, "step")?;
        out.put(write(agent)?.tick(&mut *write(planner)?, Duration::from_nanos(nanoseconds)))
    })
}

/// Ticks `count` agents in order, and writes a step for each. It stops at the first that is null or busy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agents_tick(
    agents: *const *mut GoapAgent,
    count: usize,
    planner: *mut GoapPlanner,
    nanoseconds: u64,
    steps: *mut GoapStep,
) -> GoapStatus {
    call(|| unsafe {
        let (agents, mut planner) = (list(agents, count, "agents")?, write(planner)?);
        if steps.is_null() && count > 0 {
            return Err(null("steps"));
        }
        let dt = Duration::from_nanos(nanoseconds);
        for (position, &agent) in agents.iter().enumerate() {
            let mut mind = write(agent).map_err(|status| status.about(format_args!("agents[{position}]")))?;
            steps.add(position).write(mind.tick(&mut planner, dt));
        }
        Ok(())
    })
}

/// Says how the running step went, as a `GoapReport`. It takes effect at once, and has events of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_report(agent: *mut GoapAgent, report: u32, step: *mut GoapStep) -> GoapStatus {
    use GoapReport::{Arrived, Done, Failed, Interrupted};
    call(|| unsafe {
        let known = [Arrived, Done, Failed, Interrupted].into_iter().find(|&known| known as u32 == report);
        let report = known.ok_or_else(|| GoapStatus::OutOfRange.because(format_args!("{report} is no report")))?;
        Out::new(step, "step")?.put(write(agent)?.report(report)?)
    })
}

/// Ends its step, its goal, its order and its request. It starts afresh if it is ticked again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_stop(agent: *mut GoapAgent, step: *mut GoapStep) -> GoapStatus {
    call(|| unsafe { Out::new(step, "step")?.put(write(agent)?.run(|agent, game| agent.stop(game))) })
}

/// Tells where it stands, without ticking it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_step(agent: *const GoapAgent, step: *mut GoapStep) -> GoapStatus {
    call(|| unsafe { Out::new(step, "step")?.put(read(agent)?.step) })
}

/// Lists what is left of its plan, from the running step on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_plan(
    agent: *const GoapAgent,
    buffer: *mut GoapPlanStep,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let Mind { load, agent, .. } = &*read(agent)?;
        let steps = agent.plan().zip(agent.waypoints());
        let steps = steps.map(|(action, at)| GoapPlanStep { action: load.id(action), at: load.waypoint(at) });
        Buffer::new(buffer, capacity, length)?.fill(agent.plan().count(), steps)
    })
}

/// Frees an agent. No callback is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_free(agent: *mut GoapAgent) -> GoapStatus {
    unsafe { free(agent) }
}
