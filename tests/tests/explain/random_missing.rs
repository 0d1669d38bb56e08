//! What is missing on random domains, against the planner and against plain Dijkstra.

use fastrand::Rng;
use goap_core::explain::Explainer;
use goap_core::{ActionSet, Domain, PlanError, Query};
use goap_corpus::{Aim, Question, Reference, Spec, Tables};
use goap_load::{Loaded, Loader, Memory};

const NODES: usize = 4_000;

/// How many questions had no plan, and how many of those got a list.
fn examine(spec: Spec, rng: &mut Rng) -> [usize; 2] {
    let text = format!("#![allow(unreachable, unused, dominated, unwritten)] {}", spec.inside(Tables::Cramped));
    let loaded: Loaded = Loader::new(Memory::new()).text("random.goap", text).load().unwrap();
    let (reference, domain, mut counts) = (Reference::new(spec), loaded.domain(), [0, 0]);
    let mut planner = loaded.planner(NODES).unwrap();
    for _ in 0..12 {
        let mut start = loaded.state();
        for (fact, number) in domain.facts().iter().zip(reference.spec.any_state(rng)) {
            start.set_number(fact, number as i32).unwrap();
        }
        let banned: Vec<_> = (0..domain.actions().len()).filter(|_| rng.u8(..4) == 0).collect();
        let allowed: ActionSet<_> = domain.actions().iter().filter(|it| !banned.contains(&it.index())).collect();
        let goal = domain.goals().get(rng.usize(..domain.goals().len())).unwrap();
        let query = |start| Query::new(start, goal).only(allowed);
        if planner.solve(&query(start)) != Err(PlanError::NoPlan) {
            continue;
        }
        counts[0] += 1;
        let Some(list) = Explainer::new(&mut planner, query(start)).what_is_missing() else { continue };
        counts[1] += 1;

        list.lacks().for_each(|lack| start.set(lack.fact(), lack.value()).unwrap());
        assert_eq!(start, list.supplied());
        assert!(planner.solve(&query(start).effort(1)).is_ok(), "{list}");
        let mut numbers = reference.spec.defaults.clone();
        domain.facts().iter().zip(&mut numbers).for_each(|(fact, it)| *it = start.number(fact).unwrap().into());
        let question = Question { start: numbers, aim: Aim::Goal(goal.index()), banned, world: None };
        assert!(!matches!(reference.search_within(&question, NODES), Some(None)), "{list} {question:?}");
    }
    counts
}

#[test]
fn with_those_things_added_there_is_a_plan() {
    let mut rng = Rng::with_seed(7);
    let specs =
        (0..36).map(|index| goap_corpus::generate(7, index)).chain((0..6).map(|it| goap_corpus::economy(7, it)));
    let counts = specs.map(|spec| examine(spec, &mut rng));
    let [stuck, listed] = counts.fold([0, 0], |sums, counts| [sums[0] + counts[0], sums[1] + counts[1]]);
    println!("{listed} lists for {stuck} questions without a plan");
    assert!(stuck > 50 && listed * 10 >= stuck * 8, "{listed} of {stuck}");
}
