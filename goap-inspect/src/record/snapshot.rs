//! A copy of an agent, which the server reads at its leisure.

use super::actor_answers::{ActorAnswers, Prices};
use super::change::Change;
use super::charter::Charter;
use super::{index_of, numbers_of};
use goap_core::{ActionSet, Agent, Domain, Order, Phase, Standing, Value, Waypoint};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

/// What an agent is up to, in a word.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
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

fn has_no_plan(standing: Standing) -> bool {
    matches!(standing, Standing::SearchFailed(_) | Standing::Blocked { .. })
}

/// How a goal stands. A recording keeps that in words, which hold whatever a later release makes of [`Standing`].
#[derive(Clone, PartialEq)]
pub enum Stance {
    Live(Standing),
    Told(Box<ToldStanding>),
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct ToldStanding {
    pub text: String,
    pub has_no_plan: bool,
    pub awaits_when: bool,
}

impl Stance {
    pub fn tell(&self) -> ToldStanding {
        match *self {
            Self::Told(ref told) => (**told).clone(),
            Self::Live(standing) => ToldStanding {
                text: standing.to_string(),
                has_no_plan: has_no_plan(standing),
                awaits_when: standing == Standing::NotRelevant,
            },
        }
    }
}

#[derive(PartialEq)]
pub struct StandingOrder<D: Domain> {
    pub order: Order<D>,
    pub stance: Stance,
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
    fn tuning(&self) -> Vec<i32>;
    fn plan(&self) -> Vec<usize>;
    fn charter(&self) -> Charter;
    fn prices(&self) -> Option<Prices>;
    fn blank_like(&self) -> Arc<dyn AnySnapshot>;
    /// `before` must be of the same domain.
    fn changes_since(&self, before: &dyn AnySnapshot, changes: &mut Vec<Change>);
    fn apply(&mut self, change: Change) -> Result<(), String>;
}

pub struct Snapshot<D: Domain> {
    pub state: D::State,
    pub goal: Option<D::Goal>,
    pub(super) is_on_order: bool,
    pub order: Option<Box<StandingOrder<D>>>,
    pub plan: Vec<D::Action>,
    /// Where each step of the plan happens, if the agent is reported in detail.
    pub waypoints: Vec<Option<Waypoint<D>>>,
    pub cost: u32,
    pub(super) lower_bound: u32,
    pub effort: Option<u32>,
    pub(super) step: Option<(Phase, Duration)>,
    pub(super) duration: Option<Duration>,
    pub(super) activity: Activity,
    pub allowed: ActionSet<D>,
    pub resting: ActionSet<D>,
    /// Each goal's priority and standing, if the agent is reported in detail.
    pub standings: Vec<(i32, Stance)>,
    pub is_detailed: bool,
    pub actor_answers: Option<Box<ActorAnswers<D>>>,
    /// In a replay, the tick of those answers.
    pub answered_at: Option<u64>,
    _alive: D::Keeper,
}

impl<D: Domain> Snapshot<D> {
    /// An idle agent with the default facts.
    pub fn blank(domain: D) -> Self {
        Self {
            state: domain.__unpack(domain.defaults()),
            goal: None,
            is_on_order: false,
            order: None,
            plan: Vec::new(),
            waypoints: Vec::new(),
            cost: 0,
            lower_bound: 0,
            effort: None,
            step: None,
            duration: None,
            activity: Activity::Idle,
            allowed: ActionSet::__all_of(domain),
            resting: ActionSet::__all_of(domain) & ActionSet::empty(),
            standings: vec![(0, Stance::Live(Standing::Due)); domain.goals().len()],
            is_detailed: true,
            actor_answers: None,
            answered_at: None,
            _alive: domain.keeper(),
        }
    }

    pub fn of<T>(agent: &Agent<D, T>, is_detailed: bool) -> Self {
        let mut snapshot = Self::blank(agent.domain());
        snapshot.copy(agent, is_detailed);
        snapshot
    }

    /// Becomes a snapshot of `agent`, and keeps its own allocations.
    pub fn copy<T>(&mut self, agent: &Agent<D, T>, is_detailed: bool) {
        self.state = agent.state();
        (self.goal, self.is_on_order) = (agent.goal(), agent.is_on_order());
        let order = agent.order().cloned().zip(agent.order_standing().map(Stance::Live));
        self.order = order.map(|(order, stance)| Box::new(StandingOrder { order, stance }));
        self.plan.clear();
        self.plan.extend(agent.plan());
        (self.cost, self.lower_bound, self.effort) = (agent.plan_cost(), agent.plan_lower_bound(), agent.effort());
        self.step = agent.step().map(|step| (step.phase(), step.elapsed()));
        (self.duration, self.activity) = (agent.__duration(), Activity::of(agent));
        (self.allowed, self.resting) = (agent.actions(), agent.resting());
        (self.is_detailed, self.actor_answers, self._alive) = (is_detailed, None, agent.domain().keeper());
        self.waypoints.clear();
        self.standings.clear();
        if is_detailed {
            self.waypoints.extend(agent.waypoints());
            let goals = agent.domain().goals().iter();
            self.standings.extend(goals.map(|goal| (agent.priority(goal), Stance::Live(agent.standing(goal)))));
        }
    }

    /// An order goes by the number after the last goal's.
    pub fn goal_number(&self) -> Option<usize> {
        self.goal.map(index_of).or(self.is_on_order.then_some(self.domain().goals().len()))
    }

    pub fn domain(&self) -> D {
        D::of_state(self.state)
    }
}

impl<D: Domain> AnySnapshot for Snapshot<D> {
    fn goal(&self) -> Option<usize> {
        self.goal_number()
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
        let (duration, steps_left) = (self.duration, self.plan.len());
        Some(Progress { action: index_of(action), phase, elapsed, duration, steps_left, plan_cost: self.cost })
    }

    fn value(&self, fact: usize) -> Value<'static> {
        D::value(self.state, self.domain().facts().get(fact).expect("the number is the domain's own"))
    }

    fn is_detailed(&self) -> bool {
        self.is_detailed
    }

    fn tuning(&self) -> Vec<i32> {
        numbers_of::<D>(self.state).skip(self.domain().facts().len()).collect()
    }

    fn plan(&self) -> Vec<usize> {
        self.plan.iter().copied().map(index_of).collect()
    }

    fn charter(&self) -> Charter {
        Charter::of(self.domain())
    }

    fn prices(&self) -> Option<Prices> {
        self.actor_answers.as_ref().map(|answers| answers.to_prices(self.domain()))
    }

    fn blank_like(&self) -> Arc<dyn AnySnapshot> {
        Arc::new(Self::blank(self.domain()))
    }

    fn changes_since(&self, before: &dyn AnySnapshot, changes: &mut Vec<Change>) {
        self.differences((before as &dyn Any).downcast_ref().expect("an agent keeps to its domain"), changes);
    }

    fn apply(&mut self, change: Change) -> Result<(), String> {
        self.take(change)
    }
}
