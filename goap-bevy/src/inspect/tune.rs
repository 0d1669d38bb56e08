//! Lets the page change the game's tunings.

use super::GoapInspector;
use crate::Tunings;
use crate::terrain::Catalog;
use bevy_ecs::prelude::*;
use goap_core::{Domain, Tuning};

/// What the page calls the common tuning.
const COMMON: &str = "Common";

pub(super) fn take_changes<D: Domain>(
    running: If<Res<GoapInspector>>,
    mut tunings: ResMut<Tunings<D>>,
    catalog: Res<Catalog<D>>,
) {
    let domain = catalog.domain();
    if !running.may_tune || domain.tunables().next().is_none() {
        return;
    }
    let mut common = tunings.common().unwrap_or_else(|| Tuning::of(domain.__unpack(domain.defaults())));
    if running.inspector.tune(COMMON, &mut common) {
        tunings.set_common(common);
    }
    let changed = |(name, mut tuning): (&str, _)| {
        // The page tells tunings apart by their names.
        let title = if name == COMMON { format!("{name} (by name)") } else { name.to_owned() };
        running.inspector.tune(&title, &mut tuning).then(|| (name.to_owned(), tuning))
    };
    for (name, tuning) in tunings.iter().filter_map(changed).collect::<Vec<_>>() {
        tunings.set(name, tuning);
    }
}
