//! Agents whose searches are hard, alone and among others on one planner.

use crate::rig::TICK;
use goap_core::{Actor, Agent, Event, HeapPlanner, PlanError, Planner, Standing, goap};

goap! {
    /// An even number of lamps is lit whatever is done, which only a search of all states can show.
    #[allow(unreachable)]
    domain lamps {
        enum Lamp { A, B, C, D, E, F, G, H, I, J, K, L }
        facts { lit: [bool; Lamp], last: bool, #[sensed] oil: 0..=7 = 5, #[sensed] tired: bool, #[sensed] keen: bool }
        action flip(lamp: Lamp) { requires: oil > 0, effects: { lit[lamp] = !lit[lamp]; last = !last } }
        action sleep { effects: { tired = false } }
        goal rested { priority: 9, wants: !tired }
        goal bright {
            when: keen,
            wants: last && lit[A] && lit[B] && lit[C] && lit[D] && lit[E] && lit[F]
                && lit[G] && lit[H] && lit[I] && lit[J] && lit[K] && lit[L],
        }
        options { table_bytes: 0 }
    }
}

type Lamps = Planner<lamps::Domain, 256>;

const KEEN: lamps::State = lamps::State::new().with_keen(true);

/// The ticks on which it ran out of nodes, while the oil changes all the time.
fn failures(agent: &mut Agent<lamps::Domain>, planner: &mut Lamps, ticks: i32) -> Vec<i32> {
    let fails = |&tick: &i32| {
        agent.state_mut().set_oil(1 + tick % 7);
        let events = agent.tick(planner, &mut (), TICK);
        events.iter().any(|event| event == Event::SearchFailed(lamps::Goal::Bright, PlanError::OutOfNodes))
    };
    (0..ticks).filter(fails).collect()
}

#[test]
fn a_search_that_ran_out_of_nodes_backs_off_for_longer_each_time() {
    let (mut agent, mut planner) = (Agent::new(KEEN), Lamps::new());
    assert_eq!(failures(&mut agent, &mut planner, 1000), [0, 64, 192, 448, 960]);
    assert_eq!(agent.standing(lamps::Goal::Bright), Standing::SearchFailed(PlanError::OutOfNodes));
    agent = crate::saves::reloaded(&agent, false);
    assert_eq!(failures(&mut agent, &mut planner, 1000), [984]);
}

#[test]
fn backing_off_holds_up_no_other_goal_and_ends_when_the_game_says() {
    let (mut agent, mut planner) = (Agent::new(KEEN), Lamps::new());
    assert_eq!(failures(&mut agent, &mut planner, 5), [0]);
    agent.state_mut().set_tired(true);
    assert!(failures(&mut agent, &mut planner, 5).is_empty() && !agent.state().tired());
    agent.reconsider();
    assert_eq!(failures(&mut agent, &mut planner, 5), [0]);
}

#[test]
fn a_search_that_ran_out_of_nodes_is_not_repeated_while_nothing_changes() {
    let (mut agent, mut planner) = (Agent::<lamps::Domain>::new(KEEN), Lamps::new());
    (0..300).for_each(|_| _ = agent.tick(&mut planner, &mut (), TICK));
    assert_eq!(planner.searches(), 1);
}

#[test]
fn a_plan_of_one_step_waits_a_frame_or_two_behind_fifty_hopeless_searches() {
    for nodes in [512, 2048] {
        let mut planner = HeapPlanner::<lamps::Domain>::with_nodes(nodes).unwrap();
        let mut agents = vec![Agent::<lamps::Domain>::new(KEEN); 50];
        let mut tired_since = [None; 50];
        for frame in 0..600 {
            planner.refill(100);
            for (id, (agent, since)) in agents.iter_mut().zip(&mut tired_since).enumerate() {
                agent.state_mut().set_oil(1 + frame % 9);
                if frame % 3 == 0 && frame as usize * 7 % 50 == id {
                    agent.state_mut().set_tired(true);
                    *since = Some(frame);
                }
                agent.tick(&mut planner, &mut (), TICK);
                *since = since.filter(|_| agent.state().tired());
                assert!(since.is_none_or(|since| frame - since < 2), "{nodes} nodes: agent {id} at frame {frame}");
            }
        }
    }
}

goap! {
    domain track {
        facts { laps: 0..=20 }
        action run { effects: { laps += 1 } }
        goal fit { wants: laps == 20, then: { laps = 0 } }
        options { table_bytes: 0 }
    }
}

#[test]
fn agents_meet_their_goals_however_their_ticks_are_spaced() {
    for gaps in [&[2][..], &[3], &[7], &[60], &[300], &[1, 2], &[1, 2, 5, 30]] {
        let mut planner = Planner::<track::Domain, 64>::new();
        let mut runners: Vec<_> = gaps.iter().map(|&gap| (Agent::<track::Domain>::default(), gap, 0)).collect();
        for frame in 0..gaps.iter().max().unwrap() * 100 {
            planner.refill(10);
            for (agent, _, met) in runners.iter_mut().filter(|(_, gap, _)| frame % gap == 0) {
                *met += u32::from(agent.tick(&mut planner, &mut (), TICK).met().is_some());
            }
        }
        assert!(runners.iter().all(|&(_, _, met)| met > 0), "{gaps:?}: {runners:?}");
    }
}

#[test]
fn agents_that_think_on_random_frames_meet_their_goals() {
    let (mut planner, mut random) = (Planner::<track::Domain, 64>::new(), fastrand::Rng::with_seed(1));
    let mut runners = vec![(Agent::<track::Domain>::default(), 0); 5];
    for _ in 0..2_000 {
        planner.refill(10);
        for (agent, met) in runners.iter_mut().filter(|_| random.u8(..4) == 0) {
            *met += u32::from(agent.tick(&mut planner, &mut (), TICK).met().is_some());
        }
    }
    assert!(runners.iter().all(|&(_, met)| met > 2), "{runners:?}");
}

#[test]
fn an_urgent_search_that_is_not_quick_passes_a_hopeless_one() {
    goap! {
        #[allow(unreachable)]
        domain alarm {
            facts { x: 0..=200, y: 0..=200, stairs: 0..=150, #[sensed] fire: bool }
            action east { effects: { x += 2 } }
            action north { effects: { y += 2 } }
            action descend { effects: { stairs += 1 } }
            goal out { priority: 9, when: fire, wants: stairs == 150 }
            goal odd { when: !fire, wants: x + y == 399 }
            options { table_bytes: 0, max_steps: 200 }
        }
    }
    let mut planner = HeapPlanner::<alarm::Domain>::with_nodes(8192).unwrap();
    let mut agents = vec![Agent::<alarm::Domain>::default(); 50];
    let frames = (0..2_000).take_while(|&frame| {
        planner.refill(100);
        agents[30].state_mut().set_fire(frame >= 20);
        agents.iter_mut().for_each(|agent| _ = agent.tick(&mut planner, &mut (), TICK));
        agents[30].goal().is_none()
    });
    let frames = frames.count();
    assert!((20..30).contains(&frames), "{frames}");
}

#[test]
fn no_frame_does_much_more_than_its_budget() {
    /// The hooks are asked once in each search, so the actor sees those that the planner's own count would hide.
    struct Counter(u32);
    impl Actor<lamps::Domain> for Counter {
        fn added_cost(&mut self, action: lamps::Action) -> Option<u32> {
            self.0 += u32::from(action == lamps::Action::Flip(lamps::Lamp::A));
            Some(0)
        }
    }
    let mut planner = HeapPlanner::<lamps::Domain>::with_nodes(2048).unwrap();
    let mut agents = vec![Agent::<lamps::Domain>::new(KEEN); 50];
    for frame in 0..200 {
        planner.refill(100);
        let (before, mut searches) = (planner.expansions(), Counter(0));
        agents.iter_mut().for_each(|agent| _ = agent.tick(&mut planner, &mut searches, TICK));
        // The last expansion of a frame may be a dear one, which counts as several.
        let expansions = planner.expansions().saturating_sub(before);
        assert!(expansions <= 110 && searches.0 <= 16, "frame {frame}: {expansions} in {} searches", searches.0);
    }
}
