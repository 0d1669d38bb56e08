//! How long steps usually take, and which have run far longer.

use crate::record::change::phase_number;
use crate::record::scene::AgentRecord;
use crate::record::snapshot::Progress;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// A phase is overdue after this many times its usual length.
const FAR_LONGER: u64 = 5;
/// No phase is overdue sooner, however quick it usually is.
const FEWEST_TICKS: u64 = 50;
/// The limit in a domain where no step has ever been seen to end.
const TICKS_WITHOUT_PRECEDENT: u64 = 300;
/// With fewer ends than this, a phase gets the benefit of the whole domain's mean too.
const ENOUGH_ENDS: u64 = 5;

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
struct Lengths {
    count: u64,
    ticks: u64,
}

impl Lengths {
    fn add(&mut self, ticks: u64) {
        self.count += 1;
        self.ticks += ticks;
    }

    fn mean(self) -> Option<u64> {
        self.ticks.checked_div(self.count)
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct StepTimes {
    /// By domain, action and phase.
    of_phases: BTreeMap<(usize, usize, usize), Lengths>,
    of_domains: BTreeMap<usize, Lengths>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Overdue {
    ticks: u64,
    /// The mean for this phase of this action, if it has ever ended.
    usual: Option<u64>,
}

impl StepTimes {
    /// Notes that a phase has ended after `ticks`.
    pub fn add(&mut self, domain: usize, ended: Progress, ticks: u64) {
        self.of_phases.entry((domain, ended.action, phase_number(ended.phase))).or_default().add(ticks);
        self.of_domains.entry(domain).or_default().add(ticks);
    }

    /// With other `numbers` for the domains, and without those that have none.
    pub fn renumbered(self, numbers: &HashMap<usize, usize>) -> Self {
        let of_phase = |((domain, action, phase), lengths)| Some(((*numbers.get(&domain)?, action, phase), lengths));
        let of_domain = |(domain, lengths)| Some((*numbers.get(&domain)?, lengths));
        Self {
            of_phases: self.of_phases.into_iter().filter_map(of_phase).collect(),
            of_domains: self.of_domains.into_iter().filter_map(of_domain).collect(),
        }
    }

    pub fn overdue(&self, agent: &AgentRecord) -> Option<Overdue> {
        let (domain, ticks) = (agent.key.domain, agent.ticks_in_phase);
        if agent.is_gone || ticks < FEWEST_TICKS {
            return None;
        }
        let step = agent.snapshot.progress()?;
        let own = self.of_phases.get(&(domain, step.action, phase_number(step.phase))).copied().unwrap_or_default();
        let of_domain = self.of_domains.get(&domain).and_then(|all| all.mean());
        let expected = if own.count >= ENOUGH_ENDS { own.mean() } else { own.mean().max(of_domain) };
        let limit = expected.map_or(TICKS_WITHOUT_PRECEDENT, |expected| expected.saturating_mul(FAR_LONGER));
        let is_as_declared = step.duration.is_some_and(|duration| step.elapsed <= duration && !step.elapsed.is_zero());
        (ticks > limit && !is_as_declared).then_some(Overdue { ticks, usual: own.mean() })
    }
}
