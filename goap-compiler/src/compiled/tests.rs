use super::{CompiledDomain, Digit, pack};
use crate::{model_of, tables};

fn compiled(items: &str) -> CompiledDomain {
    let model = model_of(&format!("domain d {{ {items} }}"));
    pack(&model, &tables::build(&model))
}

const SHOP: &str = "
    facts { axe: bool, gold: -2..=5 = 1, open: bool = true }
    action buy { cost: 3, requires: open, effects: { gold -= 2; axe = true } }
    action double(n: 0..=1) { cost: gold + 2, effects: { gold = gold * 2 } }
    goal armed { wants: axe && gold >= 4 }";

#[test]
fn wide_facts_go_first_and_none_straddles_a_word() {
    let domain = compiled("facts { a: bool, b: 0..=2000000000, c: 0..=2000000000, d: 0..=7, e: bool }");
    let places: Vec<_> = domain.layout.fields.iter().map(|field| (field.word, field.shift, field.width)).collect();
    assert_eq!(places, [(0, 62, 1), (0, 0, 31), (0, 31, 31), (1, 0, 3), (0, 63, 1)]);
    assert_eq!(domain.flags.len(), 1);
}

#[test]
fn constants_and_increments_become_masks() {
    let domain = compiled(SHOP);
    // From the lowest bit: three of `gold + 2`, then `axe` and `open`.
    assert_eq!(domain.defaults, [0b10011]);
    let buy = &domain.actions[0.into()];
    let masks = buy.masks.as_ref().unwrap();
    assert_eq!((domain.defaults[0] & masks.keep[0]).wrapping_add(masks.add[0]), 0b11001);
    assert_eq!((buy.cost, usize::from(masks.remainder)), (3, 0));
}

#[test]
fn actions_that_compute_alike_share_a_remainder() {
    let domain = compiled(SHOP);
    let remainders: Vec<usize> =
        domain.actions.iter().flat_map(|action| &action.masks).map(|masks| masks.remainder.into()).collect();
    assert_eq!(remainders, [0, 1, 1]);
}

#[test]
fn the_successor_generator_passes_just_the_applicable_actions() {
    let domain = compiled(SHOP);
    for state in 0..32 {
        let rows = domain.successor_generator[0]
            .iter()
            .map(|chunk| chunk.rows[(state >> chunk.bits.shift & chunk.bits.mask()) as usize]);
        let (gold, open) = ((state & 7) as i64 - 2, state >> 4 == 1);
        let expected = u64::from(open && gold >= 0) | if (-1..=2).contains(&gold) { 0b110 } else { 0 };
        assert_eq!(rows.fold(0b111, |all, row| all & row), expected, "{state:05b}");
    }
}

#[test]
fn neighbours_in_the_state_and_the_index_are_read_as_one() {
    let domain =
        compiled("facts { a: bool, b: bool } action set { effects: { a = true; b = a } } goal g { wants: a && b }");
    assert!(matches!(domain.tables[0.into()].index[..], [(Digit::Stored(field), 1)] if field.width == 2));
}

#[test]
fn the_fingerprint_follows_the_rules_and_nothing_else() {
    let fingerprint = compiled(SHOP).fingerprint;
    assert_eq!(fingerprint, 2_160_497_802, "saves hold this number");
    assert_eq!(compiled(&SHOP.replace("axe", "saw")).fingerprint, fingerprint);
    assert_ne!(compiled(&SHOP.replace("cost: 3", "cost: 4")).fingerprint, fingerprint);
}
