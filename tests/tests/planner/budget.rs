//! Searches that are spread over frames.

use crate::panel::{Action, Domain, Goal, State, Switch};
use goap_core::{ActionSet, Condition, Planner, Query, Ticket};
use std::task::Poll;

type Panel = Planner<Domain, 256>;

fn long() -> Query<'static, Domain> {
    Query::new(State::new(), Goal::AllOn)
}

fn short() -> Query<'static, Domain> {
    Query::new(State::new(), Goal::FirstOn)
}

/// The plan's cost, if it is ready.
fn advance(planner: &mut Panel, query: &Query<'_, Domain>, ticket: &mut Ticket) -> Option<u32> {
    match planner.advance(query, &mut (), ticket) {
        Poll::Ready(plan) => Some(plan.unwrap().cost()),
        Poll::Pending => None,
    }
}

/// A planner that has spent a frame of 10 expansions on `query`, and the ticket for it.
fn paused_on(query: &Query<'_, Domain>) -> (Panel, Ticket) {
    let (mut planner, mut ticket) = (Panel::new(), Ticket::new());
    planner.refill(10);
    assert_eq!(advance(&mut planner, query, &mut ticket), None);
    assert_eq!((planner.searches(), planner.expansions()), (1, 10));
    (planner, ticket)
}

#[test]
fn the_budget_is_unlimited_until_the_first_refill() {
    assert_eq!(advance(&mut Panel::new(), &long(), &mut Ticket::new()), Some(8));
}

#[test]
fn a_paused_search_resumes_and_keeps_to_the_budget() {
    let (mut planner, mut ticket) = paused_on(&long());
    assert_eq!(advance(&mut planner, &long(), &mut ticket), None, "this frame is spent");
    for frame in 2..=20 {
        planner.refill(10);
        assert_eq!(advance(&mut planner, &long(), &mut ticket), None);
        assert_eq!(planner.expansions(), 10 * frame);
    }
    planner.refill(100);
    assert_eq!(advance(&mut planner, &long(), &mut ticket), Some(8));
    assert_eq!(planner.searches(), 1);
}

#[test]
fn an_empty_budget_holds_back_only_advance() {
    let mut planner = Panel::new();
    planner.refill(0);
    assert_eq!(advance(&mut planner, &short(), &mut Ticket::new()), None);
    assert_eq!(planner.plan(State::new(), Goal::AllOn).unwrap().cost(), 8);
    assert_eq!(planner.solve(&long()).unwrap().cost(), 8);
}

#[test]
fn a_ticket_expires_when_any_part_of_its_query_changes() {
    let all_on = Switch::ALL.iter().map(|&switch| Condition::equals(crate::panel::Fact::On(switch), true).unwrap());
    let conditions: Vec<_> = all_on.collect();
    let on_all = Query::conditions(State::new(), &conditions);
    let changes = [
        (long(), Query::new(State::new().with_on(Switch::C, true), Goal::AllOn), Ok(7)),
        (long(), short(), Ok(1)),
        (long(), long().only(ActionSet::all().without(Action::Flip(Switch::H))), Err(goap_core::PlanError::NoPlan)),
        (on_all, Query::conditions(State::new(), &conditions[..5]), Ok(5)),
    ];
    for (before, after, cost) in changes {
        let (mut planner, mut ticket) = paused_on(&before);
        planner.refill(1000);
        assert_eq!(planner.advance(&after, &mut (), &mut ticket).map_ok(|plan| plan.cost()), Poll::Ready(cost));
        assert_eq!(planner.searches(), 2);
    }
}

#[test]
fn a_ticket_expires_when_a_frame_is_missed_or_another_search_runs() {
    let interruptions: [fn(&mut Panel); 3] = [
        |planner| planner.refill(10),
        |planner| assert!(planner.plan(State::new(), Goal::FirstOn).is_ok()),
        |planner| assert!(planner.solve(&long()).is_ok()),
    ];
    for interrupt in interruptions {
        let (mut planner, mut ticket) = paused_on(&long());
        interrupt(&mut planner);
        planner.refill(7);
        assert_eq!(advance(&mut planner, &long(), &mut ticket), None);
        assert_eq!(planner.expansions(), 7, "it starts afresh");
    }
}

#[test]
fn an_abandoned_search_blocks_others_for_one_frame() {
    let ((mut planner, _), mut waiting) = (paused_on(&long()), Ticket::new());
    let answers = [(); 2].map(|()| {
        planner.refill(10);
        advance(&mut planner, &short(), &mut waiting)
    });
    assert_eq!(answers, [None, Some(1)]);
}

/// How many answers each caller gets in 2,000 frames, when all ask again as soon as they can.
fn answers_per_caller(queries: &[Query<'_, Domain>], budget: u32) -> Vec<u32> {
    let (mut planner, mut callers) = (Panel::new(), vec![(Ticket::new(), 0); queries.len()]);
    for _ in 0..2_000 {
        planner.refill(budget);
        for (query, (ticket, answers)) in queries.iter().zip(&mut callers) {
            *answers += u32::from(advance(&mut planner, query, ticket).is_some());
        }
    }
    callers.into_iter().map(|(_, answers)| answers).collect()
}

#[test]
fn no_caller_starves_wherever_it_comes_in_the_frame() {
    let crowds = [vec![short(); 40], vec![long(); 5], vec![long(), short(), short(), long(), short()]];
    for (queries, budget) in crowds.iter().flat_map(|queries| [2, 7, 100].map(|budget| (queries, budget))) {
        let answers = answers_per_caller(queries, budget);
        let alike = |query| queries.iter().zip(&answers).filter(move |pair| pair.0 == query).map(|pair| *pair.1);
        for query in queries {
            let (least, most) = (alike(query).min().unwrap(), alike(query).max().unwrap());
            assert!(least > 0 && most <= 2 * least + 1, "a budget of {budget} gives {answers:?}");
        }
    }
}

#[test]
fn callers_that_leave_the_queue_do_not_block_it() {
    let mut planner = Panel::new();
    planner.refill(0);
    for _ in 0..10 {
        assert_eq!(advance(&mut planner, &short(), &mut Ticket::new()), None);
    }
    let mut ticket = Ticket::new();
    let answer = (0..2).find_map(|_| {
        planner.refill(10);
        advance(&mut planner, &short(), &mut ticket)
    });
    assert_eq!(answer, Some(1));
}
