//! Runs the code in the manual as doctests.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/planner.md")]
struct Planner;

#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[doc = include_str!("../../docs/agents.md")]
struct Agents;

#[doc = include_str!("../../docs/agents/goals.md")]
struct AgentGoals;

#[doc = include_str!("../../docs/agents/steps.md")]
struct AgentSteps;

#[doc = include_str!("../../docs/agents/sensors.md")]
struct AgentSensors;

#[doc = include_str!("../../docs/agents/targets.md")]
struct AgentTargets;

#[doc = include_str!("../../docs/agents/saves.md")]
struct AgentSaves;

#[doc = include_str!("../../docs/language.md")]
struct Language;

#[doc = include_str!("../../docs/checks.md")]
struct Checks;

#[doc = include_str!("../../docs/debugging.md")]
struct Debugging;

#[doc = include_str!("../../docs/replay.md")]
struct Replay;

#[doc = include_str!("../../docs/embedded.md")]
struct Embedded;

#[doc = include_str!("../../docs/time.md")]
struct Time;
