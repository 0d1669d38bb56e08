//! A set of small numbers in borrowed words.

pub struct Set<'a>(pub &'a mut [u64]);

impl Set<'_> {
    #[inline(always)]
    pub fn contains(&self, member: u32) -> bool {
        self.0.get(member as usize / 64).is_some_and(|word| word >> (member % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn insert(&mut self, member: u32) {
        if let Some(word) = self.0.get_mut(member as usize / 64) {
            *word |= 1 << (member % 64);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, member: u32) {
        if let Some(word) = self.0.get_mut(member as usize / 64) {
            *word &= !(1 << (member % 64));
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        match self.0 {
            [only] => *only = 0,
            _ => self.0.fill(0),
        }
    }

    /// Takes out the lowest member.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let (word, index) = self.0.iter_mut().zip(0..u32::MAX).find(|(word, _)| **word != 0)?;
        let member = index.wrapping_mul(64) | word.trailing_zeros();
        *word &= word.wrapping_sub(1);
        Some(member)
    }

    /// The lowest member that is at least `from`. A loop over it leaves the set free to be borrowed.
    #[inline(always)]
    pub fn first_from(&self, from: u32) -> Option<u32> {
        let mut index = from / 64;
        let mut word = self.0.get(index as usize)? & u64::MAX << (from % 64);
        while word == 0 {
            index = index.wrapping_add(1);
            word = *self.0.get(index as usize)?;
        }
        Some(index.wrapping_mul(64) | word.trailing_zeros())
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
pub(super) use for_each;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn members(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let lowest = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits.wrapping_sub(1);
        Some(lowest as usize)
    })
}
