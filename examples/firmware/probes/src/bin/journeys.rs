//! A lean agent whose journeys drain its battery.

#![no_std]
#![no_main]

use core::hint::black_box;
use robot::yard::{Planner, deliver};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();
    probes::gauge(&mut || deliver(PLANNER, black_box(11), |event, _| _ = black_box(&event)))
}
