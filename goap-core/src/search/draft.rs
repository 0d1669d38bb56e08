//! Plans that are being worked on, as runs of steps.

use super::nodes::Nodes;
use crate::SearchRoute;
use crate::memory::{Blank, List, records, room};
use crate::task::{Context, Task, fitted, position};

records! {
    /// Some steps in a row of one operator, at one of its candidates.
    #[derive(PartialEq, Eq)]
    pub struct Run {
        pub operator: u16,
        /// It stops at its greatest value, which is far more than any plan may have.
        pub steps: u16,
        pub slot: u8,
    }

    /// What a plan comes to.
    pub struct Score {
        pub cost: u32,
        pub steps: u32,
        /// The goal that it reaches; past the last if that is made up.
        pub goal: u32,
        pub route: SearchRoute,
        /// Whether there is such a plan at all.
        pub exists: bool,
        /// Whether there was room only for its beginning.
        pub is_cut: bool,
    }
}

room! {
    pub struct Draft in DraftRoom {
        values {
            pub score: Score,
        }
        lists {
            pub runs: [Run; Steps],
        }
    }
}

impl Run {
    fn goes_on_with(self, next: Self) -> bool {
        (self.operator, self.slot) == (next.operator, next.slot)
    }
}

/// Joins it to the last one if it can. The list has room, since a replay only drops steps.
pub fn append(runs: &mut List<'_, Run>, run: Run) {
    match runs.all_mut().last_mut() {
        _ if run.steps == 0 => {}
        Some(last) if last.goes_on_with(run) => last.steps = last.steps.saturating_add(run.steps),
        _ => _ = runs.push(run),
    }
}

impl Draft<'_> {
    pub fn cost(&self) -> Option<u32> {
        self.score.exists.then_some(self.score.cost)
    }

    pub fn assign(&mut self, other: &Draft<'_>) {
        *self.score = *other.score;
        self.runs.assign(other.runs.all());
    }

    /// Makes it the path to node `last`, which meets `goal`.
    pub fn trace(&mut self, task: &Task<'_>, nodes: &Nodes<'_>, last: u32, goal: u32, route: SearchRoute) {
        let backward = nodes.path_to(last).map(|index| {
            let (node, origin) = (nodes.get(index), position::origin(&[nodes.position(index)]));
            let sites = task.operators[node.operator].sites;
            let slot = if sites.is_empty() { 0 } else { origin.wrapping_sub(sites.start).wrapping_sub(1) };
            Run { operator: node.operator as u16, slot: slot as u8, steps: node.steps as u16 }
        });
        // Each run with the number of runs that come after it.
        let numbered = backward.scan((0u32, None), |(later, next): &mut (u32, Option<Run>), run| {
            *later = later.wrapping_add(next.replace(run).is_some_and(|next| !run.goes_on_with(next)).into());
            Some((*later, run))
        });
        let count = numbered.clone().last().map_or(0, |(later, _)| later.wrapping_add(1));
        self.runs.clear();
        (0..count.min(self.runs.room())).for_each(|_| _ = self.runs.push(Run::BLANK));
        for (later, run) in numbered {
            if let Some(kept) = self.runs.all_mut().get_mut(count.wrapping_sub(later).wrapping_sub(1) as usize) {
                *kept = Run { steps: kept.steps.saturating_add(run.steps), ..run };
            }
        }
        let (cost, steps) = (nodes.get(last).cost, nodes.depth(last));
        *self.score = Score { cost, steps, goal, route, exists: true, is_cut: count > self.runs.count() };
    }
}

/// Takes runs one after another, and keeps count.
pub struct Replay<'r, 't, 'c> {
    pub task: &'r Task<'t>,
    pub cx: &'r mut Context<'c>,
    pub state: &'r mut [u64],
    pub scratch: &'r mut [u64],
    pub cost: u64,
    pub steps: u32,
}

impl Replay<'_, '_, '_> {
    /// As much of `run` as applies. Where another of its action's alternatives does in its place, it names that.
    pub fn take(&mut self, run: Run) -> Run {
        let (own, operators) = (u32::from(run.operator), self.task.operators.all());
        let taken = self.take_as(own, run);
        let action = self.task.operators[own].action;
        let is_alternative = |&other: &u32| operators.get(other as usize).is_some_and(|other| other.action == action);
        let others =
            (0..own).rev().take_while(is_alternative).chain((own.wrapping_add(1)..u32::MAX).take_while(is_alternative));
        let mut tries = others.filter(|_| taken.steps == 0).map(|other| self.take_as(other, run));
        tries.find(|taken| taken.steps > 0).unwrap_or(taken)
    }

    fn take_as(&mut self, operator: u32, run: Run) -> Run {
        let states = [&mut *self.state, &mut *self.scratch];
        let (steps, cost) =
            self.task.repeat(&self.task.operators[operator], run.slot.into(), run.steps.into(), states, self.cx);
        (self.cost, self.steps) = (self.cost.saturating_add(cost), self.steps.saturating_add(steps));
        self.cx.spend(1);
        Run { operator: operator as u16, steps: steps as u16, ..run }
    }

    /// `like`, with the figures so far, if they are those of a plan.
    pub fn score(&self, like: &Score) -> Option<Score> {
        let goal = self.task.goal_met(self.state, self.cx).filter(|_| self.cost <= u32::MAX.into())?;
        Some(Score { cost: fitted(self.cost), steps: self.steps, goal, ..*like })
    }
}
