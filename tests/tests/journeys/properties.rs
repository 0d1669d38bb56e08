//! Random rounds against plain Dijkstra. `GOAP_SEED`, `GOAP_DOMAINS` and `GOAP_EFFORT` work as for `properties`.

mod compiled {
    use super::Subject;
    include!(concat!(env!("OUT_DIR"), "/rounds.rs"));
}

use fastrand::Rng;
use goap_core::explain::Explainer;
use goap_core::{Actor, Agent, Domain, Event, FactType, HeapPlanner, Hooks, Named, Offer, Plan, PlanError, Query};
use goap_core::{Site, Status, Step, Value, Waypoint};
use goap_corpus::journeys::{self, Atlas};
use goap_corpus::{Spec, State, Tables};
use goap_load::{Loaded, Loader, Memory};
use std::collections::HashSet;
use std::time::Duration;

const MOST_SITUATIONS: usize = 20_000;

pub trait Subject: Sync {
    /// Returns how many of its questions had a plan, and how many had none.
    fn examine(&self, spec: &Spec, rng: &mut Rng, questions: usize) -> [usize; 2];
}

struct World<'a, D: Domain> {
    domain: D,
    spec: &'a Spec,
    atlas: &'a Atlas<'a>,
    /// For a single search, which may ask nothing twice.
    asked: Option<HashSet<[usize; 3]>>,
    here: usize,
    steps: Vec<journeys::Step>,
}

impl<'a, D: Domain> World<'a, D> {
    fn new(domain: D, spec: &'a Spec, atlas: &'a Atlas<'a>) -> Self {
        Self { domain, spec, atlas, asked: None, here: 0, steps: Vec::new() }
    }

    fn distance(
        &mut self,
        from: Option<(usize, usize)>,
        to: (usize, usize),
        is_open: impl Fn(D::Fact) -> bool,
    ) -> Option<u32> {
        let facts = self.spec.route_facts.iter().map(|&fact| self.domain.facts().get(fact).unwrap());
        let open = facts.rfold(0, |open, fact| open << 1 | usize::from(is_open(fact)));
        let (from, to) = (from.map_or(self.here, |from| self.atlas.place(from)), self.atlas.place(to));
        assert!(
            self.asked.as_mut().is_none_or(|asked| asked.insert([open, from, to])),
            "a journey was asked about twice"
        );
        self.atlas.distance(open, from, to)
    }
}

fn numbers<D: Domain>(site: Site<D>) -> (usize, usize) {
    (site.target().__index(), site.slot())
}

impl<D: Domain> Hooks<D> for World<'_, D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.atlas.added_costs[action.__index()]
    }

    fn candidates(&mut self, target: D::Target) -> usize {
        self.atlas.offers[target.__index()]
    }

    fn travel_between(&mut self, from: Option<Site<D>>, to: Site<D>) -> Option<u32> {
        self.distance(from.map(numbers), numbers(to), |fact| to.is_open(fact))
    }
}

impl<D: Domain> Actor<D> for World<'_, D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.atlas.added_costs[action.__index()]
    }

    fn candidates(&mut self, target: D::Target, offer: &mut Offer) {
        (0..self.atlas.offers[target.__index()]).for_each(|slot| offer.add(slot as u64, 0));
    }

    fn travel_between(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        let numbers = |at: Waypoint<D>| (at.target().__index(), at.candidate().unwrap_or(0) as usize);
        self.distance(from.map(numbers), numbers(to), |fact| to.is_open(fact))
    }

    fn approach(&mut self, step: &mut Step<D>, dt: Duration) -> Status {
        if step.elapsed() > dt { Status::Done } else { Status::Running }
    }

    fn enter_step(&mut self, step: &mut Step<D>) {
        let site = step.target().map(|target| (target.__index(), step.candidate().unwrap_or(0) as usize));
        self.here = site.map_or(self.here, |site| self.atlas.place(site));
        self.steps.push((step.action().__index(), site));
    }
}

fn state_of<D: Domain>(domain: D, blank: D::State, numbers: &State) -> D::State {
    let mut state = blank;
    for (fact, &number) in domain.facts().iter().zip(numbers) {
        let value = match D::fact_type(fact) {
            FactType::Bool => Value::Bool(number != 0),
            FactType::Enum(variants) => Value::Variant(variants[number as usize]),
            _ => Value::Int(number as i32),
        };
        D::set_value(&mut state, fact, value).unwrap();
    }
    state
}

fn steps_of<D: Domain>(plan: &Plan<D>) -> Vec<journeys::Step> {
    plan.actions().iter().enumerate().map(|(step, action)| (action.__index(), plan.site(step).map(numbers))).collect()
}

struct Exam<'a, D: Domain> {
    domain: D,
    blank: D::State,
    spec: &'a Spec,
    planner: HeapPlanner<D>,
}

impl<D: Domain> Exam<'_, D> {
    /// Whether it has a plan, if Dijkstra can tell.
    fn ask(&mut self, atlas: &Atlas<'_>, has_hooks: bool, start: &State, goal: usize) -> Option<bool> {
        let best = atlas.solve(start, goal, MOST_SITUATIONS)?.best.map(|(cost, _)| cost);
        let context =
            || format!("goal {goal} from {start:?}, whose best is {best:?}, in\n{}", self.spec.inside(Tables::On));
        let query = Query::new(state_of(self.domain, self.blank, start), self.domain.goals().get(goal).unwrap());
        for effort in [None, Some(1), Some(20), Some(2_000)] {
            let query = effort.map_or(query, |effort| query.effort(effort));
            let mut world = World { asked: Some(HashSet::new()), ..World::new(self.domain, self.spec, atlas) };
            let answer =
                if has_hooks { self.planner.solve_with(&query, &mut world) } else { self.planner.solve(&query) };
            let (Ok(plan), Some(best)) = (&answer, best) else {
                assert_eq!((answer, best), (Err(PlanError::NoPlan), None), "effort {effort:?}, {}", context());
                continue;
            };
            let replayed = atlas.replay(start, &steps_of(plan), goal).map(|(_, cost)| cost);
            let is_right = replayed == Some(plan.cost().into()) && u64::from(plan.lower_bound()) <= best;
            let is_cheapest = effort.is_some() || replayed == Some(best);
            assert!(is_right && is_cheapest, "{plan} replays at {replayed:?}, with effort {effort:?}, {}", context());
        }
        if has_hooks {
            let mut world = World::new(self.domain, self.spec, atlas);
            let diagnosis = Explainer::new(&mut self.planner, query).with_hooks(&mut world).why_no_plan();
            assert_eq!(diagnosis.is_some_and(|found| found.findings().len() > 1), best.is_none(), "{}", context());
        }
        if let Some(best) = best.filter(|_| has_hooks) {
            self.carry_out(atlas, start, goal, best);
        }
        Some(best.is_some())
    }

    /// An agent follows a cheapest plan with no second search, and ends in the state that the interpreter does.
    fn carry_out(&mut self, atlas: &Atlas<'_>, start: &State, goal: usize, best: u64) {
        let mut world = World::new(self.domain, self.spec, atlas);
        let mut agent = Agent::<D>::new(state_of(self.domain, self.blank, start));
        let (wanted, searches) = (self.domain.goals().get(goal).unwrap(), self.planner.searches());
        agent.clear_effort();
        agent.request([wanted]);
        let mut is_over = || {
            agent
                .tick(&mut self.planner, &mut world, Duration::from_secs(1))
                .iter()
                .any(|event| matches!(event, Event::GoalEnded(..)))
        };
        let has_ended = (0..400).any(|_| is_over());
        let replayed =
            atlas.replay(start, &world.steps, goal).map(|(end, cost)| (state_of(self.domain, self.blank, &end), cost));
        let context = format!("{:?} for goal {goal} from {start:?} in\n{}", world.steps, self.spec.inside(Tables::On));
        assert_eq!(replayed, Some((agent.state(), best)), "{context}");
        assert!(has_ended && self.planner.searches() - searches <= 1, "{context}");
    }
}

fn examine<D: Domain>(domain: D, blank: D::State, spec: &Spec, rng: &mut Rng, questions: usize) -> [usize; 2] {
    let (mut exam, mut tally) =
        (Exam { domain, blank, spec, planner: HeapPlanner::with_nodes(1 << 17).unwrap() }, [0; 2]);
    for question in 0..questions {
        let (has_hooks, start) = (question % 8 != 7, journeys::any_start(spec, rng));
        let atlas = if has_hooks { Atlas::draw(spec, rng) } else { Atlas::flat(spec) };
        let distance = rng.u32(..8);
        let arrival = atlas.journey(&start, distance).map(|(arrival, _)| state_of(domain, blank, &arrival));
        assert_eq!(D::apply_travel(state_of(domain, blank, &start), distance), arrival);
        if let Some(has_plan) = exam.ask(&atlas, has_hooks, &start, question % 3 / 2) {
            tally[usize::from(!has_plan)] += 1;
        }
    }
    tally
}

impl<D: Domain> Subject for D {
    fn examine(&self, spec: &Spec, rng: &mut Rng, questions: usize) -> [usize; 2] {
        examine(*self, D::State::default(), spec, rng, questions)
    }
}

fn scaled(usual: usize) -> usize {
    usual * std::env::var("GOAP_EFFORT").map_or(1, |text| text.trim().parse().expect("GOAP_EFFORT is a whole number"))
}

#[test]
fn compiled_rounds_get_what_dijkstra_finds() {
    let tallies = compiled::ROUNDS.iter().map(|&(index, subject)| {
        subject.examine(&journeys::round(compiled::SEED, index), &mut Rng::with_seed(index as u64), scaled(24))
    });
    let [solved, unsolvable] = tallies.fold([0; 2], |sum, tally| [sum[0] + tally[0], sum[1] + tally[1]]);
    assert!(solved > 0 && unsolvable > 0, "{solved} questions had a plan, and {unsolvable} had none");
}

#[test]
fn loaded_rounds_get_what_dijkstra_finds() {
    let tallies = (0..scaled(24)).map(|index| {
        let spec = journeys::round(compiled::SEED, index);
        let text = format!("#![allow(unreachable)]\n{}", spec.inside(Tables::On));
        let loaded: Loaded =
            Loader::new(Memory::new()).text("round.goap", &text).load().unwrap_or_else(|error| panic!("{error}"));
        examine(loaded.domain(), loaded.state(), &spec, &mut Rng::with_seed(index as u64), 8)
    });
    let [solved, unsolvable] = tallies.fold([0; 2], |sum, tally| [sum[0] + tally[0], sum[1] + tally[1]]);
    println!("{solved} questions had a plan, and {unsolvable} had none");
    assert!(solved > unsolvable && unsolvable > solved / 20);
}
