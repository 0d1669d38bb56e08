//! What each example game is there to show, over many seeds.

mod boat;
mod colony;
mod first_run;
mod hospital;
mod orchard;
mod programs;
mod refuge;
mod town;
mod town_mods;
mod village;
mod watch;
