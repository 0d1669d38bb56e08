//! Sends the robot across the yard with more and less in its battery, and prints its plans.

#![no_std]
#![no_main]

use cortex_m_semihosting::{hprint, hprintln};
use goap::Event;
use robot::yard::{Planner, deliver};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLANNER: Planner = Planner::new();

    for battery in [12, 11, 0] {
        hprint!("battery {:2}:", battery);
        let has_delivered = deliver(PLANNER, battery, |event, agent| {
            if let Event::Planned(..) = event {
                agent.plan().for_each(|action| hprint!(" {}", action));
            }
        });
        hprintln!(" ({})", if has_delivered { "delivered" } else { "stayed" });
    }
    chip::power_off()
}
