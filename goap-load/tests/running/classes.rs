use crate::{CAMP, SECOND};
use goap_core::explain::Explainer;
use goap_core::{Actor, Agent, Query};
use goap_load::{Class, Domain, Huge, Large, Loaded, Loader, Medium, Memory, Small, State, Visitor};

fn loader(text: &str) -> Loader {
    Loader::new(Memory::new()).text("big.goap", text)
}

struct Idler;

impl<C: Class> Actor<Domain<C>> for Idler {}

/// Plans, explains, runs and reloads, and gives the class with the plan.
struct Exercise;

impl Visitor for Exercise {
    type Output = (String, String);

    fn visit<C: Class>(self, domain: Loaded<C>) -> Self::Output {
        let promised_stack = if size_of::<State<C>>() < size_of::<State<Huge>>() { 1 << 20 } else { 8 << 20 };
        std::thread::Builder::new().stack_size(promised_stack).spawn(|| exercise(domain)).unwrap().join().unwrap()
    }
}

fn exercise<C: Class>(domain: Loaded<C>) -> (String, String) {
    let (mut planner, goal) = (domain.planner(256).unwrap(), domain.goal("build").unwrap());
    let plan = planner.plan(domain.state(), goal).unwrap();
    let barred = Query::new(domain.state(), goal).only(goap_core::ActionSet::empty());
    assert!(Explainer::new(&mut planner, barred).why_no_plan().is_some());
    let mut agent = Agent::new(domain.state());
    for _ in 0..12 {
        planner.refill(50);
        agent.tick(&mut planner, &mut Idler, SECOND);
        assert!(domain.adopt(&mut agent, &mut Idler).unwrap().is_empty());
    }
    assert!(agent.state().satisfies(goal));
    (format!("{:?}", C::default()), plan.to_string())
}

#[test]
fn every_class_gives_the_same_plan() {
    let any = loader(CAMP).load_any().unwrap();
    let (_, plan) = Exercise.visit(any.clone().into_class::<Small>().unwrap());
    assert_eq!(Exercise.visit(any.clone().into_class::<Medium>().unwrap()).1, plan);
    assert_eq!(Exercise.visit(any.clone().into_class::<Large>().unwrap()).1, plan);
    assert_eq!(Exercise.visit(any.into_class::<Huge>().unwrap()).1, plan);
}

#[test]
fn a_domain_gets_the_smallest_class_that_it_fits() {
    // The last is the most bits that there may be, in the width that wastes most of a word.
    for (facts, class) in [(4, "Small"), (5, "Medium"), (32, "Medium"), (33, "Large"), (129, "Huge"), (1_488, "Huge")] {
        let text = format!(
            "facts {{ heap: [0..=4_000_000; 1..={facts}] }}
            action pile {{ effects: {{ heap[{facts}] += 1 }} }}
            goal build {{ wants: heap[{facts}] >= 2 }}"
        );
        let found = loader(&text).load_any().unwrap().visit(Exercise);
        assert_eq!(found, (class.to_owned(), "pile, pile (cost 2)".to_owned()));
    }
}

#[test]
fn a_domain_that_outgrows_its_class_is_refused() {
    let error = loader(&format!("{CAMP} options {{ max_steps: 600 }}")).load::<Small>().unwrap_err();
    let diagnostic = &error.report().diagnostics()[0];
    assert_eq!(
        diagnostic.message,
        "the domain has 600 as its `max_steps`, and the size class `Small` has room for 128"
    );
    assert_eq!(diagnostic.help.as_deref(), Some("make the domain smaller, or load it as `Large`"));
}
