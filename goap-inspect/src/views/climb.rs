//! How far a plan can push the number in an order.

use crate::record::order::Extreme;
use goap_core::{Condition, Domain, PlanError};

pub struct Summit<D: Domain> {
    pub condition: Condition<D>,
    /// Whether it is proved that no plan goes further.
    pub is_proved: bool,
}

/// Bisects for the highest level for which `search` finds a plan. It gives the lowest if there is none for any.
pub fn climb<D: Domain>(
    extreme: Extreme<D>,
    mut search: impl FnMut(Condition<D>) -> Result<(), PlanError>,
) -> Summit<D> {
    let (mut reached, mut limit, mut is_proved) = (0, extreme.top(), true);
    while reached < limit {
        let level = reached + (limit - reached).div_ceil(2);
        match search(extreme.reaching(level)) {
            Ok(()) => reached = level,
            Err(error) => (limit, is_proved) = (level - 1, error == PlanError::NoPlan),
        }
    }
    Summit { condition: extreme.reaching(reached), is_proved }
}
