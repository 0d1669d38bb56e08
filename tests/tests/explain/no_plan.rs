//! What is said when there is no plan.

use goap_core::explain::{Cause, Explainer};
use goap_core::{Condition, Domain, PlanError, Planner, Query, goap};

fn why<D: Domain>(query: Query<D>) -> String {
    Explainer::new(&mut Planner::<D, 256>::new(), query).why_no_plan().expect("there is no plan").to_string()
}

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain town {
        facts {
            flour: bool, heat: bool, bread: bool,
            key: bool, box_open: bool,
            gold: 0..=20 = 8, sword: bool, shield: bool,
            energy: 0..=9 = 2, wood: 0..=31,
            #[sensed] daylight: bool, tanned: bool,
        }
        action light_oven { effects: { heat = true } }
        action bake { requires: heat && flour, effects: { bread = true } }
        action open_box { requires: key, effects: { box_open = true } }
        action take_key { requires: box_open, effects: { key = true } }
        action buy_sword { effects: { gold -= 5; sword = true } }
        action buy_shield { effects: { gold -= 5; shield = true } }
        action chop { requires: energy > 0, effects: { wood += 4; energy -= 1 } }
        action bask { requires: daylight, effects: { tanned = true } }
        goal fed { wants: bread }
        goal unboxed { wants: box_open }
        goal armed { wants: heat && sword && shield }
        goal warm { wants: wood >= 10 }
        goal brown { wants: tanned }
    }
}

#[track_caller]
fn assert_says(goal: town::Goal, lines: &[&str]) {
    assert_eq!(why::<town::Domain>(Query::new(town::State::new(), goal)), lines.join("\n"));
}

#[test]
fn names_bake_and_flour_and_does_not_blame_the_heat() {
    assert_says(
        town::Goal::Fed,
        &[
            "`fed` cannot be reached",
            "  it wants `bread`, which can never hold",
            "    `bake` needs `flour`",
            "      no action gives `flour`",
        ],
    );
}

#[test]
fn finishes_on_actions_that_need_each_other() {
    assert_says(
        town::Goal::Unboxed,
        &[
            "`unboxed` cannot be reached",
            "  it wants `box_open`, which can never hold",
            "    `open_box` needs `key`",
            "      `take_key` needs `box_open`",
            "        `open_box` could give it, but is itself waiting on it",
        ],
    );
    assert!(goap_core::explain::dot::<town::Domain>().to_string().contains("take_key"));
}

#[test]
fn finds_the_wants_that_exclude_each_other() {
    assert_says(
        town::Goal::Armed,
        &[
            "`armed` cannot be reached",
            "  it wants these, which never hold together:",
            "    `sword`",
            "    `shield`",
            "    after the cheapest way to the rest, `sword` is out of reach",
            "      `buy_sword` needs `gold >= 5` to keep its effect in range (gold is 3)",
            "        no action gives `gold >= 5`",
        ],
    );
}

#[test]
fn follows_a_resource_to_where_it_runs_out() {
    assert_says(
        town::Goal::Warm,
        &[
            "`warm` cannot be reached",
            "  it wants `wood >= 10`, which can never hold (wood is 0)",
            "    `chop` can run, but never makes `wood >= 10` true",
            "      at best, the agent gets this near (wood is 8)",
            "        `chop` needs `energy > 0` (energy is 0)",
            "          no action gives `energy > 0`",
        ],
    );
}

#[test]
fn says_which_facts_only_the_world_changes() {
    let text = why::<town::Domain>(Query::new(town::State::new(), town::Goal::Brown));
    assert!(text.ends_with("no action gives `daylight`; `daylight` is sensed"), "{text}");
}

#[test]
fn explains_each_of_several_goals_and_conditions_built_at_run_time() {
    let text = why::<town::Domain>(Query::cheapest_of(town::State::new(), [town::Goal::Fed, town::Goal::Brown]));
    assert!(text.contains("`fed` cannot") && text.contains("\n`brown` cannot"), "{text}");
    let wants = [Condition::at_least(town::Fact::Gold, 9).unwrap()];
    let text = why::<town::Domain>(Query::conditions(town::State::new(), &wants));
    assert_eq!(text, "it wants `gold >= 9`, which can never hold (gold is 8)\n  no action gives `gold >= 9`");
}

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain panel {
        enum Switch { A, B, C, D, E, F, G, H, I, J }
        facts { on: [bool; Switch], spare: bool, done: bool }
        action flip(it: Switch) { effects: { on[it] = true } }
        action finish(it: Switch) { requires: spare && on[it], effects: { done = true } }
        goal lit { wants: on[A] && on[B] && on[C] && on[D] && on[E] && on[F] && on[G] && on[H] }
        goal finished { wants: done }
        options { table_bytes: 0 }
    }
}

#[test]
fn running_out_of_nodes_is_not_passed_off_as_a_proof() {
    let mut planner = Planner::<panel::Domain, 4>::new();
    let diagnosis =
        Explainer::new(&mut planner, Query::new(panel::State::new(), panel::Goal::Lit)).why_no_plan().unwrap();
    assert_eq!((diagnosis.error(), diagnosis.findings().len()), (PlanError::OutOfNodes, 0));
    assert!(diagnosis.to_string().contains("ran out of nodes"));
}

#[test]
fn a_long_list_is_abridged_and_says_so() {
    let mut planner = Planner::<panel::Domain, 2048>::new();
    let diagnosis =
        Explainer::new(&mut planner, Query::new(panel::State::new(), panel::Goal::Finished)).why_no_plan().unwrap();
    let blamed = diagnosis.findings().iter().filter(|finding| matches!(finding.cause(), Cause::Needs(..))).count();
    assert!(blamed == 8 && diagnosis.is_abridged() && diagnosis.to_string().ends_with("(more findings are left out)"));
}

goap! {
    #[allow(unreachable, unused, unwritten)]
    domain stall {
        enum Fruit { Apple, Pear, Plum }
        facts { #[sensed] wanted: Fruit = Pear, #[sensed] row: 0..=1, crates: [[0..=3; Fruit]; 0..2], ripe: [bool; Fruit] }
        action pick(into: 0..2, fruit: Fruit) { requires: ripe[fruit], effects: { crates[into][fruit] += 1 } }
        goal served { wants: crates[1][wanted] >= 1 }
        goal stocked { wants: crates[row][Plum] >= 1 }
    }
}

#[test]
fn an_element_that_a_fact_picks_is_named_as_it_was_written_and_the_others_are_left_out() {
    let lines = [
        "`served` cannot be reached",
        "  it wants `crates[1][wanted] >= 1`, which can never hold (wanted is Pear, crates[1][Pear] is 0)",
        "    `pick(1, Pear)` needs `ripe[Pear]`",
        "      no action gives `ripe[Pear]`",
    ];
    let said = |goal| why::<stall::Domain>(Query::new(stall::State::new(), goal));
    assert_eq!(said(stall::Goal::Served), lines.join("\n"));
    assert!(said(stall::Goal::Stocked).contains("`crates[row][Plum] >= 1`"));
}
