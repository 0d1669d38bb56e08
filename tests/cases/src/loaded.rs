//! The cases as domains that are loaded at run time.

use crate::case::Case;
use crate::{Compiled, Numeric, Setup, Solver, outside, solver, unhooked};
use goap_load::{AnyLoaded, Class, Folder, Loaded, Loader, Visitor};

impl Compiled {
    /// Loads the text that the macro was given.
    pub fn load(&self) -> AnyLoaded {
        let (_, inside) = self.source.split_once("\ndomain ").and_then(|(_, rest)| rest.split_once('{')).unwrap();
        // A loaded domain's paths start at its root.
        let inside = inside.strip_suffix("}\n}\n").unwrap().replace(&format!("{}/", outside::folder().display()), "");
        load(&inside)
    }

    /// As [`Self::guided`], on the domain that [`Self::load`] gave, in the smallest class that it fits.
    pub fn loaded(&self, domain: &AnyLoaded, case: &Case, setup: Setup) -> Box<dyn Solver> {
        let problem = if self.suite == "books" { Problem::Book(case) } else { Problem::Case(case) };
        domain.clone().visit(Ready(problem, setup))
    }
}

impl Numeric {
    /// As [`Self::solver`], on its file loaded at run time.
    pub fn loaded(&self, setup: Setup) -> Box<dyn Solver> {
        load(&format!("include \"numeric/{}.goap\";", self.name)).visit(Ready(Problem::OwnGoal, setup))
    }
}

fn load(inside: &str) -> AnyLoaded {
    let text = format!("#![allow(unreachable, unused, dominated, unwritten)] {inside}");
    Loader::new(Folder::new(outside::folder())).text("case.goap", text).load_any().unwrap()
}

enum Problem<'a> {
    Case(&'a Case),
    Book(&'a Case),
    OwnGoal,
}

struct Ready<'a>(Problem<'a>, Setup);

impl Visitor for Ready<'_> {
    type Output = Box<dyn Solver>;

    /// The planner keeps the domain.
    fn visit<C: Class>(self, loaded: Loaded<C>) -> Box<dyn Solver> {
        let (Self(problem, setup), domain) = (self, loaded.domain());
        match problem {
            Problem::Case(case) => solver::solver(domain, case, setup, domain.planner(setup.nodes).unwrap()),
            Problem::Book(case) => unhooked::for_orders(domain, case, setup),
            Problem::OwnGoal => unhooked::for_goal(domain, setup),
        }
    }
}
