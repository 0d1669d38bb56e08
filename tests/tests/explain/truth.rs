//! Every claim that an explanation makes, checked by brute force on seeded starts.

use crate::brute::{Case, Dice};
use crate::domains::{tabled, untabled, vault};
use goap_core::explain::{ActionDefinition, Cause, Explainer, Finding, Flip, GoalDefinition};
use goap_core::{Domain, HeapPlanner, PlanError, Query};
use std::collections::BTreeSet;

type Check<'a, D> = dyn FnMut(&Case<D>, <D as Domain>::Goal, <D as Domain>::Action) + 'a;

fn for_cases<D: Domain>(count: u64, check: &mut Check<D>) {
    for seed in 0..count {
        let mut dice = Dice(seed);
        let case = Case::<D>::roll(&mut dice);
        check(&case, D::GOALS[dice.below(D::GOALS.len())], D::ACTIONS[dice.below(D::ACTIONS.len())]);
    }
}

/// An explainer of the case, which lasts to the end of the statement.
macro_rules! ask {
    ($case:expr, $goal:expr) => {
        Explainer::new(&mut HeapPlanner::with_nodes(6000).unwrap(), Query::new($case.start, $goal).only($case.allowed))
            .with_hooks(&mut $case.clone())
    };
}

fn reflection_agrees_with_the_compiled_code<D: Domain>() {
    for_cases::<D>(400, &mut |case, goal, action| {
        let (state, definition) = (case.start, ActionDefinition::<D>::of(action));
        assert_eq!(GoalDefinition::<D>::of(goal).wants().all(|want| want.holds(state)), D::satisfies(state, goal));
        if let Some(cost) = D::cost(state, action) {
            assert!(definition.requires().all(|condition| condition.holds(state)));
            assert_eq!(definition.cost().value(state), i64::from(cost));
        }
        let Some(next) = D::apply(state, action) else { return };
        let wants = D::GOALS.iter().flat_map(|&goal| GoalDefinition::<D>::of(goal).wants());
        for condition in D::ACTIONS.iter().flat_map(|&each| ActionDefinition::<D>::of(each).requires()).chain(wants) {
            let is_gained = !condition.holds(state) && condition.holds(next);
            assert!(!is_gained || condition.is_helped_by(action), "{action} gives {condition}");
        }
    });
}

#[test]
fn expressions_mean_what_the_compiled_code_does() {
    reflection_agrees_with_the_compiled_code::<tabled::Domain>();
    reflection_agrees_with_the_compiled_code::<vault::Domain>();
}

fn alternatives<D: Domain>(count: u64) -> usize {
    let mut dearer = 0;
    for_cases::<D>(count, &mut |case, goal, action| {
        let Ok(alternative) = ask!(case, goal).why_not(action) else {
            return assert_eq!(case.cheapest(goal, action, 0), None);
        };
        let ends = case.costs(case.start, action, 0);
        let least = ends.iter().filter(|end| end.1 && D::satisfies(end.0, goal)).map(|end| end.2).min();
        assert_eq!(
            alternative.best().map(|plan| plan.cost().into()),
            least.ok_or(PlanError::NoPlan),
            "{action} {case:?}"
        );
        if let Ok(plan) = alternative.best() {
            assert!(plan.actions().contains(&action));
            assert_eq!(Some(case.replay(plan.actions(), goal, action, 0)), least);
        }
        dearer += usize::from(alternative.extra_cost() > Some(0));
    });
    dearer
}

#[test]
fn the_best_plan_with_an_action_is_the_cheapest_that_has_it() {
    assert!(alternatives::<tabled::Domain>(40) > 5);
    assert!(alternatives::<untabled::Domain>(20) > 2);
    assert!(alternatives::<vault::Domain>(300) > 5);
}

fn changed_costs<D: Domain>(count: u64) {
    for_cases::<D>(count, &mut |case, goal, action| {
        for change in [-2, 3] {
            let cost = ask!(case, goal).with_cost_changes(&[(action, change)]).plan().map(|plan| plan.cost().into());
            assert_eq!(cost, case.cheapest(goal, action, change.into()).ok_or(PlanError::NoPlan));
        }
    });
}

#[test]
fn changed_costs_give_a_cheapest_plan() {
    changed_costs::<tabled::Domain>(20);
    changed_costs::<vault::Domain>(100);
}

/// How many flips it met, upward and downward.
fn margins<D: Domain>(count: u64) -> [usize; 2] {
    let mut flips = [0, 0];
    for_cases::<D>(count, &mut |case, goal, rolled| {
        let Ok(plan) = ask!(case, goal).plan() else { return };
        for &action in D::ACTIONS {
            let margin = ask!(case, goal).cost_margin(action).unwrap();
            if action != rolled && [margin.rise(), margin.cut()] == [&Flip::Never; 2] {
                continue;
            }
            let wins =
                |change| case.cheapest(goal, action, change) == Some(case.replay(plan.actions(), goal, action, change));
            let own = case.costs(case.start, action, 0).iter().filter_map(|end| D::cost(end.0, action)).min();
            let floor = i64::from(own.unwrap_or(0) + case.added[&action].unwrap_or(0));
            for (side, (flip, limit)) in [(margin.rise(), 1000), (margin.cut(), -floor)].into_iter().enumerate() {
                match flip {
                    Flip::Never => assert!(wins(limit), "{margin} {case:?}"),
                    Flip::At { by, plan: Some(rival), .. } => {
                        let change = i64::from(*by) * limit.signum();
                        assert!(wins(change - limit.signum()) && !wins(change), "{margin} {case:?}");
                        assert_eq!(
                            Some(case.replay(rival.actions(), goal, action, change)),
                            case.cheapest(goal, action, change)
                        );
                        flips[side] += 1;
                    }
                    other => panic!("{other:?}"),
                }
            }
        }
    });
    flips
}

#[test]
fn a_margin_is_the_least_change_that_flips_the_choice() {
    for [rises, cuts] in [margins::<tabled::Domain>(20), margins::<untabled::Domain>(12)] {
        assert!(rises > 0 && cuts > 0, "{rises} {cuts}");
    }
    margins::<vault::Domain>(200);
}

fn verify<D: Domain>(case: &Case<D>, finding: &Finding<D>, below: &[Finding<D>]) {
    let reachable = |action| case.costs(finding.state(), action, 0);
    let ever = |test: &dyn Fn(D::State) -> bool| reachable(D::ACTIONS[0]).iter().any(|end| test(end.0));
    let runs = |action| reachable(action).iter().any(|end| end.1);
    let is_true = match finding.cause() {
        Cause::Goal(goal) => !ever(&|state| D::satisfies(state, goal)),
        Cause::Wants(it) | Cause::Excluded(it) | Cause::NothingGives(it) | Cause::Nearest(it) => {
            !ever(&|state| it.holds(state))
        }
        Cause::Needs(action, it) => !ever(&|state| it.holds(state)) && !runs(action),
        Cause::NotAllowed(action) => !case.allowed.contains(action),
        Cause::Vetoed(action) => case.added[&action].is_none(),
        Cause::NoRoute(action, target) => case.fares[&target].is_none() && !runs(action),
        Cause::Forbidden(action) => {
            ever(&|state| ActionDefinition::<D>::of(action).requires().all(|it| it.holds(state))) && !runs(action)
        }
        Cause::Circular(action) | Cause::Repeated(action) => !runs(action),
        Cause::FallsShort(action, it) => runs(action) && !ever(&|state| it.holds(state)),
        Cause::Conflict(_) => {
            let parts: Vec<_> = below
                .iter()
                .map_while(|each| if let Cause::Part(part) = each.cause() { Some(part) } else { None })
                .collect();
            let together_without =
                |left_out| ever(&|state| parts.iter().all(|&part| Some(part) == left_out || part.holds(state)));
            !together_without(None) && parts.iter().all(|&part| together_without(Some(part)))
        }
        Cause::Part(_) => true,
        other => panic!("{other:?}"),
    };
    assert!(is_true, "{finding} {case:?}");
}

fn diagnoses<D: Domain>(count: u64, kinds: &mut BTreeSet<String>) {
    for_cases::<D>(count, &mut |case, goal, action| {
        let diagnosis = ask!(case, goal).why_no_plan();
        assert_eq!(diagnosis.is_none(), case.cheapest(goal, action, 0).is_some());
        let Some(diagnosis) = diagnosis else { return };
        let findings = diagnosis.findings();
        assert!(findings.len() >= 3, "{diagnosis}");
        for (index, finding) in findings.iter().enumerate() {
            verify(case, finding, &findings[index + 1..]);
            kinds.insert(format!("{:?}", finding.cause()).split('(').next().unwrap().to_owned());
        }
    });
}

#[test]
fn every_finding_is_true() {
    let mut kinds = BTreeSet::new();
    diagnoses::<tabled::Domain>(60, &mut kinds);
    diagnoses::<untabled::Domain>(20, &mut kinds);
    diagnoses::<vault::Domain>(300, &mut kinds);
    assert_eq!(kinds.len(), 15, "every cause but running out of nodes is met: {kinds:?}");
}
