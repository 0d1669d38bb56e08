//! The project's own cases: a crafter who walks between benches and builds goods from other goods.
//!
//! One is of a game's size, and the others have ten times its actions, its facts or its search.

use crate::case::{Action, Case, Clause, Fact, Kind, Literal, Query};
use crate::problem::{Problem, passes};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

const PLACES: usize = 4;
const RAW_GOODS: usize = 4;
const QUERIES: usize = 32;

struct Scale {
    goods: usize,
    /// Recipes for each good.
    recipes: usize,
    /// Facts that recipes need and no action changes.
    tools: usize,
}

pub fn cases() -> Vec<Case> {
    vec![
        case("workshop", &Scale { goods: 12, recipes: 2, tools: 6 }),
        case("workshop_actions", &Scale { goods: 12, recipes: 23, tools: 6 }),
        case("workshop_facts", &Scale { goods: 12, recipes: 2, tools: 177 }),
        case("workshop_search", &Scale { goods: 16, recipes: 2, tools: 6 }),
    ]
}

fn case(name: &str, scale: &Scale) -> Case {
    let places = Kind::Enum { values: (0..PLACES).map(|place| format!("bench_{place}")).collect() };
    let booleans =
        (0..scale.goods).map(good).chain((0..scale.tools).map(tool)).map(|name| Fact { name, kind: Kind::Bool });
    let facts = [Fact { name: "at".to_owned(), kind: places }].into_iter().chain(booleans).collect();
    let walks = (0..PLACES).map(|place| Action {
        at: None,
        name: format!("walk_{place}"),
        cost: 2 + place as u32 % 3,
        pre: vec![at("!=", place)],
        eff: vec![at("=", place)],
    });
    let recipes = (0..scale.goods).flat_map(|made| (0..scale.recipes).map(move |number| recipe(made, number, scale)));
    let queries = (0..QUERIES).map(|number| query(number, scale)).collect();
    let mut case = Case {
        with_candidates: Vec::new(),
        name: name.to_owned(),
        facts,
        targets: Vec::new(),
        actions: walks.chain(recipes).collect(),
        queries,
        reference: None,
    };
    let problem = Problem::new(&case);
    for (number, query) in case.queries.iter_mut().enumerate() {
        query.optimal_cost = dijkstra(&problem, number);
    }
    case
}

/// Uses up two of the goods just below `made`. Later recipes are dearer; all but the first need tools.
fn recipe(made: usize, number: usize, scale: &Scale) -> Action {
    let mut random = Rng::with_seed((made * 1000 + number) as u64);
    let (place, cost) = (random.usize(..PLACES), random.u32(1..6) + if number == 0 { 3 } else { number as u32 });
    let used = if made < RAW_GOODS {
        vec![]
    } else {
        vec![made - random.usize(1..=2), random.usize(made.saturating_sub(8)..made - 2)]
    };
    let mut pre = vec![at("==", place), flag(good(made), "==", false)];
    let mut eff = vec![flag(good(made), "=", true)];
    for &input in &used {
        pre.push(flag(good(input), "==", true));
        eff.push(flag(good(input), "=", false));
    }
    if number > 0 {
        let tools = (0..scale.tools).filter(|each| each % scale.goods.min(scale.tools) == made % scale.tools);
        pre.extend(tools.map(|each| flag(tool(each), "==", true)));
    }
    Action { name: format!("make_{made}_{number}"), cost, pre, eff, at: None }
}

fn query(number: usize, scale: &Scale) -> Query {
    let mut random = Rng::with_seed(number as u64);
    let mut init = vec![("at".to_owned(), at("=", random.usize(..PLACES)).2)];
    init.extend(
        (0..scale.goods).map(|each| (good(each), Literal::Bool(each < scale.goods - 3 && random.u8(..6) == 0))),
    );
    // About a third of the recipes lack a tool, however many each needs.
    let odds = 3 * scale.tools.div_ceil(scale.goods);
    init.extend((0..scale.tools).map(|each| (tool(each), Literal::Bool(random.usize(..odds) != 0))));
    let goal = vec![flag(good(scale.goods - 1 - number % 3), "==", true), at("==", 0)];
    Query {
        init: init.into_iter().collect(),
        goal,
        optimal_cost: None,
        world: Default::default(),
        best_known_cost: None,
        reference: None,
    }
}

fn dijkstra(problem: &Problem, query: usize) -> Option<u32> {
    let (start, goal) = &problem.queries[query];
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, start.clone()))]), HashSet::new());
    while let Some(Reverse((cost, values))) = open.pop() {
        if passes(goal, &values) {
            return Some(cost);
        }
        if closed.insert(values.clone()) {
            let successors =
                problem.actions.iter().filter_map(|action| Some((cost + action.cost, action.apply(&values)?)));
            open.extend(successors.filter(|(_, next)| !closed.contains(next)).map(Reverse));
        }
    }
    None
}

fn good(number: usize) -> String {
    format!("good_{number}")
}

fn tool(number: usize) -> String {
    format!("tool_{number}")
}

fn at(operator: &str, place: usize) -> Clause {
    ("at".to_owned(), operator.to_owned(), Literal::Variant(format!("bench_{place}")))
}

fn flag(name: String, operator: &str, value: bool) -> Clause {
    (name, operator.to_owned(), Literal::Bool(value))
}
