//! Which goal an agent pursues, and why.

use crate::rig::{Rig, TICK, assert_has};
use day::{Action, Goal, State};
use goap_core::Event::*;
use goap_core::{ActionSet, Agent, Crowd, GoalEnd, PlanError, Planner, Standing, StepEnd, goap};

goap! {
    domain day {
        facts {
            #[sensed] swing: 0..=1,
            #[sensed] alarm: bool,
            #[sensed] key: bool,
            #[sensed] #[saturating] hunger: 0..=100,
            swept: bool,
            mended: bool,
            unlocked: bool,
        }
        action sweep { effects: { swept = true } }
        action mend { effects: { mended = true } }
        action eat { effects: { hunger -= 30 } }
        action hide { effects: { alarm = false } }
        action unlock { requires: key, effects: { unlocked = true } }
        goal clean { priority: 50 + swing, wants: swept }
        goal tidy { priority: 51 - swing, wants: mended }
        goal fed { priority: hunger, when: hunger > 60, wants: hunger <= 20 }
        goal safe { priority: 90, wants: !alarm }
        goal open { priority: 99, wants: unlocked }
    }
}

type Day = Rig<day::Domain>;

const UNLOCKED: State = State::new().with_unlocked(true);

fn seesaw(margin: u16) -> Day {
    let mut rig = Day::paced(UNLOCKED, 4);
    rig.actor.sense = |state| state.set_swing(1 - state.swing());
    rig.agent.set_margin(margin);
    rig
}

#[test]
fn a_margin_stops_thrashing_but_not_a_real_threat() {
    let mut thrashing = seesaw(0);
    thrashing.run(20);
    assert_eq!(thrashing.entered().len(), 20);

    let mut rig = seesaw(5);
    rig.run(2);
    assert_eq!(rig.agent.standing(Goal::Tidy), Standing::WithinMargin);
    assert_has(&rig.run(2), StepEnded(Action::Sweep, StepEnd::Done));
    rig.run(1);
    rig.agent.state_mut().set_alarm(true);
    assert_has(&rig.run(1), GoalEnded(Goal::Tidy, GoalEnd::Outranked));
    rig.run(20);
    assert_eq!(rig.entered(), [Action::Sweep, Action::Mend, Action::Hide, Action::Mend]);
}

#[test]
fn a_tie_keeps_the_current_goal_and_otherwise_goes_to_the_first_declared() {
    let mut rig = Day::paced(UNLOCKED, 9);
    rig.run(1);
    rig.agent.set_shift(Goal::Clean, 1);
    assert!(rig.run(1).is_empty());
    assert_eq!((rig.agent.goal(), rig.agent.priority(Goal::Clean)), (Some(Goal::Tidy), 51));
    rig.agent.stop(&mut rig.actor);
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::Clean));
}

#[test]
fn when_starts_a_goal_that_then_lasts_until_it_is_met() {
    let mut rig = Day::new(UNLOCKED.with_swept(true).with_mended(true).with_hunger(60));
    assert!(rig.run(5).is_empty());
    rig.agent.state_mut().set_hunger(70);
    assert_has(&rig.run(5), GoalEnded(Goal::Fed, GoalEnd::Met));
    assert_eq!(rig.agent.state().hunger(), 10);
}

#[test]
fn a_goal_without_a_plan_is_passed_over_until_a_fact_that_matters_changes() {
    let mut rig = Day::paced(State::new(), 99);
    assert_eq!(rig.run(1)[..2], [SearchFailed(Goal::Open, PlanError::NoPlan), GoalStarted(Goal::Tidy)]);
    let standings = Goal::ALL.iter().map(|&goal| rig.agent.standing(goal));
    let failed = Standing::SearchFailed(PlanError::NoPlan);
    assert!(standings.eq([Standing::Outranked, Standing::Pursued, Standing::Satisfied, Standing::Satisfied, failed]));

    rig.agent.state_mut().set_hunger(40);
    assert!(rig.run(5).is_empty());
    assert_eq!((rig.planner.searches(), rig.agent.standing(Goal::Fed)), (2, Standing::NotRelevant));
    rig.agent.reconsider();
    assert_eq!(rig.run(5), [SearchFailed(Goal::Open, PlanError::NoPlan)]);
    rig.agent.state_mut().set_key(true);
    assert_has(&rig.run(1), GoalStarted(Goal::Open));
}

#[test]
fn agents_that_need_no_plan_do_not_search() {
    let mut planner = Planner::<day::Domain, 64>::new();
    let mut agents = vec![Agent::<day::Domain>::new(State::new().with_swept(true).with_mended(true)); 101];
    agents[100].pause();
    for _ in 0..1_000 {
        for agent in &mut agents {
            agent.tick(&mut planner, &mut (), TICK);
        }
    }
    assert_eq!((planner.searches(), agents[100].standing(Goal::Open)), (100, Standing::Due));
}

#[test]
fn every_failed_search_of_a_tick_is_reported() {
    let mut rig = Day::new(State::new().with_alarm(true).with_hunger(70));
    rig.agent.set_actions(ActionSet::empty());
    let expected: Vec<_> = Goal::ALL.iter().map(|&goal| SearchFailed(goal, PlanError::NoPlan)).collect();
    assert_eq!(rig.run(3), expected);
}

#[test]
fn a_crowd_spreads_over_the_work_and_stays_put() {
    let mut rigs: Vec<_> = (0..6).map(|_| Day::paced(UNLOCKED, 99)).collect();
    let mut crowd = Crowd::new();
    for _ in 0..10 {
        for Rig { agent, planner, actor, .. } in &mut rigs {
            crowd.spread(agent, Goal::Clean, 10);
            crowd.spread(agent, Goal::Tidy, 10);
            crowd.record(&agent.tick(planner, actor, TICK));
        }
    }
    assert_eq!((crowd.on(Goal::Clean), crowd.on(Goal::Tidy)), (3, 3));
    assert!(rigs.iter().all(|rig| rig.actor.count("enter") == 1));
    let first = &mut rigs[0];
    assert_eq!((first.agent.shift(Goal::Clean), first.agent.shift(Goal::Tidy)), (-30, -20));
    crowd.record(&first.agent.stop(&mut first.actor));
    assert_eq!((crowd.on(Goal::Tidy), Crowd::of(rigs.iter().map(|rig| &rig.agent)).on(Goal::Tidy)), (2, 2));
}

#[test]
fn then_chains_goals_and_repeats_them() {
    goap! {
        domain rounds {
            facts { loaded: bool, delivered: bool, outbound: bool }
            action load { effects: { loaded = true } }
            action deliver { effects: { delivered = true } }
            goal fetch { when: !outbound, wants: loaded, then: { outbound = true; delivered = false } }
            goal bring { when: outbound, wants: delivered, then: { outbound = false; loaded = false } }
        }
    }
    let mut rig = Rig::<rounds::Domain>::new(rounds::State::new());
    rig.run(6);
    assert_eq!(rig.entered(), [rounds::Action::Load, rounds::Action::Deliver].repeat(3));
}
