//! Woodcutters who compete for trees that come and go.

use super::wood::forest::{Action, Domain, Fact, Goal};
use super::wood::{Body, Tree, Trees, View};
use crate::saves::reloaded;
use fastrand::Rng;
use goap_core::{Agent, Condition, Crowd, Event, Order, Outcome, Planner, StepEnd};
use std::collections::HashSet;
use std::time::Duration;

#[derive(Clone)]
struct Camp {
    workers: Vec<(Agent<Domain, u64>, Body)>,
    trees: Trees,
    planted: u64,
    crowd: Crowd<Domain>,
    random: Rng,
}

impl Camp {
    fn new(seed: u64) -> Self {
        let body = |id| Body { id, at: 30, is_careless: id == 0, keeps_to_kinds: id == 1, ..Body::default() };
        let workers = (0..5).map(|id| (Agent::default(), body(id))).collect();
        Self { workers, trees: Trees::new(), planted: 0, crowd: Crowd::new(), random: Rng::with_seed(seed) }
    }

    fn frame(&mut self, planner: &mut Planner<Domain, 512>, is_wild: bool) -> Vec<(usize, Event<Domain>)> {
        let Self { workers, trees, planted, crowd, random } = self;
        if trees.len() < if is_wild { random.usize(..8) } else { 12 } {
            *planted += 1;
            trees.insert(*planted, Tree { at: random.i32(25..55), owner: None });
        }
        trees.retain(|_, _| !is_wild || random.u32(..30) > 0);
        let mut events = Vec::new();
        for (id, (agent, body)) in workers.iter_mut().enumerate() {
            let view = &mut View(body, trees);
            let meddled = if is_wild { meddle(agent, view, random) } else { Default::default() };
            let ticked = agent.tick(planner, view, Duration::from_millis(random.u64(..200)));
            for call in [meddled, ticked] {
                crowd.record(&call);
                events.extend(call.iter().map(|event| (id, event)));
            }
            if ticked.met_order() || agent.state().planks() > 0 && agent.goal().is_none() {
                *agent.state_mut() = Default::default();
            }
            let (held, chosen) = agent.step().map_or((None, None), |step| (step.handle().copied(), step.candidate()));
            assert!(trees.iter().all(|(&tree, each)| (each.owner == Some(id)) == (held == Some(tree))));
            assert!(chosen == held || body.keeps_to_kinds || agent.step().is_some_and(|step| step.handle().is_none()));
        }
        let on_goal = workers.iter().filter(|(agent, _)| agent.goal().is_some()).count();
        assert_eq!(crowd.on(Goal::Plank) as usize, on_goal);
        events
    }
}

fn meddle(agent: &mut Agent<Domain, u64>, view: &mut View<'_>, random: &mut Rng) -> goap_core::Events<Domain> {
    match random.u32(..150) {
        0 => return agent.stop(view),
        1 => return agent.finish(view, Outcome::Failed),
        2 => return agent.start(view),
        3 => agent.set_order(Order::new([Condition::at_least(Fact::Logs, random.i32(1..9)).unwrap()]).unwrap()),
        4 => agent.cancel_order(),
        5 => agent.set_effort(random.u32(..20)),
        6 => agent.clear_effort(),
        7 => agent.set_interval(random.bool().then(|| Duration::from_millis(random.u64(..900)))),
        8 => agent.state_mut().set_logs(random.i32(0..2)),
        9..20 => agent.reconsider(),
        _ => {}
    }
    Default::default()
}

#[test]
fn no_tree_is_held_by_two_or_stays_held_and_all_get_planks_once_the_chaos_stops() {
    let mut seen = HashSet::new();
    for seed in 0..12 {
        let (mut camp, mut planner) = (Camp::new(seed), Planner::new());
        let (mut running, mut met) = ([None; 5], HashSet::new());
        for frame in 0..1_200 {
            if seed % 2 == 1 {
                planner.refill(camp.random.u32(..40));
            }
            for (id, event) in camp.frame(&mut planner, frame < 800) {
                match event {
                    Event::StepStarted(action) => assert_eq!(running[id].replace(action), None, "seed {seed}"),
                    Event::StepEnded(action, why) => {
                        assert_eq!(running[id].take(), Some(action), "seed {seed}");
                        seen.insert(why);
                        met.extend((frame >= 800 && (action, why) == (Action::Saw, StepEnd::Done)).then_some(id));
                    }
                    _ => {}
                }
            }
        }
        for (agent, body) in &camp.workers {
            assert!(met.contains(&body.id), "seed {seed}: {agent:?} {body:?}");
        }
    }
    let expected = [StepEnd::BetterTarget, StepEnd::TargetLost, StepEnd::ClaimRefused, StepEnd::Failed];
    assert!(expected.iter().all(|why| seen.contains(why)), "the chaos is too tame: {seen:?}");
}

#[test]
fn a_camp_that_is_saved_on_every_frame_runs_exactly_like_one_that_never_is() {
    for seed in 0..4 {
        let (mut straight, mut saved, mut planner) = (Camp::new(seed), Camp::new(seed), Planner::new());
        for frame in 0..400 {
            assert_eq!(
                straight.frame(&mut planner, true),
                saved.frame(&mut planner, true),
                "seed {seed}, frame {frame}"
            );
            assert_eq!(straight.trees, saved.trees);
            saved.workers.iter_mut().for_each(|(agent, _)| *agent = reloaded(agent, frame % 4 == 0));
        }
    }
}
