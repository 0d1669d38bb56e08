//! Puts a query to the search over tasks, which knows nothing of the domain's type, and reads its answer.

use super::answers::World;
use super::estimate::Trust;
use super::storage::Memory;
use super::twist::Twist;
use crate::__private::{Bits, Word, Workspace};
use crate::query::Aim;
use crate::search::{Beginning, Pause, Recipient, Report, Turn};
use crate::site::Sites;
use crate::task::{self, Journeys, Request, fitted};
use crate::tuning::Distances;
use crate::{Domain, Plan, Query};
use core::ops::Range;
use core::task::Poll;
use goap_shared::structure::{Limit, Structure};

/// Hands `read` the words of `bits`, each as a `u64`.
fn with_words<B: Bits, R>(bits: &B, read: impl FnOnce(&[u64]) -> R) -> R {
    match B::Word::as_wide(bits.words()) {
        Some(words) => read(words),
        None => read(&[bits.word(0).to_u64()]),
    }
}

/// `state` with `words` in place of those at `positions`.
#[inline]
fn with_facts<B: Bits>(mut state: B, words: &[u64], positions: &[u32]) -> B {
    for (&word, &position) in words.iter().zip(positions) {
        state.words_mut().get_mut(position as usize).into_iter().for_each(|place| *place = Word::from_u64(word));
    }
    state
}

struct Game<'a, 'w, D: Domain, T> {
    query: &'a Query<'a, D>,
    distances: Distances<'a, D>,
    world: Option<&'a mut World<'w, D>>,
    twist: &'a T,
}

impl<D: Domain, T: Twist<D>> task::World for Game<'_, '_, D, T> {
    fn condition(&self, position: usize) -> Option<Limit> {
        let Aim::Conditions(conditions) = self.query.aim else { return None };
        let condition = conditions.get(position)?;
        let stored = |value: i32| fitted(i64::from(value) - i64::from(condition.field.low));
        Some(Limit {
            fact: condition.fact.into(),
            low: stored(condition.low),
            high: stored(condition.high),
            is_outside: !condition.inside,
        })
    }

    fn added_cost(&mut self, action: u32) -> Option<u32> {
        self.world.as_mut().map_or(Some(0), |world| world.added_cost(action as usize))
    }

    fn supposed_cost(&self, action: u32, usual: u64) -> Option<u64> {
        self.twist.changes(action as usize).then(|| self.twist.cost(action as usize, usual))
    }

    fn sites(&mut self, target: u32) -> Range<u32> {
        let first = Sites(self.query.domain()).first(target as usize) as u32;
        first..first.wrapping_add(self.world.as_mut().map_or(1, |world| world.candidates(target as usize) as u32))
    }

    fn travel(&mut self, from: u32, to: u32, open_routes: u8) -> Option<u32> {
        // An explanation may go on from a state that some steps have led to.
        let origin = if T::IS_NONE { 0 } else { self.query.domain().last_target().get(&self.query.start) as u32 };
        let from = if from == 0 { origin } else { from };
        self.world.as_mut().map_or(Some(0), |world| world.travel(from as usize, to as usize, open_routes))
    }

    fn has_distances(&self) -> bool {
        self.query.domain().table_bytes() > 0 && !matches!(self.query.aim, Aim::Conditions(_))
    }

    fn are_tables_apt(&self) -> bool {
        has_apt_tables(self.query.domain(), &self.query.aim)
    }

    fn distance(&self, words: &[u64], positions: &[u32]) -> u32 {
        self.twist.trust().of(self.distances.to(&self.query.aim, with_facts(self.query.start, words, positions)))
    }
}

/// Whether the tables can tell the counts of all its goals apart.
#[inline]
pub fn has_apt_tables<D: Domain>(domain: D, aim: &Aim<'_, D>) -> bool {
    let is_apt = |goal: usize| {
        domain.with_structure(
            #[inline(always)]
            |structure| !structure.objectives.row(goal as u32).outgrows_tables,
        )
    };
    match *aim {
        Aim::One(goal) => is_apt(goal),
        Aim::Cheapest(goals) => goals.ones().all(is_apt),
        Aim::Conditions(_) => false,
    }
}

struct Delivery<'a, D: Domain> {
    domain: D,
    plan: &'a mut Plan<D>,
    end: D::Bits,
}

impl<D: Domain> Recipient for Delivery<'_, D> {
    fn add_step(&mut self, action: u32, target: u32, slot: u32) -> bool {
        let (domain, action) = (self.domain, action as usize);
        let picked = target.checked_sub(1).filter(|_| D::MAY_HAVE_JOURNEYS);
        let slot = picked.map_or(0, |target| Sites(domain).offset(action, target as usize)).wrapping_add(slot as usize);
        domain.actions().get(action).is_some_and(|action| self.plan.try_add(action, slot))
    }

    fn end_in(&mut self, words: &[u64], positions: &[u32], site: u32) {
        let origin = self.domain.last_target().get(&self.end);
        self.end = with_facts(self.end, words, positions);
        self.domain.last_target().set(&mut self.end, if site == 0 { origin } else { site as i32 });
    }
}

/// One turn of a query's search over its task.
pub struct OnTask<'a, 'w, D: Domain, T> {
    pub query: &'a Query<'a, D>,
    pub distances: Distances<'a, D>,
    pub actions: &'a D::ActionBits,
    pub world: Option<&'a mut World<'w, D>>,
    pub twist: &'a mut T,
    pub beginning: Option<Beginning>,
    pub pause: Pause,
}

impl<D: Domain, T: Twist<D>> OnTask<'_, '_, D, T> {
    /// A plan goes into the empty `plan`. `None` in a domain that makes no tasks.
    #[inline(never)]
    pub fn run(self, memory: Memory<'_, D>, plan: &mut Plan<D>) -> Option<Report> {
        let Self { query, distances, actions, world, twist, beginning, pause } = self;
        let domain = query.domain();
        let (search, words) = memory.workspace.open(memory.cells)?;
        let journeys = match twist.trust() {
            _ if world.is_none() || domain.targets().is_empty() => Journeys::Free,
            Trust::DeadEnds if twist.cuts_into_travel() => Journeys::Discounted,
            _ => Journeys::Priced,
        };
        let (turn, goals) = (Turn { words, slots: memory.slots, beginning, pause }, query.aim.goals());
        let (game, mut delivery) =
            (&mut Game { query, distances, world, twist }, Delivery { domain, plan, end: query.start });
        let run = |structure: &Structure<'_>, start: &[u64], allowed: &[u64], goals: &[u64]| {
            let request = Request {
                structure,
                start,
                allowed,
                goals: (!matches!(query.aim, Aim::Conditions(_))).then_some(goals),
                owed: game.twist.owed().map(|action| action as u32),
                journeys,
                travel: (journeys != Journeys::Free && structure.travel.count() > 0).then(|| structure.travel.row(0)),
                effort: query.effort,
                limit: query.limit,
                max_steps: domain.max_steps() as u32,
                is_lenient: query.is_lenient,
                is_thrifty: query.is_thrifty,
                wants_only_state: !game.twist.wants_steps(),
                mechanisms: query.mechanisms,
            };
            search.run(&request, game, turn, &mut delivery)
        };
        let report = with_words(&query.start, |start| {
            with_words(actions, |allowed| {
                with_words(&goals, |goals| domain.with_structure(|structure| run(structure, start, allowed, goals)))
            })
        });
        if let Poll::Ready(Ok(found)) = &report.answer {
            let Delivery { plan, end, .. } = delivery;
            (plan.cost, plan.slack) = (found.cost, found.cost.saturating_sub(found.lower_bound));
            (plan.goal, plan.is_partial) =
                (domain.goals().get(found.goal as usize), found.steps as usize > domain.max_steps());
            if !twist.wants_steps() {
                twist.is_end(domain, &query.aim, end);
            }
        }
        Some(report)
    }
}
