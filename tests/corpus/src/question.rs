//! Queries and plans in plain numbers.

use super::State;

/// Actions, goals and facts go by their places in `ALL`.
#[derive(Clone, Debug)]
pub struct Question {
    pub start: State,
    pub aim: Aim,
    pub banned: Vec<usize>,
    pub world: Option<World>,
}

#[derive(Clone, Debug)]
pub enum Aim {
    Goal(usize),
    CheapestOf(Vec<usize>),
    Conditions(Vec<(usize, Relation, i64)>),
}

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Equals,
    Differs,
    AtLeast,
    AtMost,
}

/// What the hooks say. `None` is a veto.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// Actions that are not listed cost nothing more.
    pub added: Vec<(usize, Option<u32>)>,
    /// A row for each site, target by target, and a last one for the start. Without any, travel is free.
    /// The row of a candidate that is not offered is empty.
    pub travel: Vec<Vec<Option<u32>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Each is its action's number, and for each slot before its own, the number of actions more.
    pub actions: Vec<usize>,
    pub cost: u32,
    pub goal: Option<usize>,
}

impl World {
    pub fn added_cost(&self, action: usize) -> Option<u32> {
        self.added.iter().find(|entry| entry.0 == action).map_or(Some(0), |entry| entry.1)
    }

    /// The number of a site in a domain of so many `targets`.
    pub fn site(&self, targets: usize, target: usize, slot: usize) -> usize {
        target * (self.travel.len().saturating_sub(1) / targets).max(1) + slot
    }

    pub fn offered(&self, targets: usize, target: usize) -> usize {
        let rows = self.travel.get(self.site(targets, target, 0)..self.site(targets, target + 1, 0));
        rows.map_or(1, |rows| rows.iter().take_while(|row| !row.is_empty()).count())
    }

    pub fn journey(&self, from: Option<usize>, to: usize) -> Option<u32> {
        from.map_or(self.travel.last(), |from| self.travel.get(from)).map_or(Some(0), |row| row[to])
    }
}
