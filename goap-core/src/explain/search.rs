//! Searches that a query cannot express: through an action, with costs cut, or for any condition.
//!
//! They are the planner's own search, with a [`Twist`].

use super::definition::{ActionDefinition, never};
use super::expression::{Expression, bits_of, read_by};
use super::{Explainer, change_to};
use crate::__private::Bits;
use crate::planner::{Trust, Twist};
use crate::query::Aim;
use crate::{ActionSet, Condition, Domain, Named, Plan, PlanError, Query, Storage};
use arrayvec::ArrayVec;

/// A search for a state is guided by at most this many of its conditions.
const MOST_GUIDING: usize = 16;

/// The facts and the actions that a search looks at.
#[derive(Clone, Copy)]
pub(super) struct Scope<D: Domain> {
    pub facts: D::Bits,
    pub actions: D::ActionBits,
}

impl<D: Domain> Scope<D> {
    /// All that can bear on `facts`.
    pub fn around(domain: D, facts: D::Bits) -> Self {
        let mut scope = Self { facts: facts.or(read_by(never(domain))), actions: Bits::ZERO };
        loop {
            let before = scope.facts;
            for action in domain.actions().iter() {
                let definition = ActionDefinition::<D>::of(action);
                for effect in definition.effects() {
                    if !bits_of(domain, effect.fact.__index()).and(scope.facts).is_zero() {
                        scope.facts = scope.facts.or(effect.value.reads());
                        if !scope.actions.contains(action.__index()) {
                            scope.facts = scope.facts.or(deciding_facts(definition));
                            scope.actions.set(action.__index(), true);
                        }
                    }
                }
            }
            if scope.facts == before {
                return scope;
            }
        }
    }

    /// All that can bear on `facts` or on taking `action`.
    pub fn around_action(facts: D::Bits, action: D::Action) -> Self {
        let domain = D::of(action);
        let mut scope = Self::around(domain, facts.or(deciding_facts(ActionDefinition::<D>::of(action))));
        scope.actions.set(action.__index(), action.__index() < domain.actions().len());
        scope
    }
}

/// The facts that decide whether an action applies, and what it costs.
fn deciding_facts<D: Domain>(action: ActionDefinition<D>) -> D::Bits {
    read_by(action.requires().chain([action.cost()]))
}

/// What to search for, apart from where it ends.
#[derive(Clone, Copy)]
pub(super) struct Quest<D: Domain> {
    pub start: D::Bits,
    pub scope: Scope<D>,
    /// An action that the path must take.
    pub through: Option<usize>,
    /// An action, and a change to its cost on top of the explainer's own.
    pub nudge: Option<(D::Action, i64)>,
}

impl<D: Domain> Quest<D> {
    pub fn new(start: D::Bits, scope: Scope<D>) -> Self {
        Self { start, scope, through: None, nudge: None }
    }
}

/// A quest as the planner sees it.
struct Pursuit<'a, D: Domain> {
    quest: Quest<D>,
    changes: &'a [(D::Action, i32)],
    /// In place of the goals: a test of states, with the facts outside the scope put back.
    is_end: Option<&'a mut dyn FnMut(D::Bits) -> bool>,
    /// Whether the search's conditions say all that `is_end` asks.
    is_guided: bool,
}

impl<D: Domain> Pursuit<'_, D> {
    fn changes_to(&self, action: usize) -> [i64; 2] {
        let nudge = self.quest.nudge.filter(|(nudged, _)| nudged.__index() == action).map_or(0, |(_, by)| by);
        [change_to::<D>(self.changes, action), nudge]
    }
}

impl<D: Domain> Twist<D> for Pursuit<'_, D> {
    fn owed(&self) -> Option<usize> {
        self.quest.through
    }

    fn cost(&self, action: usize, usual: u64) -> u64 {
        self.changes_to(action).into_iter().fold(usual, u64::saturating_add_signed)
    }

    fn changes(&self, action: usize) -> bool {
        self.changes_to(action) != [0; 2]
    }

    fn cuts_into_travel(&self) -> bool {
        let changed = self.changes.iter().map(|&(action, _)| action).chain(self.quest.nudge.map(|(action, _)| action));
        changed.filter(|&action| D::target(action).is_some()).any(|action| {
            let cut: i64 = self.changes_to(action.__index()).into_iter().map(|by| -by.min(0)).sum();
            cut > ActionDefinition::<D>::of(action).cost().least()
        })
    }

    fn trust(&self) -> Trust {
        if self.changes.iter().any(|&(_, by)| by < 0) || self.quest.nudge.is_some_and(|(_, by)| by < 0) {
            Trust::DeadEnds
        } else if self.quest.through.is_some() || self.is_blind() {
            Trust::Distances
        } else {
            Trust::All
        }
    }

    fn is_blind(&self) -> bool {
        !self.is_guided
    }

    fn wants_steps(&self) -> bool {
        self.is_end.is_none()
    }

    fn is_end(&mut self, domain: D, aim: &Aim<'_, D>, state: D::Bits) -> bool {
        let others = self.quest.start.without(self.quest.scope.facts.or(domain.last_target().bits()));
        self.is_end.as_mut().map_or_else(|| aim.is_met(domain, state), |is_end| is_end(state.or(others)))
    }
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// A cheapest plan for the query's goals within `quest`, with the planner's meaning for each error.
    pub(super) fn search_plan(&mut self, quest: Quest<D>) -> Result<Plan<D>, PlanError> {
        self.pursue(self.query.aim, Pursuit { quest, changes: self.changes, is_end: None, is_guided: true })
    }

    /// The cheapest state within `quest` that `is_end` accepts. It sees every state on the way.
    pub(super) fn search_state(
        &mut self,
        quest: Quest<D>,
        is_end: &mut dyn FnMut(D::Bits) -> bool,
    ) -> Result<D::Bits, PlanError> {
        self.search_end(quest, None, is_end)
    }

    /// The cheapest state within `quest` in which all of `wanted` hold.
    pub(super) fn search_where(
        &mut self,
        quest: Quest<D>,
        wanted: impl Iterator<Item = Expression<D>> + Clone,
    ) -> Result<D::Bits, PlanError> {
        let mut conditions = ArrayVec::<_, MOST_GUIDING>::new();
        let is_plain =
            wanted.clone().all(|each| each.to_condition().is_some_and(|each| conditions.try_push(each).is_ok()));
        let mut all_hold = |state| wanted.clone().all(|each| each.test(&state));
        self.search_end(quest, is_plain.then_some(&conditions), &mut all_hold)
    }

    fn search_end(
        &mut self,
        quest: Quest<D>,
        guidance: Option<&[Condition<D>]>,
        is_end: &mut dyn FnMut(D::Bits) -> bool,
    ) -> Result<D::Bits, PlanError> {
        let mut last_seen = quest.start;
        let mut watch = |state| {
            last_seen = state;
            is_end(state)
        };
        let pursuit = Pursuit { quest, changes: self.changes, is_end: Some(&mut watch), is_guided: guidance.is_some() };
        self.pursue(Aim::Conditions(guidance.unwrap_or_default()), pursuit)?;
        Ok(last_seen)
    }

    fn pursue(&mut self, aim: Aim<'_, D>, mut pursuit: Pursuit<'_, D>) -> Result<Plan<D>, PlanError> {
        if self.journeys().is_some() {
            pursuit.quest.scope = Scope { facts: Bits::FULL, actions: Bits::FULL };
        }
        let Quest { start, scope, .. } = pursuit.quest;
        let domain = self.query.domain();
        let query = Query::aimed(domain, start, aim)
            .only(self.query.actions)
            .only(ActionSet { members: scope.actions, domain });
        let query = Query {
            effort: self.query.effort.filter(|_| pursuit.quest.nudge.is_none()),
            limit: self.query.limit,
            ..query
        };
        let hooks = self.hooks.as_deref_mut().map(|hooks| hooks as _);
        self.planner.solve_twisted(&query, scope.facts, hooks, &mut pursuit)
    }
}
