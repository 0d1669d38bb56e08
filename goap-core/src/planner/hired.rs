//! The workspace of a domain that is loaded at run time.

use super::pool::Node;
use super::workspace::{Workspace, cell_of, node_in};
use crate::__private::Bits;
use crate::memory::hired::{HiredRoom, Tenant};
use crate::search::Search;
use alloc::boxed::Box;

/// A workspace on the heap. A node has `NODE_WORDS` words, and a quick try has `SCRATCH_NODES` nodes.
#[derive(Clone, Default)]
pub struct Hired<const NODE_WORDS: usize, const SCRATCH_NODES: usize>(Option<Box<Room>>);

type Room = <Search<'static> as Tenant>::Room;

impl<B: Bits, const NODE_WORDS: usize, const SCRATCH_NODES: usize> Workspace<B> for Hired<NODE_WORDS, SCRATCH_NODES> {
    const EMPTY: Self = Self(None);
    const EXISTS: bool = true;
    type Cell = [u64; NODE_WORDS];
    const NO_CELL: Self::Cell = [0; NODE_WORDS];
    type Scratch = [Self::Cell; SCRATCH_NODES];
    const NO_SCRATCH: Self::Scratch = [[0; NODE_WORDS]; SCRATCH_NODES];

    #[inline(always)]
    fn read(cell: &Self::Cell) -> Node<B> {
        node_in(cell)
    }

    #[inline(always)]
    fn write(node: Node<B>) -> Self::Cell {
        cell_of(node)
    }

    fn fit(&mut self, lengths: &dyn Fn(&str) -> Option<usize>) {
        self.0 = hire(lengths);
    }

    fn open<'a>(&'a mut self, cells: &'a mut [Self::Cell]) -> Option<(Search<'a>, &'a mut [u64])> {
        Some((self.0.as_mut()?.open(), cells.as_flattened_mut()))
    }
}

fn hire(lengths: &dyn Fn(&str) -> Option<usize>) -> Option<Box<Room>> {
    Room::new(lengths).map(Box::new)
}
