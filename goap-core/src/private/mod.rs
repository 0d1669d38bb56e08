//! What generated code needs and users do not. Any release may change it.

#![allow(missing_docs)]

mod bits;
mod compiled;
mod defmt_impls;
mod flags;
mod ids;
mod list;
mod names;
mod serde_impls;
pub(crate) mod source;
mod sparse;
pub mod wide;

pub use crate::mechanism::Mechanism;
pub use crate::memory::{Fixed, Shape};
#[cfg(feature = "alloc")]
pub use crate::planner::Hired;
pub use crate::planner::{Lodging, Room, Workspace, scratch_nodes};
pub use crate::search::node_words;
pub use crate::travel::remembered_tours;
pub use crate::tuning::{
    Blueprint, Extent, Shelves, TableStore, TunedCost, is_retuned, rebuilt_entry, rebuilt_total, rescaled,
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
pub use list::{Array, List};
pub use names::{debug_state, former_variant, parse_name, write_name};
pub use sparse::{scatter, scattered_words};
#[cfg(feature = "defmt")]
pub use {
    crate::log::{log_state, log_value},
    defmt,
};
#[cfg(feature = "serde")]
pub use {
    crate::save::{Load, Loader, load_name, load_state, read_state, save_state},
    serde,
};

pub(crate) use compiled::{applicable, apply, successor};

/// Lets generated code make a capability a constant.
pub const fn action_set<D: crate::Domain>(members: D::ActionBits) -> crate::ActionSet<D> {
    crate::ActionSet { members }
}

/// Lets generated code make a tunable a constant.
pub const fn tunable<D: crate::Domain>(number: u16) -> crate::Tunable<D> {
    crate::Tunable { number, domain: core::marker::PhantomData }
}

/// The kind, name and doc comment of each declaration that has one.
pub const fn docs<D: crate::Domain>() -> &'static [(&'static str, &'static str, &'static str)] {
    D::DOCS
}

/// Lines of source that declare the tunables. Each NUL stands for the value of the next one.
pub const fn tunable_source<D: crate::Domain>() -> &'static [&'static str] {
    D::TUNABLE_SOURCE
}

/// What `try_set_x` returns for a value outside `low..=high`.
pub const fn out_of_range(value: i32, low: i32, high: i32) -> crate::ValueError {
    crate::ValueError::OutOfRange { value, low, high }
}
