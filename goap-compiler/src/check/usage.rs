//! Warnings about what a domain declares and then makes no use of.

use super::Checker;
use super::relevance::Needs;
use super::rules::Rule;
use crate::model::slope::Slope;
use crate::syntax::Lint;

impl Checker<'_, '_> {
    pub(super) fn usage(&mut self, actions: &[Rule]) {
        let model = self.model;
        // What a broken goal reads is not known.
        if model.goals.families.iter().any(|family| family.item.broken) {
            return;
        }
        // A domain without goals is meant for goals built at run time, which may want anything.
        let has_goals = !model.goals.members.is_empty();
        for (family, usage) in model.facts.families.iter().zip(&model.review.usage) {
            let (item, name) = (&family.item, &family.item.name);
            if !usage.read && has_goals {
                let message = format!("no condition, cost or effect reads the fact `{name}`; use it or remove it");
                self.warn(item, Lint::Unused, message);
            } else if usage.read && !usage.written && !model.facts.members[family.members.start].sensed {
                let message = format!("no effect changes the fact `{name}`; if the game does, mark it `#[sensed]`");
                self.warn(item, Lint::Unwritten, message);
            }
        }
        if has_goals && !model.item.allows.contains(&Lint::Unused) {
            self.idle_actions(actions);
        }
    }

    fn idle_actions(&mut self, actions: &[Rule]) {
        let model = self.model;
        let mut needs = Needs::new(model);
        model.goals.members.iter().flat_map(|goal| &goal.wants).for_each(|want| needs.add(&want.expr, Slope::Up));
        let helpful = needs.close(&actions.iter().collect::<Vec<_>>());
        for family in model.actions.families.iter().filter(|family| !helpful[family.members.clone()].contains(&true)) {
            let reason = if actions[family.members.clone()].iter().all(|rule| rule.effects.is_empty()) {
                "it has no effects"
            } else {
                "no goal wants what it brings about, nor does any action on the way to one"
            };
            self.warn(&family.item, Lint::Unused, format!("`{}` serves no goal: {reason}", family.item.name));
        }
    }
}
