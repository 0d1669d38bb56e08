//! The sites that the game's vetoes cut off. A plan moves only among the sites of its actions, so it
//! never gets to one that no chain of allowed journeys among those leads to.

use crate::memory::{Set, for_each, members};
use crate::task::{Context, Task};
use goap_shared::limits::TARGETS;

const SITE_WORDS: usize = TARGETS.div_ceil(u64::BITS as usize);

pub struct CutOff([u64; SITE_WORDS]);

impl CutOff {
    pub fn contains(&self, site: u32) -> bool {
        self.0.get(site as usize / 64).is_some_and(|word| word >> (site % 64) & 1 != 0)
    }
}

/// The sites of `places` that cannot be reached from `origin`, even by way of the others.
pub fn cut_off(task: &Task<'_>, places: u64, mut origin: u32, cx: &mut Context<'_>) -> CutOff {
    let (mut unreached_words, mut waiting_words) = ([0; SITE_WORDS], [0; SITE_WORDS]);
    if task.summary.has_untracked_places {
        return CutOff(unreached_words);
    }
    let [unreached_used, waiting_used] = &mut [SITE_WORDS as u32; 2];
    let mut unreached = Set::new(&mut unreached_words, unreached_used);
    let mut waiting = Set::new(&mut waiting_words, waiting_used);
    for site in members(places).flat_map(|place| task.places[place].sites.numbers()) {
        unreached.insert(site);
    }
    loop {
        for_each!(site in unreached => {
            if task.travel(origin, site.wrapping_add(1), cx).is_some() {
                unreached.remove(site);
                waiting.insert(site);
            }
        });
        match waiting.pop() {
            Some(site) if !unreached.is_empty() => origin = site.wrapping_add(1),
            _ => return CutOff(unreached_words),
        }
    }
}
