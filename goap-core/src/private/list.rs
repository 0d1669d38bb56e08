//! Stable Rust cannot size an array by an associated constant, so each domain names these types.

use super::Bits;
use crate::memory::Blank;
use arrayvec::ArrayVec;
use core::ops::DerefMut;

/// An `ArrayVec` with room for the domain's longest plan.
pub trait List<T>: DerefMut<Target = [T]> + Clone + Send + Sync + 'static {
    const EMPTY: Self;
    fn new() -> Self;
    /// False if the list is full.
    fn try_add(&mut self, item: T) -> bool;
    fn take_last(&mut self) -> Option<T>;
    fn clear(&mut self);
}

impl<T: Copy + Send + Sync + 'static, const CAPACITY: usize> List<T> for ArrayVec<T, CAPACITY> {
    const EMPTY: Self = Self::new_const();

    #[inline(always)]
    fn new() -> Self {
        ArrayVec::new()
    }

    #[inline(always)]
    fn try_add(&mut self, item: T) -> bool {
        self.try_push(item).is_ok()
    }

    #[inline]
    fn take_last(&mut self) -> Option<T> {
        self.pop()
    }

    #[inline]
    fn clear(&mut self) {
        ArrayVec::clear(self);
    }
}

/// An array of integers or of sets.
pub trait Array<T>: AsRef<[T]> + AsMut<[T]> + Copy + Send + Sync + 'static {
    const ZERO: Self;
}

impl<const LENGTH: usize> Array<u8> for [u8; LENGTH] {
    const ZERO: Self = [0; LENGTH];
}

impl<const LENGTH: usize> Array<u32> for [u32; LENGTH] {
    const ZERO: Self = [0; LENGTH];
}

impl<const LENGTH: usize> Array<i16> for [i16; LENGTH] {
    const ZERO: Self = [0; LENGTH];
}

impl<const LENGTH: usize> Array<u64> for [u64; LENGTH] {
    const ZERO: Self = [0; LENGTH];
}

impl<B: Bits, const LENGTH: usize> Array<B> for [B; LENGTH] {
    const ZERO: Self = [B::ZERO; LENGTH];
}

/// An array of integers, or for a loaded domain a vector.
pub trait Buffer<T>: AsMut<[T]> + Send + Sync + 'static {
    const EMPTY: Self;

    /// Gives a vector its length.
    fn fit(&mut self, _length: usize) {}
}

impl<T: Blank, const LENGTH: usize> Buffer<T> for [T; LENGTH] {
    const EMPTY: Self = [T::BLANK; LENGTH];
}

#[cfg(feature = "alloc")]
impl<T: Blank> Buffer<T> for alloc::vec::Vec<T> {
    const EMPTY: Self = Self::new();

    fn fit(&mut self, length: usize) {
        self.resize(length, T::BLANK);
    }
}
