//! One face for the planners of all the compiled cases.

use crate::case::{CANDIDATES, Case, Clause, Literal};
use crate::problem::{Problem, Surcharges, distance};
use fastrand::Rng;
use goap_core::__private::Mechanism;
use goap_core::{AnyPlanner, Condition, Domain, Hooks, Named, Plan, PlanError, Query, Site, Storage, Tuning, Value};
use std::hint::black_box;

/// How the queries of a case are put.
#[derive(Clone, Copy)]
pub struct Setup {
    /// The planner's size.
    pub nodes: usize,
    /// Whether they go through `solve_with`, with what the case says of the world, rather than `plan`.
    pub has_hooks: bool,
    /// Whether even the declared goals are given as conditions.
    pub makes_up_goals: bool,
    /// What every distance is multiplied by.
    pub distance_scale: u32,
    /// The effort of each query.
    pub effort: Option<u32>,
    /// The limit of each query.
    pub limit: u32,
    /// A mechanism of the search that is switched off.
    pub without: Option<Mechanism>,
}

impl Setup {
    /// Through `plan`, with room to spare.
    pub const PLAIN: Self = Self {
        nodes: 1 << 20,
        has_hooks: false,
        makes_up_goals: false,
        distance_scale: 1,
        effort: None,
        limit: u32::MAX,
        without: None,
    };
    /// As an agent would.
    pub const WORLD: Self = Self { nodes: 1 << 16, has_hooks: true, ..Self::PLAIN };
    /// As an agent would, if every goal were an order.
    pub const MADE_UP: Self = Self { makes_up_goals: true, ..Self::WORLD };
    /// As an agent would that has little time.
    pub const HASTY: Self = Self { effort: Some(200), ..Self::WORLD };
    /// For the large cases.
    pub const LARGE: Self = Self { effort: Some(2_000), ..Self::WORLD };
    /// For the numeric problems.
    pub const NUMERIC: Self = Self { has_hooks: false, ..Self::LARGE };
    /// For the books.
    pub const BOOKS: Self = Self { nodes: 1 << 14, ..Self::NUMERIC };

    pub(crate) fn applied_to<'a, D: Domain>(&self, query: Query<'a, D>) -> Query<'a, D> {
        let query = self.effort.map_or(query, |effort| query.effort(effort)).limit(self.limit);
        self.without.map_or(query, |mechanism| query.__without(mechanism))
    }
}

/// A planner, ready for the queries of one case.
pub trait Solver {
    /// Plans for a query and drops the plan: the work to time.
    fn run(&mut self, query: usize);
    /// All of [`run`](Self::run) but the planning, so that its cost can be taken off.
    fn idle(&mut self, query: usize);
    /// Plans for a query and tells all.
    fn answer(&mut self, query: usize) -> Answer;
    /// The bytes of its distance tables.
    fn table_bytes(&self) -> usize;
    /// The most nodes that a search has used so far, and the bytes of one.
    fn peak_nodes(&self) -> (usize, usize);
}

/// What a planner made of a query.
#[derive(Debug, PartialEq)]
pub struct Answer {
    /// The cost, and the actions by their positions in the case.
    pub plan: Result<(u32, Vec<usize>), PlanError>,
    /// The states it expanded.
    pub expansions: u32,
    /// What it has proved that every plan costs.
    pub lower_bound: u32,
}

impl Answer {
    pub(crate) fn new<D: Domain>(outcome: Result<Plan<D>, PlanError>, expansions: u32) -> Self {
        let lower_bound = outcome.as_ref().map_or(0, Plan::lower_bound);
        let plan = outcome.map(|plan| (plan.cost(), plan.actions().iter().map(|action| action.__index()).collect()));
        Self { plan, expansions, lower_bound }
    }

    /// Checks that it has the known cost and replays, or says `NoPlan` where there is none.
    ///
    /// # Errors
    ///
    /// What is wrong with it.
    pub fn check(&self, case: &Case, problem: &Problem, query: usize) -> Result<(), String> {
        let fault = match (&self.plan, case.queries[query].optimal_cost) {
            (Err(PlanError::NoPlan), None) => return Ok(()),
            (Ok((cost, plan)), _) if problem.replay(query, plan) != Some(*cost) => {
                "the plan does not replay at its cost".to_owned()
            }
            (Ok((cost, _)), Some(optimal)) if *cost == optimal => return Ok(()),
            (found, optimal) => format!("expected cost {optimal:?}, got {found:?}"),
        };
        Err(format!("{}, query {query}: {fault}", case.name))
    }

    /// Its cost over the cheapest, the best known or the peer's, whichever the case has first.
    ///
    /// # Errors
    ///
    /// If there is no plan, it does not replay, or its lower bound is over a known cost.
    pub fn cost_ratio(&self, case: &Case, problem: &Problem, query: usize) -> Result<f64, String> {
        let asked = &case.queries[query];
        let known = asked.optimal_cost.or(asked.best_known_cost).or(asked.reference.as_ref().map(|peer| peer.cost));
        match (&self.plan, known) {
            (Ok((cost, plan)), Some(known))
                if problem.replay(query, plan) == Some(*cost) && self.lower_bound <= known =>
            {
                Ok(f64::from(*cost) / f64::from(known))
            }
            (found, _) => {
                Err(format!("{}, query {query}: got {found:?} with a bound of {}", case.name, self.lower_bound))
            }
        }
    }
}

struct Ours<D: Domain, S> {
    domain: D,
    planner: Box<AnyPlanner<D, S>>,
    setup: Setup,
    queries: Vec<(D::State, Aim<D>)>,
    worlds: Vec<World>,
}

enum Aim<D: Domain> {
    Declared(D::Goal),
    MadeUp(Vec<Condition<D>>),
}

struct World {
    added: Vec<u32>,
    /// Where the agent stands, and then each target's candidates.
    positions: Vec<[[i32; 2]; CANDIDATES]>,
}

impl World {
    /// A target's first candidate is where the case puts it. The others are anywhere on the map.
    fn new(surcharges: Surcharges, distance_scale: u32, rng: &mut Rng) -> Self {
        let size = surcharges.positions.iter().flatten().copied().max().unwrap_or(0);
        let mut scatter = |first: [i32; 2]| {
            let mut place = |slot| if slot == 0 { first } else { [rng.i32(0..=size), rng.i32(0..=size)] };
            std::array::from_fn(|slot| place(slot).map(|coordinate| coordinate * distance_scale as i32))
        };
        Self { added: surcharges.added, positions: surcharges.positions.into_iter().map(&mut scatter).collect() }
    }
}

impl<D: Domain> Hooks<D> for World {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        Some(self.added[action.__index()])
    }

    fn candidates(&mut self, _: D::Target) -> usize {
        CANDIDATES
    }

    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        let position = |site: Site<D>| self.positions[site.target().__index() + 1][site.slot()];
        Some(distance(from.map_or(self.positions[0][0], position), position(to)))
    }
}

pub(crate) fn value(literal: &Literal) -> Value<'_> {
    match literal {
        Literal::Bool(value) => Value::Bool(*value),
        Literal::Int(value) => Value::Int(*value),
        Literal::Variant(name) => Value::Variant(name),
    }
}

pub(crate) fn defaults<D: Domain>(domain: D) -> D::State {
    domain.__unpack(domain.defaults())
}

pub(crate) fn condition<D: Domain>(domain: D, (name, operator, literal): &Clause) -> Condition<D> {
    let fact = domain.facts().find(name).unwrap_or_else(|| panic!("there is no fact {name}"));
    let condition = match (operator.as_str(), literal) {
        ("==", _) => Condition::equals(fact, value(literal)),
        ("!=", _) => Condition::differs(fact, value(literal)),
        (">=" | ">", &Literal::Int(number)) => Condition::at_least(fact, number + i32::from(operator == ">")),
        ("<=" | "<", &Literal::Int(number)) => Condition::at_most(fact, number - i32::from(operator == "<")),
        _ => panic!("{name} {operator}: not a condition"),
    };
    condition.unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[allow(dead_code, reason = "there may be no cases to compile")]
pub fn solver<D: Domain>(
    domain: D,
    case: &Case,
    setup: Setup,
    planner: AnyPlanner<D, impl Storage<D>>,
) -> Box<dyn Solver> {
    let mut tuning = Tuning::<D>::of(defaults(domain));
    for (tunable, action) in domain.tunables().zip(&case.actions) {
        tuning.set(tunable, action.cost as i32).expect("its range holds the cost");
    }
    let goals = case.goals();
    let queries = case.queries.iter().map(|query| {
        let mut start = tuning.apply_to(defaults(domain));
        for fact in domain.facts().iter() {
            D::set_value(&mut start, fact, value(&query.init[&fact.to_string()]))
                .unwrap_or_else(|error| panic!("{}: {fact}: {error}", case.name));
        }
        let declared = goals.iter().position(|goal| **goal == query.goal);
        match declared.filter(|_| !setup.makes_up_goals && !query.world.made_up) {
            Some(goal) => (start, Aim::Declared(domain.goals().get(goal).expect("it is declared"))),
            None => (start, Aim::MadeUp(query.goal.iter().map(|clause| condition(domain, clause)).collect())),
        }
    });
    let mut rng = Rng::with_seed(1);
    let world = |surcharges| World::new(surcharges, setup.distance_scale, &mut rng);
    let worlds = Problem::new(case).worlds.into_iter().map(world).collect();
    Box::new(Ours { domain, planner: Box::new(planner), setup, queries: queries.collect(), worlds })
}

impl<D: Domain, S: Storage<D>> Ours<D, S> {
    /// Hands the answer to `take`, so that it is not copied.
    #[inline(always)]
    fn solve<R>(&mut self, number: usize, take: impl FnOnce(&Result<Plan<D>, PlanError>) -> R) -> R {
        let query = match self.queries[number] {
            (start, Aim::Declared(goal)) if !self.setup.has_hooks => return take(&self.planner.plan(start, goal)),
            (start, Aim::Declared(goal)) => Query::new(start, goal),
            (start, Aim::MadeUp(ref conditions)) => Query::conditions(start, conditions),
        };
        take(&self.planner.solve_with(&self.setup.applied_to(query), &mut self.worlds[number]))
    }
}

impl<D: Domain, S: Storage<D>> Solver for Ours<D, S> {
    fn run(&mut self, query: usize) {
        self.solve(query, |answer| {
            black_box(answer);
        });
    }

    fn idle(&mut self, query: usize) {
        black_box(&self.queries[query]);
    }

    fn answer(&mut self, query: usize) -> Answer {
        let outcome = self.solve(query, Clone::clone);
        Answer::new(outcome, self.planner.expansions())
    }

    fn table_bytes(&self) -> usize {
        self.domain.table_bytes()
    }

    fn peak_nodes(&self) -> (usize, usize) {
        (self.planner.peak_nodes(), node_bytes::<D>())
    }
}

pub(crate) fn node_bytes<D: Domain>() -> usize {
    (size_of::<goap_core::Planner<D, 128>>() - size_of::<goap_core::Planner<D, 64>>()) / 64
}
