//! A binary heap of keyed numbers, in borrowed memory.

const NUMBER_BITS: u32 = 24;
const LAST_NUMBER: u32 = (1 << NUMBER_BITS) - 1;

const _: () = assert!(goap_shared::limits::MAX_NODES <= 1 << NUMBER_BITS);

/// Among equal keys the highest number comes first. For a search that is the newest node, which
/// breaks ties toward the goal.
pub struct BinaryHeap<'a> {
    pub entries: &'a mut [u64],
    pub length: &'a mut u32,
}

impl BinaryHeap<'_> {
    fn entry(key: u64, number: u32) -> u64 {
        key.min(u64::MAX >> NUMBER_BITS) << NUMBER_BITS | u64::from(LAST_NUMBER & !number)
    }

    /// False if it is full.
    pub fn insert(&mut self, key: u64, number: u32) -> bool {
        let (entry, mut hole) = (Self::entry(key, number), *self.length as usize);
        let Some(entries) = self.entries.get_mut(..=hole) else { return false };
        while let Some(above) = hole.checked_sub(1).map(|below| below / 2)
            && let Some(&parent) = entries.get(above).filter(|&&parent| parent > entry)
        {
            entries.get_mut(hole).into_iter().for_each(|place| *place = parent);
            hole = above;
        }
        entries.get_mut(hole).into_iter().for_each(|place| *place = entry);
        *self.length = self.length.wrapping_add(1);
        true
    }

    /// The least key, and its number.
    pub fn take_least(&mut self) -> Option<(u64, u32)> {
        let (&mut last, entries) = self.entries.get_mut(..*self.length as usize)?.split_last_mut()?;
        *self.length = entries.len() as u32;
        let least = entries.first().copied().unwrap_or(last);
        let mut hole = 0usize;
        loop {
            let left = hole.wrapping_mul(2).wrapping_add(1);
            let Some(&first) = entries.get(left) else { break };
            let second = entries.get(left.wrapping_add(1)).copied().unwrap_or(u64::MAX);
            if last <= first.min(second) {
                break;
            }
            entries.get_mut(hole).into_iter().for_each(|place| *place = first.min(second));
            hole = left.wrapping_add((second < first).into());
        }
        entries.get_mut(hole).into_iter().for_each(|place| *place = last);
        Some((least >> NUMBER_BITS, LAST_NUMBER & !(least as u32)))
    }

    /// The least key.
    pub fn least_key(&self) -> Option<u64> {
        Some(self.entries.get(..*self.length as usize)?.first()? >> NUMBER_BITS)
    }
}
