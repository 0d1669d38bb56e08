//! What the world tells one agent: its candidates, the cost of its ways, and which target a step gets.

use crate::activity::{Choice, Held};
use crate::terrain::{Found, Survey};
use crate::{Activity, Claims, Costs, GoapAgent, Policy, Routes};
use bevy_ecs::prelude::*;
use goap_core::__private::Journeys;
use goap_core::{ActionSet, Actor, Claim, Domain, Intent, Offer, Outcome, Phase, Status, Step, Waypoint};
use std::time::Duration;

/// An agent that reconsiders turns only to a target within this share of the way that it has left.
const WORTH_TURNING: f32 = 0.9;

/// The actor with which an agent decides and claims.
pub(crate) struct Scout<'a, 's, D: Domain, P: Component> {
    pub agent: Entity,
    pub activity: &'a Activity<D>,
    pub policy: &'a Policy<D>,
    pub costs: Option<&'a Costs<D>>,
    pub survey: &'a Survey<'s, D, P>,
    pub claims: &'a Claims<D>,
    pub findings: &'a mut Findings<D>,
}

pub(crate) struct Findings<D: Domain> {
    pub granted: Option<Held>,
    /// For a kind without candidates, one target is where all of a plan's steps of that kind happen.
    pub stand_ins: Vec<(D::Target, Option<Entity>)>,
    /// The kinds that a plan had to do without.
    pub missed: Vec<D::Target>,
}

impl<D: Domain> Default for Findings<D> {
    fn default() -> Self {
        Self { granted: None, stand_ins: Vec::new(), missed: Vec::new() }
    }
}

impl<D: Domain, P: Component> Scout<'_, '_, D, P> {
    pub fn prospects(&self, from: Entity, kind: D::Target, count: usize) -> Vec<Found> {
        self.survey.prospects(from, kind, count, self.activity, self.claims)
    }

    /// Sets the agent's odometer, in a domain where journeys matter.
    #[inline]
    pub fn measure_way(&mut self, agent: &mut GoapAgent<D>) {
        if let Some(journeys) = Journeys::of(agent.domain())
            && agent.step().is_none_or(|step| step.phase() != Phase::Acting)
            && let Some(to) = agent.next_waypoint()
        {
            let to = to.__with_routes(journeys.open_routes(&D::__pack(agent.state())));
            agent.odometer.left = self.travel_between(None, to).unwrap_or(agent.odometer.left);
        }
    }

    fn nearest_vacant(&self, kind: D::Target) -> Option<Found> {
        self.survey.vacant(self.agent, kind, 1, self.activity, self.claims).pop()
    }

    /// The target that the goal keeps for its steps of this kind.
    pub fn kept(&self, kind: D::Target) -> Option<Held> {
        self.activity.kept_as(kind).filter(|held| held.is_present(&self.survey.entities, Some(kind)))
    }

    fn claimed(&self, kind: D::Target) -> Option<Held> {
        let is_of_kind = self.activity.kind == Some(kind);
        self.activity.claim.filter(|held| is_of_kind && held.is_present(&self.survey.entities, Some(kind)))
    }

    /// Whether the game prices this kind itself, and so may have targets that the plugin does not know.
    fn is_priced_by_game(&self, kind: D::Target) -> bool {
        self.costs.is_some_and(|costs| costs.prices_travel_to(kind))
    }

    fn place(&mut self, waypoint: Waypoint<D>) -> Option<Entity> {
        let kind = waypoint.target();
        let held = || self.kept(kind).into_iter().chain(self.claimed(kind)).map(|held| held.target);
        if let Some(candidate) = waypoint.candidate() {
            let granted = self.findings.granted.map(|held| held.target);
            let is_listed = |entity| {
                self.survey.entities.get(entity).is_ok_and(|target| target.is_some_and(|target| target.is(kind)))
            };
            return Entity::try_from_bits(candidate)
                .filter(|&entity| is_listed(entity) || held().chain(granted).any(|held| held == entity));
        }
        if let Some(&(_, known)) = self.findings.stand_ins.iter().find(|(known, _)| *known == kind) {
            return known;
        }
        let place = held().next().or_else(|| self.prospects(self.agent, kind, 1).pop().map(|found| found.entity));
        self.findings.stand_ins.push((kind, place));
        self.findings.missed.extend(place.is_none().then_some(kind));
        place
    }

    fn answer(&self, kind: D::Target, planned: Option<u64>) -> Claim<Held> {
        let lasts = self.policy.keeps(kind);
        let grant = |target, listed, is_pinned| Claim::Granted(Held { target, listed, is_pinned, lasts });
        let is_full = |entity, capacity| self.claims.count(entity) >= capacity && !self.activity.holds(entity);
        match self.activity.choice {
            Choice::Wait => return Claim::Wait,
            Choice::Refuse => return Claim::Refused,
            Choice::Entity(chosen) => {
                return match self.survey.entities.get(chosen) {
                    Ok(Some(target)) if is_full(chosen, target.capacity()) => Claim::Wait,
                    Ok(target) => grant(chosen, target.is_some_and(|target| target.is(kind)), true),
                    Err(_) => Claim::Refused,
                };
            }
            Choice::Automatic => {}
        }
        if let Some(kept) = self.kept(kind) {
            return grant(kept.target, kept.listed, true);
        }
        let Some(planned) = planned else {
            return match self.nearest_vacant(kind) {
                Some(found) => grant(found.entity, true, false),
                None if self.survey.is_worth_waiting(kind, self.claims) => Claim::Wait,
                None => Claim::Refused,
            };
        };
        // After a refusal the agent tries the other candidates by itself.
        let Some(entity) = Entity::try_from_bits(planned) else { return Claim::Refused };
        let is_reachable = self.survey.distance(self.agent, entity).is_none_or(|distance| distance < f32::INFINITY);
        match self.survey.entities.get(entity).ok().flatten().filter(|target| target.is(kind) && is_reachable) {
            Some(target) if !is_full(entity, target.capacity()) => grant(entity, true, false),
            Some(target) if target.has_line && self.nearest_vacant(kind).is_none() => Claim::Wait,
            _ => Claim::Refused,
        }
    }
}

impl<D: Domain, P: Component> Actor<D> for Scout<'_, '_, D, P> {
    fn candidates(&mut self, kind: D::Target, offer: &mut Offer) {
        if let Some(pinned) = self.kept(kind).or(self.claimed(kind).filter(|held| held.is_pinned)) {
            return offer.add(pinned.target.to_bits(), 0);
        }
        if !self.survey.is_placed(self.agent) {
            return offer.leave_open();
        }
        let mut prospects = self.prospects(self.agent, kind, offer.capacity());
        // A target without a position would seem to be no way off.
        if prospects.first().is_some_and(|nearest| self.survey.is_placed(nearest.entity)) {
            prospects.retain(|found| self.survey.is_placed(found.entity));
        }
        for (rank, found) in (0..).zip(&prospects) {
            offer.add(found.entity.to_bits(), rank);
        }
        match prospects.is_empty() {
            true if self.is_priced_by_game(kind) => offer.leave_open(),
            true => self.findings.missed.push(kind),
            false => {}
        }
    }

    fn travel_between(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        if let Some(cost) = self.costs.and_then(|costs| costs.travel(from.map(|from| from.target()), to)) {
            return cost;
        }
        let Some(rate) = self.survey.travel_cost().filter(|_| self.survey.is_placed(self.agent)) else {
            return Some(0);
        };
        let Some(end) = self.place(to) else {
            return (to.candidate().is_none() && self.is_priced_by_game(to.target())).then_some(0);
        };
        let start = from.and_then(|from| self.place(from)).filter(|&start| self.survey.is_placed(start));
        let distance = self.survey.way(start.unwrap_or(self.agent), end, Routes::on_the_way_to(to)).unwrap_or(0.0);
        (distance < f32::INFINITY).then(|| (distance * rate).round() as u32)
    }

    fn has_better_target(&mut self, step: &Step<D>) -> bool {
        let Some((kind, held)) = step.target().zip(self.activity.claim.filter(|held| !held.is_pinned)) else {
            return false;
        };
        let left = self.survey.distance(self.agent, held.target).unwrap_or(f32::MAX);
        let is_better = |found: Found| found.entity != held.target && found.distance < left * WORTH_TURNING;
        self.survey.is_placed(self.agent) && self.nearest_vacant(kind).is_some_and(is_better)
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, D>) -> Claim<()> {
        let Some(kind) = intent.target() else { return Claim::Nothing };
        match self.answer(kind, intent.candidate()) {
            Claim::Granted(held) => {
                if intent.candidate().is_some_and(|planned| planned != held.target.to_bits()) {
                    intent.substitute(held.target.to_bits());
                }
                self.findings.granted = Some(held);
                Claim::Granted(())
            }
            Claim::Wait => Claim::Wait,
            _ => Claim::Refused,
        }
    }

    fn approach(&mut self, _: &mut Step<D>, _: Duration) -> Status {
        Status::Running
    }

    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.costs.map_or(Some(0), |costs| costs.added(action))
    }

    fn actions_for(&mut self, goal: D::Goal) -> ActionSet<D> {
        self.policy.actions_for(goal)
    }

    fn rest(&mut self, action: D::Action, outcome: Outcome) -> Duration {
        self.policy.rest(action, outcome)
    }

    fn rests_with(&mut self, action: D::Action, outcome: Outcome) -> ActionSet<D> {
        self.policy.rests_with(action, outcome)
    }
}
