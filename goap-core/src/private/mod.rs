//! What generated code needs and users do not. Any release may change it.

#![allow(missing_docs)]

mod bits;
mod compiled;
mod constant_rules;
mod defmt_impls;
mod flags;
mod ids;
mod list;
mod names;
mod origin;
mod rules;
mod serde_impls;
mod sizes;
mod sort;
pub mod source;
mod sparse;
mod trip;
pub mod wide;

pub use crate::journeys::Journeys;
pub use crate::mechanism::Mechanism;
pub use crate::memory::{Fixed, Shape};
#[cfg(feature = "alloc")]
pub use crate::planner::Hired;
pub use crate::planner::{Lodging, Room, Workspace, scratch_nodes};
pub use crate::search::node_words;
pub use crate::travel::remembered_tours;
pub use crate::tuning::{
    Blueprint, Extent, Section, Shelves, TableStore, TunedCost, is_retuned, rebuilt_entry, rebuilt_total, rescaled,
};
pub use arrayvec::ArrayVec;
pub use bits::{Bits, Word};
pub use compiled::{
    Chunk, Compiled, DEAD_END, Field, GoalMasks, Links, Literals, Op, Policy, Turn, entry, masked, policy,
};
pub use flags::{FlagIter, flag};
pub use goap_macros::compile;
pub use goap_shared::structure;
pub use ids::{Choice, Id};
pub use list::{Array, Buffer, List};
pub use names::{debug_state, former_variant, parse_name, write_name};
pub use origin::Origin;
pub use rules::{ActionWord, Rules};
pub use sizes::Sizes;
pub use sort::Sort;
pub use sparse::{scatter, scattered_words};
pub use trip::{Leg, Trip};
#[cfg(feature = "defmt")]
pub use {
    crate::log::{log_state, log_value},
    defmt,
};
#[cfg(feature = "serde")]
pub use {
    crate::save::{Load, Loader, Restore, is_or_was_called, load_name, load_state, read_state, resolve, save_state},
    serde,
};

/// Lets generated code make a capability a constant.
pub const fn action_set<D: crate::Domain>(members: D::ActionBits) -> crate::ActionSet<D> {
    crate::ActionSet { members, domain: D::ANY }
}

/// Lets generated code make a tunable a constant.
pub const fn tunable<D: crate::Domain>(number: u16) -> crate::Tunable<D> {
    crate::Tunable { number, domain: D::ANY }
}

/// What `try_set_x` returns for a value outside `low..=high`.
pub const fn out_of_range(value: i32, low: i32, high: i32) -> crate::ValueError {
    crate::ValueError::OutOfRange { value, low, high }
}
