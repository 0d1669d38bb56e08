//! What the probes share: a panic handler that cannot be linked, and a gauge for the stack.

#![no_std]

use core::hint::black_box;
use core::panic::PanicInfo;
use cortex_m::register::msp;
use cortex_m_rt::{STACK_PAINT_VALUE, heap_start};
use cortex_m_semihosting::{debug, syscall};
use goap::{Domain, Planner};

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// Defined nowhere, so a program links only if no path in it leads to a panic.
        safe fn this_program_can_panic() -> !;
    }
    this_program_can_panic()
}

/// Runs `work`, prints the most bytes of stack that it used and the robot's nodes, and stops the emulator.
///
/// The run fails unless `work` returns true.
#[inline(always)]
pub fn gauge(work: &mut dyn FnMut() -> bool) -> ! {
    if cfg!(feature = "sabotage") {
        black_box([1, 2, 3][black_box(0)]);
    }
    let top = msp::read() as usize;
    // Hidden from the optimiser, or it would move the frame of `work` above `top`.
    let succeeded = black_box(work)();
    print_hex(top.wrapping_sub(lowest_used_address()));
    print_hex(robot::NODES);
    debug::exit(if succeeded { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    loop {
        cortex_m::asm::wfi();
    }
}

#[inline(always)]
fn lowest_used_address() -> usize {
    let mut word = heap_start();
    // SAFETY: the reset handler painted the RAM from here up, and the frames in use end the run of paint.
    while unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    word.addr()
}

/// `core::fmt` can panic, and would bring in routines that the library should be charged for.
#[inline(never)]
fn print_hex(number: usize) {
    for shift in [12, 8, 4, 0] {
        let digit = &b"0123456789abcdef"[number >> shift & 15];
        // SAFETY: the call reads one byte at this address.
        unsafe { syscall(cortex_m_semihosting::nr::WRITEC, digit) };
    }
}

/// Plans for every goal from `start`, neither of which the optimiser can see. True if all have plans.
#[inline(always)]
pub fn plan_all<D: Domain, const NODES: usize>(planner: &mut Planner<D, NODES>, start: D::State) -> bool {
    D::GOALS.iter().all(|&goal| black_box(&planner.plan(black_box(start), black_box(goal))).is_ok())
}
