//! The part of the map that a page has in sight, thinned to what it can usefully draw.

use crate::catalog::Catalog;
use crate::scene::{Key, Position, Row, Target};
use serde::{Deserialize, Serialize};

const MOST_MARKS: usize = 20_000;
const MOST_TARGETS: usize = 3_000;

/// With more agents than this in sight, there is no room for names and routes.
const MOST_NAMED: usize = 60;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Area {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Area {
    fn at([x, y]: Position) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    fn join(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    fn contains(self, [x, y]: Position) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }
}

/// An agent: where it is, its goal, whether it passes the filter, and its name and destination.
#[derive(Serialize)]
struct Mark(Key, Position, Option<usize>, bool, Option<String>, Option<Position>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map<'a> {
    /// Around everything, in sight or not.
    extent: Option<Area>,
    marks: Vec<Mark>,
    targets: Vec<&'a Target>,
    /// How many agents and targets in sight are left out.
    left_out: usize,
}

impl<'a> Map<'a> {
    /// Each of `agents` comes with whether it passes the filter.
    pub fn new(
        agents: &[(&Row, bool)],
        targets: &'a [Target],
        catalogs: &[&Catalog],
        sight: Option<Area>,
        chosen: Option<Key>,
    ) -> Self {
        let placed = || {
            agents
                .iter()
                .filter(|(row, _)| !row.is_gone)
                .filter_map(|&(row, passes)| Some((row, row.position?, passes)))
        };
        let positions = placed().map(|(_, at, _)| at).chain(targets.iter().filter_map(|target| target.position));
        let is_seen = |at| sight.is_none_or(|sight| sight.contains(at));
        let seen: Vec<_> = placed().filter(|&(_, at, _)| is_seen(at)).collect();
        let stride = seen.len().div_ceil(MOST_MARKS);
        let mark = |(index, &(row, at, passes)): (usize, &(&Row, Position, bool))| {
            let is_named = seen.len() <= MOST_NAMED || Some(row.key) == chosen;
            let (name, destination) =
                (is_named.then(|| row.label(catalogs[row.key.domain])), row.destination.filter(|_| is_named));
            (is_named || index % stride == 0).then(|| Mark(row.key, at, row.mind.goal(), passes, name, destination))
        };
        let marks: Vec<_> = seen.iter().enumerate().filter_map(mark).collect();
        let mut targets: Vec<_> = targets.iter().filter(|target| target.position.is_some_and(is_seen)).collect();
        let in_sight = seen.len() + targets.len();
        if targets.len() > MOST_TARGETS {
            targets.clear();
        }
        Self {
            extent: positions.map(Area::at).reduce(Area::join),
            left_out: in_sight - marks.len() - targets.len(),
            marks,
            targets,
        }
    }
}
