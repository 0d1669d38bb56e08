//! What events and standings say.

use crate::rig::{Rig, TICK, assert_has};
use goap_core::Event::*;
use goap_core::{ActionSet, Actor, GoalEnd, Plan, PlanError, PlanReason, Standing, goap};
use range::{Action, Domain, Goal, Side, State};

goap! {
    domain range {
        enum Side { Left, Right }
        facts { aimed: bool, hit: bool, #[sensed] armed: bool = true, #[sensed] alarm: bool }
        action aim(side: Side) { cost: if side == Left { 1 } else { 2 }, effects: { aimed = true } }
        action shoot { requires: aimed && armed, effects: { hit = true } }
        action hide { effects: { alarm = false } }
        goal won { priority: 1, wants: hit }
        goal safe { priority: 9, wants: !alarm }
    }
}

#[test]
fn a_goal_that_waits_for_a_resting_action_names_it() {
    let mut rig = Rig::<Domain>::new(State::new());
    rig.agent.rest(Action::Aim(Side::Left), TICK * 300);
    rig.agent.rest(Action::Hide, TICK * 5);
    rig.actor.failing = ActionSet::empty().with(Action::Shoot);
    rig.run(2);
    let blocked = GoalBlocked(Goal::Won, Action::Shoot);
    assert_eq!(rig.run(1), [blocked, GoalEnded(Goal::Won, GoalEnd::Failed)]);
    assert_eq!(blocked.to_string(), "cannot plan for won while shoot is resting");
    for agent in [crate::saves::reloaded(&rig.agent, true), rig.agent.clone()] {
        assert_eq!(agent.standing(Goal::Won), Standing::Blocked { action: "shoot" });
    }
    rig.actor.failing = ActionSet::empty();
    assert_has(&rig.run(10), GoalEnded(Goal::Won, GoalEnd::Met));
}

#[test]
fn a_rest_is_not_blamed_for_a_goal_that_has_no_plan_anyway() {
    let mut rig = Rig::<Domain>::new(State::new().with_armed(false));
    rig.agent.rest(Action::Shoot, TICK * 9);
    assert_eq!(rig.run(1), [SearchFailed(Goal::Won, PlanError::NoPlan)]);
    assert_eq!(rig.agent.standing(Goal::Won), Standing::SearchFailed(PlanError::NoPlan));
}

#[test]
fn an_outranked_goal_names_the_winner() {
    let mut rig = Rig::<Domain>::paced(State::new(), 9);
    assert_eq!(rig.agent.tick(&mut rig.planner, &mut rig.actor, TICK).winner(), None);
    rig.agent.state_mut().set_alarm(true);
    assert_eq!(rig.agent.tick(&mut rig.planner, &mut rig.actor, TICK).winner(), Some(Goal::Safe));
    let line = rig.agent.describe(GoalEnded(Goal::Won, GoalEnd::Outranked)).to_string();
    assert_eq!(line, "goal won dropped: safe outranks it");
}

#[test]
fn a_new_plan_can_be_read_even_if_its_first_step_fails_in_the_same_tick() {
    let mut rig = Rig::<Domain>::new(State::new());
    rig.actor.failing = ActionSet::all();
    let planned = Planned(Goal::Won, PlanReason::NewGoal);
    assert_has(&rig.run(1), planned);
    assert_eq!((rig.plan(), rig.agent.latest_plan()), (vec![], rig.planner.plan(State::new(), Goal::Won).unwrap()));
    assert_eq!(rig.agent.describe(planned).to_string(), "planned for won: the goal is new: aim(Left), shoot (cost 2)");
}

#[test]
fn an_actor_sees_each_plan() {
    struct Diary(Vec<String>);
    impl Actor<Domain> for Diary {
        fn observe_plan(&mut self, plan: &Plan<Domain>) {
            self.0.push(plan.to_string());
        }
    }
    let (mut agent, mut diary) = (goap_core::Agent::new(State::new().with_alarm(true)), Diary(Vec::new()));
    let mut planner = goap_core::Planner::<Domain, 64>::new();
    (0..5).for_each(|_| _ = agent.tick(&mut planner, &mut diary, TICK));
    assert_eq!(diary.0, ["hide (cost 1)", "aim(Left), shoot (cost 2)"]);
}
