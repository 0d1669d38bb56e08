//! Stages, sensors and queues.

use crate::rig::TICK;
use goap_core::{Actor, Agent, Claim, Planner, Queue, QueueError, Sensor, Stages, Status, Step, goap};
use std::time::Duration;

goap! {
    domain shed {
        facts { open: bool, #[sensed] alarm: bool }
        targets { door }
        action unbar { at: door, effects: { open = true } }
        action hide { effects: { alarm = false } }
        goal inside { wants: open }
        goal safe { priority: 9, wants: !alarm }
    }
}

#[derive(Default)]
struct Keeper {
    now: u32,
    jammed: bool,
    log: Vec<(u32, &'static str)>,
}

impl Keeper {
    fn note(&mut self, what: &'static str) {
        self.log.push((self.now, what));
    }

    fn animate(&mut self, stages: &mut Stages<'_, shed::Domain>, clip: &'static str) {
        stages.once(|| self.note(clip)).wait(TICK * 2);
    }

    fn run(mut self, alarm_at: u32) -> Vec<(u32, &'static str)> {
        let (mut planner, mut agent) = (Planner::<shed::Domain, 16>::new(), Agent::<shed::Domain>::default());
        while self.now < 9 {
            self.now += 1;
            if self.now == alarm_at {
                agent.state_mut().set_alarm(true);
            }
            agent.tick(&mut planner, &mut self, TICK);
        }
        self.log
    }
}

impl Actor<shed::Domain> for Keeper {
    fn approach(&mut self, step: &mut Step<shed::Domain>, dt: Duration) -> Status {
        step.stages(dt).once(|| self.note("walk")).until(|| self.now >= 2).status()
    }

    fn tick_step(&mut self, step: &mut Step<shed::Domain>, dt: Duration) -> Status {
        if step.action() == shed::Action::Hide {
            return step.stages(dt).once(|| self.note("hide")).until(|| false).status();
        }
        let mut stages = step.stages(dt);
        self.animate(&mut stages, "reach");
        stages.run(|_| if self.jammed { Status::Failed } else { Status::Done });
        stages.uninterruptible(|stages| self.animate(stages, "lift"));
        self.animate(&mut stages, "push");
        stages.once(|| self.note("open")).status()
    }
}

#[test]
fn stages_run_in_order_and_each_order_is_given_once() {
    assert_eq!(Keeper::default().run(0), [(1, "walk"), (2, "reach"), (3, "lift"), (5, "push"), (7, "open")]);
}

#[test]
fn a_stage_that_fails_ends_the_action() {
    assert_eq!(Keeper { jammed: true, ..Keeper::default() }.run(0), [(1, "walk"), (2, "reach")]);
}

#[test]
fn only_the_marked_stretch_is_uninterruptible() {
    for (alarm_at, hides_at) in [(2, 2), (3, 3), (4, 6), (5, 6), (6, 6), (7, 7)] {
        assert_eq!(Keeper::default().run(alarm_at).last(), Some(&(hides_at, "hide")), "alarm at {alarm_at}");
    }
}

fn readings(mut sensor: Sensor<()>, frames: u32) -> Vec<u32> {
    (1..=frames).filter(|_| sensor.update(TICK, || ())).collect()
}

#[test]
fn a_sensor_keeps_its_rate_when_frames_do_not_divide_its_period() {
    assert_eq!(readings(Sensor::new(TICK * 5 / 2, ()), 11), [1, 4, 6, 9, 11]);
    assert_eq!(readings(Sensor::new(TICK * 3, ()).delayed(TICK * 2), 9), [2, 5, 8]);
    assert_eq!(readings(Sensor::new(Duration::ZERO, ()), 3), [1, 2, 3]);
}

#[test]
fn a_sensor_reads_once_after_a_long_frame_and_at_once_when_expired() {
    let mut sensor = Sensor::new(TICK * 3, 0);
    assert!(sensor.update(TICK, || 1) && sensor.update(TICK * 100, || 2));
    assert!(!sensor.update(TICK, || 3));
    sensor.expire();
    assert!(sensor.update(Duration::ZERO, || 4) && *sensor.value() == 4);
}

fn beds() -> Queue<u8, char, 3, 2> {
    let mut beds = Queue::new();
    (1..=3).for_each(|bed| beds.push(bed).unwrap());
    beds
}

#[test]
fn things_go_out_in_order_and_keep_their_place_while_held() {
    let mut beds = beds();
    assert_eq!([beds.claim('a', |_| true), beds.claim('b', |bed| bed != 2)], [Some(1), Some(3)]);
    assert_eq!((beds.claim('c', |bed| bed != 2), beds.holder(3), beds.held_by('a')), (None, Some('b'), Some(1)));
    beds.release('a');
    assert!(beds.free().eq([1, 2]));
    assert_eq!(beds.claim_nearest('c', |bed| Some(bed.abs_diff(9))), Some(2));
    assert!(beds.hand_over(2, Some('d')) && beds.held_by('c').is_none() && !beds.hand_over(9, None));
}

#[test]
fn a_queue_refuses_what_it_cannot_take() {
    let mut beds = beds();
    assert_eq!([beds.push(2), beds.push(4)], [Err(QueueError::Duplicate), Err(QueueError::Full)]);
    assert!(beds.remove(1) && !beds.remove(1) && beds.push(1).is_ok());
    assert!(beds.free().eq([2, 3, 1]));
}

#[test]
fn nobody_jumps_the_line() {
    let mut beds = beds();
    let answers = ['a', 'b', 'c', 'd', 'e', 'f', 'd'].map(|owner| beds.claim_or_wait(owner));
    assert_eq!(answers[2..], [Claim::Granted(3), Claim::Wait, Claim::Wait, Claim::Refused, Claim::Wait]);
    beds.release('b');
    assert_eq!((beds.claim('b', |_| true), beds.claim_or_wait('e')), (None, Claim::Wait));
    beds.release('d');
    assert_eq!((beds.claim_or_wait('e'), beds.line()), (Claim::Granted(2), &[][..]));
}
