//! Searches that a query cannot express: through an action, with costs cut, or for any condition.
//!
//! They take their steps through the planner's own compiled actions, hooks and tables.

use super::Explainer;
use super::definition::{ActionDefinition, never};
use super::expression::{bits_of, read_by};
use super::frontier::{Frontier, Place, START};
use crate::__private::{Bits, DEAD_END, List, Word, applicable, successor};
use crate::planner::lend::{Loan, World};
use crate::{Domain, Named, Plan, PlanError, Storage};

/// The facts and the actions that a search looks at.
#[derive(Clone, Copy)]
pub(super) struct Scope<D: Domain> {
    pub facts: D::Bits,
    pub actions: D::ActionBits,
}

impl<D: Domain> Scope<D> {
    /// All that can bear on `facts`.
    pub fn around(facts: D::Bits) -> Self {
        let mut scope = Self { facts: facts.or(read_by(never::<D>())), actions: Bits::ZERO };
        loop {
            let before = scope.facts;
            for &action in D::ACTIONS {
                let definition = ActionDefinition::<D>::of(action);
                for effect in definition.effects() {
                    if !bits_of::<D>(effect.fact.__index()).and(scope.facts).is_zero() {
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
        let mut scope = Self::around(facts.or(deciding_facts(ActionDefinition::<D>::of(action))));
        scope.actions.set(action.__index(), action.__index() < D::ACTIONS.len());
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

/// The end of a cheapest path.
pub(super) struct Arrival<D: Domain> {
    pub state: D::Bits,
    cost: u32,
    /// `None` if they are too many for a plan.
    steps: Option<D::Steps>,
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// A cheapest plan for the query's goals within `quest`, with the planner's meaning for each error.
    pub(super) fn search_plan(&mut self, quest: Quest<D>) -> Result<Plan<D>, PlanError> {
        let aim = self.query.aim;
        let is_cut = self.has_cuts(quest.nudge);
        // Below the compiled costs the tables overestimate, and only their dead ends still hold.
        let estimate = |state| Some(aim.estimate(state)).filter(|&cost| !is_cut || cost == DEAD_END).unwrap_or(0);
        for step_limit in [0, D::MAX_STEPS + 1] {
            let arrival = self.explore(quest, step_limit, &estimate, &mut |state| aim.is_met(state))?;
            if arrival.cost == u32::MAX {
                return Err(PlanError::CostOverflow);
            }
            if let Some(steps) = arrival.steps {
                return Ok(Plan { steps, cost: arrival.cost, goal: aim.goal_met(arrival.state) });
            }
        }
        Err(PlanError::PlanTooLong)
    }

    /// The cheapest state within `quest` that `is_end` accepts. It sees every state on the way.
    pub(super) fn search_state(
        &mut self,
        quest: Quest<D>,
        is_end: &mut dyn FnMut(D::Bits) -> bool,
    ) -> Result<D::Bits, PlanError> {
        self.explore(quest, 0, &|_| 0, is_end).map(|arrival| arrival.state)
    }

    /// A*, in which a node's cost includes its estimate and saturates.
    fn explore(
        &mut self,
        quest: Quest<D>,
        step_limit: usize,
        estimate: &dyn Fn(D::Bits) -> u32,
        is_end: &mut dyn FnMut(D::Bits) -> bool,
    ) -> Result<Arrival<D>, PlanError> {
        let (actions, changes) = (quest.scope.actions.and(self.query.actions.members), self.changes);
        // The other facts keep the values they started with, so that a state can be shown to the user.
        let facts = quest.scope.facts.or(D::LAST_TARGET.bits());
        let others = quest.start.without(facts);
        let mut no_hooks = ();
        let Loan { nodes, words, mut world } = self.planner.lend(self.hooks.as_deref_mut().unwrap_or(&mut no_hooks));
        if estimate(quest.start) == DEAD_END {
            return Err(PlanError::NoPlan);
        }
        let mut frontier =
            Frontier::new(nodes, words, quest.start, estimate(quest.start), step_limit).ok_or(PlanError::OutOfNodes)?;
        while let Some(parent) = frontier.pop() {
            let Place { state, marked } = frontier.place(parent);
            if marked == quest.through.is_some() && is_end(state) {
                return Ok(arrive(&frontier, parent));
            }
            let spent = i64::from(frontier.cost(parent)) - i64::from(estimate(state));
            for action in candidates::<D>(state, actions) {
                let Some((next, cost)) = step(action, state, &mut world) else { continue };
                let next = Place { state: next.and(facts).or(others), marked: marked || quest.through == Some(action) };
                let remaining = estimate(next.state);
                if remaining != DEAD_END {
                    let nudge = quest.nudge.filter(|(nudged, _)| nudged.__index() == action).map_or(0, |(_, by)| by);
                    let cost = ((cost + super::change_to::<D>(changes, action)).max(0) + nudge).max(0);
                    let total = (spent + cost + i64::from(remaining)).max(frontier.cost(parent).into());
                    frontier
                        .offer(next, total.try_into().unwrap_or(u32::MAX), parent, action)
                        .ok_or(PlanError::OutOfNodes)?;
                }
            }
        }
        Err(PlanError::NoPlan)
    }
}

fn arrive<D: Domain>(frontier: &Frontier<'_, D::Bits>, last: u32) -> Arrival<D> {
    let mut steps = D::Steps::EMPTY;
    let fits = frontier.trail(last).all(|action| D::ACTIONS.get(action).is_some_and(|&action| steps.try_add(action)));
    steps.reverse();
    let cost = if last == START { 0 } else { frontier.cost(last) };
    Arrival { state: frontier.place(last).state, cost, steps: fits.then_some(steps) }
}

/// Those of `actions` that pass the sieve in `state`.
fn candidates<D: Domain>(state: D::Bits, mut actions: D::ActionBits) -> impl Iterator<Item = usize> {
    for (block, word) in actions.words_mut().iter_mut().enumerate().filter(|(_, word)| **word != Word::ZERO) {
        *word = applicable::<D>(&state, block, *word);
    }
    actions.ones()
}

fn step<D: Domain>(action: usize, state: D::Bits, world: &mut World<'_, D>) -> Option<(D::Bits, i64)> {
    let (mut next, cost) = successor::<D>(D::OPS.get(action)?, state)?;
    let mut last_target = D::LAST_TARGET.get(&state) as usize;
    let surcharge = world.surcharge(action, &mut last_target)?;
    D::LAST_TARGET.set(&mut next, last_target as i32);
    Some((next, i64::from(cost) + surcharge as i64))
}
