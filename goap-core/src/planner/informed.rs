//! The [`Outlook`] as a search's estimate: what it is told of a query, and how its answers are read.

use super::answers::World;
use super::anytime::Drafts;
use super::estimate::{Bound, Estimate, Trust, Veto};
use super::pool::Place;
use super::twist::Twist;
use crate::__private::structure::reading;
use crate::__private::{Bits, DEAD_END, Word, Workspace, apply};
use crate::outlook::{Journeys, Outlook, Situation, Surroundings, Want};
use crate::query::Aim;
use crate::site::Sites;
use crate::{Condition, Domain};
use core::ops::Range;

pub struct Informed<'a, D: Domain> {
    pub outlook: Outlook<'a>,
    aim: &'a Aim<'a, D>,
    owed: Option<u32>,
    trust: Trust,
    /// The place whose needs the outlook worked out last.
    recent: Option<Place<D::Bits>>,
}

/// Hands `read` the words of `state`, each as a `u64`.
#[inline(always)]
pub fn with_words<B: Bits, R>(state: B, read: impl FnOnce(&[u64]) -> R) -> R {
    match B::Word::as_wide(state.words()) {
        Some(words) => read(words),
        None => read(&[state.word(0).to_u64()]),
    }
}

/// The set of actions that has these words.
#[inline(always)]
pub fn action_set<D: Domain>(words: &[u64]) -> D::ActionBits {
    let mut actions = D::ActionBits::ZERO;
    actions.words_mut().iter_mut().zip(words).for_each(|(word, &bits)| *word = Word::from_u64(bits));
    actions
}

#[inline(always)]
pub fn travel_in<D: Domain>(mut world: Option<&mut World<'_, D>>) -> impl FnMut(usize, usize) -> Option<u32> {
    move |from, to| world.as_mut().map_or(Some(0), |world| world.travel(from, to))
}

impl<'a, D: Domain> Informed<'a, D> {
    /// `None` for a domain without a structure.
    #[inline(always)]
    pub fn new(workspace: &'a mut D::Workspace, aim: &'a Aim<'a, D>, twist: &impl Twist<D>) -> Option<Self> {
        Some(Self::with_drafts(workspace, aim, twist)?.0)
    }

    #[inline(always)]
    pub fn with_drafts(
        workspace: &'a mut D::Workspace,
        aim: &'a Aim<'a, D>,
        twist: &impl Twist<D>,
    ) -> Option<(Self, Drafts<'a>)> {
        let (parts, drafts) = workspace.parts()?;
        let (outlook, owed) =
            (Outlook::new(D::STRUCTURE, Sites::of::<D>(), parts), twist.owed().map(|action| action as u32));
        Some((Self { outlook, aim, owed, trust: twist.trust(), recent: None }, drafts))
    }

    /// Every action that a search must try at `place`, to be sure of finding some plan.
    pub fn all_actions(&mut self, place: Place<D::Bits>) -> Result<D::ActionBits, Veto> {
        if self.outlook.is_exact() { Ok(action_set::<D>(self.outlook.live_actions())) } else { self.actions(place, 0) }
    }

    #[inline(always)]
    pub fn at<R>(&mut self, place: Place<D::Bits>, ask: impl FnOnce(&mut Outlook<'a>, Situation<'_>) -> R) -> R {
        let (at, owed) = (D::LAST_TARGET.get(&place.state) as usize, self.owed.filter(|_| !place.is_marked));
        with_words(place.state.without(D::LAST_TARGET.bits()), |words| {
            ask(&mut self.outlook, Situation { words, at, owed })
        })
    }

    /// Tells the outlook the query's goals.
    pub fn begin(&mut self, start: D::Bits, has_hooks: bool, twist: &impl Twist<D>) {
        let is_discounted = |action| twist.cut(action) > D::least_cost(action, start).map_or(u64::MAX, u64::from);
        self.outlook.begin_query(match self.trust {
            _ if !has_hooks || D::TARGETS.is_empty() => Journeys::Free,
            Trust::DeadEnds if (0..D::ACTIONS.len()).any(is_discounted) => Journeys::Discounted,
            _ => Journeys::Priced,
        });
        if let Aim::Conditions(conditions) = self.aim {
            conditions.iter().for_each(|condition| self.want(condition));
            self.outlook.end_goal();
        }
        for goal in self.aim.goals().ones().filter(|&goal| D::estimate(goal, start) != DEAD_END) {
            let objective = D::STRUCTURE.objectives.row(goal as u32);
            for need in D::STRUCTURE.inputs.rows(objective.needs) {
                self.outlook.want(Want { resource: need.resource, level: need.needs });
            }
            D::STRUCTURE.lists.rows(objective.reads).for_each(|resource| self.outlook.want_without_limit(resource));
            self.outlook.end_goal();
        }
    }

    fn want(&mut self, condition: &Condition<D>) {
        let stored = |value: i32| i64::from(value) - i64::from(condition.field.low);
        let (low, high) = (stored(condition.low), stored(condition.high));
        let resources = D::STRUCTURE.lists.rows(D::STRUCTURE.facts.row(condition.fact.into()));
        let gauges = resources.map(|resource| (resource, D::STRUCTURE.resources.row(resource).gauge));
        let top = gauges.clone().map(|(_, gauge)| i64::from(gauge.base)).max().unwrap_or(0);
        // What lies outside one end of a range is a range too.
        let allowed = match condition.inside {
            true => Some((low, high)),
            false if low <= 0 => Some((high.saturating_add(1), top)),
            false if high >= top => Some((0, low - 1)),
            false => None,
        };
        for (resource, gauge) in gauges {
            let level = match (gauge.reading, allowed) {
                (reading::RISE, Some((low, _))) => low,
                (reading::ROOM, Some((_, high))) => top - high,
                (reading::VARIANT, _) if (low..=high).contains(&gauge.base.into()) != condition.inside => 0,
                (reading::VARIANT, Some((low, high))) if low == high => 1,
                _ => {
                    self.outlook.want_without_limit(resource);
                    0
                }
            };
            self.outlook.want(Want { resource, level: level.clamp(0, u32::MAX.into()) as u32 });
        }
    }

    /// Works out the live actions, once the goals are told or an obstacle is found.
    pub fn survey(
        &mut self,
        start: D::Bits,
        actions: D::ActionBits,
        world: Option<&mut World<'_, D>>,
        twist: &impl Twist<D>,
    ) {
        let mut prices = Prices { start, actions, world, twist };
        self.at(Place::unmarked(start), |outlook, start| outlook.survey(start, &mut prices));
    }

    /// What the tables say of the work that is left. They know the conditions that the outlook may
    /// have left out, and with those they could lead the search away from the obstacle that it must meet.
    #[inline(always)]
    fn least_work(&self, state: D::Bits) -> u32 {
        if self.outlook.is_exact() { self.trust.of(self.aim.estimate(state)) } else { 0 }
    }
}

impl<D: Domain> Estimate<D> for Informed<'_, D> {
    fn bound(&mut self, place: Place<D::Bits>, world: Option<&mut World<'_, D>>) -> Bound {
        let least_work = self.least_work(place.state);
        if least_work == DEAD_END {
            return Bound { cost: DEAD_END, is_final: true };
        }
        self.recent = Some(place);
        let bound = self.at(place, |outlook, here| outlook.bound(here, least_work, &mut travel_in(world)));
        Bound { cost: bound.total, is_final: !bound.has_choices }
    }

    fn sharpen(&mut self, place: Place<D::Bits>, known: u32, world: Option<&mut World<'_, D>>) -> (u32, u32) {
        let least_work = self.least_work(place.state);
        self.recent = Some(place);
        let bound =
            self.at(place, |outlook, here| outlook.sharper_bound(here, least_work, known, &mut travel_in(world)));
        (bound.total, bound.expansions)
    }

    fn glimpse(&mut self, action: usize, next: Place<D::Bits>, world: Option<&mut World<'_, D>>) -> u32 {
        self.outlook.glimpse(action as u32, D::LAST_TARGET.get(&next.state) as usize, &mut travel_in(world))
    }

    fn actions(&mut self, place: Place<D::Bits>, _: u32) -> Result<D::ActionBits, Veto> {
        let applies = |action| apply::<D>(action as usize, place.state).is_some();
        let is_recent = self.recent.is_some_and(|recent| recent.is(place));
        self.at(place, |outlook, here| {
            outlook.look_around(here, is_recent);
            let useful = action_set::<D>(outlook.useful_actions(here, &applies));
            if outlook.enforce_obstacles(here.words, &applies) { Err(Veto::Obstacle) } else { Ok(useful) }
        })
    }
}

struct Prices<'a, 'w, D: Domain, T> {
    start: D::Bits,
    actions: D::ActionBits,
    world: Option<&'a mut World<'w, D>>,
    twist: &'a T,
}

impl<D: Domain, T: Twist<D>> Surroundings for Prices<'_, '_, D, T> {
    fn least_cost(&mut self, action: u32) -> Option<u32> {
        let action = Some(action as usize).filter(|&action| self.actions.contains(action))?;
        let least = D::least_cost(action, self.start)?;
        if self.world.as_mut().is_some_and(|world| world.slots(action) == 0) {
            return None;
        }
        let added = self.world.as_mut().map_or(Some(0), |world| world.added_cost(action))?;
        Some(self.twist.cost(action, u64::from(least) + u64::from(added)).try_into().unwrap_or(u32::MAX))
    }

    fn sites(&mut self, target: usize) -> Range<usize> {
        let first = Sites::of::<D>().first(target);
        first..first.wrapping_add(self.world.as_mut().map_or(1, |world| world.candidates(target)))
    }

    fn travel(&mut self, from: usize, to: usize) -> Option<u32> {
        travel_in(self.world.as_deref_mut())(from, to)
    }
}
