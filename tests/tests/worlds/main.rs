//! Generated economies against plain Dijkstra: recipes, cycles, piles, full inventories, `never`, wide
//! ranges, travel, candidates, tunables and made-up goals. `GOAP_SEED`, `GOAP_DOMAINS` and `GOAP_EFFORT` work as for `properties`.

mod harness;
#[path = "../loaded/form.rs"]
mod loaded;
mod properties;
#[allow(dead_code)]
#[path = "../properties/subject.rs"]
mod subject;

use fastrand::Rng;
use goap_corpus::Reference;
use harness::{SITUATIONS, Trial};
use properties::Economy;

mod compiled {
    use super::Economy;
    include!(concat!(env!("OUT_DIR"), "/economies.rs"));
}

const QUESTIONS: usize = 25;

/// The reference takes most of the time, so each of its answers serves every property.
fn put_questions(half: usize) {
    let effort: usize = std::env::var("GOAP_EFFORT").map_or(1, |text| text.trim().parse().expect("a whole number"));
    let (mut asked, mut searched, mut in_few_nodes) = (0, 0, 0);
    for (index, economy) in compiled::ECONOMIES.iter().enumerate().filter(|(index, _)| index % 2 == half) {
        let reference = Reference::new(goap_corpus::economy(compiled::SEED, index));
        let mut rng = Rng::with_seed(compiled::SEED << 16 ^ index as u64);
        for _ in 0..QUESTIONS * effort {
            asked += 1;
            if let Some(trial) = Trial::new(&reference, harness::question(&reference, &mut rng)) {
                let needs_plan = trial.cheapest.is_some_and(|cost| cost > 0);
                let few_nodes_did = economy.has_every_property(&trial, &mut rng);
                searched += usize::from(needs_plan);
                in_few_nodes += usize::from(needs_plan && few_nodes_did);
            }
        }
    }
    assert!(searched * 5 >= asked, "only {searched} of {asked} questions needed a plan");
    assert!(in_few_nodes * 2 >= searched, "a small planner found only {in_few_nodes} of {searched} plans");
}

#[test]
fn the_loaded_form_gives_the_same_plans_and_expansions() {
    for (index, economy) in compiled::ECONOMIES.iter().enumerate() {
        let reference = Reference::new(goap_corpus::economy(compiled::SEED, index));
        let loaded = loaded::form::<goap_load::Medium>(&reference.spec.inside(goap_corpus::Tables::Cramped));
        let mut planners = [economy.planner(SITUATIONS), subject::Subject::planner(&loaded.domain(), SITUATIONS)];
        let mut rng = Rng::with_seed(compiled::SEED << 16 ^ index as u64);
        for _ in 0..QUESTIONS {
            let question = harness::question(&reference, &mut rng);
            let [expected, found] = planners.each_mut().map(|it| (it.answer(&question), it.expansions()));
            assert_eq!(found, expected, "economy {index}, {question:?}");
        }
    }
}

#[test]
fn the_even_economies_have_every_property() {
    put_questions(0);
}

#[test]
fn the_odd_economies_have_every_property() {
    put_questions(1);
}
