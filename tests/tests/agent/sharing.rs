//! Agents whose searches are hard, alone and among others on one planner.

use crate::rig::TICK;
use goap_core::{Agent, Event, PlanError, Planner, Standing, goap};

goap! {
    /// An even number of lamps is lit whatever is done, which only a search of all states can show.
    #[allow(unreachable)]
    domain lamps {
        enum Lamp { A, B, C, D, E, F, G, H, I, J, K, L }
        facts { lit: [bool; Lamp], last: bool, #[sensed] oil: 0..=9 = 5, #[sensed] tired: bool, #[sensed] keen: bool }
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
        agent.state_mut().set_oil(1 + tick % 9);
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
