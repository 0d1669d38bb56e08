//! A set of small numbers in borrowed words.

pub struct Set<'a> {
    words: &'a mut [u64],
    /// How many of them the present task needs, so that no loop is as long as the domain.
    used: &'a mut u32,
}

impl<'a> Set<'a> {
    pub fn new(words: &'a mut [u64], used: &'a mut u32) -> Self {
        Self { words, used }
    }

    #[inline]
    fn used(&self) -> &[u64] {
        self.words.get(..*self.used as usize).unwrap_or_default()
    }

    #[inline]
    fn used_mut(&mut self) -> &mut [u64] {
        self.words.get_mut(..*self.used as usize).unwrap_or_default()
    }

    /// Empties it, for the numbers under `count`.
    pub fn reset(&mut self, count: u32) {
        *self.used = count.div_ceil(u64::BITS);
        self.clear();
    }

    #[inline]
    pub fn clear(&mut self) {
        match self.used_mut() {
            [only] => *only = 0,
            words => words.fill(0),
        }
    }

    /// Makes it a copy of `other`.
    pub fn assign(&mut self, other: &Set<'_>) {
        *self.used = *other.used;
        self.words.iter_mut().zip(other.used()).for_each(|(to, from)| *to = *from);
    }

    #[inline]
    pub fn contains(&self, member: u32) -> bool {
        self.words.get(member as usize / 64).is_some_and(|word| word >> (member % 64) & 1 != 0)
    }

    /// Whether it is new.
    #[inline]
    pub fn insert(&mut self, member: u32) -> bool {
        let bit = 1 << (member % 64);
        self.words.get_mut(member as usize / 64).is_some_and(|word| core::mem::replace(word, *word | bit) & bit == 0)
    }

    #[inline]
    pub fn remove(&mut self, member: u32) {
        if let Some(word) = self.words.get_mut(member as usize / 64) {
            *word &= !(1 << (member % 64));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.used().iter().all(|&word| word == 0)
    }

    /// Takes out the lowest member.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let (word, index) = self.used_mut().iter_mut().zip(0..u32::MAX).find(|(word, _)| **word != 0)?;
        let member = index.wrapping_mul(64) | word.trailing_zeros();
        *word &= word.wrapping_sub(1);
        Some(member)
    }

    /// The lowest member that is at least `from`.
    #[inline]
    pub fn first_from(&self, from: u32) -> Option<u32> {
        let (words, mut index) = (self.used(), from / 64);
        let mut word = words.get(index as usize)? & u64::MAX << (from % 64);
        while word == 0 {
            index = index.wrapping_add(1);
            word = *words.get(index as usize)?;
        }
        Some(index.wrapping_mul(64) | word.trailing_zeros())
    }

    /// Lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone {
        let (words, mut index, mut bits) = (self.used(), 0u32, 0u64);
        core::iter::from_fn(move || {
            while bits == 0 {
                bits = *words.get(index as usize)?;
                index = index.wrapping_add(1);
            }
            let member = index.wrapping_sub(1).wrapping_mul(64) | bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
            Some(member)
        })
    }
}

/// Runs a block for each member of a set, which the block may change or borrow.
macro_rules! for_each {
    ($member:ident in $set:expr => $body:block) => {
        let mut from = 0;
        while let Some($member) = $set.first_from(from) {
            from = $member.wrapping_add(1);
            $body
        }
    };
}
pub(crate) use for_each;

/// The positions of the set bits, lowest first.
#[inline]
pub fn members(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    core::iter::from_fn(move || {
        let lowest = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits.wrapping_sub(1);
        Some(lowest)
    })
}
