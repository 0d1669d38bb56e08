//! The compiled domain, as plain data: all that the planner and the agent run on.
//!
//! It owns what it holds, and has no tokens or spans. Its facts, actions, goals and targets are
//! numbered as in the [`Model`], which keeps their names.

mod actions;
mod condition;
mod drifts;
mod fingerprint;
mod goals;
mod index;
mod layout;
mod links;
mod premises;
mod reflection;
mod sites;
mod structure;
mod successors;
#[cfg(test)]
mod tests;
mod tuning;

pub use actions::{CompiledAction, Masks, Remainder};
pub use condition::PackedCondition;
pub use goals::{CompiledGoal, RelevanceMasks};
pub use index::{Digit, Group, IndexedTable};
pub use layout::{BitField, Bits, Layout, Run, Words};
pub use links::{Links, Literals};
pub use premises::Premises;
pub use sites::Sites;
pub use structure::CompiledStructure;
pub use successors::Chunk;
pub use tuning::{CompiledTuning, Extent, ShelvedBlueprint, TunedCost};

use crate::ids::{ActionId, GoalId, IdVec, RelevanceId, RemainderId, TableId};
use crate::model::{Bounds, Expr, Fact, FactId, Model};
use crate::tables::Tables;

pub struct CompiledDomain {
    pub layout: Layout,
    /// Per fact.
    pub ranges: Vec<Bounds>,
    pub defaults: Bits,
    pub sensed: Bits,
    pub world_only: Bits,
    /// Where the booleans are, in the order of `Flags`.
    pub flags: Vec<Run>,

    /// The shape of a set of actions.
    pub action_words: Words,
    pub actions: IdVec<ActionId, CompiledAction>,
    /// The first is empty.
    pub remainders: IdVec<RemainderId, Remainder>,
    pub successor_generator: Vec<Vec<Chunk>>,
    /// The actions of each.
    pub capabilities: Vec<Bits>,
    pub forbidden: Expr,
    pub never_reads: Bits,

    /// The shape of a set of goals, which has one more bit for an agent's order.
    pub goal_words: Words,
    pub goals: IdVec<GoalId, CompiledGoal>,
    pub relevance: IdVec<RelevanceId, RelevanceMasks>,
    /// The facts that any goal's `wants`, `when` or `priority` reads.
    pub watched: Bits,
    pub premises: Premises,
    pub action_links: Vec<Links>,
    pub goal_links: Vec<Links>,

    /// `None` if each action has at most one site.
    pub sites: Option<Sites>,

    pub tables: IdVec<TableId, IndexedTable>,
    pub table_bytes: usize,
    pub node_bound: Option<usize>,
    /// `None` for a domain that does without.
    pub structure: Option<CompiledStructure>,
    /// `None` for a domain without tunables.
    pub tuning: Option<CompiledTuning>,
    /// For explanations.
    pub reflection: Vec<u8>,
    pub fingerprint: u32,
}

/// What every part is made from.
struct Packer<'a> {
    model: &'a Model,
    tables: &'a Tables,
    layout: Layout,
    action_words: Words,
}

pub fn pack(model: &Model, tables: &Tables) -> CompiledDomain {
    let action_words = Words::holding(model.actions.members.len());
    let packer = Packer { model, tables, layout: Layout::new(model), action_words };
    let (actions, remainders) = packer.actions();
    let (action_links, goal_links) = packer.links();
    let (compiled_goals, relevance) = packer.goals();
    let layout = &packer.layout;
    let goals = &model.goals.members;
    CompiledDomain {
        ranges: model.ranges(),
        defaults: layout.pack(model.facts.members.iter().map(|fact| fact.default).enumerate()),
        sensed: layout.mask(facts_where(model, |fact| fact.sensed)),
        world_only: layout.mask(facts_where(model, |fact| fact.world_only)),
        flags: layout.runs(&facts_where(model, |fact| fact.flag.is_some())),
        action_words,
        actions,
        remainders,
        successor_generator: if layout.is_wide() { Vec::new() } else { packer.successor_generator() },
        capabilities: model.capabilities.iter().map(|each| action_words.set_of(each.actions.iter().copied())).collect(),
        forbidden: Expr::any(model.never.iter().map(|clause| clause.expr.clone())),
        never_reads: layout.read_by(&model.never),
        goal_words: Words::smallest(goals.len() + 1),
        goals: compiled_goals,
        relevance,
        watched: layout
            .read_by(goals.iter().flat_map(|goal| goal.wants.iter().chain(&goal.when).chain([&goal.priority]))),
        premises: packer.premises(),
        action_links,
        goal_links,
        sites: Sites::of(model),
        tables: tables.tables.iter().map(|table| packer.indexed(table)).collect(),
        table_bytes: tables.bytes(),
        node_bound: tables.node_bound,
        structure: packer.structure(),
        tuning: packer.tuning(),
        reflection: reflection::encode(model),
        fingerprint: fingerprint::of(model),
        layout: packer.layout,
    }
}

fn facts_where(model: &Model, test: impl Fn(&Fact) -> bool) -> Vec<FactId> {
    (0..model.facts.members.len()).filter(|&fact| test(&model.facts.members[fact])).collect()
}
