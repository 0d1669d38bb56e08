use super::recipe::Recipe;
use super::resources::Resources;
use super::{order, undoing};
use crate::model_of;
use crate::tables::Tables;

const SMITHY: &str = "domain d {
    facts { ore: 0..=9, iron: 0..=9, sword: 0..=9, #[saturating] heat: 0..=9 }
    action smelt { requires: heat >= 4, effects: { ore -= 2; iron += 1 } }
    action forge { effects: { iron -= 3; sword += 1 } }
    action melt { effects: { sword -= 1; iron += 2 } }
    action pawn { effects: { sword -= 1; iron += 4 } }
    action stoke { effects: { heat += 3 } }
}";

/// Each fact has its rise, and then its room.
const ORE: usize = 0;
const IRON: usize = 2;
const SWORD: usize = 4;
const HEAT: usize = 6;

const SMELT: usize = 0;
const FORGE: usize = 1;
const MELT: usize = 2;
const STOKE: usize = 4;

fn recipes(domain: &str) -> (Resources, Vec<Recipe>) {
    let model = model_of(domain);
    let steps = Tables::none(&model).steps;
    let resources = Resources::new(&model, &steps);
    let mut recipes: Vec<_> = steps.iter().flatten().map(|step| Recipe::new(&model, &resources, step)).collect();
    undoing::find(&resources, &mut recipes);
    (resources, recipes)
}

#[test]
fn a_recipe_tells_what_is_used_up_from_what_is_only_needed() {
    let smelt = &recipes(SMITHY).1[SMELT];
    let taken = |resource| (smelt.takes[&resource].needs, smelt.takes[&resource].least);
    assert_eq!((taken(ORE), taken(HEAT)), ((2, 2), (4, 0)));
    assert_eq!((smelt.gives[&IRON].least, smelt.gives[&IRON].most), (1, 1));
    assert!(smelt.is_exact && !smelt.takes[&(IRON + 1)].is_need());
}

#[test]
fn a_saturating_gain_may_fall_short() {
    let stoke = &recipes(SMITHY).1[STOKE];
    let gain = stoke.gives[&HEAT];
    assert_eq!((gain.least, gain.most, gain.ceiling, stoke.is_exact), (1, 3, Some(9), false));
}

#[test]
fn only_what_gives_back_no_more_undoes_an_action() {
    assert_eq!(recipes(SMITHY).1[FORGE].undone_by, [MELT]);
}

#[test]
fn products_come_first_despite_salvage() {
    let (resources, recipes) = recipes(&SMITHY.replace("iron += 4", "iron += 1"));
    let mut order = order::products_first(resources.all.len(), &recipes);
    order.retain(|resource| [ORE, IRON, SWORD].contains(resource));
    assert_eq!(order, [SWORD, IRON, ORE]);
}
