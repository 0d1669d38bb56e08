//! Lets generated code write a long array as the few elements that differ from the rest.

/// Puts each of `values` at its offset in `array`. The offsets are little-endian `u32`s.
pub const fn scatter<T: Copy>(array: &mut [T], mut offsets: &[u8], mut values: &[T]) {
    // Patterns in place of calls, since rustc limits the calls that a constant may make.
    while let ([a, b, c, d, later_offsets @ ..], [value, later_values @ ..]) = (offsets, values) {
        let offset = (*a as u32 | (*b as u32) << 8 | (*c as u32) << 16 | (*d as u32) << 24) as usize;
        if offset < array.len() {
            array[offset] = *value;
        }
        (offsets, values) = (later_offsets, later_values);
    }
}

/// Words that are all `usual`, but for `others` at their `offsets`.
pub const fn scattered_words<const COUNT: usize>(usual: u64, offsets: &[u8], others: &[u64]) -> [u64; COUNT] {
    let mut words = [usual; COUNT];
    scatter(&mut words, offsets, others);
    words
}
