//! The task: what is left of a domain for one query, as plain data with its own numbering.
//!
//! The facts that no allowed action writes are folded in, and what cannot help the goal is dropped. Every
//! linear condition is a level of a *resource*, and each action an *operator* that moves resources by
//! amounts. What is not linear stays a test or an assignment, so a step of a task is exactly a step of
//! the domain, and weakens only the amounts that it touches.
//!
//! The estimates reason about a *relaxed* task, which leaves out the conditions that seldom bind: room for
//! an action's own gains, what there is plenty of, `never`, and the tests. No real plan is cheaper than a cheapest relaxed one, so a
//! search that never finds such a condition in its way has a cheapest real plan. One that does find it
//! [enforces](Specialiser::enforce_obstacles_to) the condition, which makes a larger task, and starts again.
//!
//! Where journeys are more than their distance, a step is a `journey` and then its action. The relaxed task leaves out what
//! journeys require, and the conditions that they may fulfil. `detours` says what follows once those are in the way.
//!
//! A task's state is a word for the [`position`], the domain's words that hold its facts, and then its sums.

mod amount;
mod conditions;
mod deadlines;
mod detours;
mod grades;
mod journey;
mod known;
mod linear;
mod locks;
mod model;
mod obstacles;
mod operators;
pub mod position;
mod request;
mod specialise;
mod step;
mod timing;
mod trace;
mod waits;
mod ways;

pub use detours::{Detours, Roads};
pub use model::{Gauge, Goal, Input, Operator, Output, Task, TaskRoom, Want};
pub use request::{Context, Journeys, Request, World};
pub use step::{copy_state, is_same_state};
pub use trace::{Specialiser, SpecialiserRoom};

/// `amount / by`, rounded up. Most yields are 1, and a division takes far longer than the test.
#[inline]
pub fn batches(amount: u32, by: u32) -> u32 {
    if by <= 1 { amount } else { amount.div_ceil(by) }
}

/// `value`, or the nearest that a `u32` holds.
#[inline]
pub fn fitted(value: impl TryInto<u32> + PartialOrd + Default) -> u32 {
    let is_negative = value < Default::default();
    value.try_into().unwrap_or(if is_negative { 0 } else { u32::MAX })
}
