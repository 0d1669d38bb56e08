//! Reach: the sites that the game's vetoes cut off. A plan moves only among the sites of its actions, so it
//! never gets to one that no chain of allowed journeys among those leads to.

use super::set::{Set, for_each, members};
use super::{Outlook, Travel};

/// An offer numbers its sites in a byte.
const SITE_WORDS: usize = (1 << u8::BITS) / u64::BITS as usize;

pub struct CutOff([u64; SITE_WORDS]);

impl CutOff {
    pub fn contains(&mut self, site: usize) -> bool {
        Set(&mut self.0).contains(site as u32)
    }

    fn is_empty(&self) -> bool {
        self.0 == [0; SITE_WORDS]
    }
}

impl Outlook<'_> {
    /// The sites of `places` that cannot be reached from `origin`, even by way of the others.
    #[inline(never)]
    pub(super) fn cut_off(&self, places: u64, mut origin: usize, travel: Travel<'_>) -> CutOff {
        let (mut cut_off, mut waiting) = (CutOff([0; SITE_WORDS]), [0; SITE_WORDS]);
        for site in members(places).flat_map(|place| self.sites(place)) {
            Set(&mut cut_off.0).insert(site as u32);
        }
        loop {
            let mut unreached = Set(&mut cut_off.0);
            for_each!(site in unreached => {
                if travel(origin, (site as usize).wrapping_add(1)).is_some() {
                    unreached.remove(site);
                    Set(&mut waiting).insert(site);
                }
            });
            match Set(&mut waiting).pop() {
                Some(site) if !cut_off.is_empty() => origin = (site as usize).wrapping_add(1),
                _ => return cut_off,
            }
        }
    }
}
