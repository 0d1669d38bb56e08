//! A domain behind `dyn`, so that the properties are compiled once for all of them.

use goap_core::{
    ActionSet, Condition, Domain, FactType, HeapPlanner, Hooks, Named, Names, Plan, PlanError, Query, Site, Ticket,
    Tuning, Value,
};
use goap_corpus::{Aim, Question, Relation, Route, State, World};
use std::task::Poll;

pub type Answer = Result<Route, PlanError>;

pub trait Subject: Sync {
    fn defaults(&self) -> State;
    fn apply(&self, state: &[i64], action: usize) -> Option<State>;
    fn cost(&self, state: &[i64], action: usize) -> Option<u32>;
    fn satisfies(&self, state: &[i64], goal: usize) -> bool;
    fn sizes(&self) -> Sizes;
    fn planner(&self, nodes: usize) -> Box<dyn Solver>;
}

pub struct Sizes {
    pub actions: usize,
    pub goals: usize,
    pub state_bytes: usize,
    pub table_bytes: usize,
    pub node_bound: Option<usize>,
}

pub trait Solver {
    /// Through `plan`, `solve` or `solve_with`: the first that can put the question.
    fn answer(&mut self, question: &Question) -> Answer;
    /// One frame with this budget.
    fn advance(&mut self, question: &Question, budget: u32, ticket: &mut Ticket) -> Poll<Answer>;
    /// For the tunings of these states.
    fn rebuild_tables(&mut self, states: &[&State]);
    fn expansions(&self) -> u32;
    fn peak_nodes(&self) -> usize;
}

impl<D: Domain> Subject for D {
    fn defaults(&self) -> State {
        numbers(*self, defaults(*self))
    }

    fn apply(&self, state: &[i64], action: usize) -> Option<State> {
        Some(numbers(*self, D::apply(packed(*self, state), nth(self.actions(), action))?))
    }

    fn cost(&self, state: &[i64], action: usize) -> Option<u32> {
        D::cost(packed(*self, state), nth(self.actions(), action))
    }

    fn satisfies(&self, state: &[i64], goal: usize) -> bool {
        D::satisfies(packed(*self, state), nth(self.goals(), goal))
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            actions: self.actions().len(),
            goals: self.goals().len(),
            state_bytes: size_of::<D::State>(),
            table_bytes: self.table_bytes(),
            node_bound: self.node_bound(),
        }
    }

    fn planner(&self, nodes: usize) -> Box<dyn Solver> {
        let Ok(planner) = HeapPlanner::<D>::with_nodes(nodes) else { panic!("no room for {nodes} nodes") };
        Box::new(Asked { domain: *self, planner })
    }
}

struct Asked<D: Domain> {
    domain: D,
    planner: HeapPlanner<D>,
}

// Each of these is compiled for every domain, and plain loops compile much faster than iterators.
impl<D: Domain> Solver for Asked<D> {
    fn answer(&mut self, question: &Question) -> Answer {
        let conditions = conditions(self.domain, &question.aim);
        let query = query(self.domain, question, &conditions);
        route(match (&question.aim, &question.world) {
            (Aim::Goal(goal), None) if question.banned.is_empty() => {
                self.planner.plan(packed(self.domain, &question.start), nth(self.domain.goals(), *goal))
            }
            (_, None) => self.planner.solve(&query),
            (_, Some(world)) => self.planner.solve_with(&query, &mut Say(world)),
        })
    }

    fn advance(&mut self, question: &Question, budget: u32, ticket: &mut Ticket) -> Poll<Answer> {
        let (conditions, free) = (conditions(self.domain, &question.aim), World::default());
        self.planner.refill(budget);
        match self.planner.advance(
            &query(self.domain, question, &conditions),
            &mut Say(question.world.as_ref().unwrap_or(&free)),
            ticket,
        ) {
            Poll::Ready(outcome) => Poll::Ready(route(outcome)),
            Poll::Pending => Poll::Pending,
        }
    }

    fn rebuild_tables(&mut self, states: &[&State]) {
        self.planner.rebuild_tables(states.iter().map(|state| Tuning::of(packed(self.domain, state)))).unwrap();
    }

    fn expansions(&self) -> u32 {
        self.planner.expansions()
    }

    fn peak_nodes(&self) -> usize {
        self.planner.peak_nodes()
    }
}

pub struct Say<'a>(pub &'a World);

impl<D: Domain> Hooks<D> for Say<'_> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.0.added_cost(action.__index())
    }

    fn candidates(&mut self, target: D::Target) -> usize {
        self.0.offered(D::of(target).targets().len(), target.__index())
    }

    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        let targets = D::of(to.target()).targets().len();
        let number = |site: Site<D>| self.0.site(targets, site.target().__index(), site.slot());
        self.0.journey(from.map(number), number(to))
    }
}

fn nth<N: Named>(names: Names<N>, position: usize) -> N {
    names.get(position).unwrap()
}

fn defaults<D: Domain>(domain: D) -> D::State {
    domain.__unpack(goap_core::__private::Rules::defaults(domain))
}

fn value(ty: FactType, number: i64) -> Value<'static> {
    match ty {
        FactType::Bool => Value::Bool(number != 0),
        FactType::Enum(variants) => Value::Variant(variants[number as usize]),
        _ => Value::Int(number as i32),
    }
}

fn number(value: Value<'_>) -> i64 {
    match value {
        Value::Bool(truth) => truth.into(),
        Value::Int(number) => number.into(),
        variant => variant.to_string()[1..].parse().unwrap(),
    }
}

pub fn packed<D: Domain>(domain: D, numbers: &[i64]) -> D::State {
    let (mut state, mut tuning) = (defaults(domain), Tuning::<D>::of(defaults(domain)));
    let (facts, tunables) = numbers.split_at(domain.facts().len());
    for (slot, &number) in facts.iter().enumerate() {
        D::set_value(&mut state, nth(domain.facts(), slot), value(D::fact_type(nth(domain.facts(), slot)), number))
            .unwrap();
    }
    for (tunable, &number) in domain.tunables().zip(tunables) {
        tuning.set(tunable, number as i32).unwrap();
    }
    tuning.apply_to(state)
}

fn numbers<D: Domain>(domain: D, state: D::State) -> State {
    let mut numbers = vec![0; domain.facts().len()];
    for (slot, place) in numbers.iter_mut().enumerate() {
        *place = number(D::value(state, nth(domain.facts(), slot)));
    }
    for tunable in domain.tunables() {
        numbers.push(Tuning::<D>::of(state).get(tunable).into());
    }
    numbers
}

pub fn conditions<D: Domain>(domain: D, aim: &Aim) -> Vec<Condition<D>> {
    let (Aim::Conditions(wanted), mut conditions) = (aim, Vec::new()) else { return Vec::new() };
    for &(slot, relation, number) in wanted {
        let fact = nth(domain.facts(), slot);
        let condition = match relation {
            Relation::Equals => Condition::equals(fact, value(D::fact_type(fact), number)),
            Relation::Differs => Condition::differs(fact, value(D::fact_type(fact), number)),
            Relation::AtLeast => Condition::at_least(fact, number as i32),
            Relation::AtMost => Condition::at_most(fact, number as i32),
        };
        conditions.push(condition.unwrap());
    }
    conditions
}

pub fn query<'a, D: Domain>(domain: D, question: &Question, conditions: &'a [Condition<D>]) -> Query<'a, D> {
    let (start, mut allowed) = (packed(domain, &question.start), ActionSet::all());
    for &action in &question.banned {
        allowed = allowed.without(nth(domain.actions(), action));
    }
    let query = match &question.aim {
        Aim::Goal(goal) => Query::new(start, nth(domain.goals(), *goal)),
        Aim::CheapestOf(goals) => Query::cheapest_of(start, goals.iter().map(|&goal| nth(domain.goals(), goal))),
        Aim::Conditions(_) => Query::conditions(start, conditions),
    };
    query.only(allowed)
}

pub fn route<D: Domain>(outcome: Result<Plan<D>, PlanError>) -> Answer {
    let (plan, mut actions) = (outcome?, Vec::new());
    for &action in plan.actions() {
        let slot = plan.site(actions.len()).map_or(0, Site::slot);
        actions.push(action.__index() + slot * D::of(action).actions().len());
    }
    Ok(Route { actions, cost: plan.cost(), goal: plan.goal().map(Named::__index) })
}
