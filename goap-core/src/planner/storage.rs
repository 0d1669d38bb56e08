//! Where a planner's nodes live.

use crate::__private::{Sizes, Workspace};
use crate::Domain;

/// The room for one of a domain's nodes.
pub type Cell<D> = <<D as Sizes>::Workspace as Workspace<<D as Sizes>::Bits>>::Cell;

/// All that one search works in.
pub struct Memory<'a, D: Domain> {
    pub(super) cells: &'a mut [Cell<D>],
    pub(super) slots: &'a mut [u32],
    pub(super) workspace: &'a mut D::Workspace,
}

impl<D: Domain> Memory<'_, D> {
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Memory<'_, D> {
        Memory { cells: self.cells, slots: self.slots, workspace: self.workspace }
    }
}

/// The memory of a [`Planner`](crate::Planner) or a `HeapPlanner`.
///
/// Take an `AnyPlanner<D, impl Storage<D>>` to accept either. Only this crate implements it.
pub trait Storage<D: Domain>: Send + Sync + 'static {
    #[doc(hidden)]
    fn memory(&mut self) -> Memory<'_, D>;
    /// For the quick searches that pass a paused one.
    #[doc(hidden)]
    fn spare_workspace(&mut self) -> &mut D::Workspace;
    #[doc(hidden)]
    fn capacity(&self) -> usize;
}

pub struct Inline<D: Domain, const NODES: usize> {
    nodes: [Cell<D>; NODES],
    slots: [u32; NODES],
    workspaces: [D::Workspace; 2],
}

impl<D: Domain, const NODES: usize> Inline<D, NODES> {
    pub(super) const EMPTY: Self =
        Self { nodes: [D::Workspace::NO_CELL; NODES], slots: [0; NODES], workspaces: [D::Workspace::EMPTY; 2] };
}

impl<D: Domain, const NODES: usize> Storage<D> for Inline<D, NODES> {
    #[inline]
    fn memory(&mut self) -> Memory<'_, D> {
        Memory { cells: &mut self.nodes, slots: &mut self.slots, workspace: &mut self.workspaces[0] }
    }

    fn spare_workspace(&mut self) -> &mut D::Workspace {
        &mut self.workspaces[1]
    }

    fn capacity(&self) -> usize {
        NODES
    }
}

#[cfg(feature = "alloc")]
pub use heap::{Heap, SizeError};

#[cfg(feature = "alloc")]
mod heap {
    use super::{Cell, Domain, Memory, Storage, Workspace};
    use crate::MAX_NODES;
    use alloc::boxed::Box;
    use alloc::vec::Vec;
    use core::fmt;

    pub struct Heap<D: Domain> {
        nodes: Vec<Cell<D>>,
        slots: Vec<u32>,
        workspaces: Box<[D::Workspace; 2]>,
    }

    impl<D: Domain> Heap<D> {
        pub(in crate::planner) fn new(nodes: usize) -> Result<Self, SizeError> {
            let mut workspaces = Vec::new();
            workspaces.try_reserve_exact(2).map_err(|_| SizeError { nodes })?;
            (0..2).for_each(|_| workspaces.extend_from_slice(core::slice::from_ref(D::empty_workspace())));
            Ok(Self {
                nodes: filled(D::Workspace::NO_CELL, nodes)?,
                slots: filled(0, nodes)?,
                workspaces: workspaces.try_into().map_err(|_| SizeError { nodes })?,
            })
        }
    }

    fn filled<T: Clone>(item: T, nodes: usize) -> Result<Vec<T>, SizeError> {
        let mut items = Vec::new();
        if nodes > MAX_NODES || items.try_reserve_exact(nodes).is_err() {
            return Err(SizeError { nodes });
        }
        items.resize(nodes, item);
        Ok(items)
    }

    impl<D: Domain> Storage<D> for Heap<D> {
        #[inline]
        fn memory(&mut self) -> Memory<'_, D> {
            Memory { cells: &mut self.nodes, slots: &mut self.slots, workspace: &mut self.workspaces[0] }
        }

        fn spare_workspace(&mut self) -> &mut D::Workspace {
            &mut self.workspaces[1]
        }

        fn capacity(&self) -> usize {
            self.nodes.len()
        }
    }

    /// A [`HeapPlanner`](crate::HeapPlanner) of the size asked for cannot be had.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
    pub struct SizeError {
        nodes: usize,
    }

    impl fmt::Display for SizeError {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            match self.nodes {
                nodes @ 0..=MAX_NODES => write!(f, "there is no memory for {nodes} search nodes: ask for fewer"),
                nodes => write!(f, "{nodes} search nodes are too many: ask for at most {MAX_NODES}"),
            }
        }
    }

    impl core::error::Error for SizeError {}
}
