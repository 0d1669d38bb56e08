//! Finds a designer's mistakes in a model: what is provably wrong is an error, and what is only
//! suspicious is a warning.
//!
//! Each item is looked at alone first. The analyses of the whole domain then assume the best of
//! whatever has an error, or else wait, so that they never report the echo of another mistake.

mod arithmetic;
mod cheapest;
mod claims;
mod conditions;
mod dominance;
mod inputs;
mod journeys;
mod linear;
mod overlaps;
mod projection;
mod prover;
mod reachability;
mod reasons;
mod relevance;
mod replay;
mod rules;
mod search;
mod states;
#[cfg(test)]
mod tests;
mod usage;

use crate::diagnostics::Diagnostics;
use crate::model::{Family, Item, Model, Owner};
use crate::syntax::{Lint, Site};
use rules::Rule;
use std::collections::BTreeSet;

pub fn run(model: &Model, diagnostics: &mut Diagnostics) {
    let mut checker = Checker { model, diagnostics, faulty: BTreeSet::new(), explained: BTreeSet::new() };
    checker.arithmetic();
    let never_is_sound = checker.conditions();
    if model.review.foundations_broken || !never_is_sound {
        return;
    }
    let lints = [Lint::Unreachable, Lint::Unused, Lint::Dominated];
    let rules_matter = !model.review.checks.is_empty() || lints.iter().any(|lint| !model.item.allows.contains(lint));
    let rules = if rules_matter { Rule::of_actions(model) } else { Vec::new() };
    checker.reachability(&rules);
    let actions_are_sound = model.actions.families.iter().all(|family| checker.is_sound(&family.item));
    let none_was_dropped = model.review.writes.len() == model.actions.families.len() + model.goals.families.len();
    if actions_are_sound && none_was_dropped {
        checker.claims(&rules);
        checker.inputs();
        checker.usage(&rules);
        checker.dominance(&rules);
    }
}

struct Checker<'a, 's> {
    model: &'a Model,
    diagnostics: &'a mut Diagnostics<'s>,
    /// The items that this stage has found an error in, by the site of their name.
    faulty: BTreeSet<Site>,
    /// The items that a diagnostic already names, for which a warning would say nothing new.
    explained: BTreeSet<Site>,
}

impl<'a> Checker<'a, '_> {
    fn allows(&self, item: &Item, lint: Lint) -> bool {
        item.allows.contains(&lint) || self.model.item.allows.contains(&lint)
    }

    fn is_sound(&self, item: &Item) -> bool {
        !item.broken && !self.faulty.contains(&item.site)
    }

    /// The families that have no error and do not allow `lint`.
    fn subject_to(&self, lint: Lint, families: &'a [Family]) -> Vec<&'a Family> {
        families.iter().filter(|family| self.is_sound(&family.item) && !self.allows(&family.item, lint)).collect()
    }

    fn error(&mut self, item: &Item, site: Site, message: String) {
        self.faulty.insert(item.site);
        self.diagnostics.error(site, message);
    }

    /// An error that one `member` of a family shows, with the table cells that led to it.
    fn member_error(&mut self, family: &Family, member: Owner, site: Site, message: String) {
        let (Owner::Action(position) | Owner::Goal(position)) = member else {
            return self.error(&family.item, site, message);
        };
        let cells = self.model.review.cells_behind(member, &family.arguments(position), site, self.diagnostics.input);
        self.error(&family.item, site, message + &cells);
    }

    /// An item gets one warning at most. One from an included file may be there for another domain.
    fn warn(&mut self, item: &Item, lint: Lint, message: String) {
        let is_for_others =
            !matches!(lint, Lint::Dominated | Lint::Unrequired) && self.diagnostics.input.is_shared(item.site);
        if !is_for_others && !self.allows(item, lint) && self.explained.insert(item.site) {
            self.diagnostics.warn(item.site, lint, message);
        }
    }

    fn quote(&self, site: Site) -> String {
        self.diagnostics.input.quote(site)
    }
}
