//! Goals that can never be reached and actions that can never run, starting from the defaults with
//! every sensed fact free. Only what is proved is reported.

use super::Checker;
use super::projection::{Proof, disprove};
use super::reasons::Reasons;
use super::rules::{Condition, Rule, World};
use crate::diagnostics::listed;
use crate::model::{Bounds, Expr, FactId, Family};
use crate::syntax::Lint;
use crate::work::Work;
use std::collections::BTreeSet;

const HULL_STEPS: u64 = 3_000_000;
const GOAL_STEPS: u64 = 3_000_000;
const ACTION_STEPS: u64 = 1_000_000;

/// Asks about a number of declarations in turn, and gives each a fair part of the budget.
struct Inquiry {
    work: Work,
    remaining: usize,
}

impl Inquiry {
    /// Runs `work` for the next declaration. Most need little, so each may take twice its share.
    fn next<T>(&mut self, job: impl FnOnce(&mut Work) -> T) -> T {
        let steps = (self.work.left() * 2 / (self.remaining as u64 + 1)).max(self.work.left() / 64);
        self.remaining -= 1;
        self.work.lend(steps, job)
    }
}

fn proof_against(world: &World, conditions: &[Condition], work: &mut Work) -> Option<Proof> {
    let exprs: Vec<_> = conditions.iter().map(|condition| &condition.expr).collect();
    disprove(world, &exprs, work).ok().flatten()
}

fn is_ruled_out(conditions: &[Condition]) -> bool {
    conditions.iter().any(|condition| condition.expr == Expr::FALSE)
}

impl Checker<'_, '_> {
    pub(super) fn reachability(&mut self, actions: &[Rule]) {
        let model = self.model;
        if model.item.allows.contains(&Lint::Unreachable) {
            return;
        }
        let thens = Rule::of_goals(model);
        let mut start: Vec<_> = model.facts.members.iter().map(|fact| Bounds::only(fact.default)).collect();
        self.free_facts().into_iter().for_each(|fact| start[fact] = model.range(fact));
        let rules = actions.iter().chain(&thens).collect();
        let Ok(world) = &World::new(model, rules, start, &mut Work::new(HULL_STEPS)) else { return };

        let families = self.subject_to(Lint::Unreachable, &model.goals.families);
        let mut inquiry = Inquiry { work: Work::new(GOAL_STEPS), remaining: families.len() };
        for family in families {
            inquiry.next(|work| self.goal_reachability(world, family, work));
        }
        let families = self.subject_to(Lint::Unreachable, &model.actions.families);
        let mut inquiry = Inquiry { work: Work::new(ACTION_STEPS), remaining: families.len() };
        for family in families {
            inquiry.next(|work| self.action_reachability(world, family, &actions[family.members.clone()], work));
        }
    }

    /// The sensed facts, those that journeys change, and those that an item with an error might change once it is mended.
    fn free_facts(&self) -> Vec<FactId> {
        let (model, review) = (self.model, &self.model.review);
        let items = model.actions.families.iter().chain(&model.goals.families).map(|family| &family.item);
        let sound: BTreeSet<_> = items.filter(|item| self.is_sound(item)).map(|item| item.site).collect();
        let unsound = review.writes.iter().filter(|(site, _)| !sound.contains(site));
        let in_doubt: BTreeSet<_> = unsound.flat_map(|(_, families)| families).collect();
        let free = model.facts.families.iter().enumerate().filter(|(at, family)| {
            model.facts.members[family.members.start].sensed || review.usage[*at].skipped || in_doubt.contains(at)
        });
        free.flat_map(|(_, family)| family.members.clone()).chain(model.travelled_facts()).collect()
    }

    /// It is an error where no member can be reached, and a warning where some cannot.
    fn goal_reachability(&mut self, world: &World, family: &Family, work: &mut Work) {
        let wants = |goal: usize| self.model.goals.members[goal].wants.iter().map(Condition::from).collect::<Vec<_>>();
        let live: Vec<_> =
            family.members.clone().map(|goal| (goal, wants(goal))).filter(|(_, wants)| !is_ruled_out(wants)).collect();
        let mut lost = Vec::new();
        for (position, (goal, wants)) in live.iter().enumerate() {
            let steps = work.left() / (live.len() - position) as u64;
            lost.extend(work.lend(steps, |work| proof_against(world, wants, work)).map(|proof| (*goal, wants, proof)));
        }
        let Some((first, wants, proof)) = lost.first() else { return self.goal_start(world, family, work) };
        let mut reasons = Reasons::new(world, self.diagnostics.input);
        let (site, why) = reasons.explain(wants, proof);
        if lost.len() < live.len() {
            let goals = listed(lost.iter().map(|(goal, ..)| self.model.goal_label(*goal)), "and");
            return self.warn(&family.item, Lint::Unreachable, format!("{goals} can never be reached: {why}"));
        }
        let subject = match live.len() {
            1 => format!("the goal `{}` can never be reached:", self.model.goal_label(*first)),
            _ => {
                format!("no `{}` goal can ever be reached; for `{}`,", family.item.name, self.model.goal_label(*first))
            }
        };
        let cure = "if the game starts from another state than the defaults, mark the goal `#[allow(unreachable)]`";
        self.error(&family.item, site, format!("{subject} {why}\n{cure}"));
        self.explained.extend(reasons.named);
    }

    fn goal_start(&mut self, world: &World, family: &Family, work: &mut Work) {
        let goals = &self.model.goals.members[family.members.clone()];
        let whens: Vec<Vec<_>> = goals.iter().map(|goal| goal.when.iter().map(Condition::from).collect()).collect();
        if let Some(why) = self.why_never(world, whens.iter().map(Vec::as_slice), work) {
            self.warn(
                &family.item,
                Lint::Unreachable,
                format!("an agent never takes up `{}`: {why}", family.item.name),
            );
        }
    }

    fn action_reachability(&mut self, world: &World, family: &Family, rules: &[Rule], work: &mut Work) {
        if self.explained.contains(&family.item.site) {
            return;
        }
        let mut hull = world.hull.clone();
        let live = || rules.iter().filter(|rule| !is_ruled_out(&rule.conditions));
        let why = if live().all(|rule| world.attempt(rule, &mut hull).is_err()) {
            live().next().map(|rule| Reasons::new(world, self.diagnostics.input).explain_blocked(rule))
        } else {
            self.why_never(world, rules.iter().map(|rule| &rule.conditions[..]), work)
        };
        if let Some(why) = why {
            self.warn(&family.item, Lint::Unreachable, format!("`{}` can never run: {why}", family.item.name));
        }
    }

    /// The reason for the first of the members' conditions, if none of them can ever hold.
    fn why_never<'c>(
        &self,
        world: &World,
        members: impl Iterator<Item = &'c [Condition]>,
        work: &mut Work,
    ) -> Option<String> {
        let mut first = None;
        for conditions in members.filter(|conditions| !is_ruled_out(conditions)) {
            first.get_or_insert((conditions, proof_against(world, conditions, work)?));
        }
        first.map(|(conditions, proof)| Reasons::new(world, self.diagnostics.input).explain(conditions, &proof).1)
    }
}
