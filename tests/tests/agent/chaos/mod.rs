//! Random failures, sensor flips, lost targets and meddling by the game.

mod world;

use fastrand::Rng;
use goap_core::{ActionSet, Agent, Event, Events, Outcome, Planner, Standing};
use std::collections::HashSet;
use std::time::Duration;
use world::shop::{Action, Domain, Goal};
use world::{Stage, Stations, View};

const AGENTS: usize = 8;

#[derive(Clone, Default)]
struct Worker {
    agent: Agent<Domain, u8>,
    stage: Stage,
    /// The goal and the step, going by the events alone.
    goal: Option<Goal>,
    step: Option<Action>,
}

impl Worker {
    fn follow(&mut self, event: Event<Domain>) {
        match event {
            Event::GoalStarted(goal) => assert_eq!(self.goal.replace(goal), None),
            Event::GoalEnded(goal, _) => assert_eq!(self.goal.take(), Some(goal)),
            Event::Planned(goal, _) => assert_eq!(self.goal, Some(goal)),
            Event::StepStarted(action) => assert!(self.step.replace(action).is_none() && self.goal.is_some()),
            Event::ActionEntered(action) => assert_eq!(self.step, Some(action)),
            Event::StepEnded(action, _) => assert_eq!(self.step.take(), Some(action)),
            _ => {}
        }
    }
}

#[derive(Clone)]
struct Shop {
    workers: Vec<Worker>,
    stations: Stations,
    random: Rng,
    budgeted: bool,
}

impl Shop {
    fn new(seed: u64, budgeted: bool) -> Self {
        let mut stations = Stations::new();
        (0..3).for_each(|station| stations.push(station).unwrap());
        Self { workers: vec![Worker::default(); AGENTS], stations, random: Rng::with_seed(seed), budgeted }
    }

    /// Makes one call to an agent, checks that all accounts of it agree, and gives its events.
    fn call(
        &mut self,
        id: usize,
        call: impl FnOnce(&mut Agent<Domain, u8>, &mut View<'_>) -> Events<Domain>,
    ) -> Vec<Event<Domain>> {
        let (worker, mut heard) = (&mut self.workers[id], Vec::new());
        let (stations, random) = (&mut self.stations, &mut self.random);
        let events =
            call(&mut worker.agent, &mut View { id, stage: &mut worker.stage, stations, random, heard: &mut heard });
        assert!(events.iter().count() == heard.len() && events.iter().all(|event| heard.contains(&event)));
        events.iter().for_each(|event| worker.follow(event));
        let step = worker.agent.step();
        assert_eq!((worker.goal, worker.step), (worker.agent.goal(), step.map(|step| step.action())));
        assert_eq!(step.is_none(), worker.stage == Stage::Idle);
        assert_eq!(self.stations.held_by(id), step.and_then(|step| step.handle().copied()));
        assert!(step.is_some() || !self.stations.line().contains(&id));
        heard
    }

    fn frame(&mut self, planner: &mut Planner<Domain, 256>) -> Vec<Event<Domain>> {
        let dt = Duration::from_millis(self.random.u64(..200));
        if self.budgeted {
            planner.refill(self.random.u32(..60));
        }
        let mut events = Vec::new();
        for id in 0..AGENTS {
            if self.random.u32(..15) == 0 {
                events.extend(self.call(id, meddle));
            }
            let ticked = self.call(id, |agent, view| agent.tick(planner, view, dt));
            if ticked.is_empty() && !self.budgeted {
                assert_settled(&self.workers[id].agent);
            }
            events.extend(ticked);
        }
        events
    }
}

/// After a quiet tick, an idle agent has a reason against every goal.
fn assert_settled(agent: &Agent<Domain, u8>) {
    if agent.is_paused() || agent.goal().is_some() {
        return;
    }
    for &goal in Goal::ALL {
        assert_ne!(agent.standing(goal), Standing::Due, "{goal} in {agent:?}");
    }
}

fn meddle(agent: &mut Agent<Domain, u8>, view: &mut View<'_>) -> Events<Domain> {
    let random = &mut *view.random;
    match random.u32(..24) {
        0 => return agent.stop(view),
        1 => return agent.start(view),
        2 => {
            let outcome = random.choice([Outcome::Done, Outcome::Failed, Outcome::Interrupted]).unwrap();
            return agent.finish(view, outcome);
        }
        3 => agent.pause(),
        4 | 5 => agent.request(Goal::ALL.iter().copied().filter(|_| random.bool())),
        6..=8 => agent.choose_by_priority(),
        9 => agent.reconsider(),
        10 => agent.set_margin(random.u16(..3)),
        11 => agent.set_shift(*random.choice(Goal::ALL).unwrap(), random.i16(-3..=3)),
        12 => agent.set_interval(random.bool().then(|| Duration::from_millis(random.u64(..3_000)))),
        13 => agent.set_actions(ActionSet::all().without(*random.choice(Action::ALL).unwrap())),
        14 => agent.set_actions(ActionSet::all()),
        15 => agent.rest(*random.choice(Action::ALL).unwrap(), Duration::from_millis(random.u64(..2_000))),
        _ => agent.resume(),
    }
    Events::default()
}

#[test]
fn over_a_million_ticks_each_enter_has_one_exit_and_no_claim_leaks() {
    let mut seen = HashSet::new();
    for seed in 0..50 {
        let (mut shop, mut planner) = (Shop::new(seed, seed % 2 == 1), Planner::new());
        for _ in 0..1_000_000 / 50 / AGENTS {
            seen.extend(shop.frame(&mut planner));
        }
        (0..AGENTS).for_each(|id| _ = shop.call(id, |agent, view| agent.stop(view)));
        assert_eq!((shop.stations.free().count(), shop.stations.line().len()), (3, 0));
    }
    let reasons = seen.iter().filter_map(|event| match event {
        Event::GoalEnded(_, why) => Some(format!("goal {why}")),
        Event::Planned(_, why) => Some(format!("plan {why}")),
        Event::StepEnded(_, why) => Some(format!("step {why}")),
        _ => None,
    });
    let reasons: HashSet<_> = reasons.collect();
    assert_eq!(reasons.len(), 6 + 6 + 10, "the chaos is too tame to bring up every reason: {reasons:#?}");
}

#[test]
fn a_game_saved_on_every_frame_runs_exactly_like_one_that_never_is() {
    for seed in 0..6 {
        let (mut straight, mut saved, mut planner) = (Shop::new(seed, false), Shop::new(seed, false), Planner::new());
        for frame in 0..500 {
            assert_eq!(straight.frame(&mut planner), saved.frame(&mut planner), "seed {seed}, frame {frame}");
            let id = frame % AGENTS;
            assert_eq!(straight.call(id, meddle), saved.call(id, meddle));
            saved.stations = crate::saves::reloaded(&saved.stations, frame % 4 == 0);
            for (worker, twin) in saved.workers.iter_mut().zip(&straight.workers) {
                worker.agent = crate::saves::reloaded(&worker.agent, frame % 4 == 0);
                assert_eq!(worker.agent.state(), twin.agent.state());
            }
        }
    }
}
