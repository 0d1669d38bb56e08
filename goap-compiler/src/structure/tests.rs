use super::{Records, build};
use crate::model_of;
use crate::tables::Tables;
use goap_shared::structure::{RISE, effect};

fn records(body: &str) -> Records {
    let model = model_of(&format!("domain d {{ {body} }}"));
    build(&model, &Tables::none(&model)).unwrap()
}

const SMITHY: &str = "
    facts { ore: 0..=99, iron: 0..=99, sword: 0..=99, #[saturating] heat: 0..=99, #[sensed] price: 1..=9 }
    action smelt { requires: heat >= 4, effects: { ore -= 2; iron += 1 } }
    action melt { effects: { sword -= 1; iron += 2 } }
    action forge { effects: { iron -= 3; sword += 1 } }
    action stoke { effects: { heat += 3 } }
    action buy { effects: { ore += price } }
    goal armed { wants: sword >= 1 }";

#[test]
fn a_product_comes_before_what_it_is_made_from_though_it_can_be_melted_down() {
    let records = records(SMITHY);
    let rises = records.resources.iter().filter(|resource| resource.side == RISE);
    let facts: Vec<_> = rises.map(|resource| resource.fact).collect();
    assert_eq!(facts[..2], [2, 1]);
}

#[test]
fn only_what_is_no_constant_becomes_a_formula() {
    let kinds: Vec<_> = records(SMITHY).effects.iter().map(|each| each.kind).collect();
    assert_eq!(kinds, [[effect::ADD; 6].as_slice(), &[effect::SHIFT; 2]].concat());
}

#[test]
fn a_fact_that_no_action_writes_has_no_resources() {
    let records = records(SMITHY);
    assert!(records.facts[4].resources.is_empty() && records.facts[4].writers.is_empty());
}

#[test]
fn each_way_to_meet_a_disjunction_is_a_rule() {
    let records = records(
        "facts { axe: bool, saw: bool, wood: 0..=9999 }
        action get_axe { effects: { axe = true } }
        action get_saw { effects: { saw = true } }
        action cut { requires: axe || saw, effects: { wood += 1 } }
        goal done { wants: wood >= 3 }",
    );
    assert_eq!(records.actions[2].range().len(), 2);
    assert!(records.formulas.is_empty());
}
