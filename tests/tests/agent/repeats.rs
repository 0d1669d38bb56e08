//! Goals that repeat or follow each other, when something other than their own plan fulfils them.

use crate::rig::Rig;
use goap_core::{Event, GoalEnd, Standing, goap};
use ward::{Action, Goal, State};

goap! {
    domain ward {
        facts {
            #[sensed] alarm: bool,
            #[sensed] tidy: bool = true,
            #[sensed] on_duty: bool = true,
            visited: bool,
            fees: 0..=40,
            #[saturating] morale: 0..=9 = 5,
            #[allow(unused)] #[saturating] praise: 0..=9,
        }
        action visit { effects: { visited = true } }
        action answer { effects: { alarm = false; visited = true } }
        action charge { effects: { fees += 1 } }
        action tidy_up { effects: { tidy = true } }
        action rest { effects: { morale += 1 } }
        goal calm { priority: 9, wants: !alarm, then: { praise += 1 } }
        goal cheerful { priority: 8, wants: morale >= 5, then: { morale += 1 } }
        goal neat { priority: 7, wants: tidy, then: { tidy = false } }
        goal banked { priority: 6, when: fees >= 10, wants: fees >= 10, then: { fees -= 10 } }
        goal round { priority: 1, when: on_duty, wants: visited, then: { visited = false } }
    }
}

fn met(rig: &Rig<ward::Domain>) -> Vec<Goal> {
    let goal = |event: &_| if let Event::GoalEnded(goal, GoalEnd::Met) = *event { Some(goal) } else { None };
    rig.events.iter().filter_map(goal).collect()
}

#[test]
fn a_goal_that_another_plan_fulfils_goes_on_repeating() {
    for has_optional_parts in [false, true] {
        let mut rig = Rig::<ward::Domain>::new(State::new().with_alarm(true));
        rig.agent.set_cost_weight(has_optional_parts.into());
        rig.run(5);
        assert_eq!(met(&rig), [Goal::Calm, Goal::Round, Goal::Round, Goal::Round]);
        assert_eq!(rig.entered(), [Action::Answer, Action::Visit, Action::Visit, Action::Visit]);
    }
}

#[test]
fn it_waits_for_its_when() {
    let mut rig = Rig::<ward::Domain>::new(State::new().with_visited(true).with_on_duty(false));
    assert_eq!(rig.run(3), []);
    assert_eq!(rig.agent.standing(Goal::Round), Standing::NotRelevant);
    rig.agent.state_mut().set_on_duty(true);
    rig.run(2);
    assert_eq!((met(&rig), rig.entered()), (vec![Goal::Round], vec![Action::Visit]));
}

#[test]
fn a_surplus_is_used_up() {
    let mut rig = Rig::<ward::Domain>::new(State::new().with_fees(35).with_on_duty(false));
    rig.run(9);
    assert_eq!((met(&rig), rig.agent.state().fees()), (vec![Goal::Banked; 3], 5));
}

#[test]
fn rewards_and_sensed_facts_make_no_goal_repeat() {
    let start = State::new().with_on_duty(false);
    let mut rig = Rig::<ward::Domain>::new(start);
    assert_eq!(rig.run(9), []);
    assert_eq!(rig.agent.state(), start);
    assert_eq!([Goal::Calm, Goal::Cheerful, Goal::Neat].map(|goal| rig.agent.standing(goal)), [Standing::Satisfied; 3]);
}

goap! {
    domain intake {
        facts { stage: 0..=3, signed: bool, gowned: bool, weighed: bool, #[sensed] hungry: bool, meals: 0..=3 = 2 }
        action sign { effects: { signed = true } }
        action dress { effects: { gowned = true } }
        action weigh { effects: { weighed = true } }
        action eat { effects: { hungry = false } }
        goal first { when: stage == 0, wants: signed, then: { stage = 1 } }
        goal second { when: stage >= 1 && stage < 2, wants: gowned, then: { stage += 1 } }
        goal third { when: stage == 2, wants: weighed, then: { stage = 3 } }
        goal fed { when: meals < 3, wants: !hungry, then: { meals += 1 } }
    }
}

#[test]
fn a_sequence_goes_on_past_goals_that_hold_and_no_meal_is_counted_for_nothing() {
    use intake::Action::{Dress, Sign, Weigh};
    for done in 0..8 {
        let has = |place: usize| done >> place & 1 != 0;
        let start = intake::State::new().with_signed(has(0)).with_gowned(has(1)).with_weighed(has(2));
        let mut rig = Rig::<intake::Domain>::new(start);
        rig.run(6);
        let left = [Sign, Dress, Weigh].into_iter().enumerate().filter(|&(place, _)| !has(place));
        assert_eq!(rig.entered(), left.map(|(_, action)| action).collect::<Vec<_>>());
        assert_eq!((rig.agent.state().stage(), rig.agent.state().meals()), (3, 2));
    }
}
