//! Runs the programs in `chip` on the emulator, and checks what they print against the host.

use defmt_decoder::Table;
use robot::courier::{Parcel, State};
use robot::depot;
use std::path::Path;
use std::process::{Command, Stdio};

const TARGET: &str = "thumbv6m-none-eabi";

/// What `program` writes on the chip, and its ELF file.
fn run_on_chip(program: &str) -> (Vec<u8>, Vec<u8>) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target");
    let output = Command::new(env!("CARGO"))
        .args(["run", "--release", "--locked", "--features", "defmt", "--package", "chip", "--bin", program])
        .args(["--target", TARGET, "--target-dir"])
        .arg(&directory)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "`{program}` failed; it needs `qemu-system-arm` and the target {TARGET}");
    (output.stdout, std::fs::read(directory.join(TARGET).join("release").join(program)).unwrap())
}

fn printed_by(program: &str) -> String {
    String::from_utf8(run_on_chip(program).0).unwrap()
}

#[test]
fn the_chip_finds_the_same_plans_with_the_same_effort() {
    let mut on_host = String::new();
    robot::survey::write(&mut on_host).unwrap();
    let on_chip = printed_by("survey");
    for (number, (chip, host)) in (1..).zip(on_chip.lines().zip(on_host.lines())) {
        assert_eq!(chip, host, "line {number}");
    }
    assert_eq!(on_chip.len(), on_host.len());
    for answer in
        ["hand_over (cost", "build (cost", "nothing to do", "NoPlan", "OutOfNodes", "CostOverflow", "PlanTooLong"]
    {
        assert!(on_host.contains(answer), "no answer in the survey has `{answer}`");
    }
}

#[test]
fn a_planner_of_the_bound_never_runs_out() {
    let mut survey = String::new();
    robot::survey::write(&mut survey).unwrap();
    let (bounded, _) = survey.split_once("depot ").unwrap();
    assert!(!bounded.contains("OutOfNodes"));
}

#[test]
fn the_robot_is_interrupted_twice_and_still_delivers() {
    let story = printed_by("courier");
    let mut rest = story.as_str();
    for line in [
        "goal deliver dropped: another has a higher priority",
        "goal clean_up met",
        "drive(Lab) failed: its `while` does not hold",
        "goal deliver met",
        "goal stand_by met",
    ] {
        rest = rest.split_once(line).unwrap_or_else(|| panic!("`{line}` is missing or early in:\n{story}")).1;
    }
}

#[test]
fn the_robot_recharges_before_a_trip_that_its_battery_would_not_last() {
    let expected = [
        "battery 12: pick_up hand_over (delivered)",
        "battery 11: charge pick_up hand_over (delivered)",
        "battery  0: (stayed)",
    ];
    assert_eq!(printed_by("yard").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn defmt_logs_values_by_name() {
    let (bytes, elf) = run_on_chip("logged");
    let table = Table::parse(&elf).unwrap().unwrap();
    let mut decoder = table.new_stream_decoder();
    decoder.received(&bytes);
    let lines: Vec<_> = std::iter::from_fn(|| Some(decoder.decode().ok()?.display_message().to_string())).collect();

    let start = State::new().with_parcel(Parcel::Waiting);
    let plan = robot::Planner::new().plan(start, robot::courier::Goal::Deliver).unwrap();
    let expected = [
        "State { at: Dock, battery: 7, parcel: Waiting, door_open: false, spill: false }",
        &format!("Ok({plan})"),
        "Ok(nothing to do (cost 0))",
        "Err(OutOfNodes)",
        "Err(OutOfRange { value: 9, low: 0, high: 7 })",
        "{charge, mop}",
        "hand_over hand_over",
        "spare(Nut) shelf[Gear]",
        &format!("{:?}", depot::State::new().with_bin(depot::Part::Nut, 2)),
        "2s GoalStarted(deliver)",
        "2s Planned(deliver, NewGoal)",
        "2s StepStarted(drive(Store))",
    ];
    assert_eq!(lines[..expected.len()], expected);
}
