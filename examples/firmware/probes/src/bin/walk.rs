//! The planner, on a domain whose tables are all exact. It needs no nodes.

#![no_std]
#![no_main]

use goap::Planner;
use robot::tabled::{Domain, Parcel, State};

const START: State = State::new().with_battery(1).with_parcel(Parcel::Waiting).with_spill(true);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner<Domain, 0> = Planner::new();
    probes::gauge(&mut || probes::plan_all(PLANNER, START))
}
