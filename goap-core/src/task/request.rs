//! A query as plain data, and the game behind it.

use crate::mechanism::Mechanisms;
use crate::memory::members;
use core::ops::Range;
use goap_shared::structure::{JOURNEY, Limit, Structure, Travel};

/// All that a search is told. It is the same on each call that goes on with one search.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub structure: &'a Structure<'a>,
    /// The words of the domain's state.
    pub start: &'a [u64],
    /// The words of a set of actions.
    pub allowed: &'a [u64],
    /// The words of a set of goals, of which any will do. `None` for a goal of [`World::condition`]s.
    pub goals: Option<&'a [u64]>,
    /// An action that the plan must take.
    pub owed: Option<u32>,
    pub journeys: Journeys,
    /// Unless journeys are free, or only cost their distance.
    pub travel: Option<Travel>,
    pub effort: Option<u32>,
    /// Whether it may stop short of its effort, once it has a good plan and no proof is in sight.
    pub is_thrifty: bool,
    pub limit: u32,
    pub max_steps: u32,
    /// Whether a plan that is not the cheapest, or only its beginning, will do in place of an error.
    pub is_lenient: bool,
    /// Whether only the state at the end matters, with every fact, however long or dear the way there.
    pub wants_only_state: bool,
    pub mechanisms: Mechanisms,
}

impl Request<'_> {
    pub fn allows(&self, action: u32) -> bool {
        let is_a_journey = || action == JOURNEY && self.travel.is_some();
        self.allowed.get(action as usize / 64).map_or_else(is_a_journey, |word| word >> (action % 64) & 1 != 0)
    }

    pub fn declared_goals(&self) -> impl Iterator<Item = u32> {
        let words = self.goals.unwrap_or_default().iter().zip(0..u32::MAX);
        words.flat_map(|(&word, index)| members(word).map(move |bit| index.wrapping_mul(64) | bit))
    }
}

/// What going between targets adds to a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Journeys {
    Free,
    /// What the hooks say.
    Priced,
    /// Perhaps less than they say, since an explanation supposes that an action costs less than nothing.
    Discounted,
}

/// What only the game, an explanation or the compiled domain knows. Actions, targets and sites have the domain's numbers.
pub trait World {
    /// One of a made-up goal's conditions; `None` past the last.
    fn condition(&self, position: usize) -> Option<Limit>;
    /// `None` for a veto.
    fn added_cost(&mut self, action: u32) -> Option<u32>;
    /// What an explanation supposes a step to cost; `None` if it leaves that action's cost alone.
    fn supposed_cost(&self, action: u32, usual: u64) -> Option<u64>;
    /// The sites that the game offers for `target`, counted from 0.
    fn sites(&mut self, target: u32) -> Range<u32>;
    /// Both sites count from 1, and from 0 is from where the agent stands. `None` for a veto.
    /// `open_routes` has a bit for each route fact that holds.
    fn travel(&mut self, from: u32, to: u32, open_routes: u8) -> Option<u32>;
    /// Whether the compiled domain has tables for these goals.
    fn has_distances(&self) -> bool;
    /// Whether those can tell the goals' counts apart.
    fn are_tables_apt(&self) -> bool;
    /// What the tables say of the start with these `words` in place of those at `positions`.
    fn distance(&self, words: &[u64], positions: &[u32]) -> u32;
}

/// What each part of a search is handed, beside the task.
pub struct Context<'a> {
    pub world: &'a mut dyn World,
    pub mechanisms: Mechanisms,
    /// What has been done since it was last read. A unit is a look at one link between an action and a resource.
    pub work: u32,
    /// A task that takes more work than this to trace is given up.
    pub most_tracing: u32,
    /// The state at the end of the latest journey.
    pub arrival: &'a mut [u64],
}

impl Context<'_> {
    #[inline]
    pub fn spend(&mut self, work: u32) {
        self.work = self.work.wrapping_add(work);
    }
}
