//! Agents on a loaded domain, against those on the same text compiled. `properties`, `worlds` and `games` compare the planners.

mod life;
#[path = "../../../goap-load/tests/texts/repository.rs"]
mod repository;

use goap_core::{Agent, Domain};
use goap_examples::{colony::colonist, town::townsfolk, village::villager};
use goap_load::{Folder, Large, Loader};
use life::Life;

goap_core::goap! { domain ranger { include "tests/loaded/ranger.goap"; } }
goap_core::goap! { domain wanderer { include "tests/loaded/wanderer.goap"; } }

type Loaded = goap_load::Loaded<Large>;
type Twin = goap_load::Domain<Large>;

fn live_alike<D: Domain>(loaded: &Loaded, ticks: usize) {
    let mut busy_ticks = 0;
    for seed in 0..3 {
        let mut compiled = Life::<D>::new(D::State::default(), seed);
        let mut twin = Life::<Twin>::new(loaded.state(), seed);
        assert_eq!(twin.graph(), compiled.graph());
        for tick in 0..ticks {
            assert_eq!(twin.tick(), compiled.tick(), "seed {seed}, tick {tick}");
            busy_ticks += usize::from(twin.agent.step().is_some());
            if tick % 16 == 15 {
                swap_saves(loaded, &mut compiled.agent, &mut twin.agent, tick % 32 == 15);
            }
        }
    }
    assert!(busy_ticks > 0, "it never had a step to save");
}

/// Each goes on from the other's save.
fn swap_saves<D: Domain>(loaded: &Loaded, compiled: &mut Agent<D, u32>, twin: &mut Agent<Twin, u32>, as_text: bool) {
    if as_text {
        let (from_compiled, from_twin) = (serde_json::to_vec(compiled).unwrap(), serde_json::to_vec(twin).unwrap());
        *compiled = serde_json::from_slice(&from_twin).unwrap();
        *twin = loaded.restore(&mut serde_json::Deserializer::from_slice(&from_compiled)).unwrap();
    } else {
        let (from_compiled, from_twin) =
            (postcard::to_allocvec(compiled).unwrap(), postcard::to_allocvec(twin).unwrap());
        *compiled = postcard::from_bytes(&from_twin).unwrap();
        *twin = loaded.restore(&mut postcard::Deserializer::from_bytes(&from_compiled)).unwrap();
    }
}

fn example(game: &str, name: &str) -> Loaded {
    let examples = repository::root().join("examples");
    let rust = std::fs::read_to_string(examples.join(format!("src/{game}/domain.rs"))).unwrap();
    Loader::new(Folder::new(examples)).text(name, repository::domains_in(&rust)[0]).load().unwrap()
}

fn file(name: &str) -> Loaded {
    Loader::new(Folder::new(env!("CARGO_MANIFEST_DIR"))).file(format!("tests/loaded/{name}.goap")).load().unwrap()
}

#[test]
fn a_ranger_lives_alike_in_both_forms() {
    live_alike::<ranger::Domain>(&file("ranger"), 500);
}

#[test]
fn a_wanderer_lives_alike_in_both_forms() {
    live_alike::<wanderer::Domain>(&file("wanderer"), 500);
}

#[test]
fn a_villager_lives_alike_in_both_forms() {
    live_alike::<villager::Domain>(&example("village", "villager"), 300);
}

#[test]
fn a_colonist_lives_alike_in_both_forms() {
    live_alike::<colonist::Domain>(&example("colony", "colonist"), 100);
}

#[test]
fn townsfolk_live_alike_in_both_forms() {
    live_alike::<townsfolk::Domain>(&example("town", "townsfolk"), 50);
}

#[test]
fn both_forms_understand_former_names() {
    let loaded = file("ranger");
    let (state, actions) = (r#"{"quarry":"Stag","bag[Stag]":2}"#, r#"["archery: shoot","roast(Stag)"]"#);
    let reader = serde_json::Deserializer::from_str;
    let twin: (goap_load::State<Large>, goap_core::ActionSet<Twin>) =
        (loaded.restore(&mut reader(state)).unwrap(), loaded.restore(&mut reader(actions)).unwrap());
    let compiled: (ranger::State, goap_core::ActionSet<ranger::Domain>) =
        (serde_json::from_str(state).unwrap(), serde_json::from_str(actions).unwrap());
    assert_eq!(serde_json::to_string(&twin).unwrap(), serde_json::to_string(&compiled).unwrap());
    assert_eq!((twin.0.number(loaded.fact("bag[Deer]").unwrap()), twin.1.iter().count()), (Ok(2), 5));
}
