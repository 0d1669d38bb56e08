//! Runs a property over every generated domain.

use crate::subject::{Answer, Subject};
use goap_core::PlanError;
use goap_corpus::{Best, Question, Reference, Tables};
use goap_load::Loaded;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use std::sync::{LazyLock, OnceLock};

mod compiled {
    use super::Subject;
    include!(concat!(env!("OUT_DIR"), "/domains.rs"));
}

pub struct Sample {
    pub reference: Reference,
    subjects: [&'static dyn Subject; 3],
    loaded: OnceLock<[Loaded; 3]>,
}

pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let sample = |(index, &subjects)| Sample {
        reference: Reference::new(goap_corpus::generate(compiled::SEED, index)),
        subjects,
        loaded: OnceLock::new(),
    };
    compiled::DOMAINS.iter().enumerate().map(sample).collect()
});

impl Sample {
    pub fn subjects(&self) -> impl Iterator<Item = (Tables, &'static dyn Subject)> {
        Tables::ALL.into_iter().zip(self.subjects)
    }

    /// Each of [`Self::subjects`], and the same text loaded at run time.
    pub fn forms(&self) -> impl Iterator<Item = (Tables, [&dyn Subject; 2])> {
        let load = |tables| crate::loaded::form(&self.reference.spec.inside(tables));
        let loaded = self.loaded.get_or_init(|| Tables::ALL.map(load));
        self.subjects().zip(loaded).map(|((tables, compiled), loaded)| (tables, [compiled, &**loaded]))
    }

    /// What the planner must say; `None` if the question is too large to tell.
    pub fn expected(&self, question: &Question) -> Option<Result<Best, PlanError>> {
        Some(match self.reference.search(question)? {
            None => Err(PlanError::NoPlan),
            Some((cost, _)) if cost > u32::MAX.into() => Err(PlanError::CostOverflow),
            Some((_, steps)) if steps > self.reference.spec.max_steps => Err(PlanError::PlanTooLong),
            Some(best) => Ok(best),
        })
    }

    /// Checks that `answer` is the one `expected`, and that any plan in it replays.
    pub fn judge(&self, question: &Question, answer: &Answer, expected: Result<Best, PlanError>) -> Result<(), String> {
        if answer.as_ref().map(|route| u64::from(route.cost)).map_err(|&error| error) != expected.map(|best| best.0) {
            return Err(format!("the planner says {answer:?}, but the best cost and steps are {expected:?}"));
        }
        answer
            .iter()
            .try_for_each(|route| self.reference.replay(question, route).map_err(|why| format!("{route:?}: {why}")))
    }
}

/// Names the build in which a check failed.
pub fn with_tables(tables: Tables, checked: Result<(), String>) -> TestCaseResult {
    checked.map_err(|why| TestCaseError::fail(format!("with tables {tables:?}, {why}")))
}

/// Tests `cases` inputs on each domain, or as many times more as `GOAP_EFFORT` says.
pub fn for_each_domain<S: Strategy>(
    cases: u32,
    inputs: impl Fn(&'static Reference) -> S,
    property: impl Fn(&Sample, S::Value) -> TestCaseResult,
) {
    let effort =
        std::env::var("GOAP_EFFORT").map_or(1, |text| text.trim().parse().expect("GOAP_EFFORT is a whole number"));
    for (index, sample) in SAMPLES.iter().enumerate() {
        let config = ProptestConfig {
            cases: cases * effort,
            failure_persistence: None,
            max_shrink_iters: 200,
            rng_seed: RngSeed::Fixed(compiled::SEED << 16 ^ index as u64),
            ..ProptestConfig::default()
        };
        if let Err(failure) = TestRunner::new(config).run(&inputs(&sample.reference), |input| property(sample, input)) {
            let source = sample.reference.spec.source("failing", Tables::Cramped);
            panic!("domain {index} of GOAP_SEED={}: {failure:?}\nWith cramped tables it is:\n{source}", compiled::SEED);
        }
    }
}
