//! Rooms on the heap, for a domain whose [`Shape`](super::Shape) is known only at run time.

use super::Blank;
use alloc::vec::Vec;

/// Gives each length of a `Shape` by its name there.
pub type Lengths<'a> = &'a dyn Fn(&str) -> Option<usize>;

pub type Rows<T> = Vec<T>;

pub trait HiredRoom: Clone + Send + Sync + 'static {
    type View<'a>;

    /// `None` if a length is unknown, or there is no memory for it.
    fn new(lengths: Lengths<'_>) -> Option<Self>;

    fn open(&mut self) -> Self::View<'_>;
}

/// A view that has such a room.
pub trait Tenant {
    type Room: HiredRoom;
}

/// So many blank rows.
pub fn rows<T: Blank>(count: usize) -> Option<Rows<T>> {
    let mut rows = Vec::new();
    rows.try_reserve_exact(count).ok()?;
    rows.resize(count, T::BLANK);
    Some(rows)
}
