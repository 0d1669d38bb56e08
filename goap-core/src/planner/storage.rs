//! Where a planner's nodes live.

use super::pool::{Node, Parts};
use crate::__private::Workspace;
use crate::Domain;

type HeapEntry<D> = <<D as crate::__private::Compiled>::Workspace as Workspace>::HeapEntry;

/// All that one search works in.
pub struct Memory<'a, D: Domain> {
    pub(super) pool: Parts<'a, D::Bits>,
    /// As many entries as nodes, if the domain has a structure.
    pub(super) heap: &'a mut [u64],
    pub(super) workspace: &'a mut D::Workspace,
}

impl<'a, D: Domain> Memory<'a, D> {
    #[inline(always)]
    pub(super) fn new(
        nodes: &'a mut [Node<D::Bits>],
        slots: &'a mut [u32],
        heap: &'a mut [HeapEntry<D>],
        workspace: &'a mut D::Workspace,
    ) -> Self {
        Self { pool: Parts { nodes, slots }, heap: D::Workspace::heap(heap), workspace }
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
    nodes: [Node<D::Bits>; NODES],
    slots: [u32; NODES],
    heap: [HeapEntry<D>; NODES],
    workspaces: [D::Workspace; 2],
}

impl<D: Domain, const NODES: usize> Inline<D, NODES> {
    pub(super) const EMPTY: Self = Self {
        nodes: [Node::UNUSED; NODES],
        slots: [0; NODES],
        heap: [D::Workspace::NO_ENTRY; NODES],
        workspaces: [D::Workspace::EMPTY; 2],
    };
}

impl<D: Domain, const NODES: usize> Storage<D> for Inline<D, NODES> {
    #[inline]
    fn memory(&mut self) -> Memory<'_, D> {
        Memory::new(&mut self.nodes, &mut self.slots, &mut self.heap, &mut self.workspaces[0])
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
    use super::{Domain, HeapEntry, Memory, Node, Storage, Workspace};
    use crate::MAX_NODES;
    use alloc::boxed::Box;
    use alloc::vec::Vec;
    use core::fmt;

    pub struct Heap<D: Domain> {
        nodes: Vec<Node<D::Bits>>,
        slots: Vec<u32>,
        heap: Vec<HeapEntry<D>>,
        workspaces: Box<[D::Workspace; 2]>,
    }

    impl<D: Domain> Heap<D> {
        pub(in crate::planner) fn new(nodes: usize) -> Result<Self, SizeError> {
            // Copied from a constant, so that the workspaces never pass through the stack.
            let workspaces = Box::<[_]>::from(D::Workspace::PAIR.as_slice());
            Ok(Self {
                nodes: filled(Node::UNUSED, nodes)?,
                slots: filled(0, nodes)?,
                heap: filled(D::Workspace::NO_ENTRY, nodes)?,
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
            Memory::new(&mut self.nodes, &mut self.slots, &mut self.heap, &mut self.workspaces[0])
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
