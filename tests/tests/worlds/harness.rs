//! Draws questions for the generated economies, and holds answers against plain Dijkstra.

use fastrand::Rng;
use goap_core::PlanError;
use goap_corpus::{Aim, Question, Reference, Relation, Route, Spec, Type, World, frugal_state};

/// The reference gives up past this many situations, and the planner has as many nodes.
pub const SITUATIONS: usize = 6_000;

pub struct Trial<'a> {
    pub reference: &'a Reference,
    pub question: Question,
    /// The cost of a cheapest plan, however many steps it has.
    pub cheapest: Option<u32>,
    pub expected: Result<u32, PlanError>,
}

impl<'a> Trial<'a> {
    /// `None` if the question is too large for the reference.
    pub fn new(reference: &'a Reference, question: Question) -> Option<Self> {
        let best = reference.search_within(&question, SITUATIONS)?;
        let expected = match best {
            None => Err(PlanError::NoPlan),
            Some((_, steps)) if steps > reference.spec.max_steps => Err(PlanError::PlanTooLong),
            Some((cost, _)) => Ok(cost as u32),
        };
        Some(Self { reference, question, cheapest: best.map(|best| best.0 as u32), expected })
    }

    #[track_caller]
    pub fn check(&self, holds: bool, what: std::fmt::Arguments<'_>) {
        let source = || self.reference.spec.source("failing", goap_corpus::Tables::Cramped);
        assert!(holds, "{what}\nexpected {:?} for {:?} in\n{}", self.expected, self.question, source());
    }

    #[track_caller]
    pub fn replays(&self, route: &Route) {
        let replay = self.reference.replay(&self.question, route);
        self.check(replay.is_ok(), format_args!("{route:?}: {replay:?}"));
    }

    #[track_caller]
    pub fn is_answered_by(&self, answer: &Result<Route, PlanError>) {
        let cost = answer.as_ref().map(|route| route.cost).map_err(|&error| error);
        self.check(cost == self.expected, format_args!("the planner says {answer:?}"));
        answer.iter().for_each(|route| self.replays(route));
    }
}

pub fn question(reference: &Reference, rng: &mut Rng) -> Question {
    let (spec, actions) = (&reference.spec, reference.actions.len());
    let goal = |rng: &mut Rng| rng.usize(..reference.goals.len());
    let aim = match rng.u8(..8) {
        0 => Aim::CheapestOf(vec![goal(rng), goal(rng)]),
        1..=4 => Aim::Conditions((0..rng.usize(1..=2)).map(|_| condition(reference, rng)).collect()),
        _ => Aim::Goal(goal(rng)),
    };
    let banned = Vec::from_iter((rng.u8(..5) == 0).then(|| rng.usize(..actions)));
    let world = (rng.u8(..4) > 0).then(|| {
        let added = (0..rng.usize(..6)).map(|_| (rng.usize(..actions), (rng.u8(..8) > 0).then(|| rng.u32(..12))));
        World { added: added.collect(), travel: offers(spec, rng) }
    });
    Question { start: frugal_state(spec, rng), aim, banned, world }
}

fn condition(reference: &Reference, rng: &mut Rng) -> (usize, Relation, i64) {
    let slot = rng.usize(..reference.spec.facts.len());
    let ty = reference.spec.facts[slot].ty;
    let (low, high) = ty.ends();
    let relations = [Relation::Equals, Relation::Differs, Relation::AtMost, Relation::AtLeast, Relation::AtLeast];
    let relation = relations[rng.usize(..if let Type::Int(..) = ty { 5 } else { 2 })];
    (slot, relation, (low + rng.i64(0..=3)).min(high))
}

/// The journeys among all sites, less the rows of the candidates that are not offered.
fn offers(spec: &Spec, rng: &mut Rng) -> Vec<Vec<Option<u32>>> {
    let Some(room) = spec.candidates else { return journeys(spec.targets, rng) };
    let mut travel = journeys(spec.targets * room, rng);
    for rows in travel.chunks_exact_mut(room) {
        let offered = if rng.u8(..24) == 0 { 0 } else { rng.usize(1..=room) };
        rows[offered..].iter_mut().for_each(Vec::clear);
    }
    travel
}

/// Distances on a hillside, where going up costs more. Some sites lie beyond a cliff that can only be
/// climbed down, and staying put may cost a little. No detour is shorter than going direct.
fn journeys(sites: usize, rng: &mut Rng) -> Vec<Vec<Option<u32>>> {
    let (size, stay) = ([1, 6, 12, 1 << 22][rng.usize(..4)], u32::from(rng.u8(..6) == 0));
    let places: Vec<_> = (0..=sites).map(|_| (rng.u32(..size), rng.u32(..size), rng.u8(..12) == 0)).collect();
    let journey = |from: &(u32, u32, bool), to: &(u32, u32, bool)| {
        (to.2 || !from.2).then_some(stay + from.0.abs_diff(to.0) + from.1.abs_diff(to.1) + to.1.saturating_sub(from.1))
    };
    places.iter().map(|from| places[..sites].iter().map(|to| journey(from, to)).collect()).collect()
}
