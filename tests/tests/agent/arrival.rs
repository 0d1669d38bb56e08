//! A step's conditions are tested again when it arrives, apart from what its own claim changed.

use crate::rig::{Rig, TICK, assert_has};
use crate::saves::reloaded;
use goap_core::Event::*;
use goap_core::{Actor, Agent, Claim, Event, PlanReason, Planner, Status, Step, StepEnd, goap};
use std::time::Duration;

goap! {
    domain errand {
        targets { shop }
        facts { purse: 0..=50 = 10, bread: bool, #[sensed] is_open: bool = true, #[sensed] price: 1..=50 = 4 }
        action buy { at: shop, requires: is_open, effects: { purse -= price; bread = true } }
        action bake { cost: 9, effects: { bread = true } }
        goal fed { wants: bread }
    }
}

/// It arrives on its fifth tick.
fn shopper(offer: Claim<u8>) -> Rig<errand::Domain> {
    let mut rig = Rig::new(errand::State::new());
    (rig.actor.offer, rig.actor.distance) = (offer, 5);
    rig
}

#[test]
fn a_shop_that_shuts_or_grows_too_dear_on_any_tick_of_the_walk_is_not_entered() {
    let lapses: [fn(&mut errand::State); 2] = [|state| state.set_is_open(false), |state| state.set_price(11)];
    for (lapse, offer) in lapses.into_iter().flat_map(|lapse| [(lapse, Claim::Nothing), (lapse, Claim::Granted(1))]) {
        for ticks in 1..5 {
            let mut rig = shopper(offer);
            rig.run(ticks);
            rig.actor.sense = lapse;
            let events = rig.run(7);
            assert_has(&events, StepEnded(errand::Action::Buy, StepEnd::Lapsed));
            assert_has(&events, Planned(errand::Goal::Fed, PlanReason::FactsChanged));
            assert_eq!((rig.entered(), rig.agent.state().purse()), (vec![errand::Action::Bake], 10));
            assert_eq!(rig.actor.count("claim"), rig.actor.count("release"));
            assert_eq!(rig.agent.resting().iter().count(), 0);
        }
    }
}

#[test]
fn a_pushed_fact_counts_too_also_for_a_game_that_runs_actions_itself() {
    let mut rig = shopper(Claim::Granted(1));
    rig.run(2);
    rig.agent.state_mut().set_is_open(false);
    assert_eq!(crate::rig::list(rig.agent.start(&mut rig.actor)), [StepEnded(errand::Action::Buy, StepEnd::Lapsed)]);
}

#[test]
fn the_price_that_is_paid_is_the_one_on_arrival() {
    let mut rig = shopper(Claim::Granted(1));
    rig.run(2);
    rig.actor.sense = |state| state.set_price(7);
    rig.agent.state_mut().set_purse(20);
    rig.run(3);
    assert_eq!((rig.entered(), rig.agent.state().purse()), (vec![errand::Action::Buy], 13));
}

goap! {
    domain inn {
        targets { bed }
        facts { rested: bool, #[sensed] free: 0..=3, #[sensed] any_free: bool, #[sensed] is_open: bool }
        action count_on_one { at: bed, requires: is_open, effects: { free -= 1; rested = true } }
        action look_for_any { at: bed, requires: is_open && any_free, effects: { rested = true } }
        action insist { at: bed, cost: 9, requires: is_open || !any_free, effects: { rested = true } }
        goal sleep { wants: rested }
    }
}
use inn::Action::{CountOnOne, Insist, LookForAny};

struct Inn {
    free: i32,
    is_open: bool,
}

impl Actor<inn::Domain> for Inn {
    fn sense(&mut self, state: &mut inn::State) {
        *state = state.with_free(self.free).with_any_free(self.free > 0).with_is_open(self.is_open);
    }

    fn claim(&mut self, _: inn::Action, _: Option<inn::Target>) -> Claim<()> {
        self.free -= 1;
        Claim::Granted(())
    }

    fn approach(&mut self, step: &mut Step<inn::Domain>, _: Duration) -> Status {
        if step.elapsed() >= TICK * 5 { Status::Done } else { Status::Running }
    }

    fn release(&mut self, _: inn::Action, _: Option<()>) {
        self.free += 1;
    }
}

/// The events after the claim, of a guest who is saved on every tick while `meanwhile` happens.
fn stay(action: inn::Action, free: i32, meanwhile: fn(&mut Inn)) -> Vec<Event<inn::Domain>> {
    let (mut inn, mut planner) = (Inn { free, is_open: true }, Planner::<inn::Domain, 16>::new());
    let mut agent = Agent::default().with_actions([action].into_iter().collect());
    assert!(agent.tick(&mut planner, &mut inn, TICK).iter().any(|event| event == StepStarted(action)));
    meanwhile(&mut inn);
    let mut events = Vec::new();
    for tick in 0..12 {
        agent = reloaded(&agent, tick % 2 == 0);
        events.extend(agent.tick(&mut planner, &mut inn, TICK).iter());
    }
    events
}

#[test]
fn one_whose_own_claim_took_the_last_bed_lies_down_in_it() {
    for action in [CountOnOne, LookForAny] {
        assert_eq!(stay(action, 1, |_| {})[0], ActionEntered(action));
    }
}

#[test]
fn so_does_one_who_holds_a_bed_while_others_take_the_rest() {
    assert_eq!(stay(CountOnOne, 3, |inn| inn.free = 0)[0], ActionEntered(CountOnOne));
    let events = [StepEnded(LookForAny, StepEnd::Lapsed), StepStarted(LookForAny), ActionEntered(LookForAny)];
    assert_eq!(stay(LookForAny, 3, |inn| inn.free = 0)[..3], events);
}

#[test]
fn its_own_claim_excuses_nothing_else() {
    for action in [CountOnOne, LookForAny] {
        let events = stay(action, 1, |inn| inn.is_open = false);
        assert!(events[0] == StepEnded(action, StepEnd::Lapsed) && !events.contains(&ActionEntered(action)));
    }
}

#[test]
fn a_condition_that_its_own_claim_upholds_has_not_lapsed() {
    assert_eq!(stay(Insist, 1, |inn| inn.is_open = false)[0], ActionEntered(Insist));
}

#[test]
fn what_another_does_between_deciding_and_acting_is_not_put_down_to_the_claim() {
    let (mut inn, mut planner) = (Inn { free: 1, is_open: true }, Planner::<inn::Domain, 16>::new());
    let mut agent = Agent::default().with_actions([LookForAny].into_iter().collect());
    agent.decide(&mut planner, &mut inn, TICK);
    inn.is_open = false;
    assert!(agent.act(&mut inn, TICK).is_empty() && inn.free == 1);
}
