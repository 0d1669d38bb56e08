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
    /// A row for each target, and a last one for the start. Without any, travel is free.
    pub travel: Vec<Vec<Option<u32>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub actions: Vec<usize>,
    pub cost: u32,
    pub goal: Option<usize>,
}

impl World {
    pub fn added_cost(&self, action: usize) -> Option<u32> {
        self.added.iter().find(|entry| entry.0 == action).map_or(Some(0), |entry| entry.1)
    }

    pub fn journey(&self, from: Option<usize>, to: usize) -> Option<u32> {
        from.map_or(self.travel.last(), |from| self.travel.get(from)).map_or(Some(0), |row| row[to])
    }
}
