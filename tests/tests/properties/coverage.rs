//! The properties prove nothing unless the corpus puts hard questions of every kind.

use crate::harness::{SAMPLES, for_each_domain};
use crate::strategies::Mix;
use goap_core::PlanError;
use goap_corpus::MOST_SITUATIONS;
use std::cell::RefCell;
use std::collections::BTreeMap;

#[test]
fn domains_come_in_every_size() {
    let sizes: Vec<_> =
        SAMPLES.iter().flat_map(|sample| sample.subjects()).map(|(_, subject)| subject.sizes()).collect();
    for actions in [1..=16, 17..=32, 33..=64, 65..=usize::MAX] {
        assert!(sizes.iter().any(|each| actions.contains(&each.actions)), "none has {actions:?} actions");
    }
    assert!(sizes.iter().any(|each| each.state_bytes == 4) && sizes.iter().any(|each| each.state_bytes > 16));
    assert!(sizes.iter().any(|each| each.node_bound.is_some_and(|bound| bound <= MOST_SITUATIONS)));
}

#[test]
fn queries_are_of_every_kind() {
    let tally = RefCell::new(BTreeMap::<_, (u32, u32, f64)>::new());
    let questions = |reference| Mix::default().questions(reference);
    for_each_domain(40, questions, |sample, question| {
        let expected = sample.expected(&question);
        let steps = expected.and_then(Result::ok).map(|(_, steps)| steps);
        let mut efforts = sample.subjects().map(|(_, subject)| {
            let mut planner = subject.planner(MOST_SITUATIONS);
            let _ = planner.answer(&question);
            (planner.expansions(), planner.peak_nodes())
        });
        let [on, off, cramped] = std::array::from_fn(|_| efforts.next().unwrap());
        let spec = &sample.reference.spec;
        let is_tuned = !question.start.ends_with(&spec.defaults[spec.types().count()..]);
        let kinds = [
            ("decided", 85.0, expected.is_some()),
            ("solved in a step or more", 25.0, steps >= Some(1)),
            ("solved in four steps or more", 2.0, steps >= Some(4)),
            ("without a plan", 5.0, expected == Some(Err(PlanError::NoPlan))),
            ("too long", 1.0, expected == Some(Err(PlanError::PlanTooLong))),
            ("too dear", 0.3, expected == Some(Err(PlanError::CostOverflow))),
            ("from a forbidden start", 0.5, spec.forbids(&question.start)),
            ("solved under a tuning", 2.0, is_tuned && steps >= Some(1)),
            ("long enough to be narrowed", 10.0, off.0 > 12),
            ("walked down an exact table", 10.0, steps >= Some(1) && on.1 == 0),
            ("searched faster for full tables", 4.0, on.1 > 0 && on.0 < off.0),
            ("searched faster for cramped tables", 10.0, cramped.1 > 0 && cramped.0 < off.0),
        ];
        for (kind, least_percent, is_one) in kinds {
            let mut tally = tally.borrow_mut();
            let (found, asked, _) = tally.entry(kind).or_insert((0, 0, least_percent));
            (*found, *asked) = (*found + u32::from(is_one), *asked + 1);
        }
        Ok(())
    });
    let mut scarce = Vec::new();
    for (kind, (found, asked, least_percent)) in tally.into_inner() {
        let percent = 100.0 * f64::from(found) / f64::from(asked);
        println!("{percent:5.1}% {kind}");
        scarce.extend((percent < least_percent).then_some(kind));
    }
    assert!(scarce.is_empty(), "too few queries are {scarce:?}");
}
