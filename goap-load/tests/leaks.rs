//! It counts the memory of all threads, so it is a program of its own.

use goap_core::{Actor, Agent, Value};
use goap_load::{Domain, Loaded, Loader, Memory, Small};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use std::time::Duration;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

struct Idler;

impl Actor<Domain<Small>> for Idler {}

fn edition(number: usize) -> Loaded<Small> {
    let text = format!(
        "enum Mood {{ Calm, Cross }}
        facts {{ mood: Mood }}
        action rant_{number:04} {{ duration: 9s, effects: {{ mood = Cross }} }}
        goal vent {{ wants: mood == Cross }}"
    );
    Loader::new(Memory::new()).text("moods.goap", text).load().unwrap()
}

#[test]
fn a_thousand_reloads_leak_nothing() {
    let mut domain = edition(0);
    let (mut planner, mut agent) = (domain.planner(16).unwrap(), Agent::new(domain.state()));
    let mut bytes_after = |editions: std::ops::Range<usize>| {
        for number in editions {
            let edited = edition(number);
            edited.adopt(&mut agent, &mut Idler).unwrap();
            domain = edited;
            agent.tick(&mut planner, &mut Idler, Duration::from_secs(1));
            assert_eq!(agent.action().unwrap().to_string(), format!("rant_{number:04}"));
            assert_eq!(agent.state().get(domain.fact("mood").unwrap()), Ok(Value::Variant("Calm")));
        }
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let (early, late) = (bytes_after(1..20), bytes_after(20..1_020));
    // The test harness may allocate a little meanwhile, but any leak would be a byte for each reload or more.
    assert!(late < early + 1_000, "{early} bytes were in use, and then {late}");
}
