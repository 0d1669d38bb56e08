//! The format in which explanations get the ground domain.
//!
//! It is a run of little-endian 32-bit words. A node is a header, `count << 8 | tag`, and `count`
//! operands. The two low bits of a reference say whether it is the byte offset of a node, a small
//! constant or a fact. Equal expressions have equal references.
//!
//! The last word refers to `[actions, goals, never]`. An action is `[requires, effects, cost,
//! while]` and a goal `[wants, then, priority, when]`. Effects are pairs of a fact's number and
//! its new value. Where facts pick an action's target, the number of that is its fifth part.
//!
//! A domain in which the state has a say in journeys has a fourth part, `[travel, route facts, facts
//! read or written, drifts]`. `travel` is empty, or as an action whose fifth part is the number of
//! the fact that stands for `distance`. A drift is three operands: a fact that journeys move one way,
//! 1 if that is up plus 2 if plans can wait for it, and the condition under which more of that may give a goal a plan.

/// The positions of the parts of each list that is named above.
#[allow(missing_docs)]
pub mod part {
    // Of the root.
    pub const ACTIONS: u32 = 0;
    pub const GOALS: u32 = 1;
    pub const NEVER: u32 = 2;
    pub const JOURNEYS: u32 = 3;

    // Of an action or `travel`. A goal has its own in the same places.
    pub const REQUIRES: u32 = 0;
    pub const EFFECTS: u32 = 1;
    pub const COST: u32 = 2;
    pub const WHILE: u32 = 3;
    pub const PICK: u32 = 4;
    pub const DISTANCE: u32 = 4;
    pub const WANTS: u32 = REQUIRES;
    pub const WHEN: u32 = WHILE;

    // Of the journeys.
    pub const TRAVEL: u32 = 0;
    pub const ROUTE_FACTS: u32 = 1;
    pub const TOUCHED: u32 = 2;
    pub const DRIFTS: u32 = 3;
}

/// A reference to a node.
pub const NODE: u32 = 0;
/// A reference that is a constant of 30 bits.
pub const SMALL: u32 = 1;
/// A reference that is a fact's number.
pub const FACT: u32 = 2;

/// A node that only lists its operands.
pub const LIST: u32 = 0;
/// A constant, as its low and high word.
pub const WIDE: u32 = 1;
/// `!`.
pub const NOT: u32 = 2;
/// `abs`.
pub const ABS: u32 = 3;
/// `&&`.
pub const ALL: u32 = 4;
/// `||`.
pub const ANY: u32 = 5;
/// An index, and then the options that it picks from.
pub const SELECT: u32 = 6;
/// A condition that keeps an effect in its fact's range.
pub const IMPLIED: u32 = 7;
/// The tag of an [`Operator`](crate::Operator) is this plus its position.
pub const FIRST_OPERATOR: u32 = 8;
