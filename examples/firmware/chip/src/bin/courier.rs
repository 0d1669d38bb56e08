//! Runs the robot for a shift, and prints what it does.

#![no_std]
#![no_main]

use cortex_m_semihosting::{hprint, hprintln};
use goap::Event;
use robot::{NODES, Planner, run_shift};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut Planner`.
    static mut PLANNER: Planner = Planner::new();

    run_shift(PLANNER, |second, event, agent| match event {
        Event::Planned(..) => {
            hprint!("{:2}s  {}\n    ", second, event);
            agent.plan().for_each(|action| hprint!(" {}", action));
            hprintln!(" (cost {})", agent.plan_cost());
        }
        Event::GoalStarted(_) | Event::StepStarted(_) | Event::ActionEntered(_) => {}
        _ => hprintln!("{:2}s  {}", second, event),
    });
    hprintln!("{} searches used at most {} of {} nodes", PLANNER.searches(), PLANNER.peak_nodes(), NODES);
    chip::power_off()
}
