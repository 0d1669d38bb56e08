//! What only `check` needs to know about a domain.

use super::{Clause, Expr, FactId, Item};
use crate::syntax::{Input, Site};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Review {
    /// Whether an error leaves in doubt what the facts are, or which states are allowed.
    pub foundations_broken: bool,
    /// Whether the domain is past one of the limits on its size.
    pub oversized: bool,
    /// Whether a file could not be read, which may have declared anything.
    pub incomplete: bool,
    /// Whether a number indexes anything. Only then can an index be out of range.
    pub has_numeric_indices: bool,
    /// A choice by each index of the facts that effects assign, which must be in range too.
    pub place_indices: BTreeMap<Owner, Vec<Clause>>,
    /// For each family of actions or goals, by its first member.
    pub cell_reads: BTreeMap<Owner, Vec<CellRead>>,
    /// For each action and goal as written, by the site of its name, the families of facts that
    /// its effects name. Those with errors are here too, though the model may lack them.
    pub writes: Vec<(Site, Vec<usize>)>,
    /// One for each family of facts.
    pub usage: Vec<Usage>,
    pub overlaps: Vec<Overlap>,
    pub netted: Vec<Netted>,
    /// Only those without errors.
    pub checks: Vec<Check>,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub read: bool,
    pub written: bool,
    /// Whether its name is among tokens that were passed over after a slip.
    pub skipped: bool,
}

/// A ground action or goal, or the `travel` block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Action(usize),
    Goal(usize),
    Travel,
}

/// An expression at `site` that takes its value from a table.
pub struct CellRead {
    pub site: Site,
    pub cell: CellAt,
}

/// The cell that a member with these arguments reads.
type CellAt = Box<dyn Fn(&[i64]) -> Option<Site>>;

/// An effect that hits the same fact as an earlier one wherever `condition` holds.
pub struct Overlap {
    pub owner: Owner,
    pub fact: FactId,
    pub condition: Expr,
    pub earlier: Site,
    pub later: Site,
    /// Whether both are within a `for`.
    pub is_looped: bool,
}

/// An action's effect that both takes and gives one fact, by amounts from a table.
pub struct Netted {
    pub action: usize,
    pub fact: FactId,
    pub taken: i64,
    pub site: Site,
}

pub struct Check {
    pub item: Item,
    pub goal: usize,
    pub given: Vec<(FactId, i64)>,
    pub capability: Option<usize>,
    pub travel: Vec<Leg>,
    /// Each with the tokens to blame. Without any, the check only asks for a plan to exist.
    pub claims: Vec<(Claim, Site)>,
}

pub enum Claim {
    Cost(u64),
    Plan(Vec<Choice>),
    Uses(Choice),
    Avoids(Choice),
    Impossible,
}

/// The members that a mention such as `walk` or `walk(Shop)` stands for, in order.
pub struct Choice {
    pub members: Vec<usize>,
    pub site: Site,
}

pub struct Leg {
    /// None for "from anywhere else", which includes the start.
    pub from: Option<Vec<usize>>,
    pub to: Vec<usize>,
    /// For each value of [`Model::open_routes`](super::Model::open_routes). None where the way is barred.
    pub prices: Vec<Option<u64>>,
}

impl Review {
    /// Lines that say where the table cells are that `owner`, which has these `arguments`, reads within `site`.
    pub fn cells_behind(&self, owner: Owner, arguments: &[i64], site: Site, input: &Input) -> String {
        let reads = self.cell_reads.range(..=owner).next_back().into_iter().flat_map(|(_, reads)| reads);
        cell_notes(reads.filter(|read| site.covers(read.site)).filter_map(|read| (read.cell)(arguments)), input)
    }
}

/// A line for each of `cells` that is in a file.
pub(super) fn cell_notes(cells: impl Iterator<Item = Site>, input: &Input) -> String {
    const MOST_NAMED: usize = 6;
    let mut cells: Vec<_> = cells.collect::<BTreeSet<_>>().into_iter().map(|cell| (input.quote(cell), cell)).collect();
    // What someone typed is more likely at fault than a blank.
    cells.sort_by_key(|(text, _)| text.is_empty());
    let lines = cells.into_iter().filter_map(|(text, cell)| {
        let value = if text.is_empty() { "a blank".to_owned() } else { format!("`{text}`") };
        Some(format!("\nit reads {value} at {}", input.place(cell)?))
    });
    lines.take(MOST_NAMED).collect()
}
