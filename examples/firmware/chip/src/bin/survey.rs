//! Prints the survey of plans, for the host to compare with its own.

#![no_std]
#![no_main]

use cortex_m_semihosting::hio::hstdout;

#[cortex_m_rt::entry]
fn main() -> ! {
    robot::survey::write(&mut hstdout().expect("semihosting is on")).expect("the host takes the text");
    chip::power_off()
}
