//! The agent runtime, driven as a game drives it.

mod arrival;
mod basics;
mod budget;
mod candidates;
mod chaos;
mod effort;
mod facts;
mod formats;
mod goals;
mod lean;
mod orders;
mod patches;
mod pieces;
mod random_patches;
mod reasons;
mod recovery;
mod repeats;
mod replanning;
mod requests;
mod rests;
mod retries;
mod rig;
mod saves;
mod sharing;
mod steps;
mod weighing;
