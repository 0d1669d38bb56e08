//! A game behind `dyn`, asked and answered in the game's own terms.

use goap_core::{ActionSet, Domain, FactType, HeapPlanner, Hooks, Named, PlanError, Query, Value};
use goap_corpus::games::{Deed, Question, Written, plain_name};
use goap_corpus::needless_steps;
use std::collections::HashMap;

#[derive(Debug, PartialEq)]
pub struct Found {
    pub deeds: Vec<Deed>,
    pub cost: u32,
    pub lower_bound: u32,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub plan: Result<Found, PlanError>,
    pub expansions: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub effort: Option<u32>,
    pub limit: u32,
    pub nodes: usize,
}

pub trait Subject: Sync {
    fn answer(&self, written: &Written, question: &Question, terms: Terms) -> Answer;
    fn node_bound(&self) -> Option<usize>;
}

struct Roads<'a>(&'a Written, &'a Question);

impl<D: Domain> Hooks<D> for Roads<'_> {
    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        Some(self.0.game.distance(from.map_or(self.1.start.at, Named::__index), to.__index()))
    }
}

fn start<D: Domain>(domain: D, written: &Written, question: &Question) -> D::State {
    let numbers: HashMap<_, _> = written.numbers(&question.start).into_iter().collect();
    let mut state = domain.__unpack(domain.defaults());
    for fact in domain.facts().iter() {
        let value = match D::fact_type(fact) {
            FactType::Enum(places) => Value::Variant(places[question.start.at]),
            _ => Value::Int(numbers[&plain_name(&fact.to_string())].into()),
        };
        D::set_value(&mut state, fact, value).unwrap();
    }
    state
}

impl<D: Domain> Subject for D {
    fn answer(&self, written: &Written, question: &Question, terms: Terms) -> Answer {
        let deeds: HashMap<_, _> = written.deeds().into_iter().map(|deed| (deed.name(), deed)).collect();
        let deed = |action: &D::Action| deeds[&plain_name(&action.to_string())];
        let banned = self.actions().iter().filter(|action| !written.game.allows(question, deed(action)));
        let allowed = banned.fold(ActionSet::all(), |allowed, action| allowed.without(action));
        let query =
            Query::new(start(*self, written, question), self.goals().get(question.order).unwrap()).only(allowed);
        let query = terms.effort.map_or(query, |effort| query.effort(effort)).limit(terms.limit);
        let mut planner = HeapPlanner::<D>::with_nodes(terms.nodes).unwrap();
        let plan = planner.solve_with(&query, &mut Roads(written, question)).map(|plan| Found {
            deeds: plan.actions().iter().map(deed).collect(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound(),
        });
        Answer { plan, expansions: planner.expansions() }
    }

    fn node_bound(&self) -> Option<usize> {
        D::node_bound(*self)
    }
}

impl Found {
    /// What is wrong with it, given the cost of some plan. It need not be cheap.
    pub fn fault(&self, written: &Written, question: &Question, known: u32) -> Option<String> {
        let replayed = written.replay(question, &self.deeds);
        let fault = if replayed != Some(self.cost) {
            format!("it replays at {replayed:?}")
        } else if self.lower_bound > known {
            format!("its bound is over {known}")
        } else {
            let needless = needless_steps(&self.deeds, |plan| written.replay(question, plan), Deed::undoes)?;
            format!("it can do without steps {needless:?}")
        };
        let steps: Vec<_> = self.deeds.iter().map(|deed| deed.name()).collect();
        Some(format!("{fault}: {} ({}..={})", steps.join(", "), self.lower_bound, self.cost))
    }
}
