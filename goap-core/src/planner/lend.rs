//! Lends a planner's memory to the searches that explanations make.

pub(crate) use super::answers::World;
pub(crate) use super::pool::Node;
use super::{AnyPlanner, Storage};
use crate::{Domain, Hooks};

/// A planner's nodes and as many spare words, with the hooks behind fresh answers.
pub(crate) struct Loan<'a, D: Domain> {
    pub nodes: &'a mut [Node<D::Bits>],
    pub words: &'a mut [u32],
    pub world: World<'a, D>,
}

impl<D: Domain, S: Storage<D>> AnyPlanner<D, S> {
    /// Counts as a search, so a paused one is dropped.
    pub(crate) fn lend<'a>(&'a mut self, hooks: &'a mut dyn Hooks<D>) -> Loan<'a, D> {
        self.count_search();
        let parts = self.storage.parts();
        Loan { nodes: parts.nodes, words: parts.slots, world: World::new(hooks, &mut self.answers, false) }
    }
}
