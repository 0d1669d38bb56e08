//! The vector table, the start-up code and the gauge, which are taken off the other probes' sizes.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    probes::gauge(&mut || true)
}
