//! The part of a task that some cheapest relaxed plan keeps to, as the [survey](super::survey) leaves it.

use crate::memory::{records, room};
use crate::task::{Gauge, Input, Task};
use goap_shared::structure::Span;

/// How many piles deep a supply is followed before it counts as endless. Deeper ones are rare, and each costs time in every bound.
pub const DEEPEST_SUPPLY: u8 = 2;

records! {
    /// What the survey knows of one resource.
    pub struct Stock {
        pub gauge: Gauge,
        /// In [`Live::sources`]: the live operators that give it.
        pub sources: Span,
        /// The most of it that a live operator requires and does not use up.
        pub kept: u32,
    }

    /// An operator as a way to get one resource.
    pub struct Source {
        pub operator: u32,
        pub least: u32,
        pub most: u32,
        pub usual: u32,
        pub ceiling: u32,
        /// The row of an input that can run out for good, as a pile does.
        pub scarce: Option<u32>,
        /// Whether it uses up something that comes before this resource in their order.
        pub is_circular: bool,
    }

    /// What the survey knows of one operator.
    pub struct Usage {
        /// These three are the operator's own.
        pub place: u64,
        pub needs: Span,
        pub cost: u32,
        /// The most times that it can run, going by the piles that it draws on.
        pub most_runs: u32,
        /// A product, and in [`Live::undoers`] the operators that turn it back into no more than this one took.
        pub undone_product: u32,
        pub undone_by: Span,
        pub can_wait: bool,
        /// Whether what it uses up can be had back, so that the needs count it as only required.
        pub borrows: bool,
    }

    pub struct Findings {
        /// Whether a step and its undoing cancel out in all that the query wants.
        pub undoing_cancels: bool,
        /// Whether some resource has a source that cannot run out, and another beside it.
        pub has_alternatives: bool,
    }
}

room! {
    pub struct Live in LiveRoom {
        values {
            pub findings: Findings,
        }
        tables {
            pub stocks: [Stock; Resources],
            pub usages: [Usage; Rules],
        }
        lists {
            pub sources: [Source; Outputs],
            pub undoers: [u32; Outputs],
        }
        sets {
            pub operators: RuleWords,
            /// Those with a condition that the relaxed task leaves out, and that can get in the way.
            pub watched: RuleWords,
            /// The resources that can help.
            pub wanted: ResourceWords,
        }
    }
}

impl Live<'_> {
    #[inline]
    pub fn sources_of(&self, resource: u32) -> &[Source] {
        self.sources.span(self.stocks[resource].sources)
    }

    #[inline]
    pub fn level(&self, resource: u32, state: &[u64]) -> u32 {
        self.stocks[resource].gauge.level(state)
    }

    /// Whether the relaxed task is the real one, as far as a search can go.
    pub fn is_exact(&self) -> bool {
        self.watched.is_empty()
    }

    /// The operators that turn the `product` of `operator` back, and leave the query no better off.
    #[inline]
    pub fn undoers(&self, operator: u32, product: u32) -> &[u32] {
        let usage = &self.usages[operator];
        let cancels = self.findings.undoing_cancels && usage.undone_product == product;
        self.undoers.span(if cancels { usage.undone_by } else { Span::EMPTY })
    }

    pub fn undoes(&self, undoer: u32, operator: u32, product: u32) -> bool {
        self.undoers(operator, product).contains(&undoer)
    }

    /// The most times that a source can run to any purpose, going by its scarce input.
    #[inline]
    pub fn runs_left(&self, task: &Task<'_>, source: &Source, state: &[u64]) -> u32 {
        if source.scarce.is_none() { u32::MAX } else { self.runs_left_within(task, source, state, DEEPEST_SUPPLY) }
    }

    fn runs_left_within(&self, task: &Task<'_>, of: &Source, state: &[u64], depth: u8) -> u32 {
        let (Some(row), Some(depth)) = (of.scarce, depth.checked_sub(1)) else { return u32::MAX };
        let input: &Input = &task.inputs[row];
        let mut supply = input.gauge.level(state);
        for source in self.sources_of(input.resource) {
            // Making the input only to unmake it gains nothing, but a tool or the rest of a batch is there to unmake.
            supply = supply.saturating_add(match self.undoes(of.operator, source.operator, input.resource) {
                true if self.usages[source.operator].borrows => 0,
                true => self.stocks[input.resource].kept.saturating_add(source.most.saturating_sub(1)),
                false => self.runs_left_within(task, source, state, depth).saturating_mul(source.most),
            });
        }
        if supply == u32::MAX || input.least_taken <= 1 { supply } else { supply / input.least_taken }
    }
}

/// What the estimates read, and never change.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub task: &'s Task<'s>,
    pub live: &'s Live<'s>,
}
