//! A case that is loaded at run time must give the plans, bounds and expansions that its compiled form does.

use crate::suites::{Tally, suite};
use goap_cases::{NUMERIC, Setup, Solver};

pub fn compare(tally: &mut Tally, name: &str) {
    let setups: &[Setup] = match name {
        "game" => &[Setup { nodes: 1 << 14, ..Setup::PLAIN }, Setup { nodes: 1 << 14, ..Setup::WORLD }],
        "world" => &[Setup::WORLD, Setup::MADE_UP, Setup::HASTY],
        "large" => &[Setup::LARGE],
        "books" => &[Setup::BOOKS],
        _ => &[Setup::PLAIN],
    };
    let passed = tally.passed;
    for (compiled, case) in suite(name) {
        let domain = compiled.load();
        for &setup in setups {
            let forms = [(compiled.guided)(&case, setup), compiled.loaded(&domain, &case, setup)];
            expect_same(tally, &case.name, case.queries.len(), forms);
        }
    }
    for problem in NUMERIC.iter().filter(|_| name == "numeric") {
        expect_same(tally, problem.name, 1, [(problem.solver)(Setup::NUMERIC), problem.loaded(Setup::NUMERIC)]);
    }
    println!("loaded at run time, {} queries get the same answer with the same expansions", tally.passed - passed);
}

fn expect_same(tally: &mut Tally, name: &str, queries: usize, mut forms: [Box<dyn Solver>; 2]) {
    for query in 0..queries {
        let [compiled, loaded] = forms.each_mut().map(|solver| solver.answer(query));
        let fault = || format!("{name}, query {query}: compiled {compiled:?}, but loaded {loaded:?}");
        tally.note(if compiled == loaded { Ok(()) } else { Err(fault()) });
    }
}
