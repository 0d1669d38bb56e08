//! What an agent did, and why.

use crate::Domain;
use crate::agent::{GoapAgent, Mind};
use crate::boundary::{Buffer, Out, call, read};
use crate::domain::Load;
use crate::ids::{GoapAction, GoapGoal};
use crate::status::{Fallible, GoapStatus};
use goap_core::{Event, GoalEnd, PlanError, PlanReason, StepEnd};
use std::ffi::c_char;

/// What an agent did. An event about a goal that names none is about the order.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GoapEventKind {
    /// Something that only `goap_agent_describe` can tell.
    Other = 0,
    /// It took up `goal`.
    GoalStarted = 1,
    /// It let go of `goal`, for a `reason`.
    GoalEnded = 2,
    /// It has a new plan for `goal`, for a `reason`.
    Planned = 3,
    /// That plan is not proved to be a cheapest one.
    Unproved = 4,
    /// It found no plan for `goal`, for a `reason`.
    SearchFailed = 5,
    /// It has no plan for `goal` while `action` rests.
    GoalBlocked = 6,
    /// It began a step of `action`.
    StepStarted = 7,
    /// It is at the target, if there is one, and has entered `action`.
    ActionEntered = 8,
    /// The step of `action` is over, for a `reason`. Give back what it had reserved.
    StepEnded = 9,
}

/// Why an event came about.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GoapReason {
    /// There is none, or only `goap_agent_describe` can tell it.
    None = 0,
    /// The action succeeded, or the goal is met.
    Done = 1,
    /// The step failed, or the goal has no plan left.
    Failed = 2,
    /// The game stopped the agent or interrupted the step.
    Stopped = 3,
    /// A goal of higher priority has a plan.
    Outranked = 10,
    /// Another requested goal has a cheaper plan.
    Undercut = 11,
    /// The game requested other goals, or took back its order.
    Withdrawn = 12,
    /// The goal is new.
    NewGoal = 20,
    /// A step of the last plan failed or was interrupted.
    StepFailed = 21,
    /// Facts changed, and the last plan no longer reached the goal.
    FactsChanged = 22,
    /// The last plan needed an action that rests or is not allowed.
    ActionUnavailable = 23,
    /// The last plan ran to its end, but the goal is not met.
    FellShort = 24,
    /// It found a cheaper plan.
    Cheaper = 25,
    /// The last plan went only part of the way.
    Continued = 26,
    /// It is proved that no plan exists.
    NoPlan = 30,
    /// The search needs more nodes than the planner has.
    OutOfNodes = 31,
    /// The search spent its limit.
    LimitReached = 32,
    /// The step's `while` does not hold.
    WhileBroken = 40,
    /// A new plan does not begin with the step.
    Replanned = 41,
    /// The step's goal ended.
    GoalEnded = 42,
    /// The same action starts again, at a better candidate.
    BetterTarget = 43,
    /// On arrival the step's `requires` no longer held.
    Lapsed = 44,
    /// The domain of a restore or a migration has no place for the step. The event names no action.
    Dropped = 45,
}

/// One thing that an agent did.
#[repr(C)]
pub struct GoapEvent {
    /// What it was.
    pub kind: GoapEventKind,
    /// Why.
    pub reason: GoapReason,
    /// The goal that it is about, or none.
    pub goal: GoapGoal,
    /// The action that it is about, or none.
    pub action: GoapAction,
}

/// Turns a reason of `goap-core` into the one of the same name, or of the name after `=>`.
macro_rules! reason {
    ($why:expr, $from:ident: $($same:ident)|*; $($other:ident => $to:ident),*) => {
        match $why {
            $($from::$same => GoapReason::$same,)*
            $($from::$other => GoapReason::$to,)*
            _ => GoapReason::None,
        }
    };
}

fn reason_of(event: Event<Domain>) -> GoapReason {
    match event {
        Event::GoalEnded(_, why) | Event::OrderEnded(why) => {
            reason!(why, GoalEnd: Failed | Stopped | Outranked | Undercut | Withdrawn; Met => Done)
        }
        Event::Planned(_, why) | Event::OrderPlanned(why) => {
            reason!(why, PlanReason: NewGoal | StepFailed | FactsChanged | ActionUnavailable | FellShort | Cheaper
                | Continued;)
        }
        Event::SearchFailed(_, why) | Event::OrderSearchFailed(why) => {
            reason!(why, PlanError: NoPlan | OutOfNodes | LimitReached;)
        }
        Event::StepEnded(_, why) => {
            reason!(why, StepEnd: Done | Failed | Stopped | WhileBroken | Replanned | GoalEnded | BetterTarget | Lapsed;
                ClaimRefused => Failed, ApproachFailed => Failed, TargetLost => Failed)
        }
        _ => GoapReason::None,
    }
}

fn exported(load: &Load, event: Option<Event<Domain>>) -> GoapEvent {
    use GoapEventKind as Kind;
    let Some(event) = event else {
        return GoapEvent {
            kind: Kind::StepEnded,
            reason: GoapReason::Dropped,
            goal: load.id(None),
            action: load.id(None),
        };
    };
    let (kind, goal, action) = match event {
        Event::GoalStarted(goal) => (Kind::GoalStarted, Some(goal), None),
        Event::GoalEnded(goal, _) => (Kind::GoalEnded, Some(goal), None),
        Event::Planned(goal, _) => (Kind::Planned, Some(goal), None),
        Event::SearchFailed(goal, _) => (Kind::SearchFailed, Some(goal), None),
        Event::GoalBlocked(goal, action) => (Kind::GoalBlocked, Some(goal), Some(action)),
        Event::OrderStarted => (Kind::GoalStarted, None, None),
        Event::OrderEnded(_) => (Kind::GoalEnded, None, None),
        Event::OrderPlanned(_) => (Kind::Planned, None, None),
        Event::OrderSearchFailed(_) => (Kind::SearchFailed, None, None),
        Event::OrderBlocked(action) => (Kind::GoalBlocked, None, Some(action)),
        Event::Unproved { .. } => (Kind::Unproved, None, None),
        Event::StepStarted(action) => (Kind::StepStarted, None, Some(action)),
        Event::ActionEntered(action) => (Kind::ActionEntered, None, Some(action)),
        Event::StepEnded(action, _) => (Kind::StepEnded, None, Some(action)),
        _ => (Kind::Other, None, None),
    };
    GoapEvent { kind, reason: reason_of(event), goal: load.id(goal), action: load.id(action) }
}

fn event_at(mind: &Mind, index: u32) -> Fallible<Option<Event<Domain>>> {
    mind.events().nth(index as usize).ok_or_else(|| {
        let count = mind.events().count();
        GoapStatus::OutOfRange.because(format_args!("there is no event {index}: the agent's latest call had {count}"))
    })
}

/// Reads an event of its latest tick, report or stop. `index` is below the step's `event_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_event(agent: *const GoapAgent, index: u32, event: *mut GoapEvent) -> GoapStatus {
    call(|| unsafe {
        let mind = read(agent)?;
        Out::new(event, "event")?.put(exported(&mind.load, event_at(&mind, index)?))
    })
}

/// Writes that event as a line for a log, with the new plan or the goal that won.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_describe(
    agent: *const GoapAgent,
    index: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let (mind, buffer) = (read(agent)?, Buffer::new(buffer, capacity, length)?);
        match event_at(&mind, index)? {
            None => buffer.print("the running step is dropped: the domain has changed"),
            Some(event) => buffer.print(mind.agent.describe(event)),
        }
    })
}

/// Writes why it is, or is not, pursuing `goal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_standing(
    agent: *const GoapAgent,
    goal: GoapGoal,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let mind = read(agent)?;
        Buffer::new(buffer, capacity, length)?.print(mind.agent.standing(mind.load.name(goal)?))
    })
}

/// Writes why it is, or is not, pursuing its order. The text is empty if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agent_order_standing(
    agent: *const GoapAgent,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe {
        let standing = read(agent)?.agent.order_standing();
        Buffer::new(buffer, capacity, length)?.print(standing.map_or_else(String::new, |it| it.to_string()))
    })
}
