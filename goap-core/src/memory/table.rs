//! Borrowed arrays that cannot panic: a number past the end names a spare row. The project's own tests catch such a number.

use super::Blank;
use core::ops::{Index, IndexMut};
use goap_shared::structure::Span;

pub struct Table<'a, T> {
    rows: &'a mut [T],
    spare: T,
}

#[inline]
fn check(_is_within: bool) {
    #[cfg(feature = "self-checks")]
    assert!(_is_within, "a row is past the end of its table");
}

impl<'a, T: Blank> Table<'a, T> {
    pub fn new(rows: &'a mut [T]) -> Self {
        Self { rows, spare: T::BLANK }
    }

    pub fn all(&self) -> &[T] {
        self.rows
    }

    pub fn all_mut(&mut self) -> &mut [T] {
        self.rows
    }

    pub fn first(&self, count: u32) -> &[T] {
        self.span(Span { start: 0, end: count })
    }

    pub fn first_mut(&mut self, count: u32) -> &mut [T] {
        check(count as usize <= self.rows.len());
        self.rows.get_mut(..count as usize).unwrap_or_default()
    }

    pub fn span(&self, span: Span) -> &[T] {
        check(span.end as usize <= self.rows.len());
        self.rows.get(span.range()).unwrap_or_default()
    }
}

impl<T> Index<u32> for Table<'_, T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        check((number as usize) < self.rows.len());
        self.rows.get(number as usize).unwrap_or(&self.spare)
    }
}

impl<T> IndexMut<u32> for Table<'_, T> {
    fn index_mut(&mut self, number: u32) -> &mut T {
        check((number as usize) < self.rows.len());
        self.rows.get_mut(number as usize).unwrap_or(&mut self.spare)
    }
}

/// A table that is filled from the front.
pub struct List<'a, T> {
    table: Table<'a, T>,
    length: &'a mut u32,
}

impl<'a, T: Blank> List<'a, T> {
    pub fn new(rows: &'a mut [T], length: &'a mut u32) -> Self {
        Self { table: Table::new(rows), length }
    }

    pub fn count(&self) -> u32 {
        *self.length
    }

    /// How many more rows fit.
    pub fn room(&self) -> u32 {
        (self.table.rows.len() as u32).saturating_sub(*self.length)
    }

    /// Whether a row was pushed that did not fit. It was counted all the same.
    pub fn has_overflowed(&self) -> bool {
        *self.length as usize > self.table.rows.len()
    }

    /// Returns the row's number.
    pub fn push(&mut self, row: T) -> u32 {
        let number = *self.length;
        self.table[number] = row;
        *self.length = number.wrapping_add(1);
        number
    }

    pub fn pop(&mut self) -> Option<T> {
        *self.length = self.length.checked_sub(1)?;
        Some(self.table[*self.length])
    }

    /// Keeps their order.
    pub fn retain(&mut self, mut is_kept: impl FnMut(&T) -> bool) {
        let mut kept = 0u32;
        for number in 0..*self.length {
            let row = self.table[number];
            if is_kept(&row) {
                self.table[kept] = row;
                kept = kept.wrapping_add(1);
            }
        }
        *self.length = kept;
    }

    pub fn truncate(&mut self, count: u32) {
        *self.length = count.min(*self.length);
    }

    pub fn clear(&mut self) {
        *self.length = 0;
    }

    /// Makes it a copy of `rows`.
    pub fn assign(&mut self, rows: &[T]) {
        self.table.rows.iter_mut().zip(rows).for_each(|(to, from)| *to = *from);
        *self.length = rows.len().min(self.table.rows.len()) as u32;
    }

    /// The rows from number `start` on.
    pub fn since(&self, start: u32) -> Span {
        Span { start, end: *self.length }
    }

    pub fn all(&self) -> &[T] {
        self.table.first(*self.length)
    }

    pub fn all_mut(&mut self) -> &mut [T] {
        self.table.first_mut(*self.length)
    }

    pub fn span(&self, span: Span) -> &[T] {
        self.table.span(span)
    }

    pub fn span_mut(&mut self, span: Span) -> &mut [T] {
        self.table.rows.get_mut(span.range()).unwrap_or_default()
    }
}

impl<T> Index<u32> for List<'_, T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        &self.table[number]
    }
}

impl<T> IndexMut<u32> for List<'_, T> {
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.table[number]
    }
}
