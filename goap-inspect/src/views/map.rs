//! The part of the map that a page has in sight, thinned to what it can usefully draw.

use super::catalog::Catalog;
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, MapTarget, Position};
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
struct Mark(AgentKey, Position, Option<usize>, bool, Option<String>, Option<Position>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map<'a> {
    /// Around everything, in sight or not.
    extent: Option<Area>,
    marks: Vec<Mark>,
    targets: Vec<&'a MapTarget>,
    /// How many agents and targets in sight are left out.
    left_out: usize,
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    agent: &'a AgentRecord,
    at: Position,
    passes: bool,
}

impl<'a> Map<'a> {
    /// Each of `agents` comes with whether it passes the filter. Those `singled_out` are always there, with names.
    pub fn new(
        agents: &[(&AgentRecord, bool)],
        targets: &'a [MapTarget],
        catalogs: &[&Catalog],
        sight: Option<Area>,
        singled_out: [Option<AgentKey>; 2],
    ) -> Self {
        let present = agents.iter().filter(|(agent, _)| !agent.is_gone);
        let placed = present.filter_map(|&(agent, passes)| Some(Placed { agent, at: agent.position?, passes }));
        let positions = placed.clone().map(|each| each.at).chain(targets.iter().filter_map(|target| target.position));
        let extent = positions.map(Area::at).reduce(Area::join);

        let is_seen = |at| sight.is_none_or(|sight| sight.contains(at));
        let is_singled_out = |each: &Placed<'_>| singled_out.contains(&Some(each.agent.key));
        let (mut shown, others): (Vec<_>, Vec<_>) = placed.partition(is_singled_out);
        let (passing, failing): (Vec<_>, Vec<_>) =
            others.into_iter().filter(|each| is_seen(each.at)).partition(|each| each.passes);
        let agents_in_sight = shown.len() + passing.len() + failing.len();
        // The agents that the filter has found must not be the ones to be thinned out.
        shown.extend(thin(&passing, MOST_MARKS - shown.len()));
        shown.extend(thin(&failing, MOST_MARKS - shown.len()));
        let mark = |each: &Placed<'_>| {
            let Placed { agent, at, passes } = *each;
            let is_named = agents_in_sight <= MOST_NAMED || is_singled_out(each);
            let name = is_named.then(|| agent.label(catalogs[agent.key.domain].name));
            Mark(agent.key, at, agent.snapshot.goal(), passes, name, agent.destination.filter(|_| is_named))
        };
        // They are painted in order, so the most wanted go last.
        let marks: Vec<_> = shown.iter().rev().map(mark).collect();

        let mut targets: Vec<_> = targets.iter().filter(|target| target.position.is_some_and(is_seen)).collect();
        let in_sight = agents_in_sight + targets.len();
        if targets.len() > MOST_TARGETS {
            targets.clear();
        }
        Self { extent, left_out: in_sight - marks.len() - targets.len(), marks, targets }
    }
}

/// At most `room` of `all`, evenly spread.
fn thin<T: Copy>(all: &[T], room: usize) -> impl Iterator<Item = T> {
    let kept = all.len().min(room);
    (0..kept).map(move |index| all[(index as u64 * all.len() as u64 / kept as u64) as usize])
}
