//! Generated domains, compiled by `goap!` with tables on, off and cramped, against plain Dijkstra.
//!
//! `GOAP_SEED` picks another corpus, `GOAP_DOMAINS` sets its size, and `GOAP_EFFORT` multiplies the
//! queries put to each domain.

mod coverage;
mod harness;
#[path = "../loaded/form.rs"]
mod loaded;
mod strategies;
mod subject;

use goap_core::{PlanError, Ticket};
use goap_corpus::MOST_SITUATIONS;
use harness::{for_each_domain, with_tables};
use proptest::prelude::*;
use std::cell::Cell;
use std::task::Poll;
use strategies::{Mix, starts};

/// Keeps a search short where it does not matter whether it finishes.
const SOME_NODES: usize = 250;

#[test]
fn actions_and_goals_mean_what_the_source_says() {
    for_each_domain(40, starts, |sample, state| {
        let reference = &sample.reference;
        for (_, subject) in sample.subjects() {
            for action in 0..reference.actions.len() {
                let (next, cost) = reference.apply(&state, action).unzip();
                prop_assert_eq!(subject.apply(&state, action), next, "action {}", action);
                prop_assert_eq!(subject.cost(&state, action).map(u64::from), cost, "action {}", action);
            }
            for goal in 0..reference.goals.len() {
                prop_assert_eq!(subject.satisfies(&state, goal), reference.satisfies(&state, goal), "goal {}", goal);
            }
        }
        Ok(())
    });
}

#[test]
fn domains_have_the_declared_defaults_and_sizes() {
    for sample in harness::SAMPLES.iter() {
        let reference = &sample.reference;
        for (tables, subject) in sample.subjects() {
            let sizes = subject.sizes();
            assert_eq!(subject.defaults(), reference.spec.defaults);
            assert_eq!((sizes.actions, sizes.goals), (reference.actions.len(), reference.goals.len()));
            assert!(reference.spec.table_bytes(tables).is_none_or(|most| sizes.table_bytes <= most));
        }
    }
}

fn agrees_with_dijkstra(cases: u32, mix: Mix) {
    let questions = |reference| mix.questions(reference);
    for_each_domain(cases, questions, |sample, question| {
        let expected = sample.expected(&question);
        for (tables, subject) in sample.subjects() {
            let answer =
                subject.planner(if expected.is_some() { MOST_SITUATIONS } else { SOME_NODES }).answer(&question);
            let checked = match (expected, &answer) {
                (Some(expected), _) => sample.judge(&question, &answer, expected),
                (None, Ok(route)) => sample.reference.replay(&question, route),
                (None, Err(_)) => Ok(()),
            };
            with_tables(tables, checked)?;
        }
        Ok(())
    });
}

#[test]
fn plans_are_cheapest() {
    agrees_with_dijkstra(100, Mix::default());
}

#[test]
fn plans_with_some_of_the_actions_are_cheapest() {
    agrees_with_dijkstra(30, Mix { bans: true, ..Mix::default() });
}

#[test]
fn plans_under_added_costs_and_vetoes_are_cheapest() {
    agrees_with_dijkstra(30, Mix { surcharges: true, ..Mix::default() });
}

#[test]
fn plans_with_travel_are_cheapest() {
    agrees_with_dijkstra(30, Mix { travel: true, ..Mix::default() });
}

#[test]
fn plans_for_a_set_of_goals_are_cheapest() {
    agrees_with_dijkstra(30, Mix { goal_sets: true, ..Mix::default() });
}

#[test]
fn plans_for_conditions_are_cheapest() {
    agrees_with_dijkstra(40, Mix { conditions: true, ..Mix::default() });
}

#[test]
fn plans_with_all_of_these_together_are_cheapest() {
    agrees_with_dijkstra(40, Mix::EVERYTHING);
}

#[test]
fn plans_are_cheapest_among_other_tunings() {
    let questions = |reference| prop_oneof![Mix::default().questions(reference), Mix::EVERYTHING.questions(reference)];
    // Without its own among them, the others mostly leave it no room for tables.
    let inputs =
        |reference| (questions(reference), proptest::collection::vec(starts(reference), 8), proptest::bool::ANY);
    for_each_domain(60, inputs, |sample, (question, others, has_its_own)| {
        let is_tunable = !sample.reference.spec.tunables.is_empty();
        let Some(expected) = is_tunable.then(|| sample.expected(&question)).flatten() else { return Ok(()) };
        for (tables, subject) in sample.subjects() {
            let mut planner = subject.planner(MOST_SITUATIONS);
            planner.rebuild_tables(&others.iter().chain(has_its_own.then_some(&question.start)).collect::<Vec<_>>());
            with_tables(tables, sample.judge(&question, &planner.answer(&question), expected))?;
        }
        Ok(())
    });
}

#[test]
fn a_budget_changes_only_when_the_answer_comes() {
    let inputs = |reference| (Mix::EVERYTHING.questions(reference), 1..15u32);
    for_each_domain(30, inputs, |sample, (mut question, budget)| {
        // `advance` always has hooks, and with them ties may break another way than without.
        question.world.get_or_insert_default();
        for (tables, subject) in sample.subjects() {
            let (mut planner, mut ticket) = (subject.planner(SOME_NODES), Ticket::new());
            let at_once = planner.answer(&question);
            let mut frames = (0..=planner.expansions() + 1).map(|_| planner.advance(&question, budget, &mut ticket));
            prop_assert_eq!(frames.find(Poll::is_ready), Some(Poll::Ready(at_once)), "with tables {:?}", tables);
        }
        Ok(())
    });
}

#[test]
fn a_small_planner_is_right_or_out_of_nodes() {
    let inputs = |reference| (Mix::EVERYTHING.questions(reference), 0..40usize);
    let (searched, found) = (Cell::new(0), Cell::new(0));
    for_each_domain(30, inputs, |sample, (question, nodes)| {
        let Some(expected) = sample.expected(&question) else { return Ok(()) };
        for (tables, subject) in sample.subjects() {
            let answer = subject.planner(nodes).answer(&question);
            if answer != Err(PlanError::OutOfNodes) {
                with_tables(tables, sample.judge(&question, &answer, expected))?;
            }
            if expected.is_ok_and(|(_, steps)| steps > 0) {
                searched.set(searched.get() + 1);
                found.set(found.get() + u32::from(answer.is_ok()));
            }
        }
        Ok(())
    });
    assert!(found.get() * 2 >= searched.get(), "it found only {} of {} plans", found.get(), searched.get());
}

#[test]
fn the_peak_is_enough_nodes_and_within_the_bound() {
    let questions = |reference| Mix::EVERYTHING.questions(reference);
    for_each_domain(30, questions, |sample, question| {
        for (tables, subject) in sample.subjects() {
            let bound = subject.sizes().node_bound.unwrap_or(usize::MAX);
            let mut roomy = subject.planner(bound.min(MOST_SITUATIONS));
            let answer = roomy.answer(&question);
            if answer == Err(PlanError::OutOfNodes) {
                prop_assert!(bound > MOST_SITUATIONS, "with tables {:?}, {} nodes ran out", tables, bound);
            } else {
                prop_assert_eq!(
                    subject.planner(roomy.peak_nodes()).answer(&question),
                    answer,
                    "with tables {:?}",
                    tables
                );
            }
        }
        Ok(())
    });
}

#[test]
fn the_loaded_form_gives_the_same_states_plans_and_expansions() {
    let questions = |reference| prop_oneof![Mix::default().questions(reference), Mix::EVERYTHING.questions(reference)];
    let inputs = |reference| (questions(reference), prop_oneof![0..40usize, Just(MOST_SITUATIONS)], 1..15u32);
    for_each_domain(40, inputs, |sample, (question, nodes, budget)| {
        let (start, reference) = (&question.start, &sample.reference);
        for (tables, forms) in sample.forms() {
            let [compiled, loaded] = forms.map(|form| {
                let steps = (0..reference.actions.len()).map(|it| (form.apply(start, it), form.cost(start, it)));
                let goals = (0..reference.goals.len()).map(|goal| form.satisfies(start, goal));
                let mut planner = form.planner(nodes);
                let at_once = (planner.answer(&question), planner.expansions(), planner.peak_nodes());
                let first_frame = (planner.advance(&question, budget, &mut Ticket::new()), planner.expansions());
                (at_once, first_frame, form.defaults(), Vec::from_iter(steps), Vec::from_iter(goals))
            });
            prop_assert_eq!(loaded, compiled, "with tables {:?}", tables);
        }
        Ok(())
    });
}

#[test]
fn a_reused_planner_equals_a_fresh_one() {
    let inputs =
        |reference| (proptest::collection::vec((Mix::EVERYTHING.questions(reference), 0..20u32), 6), 1..SOME_NODES);
    for_each_domain(5, inputs, |sample, (questions, nodes)| {
        for (tables, subject) in sample.subjects() {
            let mut reused = subject.planner(nodes);
            for ((abandoned, budget), (question, _)) in questions.iter().rev().zip(&questions) {
                let _ = reused.advance(abandoned, *budget, &mut Ticket::new());
                let mut fresh = subject.planner(nodes);
                prop_assert_eq!(reused.answer(question), fresh.answer(question), "with tables {:?}", tables);
                prop_assert_eq!(reused.expansions(), fresh.expansions(), "with tables {:?}", tables);
            }
        }
        Ok(())
    });
}
