//! Which domain a value belongs to, where its type does not say.

/// The serial number of a loaded domain. Each of its states and names carries it. Those of a compiled one have
/// [`ANY`](Self::ANY), which takes no room in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub u32);

impl Origin {
    /// That of a value that fits every domain of its type, as an empty set does.
    pub const ANY: Self = Self(0);
    /// That of a value that was put together from two domains. No domain has it.
    pub const MIXED: Self = Self(u32::MAX);

    /// That of a value that is made from two others.
    #[inline]
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::ANY, either) | (either, Self::ANY) => either,
            _ if self == other => self,
            _ => Self::MIXED,
        }
    }
}
