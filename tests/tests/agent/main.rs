//! The agent runtime, driven as a game drives it.

mod basics;
