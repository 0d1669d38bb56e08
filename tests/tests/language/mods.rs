//! `extend`, `replace` and `remove` under the macro.

use goap_core::{Planner, goap};

goap! {
    domain modded {
        enum Item { Log }
        table Recipe { work: i32, gives: Item } = { Chop { work: 2, gives: Log } }
        facts { has: [bool; Item] }
        action craft(r: Recipe) { cost: r.work, effects: { has[r.gives] = true } }
        action conjure(i: Item) { effects: { has[i] = true } }
        goal stocked { wants: has[Log] }
        include "tests/language/data/bees.goap";
    }
}

#[test]
fn a_mod_changes_the_generated_items() {
    use modded::{Action, Goal, Recipe, State};
    let mut planner = Planner::<modded::Domain, 16>::new();
    let plan = planner.plan(State::new(), Goal::Stocked).unwrap();
    assert_eq!((plan.actions(), plan.cost()), (&[Action::Craft(Recipe::Hive)][..], 5));
}

goap! {
    domain words {
        const replace = 2;
        facts { extend: bool, remove: 0..=2 }
        action remove { cost: replace, effects: { remove += 1 } }
        action extend { requires: remove == replace, effects: { extend = true } }
        action replace { effects: { extend = true } }
        remove action replace;
        goal replace { wants: extend }
    }
}

#[test]
fn the_words_are_still_names() {
    use words::{Action, Goal, State};
    let mut planner = Planner::<words::Domain, 16>::new();
    let plan = planner.plan(State::new(), Goal::Replace).unwrap();
    assert_eq!(plan.actions(), [Action::Remove, Action::Remove, Action::Extend]);
}
