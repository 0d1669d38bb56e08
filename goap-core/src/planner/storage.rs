//! Where a planner's nodes live.

use super::pool::{Node, Parts};
use crate::Domain;

/// The memory of a [`Planner`](crate::Planner) or a `HeapPlanner`.
///
/// Take an `AnyPlanner<D, impl Storage<D>>` to accept either. Only this crate implements it.
pub trait Storage<D: Domain>: Send + Sync + 'static {
    #[doc(hidden)]
    fn parts(&mut self) -> Parts<'_, D::Bits>;
    #[doc(hidden)]
    fn capacity(&self) -> usize;
}

pub struct Inline<D: Domain, const NODES: usize> {
    nodes: [Node<D::Bits>; NODES],
    slots: [u32; NODES],
}

impl<D: Domain, const NODES: usize> Inline<D, NODES> {
    pub(super) const EMPTY: Self = Self { nodes: [Node::UNUSED; NODES], slots: [0; NODES] };
}

impl<D: Domain, const NODES: usize> Storage<D> for Inline<D, NODES> {
    #[inline]
    fn parts(&mut self) -> Parts<'_, D::Bits> {
        Parts { nodes: &mut self.nodes, slots: &mut self.slots }
    }

    fn capacity(&self) -> usize {
        NODES
    }
}

#[cfg(feature = "alloc")]
pub use heap::{Heap, SizeError};

#[cfg(feature = "alloc")]
mod heap {
    use super::{Domain, Node, Parts, Storage};
    use crate::MAX_NODES;
    use alloc::vec::Vec;
    use core::fmt;

    pub struct Heap<D: Domain> {
        nodes: Vec<Node<D::Bits>>,
        slots: Vec<u32>,
    }

    impl<D: Domain> Heap<D> {
        pub(in crate::planner) fn new(nodes: usize) -> Result<Self, SizeError> {
            Ok(Self { nodes: filled(Node::UNUSED, nodes)?, slots: filled(0, nodes)? })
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
        fn parts(&mut self) -> Parts<'_, D::Bits> {
            Parts { nodes: &mut self.nodes, slots: &mut self.slots }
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
