//! What a careful engineer does by hand for one game: drop the actions that cannot help, and stop
//! making a thing once there is all that the goal could use up. It is done before the clock starts.

use goap_cases::problem::{Change, Demand, Problem, Rule, Test};
use std::collections::BTreeSet;

/// A fact, and whether it is wanted higher or lower. An enum is wanted both ways.
type Pull = (usize, bool);

/// The actions for one query, each with its position in the problem and any tests that it gains.
pub fn prune(problem: &Problem, query: usize) -> Vec<(usize, Vec<Test>)> {
    let (start, goal) = &problem.queries[query];
    let helpful = helpful_actions(problem, start, goal);
    let has_travel = problem.actions.iter().any(|rule| rule.target.is_some());
    let rules: Vec<_> = helpful.iter().map(|&action| &problem.actions[action]).collect();
    let enough =
        |fact| if has_travel { most_used(goal, &rules, fact, 0) } else { Some(most_at_once(goal, &rules, fact)) };
    let capped = |rule: &Rule| match *products(rule).collect::<Vec<_>>() {
        [(fact, Change::Set(1))] if problem.ranges[fact] == (0..=1) => Some((fact, Demand::Between(0, 0))),
        [(fact, Change::Add(_))] => enough(fact).map(|enough| (fact, Demand::Between(0, enough - 1))),
        _ => None,
    };
    let pruned = helpful.iter().map(|&action| (action, Vec::from_iter(capped(&problem.actions[action]))));
    pruned.filter(|(_, caps)| !matches!(caps[..], [(_, Demand::Between(_, ..0))])).collect()
}

fn helpful_actions(problem: &Problem, start: &[i32], goal: &[Test]) -> BTreeSet<usize> {
    let pulls = |&(fact, demand): &Test| {
        let range = &problem.ranges[fact];
        let (up, down) = match demand {
            Demand::Between(low, high) => (low > *range.start(), high < *range.end()),
            Demand::Not(_) => (true, true),
        };
        [(fact, true), (fact, false)].into_iter().filter(move |&(_, is_up)| if is_up { up } else { down })
    };
    let moves = |&(fact, change): &(usize, Change), (wanted, is_up): Pull| {
        let range = &problem.ranges[fact];
        fact == wanted
            && match change {
                Change::Add(amount) => (amount > 0) == is_up,
                Change::Set(value) => value != if is_up { *range.start() } else { *range.end() },
            }
    };
    // A tool that is at hand, and that nothing takes away, is not made again.
    let is_settled = |(fact, is_up): Pull| {
        let (range, mut changes) = (&problem.ranges[fact], problem.actions.iter().flat_map(|rule| &rule.changes));
        start[fact] == if is_up { *range.end() } else { *range.start() }
            && !changes.any(|change| moves(change, (fact, !is_up)))
    };
    let mut pending: Vec<Pull> = goal.iter().flat_map(pulls).collect();
    let (mut seen, mut helpful) = (BTreeSet::new(), BTreeSet::new());
    while let Some(pull) = pending.pop() {
        if !seen.insert(pull) || is_settled(pull) {
            continue;
        }
        for (action, rule) in problem.actions.iter().enumerate() {
            if rule.changes.iter().any(|change| moves(change, pull)) {
                helpful.insert(action);
                // Room for what it is run to make is no reason to get rid of that.
                pending.extend(rule.tests.iter().flat_map(pulls).filter(|&other| other != (pull.0, !pull.1)));
            }
        }
    }
    helpful
}

fn products(rule: &Rule) -> impl Iterator<Item = (usize, Change)> {
    rule.changes.iter().copied().filter(|&(_, change)| !matches!(change, Change::Add(..0)))
}

fn least_required(tests: &[Test], fact: usize) -> i32 {
    let low = |&(tested, demand): &Test| match demand {
        Demand::Between(low, _) if tested == fact => low,
        _ => 0,
    };
    tests.iter().map(low).max().unwrap_or(0)
}

/// Without travel, a thing can be made just before it is used.
fn most_at_once(goal: &[Test], rules: &[&Rule], fact: usize) -> i32 {
    rules.iter().map(|rule| least_required(&rule.tests, fact)).fold(least_required(goal, fact), i32::max)
}

/// `None` where the recipes form a cycle.
fn most_used(goal: &[Test], rules: &[&Rule], fact: usize, depth: usize) -> Option<i32> {
    let mut used = least_required(goal, fact);
    for rule in rules {
        let taken = rule.changes.iter().find_map(|&(changed, change)| match change {
            Change::Add(amount @ ..0) if changed == fact => Some(-amount),
            _ => None,
        });
        let Some(taken) = taken else { continue };
        let runs = products(rule).map(|product| match product {
            (_, Change::Set(_)) => Some(1),
            _ if depth > rules.len() => None,
            (product, Change::Add(made)) => Some((most_used(goal, rules, product, depth + 1)? + made - 1) / made),
        });
        used += taken * runs.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    }
    Some(used)
}
