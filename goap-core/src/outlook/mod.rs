//! Estimates that see the world: the compiler's [`Structure`], completed with one query's start,
//! costs and distances.
//!
//! | Part | Answers |
//! |---|---|
//! | `survey` | Which actions can this query use at all, and at what cost? |
//! | `demand` | Which of them are worth trying in this state? |
//! | `needs` | How much work is left at least, and at which targets? |
//! | `reach` | Which sites do the game's vetoes cut off? |
//! | `tour` | How far is it at least through those targets? |
//! | `precedence`, `itinerary` | And in the order that the recipes call for? |
//! | `choices` | And if each choice between recipes is followed up? |
//! | `split` | Which sets of recipes are worth a search of their own? |
//! | `relaxed` | What is a good guess at a plan, where a cheapest one would take too long? |
//!
//! All of them reason about a *relaxed* problem, which leaves out the conditions that seldom bind:
//! room in the inventory, `never`, and whatever is not a plain level. No real plan is cheaper than a
//! cheapest relaxed one, so a search that never finds such a condition in its way has a cheapest real
//! plan. One that does find it [enforces](Outlook::enforce_obstacles) the condition and starts again.
//!
//! Nothing here is generic over the domain, so a program compiles it once.

mod choices;
mod demand;
mod itinerary;
mod legs;
mod memo;
mod needs;
mod postpone;
mod precedence;
mod reach;
mod relaxed;
mod set;
mod split;
mod survey;
mod tour;
mod tree;
mod workspace;

pub use split::Case;
pub use survey::{Journeys, Surroundings, Want};
pub use tour::remembered_tours;
pub use workspace::{Room, Workspace};

use crate::__private::structure::{Span, Structure};
use crate::site::Sites;
use workspace::{Parts, Source, Stock, Usage};

/// A state as the estimates read it: the words of its facts, and the last site, counted from 1.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub words: &'a [u64],
    pub at: usize,
    /// An action that the plan has yet to take, whatever the goal.
    pub owed: Option<u32>,
}

/// The cost of a journey between sites that are counted from 1, or `None` for a veto. From 0 is
/// from where the agent stands.
pub type Travel<'a> = &'a mut dyn FnMut(usize, usize) -> Option<u32>;

/// One query's view of a domain.
pub struct Outlook<'a> {
    structure: &'static Structure,
    sites: Sites,
    parts: Parts<'a>,
}

impl<'a> Outlook<'a> {
    #[inline]
    pub fn new(structure: &'static Structure, sites: Sites, parts: Parts<'a>) -> Self {
        Self { structure, sites, parts }
    }

    #[inline(always)]
    fn stock(&self, resource: u32) -> &Stock {
        self.parts.stocks.get(resource as usize).unwrap_or(&Stock::BLANK)
    }

    #[inline(always)]
    fn usage(&self, action: u32) -> &Usage {
        self.parts.usages.get(action as usize).unwrap_or(&Usage::BLANK)
    }

    #[inline(always)]
    fn sources(&self, span: Span) -> &[Source] {
        self.parts.sources.get(span.range()).unwrap_or_default()
    }

    /// The level of a resource that the query wants.
    #[inline(always)]
    fn level(&self, resource: u32, state: &[u64]) -> u32 {
        self.stock(resource).gauge.level(state)
    }

    /// Makes every note that an earlier pass left on a stock, a source or a usage out of date.
    #[inline(always)]
    fn next_pass(&mut self) -> u32 {
        if self.parts.summary.pass == u32::MAX {
            self.parts.stocks.iter_mut().for_each(|stock| stock.tally.pass = 0);
            self.parts.sources.iter_mut().for_each(|source| source.pass = 0);
            self.parts.usages.iter_mut().for_each(|usage| usage.pass = 0);
            self.parts.summary.pass = 0;
        }
        self.parts.summary.pass = self.parts.summary.pass.wrapping_add(1);
        self.parts.summary.pass
    }
}

/// Where `key` goes in a cache of so many `entries`, a power of two.
#[inline(always)]
fn entry_of(key: u64, entries: usize) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize & entries.wrapping_sub(1)
}

/// `amount / by`, rounded up. Most yields are 1, and a division takes far longer than the test.
#[inline(always)]
fn batches(amount: u32, by: u32) -> u32 {
    if by <= 1 { amount } else { amount.div_ceil(by) }
}
