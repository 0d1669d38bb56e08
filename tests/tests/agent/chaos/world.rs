//! A workshop in which anything can go wrong, and an actor that checks the order of its calls.

use fastrand::Rng;
use goap_core::{ActionSet, Actor, Claim, Event, Outcome, Queue, Status, Step, goap};
use shop::{Action, Domain, Goal, State, Target};
use std::time::Duration;

goap! {
    pub domain shop {
        facts {
            #[sensed] ore: 0..=3,
            #[sensed] alarm: bool,
            #[sensed] fire: bool = true,
            #[sensed] #[saturating] hunger: 0..=7,
            bars: 0..=2,
            sword: bool,
        }
        targets { seam, anvil }
        action dig { at: seam, effects: { ore += 1 } }
        action scavenge { cost: 4, effects: { ore += 2 } }
        action smelt { at: anvil, requires: ore >= 1, while: fire, duration: 250ms, effects: { ore -= 1; bars += 1 } }
        #[uninterruptible]
        action forge { at: anvil, requires: bars == 2 && fire, effects: { bars = 0; sword = true } }
        action eat { effects: { hunger -= 3 } }
        action hide { effects: { alarm = false } }
        goal armed { priority: 3, wants: sword, then: { sword = false } }
        goal stocked { priority: 2, wants: ore == 3 }
        goal fed { priority: hunger, when: hunger > 4, wants: hunger <= 1 }
        goal safe { priority: 9, wants: !alarm }
        options { table_bytes: 0 }
    }
}

pub type Stations = Queue<u8, usize, 3, 2>;

/// How far one agent's step has come, going by the calls alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Idle,
    Asked(Action),
    Holding(Action, Option<u8>),
    Entered(Action, Option<u8>),
    Exited(Action, Option<u8>),
}

pub struct View<'a> {
    pub id: usize,
    pub stage: &'a mut Stage,
    pub stations: &'a mut Stations,
    pub random: &'a mut Rng,
    pub heard: &'a mut Vec<Event<Domain>>,
}

impl View<'_> {
    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn status(&mut self) -> Status {
        match self.random.u32(..12) {
            0 => Status::Failed,
            1..=6 => Status::Done,
            _ => Status::Running,
        }
    }
}

impl Actor<Domain, u8> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        match self.random.u32(..100) {
            0 => state.set_alarm(!state.alarm()),
            1 | 2 => state.set_fire(!self.one_in(3)),
            3 | 4 => state.set_ore(self.random.i32(0..=3)),
            5..=9 => state.set_hunger(state.hunger() + 1),
            _ => {}
        }
    }

    fn claim(&mut self, action: Action, target: Option<Target>) -> Claim<u8> {
        assert!([Stage::Idle, Stage::Asked(action)].contains(self.stage), "claim in {:?}", self.stage);
        let claim = match target {
            _ if self.one_in(30) => Claim::Refused,
            Some(_) => self.stations.claim_or_wait(self.id),
            None => Claim::Nothing,
        };
        *self.stage = match claim {
            Claim::Granted(station) => Stage::Holding(action, Some(station)),
            Claim::Nothing => Stage::Holding(action, None),
            _ => Stage::Asked(action),
        };
        claim
    }

    fn approach(&mut self, step: &mut Step<Domain, u8>, _: Duration) -> Status {
        assert_eq!(*self.stage, Stage::Holding(step.action(), step.handle().copied()));
        self.status()
    }

    fn is_present(&mut self, _: Action, _: &u8) -> bool {
        !self.one_in(40)
    }

    fn enter_step(&mut self, step: &mut Step<Domain, u8>) {
        assert_eq!(*self.stage, Stage::Holding(step.action(), step.handle().copied()));
        *self.stage = Stage::Entered(step.action(), step.handle().copied());
    }

    fn tick_step(&mut self, step: &mut Step<Domain, u8>, dt: Duration) -> Status {
        assert_eq!(*self.stage, Stage::Entered(step.action(), step.handle().copied()));
        let mut stages = step.stages(dt);
        stages.run(|_| self.status()).uninterruptible(|stages| _ = stages.wait(Duration::from_millis(60))).status()
    }

    fn exit_step(&mut self, step: &Step<Domain, u8>, _: Outcome) {
        assert_eq!(*self.stage, Stage::Entered(step.action(), step.handle().copied()));
        *self.stage = Stage::Exited(step.action(), step.handle().copied());
    }

    fn release(&mut self, action: Action, handle: Option<u8>) {
        let ready = [Stage::Asked(action), Stage::Holding(action, handle), Stage::Exited(action, handle)];
        assert!(ready.contains(self.stage), "release in {:?}", self.stage);
        assert_eq!(self.stations.held_by(self.id), handle);
        self.stations.release(self.id);
        *self.stage = Stage::Idle;
    }

    fn rest(&mut self, _: Action, outcome: Outcome) -> Duration {
        Duration::from_millis(if outcome == Outcome::Failed || self.one_in(20) { self.random.u64(..900) } else { 0 })
    }

    fn actions_for(&mut self, goal: Goal) -> ActionSet<Domain> {
        if goal == Goal::Stocked { ActionSet::all().without(Action::Scavenge) } else { ActionSet::all() }
    }

    fn travel(&mut self, _: Option<Target>, _: Target) -> Option<u32> {
        (!self.one_in(20)).then(|| self.random.u32(..5))
    }

    fn observe(&mut self, event: Event<Domain>) {
        self.heard.push(event);
    }
}
