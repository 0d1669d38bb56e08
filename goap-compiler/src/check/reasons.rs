//! Puts into words why conditions can never be brought about.

use super::projection::{Proof, may_hold};
use super::prover::simple_test;
use super::relevance::Needs;
use super::rules::{Blocker, Condition, Rule, World};
use crate::diagnostics::listed;
use crate::model::slope::Slope;
use crate::model::{Expr, FactId, Owner};
use crate::syntax::{Input, Site};
use std::collections::BTreeSet;

/// How many rules one explanation goes into.
const MOST_RULES: usize = 4;
/// How many states it looks at for each of those.
const MOST_STATES: usize = 500;

pub struct Reasons<'a> {
    world: &'a World<'a>,
    input: &'a Input,
    /// What to do about a fact that nothing changes.
    pub cure: &'static str,
    lines: Vec<String>,
    /// The items that the explanation names.
    pub named: BTreeSet<Site>,
}

impl<'a> Reasons<'a> {
    pub fn new(world: &'a World<'a>, input: &'a Input) -> Self {
        let cure = "add one, or if the game changes the fact, mark it `#[sensed]`";
        Self { world, input, cure, lines: Vec::new(), named: BTreeSet::new() }
    }

    /// The condition to blame, and some lines that start with it.
    pub fn explain(&mut self, conditions: &[Condition], proof: &Proof) -> (Site, String) {
        let core = self.smallest_core(conditions, proof);
        let Some((last, others)) = core.split_last() else { return Default::default() };
        if others.is_empty() {
            self.lines.push(format!("{} never holds", self.text(last)));
            self.alone(&last.expr, Some(proof));
        } else {
            let rest: Vec<_> = others.iter().map(|other| self.text(other)).collect();
            self.lines.push(format!("{} never holds together with {}", self.text(last), rest.join(" and ")));
            for (position, wanted) in core.iter().enumerate().rev().take(MOST_RULES) {
                let held: Vec<_> =
                    core.iter().enumerate().filter(|(at, _)| *at != position).map(|(_, held)| *held).collect();
                self.last_step(wanted, &held, proof);
            }
        }
        (last.site, self.lines.join("\n"))
    }

    /// For a rule that applies nowhere in the hull.
    pub fn explain_blocked(&mut self, rule: &'a Rule) -> String {
        if let Err(blocker) = self.world.attempt(rule, &mut self.world.hull.clone()) {
            self.lines.push(format!("it {}", self.obstacle(blocker)));
            self.name(rule.owner);
            if let Blocker::Condition(condition) = blocker {
                self.alone(&condition.expr, None);
            }
        }
        self.lines.join("\n")
    }

    /// Conditions that the proof still refutes, none of which can be left out.
    fn smallest_core<'c>(&self, conditions: &'c [Condition], proof: &Proof) -> Vec<&'c Condition> {
        let refutes = |core: &[&Condition]| !proof.admits(self.world, &exprs(core));
        if let Some(alone) = conditions.iter().find(|condition| refutes(&[condition])) {
            return vec![alone];
        }
        let mut core: Vec<_> = conditions.iter().collect();
        for position in (0..core.len()).rev().take(64) {
            let without = core.remove(position);
            if !refutes(&core) {
                core.insert(position, without);
            }
        }
        core
    }

    fn text(&self, condition: &Condition) -> String {
        let text = self.input.quote(condition.site);
        match condition.limit_of {
            Some(fact) => format!("`{text}` staying in `{}`", self.world.model.range(fact)),
            None => format!("`{text}`"),
        }
    }

    fn obstacle(&self, blocker: Blocker) -> String {
        match blocker {
            Blocker::Condition(Condition { site, limit_of: Some(fact), .. }) => {
                let (model, effect) = (self.world.model, self.input.quote(*site));
                format!("would take `{}` out of `{}` with `{effect}`", model.fact_label(*fact), model.range(*fact))
            }
            Blocker::Condition(condition) => format!("needs {}", self.text(condition)),
            Blocker::Never(clause) => {
                format!("would lead to `{}`, which `never` forbids", self.input.quote(clause.site))
            }
        }
    }

    /// Tells whether the owner is new to the explanation.
    fn name(&mut self, owner: Owner) -> bool {
        let model = self.world.model;
        self.named.insert(match owner {
            Owner::Action(action) => model.actions.family_of(action).item.site,
            Owner::Goal(goal) => model.goals.family_of(goal).item.site,
            Owner::Travel => model.item.site,
        })
    }

    /// The rules that move a fact the way `wanted` needs.
    fn helpers(&self, wanted: &Expr) -> Vec<&'a Rule> {
        let mut needs = Needs::new(self.world.model);
        needs.add(wanted, Slope::Up);
        let possible = |rule: &Rule| rule.conditions.iter().all(|condition| condition.expr != Expr::FALSE);
        let helps = |rule: &Rule| match simple_test(wanted) {
            Some((tested, low, high)) => rule.effects.iter().any(|(fact, value)| {
                *fact == tested && value.constant().is_none_or(|value| (low..=high).contains(&value))
            }),
            None => true,
        };
        self.world
            .rules
            .iter()
            .copied()
            .filter(|rule| needs.is_served_by(rule) && possible(rule) && helps(rule))
            .collect()
    }

    /// Follows one condition back through the rules that could bring it about.
    fn alone(&mut self, wanted: &Expr, proof: Option<&Proof>) {
        let (helpers, mut hull) = (self.helpers(wanted), self.world.hull.clone());
        let blockers: Vec<_> =
            helpers.iter().filter_map(|rule| Some((*rule, self.world.attempt(rule, &mut hull).err()?))).collect();
        if helpers.is_empty() {
            return self.unchanged(wanted);
        }
        if blockers.len() < helpers.len() {
            wanted.facts().into_iter().take(MOST_RULES).for_each(|fact| self.values(fact, proof));
            if let Some(proof) = proof {
                helpers.iter().take(MOST_RULES).for_each(|rule| self.stuck(rule, proof));
            }
        }
        for (rule, blocker) in blockers {
            if self.lines.len() > MOST_RULES {
                return;
            }
            if self.name(rule.owner) {
                let label = self.world.model.owner_label(rule.owner);
                self.lines.push(format!("- `{label}` would help, but it {}", self.obstacle(blocker)));
                if let Blocker::Condition(condition) = blocker {
                    self.alone(&condition.expr, None);
                }
            }
        }
    }

    fn unchanged(&mut self, wanted: &Expr) {
        let model = self.world.model;
        for fact in wanted.facts().into_iter().filter(|&fact| !self.world.is_free(fact)).take(MOST_RULES) {
            self.named.insert(model.facts.family_of(fact).item.site);
            let (label, member) = (model.fact_label(fact), &model.facts.members[fact]);
            self.lines.push(format!(
                "- `{label}` starts as `{}` and no action changes it that way; {}",
                model.spell(member.ty, self.world.start[fact].low),
                self.cure,
            ));
        }
    }

    fn values(&mut self, fact: FactId, proof: Option<&Proof>) {
        let (model, hull) = (self.world.model, self.world.hull[fact]);
        let spell = |value| model.spell(model.facts.members[fact].ty, value);
        let values = match proof.and_then(|proof| proof.values(fact)) {
            _ if self.world.is_free(fact) => return,
            Some(values) if values.len() as u64 != hull.count() || values.len() < 4 => {
                listed(values.into_iter().map(spell), "or")
            }
            _ if hull.low == hull.high => format!("`{}`", spell(hull.low)),
            _ => format!("in `{}..={}`", spell(hull.low), spell(hull.high)),
        };
        self.lines.push(format!("- `{}` is only ever {values}", model.fact_label(fact)));
    }

    /// Says what stops a helper in the last state that the proof reached, where it has run its course.
    fn stuck(&mut self, rule: &'a Rule, proof: &Proof) {
        let in_hull = self.world.attempt(rule, &mut self.world.hull.clone()).is_ok();
        if let Err(blocker) = self.world.attempt(rule, &mut proof.last_box(self.world))
            && in_hull
            && self.name(rule.owner)
        {
            self.lines.push(format!(
                "- in the end `{}` is stuck: it {}",
                self.world.model.owner_label(rule.owner),
                self.obstacle(blocker)
            ));
        }
    }

    /// Says why no rule adds `wanted` where `held` already holds.
    fn last_step(&mut self, wanted: &Condition, held: &[&Condition], proof: &Proof) {
        let (world, held_exprs) = (self.world, exprs(held));
        let starts: Vec<_> =
            proof.boxes(world).take(MOST_STATES).filter(|state| may_hold(&held_exprs, state)).collect();
        let holding: Vec<_> = held.iter().take(MOST_RULES).map(|each| self.text(each)).collect();
        let helpers = self.helpers(&wanted.expr);
        if helpers.is_empty() {
            self.lines.push(format!("- no action brings {} about once it is lost", self.text(wanted)));
        }
        for rule in helpers.into_iter().take(2) {
            let (mut blocked, mut undone) = (None, None);
            for mut state in starts.iter().cloned() {
                match world.attempt(rule, &mut state) {
                    Err(blocker) => blocked = Some(blocker),
                    Ok(results) => {
                        rule.effects.iter().zip(results).for_each(|((fact, _), result)| state[*fact] = result);
                        undone = held.iter().find(|each| !may_hold(&[&each.expr], &state)).or(undone);
                    }
                }
            }
            let label = world.model.owner_label(rule.owner);
            let line = match (undone, blocked) {
                (Some(undone), _) => {
                    format!("- `{label}` works toward {}, but undoes {}", self.text(wanted), self.text(undone))
                }
                (_, Some(blocker)) => {
                    format!("- once {} holds, `{label}` is stuck: it {}", holding.join(" and "), self.obstacle(blocker))
                }
                _ => continue,
            };
            self.name(rule.owner);
            self.lines.push(line);
        }
    }
}

fn exprs<'c>(conditions: &[&'c Condition]) -> Vec<&'c Expr> {
    conditions.iter().map(|condition| &condition.expr).collect()
}
