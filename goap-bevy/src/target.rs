//! The component that makes an entity a target.

use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use goap_core::{Domain, Named};
use std::fmt;

/// Offers an entity to the actions whose `at` names one of its kinds.
///
/// Despawning the entity, or removing this component, fails the steps that have claimed it, unless
/// they are uninterruptible or have succeeded already.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "reflect", reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize))]
pub struct GoapTarget<D: Domain> {
    kind: D::Target,
    /// A bit for each further kind. A domain has at most 255.
    others: [u64; 4],
    capacity: u32,
    pub(crate) has_line: bool,
}

impl<D: Domain> GoapTarget<D> {
    /// A target that any number of agents can use at once.
    pub const fn new(kind: D::Target) -> Self {
        Self { kind, others: [0; 4], capacity: u32::MAX, has_line: false }
    }

    /// This target, as one of `kind` too. All its kinds share its capacity.
    #[must_use]
    pub fn with_kind(mut self, kind: D::Target) -> Self {
        let number = kind.__index();
        if let Some(word) = self.others.get_mut(number / 64).filter(|_| kind != self.kind) {
            *word |= 1 << (number % 64);
        }
        self
    }

    /// This target, for at most `agents` at a time, counting those on their way to it.
    #[must_use]
    pub const fn with_capacity(mut self, agents: u32) -> Self {
        self.capacity = agents;
        self
    }

    /// This target, worth waiting for. An agent that finds all of its kind full then waits its turn,
    /// where otherwise its step would fail.
    #[must_use]
    pub const fn with_line(mut self) -> Self {
        self.has_line = true;
        self
    }

    /// The kind that it was made with.
    pub const fn kind(&self) -> D::Target {
        self.kind
    }

    /// All its kinds, from [`kind`](Self::kind) on.
    pub fn kinds(&self) -> impl Iterator<Item = D::Target> + use<D> {
        let this = *self;
        let others = D::of(this.kind).targets().iter().filter(move |&kind| kind != this.kind && this.is(kind));
        std::iter::once(this.kind).chain(others)
    }

    /// Whether `kind` is one of its kinds.
    #[inline]
    pub fn is(&self, kind: D::Target) -> bool {
        let is_other = |number: usize| self.others.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1);
        kind == self.kind || is_other(kind.__index())
    }

    /// How many agents can claim it at once.
    pub const fn capacity(&self) -> u32 {
        self.capacity
    }

    /// This target with other kinds, unless there are none.
    #[cfg(feature = "load")]
    pub(crate) fn with_only(self, kinds: &[D::Target]) -> Option<Self> {
        let first = Self { kind: *kinds.first()?, others: [0; 4], ..self };
        Some(kinds.iter().copied().fold(first, Self::with_kind))
    }
}

/// A target of the domain's first kind, for tools that need a value to start from.
impl<D: Domain> Default for GoapTarget<D> {
    fn default() -> Self {
        Self::new(const { *D::TARGETS.first().expect("a domain without `targets` has no `GoapTarget`") })
    }
}

impl<D: Domain> fmt::Debug for GoapTarget<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoapTarget")
            .field("kinds", &self.kinds().collect::<Vec<_>>())
            .field("capacity", &self.capacity)
            .field("has_line", &self.has_line)
            .finish()
    }
}
