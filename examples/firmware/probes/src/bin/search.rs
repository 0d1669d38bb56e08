//! The planner, on a domain whose plans take A* searches.

#![no_std]
#![no_main]

use robot::Planner;
use robot::courier::{Parcel, State};

const START: State = State::new().with_battery(1).with_parcel(Parcel::Waiting).with_spill(true);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();
    probes::gauge(&mut || probes::plan_all(PLANNER, START) && PLANNER.peak_nodes() > 1)
}
