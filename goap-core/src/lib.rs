//! Goal-oriented action planning.
#![no_std]
