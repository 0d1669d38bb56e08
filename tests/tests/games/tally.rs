//! The faults that a test has met, and its figures for each rule and way of writing.

use crate::compiled::SEED;
use crate::subject::Answer;
use goap_corpus::games::{Question, Written};
use std::collections::BTreeMap;

/// Of some queries that have a plan.
#[derive(Default)]
pub struct Figures {
    pub asked: u32,
    planned: u32,
    log_costs: f64,
    log_expansions: f64,
    worst_cost: f64,
}

impl Figures {
    pub fn add(&mut self, answer: &Answer, best: u32) {
        self.asked += 1;
        self.log_expansions += f64::from(answer.expansions.max(1)).ln();
        if let Ok(found) = &answer.plan {
            let ratio = f64::from(found.cost.max(1)) / f64::from(best.max(1));
            self.planned += 1;
            self.log_costs += ratio.ln();
            self.worst_cost = self.worst_cost.max(ratio);
        }
    }

    pub fn share_planned(&self) -> f64 {
        f64::from(self.planned) / f64::from(self.asked)
    }

    /// Against the best, on the geometric mean.
    pub fn cost(&self) -> f64 {
        (self.log_costs / f64::from(self.planned)).exp()
    }

    /// On the geometric mean.
    pub fn expansions(&self) -> f64 {
        (self.log_expansions / f64::from(self.asked)).exp()
    }
}

#[derive(Default)]
pub struct Tally {
    pub all: Figures,
    by_way: BTreeMap<String, Figures>,
    faults: Vec<String>,
    /// The domain of the first fault, with its start as the defaults.
    first_source: Option<String>,
}

impl Tally {
    pub fn add(&mut self, written: &Written, question: &Question, answer: &Answer, best: u32) {
        let features = written.game.features.iter().map(|feature| format!("rule {feature:?}"));
        let habits = written.style.0.iter().map(|habit| format!("style {habit:?}"));
        let plain = written.style.0.is_empty().then(|| "style Plain".to_owned());
        let wish = format!("goal {:?}", written.game.orders[question.order].wish);
        let overloaded = written.game.is_overloaded(&question.start).then(|| "start Overloaded".to_owned());
        for way in features.chain(habits).chain(plain).chain([wish]).chain(overloaded) {
            self.by_way.entry(way).or_default().add(answer, best);
        }
        self.all.add(answer, best);
    }

    pub fn blame(&mut self, index: usize, written: &Written, question: &Question, fault: &str) {
        let deeds = written.deeds().into_iter();
        let banned: Vec<_> =
            deeds.filter(|&deed| !written.game.allows(question, deed)).map(|deed| deed.name()).collect();
        self.faults.push(format!("game {index}, order{} without {banned:?}: {fault}", question.order));
        self.first_source.get_or_insert_with(|| written.source(&question.start, None));
    }

    /// Prints the figures, and fails on any fault.
    pub fn close(&self) {
        println!("{:<28} {:>7} {:>8} {:>6} {:>6} {:>10}", "", "queries", "planned", "cost", "worst", "expansions");
        for (way, figures) in self.by_way.iter().map(|(way, figures)| (&**way, figures)).chain([("all", &self.all)]) {
            let (planned, cost, expansions) = (100.0 * figures.share_planned(), figures.cost(), figures.expansions());
            let Figures { asked, worst_cost, .. } = figures;
            println!("{way:<28} {asked:>7} {planned:>7.0}% {cost:>6.3} {worst_cost:>6.2} {expansions:>10.0}");
        }
        if let Some(source) = &self.first_source {
            panic!("with GOAP_SEED={SEED}:\n{}\nThe first is in\n{source}", self.faults.join("\n"));
        }
    }
}
