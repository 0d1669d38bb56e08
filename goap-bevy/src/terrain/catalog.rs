//! The targets of each kind, kept from frame to frame.

use super::pivot_tree::PivotTree;
use super::{Distance, Targets};
use crate::GoapTarget;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityIndexMap, EntityIndexSet};
use bevy_ecs::prelude::*;
use goap_core::Domain;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Among fewer targets, measuring them all is quicker than asking a tree.
const FEWEST_FOR_TREE: usize = 64;

/// Building a tree takes about as long as measuring its targets this many times.
const SCANS_PER_BUILD: usize = 64;

/// A target, and whether it has a position.
type Line = (Entity, bool);

#[derive(Resource)]
pub(crate) struct Catalog<D: Domain> {
    /// One for each of the domain's kinds.
    shelves: Vec<Shelf>,
    /// Every target in the query's order. Comparing this shows every way of coming and going, disabling included.
    roll: Vec<Line>,
    updated: Tick,
    may_index: bool,
    domain: D,
}

/// The targets of one kind.
#[derive(Default)]
pub(super) struct Shelf {
    pub members: EntityIndexMap<Listing>,
    pub tree: Option<PivotTree>,
    /// The members of which the tree knows nothing or an old position.
    pub loose: EntityIndexSet,
    /// How many members there were at the last attempt at a tree.
    built_for: usize,
    /// The measurements since then that a fresh tree might have saved.
    pub waste: AtomicUsize,
}

#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub capacity: u32,
    pub has_line: bool,
}

impl<D: Domain> Catalog<D> {
    pub fn new(domain: D, may_index: bool) -> Self {
        let shelves = domain.targets().iter().map(|_| Shelf::default()).collect();
        Self { shelves, roll: Vec::new(), updated: Tick::new(0), may_index, domain }
    }

    /// Forgets every target, so that the next update lists them all by the kinds of `domain`.
    #[cfg(feature = "load")]
    pub fn restart(&mut self, domain: D) {
        *self = Self { updated: self.updated, ..Self::new(domain, self.may_index) };
    }

    /// The one whose kinds it lists.
    pub fn domain(&self) -> D {
        self.domain
    }

    pub(super) fn shelves(&self) -> &[Shelf] {
        &self.shelves
    }

    pub(super) fn update<P: Component>(&mut self, targets: &Targets<D, P>, now: Tick) {
        let (mut place, mut displaced, mut arrivals) = (0, Vec::new(), Vec::new());
        targets.roll.iter().for_each(|line| {
            if self.roll.get(place) != Some(&line) {
                self.enroll(place, line, &mut displaced);
                arrivals.push(line);
            }
            place += 1;
        });
        displaced.extend(self.roll.drain(place..));
        self.settle_roll(targets, displaced, arrivals);

        // Several systems update the catalog, and each is shown every change.
        let since = std::mem::replace(&mut self.updated, now);
        targets.changed.iter().for_each(|(entity, target, position)| {
            let has_moved = position.is_some_and(|position| position.last_changed().is_newer_than(since, now));
            self.list(entity, target, has_moved);
        });
    }

    #[cold]
    fn enroll(&mut self, place: usize, line: Line, displaced: &mut Vec<Line>) {
        match self.roll.get_mut(place) {
            Some(known) => displaced.push(std::mem::replace(known, line)),
            None => self.roll.push(line),
        }
    }

    /// Most lines that have changed places are the same targets as before.
    fn settle_roll<P: Component>(&mut self, targets: &Targets<D, P>, displaced: Vec<Line>, mut arrivals: Vec<Line>) {
        let mut unseen: EntityHashMap<bool> = displaced.iter().copied().collect();
        arrivals.retain(|(entity, is_placed)| unseen.remove(entity) != Some(*is_placed));
        for (entity, _) in displaced.into_iter().filter(|(entity, _)| unseen.contains_key(entity)) {
            self.shelves.iter_mut().for_each(|shelf| shelf.remove(entity));
        }
        for (entity, _) in arrivals {
            if let Ok(target) = targets.all.get(entity) {
                self.list(entity, target, true);
            }
        }
    }

    fn list(&mut self, entity: Entity, target: &GoapTarget<D>, has_moved: bool) {
        let listing = Listing { capacity: target.capacity(), has_line: target.has_line };
        for (shelf, kind) in self.shelves.iter_mut().zip(self.domain.targets().iter()) {
            if !target.is(kind) {
                shelf.remove(entity);
            } else if shelf.members.insert(entity, listing).is_none() || has_moved {
                shelf.drop_tree_on(entity);
                if shelf.tree.is_some() {
                    shelf.loose.insert(entity);
                }
            }
        }
    }

    /// Builds a tree once the want of it has cost as much as building does, so that targets that never stand still
    /// cost at most twice what they would without any.
    pub(super) fn index<P: Component>(&mut self, positions: &Query<&P>, distance: &Distance<P>) {
        for shelf in self.shelves.iter_mut().filter(|_| self.may_index) {
            let size = shelf.members.len();
            let is_due = size > 2 * shelf.built_for || shelf.waste.load(Relaxed) >= SCANS_PER_BUILD * size;
            if size >= FEWEST_FOR_TREE && is_due {
                let members = shelf.members.keys().map(|&entity| (entity, positions.get(entity).ok()));
                shelf.loose.clear();
                shelf.tree = PivotTree::build(members, distance, &mut shelf.loose);
                (shelf.built_for, shelf.waste) = (size, AtomicUsize::new(0));
            }
        }
    }
}

impl Shelf {
    fn remove(&mut self, entity: Entity) {
        if self.members.swap_remove(&entity).is_some() {
            self.loose.swap_remove(&entity);
            self.drop_tree_on(entity);
        }
    }

    fn drop_tree_on(&mut self, pivot: Entity) {
        self.tree.take_if(|tree| tree.has_pivot(pivot));
    }
}
