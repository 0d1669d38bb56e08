//! The numbers of the targets' instances.

use crate::model::Model;

pub struct Sites {
    /// For each target the number of its first site, from 0, and then the number of sites.
    pub firsts: Vec<u8>,
    /// For each target, whether the game is asked how many candidates it has.
    pub are_offered: Vec<bool>,
}

impl Sites {
    pub(super) fn of(model: &Model) -> Option<Self> {
        let targets = &model.targets.members;
        let are_offered: Vec<_> = targets.iter().map(|target| target.candidates.is_some()).collect();
        let ends = targets.iter().scan(0, |end, target| {
            *end += target.sites();
            Some(*end as u8)
        });
        // A plan keeps a target that facts pick as it keeps a candidate.
        (are_offered.contains(&true) || model.has_picked_targets())
            .then(|| Self { firsts: [0].into_iter().chain(ends).collect(), are_offered })
    }
}
