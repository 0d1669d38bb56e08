//! Runs the code in the manual as doctests.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/planner.md")]
struct Planner;

#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[doc = include_str!("../../docs/agents.md")]
struct Agents;

#[doc = include_str!("../../docs/language.md")]
struct Language;

#[doc = include_str!("../../docs/checks.md")]
struct Checks;

#[doc = include_str!("../../docs/debugging.md")]
struct Debugging;

#[doc = include_str!("../../docs/embedded.md")]
struct Embedded;
