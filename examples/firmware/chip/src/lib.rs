//! What every program for the emulated board needs.

#![no_std]

use cortex_m_semihosting::debug;
use panic_semihosting as _;

/// Stops the emulator, which exits with success.
pub fn power_off() -> ! {
    debug::exit(debug::EXIT_SUCCESS);
    loop {
        cortex_m::asm::wfi();
    }
}
