//! The inspector as a game and a page see it, over HTTP on a port of its own.

mod candidates;
mod client;
mod filter;
mod game;
mod guards;
mod journeys;
mod layers;
mod load;
mod orders;
mod overdue;
mod pace;
mod recording;
mod reuse;
mod tuning;
mod unproved;
mod views;
mod what_if;
