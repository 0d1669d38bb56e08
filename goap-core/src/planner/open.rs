//! What a search asks of an open list.

use super::estimate::Bound;
use super::order::Order;
use super::pool::{Node, Place, Pool};
use crate::__private::Bits;

/// A path to a place that is new, or better than the one known.
pub struct Arrival<B> {
    pub node: Node<B>,
    pub bound: Bound,
    /// Its depth, where the order counts that.
    pub steps: u32,
    /// The place's slot in the index, and the node in it: [`ROOT`](super::pool::ROOT) if none.
    pub slot: usize,
    pub known: u32,
}

/// The nodes that wait to be expanded. A new one holds the root alone.
pub trait OpenList<B: Bits> {
    /// Whether a node can be expanded again, as it must be if the bounds are not consistent.
    const REOPENS: bool;

    /// Takes out a node with the least key. A list that does not keep the nodes' bounds asks `bound_of`.
    fn pop(&mut self, pool: &mut Pool<'_, B>, order: Order, bound_of: impl FnMut(Place<B>) -> u32) -> Option<u32>;

    /// `None` if the nodes have run out.
    fn push(&mut self, pool: &mut Pool<'_, B>, order: Order, arrival: Arrival<B>) -> Option<()>;

    /// The bound with which a node was queued, if the list keeps that.
    fn kept_bound(_node: &Node<B>, _order: Order) -> Option<Bound> {
        None
    }

    /// Keeps a better bound for a node that was just taken out, and queues it again if it `waits`.
    fn revise(&mut self, _pool: &mut Pool<'_, B>, _order: Order, _index: u32, _bound: u32, _waits: bool) {}
}
