//! A copy of an agent, which the server reads at its leisure.

use super::actor_answers::ActorAnswers;
use super::index_of;
use goap_core::{ActionSet, Agent, Domain, Order, Phase, Standing, Tuning, Value, Waypoint};
use std::any::Any;
use std::time::Duration;

/// What an agent is up to, in a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Acting,
    Moving,
    Waiting,
    Planning,
    Idle,
    /// It has no goal, because those that it would pursue have no plan.
    Stuck,
    Paused,
    Gone,
}

impl Activity {
    pub const ALL: [Self; 8] =
        [Self::Acting, Self::Moving, Self::Waiting, Self::Planning, Self::Idle, Self::Stuck, Self::Paused, Self::Gone];

    fn of<D: Domain, T>(agent: &Agent<D, T>) -> Self {
        let standings = || agent.domain().goals().iter().map(|goal| agent.standing(goal)).chain(agent.order_standing());
        let is_aimless = agent.goal().is_none() && !agent.is_on_order();
        match agent.step().map(|step| step.phase()) {
            _ if agent.is_paused() => Self::Paused,
            Some(Phase::Claiming) => Self::Waiting,
            Some(Phase::Approaching) => Self::Moving,
            None if agent.is_searching() => Self::Planning,
            None if is_aimless && standings().any(has_no_plan) => Self::Stuck,
            None if is_aimless => Self::Idle,
            _ => Self::Acting,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Acting => "acting",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::Planning => "planning",
            Self::Idle => "idle",
            Self::Stuck => "stuck",
            Self::Paused => "paused",
            Self::Gone => "gone",
        }
    }
}

pub fn has_no_plan(standing: Standing) -> bool {
    matches!(standing, Standing::SearchFailed(_) | Standing::Blocked { .. })
}

pub struct StandingOrder<D: Domain> {
    pub order: Order<D>,
    pub standing: Standing,
}

/// How far the running step has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub action: usize,
    pub phase: Phase,
    pub elapsed: Duration,
    /// The action's `duration`, once it has been entered.
    pub duration: Option<Duration>,
    steps_left: usize,
    plan_cost: u32,
}

impl Progress {
    /// Whether this is the same phase of the same step as `earlier`, and not the action over again.
    pub fn continues(self, earlier: Self) -> bool {
        let is_same_phase = self.action == earlier.action && self.phase == earlier.phase;
        let is_next_in_plan = self.steps_left < earlier.steps_left && self.plan_cost == earlier.plan_cost;
        is_same_phase && self.elapsed >= earlier.elapsed && !is_next_in_plan
    }
}

/// A [`Snapshot`] of any domain. Goals, actions and facts go by their places in the domain's lists.
pub trait AnySnapshot: Any + Send + Sync {
    /// An order goes by the number after the last goal's.
    fn goal(&self) -> Option<usize>;
    fn has_order(&self) -> bool;
    /// The least that a plan could cost, if its own is not proved to cost that little.
    fn lower_bound(&self) -> Option<u32>;
    fn action(&self) -> Option<usize>;
    fn activity(&self) -> Activity;
    fn progress(&self) -> Option<Progress>;
    fn value(&self, fact: usize) -> Value<'static>;
    fn is_detailed(&self) -> bool;
}

pub struct Snapshot<D: Domain> {
    pub state: D::State,
    pub goal: Option<D::Goal>,
    is_on_order: bool,
    pub order: Option<Box<StandingOrder<D>>>,
    pub plan: Vec<D::Action>,
    /// Where each step of the plan happens, if the agent is reported in detail.
    pub waypoints: Vec<Option<Waypoint<D>>>,
    pub cost: u32,
    lower_bound: u32,
    pub effort: Option<u32>,
    step: Option<(Phase, Duration)>,
    activity: Activity,
    pub allowed: ActionSet<D>,
    pub resting: ActionSet<D>,
    /// Each goal's priority and standing, if the agent is reported in detail.
    pub standings: Option<Vec<(i32, Standing)>>,
    pub actor_answers: Option<Box<ActorAnswers<D>>>,
    _alive: D::Keeper,
}

impl<D: Domain> Snapshot<D> {
    /// `plan` is only there for its allocation.
    pub fn of<T>(agent: &Agent<D, T>, is_detailed: bool, mut plan: Vec<D::Action>) -> Self {
        plan.clear();
        plan.extend(agent.plan());
        let standing = |goal| (agent.priority(goal), agent.standing(goal));
        let order = agent.order().cloned().zip(agent.order_standing());
        Self {
            state: agent.state(),
            goal: agent.goal(),
            is_on_order: agent.is_on_order(),
            order: order.map(|(order, standing)| Box::new(StandingOrder { order, standing })),
            plan,
            waypoints: if is_detailed { agent.waypoints().collect() } else { Vec::new() },
            cost: agent.plan_cost(),
            lower_bound: agent.plan_lower_bound(),
            effort: agent.effort(),
            step: agent.step().map(|step| (step.phase(), step.elapsed())),
            activity: Activity::of(agent),
            allowed: agent.actions(),
            resting: agent.resting(),
            standings: is_detailed.then(|| agent.domain().goals().iter().map(standing).collect()),
            actor_answers: None,
            _alive: agent.domain().keeper(),
        }
    }

    pub fn domain(&self) -> D {
        D::of_state(self.state)
    }
}

impl<D: Domain> AnySnapshot for Snapshot<D> {
    fn goal(&self) -> Option<usize> {
        self.goal.map(index_of).or(self.is_on_order.then_some(self.domain().goals().len()))
    }

    fn has_order(&self) -> bool {
        self.order.is_some()
    }

    fn lower_bound(&self) -> Option<u32> {
        (self.goal().is_some() && self.lower_bound < self.cost).then_some(self.lower_bound)
    }

    fn action(&self) -> Option<usize> {
        self.plan.first().copied().map(index_of)
    }

    fn activity(&self) -> Activity {
        self.activity
    }

    fn progress(&self) -> Option<Progress> {
        let ((phase, elapsed), &action) = self.step.zip(self.plan.first())?;
        let duration = Tuning::<D>::of(self.state).duration(action).filter(|_| phase == Phase::Acting);
        let steps_left = self.plan.len();
        Some(Progress { action: index_of(action), phase, elapsed, duration, steps_left, plan_cost: self.cost })
    }

    fn value(&self, fact: usize) -> Value<'static> {
        D::value(self.state, self.domain().facts().get(fact).expect("the number is the domain's own"))
    }

    fn is_detailed(&self) -> bool {
        self.standings.is_some()
    }
}
