//! Finds the nearest targets that have room.

use super::Ruler;
use super::catalog::{Catalog, Listing, Shelf};
use crate::{Activity, Claims, GoapTarget, Routes};
use bevy_ecs::prelude::*;
use goap_core::{Domain, Named};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The distance to a target without a position, and from an agent without one.
const LAST_RESORT: f32 = f32::MAX;

/// A step through the tree takes about as long as this many of a scan.
const SCANS_PER_VISIT: usize = 8;

/// The terrain for one round of questions, from any number of threads.
pub(crate) struct Survey<'a, D: Domain, P: Component> {
    ruler: &'a Ruler<D, P>,
    positions: Query<'a, 'a, &'static P>,
    pub entities: Query<'a, 'a, Option<&'static GoapTarget<D>>>,
    kinds: Vec<Kind<'a, P>>,
    travel_cost: Option<f32>,
}

/// A shelf, with what the round's first question about it has found out.
struct Kind<'a, P> {
    shelf: &'a Shelf,
    positions: OnceLock<Vec<Option<&'a P>>>,
    has_lines: OnceLock<bool>,
    /// Spares the rest of a crowd the same fruitless search.
    is_full: AtomicBool,
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub entity: Entity,
    pub distance: f32,
    holders: u32,
    place: usize,
}

impl<'a, D: Domain, P: Component> Survey<'a, D, P> {
    pub(super) fn new(
        catalog: &'a Catalog<D>,
        ruler: &'a Ruler<D, P>,
        positions: Query<'a, 'a, &'static P>,
        entities: Query<'a, 'a, Option<&'static GoapTarget<D>>>,
    ) -> Self {
        let kind =
            |shelf| Kind { shelf, positions: OnceLock::new(), has_lines: OnceLock::new(), is_full: false.into() };
        let domain = catalog.domain();
        let travel_cost = ruler.travel_cost.or((domain.has_candidates() || domain.has_journeys()).then_some(1.0));
        Self { ruler, positions, entities, kinds: catalog.shelves().iter().map(kind).collect(), travel_cost }
    }

    /// The cost of a unit of distance, if plans count travel.
    #[inline]
    pub fn travel_cost(&self) -> Option<f32> {
        self.travel_cost
    }

    pub fn is_placed(&self, entity: Entity) -> bool {
        self.positions.contains(entity)
    }

    /// `None` unless both have a position.
    pub fn distance(&self, from: Entity, to: Entity) -> Option<f32> {
        Some((self.ruler.distance)(self.positions.get(from).ok()?, self.positions.get(to).ok()?))
    }

    /// As [`distance`](Self::distance), with only some routes open.
    pub fn way(&self, from: Entity, to: Entity, routes: Routes<D>) -> Option<f32> {
        Some((self.ruler.routed)(self.positions.get(from).ok()?, self.positions.get(to).ok()?, routes))
    }

    /// Up to `count` targets with room for the agent of `activity`: the nearest first, and of equals the least claimed.
    pub fn vacant(
        &self,
        from: Entity,
        kind: D::Target,
        count: usize,
        activity: &Activity<D>,
        claims: &Claims<D>,
    ) -> Vec<Found> {
        let Some(kind) = self.kinds.get(kind.__index()) else { return Vec::new() };
        let admit = |entity, listing: Listing| {
            let holders = claims.count(entity);
            if activity.holds(entity) {
                Some(holders.saturating_sub(1))
            } else {
                (holders < listing.capacity).then_some(holders)
            }
        };
        let mut ranking = Ranking::new(kind.shelf, count, &admit);
        if kind.is_full.load(Relaxed) {
            self.rank_each(self.positions.get(from).ok(), activity.holdings(), &mut ranking);
            return ranking.best;
        }
        self.rank(from, kind, &mut ranking);
        let is_full = |(&entity, listing): (&Entity, &Listing)| claims.count(entity) >= listing.capacity;
        if ranking.best.len() < count && kind.shelf.members.iter().all(is_full) {
            kind.is_full.store(true, Relaxed);
        }
        ranking.best
    }

    /// Whether [`vacant`](Self::vacant) has found that no target of the kind has room for anybody new.
    pub fn is_full(&self, kind: D::Target) -> bool {
        self.kinds.get(kind.__index()).is_none_or(|kind| kind.is_full.load(Relaxed))
    }

    /// The targets that a plan may count on: the [`vacant`](Self::vacant) ones or, if there are none, those with a line.
    pub fn prospects(
        &self,
        from: Entity,
        kind: D::Target,
        count: usize,
        activity: &Activity<D>,
        claims: &Claims<D>,
    ) -> Vec<Found> {
        let vacant = self.vacant(from, kind, count, activity, claims);
        let Some(kind) = self.kinds.get(kind.__index()).filter(|kind| vacant.is_empty() && kind.has_lines()) else {
            return vacant;
        };
        let mut ranking = Ranking::new(kind.shelf, count, &|_, listing| listing.has_line.then_some(0));
        self.rank(from, kind, &mut ranking);
        ranking.best
    }

    /// Whether a full target of the kind has a line.
    pub fn is_worth_waiting(&self, kind: D::Target, claims: &Claims<D>) -> bool {
        self.kinds.get(kind.__index()).filter(|kind| kind.has_lines()).is_some_and(|kind| {
            kind.shelf
                .members
                .iter()
                .any(|(&entity, listing)| listing.has_line && claims.count(entity) >= listing.capacity)
        })
    }

    fn rank(&self, from: Entity, kind: &Kind<'a, P>, ranking: &mut Ranking) {
        let Ok(from) = self.positions.get(from) else { return ranking.spread() };
        if self.rank_by_tree(from, ranking).is_some() {
            return;
        }
        *ranking = Ranking::new(ranking.shelf, ranking.count, ranking.admit);
        let members = &kind.shelf.members;
        let gather = || members.keys().map(|&entity| self.positions.get_inner(entity).ok()).collect();
        for (place, to) in kind.positions.get_or_init(gather).iter().enumerate() {
            ranking.consider(place, to.map_or(LAST_RESORT, |to| (self.ruler.distance)(from, to)));
        }
        kind.shelf.waste.fetch_add(members.len(), Relaxed);
    }

    /// `None` if there is no tree, or it is not to be trusted or no help.
    fn rank_by_tree(&self, from: &P, ranking: &mut Ranking) -> Option<()> {
        let shelf = ranking.shelf;
        let tree = shelf.tree.as_ref().filter(|_| shelf.loose.len() < shelf.members.len() / 2)?;
        let probe = tree.probe(from, &self.positions, &*self.ruler.distance)?;
        self.rank_each(Some(from), shelf.loose.iter().copied(), ranking);
        let mut waste = shelf.loose.len();
        for (visits, (entity, horizon, least)) in probe.targets().enumerate() {
            if horizon > ranking.limit {
                break;
            }
            if visits > ranking.count + shelf.members.len() / SCANS_PER_VISIT {
                return None;
            }
            match shelf.members.get_index_of(&entity).filter(|_| !shelf.loose.contains(&entity)) {
                None => waste += SCANS_PER_VISIT,
                Some(place) => {
                    let distance = (self.ruler.distance)(from, self.positions.get(entity).ok()?);
                    (distance >= least).then_some(())?;
                    ranking.consider(place, distance);
                }
            }
        }
        shelf.waste.fetch_add(waste, Relaxed);
        Some(())
    }

    fn rank_each(&self, from: Option<&P>, targets: impl Iterator<Item = Entity>, ranking: &mut Ranking) {
        for entity in targets {
            if let Some(place) = ranking.shelf.members.get_index_of(&entity) {
                let ends = from.zip(self.positions.get(entity).ok());
                ranking.consider(place, ends.map_or(LAST_RESORT, |(from, to)| (self.ruler.distance)(from, to)));
            }
        }
    }
}

impl<P> Kind<'_, P> {
    fn has_lines(&self) -> bool {
        *self.has_lines.get_or_init(|| self.shelf.members.values().any(|listing| listing.has_line))
    }
}

/// Gives the number of others who hold a target, if the target will do.
type Admit<'a> = &'a dyn Fn(Entity, Listing) -> Option<u32>;

/// The best few of a shelf so far, whatever the order in which they come.
struct Ranking<'a> {
    shelf: &'a Shelf,
    count: usize,
    admit: Admit<'a>,
    best: Vec<Found>,
    /// Nothing farther can get in.
    limit: f32,
}

impl<'a> Ranking<'a> {
    fn new(shelf: &'a Shelf, count: usize, admit: Admit<'a>) -> Self {
        Self { shelf, count, admit, best: Vec::new(), limit: LAST_RESORT }
    }

    /// Infinity and NaN fail the test, which rules the target out.
    #[inline]
    fn consider(&mut self, place: usize, distance: f32) {
        if distance <= self.limit {
            self.insert(place, distance);
        }
    }

    fn insert(&mut self, place: usize, distance: f32) {
        let Some((&entity, &listing)) = self.shelf.members.get_index(place) else { return };
        let Some(holders) = (self.admit)(entity, listing) else { return };
        let rank =
            self.best.partition_point(|each| (each.distance, each.holders, each.place) < (distance, holders, place));
        if self.best.get(rank).is_none_or(|each| each.place != place) {
            self.best.insert(rank, Found { entity, distance, holders, place });
            self.best.truncate(self.count);
        }
        if let Some(last) = self.best.last().filter(|_| self.best.len() == self.count) {
            self.limit = last.distance;
        }
    }

    /// Ranks for an agent without a position, for which nothing beats an unclaimed target.
    fn spread(&mut self) {
        for place in 0..self.shelf.members.len() {
            self.insert(place, LAST_RESORT);
            if self.best.len() == self.count && self.best.last().is_some_and(|last| last.holders == 0) {
                return;
            }
        }
    }
}
