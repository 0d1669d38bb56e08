//! What an explanation needs of journeys: what becomes of one, and a plan's steps with theirs.

use super::{ActionDefinition, Explainer, Expression};
use crate::journeys::Journeys;
use crate::{Domain, Named, Plan, Site, Storage};

/// What becomes of the journey with which a step begins. Each is further on than those before it.
pub(super) enum Passage<D: Domain> {
    Vetoed,
    /// A condition of `travel` rules out this distance, or else `never` does.
    Refused(Option<Expression<D>>, u32),
    Arrived(D::Bits),
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// Without hooks, no step has a journey.
    pub(super) fn journeys(&self) -> Option<Journeys<D>> {
        self.hooks.as_ref().and_then(|_| Journeys::of(self.query.domain()))
    }

    /// The journey from the last site of `state`.
    fn passage(&mut self, journeys: Journeys<D>, state: D::Bits, to: Site<D>) -> Passage<D> {
        let (domain, open) = (self.query.domain(), journeys.open_routes(&state));
        let from =
            Site::numbered(domain, domain.last_target().get(&state) as usize).map(|from| from.__with_routes(open));
        let Some(distance) = self.hooks.as_mut().and_then(|hooks| hooks.travel_between(from, to.__with_routes(open)))
        else {
            return Passage::Vetoed;
        };
        let Some((mut arrival, _)) = journeys.travel(state, distance) else {
            let mut requires = ActionDefinition::__of_travel(domain).into_iter().flat_map(ActionDefinition::requires);
            return Passage::Refused(requires.find(|each| !each.allows(journeys, &state, distance)), distance);
        };
        domain.last_target().set(&mut arrival, to.number() as i32);
        Passage::Arrived(arrival)
    }

    /// The journey to whichever candidate of `target` it gets furthest with.
    pub(super) fn best_passage(&mut self, journeys: Journeys<D>, state: D::Bits, target: D::Target) -> Passage<D> {
        let is_offered = D::of(target).is_offered(target.__index());
        let offered = self.hooks.as_mut().filter(|_| is_offered).map_or(1, |hooks| hooks.candidates(target));
        (0..offered.min(D::candidates(target))).fold(Passage::Vetoed, |best, slot| {
            match (best, self.passage(journeys, state, Site::__new(target, slot))) {
                (best @ Passage::Arrived(_), _) | (best, Passage::Vetoed) => best,
                (best @ Passage::Refused(..), Passage::Refused(..)) => best,
                (_, further) => further,
            }
        })
    }

    /// Where those of the plan's steps lead that `is_kept` accepts. It is shown the state before each.
    pub(super) fn replay(
        &mut self,
        plan: &Plan<D>,
        mut is_kept: impl FnMut(D::Action, D::Bits) -> bool,
    ) -> Option<D::Bits> {
        let (domain, mut state) = (self.query.domain(), self.query.start);
        for (step, &action) in plan.actions().iter().enumerate() {
            if !is_kept(action, state) {
                continue;
            }
            if let Some((journeys, site)) = self.journeys().zip(plan.site(step)) {
                let target = domain.targets().get(journeys.target(action.__index(), &state)?)?;
                let slot = if target == site.target() { site.slot() } else { 0 };
                let Passage::Arrived(arrival) = self.passage(journeys, state, Site::__new(target, slot)) else {
                    return None;
                };
                state = arrival;
            }
            state = domain.outcome(action.__index(), state)?.0;
        }
        Some(state)
    }
}
