//! Many doors that a plan can open and shut, in a ring of six rooms.

use goap_core::explain::Explainer;
use goap_core::{Actor, Agent, Condition, HeapPlanner, Offer, Order, PlanError, Query, Standing, Waypoint, goap};
use std::time::Duration;

goap! {
    #[allow(unused)]
    domain boat {
        facts {
            #[opens_routes] open: [bool; 0..6] = true,
            #[sensed] battery: 0..=100 = 80,
            leak: bool = true,
            parts: 0..=2,
            masked: bool,
            air: 0..=60,
        }
        targets { wheel[0..6], diesel, hull, masks, #[candidates(3)] bin }
        travel { effects: { air -= if masked { distance } else { 0 } } }
        action don { at: masks, effects: { masked = true; air = 60 } }
        action doff { requires: masked, effects: { masked = false; air = 0 } }
        action undog(h: 0..6) { at: wheel[h], cost: 3, requires: !open[h], effects: { open[h] = true } }
        action dog(h: 0..6) { at: wheel[h], cost: 3, requires: open[h], effects: { open[h] = false } }
        action charge { at: diesel, requires: !masked, effects: { battery += 25 } }
        action take { at: bin, effects: { parts += 1 } }
        action patch { at: hull, effects: { leak = false; parts -= 1 } }
        goal tight { wants: !leak }
    }
}
use boat::{Action, Domain, Fact, Goal, State, Target};

/// Hatch `h` is between the rooms `h` and `h + 1`, and its wheel can be turned from the first. The agent is in room 0.
#[derive(Default)]
struct Boat {
    bins: Vec<u64>,
    /// A hatch that is a way only while it is shut, as a swing bridge is.
    inverted: Option<i32>,
    questions: u32,
}

fn room(at: Waypoint<Domain>) -> i32 {
    match at.target() {
        Target::Wheel(hatch) => hatch,
        Target::Hull | Target::Masks => 1,
        Target::Diesel => 4,
        Target::Bin => at.candidate().unwrap() as i32,
    }
}

impl Actor<Domain> for Boat {
    fn candidates(&mut self, _: Target, offer: &mut Offer) {
        self.bins.iter().for_each(|&room| offer.add(room, 0));
    }

    fn travel_between(&mut self, from: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        self.questions += 1;
        let is_a_way = |hatch| to.is_open(Fact::Open(hatch)) != (self.inverted == Some(hatch));
        let onward = |first: i32, last: i32| {
            let rooms = (last - first).rem_euclid(6);
            (first..first + rooms).all(|hatch| is_a_way(hatch % 6)).then_some(10 * rooms as u32)
        };
        let (from, to) = (from.map_or(0, room), room(to));
        onward(from, to).into_iter().chain(onward(to, from)).min()
    }
}

fn with_shut(hatches: &[i32]) -> Agent<Domain> {
    Agent::new(hatches.iter().fold(State::new(), |state, &hatch| state.with_open(hatch, false)))
}

/// Returns the expansions that it took.
fn decide(agent: &mut Agent<Domain>, boat: &mut Boat) -> u32 {
    let mut planner = HeapPlanner::with_nodes(16_384).unwrap();
    agent.decide(&mut planner, boat, Duration::ZERO);
    planner.stats().expansions
}

#[test]
fn the_hook_is_not_asked_about_every_combination() {
    for (shut, cost) in [(&[][..], 52), (&[1, 2, 5], 58)] {
        let (mut agent, mut boat) = (with_shut(shut), Boat { bins: vec![3], ..Boat::default() });
        decide(&mut agent, &mut boat);
        assert_eq!(agent.latest_plan().cost(), cost, "{}", agent.latest_plan());
        assert!(boat.questions < 400, "{} questions", boat.questions);
    }
}

#[test]
fn what_no_door_could_give_is_ruled_out_without_trying_them() {
    let (mut agent, mut boat) = (with_shut(&[2]), Boat::default());
    agent.set_order(Order::raise(Fact::Battery).unwrap());
    let expansions = decide(&mut agent, &mut boat);
    assert!(agent.order().is_none() && expansions < 200, "{expansions} expansions");
    decide(&mut agent, &mut boat);
    assert_eq!(agent.standing(Goal::Tight), Standing::SearchFailed(PlanError::NoPlan));
    assert!(boat.questions < 1_000, "{} questions", boat.questions);

    let (mut planner, query) = (HeapPlanner::with_nodes(16_384).unwrap(), Query::new(agent.state(), Goal::Tight));
    let why = Explainer::new(&mut planner, query).with_hooks(&mut agent.hooks(&mut boat)).why_no_plan().unwrap();
    assert!(why.to_string().contains("offers no candidate"), "{why}");
}

#[test]
fn a_way_that_only_shutting_opens_is_still_found() {
    let mut agent = with_shut(&[5]);
    decide(&mut agent, &mut Boat { bins: vec![0], inverted: Some(0), ..Boat::default() });
    assert!(agent.plan().any(|action| action == Action::Dog(0)), "{}", agent.latest_plan());
}

#[test]
fn a_short_cut_that_shutting_opens_is_within_the_bound_and_an_effort_finds_it() {
    let mut boat = Boat { bins: vec![0], inverted: Some(0), ..Boat::default() };
    let (mut plain, mut thorough) = (with_shut(&[]), with_shut(&[]));
    thorough.set_effort(20_000);
    decide(&mut plain, &mut boat);
    decide(&mut thorough, &mut boat);
    assert_eq!((thorough.latest_plan().cost(), thorough.plan_lower_bound()), (15, 15));
    assert!(plain.plan_lower_bound() <= 15, "{}", plain.latest_plan());
}

#[test]
fn what_only_journeys_give_is_not_ruled_out() {
    let (mut agent, mut boat) = (with_shut(&[]), Boat::default());
    let half_spent = [Condition::equals(Fact::Masked, true).unwrap(), Condition::at_most(Fact::Air, 30).unwrap()];
    agent.set_order(Order::new(half_spent).unwrap());
    decide(&mut agent, &mut boat);
    assert!(agent.is_on_order(), "{:?}", agent.order_standing());
}

#[test]
fn a_door_whose_wheel_is_out_of_reach_gives_no_hope() {
    let mut agent = with_shut(&[0, 5]);
    agent.set_actions(Action::ALL.iter().copied().filter(|&action| action != Action::Undog(0)).collect());
    let mut boat = Boat { bins: vec![0], ..Boat::default() };
    let expansions = decide(&mut agent, &mut boat);
    assert_eq!(agent.standing(Goal::Tight), Standing::SearchFailed(PlanError::NoPlan));
    assert!(boat.questions < 1_000, "{} questions and {expansions} expansions", boat.questions);
}
