//! `#[tunable]` constants: setting and loading them, and what follows from their values.

mod cheapest;
mod tables;

use goap_core::explain::{ActionDefinition, Explainer};
use goap_core::{Agent, Domain as _, Migrated, Planner, Query, Tunable, Tuning, goap};
use lodge::{Action, Domain, Goal, Place, State, Tool, tunable};
use serde::de::DeserializeSeed;
use std::time::Duration;

goap! {
    pub domain lodge {
        enum Place { Home, Forest, Shop }
        /// The word is still free for an enum.
        enum Tunable { Yes }
        const SLOWEST = 60;

        #[tunable(1..=SLOWEST)] const CHOP = 3;
        #[tunable(0..10)] const WALK: [i32; Place] = { Shop: 3, _: 2 };
        #[tunable(-50..=50)] const CHILL = 10;
        table Tool { #[tunable(0..=20)] price: i32 } = { Axe { price: 1 }, Saw { price: 4 } }

        facts { at: Place, has: [bool; Tool], wood: 0..=4, #[sensed] rain: bool }
        let slog(cost: i32) = if rain { cost + CHOP } else { cost };

        action walk(to: Place) { cost: WALK[to], requires: at != to, effects: { at = to } }
        action buy(tool: Tool) { cost: tool.price, requires: at == Shop, effects: { has[tool] = true } }
        action chop { cost: CHOP, duration: CHOP * 100ms, requires: at == Forest && has[Axe], effects: { wood += 2 } }
        action saw { cost: 2, duration: 1s, requires: at == Forest && has[Saw], effects: { wood += 1 } }
        action gather { cost: slog(4), requires: at == Forest, effects: { wood += 1 } }

        goal warm { priority: CHILL - wood, wants: wood == 4 && at == Home }
        goal indoors { wants: at == Home }
        check by_default { goal: warm, uses: [buy(Axe)], cost: 14 }
    }
}

fn clumsy() -> Tuning<Domain> {
    Tuning::new().with(tunable::CHOP, 30).unwrap()
}

#[test]
fn a_tuning_sets_costs_priorities_and_durations() {
    let tuning = clumsy().with(tunable::CHILL, -7).unwrap();
    let state = tuning.apply_to(State::new().with_at(Place::Forest).with_has(Tool::Axe, true).with_wood(1));
    assert_eq!((lodge::CHOP, tuning.get(tunable::CHOP)), (3, 30));
    assert_eq!(Domain::cost(state, Action::Chop), Some(30));
    assert_eq!(Domain::cost(state.with_rain(true), Action::Gather), Some(34));
    assert_eq!(Domain::priority(state, Goal::Warm), -8);
    assert_eq!(tuning.duration(Action::Chop), Some(Duration::from_secs(3)));
    assert_eq!(tuning.duration(Action::Saw), Some(Duration::from_secs(1)));
    assert_eq!(Domain::duration(Action::Chop), Some(Duration::from_millis(300)));
}

#[test]
fn a_state_keeps_its_tuning_apart_from_its_facts() {
    let state = clumsy().apply_to(State::new()).apply(Action::Walk(Place::Shop)).unwrap();
    assert_eq!(Tuning::of(state), clumsy());
    assert_eq!(Tuning::<Domain>::new().apply_to(state), State::new().with_at(Place::Shop));
    assert_eq!(Domain::FACTS.len(), 5);
    assert!(format!("{state:?}").ends_with("rain: false, CHOP: 30 }"));
    assert_eq!(clumsy().with(tunable::CHOP, 3), Ok(Tuning::new()));
}

#[test]
fn a_goal_keeps_its_exact_table_until_one_of_its_own_costs_changes() {
    let mut planner = Planner::<Domain, 256>::new();
    let away = clumsy().apply_to(State::new().with_at(Place::Shop));
    assert_eq!(planner.plan(away, Goal::Indoors).unwrap().cost(), 2);
    assert_eq!(planner.peak_nodes(), 0);
    let plan = planner.plan(away, Goal::Warm).unwrap();
    assert_eq!(plan.to_string(), "buy(Saw), walk(Forest), saw, saw, saw, saw, walk(Home) (cost 16)");
}

#[test]
fn an_explanation_goes_by_the_tuning() {
    let mut planner = Planner::<Domain, 256>::new();
    for rebuilt in [None, Some(clumsy())] {
        planner.rebuild_tables(rebuilt).unwrap();
        let mut explainer = Explainer::new(&mut planner, Query::new(clumsy().apply_to(State::new()), Goal::Warm));
        // To the shop, both tools, to the forest, one chop, two cuts of the saw, and home.
        let with_a_chop = 3 + 1 + 4 + 2 + 30 + 2 * 2 + 2;
        assert_eq!(explainer.why_not(Action::Chop).unwrap().extra_cost(), Some(with_a_chop - 19));
    }
}

#[test]
fn tunables_are_spelt_as_in_the_domain() {
    let names: Vec<_> = Tunable::<Domain>::all().map(Tunable::name).collect();
    assert_eq!(names, ["CHOP", "WALK[Home]", "WALK[Forest]", "WALK[Shop]", "CHILL", "Axe.price", "Saw.price"]);
    assert_eq!("Saw.price".parse(), Ok(tunable::Tool::PRICE[Tool::Saw as usize]));
    let to_shop = tunable::WALK[Place::Shop as usize];
    assert_eq!((to_shop.range(), to_shop.default_value()), (0..=9, 3));
    let cost = ActionDefinition::<Domain>::of(Action::Gather).cost();
    assert_eq!(cost.to_string(), "if rain { 4 + CHOP } else { 4 }");
    assert_eq!(cost.value(clumsy().apply_to(State::new().with_rain(true))), 34);
}

macro_rules! twins {
    (#[$tunable:meta]) => {
        goap! {
            domain twins {
                table Tree { #[$tunable] work: i32 } = { Oak { work: 1 }, Ash { work: 2 } }
                table Plank { #[$tunable] work: i32 } = { Oak { work: 3 } }
            }
        }
    };
}
twins!(#[tunable(1..=9)]);

#[test]
fn rows_that_share_a_name_go_by_their_tables() {
    let names: Vec<_> = Tunable::<twins::Domain>::all().map(Tunable::name).collect();
    assert_eq!(names, ["Tree::Oak.work", "Ash.work", "Plank::Oak.work"]);
}

#[test]
fn a_value_out_of_range_is_refused_by_name() {
    let mut tuning = clumsy();
    let error = tuning.set(tunable::WALK[Place::Shop as usize], 10).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`WALK[Shop]` cannot be 10: choose a value in 0..=9, or widen its `#[tunable]` range"
    );
    assert_eq!(tuning, clumsy());
}

#[test]
fn a_tuning_is_saved_as_its_changes() {
    let tuning = clumsy().with(tunable::Tool::PRICE[Tool::Saw as usize], 0).unwrap();
    let text = serde_json::to_string(&tuning).unwrap();
    assert_eq!(text, r#"{"CHOP":30,"Saw.price":0}"#);
    assert_eq!(serde_json::from_str::<Tuning<Domain>>(&text).unwrap(), tuning);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&tuning).unwrap()), Ok(tuning));

    let nested = r#"{ "CHOP": 30, "Saw": { "price": 0 }, "WALK": { "Shop": 7 } }"#;
    let far = tuning.with(tunable::WALK[Place::Shop as usize], 7).unwrap();
    assert_eq!(serde_json::from_str::<Tuning<Domain>>(nested).unwrap(), far);

    let on_top = clumsy().deserialize(&mut serde_json::Deserializer::from_str(r#"{"Saw.price":0}"#));
    assert_eq!(on_top.unwrap(), tuning);
}

#[test]
fn a_bad_file_names_the_value() {
    for (text, reason) in [
        (r#"{"CHOP":61}"#, "`CHOP` cannot be 61: choose a value in 1..=60"),
        (r#"{"CHOP":4294967297}"#, "`CHOP` cannot be 4294967297"),
        (r#"{"CHOP":2.5}"#, "expected a whole number in 1..=60 for `CHOP`"),
        (r#"{"CHOP":2,"CHOP":3}"#, "`CHOP` is given twice"),
        (r#"{"WALK":{"Sho":2}}"#, "`Sho` is not a tunable of `WALK`, which has `WALK[Home]`"),
        (r#"{"WALK":2}"#, "expected a map from the parts of `WALK`"),
        (r#"{"SLOWEST":2}"#, "`SLOWEST` is not a tunable of `lodge`, which has `CHOP`, `WALK[Home]`"),
    ] {
        let error = serde_json::from_str::<Tuning<Domain>>(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text} gives: {error}");
    }
}

#[test]
fn an_agent_changes_its_plan_and_its_pace_with_its_tuning() {
    let (mut planner, dt) = (Planner::<Domain, 256>::new(), Duration::from_millis(100));
    let equipped = State::new().with_at(Place::Forest).with_has(Tool::Axe, true).with_has(Tool::Saw, true);
    let mut agent = Agent::<Domain>::new(equipped);
    agent.decide(&mut planner, &mut (), dt);
    assert_eq!(agent.action(), Some(Action::Chop));
    agent.set_tuning(clumsy());
    agent.decide(&mut planner, &mut (), dt);
    assert_eq!((agent.action(), agent.plan_cost()), (Some(Action::Saw), 10));

    let mut ticks_to_chop = |chop| {
        let tuning = Tuning::new().with(tunable::CHOP, chop).unwrap();
        let mut agent = Agent::<Domain>::new(equipped.with_has(Tool::Saw, false)).with_tuning(tuning);
        (1..).find(|_| agent.tick(&mut planner, &mut (), dt).iter().count() > 0 && agent.state().wood() > 0)
    };
    assert_eq!(ticks_to_chop(7).unwrap() - ticks_to_chop(2).unwrap(), 5);
}

#[test]
fn a_save_keeps_the_tuning_and_a_migration_fits_it_to_the_range() {
    let agent = Agent::<Domain>::new(State::new()).with_tuning(clumsy().with(tunable::WALK[0], 1).unwrap());
    let text = serde_json::to_string(&agent).unwrap();
    assert_eq!(serde_json::from_str::<Agent<Domain>>(&text).unwrap().state(), agent.state());
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&agent.state()).unwrap()), Ok(agent.state()));

    let stale = text.replace(r#""CHOP":30"#, r#""CHOP":99"#);
    let refusal = serde_json::from_str::<Agent<Domain>>(&stale).unwrap_err().to_string();
    assert!(refusal.contains("the tunable `CHOP` was saved as `99`"), "{refusal}");
    let (migrated, _) = serde_json::from_str::<Migrated<Agent<Domain>>>(&stale).unwrap().into_parts();
    assert_eq!(migrated.tuning().get(tunable::CHOP), 60);
}
