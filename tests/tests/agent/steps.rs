//! A step's life, and every way it can end.

use crate::rig::{Rig, assert_has};
use goap_core::Event::*;
use goap_core::{Claim, GoalEnd, Phase, Standing, StepEnd, goap};
use yard::{Action, Goal, State};

goap! {
    domain yard {
        facts {
            sword: bool,
            crop: bool,
            cured: bool,
            #[sensed] alarm: bool,
            #[sensed] fire_lit: bool = true,
            #[sensed] anvil_free: bool = true,
            #[sensed] plant_there: bool = true,
        }
        targets { anvil, plant }
        action forge { at: anvil, requires: anvil_free, while: fire_lit, effects: { sword = true } }
        #[uninterruptible]
        action harvest { at: plant, requires: plant_there, effects: { crop = true } }
        action cure { duration: 500ms, effects: { cured = true } }
        action hide { effects: { alarm = false } }
        goal armed { priority: 3, wants: sword }
        goal harvested { priority: 2, wants: crop }
        goal dry { priority: 1, wants: cured }
        goal safe { priority: 9, wants: !alarm }
    }
}

type Yard = Rig<yard::Domain>;

/// It walks for two ticks, on the second of which it enters.
fn worker(state: State, pace: u32) -> Yard {
    let mut rig = Yard::paced(state, pace);
    (rig.actor.offer, rig.actor.distance) = (Claim::Granted(7), 2);
    rig
}

#[test]
fn a_step_keeps_its_handle_from_claim_to_release() {
    let mut rig = worker(State::new(), 2);
    rig.run(1);
    rig.actor.offer = Claim::Refused;
    rig.run(2);
    let calls = "claim forge; approach Some(7); approach Some(7); enter forge; tick Some(7); tick Some(7); \
                 exit forge Done; release Some(7)";
    assert_eq!(rig.actor.calls.join("; "), calls);
}

#[test]
fn however_a_step_ends_it_exits_once_and_releases_once() {
    type Cause = fn(&mut Yard);
    let endings: [(StepEnd, Cause); 7] = [
        (StepEnd::Done, |_| {}),
        (StepEnd::Failed, |rig| rig.actor.failing = rig.actor.failing.with(Action::Forge)),
        (StepEnd::GoalEnded, |rig| rig.agent.state_mut().set_alarm(true)),
        (StepEnd::GoalEnded, |rig| rig.agent.state_mut().set_sword(true)),
        (StepEnd::TargetLost, |rig| rig.actor.present = false),
        (StepEnd::WhileBroken, |rig| rig.agent.state_mut().set_fire_lit(false)),
        (StepEnd::Stopped, |rig| rig.events.extend(rig.agent.stop(&mut rig.actor).iter())),
    ];
    for (why, cause) in endings {
        for ticks in [1, 2] {
            let mut rig = worker(State::new(), 3);
            rig.run(ticks);
            cause(&mut rig);
            while !rig.events.iter().any(|event| matches!(event, StepEnded(Action::Forge, _))) {
                assert!(rig.run(1).len() + rig.actor.calls.len() < 50, "the step never ended");
            }
            assert_has(&rig.events, StepEnded(Action::Forge, why));
            assert_eq!(rig.actor.count(&format!("exit forge {:?}", why.outcome())), rig.actor.count("enter forge"));
            rig.agent.stop(&mut rig.actor);
            assert_eq!(rig.actor.count("enter"), rig.actor.count("exit"), "{why:?}");
            assert_eq!(rig.actor.count("claim"), rig.actor.count("release Some(7)"), "{why:?}");
        }
    }
}

#[test]
fn an_action_stopped_before_its_first_tick_exits() {
    let mut rig = worker(State::new(), 3);
    rig.agent.decide(&mut rig.planner, &mut rig.actor, Default::default());
    rig.agent.start(&mut rig.actor);
    rig.agent.stop(&mut rig.actor);
    assert_eq!(rig.actor.calls, ["claim forge", "enter forge", "exit forge Interrupted", "release Some(7)"]);
}

#[test]
fn a_refused_claim_or_a_blocked_way_fails_without_enter() {
    let mut rig = worker(State::new(), 1);
    rig.actor.offer = Claim::Refused;
    assert_has(&rig.run(1), StepEnded(Action::Forge, StepEnd::ClaimRefused));
    (rig.actor.offer, rig.actor.blocked) = (Claim::Granted(7), true);
    assert_has(&rig.run(1), StepEnded(Action::Harvest, StepEnd::ApproachFailed));
    assert_eq!(rig.actor.count("enter") + rig.actor.count("exit"), 0);
    assert!(rig.agent.resting().iter().eq([Action::Forge, Action::Harvest]));
}

#[test]
fn a_step_waits_for_its_claim_until_it_is_granted_or_pointless() {
    let mut rig = worker(State::new(), 1);
    rig.actor.offer = Claim::Wait;
    rig.run(3);
    assert_eq!(rig.actor.calls, ["claim forge"; 3]);
    assert_eq!(rig.agent.step().unwrap().phase(), Phase::Claiming);
    rig.agent.state_mut().set_anvil_free(false);
    assert_has(&rig.run(1), GoalEnded(Goal::Armed, GoalEnd::Failed));
    assert_eq!(rig.actor.calls[3..], ["release None", "claim harvest"]);
    rig.actor.offer = Claim::Granted(1);
    assert_has(&rig.run(2), StepEnded(Action::Harvest, StepEnd::Done));
}

#[test]
fn a_step_may_use_up_what_it_required_even_when_the_agent_reconsiders() {
    let mut rig = worker(State::new(), 3);
    rig.run(1);
    rig.agent.state_mut().set_anvil_free(false);
    rig.agent.reconsider();
    assert_eq!(rig.run(3), [ActionEntered(Action::Forge), StepEnded(Action::Forge, StepEnd::Done)]);
}

#[test]
fn an_action_whose_while_is_false_from_the_start_is_never_entered() {
    let mut rig = worker(State::new().with_fire_lit(false), 1);
    assert_has(&rig.run(1), StepEnded(Action::Forge, StepEnd::WhileBroken));
    assert_eq!(rig.actor.count("enter") + rig.actor.count("approach"), 0);
}

#[test]
fn an_uninterruptible_action_outlives_its_target_and_puts_off_a_threat() {
    let mut rig = worker(State::new().with_sword(true), 5);
    rig.run(3);
    rig.actor.present = false;
    *rig.agent.state_mut() = rig.agent.state().with_plant_there(false).with_alarm(true);
    assert_eq!(rig.agent.standing(Goal::Safe), Standing::Deferred);
    assert_eq!(rig.run(3), [StepEnded(Action::Harvest, StepEnd::Done)]);
    assert_eq!(rig.run(1)[..2], [GoalEnded(Goal::Harvested, GoalEnd::Met), GoalStarted(Goal::Safe)]);
}

#[test]
fn a_target_lost_on_the_way_fails_even_an_uninterruptible_action() {
    let mut rig = worker(State::new().with_sword(true), 5);
    rig.run(1);
    rig.actor.present = false;
    assert_eq!(rig.run(1), [StepEnded(Action::Harvest, StepEnd::TargetLost)]);
}

#[test]
fn a_timed_action_lasts_its_duration_whatever_the_actor_says() {
    for (pace, ticked) in [(1, 1), (3, 3), (99, 5)] {
        let mut rig = Yard::paced(State::new().with_sword(true).with_crop(true), pace);
        rig.run(4);
        assert!(!rig.agent.state().cured());
        assert_eq!(rig.run(1), [StepEnded(Action::Cure, StepEnd::Done)]);
        assert_eq!(rig.actor.count("tick"), ticked);
    }
}
