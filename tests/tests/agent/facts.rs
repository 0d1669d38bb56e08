//! What an agent believes after a step, when facts are pushed to it or read slowly.

use crate::rig::{Rig, TICK};
use goap_core::Event::*;
use goap_core::{Actor, Agent, GoalEnd, Outcome, Planner, Sensor, goap};

#[test]
fn a_step_overwrites_only_the_facts_that_it_assigns() {
    goap! {
        #[allow(unused)]
        domain store {
            enum Metal { Tin, Iron }
            facts { #[sensed] stock: [0..=9; Metal], #[sensed] marks: [0..=9; Metal], #[sensed] held: Metal }
            action put_away { duration: 2s, effects: { stock[held] += 1; marks[held] = 0 } }
            goal tidy { wants: stock[Tin] >= 1 }
        }
    }
    use store::{Metal::*, State};
    let mut rig = Rig::<store::Domain>::new(State::new());
    rig.run(5);
    let pushed = State::new().with_stock(Iron, 7).with_marks(Iron, 3).with_held(Iron);
    *rig.agent.state_mut() = pushed.with_marks(Tin, 4);
    rig.run(20);
    assert_eq!((rig.agent.state(), rig.entered().len()), (pushed.with_stock(Tin, 1), 1));
}

#[test]
fn a_fact_that_only_the_world_sets_is_never_taken_on_trust() {
    goap! {
        domain duel {
            facts { #[sensed(only)] down: bool, shots: 0..=9 }
            action fire { effects: { down = true; shots += 1 } }
            goal won { wants: down }
        }
    }
    for pace in [1, 3] {
        let mut rig = Rig::<duel::Domain>::paced(duel::State::new(), pace);
        for _ in 0..30 {
            rig.run(1);
            if rig.actor.count("exit fire Done") == 5 {
                rig.agent.state_mut().set_down(true);
            }
        }
        let met = rig.events.iter().filter(|&&event| event == GoalEnded(duel::Goal::Won, GoalEnd::Met));
        assert_eq!((rig.entered().len(), rig.agent.state().shots(), met.count()), (5, 5, 1));
    }
}

goap! {
    domain stairs {
        facts { #[sensed] floor: 0..=3 }
        action climb { effects: { floor += 1 } }
        goal top { wants: floor == 3 }
    }
}

struct Climber {
    floor: i32,
    gauge: Sensor<i32>,
    is_shared: bool,
}

impl Actor<stairs::Domain> for Climber {
    fn sense(&mut self, state: &mut stairs::State) {
        if self.is_shared {
            state.set_floor(*self.gauge.value());
        } else if let Some(&floor) = self.gauge.poll(TICK, || self.floor) {
            state.set_floor(floor);
        }
    }

    fn exit(&mut self, _: stairs::Action, _: Outcome) {
        self.floor += 1;
        if self.is_shared {
            self.gauge.expire();
        }
    }
}

#[test]
fn a_slow_sensor_does_not_undo_a_step() {
    for is_shared in [false, true] {
        let mut climber = Climber { floor: 0, gauge: Sensor::new(TICK * 5, 0), is_shared };
        let (mut agent, mut planner) = (Agent::<stairs::Domain>::default(), Planner::<stairs::Domain, 8>::new());
        for _ in 0..30 {
            if is_shared {
                climber.gauge.update(TICK, || climber.floor);
            }
            agent.tick(&mut planner, &mut climber, TICK);
        }
        assert_eq!((climber.floor, agent.state().floor()), (3, 3));
    }
}
