//! The other order in which to try a sketch's steps: one thing at a time, and for that only what it lacks. This is
//! means-ends analysis (Newell and Simon, "GPS", 1961), with the sketch's choice of means.
//!
//! It goes to a place when there is something to do there, and a full bag turns a job into several trips.

use super::agenda::{Advice, Agenda};
use super::market::Market;
use crate::memory::{records, room};
use crate::outlook::{Scope, Source};
use crate::task::{Context, Goal, Input, batches};

/// The work of looking at a source.
const WORK_PER_SOURCE: u32 = 2;

/// Between two steps it takes up and drops at most this many aims, so that it ends however the recipes go round.
const MOST_TURNS: u32 = 256;

records! {
    /// A level to reach, and the runs of a source that are to come next for it.
    struct Aim {
        resource: u32,
        level: u32,
        operator: u32,
        runs: u32,
    }

    struct Terms {
        /// The most of a product for which it fetches the inputs at once.
        batch: u32,
        /// The most that it has fetched them for.
        largest_batch: u32,
        lacks_room: bool,
    }
}

room! {
    pub struct Pursuit in PursuitRoom {
        values {
            terms: Terms,
        }
        lists {
            /// Each one is for the sake of the one before.
            aims: [Aim; Resources],
        }
        sets {
            /// The resources of the aims, and those of the goal that it has failed to get.
            pursued: ResourceWords,
            given_up: ResourceWords,
        }
    }
}

/// What a pursuit goes by.
#[derive(Clone, Copy)]
pub struct Trail<'t> {
    pub scope: Scope<'t>,
    pub market: &'t Market<'t>,
    pub agenda: &'t Agenda<'t>,
    pub goal: &'t Goal,
    pub state: &'t [u64],
}

impl Pursuit<'_> {
    pub fn begin(&mut self, scope: Scope<'_>, batch: u32) {
        *self.terms = Terms { batch, largest_batch: 1, lacks_room: false };
        self.aims.clear();
        self.pursued.reset(scope.task.resources.count());
        self.given_up.reset(scope.task.resources.count());
    }

    pub fn lacks_room(&self) -> bool {
        self.terms.lacks_room
    }

    /// If it has been stopped by a lack of room, a smaller batch that may fit.
    pub fn smaller_batch(&self) -> Option<u32> {
        Some(self.terms.largest_batch / 2).filter(|&batch| self.terms.lacks_room && batch > 0)
    }

    pub fn next(&mut self, trail: Trail<'_>, cx: &mut Context<'_>) -> Option<Advice> {
        let Scope { task, live } = trail.scope;
        for _ in 0..MOST_TURNS {
            let Some(&aim) = self.aims.all().last() else {
                self.take_up_a_want(trail)?;
                continue;
            };
            let lacking = aim.level.saturating_sub(live.level(aim.resource, trail.state));
            if lacking == 0 {
                self.drop_aim();
                continue;
            }
            if aim.runs == 0 {
                self.choose_means(trail, aim.resource, lacking, cx);
                continue;
            }
            let operator = &task.operators[aim.operator];
            match self.most_wanting(trail, aim) {
                Some((need, level)) if !self.pursued.contains(need.resource) => self.take_up(need.resource, level),
                _ if task.is_usable(operator, trail.state) => return Some(self.advise(trail, aim)),
                Some(_) => self.settle(trail),
                None => self.make_room(trail, aim),
            }
        }
        None
    }

    /// The advised steps could not be taken, or changed nothing.
    pub fn note_refusal(&mut self, trail: Trail<'_>) {
        self.settle(trail);
    }

    /// The cheapest that the goal lacks.
    fn take_up_a_want(&mut self, trail: Trail<'_>) -> Option<()> {
        let Scope { task, live } = trail.scope;
        let priced = task
            .wants
            .span(trail.goal.wants)
            .iter()
            .filter(|want| !self.given_up.contains(want.resource))
            .filter_map(|want| {
                let lacking =
                    want.level.checked_sub(live.level(want.resource, trail.state)).filter(|&lacking| lacking > 0)?;
                Some((trail.market.goods[want.resource].price_of(lacking)?, want.resource, want.level))
            });
        let (_, resource, level) = priced.min()?;
        self.take_up(resource, level);
        Some(())
    }

    fn take_up(&mut self, resource: u32, level: u32) {
        self.pursued.insert(resource);
        self.aims.push(Aim { resource, level, operator: 0, runs: 0 });
    }

    fn drop_aim(&mut self) -> Option<Aim> {
        let aim = self.aims.pop()?;
        self.pursued.remove(aim.resource);
        Some(aim)
    }

    /// One that the sketch has runs left of, and else the cheapest. It must not lack what it is itself for.
    fn choose_means(&mut self, trail: Trail<'_>, resource: u32, lacking: u32, cx: &mut Context<'_>) {
        let Trail { scope: Scope { task, live }, market, agenda, state, .. } = trail;
        let is_possible = |source: &&Source| {
            let is_circular =
                |need: &Input| self.pursued.contains(need.resource) && need.gauge.level(state) < need.usual_need();
            // The prices are those of where the sketch began, so they no longer show a way of several steps.
            let is_in_sight = task.resources[resource].is_count
                || agenda.left[source.operator] > 0
                || task.is_usable(&task.operators[source.operator], state);
            is_in_sight
                && market.quotes[source.operator].unmet == 0
                && !task.inputs.span(live.usages[source.operator].needs).iter().any(is_circular)
        };
        let rank = |source: &&Source| {
            (agenda.left[source.operator] == 0, market.quotes[source.operator].whole / u64::from(source.usual.max(1)))
        };
        cx.spend((live.sources_of(resource).len() as u32).wrapping_mul(WORK_PER_SOURCE));
        let Some(source) = live.sources_of(resource).iter().filter(is_possible).min_by_key(rank) else {
            return self.settle(trail);
        };
        let is_gathered =
            task.inputs.span(live.usages[source.operator].needs).iter().all(|need| need.usually_taken == 0);
        let amount = if is_gathered { lacking } else { lacking.min(self.terms.batch) };
        let source = if self.terms.batch < u32::MAX { closest_size(trail, resource, source, amount) } else { source };
        let planned = Some(agenda.left[source.operator]).filter(|&left| left > 0).unwrap_or(u32::MAX);
        let runs = batches(amount, source.usual).min(planned);
        let made = runs.saturating_mul(source.usual).min(self.terms.batch);
        self.terms.largest_batch = self.terms.largest_batch.max(if is_gathered { made.min(2) } else { made });
        if let Some(aim) = self.aims.all_mut().last_mut() {
            (aim.operator, aim.runs) = (source.operator, runs);
        }
    }

    /// The need that the aim's runs lack, and its level: what is used up before what is only required, and then the dearest.
    fn most_wanting<'t>(&self, trail: Trail<'t>, aim: Aim) -> Option<(&'t Input, u32)> {
        let Scope { task, live } = trail.scope;
        let lacking = task.inputs.span(live.usages[aim.operator].needs).iter().filter_map(|need| {
            let each = if task.resources[need.resource].is_count { need.usually_taken } else { 0 };
            let level = need.usual_need().max(each).saturating_add(each.saturating_mul(aim.runs.saturating_sub(1)));
            let lacking = level.checked_sub(need.gauge.level(trail.state)).filter(|&lacking| lacking > 0)?;
            let price = trail.market.goods[need.resource].price.saturating_mul(lacking.into());
            Some(((!self.pursued.contains(need.resource), each > 0, price), need, level))
        });
        lacking.max_by_key(|&(rank, ..)| rank).map(|(_, need, level)| (need, level))
    }

    fn advise(&mut self, trail: Trail<'_>, aim: Aim) -> Advice {
        self.aims.all_mut().last_mut().into_iter().for_each(|aim| aim.runs = 0);
        let steps = batches(aim.runs, trail.scope.task.operators[aim.operator].batch);
        Advice { operator: aim.operator, steps, is_harmful: false }
    }

    /// The aim's operator has all that it needs, and is stopped by a limit or a test.
    fn make_room(&mut self, trail: Trail<'_>, aim: Aim) {
        let Scope { task, live } = trail.scope;
        let mut limits = task.inputs.span(task.operators[aim.operator].limits).iter();
        let Some(limit) =
            limits.find(|limit| limit.gauge.level(trail.state) < limit.needs && !task.is_awaited(aim.operator, limit))
        else {
            return self.settle(trail);
        };
        if self.settle_for_less(trail) {
            return;
        }
        if !self.pursued.contains(limit.resource) && live.wanted.contains(limit.resource) {
            let ways = live.sources_of(limit.resource).iter().filter(|source| self.frees_room(trail, source.operator));
            if let Some(source) = ways.min_by_key(|source| {
                (trail.agenda.left[source.operator] == 0, trail.market.quotes[source.operator].whole)
            }) {
                let runs = batches(limit.needs.saturating_sub(limit.gauge.level(trail.state)), source.usual);
                self.pursued.insert(limit.resource);
                self.aims.push(Aim { resource: limit.resource, level: limit.needs, operator: source.operator, runs });
                return;
            }
        }
        self.terms.lacks_room = true;
        self.give_up();
    }

    /// Whether an operator uses up only what is at hand, and either is in the sketch or takes nothing that is.
    fn frees_room(
        &self,
        Trail { scope: Scope { task, .. }, market, agenda, goal, state }: Trail<'_>,
        number: u32,
    ) -> bool {
        let is_needed = |resource: u32| {
            let mut users = task.users.span(task.resources[resource].users).iter();
            users.any(|&row| agenda.left[task.inputs[row].operator] > 0)
                || task.wants.span(goal.wants).iter().any(|want| want.resource == resource)
        };
        let inputs = task.inputs.span(task.operators[number].inputs()).iter();
        let mut taken = inputs
            .filter(|input| {
                input.most_taken > 0
                    && task.resources[input.resource].is_count
                    && !task.resources[input.resource].is_room
            })
            .peekable();
        market.quotes[number].unmet == 0
            && !self.aims.all().iter().any(|aim| aim.operator == number && aim.runs > 0)
            && taken.peek().is_some()
            && taken.all(|input| {
                input.gauge.level(state) >= input.usual_need().max(1)
                    && (agenda.left[number] > 0 || !is_needed(input.resource))
            })
    }

    /// The latest aim cannot be reached.
    fn settle(&mut self, trail: Trail<'_>) {
        if !self.settle_for_less(trail) {
            self.give_up();
        }
    }

    /// Goes back to the latest aim for which some runs are provided, and makes do with those.
    fn settle_for_less(&mut self, trail: Trail<'_>) -> bool {
        let Scope { task, live } = trail.scope;
        for depth in (1..self.aims.count()).rev() {
            let (unreached, parent) = (self.aims[depth], self.aims[depth - 1]);
            let need = task
                .inputs
                .span(live.usages[parent.operator].needs)
                .iter()
                .find(|need| need.resource == unreached.resource);
            let more = need.and_then(|need| {
                need.gauge
                    .level(trail.state)
                    .checked_sub(need.usual_need().max(need.usually_taken))?
                    .checked_div(need.usually_taken)
            });
            if let Some(runs) = more.map(|more| more.saturating_add(1)).filter(|&runs| runs < parent.runs) {
                (depth..self.aims.count()).for_each(|_| _ = self.drop_aim());
                self.aims[depth - 1].runs = runs;
                return true;
            }
        }
        false
    }

    fn give_up(&mut self) {
        while let Some(aim) = self.drop_aim() {
            if self.aims.count() == 0 {
                self.given_up.insert(aim.resource);
            }
        }
    }
}

/// The same recipe as `source`, in the size that comes closest to `amount`.
fn closest_size<'t>(trail: Trail<'t>, resource: u32, source: &'t Source, amount: u32) -> &'t Source {
    let Scope { task, live } = trail.scope;
    let inputs =
        |source: &Source| task.inputs.span(live.usages[source.operator].needs).iter().map(|need| need.resource);
    let sizes = live
        .sources_of(resource)
        .iter()
        .filter(|other| trail.market.quotes[other.operator].unmet == 0 && inputs(other).eq(inputs(source)));
    let miss =
        |other: &&Source| (other.usual > amount, other.usual.abs_diff(amount), other.operator != source.operator);
    sizes.min_by_key(miss).unwrap_or(source)
}
