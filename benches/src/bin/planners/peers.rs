//! The crates planning and dogoap, given the same problems.

use crate::contender::{BASELINE, Contender, Outcome};
use crate::packed::{self, Packed};
use crate::pruning::prune;
use crate::timing::Row;
use dogoap::prelude::{Compare, Datum, Effect, LocalState, Mutator};
use goap_cases::case::{Case, Fact, Kind};
use goap_cases::problem::{Change, Demand, Problem, Rule, Test};
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::time::Instant;

pub fn all(case: &Case, problem: &Problem) -> Vec<(&'static str, Box<dyn Contender>)> {
    let planning =
        Packed::all(problem, false).map(|all| ("planning", Box::new(Planning::new(all)) as Box<dyn Contender>));
    planning.into_iter().chain([("dogoap", Box::new(Dogoap::new(case, problem)) as Box<dyn Contender>)]).collect()
}

/// It gets the baseline's packed states, and keeps its default estimate of zero.
struct Planning {
    actions: Vec<Numbered>,
    queries: Vec<(u64, packed::Condition<u64>)>,
}

/// Compared and hashed by its number alone, since the crate does both for every node.
#[derive(Clone)]
struct Numbered(usize, packed::Action<u64>);

impl PartialEq for Numbered {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Numbered {}

impl Hash for Numbered {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl planning::Action<u64> for Numbered {
    fn is_applicable(&self, state: &u64) -> bool {
        self.1.requires.holds(*state)
    }

    fn apply_mut(&self, state: &mut u64) {
        *state = self.1.apply(*state);
    }

    fn cost(&self, _: &u64) -> i32 {
        self.1.cost as i32
    }
}

impl planning::Goal<u64> for packed::Condition<u64> {
    fn is_satisfied(&self, state: &u64) -> bool {
        self.holds(*state)
    }
}

impl Planning {
    fn new(all: Vec<Packed<u64>>) -> Self {
        let actions = all[0].actions.iter().cloned().enumerate().map(|(number, action)| Numbered(number, action));
        Self { actions: actions.collect(), queries: all.into_iter().map(|query| (query.start, query.goal)).collect() }
    }
}

impl Contender for Planning {
    fn solve(&mut self, query: usize) -> Outcome {
        let (start, goal) = &self.queries[query];
        Outcome { cost: Ok(planning::plan(start, &self.actions, goal).map(|(_, cost)| cost as u32)), expansions: None }
    }
}

struct Dogoap {
    actions: Vec<dogoap::prelude::Action>,
    queries: Vec<(LocalState, dogoap::prelude::Goal)>,
}

impl Dogoap {
    fn new(case: &Case, problem: &Problem) -> Self {
        let name = |fact: usize| case.facts[fact].name.clone();
        let datum = |fact: usize, value: i32| match case.facts[fact].kind {
            Kind::Bool => Datum::Bool(value != 0),
            Kind::Enum { .. } => Datum::Enum(value as usize),
            Kind::Int { .. } => Datum::I64(value.into()),
        };
        let comparisons = |&(fact, demand): &Test| -> Vec<(String, Compare)> {
            let range = &problem.ranges[fact];
            let compares = match demand {
                Demand::Not(value) => vec![Compare::NotEquals(datum(fact, value))],
                Demand::Between(low, high) if low == high => vec![Compare::Equals(datum(fact, low))],
                Demand::Between(low, high) => {
                    let at_least = (low > *range.start()).then(|| Compare::GreaterThanEquals(datum(fact, low)));
                    at_least
                        .into_iter()
                        .chain((high < *range.end()).then(|| Compare::LessThanEquals(datum(fact, high))))
                        .collect()
                }
            };
            compares.into_iter().map(|compare| (name(fact), compare)).collect()
        };
        let actions = problem.actions.iter().enumerate().map(|(number, rule)| {
            let key = format!("action {number}");
            let mutators = rule.changes.iter().map(|&(fact, change)| match change {
                Change::Set(value) => Mutator::Set(name(fact), datum(fact, value)),
                Change::Add(amount) => Mutator::Increment(name(fact), datum(fact, amount)),
            });
            let effect = Effect { mutators: mutators.collect(), cost: rule.cost as usize, ..Effect::new(&key) };
            let preconditions = rule.tests.iter().flat_map(comparisons).collect();
            dogoap::prelude::Action { key, preconditions, effects: vec![effect] }
        });
        let queries = problem.queries.iter().map(|(start, goal)| {
            let data = start.iter().enumerate().map(|(fact, &value)| (name(fact), datum(fact, value))).collect();
            (LocalState { data }, dogoap::prelude::Goal { requirements: goal.iter().flat_map(comparisons).collect() })
        });
        Self { actions: actions.collect(), queries: queries.collect() }
    }
}

impl Contender for Dogoap {
    fn solve(&mut self, query: usize) -> Outcome {
        let (start, goal) = &self.queries[query];
        let plan = dogoap::prelude::make_plan(start, &self.actions, goal);
        Outcome { cost: Ok(plan.map(|(_, cost)| cost as u32)), expansions: None }
    }
}

/// dogoap cannot be stopped, and would take minutes over a query that takes the baseline longer than this.
const QUICK_BASELINE: f64 = 0.5e-3;

/// Prints how dogoap does on a world case's smaller queries. It gets the baseline's pruning, a fact for
/// where the agent is, and an action for each journey.
pub fn dogoap_in_the_world(row: &Row) {
    let (Some(baseline), problem) = (row.of(BASELINE), Problem::new(&row.case)) else { return };
    let mut case = row.case.clone();
    case.facts.push(Fact { name: "whereabouts".to_owned(), kind: Kind::Enum { values: Vec::new() } });
    let (mut asked, mut right, mut ours, mut theirs) = (0, 0, 0.0, 0.0);
    for query in (0..case.queries.len()).filter(|&query| baseline.times[query] < QUICK_BASELINE) {
        let mut peer = Dogoap::new(&case, &with_journeys(&problem, query));
        let started = Instant::now();
        right += usize::from(peer.solve(0).cost == Ok(case.queries[query].optimal_cost));
        (asked, ours, theirs) =
            (asked + 1, ours + row.results[0].times[query], theirs + started.elapsed().as_secs_f64());
    }
    println!("dogoap on {asked} queries of {}: {right} right, in {:.0} times our time", case.name, theirs / ours);
}

fn with_journeys(problem: &Problem, query: usize) -> Problem {
    let (world, at) = (&problem.worlds[query], problem.ranges.len());
    let is_at = |place: usize| (at, Demand::Between(place as i32, place as i32));
    let work = prune(problem, query).into_iter().map(|(action, caps)| {
        let rule = &problem.actions[action];
        let tests = rule.tests.iter().copied().chain(caps).chain(rule.target.map(is_at)).collect();
        Rule { cost: rule.cost + world.added[action], target: rule.target, tests, changes: rule.changes.clone() }
    });
    let mut actions: Vec<_> = work.collect();
    let places: BTreeSet<_> = actions.iter().filter_map(|rule| rule.target).collect();
    for (from, &to) in [0].into_iter().chain(places.clone()).flat_map(|from| places.iter().map(move |to| (from, to))) {
        let changes = vec![(at, Change::Set(to as i32))];
        actions.push(Rule { cost: world.travel(from, to), target: None, tests: vec![is_at(from)], changes });
    }
    let (start, goal) = &problem.queries[query];
    Problem {
        ranges: problem.ranges.iter().cloned().chain([0..=world.positions.len() as i32]).collect(),
        actions,
        queries: vec![([&start[..], &[0]].concat(), goal.clone())],
        worlds: Vec::new(),
    }
}
