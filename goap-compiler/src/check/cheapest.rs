//! All the cheapest plans of a check at once, so that no claim depends on how ties break.

use super::search::{StateSpace, Transition};
use crate::work::{Spent, Work};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Ground actions, in order.
pub type Plan = Vec<usize>;

pub struct Cheapest<'a> {
    pub cost: u64,
    space: StateSpace<'a>,
    /// For each state on a cheapest plan, the steps that stay on one. A goal state has none.
    steps: BTreeMap<usize, Vec<Transition>>,
}

/// A plan so far, reduced to what decides whether it will turn out to have a needless step.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Prefix {
    state: usize,
    cost: u64,
    has_wanted: bool,
    /// The state and cost that the plan would be at without one of its steps, for each step.
    shortcuts: BTreeSet<(usize, u64)>,
    /// The states passed since the cost last rose. To come back to one is to go round in a circle.
    passed: BTreeSet<usize>,
}

impl<'a> Cheapest<'a> {
    /// Dijkstra's algorithm, run until every state that is no dearer than the goal is settled.
    pub fn find(mut space: StateSpace<'a>, work: &mut Work) -> Result<Option<Self>, Spent> {
        let mut costs = vec![0];
        let mut queue = BTreeMap::from([(0, vec![0])]);
        let (mut arrivals, mut goals) = (Vec::new(), Vec::new());
        while let Some((cost, mut level)) = queue.pop_first() {
            while let Some(state) = level.pop() {
                if costs[state] < cost {
                    continue;
                }
                work.spend(space.visit_weight)?;
                space.load(state);
                if space.at_goal() {
                    goals.push(state);
                    continue;
                }
                let steps = space.steps(work)?;
                costs.resize(space.len(), u64::MAX);
                for step in steps {
                    let total = cost + step.cost;
                    if total <= costs[step.to] {
                        arrivals.push((state, step));
                    }
                    if total < costs[step.to] {
                        costs[step.to] = total;
                        if total == cost { &mut level } else { queue.entry(total).or_default() }.push(step.to);
                    }
                }
            }
            if !goals.is_empty() {
                arrivals.retain(|(from, step)| costs[step.to] <= cost && costs[*from] + step.cost == costs[step.to]);
                return Ok(Some(Self { cost, steps: leading_to(goals, &arrivals, space.len()), space }));
            }
        }
        Ok(None)
    }

    /// The shortest of the cheapest plans that have none of the `shunned` actions.
    pub fn without(&self, shunned: &[usize]) -> Option<Plan> {
        let mut parents = BTreeMap::from([(0, None)]);
        let mut queue = VecDeque::from([0]);
        while let Some(state) = queue.pop_front() {
            if self.steps[&state].is_empty() {
                return Some(trace(parents[&state], |parent| parents[&parent]));
            }
            for step in &self.steps[&state] {
                let action = self.space.action(step.choice);
                if shunned.binary_search(&action).is_err() && !parents.contains_key(&step.to) {
                    parents.insert(step.to, Some((state, action)));
                    queue.push_back(step.to);
                }
            }
        }
        None
    }

    /// A cheapest plan that has one of the `wanted` actions, and no step that could be dropped.
    pub fn with(&mut self, wanted: &[usize], work: &mut Work) -> Result<Option<Plan>, Spent> {
        let is_wanted =
            |space: &StateSpace, step: &Transition| wanted.binary_search(&space.action(step.choice)).is_ok();
        if !self.steps.values().flatten().any(|step| is_wanted(&self.space, step)) {
            return Ok(None);
        }
        // Depth first, since most often the first plan with such an action has nothing to spare.
        let (mut stack, mut seen) = (vec![(Prefix::default(), None)], BTreeSet::new());
        let (mut links, hopeful) = (Vec::new(), self.before(wanted));
        while let Some((prefix, link)) = stack.pop() {
            let steps = self.steps[&prefix.state].clone();
            if steps.is_empty() && prefix.has_wanted && !self.has_shortcut(&prefix) {
                return Ok(Some(trace(link, |parent| links[parent])));
            }
            links.push(link);
            for step in steps.into_iter().rev() {
                let has_wanted = prefix.has_wanted || is_wanted(&self.space, &step);
                if has_wanted || hopeful.contains(&step.to) {
                    work.spend((prefix.shortcuts.len() + prefix.passed.len() + 4) * (self.space.visit_weight + 64))?;
                    let next = self.extend(&prefix, step, has_wanted).filter(|next| seen.insert(next.clone()));
                    stack.extend(next.map(|next| (next, Some((links.len() - 1, self.space.action(step.choice))))));
                }
            }
        }
        Ok(None)
    }

    /// The states from which a cheapest plan can still take one of the actions.
    fn before(&self, actions: &[usize]) -> BTreeSet<usize> {
        let arrivals: Vec<_> =
            self.steps.iter().flat_map(|(from, steps)| steps.iter().map(|step| (*from, *step))).collect();
        let takes = arrivals.iter().filter(|(_, step)| actions.binary_search(&self.space.action(step.choice)).is_ok());
        leading_to(takes.map(|(from, _)| *from).collect(), &arrivals, self.space.len()).into_keys().collect()
    }

    /// Gives nothing where the longer plan is sure to have a needless step.
    fn extend(&mut self, prefix: &Prefix, step: Transition, has_wanted: bool) -> Option<Prefix> {
        let cost = prefix.cost + step.cost;
        let mut shortcuts = BTreeSet::from([(prefix.state, prefix.cost)]);
        for &(state, so_far) in &prefix.shortcuts {
            // A step that only the dropped one made possible goes with it.
            self.space.load(state);
            shortcuts
                .insert(self.space.step(step.choice).map_or((state, so_far), |taken| (taken.to, so_far + taken.cost)));
        }
        let passed =
            prefix.passed.iter().copied().chain([prefix.state]).filter(|_| step.cost == 0).collect::<BTreeSet<_>>();
        let is_needless = passed.contains(&step.to) || shortcuts.contains(&(step.to, cost));
        (!is_needless).then_some(Prefix { state: step.to, cost, has_wanted, shortcuts, passed })
    }

    fn has_shortcut(&mut self, plan: &Prefix) -> bool {
        plan.shortcuts.iter().any(|&(state, cost)| {
            self.space.load(state);
            cost <= plan.cost && self.space.at_goal()
        })
    }
}

/// The states from which `arrivals` lead to one of the `ends`, with their steps that do.
fn leading_to(
    mut ends: Vec<usize>,
    arrivals: &[(usize, Transition)],
    states: usize,
) -> BTreeMap<usize, Vec<Transition>> {
    // For each state, a linked list of the arrivals at it.
    let (mut latest, mut earlier) = (vec![None; states], Vec::with_capacity(arrivals.len()));
    for (position, (_, step)) in arrivals.iter().enumerate() {
        earlier.push(latest[step.to].replace(position));
    }
    let mut steps: BTreeMap<_, Vec<Transition>> = ends.iter().map(|&end| (end, Vec::new())).collect();
    while let Some(state) = ends.pop() {
        for position in std::iter::successors(latest[state].take(), |&position| earlier[position]) {
            let (from, step) = arrivals[position];
            steps.entry(from).or_default().push(step);
            ends.push(from);
        }
    }
    steps.values_mut().for_each(|steps| steps.sort_by_key(|step| step.choice));
    steps
}

/// Follows links of a parent and an action back to the start.
fn trace(last: Option<(usize, usize)>, link: impl Fn(usize) -> Option<(usize, usize)>) -> Plan {
    let mut plan: Plan = std::iter::successors(last, |&(parent, _)| link(parent)).map(|(_, action)| action).collect();
    plan.reverse();
    plan
}
