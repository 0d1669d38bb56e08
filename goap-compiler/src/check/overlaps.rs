//! Proves that no two effects of an action, a goal or a journey meet on one fact.

use super::Checker;
use super::prover::{Prover, Verdict};
use crate::diagnostics::listed;
use crate::model::{Family, Owner};
use std::collections::BTreeSet;

impl<'a> Checker<'a, '_> {
    pub(super) fn overlaps(&mut self, prover: &mut Prover) {
        let (model, mut reported) = (self.model, BTreeSet::new());
        for overlap in &model.review.overlaps {
            let of_family = |family: &'a Family| (&family.item, !family.parameters.is_empty());
            let ((item, has_parameters), guards, field) = match (overlap.owner, &model.travel) {
                (Owner::Action(at), _) => {
                    (of_family(model.actions.family_of(at)), &model.actions.members[at].requires, "requires")
                }
                (Owner::Goal(at), _) => (of_family(model.goals.family_of(at)), &model.goals.members[at].wants, "wants"),
                (Owner::Travel, Some(travel)) => ((&model.item, false), &travel.requires, "requires"),
                (Owner::Travel, None) => continue,
            };
            if reported.contains(&overlap.later) {
                continue;
            }
            let situation =
                match prover.solve([&overlap.condition].into_iter().chain(guards.iter().map(|guard| &guard.expr))) {
                    Verdict::Impossible => continue,
                    Verdict::Possible(witness) => self.situation(&overlap.condition, &witness.state(model)),
                    Verdict::Undecided => " unless the indices differ, which the compiler cannot prove".to_owned(),
                };
            let is_element = !model.facts.family_of(overlap.fact).parameters.is_empty();
            let cure = if overlap.is_looped && situation.is_empty() {
                "all turns of a `for` happen at once; combine them into one effect, as in `x += a - b` or `x += sum(...)`".to_owned()
            } else if is_element && (has_parameters || !situation.is_empty()) {
                format!("keep the indices apart in `{field}`, as with `a != b`")
            } else {
                "all effects happen at once; combine the two into one".to_owned()
            };
            let (owner, fact) = (model.owner_label(overlap.owner), model.fact_label(overlap.fact));
            let effects = listed([self.quote(overlap.earlier), self.quote(overlap.later)], "and");
            self.error(item, overlap.later, format!("{effects} both change `{fact}` in `{owner}`{situation}\n{cure}"));
            reported.insert(overlap.later);
        }
    }
}
