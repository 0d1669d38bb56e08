//! Limits on lists that no other limit bounds, so that a short text cannot ask for endless time or memory.

use super::Lowering;
use crate::limits;
use crate::syntax::ast::{Head, Items, Name};

impl Lowering<'_, '_> {
    /// Whether there is room to list `count` more values or members for `owner`.
    pub(super) fn may_list(&mut self, owner: &Name, count: usize) -> bool {
        self.listed = self.listed.saturating_add(count);
        if self.listed > limits::LISTED {
            let cure = "a default counts wherever it is used, and so does each member of an action that is named";
            self.exceed(owner, usize::MAX, limits::LISTED, "values and mentions", cure);
        }
        self.listed <= limits::LISTED
    }

    /// Whether each kind of declaration is few enough to be searched by name.
    pub(super) fn has_few_declarations(&mut self, items: &Items) -> bool {
        self.limit(&items.enums, |each| &each.head, limits::ENUMS, "enums and tables");
        self.limit(&items.capabilities, |each| &each.head, limits::CAPABILITIES, "capabilities");
        self.limit(&items.checks, |each| &each.head, limits::CHECKS, "checks");
        self.exceeded.is_empty()
    }

    fn limit<T>(&mut self, all: &[T], head: fn(&T) -> &Head, limit: usize, unit: &'static str) {
        if let Some(excess) = all.get(limit) {
            self.exceed(&head(excess).name, limit + 1, limit, unit, "declare fewer");
        }
    }
}
