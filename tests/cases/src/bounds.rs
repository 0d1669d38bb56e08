//! What the planner must keep to. Each bound stands a little above what it takes.

/// The most expansions that a case's queries may take in all. A case that is not listed has no bound.
pub const EXPANSIONS: &[(&str, u64)] = &[
    ("colony", 6_150),
    ("crafter", 2_750),
    ("shooter", 425),
    ("soldier", 170),
    ("stealth", 950),
    ("trader", 1_820),
    ("courier", 80_000),
    ("homestead", 2_800),
    ("mine", 3_300),
    ("orders", 590),
    ("outpost", 680),
];

pub const IPC_EXPANSIONS: u64 = 160_000;

/// With ranges ten times as wide, distances ten times as long, or four candidates to gather from, a case takes at most so many
/// times the expansions.
pub const SCALED: f64 = 2.0;

/// The world cases that need more than 16,384 nodes.
pub const NEED_MORE_NODES: &[&str] = &["courier"];

/// With an effort, the geometric mean of the costs against the known ones.
pub const WORLD_COSTS: f64 = 1.02;
pub const LARGE_GAME_COSTS: f64 = 0.8;
pub const COMPETITION_COSTS: f64 = 0.9;

/// The numeric problems whose plans are still longer than ENHSP's, and by how many steps.
pub const BEHIND_ENHSP: &[(&str, u32)] = &[("settlersnumeric_2", 1)];
