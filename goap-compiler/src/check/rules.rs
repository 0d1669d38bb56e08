//! Everything that changes a state, in one form, and what that can reach at a glance.

use crate::model::{Bounds, Clause, Effect, Expr, FactId, Model, Owner, Travel};
use crate::syntax::Site;
use crate::work::{Spent, Work};

/// An action, a journey, or the `then` of a goal.
#[derive(Clone)]
pub struct Rule {
    pub owner: Owner,
    /// These include that each effect stays in range, so that effects only ever need clamping.
    pub conditions: Vec<Condition>,
    pub effects: Vec<(FactId, Expr)>,
    /// The steps that trying it takes at most.
    pub weight: usize,
}

#[derive(Clone)]
pub struct Condition {
    pub expr: Expr,
    pub site: Site,
    /// The fact whose range it stands for, where the site is an effect.
    pub limit_of: Option<FactId>,
}

impl From<&Clause> for Condition {
    fn from(clause: &Clause) -> Self {
        Self { expr: clause.expr.clone(), site: clause.site, limit_of: None }
    }
}

impl Rule {
    pub fn new(owner: Owner, conditions: Vec<Condition>, effects: Vec<(FactId, Expr)>) -> Self {
        let exprs = conditions.iter().map(|condition| &condition.expr).chain(effects.iter().map(|(_, value)| value));
        let weight = 2 + exprs.map(Expr::terms).sum::<usize>();
        Self { owner, conditions, effects, weight }
    }

    /// One for each ground action, in order.
    pub fn of_actions(model: &Model) -> Vec<Self> {
        let ranges = model.ranges();
        let actions = model.actions.members.iter().enumerate();
        actions
            .map(|(at, action)| Self::in_range(model, &ranges, Owner::Action(at), &action.requires, &action.effects))
            .collect()
    }

    pub fn of_travel(model: &Model, travel: &Travel) -> Self {
        Self::in_range(model, &model.ranges(), Owner::Travel, &travel.requires, &travel.effects)
    }

    fn in_range(model: &Model, ranges: &[Bounds], owner: Owner, requires: &[Clause], effects: &[Effect]) -> Self {
        let mut conditions: Vec<_> = requires.iter().map(Condition::from).collect();
        for effect in effects {
            for expr in model.range_limits(effect, effect.value.expr.bounds(ranges)) {
                conditions.push(Condition { expr, site: effect.value.site, limit_of: Some(effect.fact) });
            }
        }
        Self::new(owner, conditions, assignments(effects))
    }

    pub fn of_goals(model: &Model) -> Vec<Self> {
        let goals = model.goals.members.iter().enumerate().filter(|(_, goal)| !goal.then.is_empty());
        goals
            .map(|(at, goal)| {
                Self::new(Owner::Goal(at), goal.wants.iter().map(Condition::from).collect(), assignments(&goal.then))
            })
            .collect()
    }
}

fn assignments(effects: &[Effect]) -> Vec<(FactId, Expr)> {
    effects.iter().map(|effect| (effect.fact, effect.value.expr.clone())).collect()
}

/// Why a rule applies in no state of a box.
#[derive(Clone, Copy)]
pub enum Blocker<'a> {
    Condition(&'a Condition),
    Never(&'a Clause),
}

impl<'a> Blocker<'a> {
    pub fn expr(self) -> &'a Expr {
        match self {
            Self::Condition(condition) => &condition.expr,
            Self::Never(clause) => &clause.expr,
        }
    }
}

/// Rules and where they start.
pub struct World<'a> {
    pub model: &'a Model,
    pub rules: Vec<&'a Rule>,
    /// A fact with more than one value here is free: it can take any of them at any time.
    pub start: Vec<Bounds>,
    /// Covers every value that each fact can come to have.
    pub hull: Vec<Bounds>,
    never_weight: usize,
}

impl<'a> World<'a> {
    pub fn new(model: &'a Model, rules: Vec<&'a Rule>, start: Vec<Bounds>, work: &mut Work) -> Result<Self, Spent> {
        let never_weight = model.never.iter().map(|clause| clause.expr.terms()).sum();
        let mut world = Self { model, rules, hull: Vec::new(), start, never_weight };
        world.hull = world.grow_hull(work)?;
        Ok(world)
    }

    pub fn is_free(&self, fact: FactId) -> bool {
        self.start[fact].single().is_none()
    }

    pub fn weight(&self, rule: &Rule) -> usize {
        rule.weight + self.never_weight
    }

    /// What the rule's effects can give from somewhere in `state`, which is left as it was.
    pub fn attempt<'r>(&self, rule: &'r Rule, state: &mut [Bounds]) -> Result<Vec<Bounds>, Blocker<'r>>
    where
        'a: 'r,
    {
        for condition in &rule.conditions {
            if condition.expr.bounds(state).high == 0 {
                return Err(Blocker::Condition(condition));
            }
        }
        let mut results = Vec::with_capacity(rule.effects.len());
        for (fact, value) in &rule.effects {
            results.push(value.bounds(state).clamped(self.model.range(*fact)));
        }
        if self.model.never.is_empty() || matches!(rule.owner, Owner::Goal(_)) {
            return Ok(results);
        }
        let mut exchange = |state: &mut [Bounds]| {
            rule.effects
                .iter()
                .zip(&mut results)
                .for_each(|((fact, _), result)| std::mem::swap(&mut state[*fact], result));
        };
        exchange(state);
        let forbidden = self.model.never.iter().find(|clause| clause.expr.bounds(state).low != 0);
        exchange(state);
        forbidden.map_or(Ok(results), |clause| Err(Blocker::Never(clause)))
    }

    /// Applies every rule to the whole box until it stops growing. A fact that keeps growing
    /// jumps to the end of its range, so that a counter takes a few rounds and not one per value.
    fn grow_hull(&self, work: &mut Work) -> Result<Vec<Bounds>, Spent> {
        const PATIENCE: u8 = 3;
        let (mut hull, mut growths) = (self.start.clone(), vec![0; self.start.len()]);
        let (mut pending, mut grew) = (self.rules.clone(), true);
        while std::mem::take(&mut grew) {
            for rule in std::mem::take(&mut pending) {
                work.spend(self.weight(rule))?;
                let results = self.attempt(rule, &mut hull);
                if results.is_err() || rule.effects.iter().any(|(_, value)| value.constant().is_none()) {
                    pending.push(rule);
                }
                for (&(fact, _), result) in rule.effects.iter().zip(results.unwrap_or_default()) {
                    let (old, range) = (hull[fact], self.model.range(fact));
                    if !old.covers(result) {
                        let ends = if growths[fact] < PATIENCE { result } else { range };
                        let low = if result.low < old.low { ends.low } else { old.low };
                        hull[fact] = Bounds::new(low, if result.high > old.high { ends.high } else { old.high });
                        growths[fact] += 1;
                        grew = true;
                    }
                }
            }
        }
        Ok(hull)
    }
}
