//! What is checked and printed for each suite of cases.

use crate::bounds;
use goap_cases::case::Case;
use goap_cases::problem::Problem;
use goap_cases::{Answer, CASES, Compiled, MakeSolver, Setup, geometric_mean};

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub faults: Vec<String>,
}

impl Tally {
    pub fn note(&mut self, check: Result<(), String>) {
        match check {
            Ok(()) => self.passed += 1,
            Err(fault) => self.faults.push(fault),
        }
    }

    pub fn at_most(&mut self, what: &str, figure: f64, bound: f64) {
        self.note(if figure <= bound { Ok(()) } else { Err(format!("{what}: {figure} is over its bound of {bound}")) });
    }

    /// Checks that every answer is the known one, and returns the expansions in all.
    fn solve(&mut self, case: &Case, make: MakeSolver, setup: Setup) -> u64 {
        let (problem, answers) = (Problem::new(case), answers(case, make, setup));
        answers.iter().enumerate().for_each(|(query, answer)| self.note(answer.check(case, &problem, query)));
        expansions(&answers)
    }

    /// Checks that more candidates than the case's own make no plan dearer, and returns the expansions in all.
    fn choose(&mut self, case: &Case, make: MakeSolver) -> u64 {
        let answers = answers(case, make, Setup::WORLD);
        for (number, (answer, query)) in answers.iter().zip(&case.queries).enumerate() {
            let [cost, known] = [answer.plan.as_ref().ok().map(|plan| plan.0), query.optimal_cost]
                .map(|cost| cost.map_or(f64::MAX, f64::from));
            self.at_most(&format!("{}, query {number}, with candidates", case.name), cost, known);
        }
        expansions(&answers)
    }

    fn bound_expansions(&mut self, case: &Case, expansions: u64) {
        if let Some(&(_, bound)) = bounds::EXPANSIONS.iter().find(|(name, _)| *name == case.name) {
            self.at_most(&format!("{}'s expansions", case.name), expansions as f64, bound as f64);
        }
    }

    /// Checks each plan and its lower bound, and returns its cost over the known one.
    fn settle(&mut self, compiled: &Compiled, case: &Case, setup: Setup) -> Vec<f64> {
        let problem = Problem::new(case);
        let answers = answers(case, compiled.guided, setup);
        let ratios = answers.iter().enumerate().map(|(query, answer)| answer.cost_ratio(case, &problem, query));
        ratios.inspect(|ratio| self.note(ratio.clone().map(drop))).flatten().collect()
    }
}

pub fn answers(case: &Case, make: MakeSolver, setup: Setup) -> Vec<Answer> {
    let mut solver = make(case, setup);
    (0..case.queries.len()).map(|query| solver.answer(query)).collect()
}

fn expansions(answers: &[Answer]) -> u64 {
    answers.iter().map(|answer| u64::from(answer.expansions)).sum()
}

pub fn suite(name: &str) -> impl Iterator<Item = (&'static Compiled, Case)> {
    CASES.iter().filter(move |compiled| compiled.suite == name).map(|compiled| (compiled, compiled.case()))
}

/// A suite of problems that the compiler sees whole.
pub fn closed(tally: &mut Tally, name: &str) {
    println!("\n{:<30} {:>7} {:>10} {:>8} {:>11}", "case", "queries", "expansions", "ipdb", "table bytes");
    let (mut ours, mut theirs) = (0, 0);
    for (compiled, case) in suite(name) {
        let expansions = tally.solve(&case, compiled.guided, Setup::PLAIN);
        tally.bound_expansions(&case, expansions);
        let ipdb = case.reference.as_ref().map(|reference| reference.ipdb.expanded);
        match ipdb {
            Some(ipdb) => (ours, theirs) = (ours + expansions, theirs + ipdb),
            None => drop(tally.solve(&case, compiled.guided, Setup::WORLD)),
        }
        let (name, ipdb) =
            (format!("{}/{}", compiled.suite, case.name), ipdb.map_or("-".to_owned(), |ipdb| ipdb.to_string()));
        let bytes = (compiled.guided)(&case, Setup { nodes: 0, ..Setup::PLAIN }).table_bytes();
        println!("{name:<30} {:>7} {expansions:>10} {ipdb:>8} {bytes:>11}", case.queries.len());
    }
    if name == "ipc" {
        println!("ipc expansions in all: {ours}; Fast Downward with ipdb: {theirs}");
        tally.at_most("the ipc expansions", ours as f64, bounds::IPC_EXPANSIONS as f64);
    }
}

pub fn world(tally: &mut Tally) {
    println!(
        "\n{:<12} {:>10} {:>10} {:>11} {:>14} {:>11}",
        "expansions", "in all", "made up", "ranges x 10", "distances x 10", "candidates"
    );
    let mut ratios = Vec::new();
    for (compiled, case) in suite("world") {
        let nodes = if bounds::NEED_MORE_NODES.contains(&case.name.as_str()) { 1 << 16 } else { 1 << 14 };
        let usual = tally.solve(&case, compiled.guided, Setup { nodes, ..Setup::WORLD });
        tally.bound_expansions(&case, usual);
        let made_up = tally.solve(&case, compiled.guided, Setup::MADE_UP);
        let wide = compiled.wide.map_or(usual, |wide| tally.solve(&case, wide, Setup::WORLD));
        let far = answers(&case, compiled.guided, Setup { distance_scale: 10, ..Setup::WORLD });
        tally.at_most(
            &format!("{}'s failures, far", case.name),
            far.iter().filter(|far| far.plan.is_err()).count() as f64,
            0.0,
        );
        let far = expansions(&far);
        for (what, expansions) in [("made up", made_up), ("wide", wide), ("far", far)] {
            tally.at_most(
                &format!("{}'s expansions, {what}", case.name),
                expansions as f64,
                usual as f64 * bounds::SCALED,
            );
        }
        let scattered = compiled.scattered.map_or("-".to_owned(), |scattered| {
            let expansions = tally.choose(&case, scattered);
            tally.at_most(
                &format!("{}'s expansions, with candidates", case.name),
                expansions as f64,
                usual as f64 * bounds::SCALED,
            );
            expansions.to_string()
        });
        println!("{:<12} {usual:>10} {made_up:>10} {wide:>11} {far:>14} {scattered:>11}", case.name);
        ratios.extend(tally.settle(compiled, &case, Setup::HASTY));
    }
    let mean = geometric_mean(&ratios);
    println!("with an effort, plans cost {mean:.3} times the cheapest");
    tally.at_most("the world cases' costs", mean, bounds::WORLD_COSTS);
}

pub fn large(tally: &mut Tally) {
    println!("\nwith an effort: cost against the best known, or against lama-first");
    let (mut games, mut competition) = (Vec::new(), Vec::new());
    for (compiled, case) in suite("large") {
        let ratios = tally.settle(compiled, &case, Setup::LARGE);
        println!("{:<18} {:.3}", case.name, geometric_mean(&ratios));
        if case.queries[0].best_known_cost.is_some() { games.extend(ratios) } else { competition.extend(ratios) }
    }
    let (games, competition) = (geometric_mean(&games), geometric_mean(&competition));
    println!("game problems: {games:.3}; competition problems: {competition:.3}");
    tally.at_most("the large game problems' costs", games, bounds::LARGE_GAME_COSTS);
    tally.at_most("the competition problems' costs", competition, bounds::COMPETITION_COSTS);
}
