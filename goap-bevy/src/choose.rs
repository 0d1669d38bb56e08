//! Which entity a step gets for its target.

use crate::activity::{Choice, Held};
use crate::{Claims, GoapTarget};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use goap_core::{Claim, Domain};
use std::collections::BTreeMap;

/// The position of a game that measures no distances. No entity has it.
#[derive(Component)]
pub(crate) struct Nowhere;

/// The entities that can be claimed, with their positions `P`.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's, D: Domain, P: Component> {
    listed: Query<'w, 's, (Entity, &'static GoapTarget<D>, Option<&'static P>)>,
    any: Query<'w, 's, Option<&'static GoapTarget<D>>>,
    positions: Query<'w, 's, &'static P>,
}

impl<D: Domain, P: Component> Targets<'_, '_, D, P> {
    #[inline]
    pub fn is_present(&self, held: Held, kind: Option<D::Target>) -> bool {
        self.any.get(held.target).is_ok_and(|target| !held.listed || target.map(GoapTarget::kind) == kind)
    }
}

/// Answers one frame's claims.
pub(crate) struct Chooser<'a, 'w, 's, D: Domain, P: Component, F> {
    targets: &'a Targets<'w, 's, D, P>,
    distance: &'a F,
    /// Gathered for a kind when the first agent asks for it.
    offers: BTreeMap<D::Target, Offers<'a, P>>,
}

struct Offers<'a, P> {
    open: Vec<Offer<'a, P>>,
    /// A full target has a line.
    worth_waiting: bool,
}

struct Offer<'a, P> {
    entity: Entity,
    position: Option<&'a P>,
    capacity: u32,
    has_line: bool,
}

impl<'a, 'w, 's, D: Domain, P: Component, F: Fn(&P, &P) -> f32> Chooser<'a, 'w, 's, D, P, F> {
    pub fn new(targets: &'a Targets<'w, 's, D, P>, distance: &'a F) -> Self {
        Self { targets, distance, offers: BTreeMap::new() }
    }

    pub fn answer(&mut self, agent: Entity, kind: D::Target, choice: Choice, claims: &Claims<D>) -> Claim<Held> {
        match choice {
            Choice::Automatic => self.best(agent, kind, claims),
            Choice::Entity(target) => match self.targets.any.get(target) {
                Ok(Some(listed)) if claims.count(target) >= listed.capacity() => Claim::Wait,
                Ok(listed) => Claim::Granted(Held { target, listed: listed.map(GoapTarget::kind) == Some(kind) }),
                Err(_) => Claim::Refused,
            },
            Choice::Wait => Claim::Wait,
            Choice::Refuse => Claim::Refused,
        }
    }

    fn best(&mut self, agent: Entity, kind: D::Target, claims: &Claims<D>) -> Claim<Held> {
        let targets = self.targets;
        let offers = self.offers.entry(kind).or_insert_with(|| Offers::of(targets, kind));
        let from = targets.positions.get(agent).ok();
        let distance = |to: Option<&P>| from.zip(to).map_or(f32::MAX, |(from, to)| (self.distance)(from, to));
        if let Some(target) = offers.nearest(distance, claims) {
            return Claim::Granted(Held { target, listed: true });
        }
        offers.close_full(claims);
        if offers.worth_waiting { Claim::Wait } else { Claim::Refused }
    }
}

impl<'a, P: Component> Offers<'a, P> {
    fn of<D: Domain>(targets: &'a Targets<D, P>, kind: D::Target) -> Self {
        let of_kind = targets.listed.iter().filter(|(_, target, _)| target.kind() == kind);
        let offer = |(entity, target, position): (_, &GoapTarget<D>, _)| Offer {
            entity,
            position,
            capacity: target.capacity(),
            has_line: target.has_line,
        };
        Self { open: of_kind.map(offer).collect(), worth_waiting: false }
    }

    /// The nearest with room, and of those the least claimed.
    fn nearest<D: Domain>(&self, distance: impl Fn(Option<&P>) -> f32, claims: &Claims<D>) -> Option<Entity> {
        let (mut best, mut least) = (None, (f32::MAX, u32::MAX));
        for offer in &self.open {
            // Infinity and NaN fail this test, which rules the target out.
            let distance = distance(offer.position);
            if distance <= least.0 {
                let holders = claims.count(offer.entity);
                if holders < offer.capacity && (distance, holders) < least {
                    (best, least) = (Some(offer.entity), (distance, holders));
                }
            }
        }
        best
    }

    /// Spares the rest of a long line the same fruitless search.
    fn close_full<D: Domain>(&mut self, claims: &Claims<D>) {
        let full = self.open.extract_if(.., |offer| claims.count(offer.entity) >= offer.capacity);
        full.for_each(|offer| self.worth_waiting |= offer.has_line);
    }
}
