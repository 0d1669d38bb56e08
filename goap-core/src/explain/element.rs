//! Prints a choice among an array's facts as it was written: `stock[wanted]`.

use super::expression::{Expression, Operands, Term};
use crate::__private::Sort;
use crate::Domain;
use arrayvec::ArrayString;
use core::fmt::{self, Display, Formatter, Write};

/// An array whose facts have longer names is printed as a list of them.
type Name = ArrayString<128>;

/// What stands before and after the index.
pub(super) struct Element<D: Domain> {
    before: Name,
    index: Expression<D>,
    after: Name,
}

fn name_of(thing: impl Display) -> Option<Name> {
    let mut name = Name::new();
    write!(name, "{thing}").ok().map(|()| name)
}

impl<D: Domain> Element<D> {
    /// `None` unless each of `options` is the element for its own value of `index`.
    pub fn picked(index: Expression<D>, options: Operands<D>) -> Option<Self> {
        let sort = index.evident_type().unwrap_or(Sort::Int { low: 0, high: i32::MAX });
        let key = |position| name_of(format_args!("[{}]", sort.show(index.domain, position)));
        let fact = |option: Expression<D>| matches!(option.term(), Term::Fact(_)).then(|| name_of(option))?;
        let (first, first_key) = (fact({ options }.next()?)?, key(0)?);
        first.match_indices(first_key.as_str()).find_map(|(start, _)| {
            let (before, after) = (first.get(..start)?, first.get(start..)?.strip_prefix(first_key.as_str())?);
            let is_at = |(position, option)| {
                let expected = key(position).and_then(|key| name_of(format_args!("{before}{key}{after}")));
                expected.is_some() && expected == fact(option)
            };
            let element = Self { before: name_of(before)?, index, after: name_of(after)? };
            (0..i32::MAX).zip(options).all(is_at).then_some(element)
        })
    }
}

impl<D: Domain> Display for Element<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]{}", self.before, self.index, self.after)
    }
}
