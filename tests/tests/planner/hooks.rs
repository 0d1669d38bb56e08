//! The world's say: added costs, vetoes and travel.

use goap_core::{Hooks, PlanError, Planner, Query, Ticket, goap};
use std::collections::HashSet;
use std::task::Poll;

goap! {
    domain errands {
        targets { tree, well, shop }
        facts { wood: bool, water: bool, rested: bool }
        action chop { at: tree, effects: { wood = true } }
        action draw { at: well, requires: rested, effects: { water = true } }
        action rest { requires: wood, effects: { rested = true } }
        action buy { at: shop, cost: 20, effects: { wood = true; water = true } }
        goal supplied { wants: wood && water }
    }
}
use errands::{Action, Domain, Goal, State, Target};

/// Targets along a road, on which the agent stands at 0. It fails if it is asked anything twice.
#[derive(Default)]
struct Road {
    shop: u32,
    surcharge: Option<(Action, Option<u32>)>,
    closed: Option<Target>,
    actions_asked: HashSet<Action>,
    journeys_asked: HashSet<(Option<Target>, Target)>,
}

impl Hooks<Domain> for Road {
    fn added_cost(&mut self, action: Action) -> Option<u32> {
        assert!(self.actions_asked.insert(action), "asked twice about {action}");
        self.surcharge.filter(|entry| entry.0 == action).map_or(Some(0), |entry| entry.1)
    }

    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        assert!(self.journeys_asked.insert((from, to)), "asked twice about {from:?} to {to}");
        let place = |target| match target {
            Target::Tree => 10,
            Target::Well => 12,
            Target::Shop => self.shop,
        };
        (self.closed != Some(to)).then(|| from.map_or(0, place).abs_diff(place(to)))
    }
}

fn solve(mut road: Road) -> Result<String, PlanError> {
    let query = Query::new(State::new(), Goal::Supplied);
    Planner::<Domain, 32>::new().solve_with(&query, &mut road).map(|plan| plan.to_string())
}

#[test]
fn travel_is_counted_from_the_last_target_across_steps_that_have_none() {
    assert_eq!(solve(Road::default()).unwrap(), "chop, rest, draw (cost 15)");
}

#[test]
fn added_costs_change_the_plan_only_when_they_outweigh_it() {
    let dearer = |added| solve(Road { surcharge: Some((Action::Rest, Some(added))), ..Road::default() }).unwrap();
    assert_eq!(dearer(4), "chop, rest, draw (cost 19)");
    assert_eq!(dearer(6), "buy (cost 20)");
    assert_eq!(dearer(u32::MAX), "buy (cost 20)");
}

#[test]
fn vetoes_remove_actions_and_journeys() {
    let no_chopping = || Road { surcharge: Some((Action::Chop, None)), ..Road::default() };
    assert_eq!(solve(no_chopping()).unwrap(), "buy (cost 20)");
    assert_eq!(solve(Road { closed: Some(Target::Well), shop: 3, ..Road::default() }).unwrap(), "buy (cost 23)");
    assert_eq!(solve(Road { closed: Some(Target::Shop), ..no_chopping() }), Err(PlanError::NoPlan));
}

#[test]
fn hooks_cannot_make_a_sum_wrap() {
    let far = |shop| solve(Road { surcharge: Some((Action::Chop, None)), shop, ..Road::default() });
    assert_eq!(far(u32::MAX - 20).unwrap(), "buy (cost 4294967295)");
    assert_eq!(far(u32::MAX - 19), Err(PlanError::CostOverflow));
}

#[test]
fn answers_last_for_one_search_however_many_frames_it_takes() {
    let (mut planner, mut ticket, mut road) = (Planner::<Domain, 32>::new(), Ticket::new(), Road::default());
    let query = Query::new(State::new(), Goal::Supplied);
    planner.refill(1);
    assert!(planner.advance(&query, &mut road, &mut ticket).is_pending());
    road.surcharge = Some((Action::Chop, None));
    let plan = (0..20).find_map(|_| {
        planner.refill(1);
        if let Poll::Ready(plan) = planner.advance(&query, &mut road, &mut ticket) { plan.ok() } else { None }
    });
    assert_eq!(plan.unwrap().cost(), 15);

    let mut later = Road { surcharge: road.surcharge, ..Road::default() };
    assert_eq!(planner.solve_with(&query, &mut later).unwrap().cost(), 20);
}
