//! A table's search backward from its goal: Dijkstra's algorithm, and saturated cost partitioning.
//!
//! The compiler and the runtime keep their tables and queues differently: one for speed in an unoptimised macro, the other
//! in fixed memory. With everything inlined by force, the macro builds tables within about 7% of the time of a loop of its own.

/// The entries of a table, and the edges between them. A row is a set of edges, and those that lead into an entry are in
/// both of its rows.
pub trait Graph {
    /// The words in a row.
    fn row_words(&self) -> usize;
    /// Where the entry's two rows start. `None` if it is forbidden, so that no edge leads into it.
    fn rows(&self, entry: usize) -> Option<(usize, usize)>;
    /// The edges in both of two words.
    fn in_both(&self, low: usize, high: usize) -> u64;
    /// What the edge adds to an entry's number.
    fn shift(&self, edge: usize) -> isize;
}

/// The entries that a search has reached.
pub trait Frontier {
    /// Closes an open entry of least distance, and gives both.
    fn pop(&mut self) -> Option<(usize, u64)>;
    /// Opens `source`, if the way along `edge` to an entry at `distance` is its shortest so far.
    fn relax(&mut self, source: usize, edge: usize, distance: u64);
}

/// Gives `visit` each edge that leads into `entry`, and the entry that it comes from.
#[inline(always)]
fn each_arrival(graph: &impl Graph, entry: usize, mut visit: impl FnMut(usize, usize)) {
    let Some((low, high)) = graph.rows(entry) else { return };
    let (words, mut word) = (graph.row_words(), 0);
    while word < words {
        let mut edges = graph.in_both(low.wrapping_add(word), high.wrapping_add(word));
        while edges != 0 {
            let edge = word << 6 | edges.trailing_zeros() as usize;
            edges &= edges - 1;
            visit(edge, (entry as isize).wrapping_sub(graph.shift(edge)) as usize);
        }
        word += 1;
    }
}

/// Finds every distance, from a `frontier` in which the goal's entries are open.
#[inline(always)]
pub fn search(graph: &impl Graph, frontier: &mut impl Frontier) {
    while let Some((entry, distance)) = frontier.pop() {
        each_arrival(
            graph,
            entry,
            #[inline(always)]
            |edge, source| frontier.relax(source, edge, distance),
        );
    }
}

/// Tells `need` of each use of an edge, and of the cost that it needs there to keep these distances.
/// An entry at `u64::MAX` has no way to the goal.
#[inline(always)]
pub fn each_need(
    graph: &impl Graph,
    entries: usize,
    distance: impl Fn(usize) -> u64,
    mut need: impl FnMut(usize, u64),
) {
    let mut entry = 0;
    while entry < entries {
        let after = distance(entry);
        if after != u64::MAX {
            each_arrival(
                graph,
                entry,
                #[inline(always)]
                |edge, source| {
                    let before = distance(source);
                    #[expect(clippy::implicit_saturating_sub, reason = "that is a call in an unoptimised build")]
                    need(edge, if before > after { before - after } else { 0 });
                },
            );
        }
        entry += 1;
    }
}
