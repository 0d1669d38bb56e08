//! Groups of booleans that stand for one value, such as `at_home`, `at_mine` and `at_shop`.
//!
//! If exactly one of a group holds, every action keeps it so. A table then indexes the group as one
//! variable. A start may hold none or several, and generated code tests for that.
//!
//! These exactly-one invariants are grown as in Helmert, "Concise Finite-Domain Representations for
//! PDDL Planning Tasks" (Artificial Intelligence 2009).

use super::NormalAction;
use crate::model::{Expr, FactId, Model, Type};
use crate::work::Work;

const LARGEST: usize = 64;

/// Disjoint groups, each in rising order.
pub fn find(model: &Model, steps: &[Option<NormalAction>], work: &mut Work) -> Vec<Vec<FactId>> {
    let mut writers = vec![Vec::new(); model.facts.members.len()];
    for step in steps.iter().flatten() {
        step.effects.keys().for_each(|&fact| writers[fact].push(step));
    }
    // A fact that is only ever gained, or only lost, is a stock or a stage: several can hold.
    let comes_and_goes = |fact: FactId| {
        let values: Option<Vec<i64>> = writers[fact].iter().map(|step| step.effects[&fact].constant()).collect();
        model.facts.members[fact].ty == Type::Bool
            && values.is_some_and(|values| values.contains(&0) && values.contains(&1))
    };
    let mut finder = Finder { free: (0..writers.len()).map(comes_and_goes).collect(), writers };
    let mut groups = Vec::new();
    for seed in 0..finder.free.len() {
        let mut group = vec![seed];
        let share = work.left() / 4;
        if finder.free[seed]
            && work.lend(share, |work| finder.complete(&mut group, work))
            && finder.is_credible(&group, model)
        {
            group.iter().for_each(|&fact| finder.free[fact] = false);
            group.sort_unstable();
            groups.push(group);
        }
    }
    groups
}

struct Finder<'a> {
    writers: Vec<Vec<&'a NormalAction>>,
    free: Vec<bool>,
}

impl Finder<'_> {
    /// Actions that only pass a token around would keep any number of tokens. So look for a sign that
    /// there is one: in the defaults, or in an action that sets the whole group.
    fn is_credible(&self, group: &[FactId], model: &Model) -> bool {
        let by_default: i64 = group.iter().map(|&fact| model.facts.members[fact].default).sum();
        let settles = |step: &&NormalAction| {
            group.iter().all(|&fact| step.effects.contains_key(&fact) || step.requires.pinned(fact).is_some())
        };
        group.len() > 2 && (by_default == 1 || self.writers[group[0]].iter().any(settles))
    }

    /// Adds facts to `group` until no action can break it, backtracking over the ways to do so.
    fn complete(&self, group: &mut Vec<FactId>, work: &mut Work) -> bool {
        let mut breach = None;
        for step in group.iter().flat_map(|&fact| &self.writers[fact]) {
            if work.spend(40 * group.len()).is_err() {
                return false;
            }
            breach = worst_count(step, group).map(|count| (step, count));
            if breach.is_some() {
                break;
            }
        }
        let Some((step, count)) = breach else { return true };
        // An action that leaves none must set a missing member; one that leaves two must clear one.
        let cure = Expr::Const((count == 0).into());
        for (&fact, value) in &step.effects {
            if *value == cure && self.free[fact] && !group.contains(&fact) && group.len() < LARGEST {
                group.push(fact);
                if self.complete(group, work) {
                    return true;
                }
                group.pop();
            }
        }
        false
    }
}

/// How many of `group` can hold after `step`, where one did before, if that is not always one.
fn worst_count(step: &NormalAction, group: &[FactId]) -> Option<usize> {
    let set = group.iter().filter(|fact| step.effects.get(fact) == Some(&Expr::TRUE)).count();
    let required = group.iter().find(|&&fact| step.requires.pinned(fact) == Some(1));
    let holders =
        required.map_or(group, std::slice::from_ref).iter().filter(|&&fact| step.requires.pinned(fact) != Some(0));
    holders.map(|holder| set + usize::from(!step.effects.contains_key(holder))).find(|&count| count != 1)
}
