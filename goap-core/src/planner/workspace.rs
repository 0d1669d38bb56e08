//! The memory that a planner has beside its nodes, and the form that those take.

use super::pool::Node;
use crate::__private::{Bits, Word};
use crate::memory::{Blank, Length, Shape};
use crate::search::{Search, SearchRoom, node_words};

/// A quick try has this many nodes, on the stack.
pub const QUICK_NODES: usize = 4 * super::budget::QUICK_EXPANSIONS as usize;

/// Their words in a wide domain, whose tasks are mostly far narrower than it is.
const MOST_QUICK_WORDS: usize = 8192;

/// How many whole nodes a quick try has room for, in a domain whose state has so many words.
pub const fn scratch_nodes(state_words: usize) -> usize {
    let fitting = MOST_QUICK_WORDS / node_words(state_words);
    if fitting < QUICK_NODES { fitting } else { QUICK_NODES }
}

/// A domain's [`Lodging`], or `()` if it makes no tasks.
pub trait Workspace<B: Bits>: Clone + Send + Sync + 'static {
    /// All zero bytes.
    const EMPTY: Self;
    /// Whether the domain makes tasks. A loaded one may.
    const EXISTS: bool;
    /// The room for one node.
    type Cell: Copy + Send + Sync + 'static;
    /// An unused one.
    const NO_CELL: Self::Cell;
    /// The cells of a quick try.
    type Scratch: AsMut<[Self::Cell]>;
    /// Unused ones.
    const NO_SCRATCH: Self::Scratch;

    /// The node that a search on the tables has put in `cell`.
    fn read(cell: &Self::Cell) -> Node<B>;
    /// The cell that holds `node`.
    fn write(node: Node<B>) -> Self::Cell;
    /// Sizes it for a loaded domain, which gives each length of a [`Shape`] by its name there.
    fn fit(&mut self, _lengths: &dyn Fn(&str) -> Option<usize>) {}

    /// The search over tasks, and the words of `cells` for its nodes.
    fn open<'a>(&'a mut self, cells: &'a mut [Self::Cell]) -> Option<(Search<'a>, &'a mut [u64])>;
}

impl<B: Bits> Workspace<B> for () {
    const EMPTY: Self = ();
    const EXISTS: bool = false;
    type Cell = Node<B>;
    const NO_CELL: Node<B> = Node::UNUSED;
    type Scratch = [Node<B>; QUICK_NODES];
    const NO_SCRATCH: Self::Scratch = [Node::UNUSED; QUICK_NODES];

    #[inline(always)]
    fn read(cell: &Node<B>) -> Node<B> {
        *cell
    }

    #[inline(always)]
    fn write(node: Node<B>) -> Node<B> {
        node
    }

    fn open<'a>(&'a mut self, _: &'a mut [Node<B>]) -> Option<(Search<'a>, &'a mut [u64])> {
        None
    }
}

/// The working memory for the largest task of a domain.
#[derive(Clone, Copy)]
pub struct Room<S: Shape>(SearchRoom<S>);

impl<S: Shape> Room<S> {
    /// All zero bytes.
    pub const EMPTY: Self = Self(Blank::BLANK);
}

/// A type of the domain's own that holds its [`Room`]. The standard library copies a slice without passing each element
/// through the stack only if their type has no parameters.
pub trait Lodging: Copy + Send + Sync + 'static {
    /// The room's.
    type Shape: Shape;
    /// With [`Room::EMPTY`].
    const VACANT: Self;

    /// The room.
    fn room(&mut self) -> &mut Room<Self::Shape>;
}

type Words<S> = <<S as Shape>::NodeWords as Length>::Of<u64>;

impl<B: Bits, S: Shape, L: Lodging<Shape = S>> Workspace<B> for L {
    const EMPTY: Self = L::VACANT;
    const EXISTS: bool = true;
    type Cell = Words<S>;
    const NO_CELL: Self::Cell = Blank::BLANK;
    type Scratch = <S::ScratchNodes as Length>::Of<Words<S>>;
    const NO_SCRATCH: Self::Scratch = Blank::BLANK;

    #[inline(always)]
    fn read(cell: &Self::Cell) -> Node<B> {
        node_in(cell.as_ref())
    }

    #[inline(always)]
    fn write(node: Node<B>) -> Self::Cell {
        cell_of(node)
    }

    fn open<'a>(&'a mut self, cells: &'a mut [Self::Cell]) -> Option<(Search<'a>, &'a mut [u64])> {
        Some((self.room().0.open(), S::NodeWords::flatten(cells)))
    }
}

#[inline(always)]
pub(super) fn node_in<B: Bits>(cell: &[u64]) -> Node<B> {
    let mut state = B::ZERO;
    let [cost, parent, next, words @ ..] = cell else { return Node::UNUSED };
    state.words_mut().iter_mut().zip(words).for_each(|(word, &wide)| *word = Word::from_u64(wide));
    Node::from_parts(state, [*cost as u32, *parent as u32, *next as u32])
}

#[inline(always)]
pub(super) fn cell_of<B: Bits, Cell: Blank + AsMut<[u64]>>(node: Node<B>) -> Cell {
    let (mut cell, (state, parts)) = (Cell::BLANK, node.into_parts());
    if let [cost, parent, next, words @ ..] = cell.as_mut() {
        [*cost, *parent, *next] = parts.map(u64::from);
        words.iter_mut().zip(state.words()).for_each(|(wide, word)| *wide = word.to_u64());
    }
    cell
}
