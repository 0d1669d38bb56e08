//! Logs a domain's values with `defmt`, which sends numbers and leaves the words to the host.

#![no_std]
#![no_main]

use defmt::println;
use defmt_semihosting as _;
use robot::courier::{Action, Goal, Parcel, State};
use robot::{Planner, depot, run_shift, tabled};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();

    let mut start = State::new().with_parcel(Parcel::Waiting);
    println!("{}", start);
    println!("{}", PLANNER.plan(start, Goal::Deliver));
    println!("{}", PLANNER.plan(start, Goal::CleanUp));
    println!("{}", goap::Planner::<robot::courier::Domain, 1>::new().plan(start, Goal::Deliver));
    println!("{}", start.try_set_battery(9));
    println!("{}", goap::ActionSet::<robot::courier::Domain>::from_iter([Action::Mop, Action::Charge]));
    println!("{} {}", Action::HandOver, tabled::Action::HandOver);
    println!("{} {}", depot::Goal::Spare(depot::Part::Nut), depot::Target::Shelf(depot::Part::Gear));
    println!("{}", depot::State::new().with_bin(depot::Part::Nut, 2));
    run_shift(PLANNER, |second, event, _| println!("{}s {}", second, event));
    chip::power_off()
}
