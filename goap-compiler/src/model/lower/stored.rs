//! A constant as terms read it, with an index of the cells that are not blank.

use crate::model::{Bounds, Elements};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The elements of a constant.
pub struct Values {
    pub elements: Rc<Elements>,
    /// An element with this value counts as blank.
    pub blank: i64,
    pub hull: Bounds,
    /// [`Self::filled_rows`] for each choice of the indices that vary.
    filled: RefCell<BTreeMap<Vec<bool>, Rc<FilledRows>>>,
}

/// An element's offset is the sum of two parts: the *row* from the indices that vary with parameters, and the
/// *column* from the constant ones. This has, for each column, the rows that are not blank.
pub type FilledRows = BTreeMap<usize, Vec<usize>>;

impl Values {
    pub fn new(elements: Rc<Elements>) -> Rc<Self> {
        let (blank, hull) = (elements.usual(), elements.hull().unwrap_or(Bounds::only(0)));
        Rc::new(Self { elements, blank, hull, filled: RefCell::default() })
    }

    pub fn filled_rows(&self, lengths: &[usize], varies: &[bool]) -> Rc<FilledRows> {
        let transpose = || {
            let mut filled = FilledRows::new();
            for offset in self.elements.other_than(self.blank).flat_map(|run| run.offsets.clone()) {
                let (mut stride, mut row) = (1, 0);
                for (length, &varies) in lengths.iter().zip(varies).rev() {
                    row += if varies { offset / stride % length * stride } else { 0 };
                    stride *= length;
                }
                filled.entry(offset - row).or_default().push(row);
            }
            Rc::new(filled)
        };
        self.filled.borrow_mut().entry(varies.to_vec()).or_insert_with(transpose).clone()
    }
}

/// Two constants are one only if they are the same declaration.
impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
