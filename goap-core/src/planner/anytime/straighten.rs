//! Chooses a plan's candidates anew: each visit moves to the one that is least out of the way between its neighbours.

use super::super::answers::{World, target_of};
use super::draft::Move;
use crate::Domain;
use crate::site::Sites;

pub fn straighten<D: Domain>(world: &mut World<'_, D>, steps: &mut [Move]) {
    let target = |step: &Move| target_of::<D>(step.action());
    let site = |target: usize, slot: usize| Sites::of::<D>().first(target).wrapping_add(slot).wrapping_add(1);
    let (mut from, mut rest) = (0, steps);
    while let Some(here) = rest.iter().find_map(target) {
        let length = rest.iter().position(|step| target(step).is_some_and(|other| other != here));
        let Some((visit, later)) = rest.split_at_mut_checked(length.unwrap_or(rest.len())) else { return };
        let onward = later.first().and_then(|step| Some(site(target(step)?, step.slot())));
        let detours = (0..world.candidates(here)).filter_map(|slot| {
            let there = world.travel(from, site(here, slot))?;
            let on = onward.map_or(Some(0), |to| world.travel(site(here, slot), to))?;
            Some((u64::from(there) + u64::from(on), slot))
        });
        let slot = detours.min().map_or(0, |(_, slot)| slot);
        visit.iter_mut().filter(|step| target(step).is_some()).for_each(|step| *step = Move::new(step.action(), slot));
        (from, rest) = (site(here, slot), later);
    }
}
