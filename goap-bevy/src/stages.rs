//! An action or an approach as a sequence of stages.

use crate::{Activity, GoapAgent};
use goap_core::{Domain, Stages};
use std::time::Duration;

impl<D: Domain> Activity<D> {
    /// Runs this frame of the approach or the action, whichever is open, as a sequence of [`Stages`], and
    /// answers for them when they are done or one fails. List the same stages on every frame.
    pub fn run_stages(&mut self, agent: &mut GoapAgent<D>, dt: Duration, list: impl FnOnce(&mut Stages<'_, D>)) {
        let is_open = self.action().is_some() || self.approaching().is_some();
        if let Some(step) = agent.step_mut().filter(|step| is_open && self.step == Some((step.action(), step.phase())))
        {
            let mut stages = step.stages(dt);
            list(&mut stages);
            self.status = stages.status();
        }
    }
}
