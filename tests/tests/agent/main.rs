//! The agent runtime, driven as a game drives it.

mod basics;
mod budget;
mod chaos;
mod goals;
mod pieces;
mod replanning;
mod requests;
mod rig;
mod saves;
mod steps;
