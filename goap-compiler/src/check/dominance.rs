//! Actions that no cheapest plan can hold, because another always does the same for less.

use super::Checker;
use super::prover::Prover;
use super::rules::Rule;
use crate::model::{Clause, Expr, FactId, Model, Operator};
use crate::syntax::Lint;
use crate::work::Work;
use std::collections::BTreeMap;

const STEPS: u64 = 400_000;

/// What an action does: where it goes, and its effects in the order of their facts.
type Outcome<'r> = (Vec<(Option<usize>, Expr)>, Vec<&'r (FactId, Expr)>);

fn outcome<'r>(model: &Model, actions: &'r [Rule], action: usize) -> Outcome<'r> {
    let mut effects: Vec<_> = actions[action].effects.iter().collect();
    effects.sort_unstable_by_key(|(fact, _)| *fact);
    (model.actions.members[action].destinations(), effects)
}

fn implies(premises: &[Clause], conclusions: &[Clause], prover: &mut Prover) -> bool {
    conclusions.iter().all(|conclusion| {
        let opposite = Expr::not(conclusion.expr.clone());
        prover.refutes([&opposite].into_iter().chain(premises.iter().map(|premise| &premise.expr)))
    })
}

fn beats(model: &Model, rival: usize, action: usize, prover: &mut Prover) -> bool {
    // An agent that has the action but not its rival still needs it.
    let has = |actions: &[usize], wanted| actions.binary_search(&wanted).is_ok();
    let always_at_hand = model.capabilities.iter().all(|set| has(&set.actions, rival) || !has(&set.actions, action));
    let (rival, action) = (&model.actions.members[rival], &model.actions.members[action]);
    let no_cheaper = Expr::binary(Operator::Ge, rival.cost.expr.clone(), action.cost.expr.clone());
    always_at_hand
        && no_cheaper != Expr::TRUE
        && implies(&action.requires, &rival.requires, prover)
        && implies(&action.holds, &rival.holds, prover)
        && prover.refutes([&no_cheaper].into_iter().chain(action.requires.iter().map(|clause| &clause.expr)))
}

impl Checker<'_, '_> {
    pub(super) fn dominance(&mut self, actions: &[Rule]) {
        let model = self.model;
        let families = self.subject_to(Lint::Dominated, &model.actions.families);
        if families.is_empty()
            || model.actions.families.len() < 2
            || model.capabilities.iter().any(|set| set.item.broken)
        {
            return;
        }
        let is_live = |action: &usize| !actions[*action].effects.is_empty();
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for action in (0..actions.len()).filter(is_live) {
            alike.entry(outcome(model, actions, action)).or_default().push(action);
        }
        let (mut prover, mut work) = (Prover::new(model, STEPS), Work::new(STEPS));
        for family in families {
            let mut beaten = |action: usize| {
                let rivals = alike[&outcome(model, actions, action)].iter().copied();
                let steps = |rival: usize| {
                    if family.members.contains(&rival) { 1 } else { actions[rival].weight + actions[action].weight }
                };
                let mut rivals = rivals.take_while(|&rival| work.spend(steps(rival)).is_ok());
                Some((
                    action,
                    rivals
                        .find(|&rival| !family.members.contains(&rival) && beats(model, rival, action, &mut prover))?,
                ))
            };
            let losses: Option<Vec<_>> = family.members.clone().filter(is_live).map(&mut beaten).collect();
            if let Some([(action, rival), ..]) = losses.as_deref() {
                let (action, rival) = (model.action_label(*action), model.action_label(*rival));
                let message = format!(
                    "`{}` is always beaten: wherever `{action}` can run, `{rival}` has the same effects and costs less",
                    family.item.name
                );
                self.warn(&family.item, Lint::Dominated, message);
            }
        }
    }
}
