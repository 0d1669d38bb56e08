//! Size classes. States, plans and agents never allocate, so their types say how large a domain they have room for.

use goap_compiler::limits;
use goap_core::__private::{ArrayVec, Bits, Choice, Hired, Id, List, Shelves, Sizes, Trip, Workspace};
use goap_core::__private::{node_words, scratch_nodes};
use std::fmt::Debug;
use std::hash::Hash;

/// The room that states, plans and agents have for a loaded domain: [`Small`], [`Medium`], [`Large`] or [`Huge`].
///
/// A smaller class is faster and takes less memory. The plans are the same.
pub trait Class:
    Sizes<Bits: Bits<Word = u64>, ActionBits: Bits<Word = u64>> + Hash + Debug + Default + Send + Sync
{
    #[doc(hidden)]
    type __Steps: List<crate::Action>;
    #[doc(hidden)]
    const __ROOM: Size;
}

/// What a domain needs, or a class has.
#[derive(Clone, Copy)]
pub struct Size {
    pub words: usize,
    pub actions: usize,
    pub goals: usize,
    pub sites: usize,
    pub steps: usize,
    pub rests: usize,
    pub conditions: usize,
}

impl Size {
    fn amounts(self) -> [(usize, &'static str); 7] {
        [
            (self.words * 64, "bits of state"),
            (self.actions, "actions"),
            (self.goals, "goals"),
            (self.sites, "targets and candidates"),
            (self.steps, "as its `max_steps`"),
            (self.rests, "as its `max_rests`"),
            (self.conditions, "as its `max_conditions`"),
        ]
    }

    /// The words of the smallest class that has room for it. A class with more words has more of everything.
    pub fn least_words(self) -> usize {
        let fits = |room: &Self| self.amounts().iter().zip(room.amounts()).all(|(needed, room)| needed.0 <= room.0);
        let rooms = [Small::__ROOM, Medium::__ROOM, Large::__ROOM, Huge::__ROOM];
        rooms.into_iter().find(fits).map_or(usize::MAX, |room| room.words)
    }

    /// Says what there is too much of for `C`.
    pub fn excess<C: Class>(self) -> Option<String> {
        let mut pairs = self.amounts().into_iter().zip(C::__ROOM.amounts());
        let ((needed, what), (room, _)) = pairs.find(|((needed, _), (room, _))| needed > room)?;
        Some(format!("the domain has {needed} {what}, and the size class `{:?}` has room for {room}", C::default()))
    }
}

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $amount:expr),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        const _: () = {
            const ROOM: Size = Size { $($field: $amount),* };

            impl Class for $name {
                type __Steps = ArrayVec<crate::Action, { ROOM.steps }>;
                const __ROOM: Size = ROOM;
            }

            impl Sizes for $name {
                type Bits = [u64; ROOM.words];
                type ActionBits = [u64; ROOM.actions.div_ceil(64)];
                type GoalBits = [u64; (ROOM.goals + 1).div_ceil(64)];
                type Route = ArrayVec<u16, { ROOM.steps }>;
                type ActionNumber = u16;
                type GoalShifts = [i16; ROOM.goals + 1];
                type GoalCounts = [u32; ROOM.goals];
                type Asked = Vec<u8>;
                type Answers = Vec<u32>;
                type Slots = [u8; ROOM.steps];
                type SiteIds = [Id; ROOM.sites];
                type StepIds = [Id; ROOM.steps];
                type StepChoice = [Choice; 1];
                type Claimed = [Self::Bits; 1];
                type Trips = [Trip<Self::Bits>; 1];
                type Awaited = Self::GoalShifts;
                type CostBounds = [u32; 2];
                type RestTimes = [u64; ROOM.rests];
                type RestPlanes = [Self::ActionBits; ROOM.rests.ilog2() as usize + 1];
                type PerCondition<T: Copy + Send + Sync + 'static> = ArrayVec<T, { ROOM.conditions }>;
                type Workspace = Hired<{ node_words(ROOM.words) }, { scratch_nodes(ROOM.words) }>;
                type Rebuilt = Shelves<Self::Bits, 0, 0, 0>;

                fn empty_workspace() -> &'static Self::Workspace {
                    static EMPTY: <$name as Sizes>::Workspace = Workspace::<<$name as Sizes>::Bits>::EMPTY;
                    &EMPTY
                }
            }
        };
    )*};
}

classes! {
    /// Up to 128 bits of state, 128 actions, 31 goals, 32 targets and a `max_steps` of 128.
    Small { words: 2, actions: 128, goals: 31, sites: 32, steps: 128, rests: 15, conditions: 8 }
    /// Up to 1,024 bits of state, 512 actions, 127 goals, 128 targets and a `max_steps` of 512.
    Medium { words: 16, actions: 512, goals: 127, sites: 128, steps: 512, rests: 31, conditions: 16 }
    /// Up to 4,096 bits of state, 4,096 actions, 511 goals and a `max_steps` of 1,024.
    Large { words: 64, actions: 4_096, goals: 511, sites: limits::TARGETS, steps: 1_024, rests: 63, conditions: 32 }
    /// Any domain that the compiler takes. Give a thread that plans, runs or explains in it 8 MiB of stack.
    Huge {
        // No fact lies across two words, so up to a third of each goes unused.
        words: limits::STATE_BITS / 64 * 3 / 2,
        actions: limits::ACTIONS,
        goals: limits::GOALS,
        sites: limits::TARGETS,
        steps: limits::MAX_STEPS,
        rests: limits::MAX_RESTS as usize,
        conditions: limits::MAX_CONDITIONS as usize
    }
}
