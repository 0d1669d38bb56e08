use goap_core::__private::Compiled;
use goap_core::{Domain, Named, Planner, goap};
use std::time::Duration;

mod game {
    #[derive(Debug, PartialEq)]
    pub enum Item {
        Chair,
        Log,
        Plank,
    }
}

macro_rules! workshop {
    ($name:ident, $($table:tt)*) => {
        goap! {
            domain $name {
                #[mirrors(game::Item)]
                enum Item { Log, Plank, Chair }
                enum Station { Sawmill, Bench }
                $($table)*
                const SAWING = Saw.work;
                facts { stock: [0..=9; Item] }
                targets { tree, station[Station] }

                action chop { at: tree, cost: 8, effects: { stock[Log] += 1 } }
                action craft(r: Recipe) {
                    at: station[r.station], cost: r.work, duration: r.work * 100ms,
                    requires: all(i: Item, stock[i] >= r.takes[i]),
                    effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
                }
                goal furnished { wants: stock[Chair] >= 2 }
            }
        }
    };
}

workshop!(csv, table Recipe from "tests/language/data/recipes.csv" { station: Station, work: i32, takes: [i32; Item], gives: [i32; Item] });
#[cfg(feature = "toml")]
workshop!(toml, table Recipe from "tests/language/data/recipes.toml" { station: Station, work: i32, takes: [i32; Item], gives: [i32; Item] });
workshop!(inline, table Recipe { station: Station = Bench, work: 1..=60, takes: [i32; Item], gives: [i32; Item] } = {
    Saw { station: Sawmill, work: 12, takes: { Log: 1 }, gives: { Plank: 2 } },
    Join { work: 2 * 10, takes: { Plank: 3 }, gives: { Chair: 1 } },
});

#[test]
fn a_table_drives_the_plan_and_the_game_reads_it_too() {
    use csv::{Action, Recipe};
    let plan = Planner::<csv::Domain, 256>::new().plan(csv::State::new(), csv::Goal::Furnished).unwrap();
    assert_eq!(plan.cost(), 3 * 8 + 3 * 12 + 2 * 20);
    assert_eq!(csv::Domain::duration(Action::Craft(Recipe::Join)), Some(Duration::from_secs(2)));
    assert_eq!((Recipe::WORK, Recipe::TAKES[Recipe::Join as usize], csv::SAWING), ([12, 20], [0, 3, 0], 12));
}

#[test]
fn csv_toml_and_inline_rows_give_one_domain() {
    assert_eq!(inline::Domain::FINGERPRINT, csv::Domain::FINGERPRINT);
    #[cfg(feature = "toml")]
    assert_eq!(toml::Domain::FINGERPRINT, csv::Domain::FINGERPRINT);
}

#[test]
fn a_mirror_converts_by_name_both_ways() {
    assert_eq!(game::Item::from(csv::Item::Log), game::Item::Log);
    assert_eq!(csv::Item::from(game::Item::Chair), csv::Item::Chair);
}

#[test]
fn a_row_in_a_file_can_have_former_names() {
    assert_eq!(csv::Recipe::Saw.__was(0), ["Cut", "Rip_cut"]);
    #[cfg(feature = "toml")]
    assert_eq!(toml::Recipe::Saw.__was(0), ["Cut"]);
}

#[test]
fn a_row_says_nothing_of_the_items_that_it_leaves_out() {
    let join = goap_core::explain::ActionDefinition::<csv::Domain>::of(csv::Action::Craft(csv::Recipe::Join));
    let requires: Vec<_> = join.requires().map(|condition| condition.to_string()).collect();
    assert_eq!(requires, ["stock[Plank] >= 3", "stock[Chair] <= 8"]);
}

goap! {
    domain smithy {
        enum Item { Stencil, Diamond }
        table Recipe from "tests/language/data/keyed.csv" { takes: [i32; Item], gives: [i32; Item] }
        facts { #[sensed] stock: [0..=20; Item] }
        action craft(r: Recipe) {
            requires: all(i: Item, stock[i] >= r.takes[i]),
            effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
        }
        goal stencils { wants: stock[Stencil] >= 2 }
    }
}

#[test]
fn a_recipe_that_gives_back_what_it_takes_still_needs_it() {
    let (mut planner, empty) = (Planner::<smithy::Domain, 512>::new(), smithy::State::new());
    assert_eq!(planner.plan(empty, smithy::Goal::Stencils).err(), Some(goap_core::PlanError::NoPlan));
    assert_eq!(planner.plan(empty.with_stock(smithy::Item::Stencil, 1), smithy::Goal::Stencils).unwrap().cost(), 8);
}
