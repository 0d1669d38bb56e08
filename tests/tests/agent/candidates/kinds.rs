//! A better target, in a domain that declares no candidates.

use crate::rig::TICK;
use goap_core::Event::*;
use goap_core::{Actor, Agent, Claim, Planner, Status, Step, StepEnd, goap};
use meadow::{Action, Domain, Goal, Target};
use std::time::Duration;

goap! {
    domain meadow {
        targets { food }
        facts { fed: bool }
        action eat { at: food, effects: { fed = true } }
        goal full { wants: fed }
    }
}

/// A handle is where the food lies.
struct Grazer {
    at: i32,
    food: Vec<i32>,
}

impl Grazer {
    fn nearest(&self) -> Option<i32> {
        self.food.iter().copied().min_by_key(|food| food.abs_diff(self.at))
    }
}

impl Actor<Domain, i32> for Grazer {
    fn claim(&mut self, _: Action, _: Option<Target>) -> Claim<i32> {
        self.nearest().into()
    }

    fn has_better_target(&mut self, step: &Step<Domain, i32>) -> bool {
        self.nearest() != step.handle().copied()
    }

    fn approach(&mut self, step: &mut Step<Domain, i32>, _: Duration) -> Status {
        let to = *step.handle().unwrap();
        self.at += (to - self.at).signum();
        if self.at == to { Status::Done } else { Status::Running }
    }
}

#[test]
fn on_its_way_to_far_food_it_turns_round_for_food_that_appears_nearby() {
    let (mut planner, mut agent) = (Planner::<Domain, 8>::new(), Agent::default().with_interval(TICK));
    let mut grazer = Grazer { at: 0, food: vec![100] };
    let mut run = |grazer: &mut Grazer, ticks| -> Vec<_> {
        (0..ticks).flat_map(|_| agent.tick(&mut planner, grazer, TICK).iter()).collect()
    };
    run(&mut grazer, 1);
    assert_eq!(run(&mut grazer, 4), []);
    grazer.food.push(2);
    assert_eq!(run(&mut grazer, 2), [StepEnded(Action::Eat, StepEnd::BetterTarget), StepStarted(Action::Eat)]);
    assert!(run(&mut grazer, 2).contains(&GoalEnded(Goal::Full, goap_core::GoalEnd::Met)));
    assert_eq!(grazer.at, 2);
}
