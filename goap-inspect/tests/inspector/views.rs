//! Agents, their timelines and the graph.

use crate::client::{ask, view};
use crate::game::{farm, maze, serve, tick};
use goap_core::Agent;
use serde_json::{Value, json};

fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}

#[test]
fn agents_of_two_domains_come_and_go_under_the_games_ids() {
    let inspector = serve();
    let (farmer, mouse) = (Agent::<farm::Domain>::default(), Agent::<maze::Domain>::default());
    let mut frame = inspector.frame();
    frame.agent(u64::MAX, &farmer).name("Ann").at([1.0, 2.0]);
    frame.agent(u64::MAX, &mouse).at([f32::NAN, 0.0]);
    drop(frame);
    let both = view(&inspector, json!({}));
    assert_eq!(column(&both["rows"], "name"), ["Ann", "maze 18446744073709551615"]);
    assert_eq!(both["map"]["marks"], json!([["0:18446744073709551615", [1.0, 2.0], null, true, "Ann", null]]));

    for id in 0..100 {
        inspector.frame().agent(id, &farmer);
    }
    let later = view(&inspector, json!({ "filter": "is:gone" }));
    assert_eq!(
        (&later["total"], &later["matching"], &later["rows"][0]["key"]),
        (&json!(1), &json!(32), &json!("0:98"))
    );
}

#[test]
fn a_crowded_map_holds_its_targets_back_until_the_page_zooms_in() {
    let inspector = serve();
    let mut frame = inspector.frame();
    for x in 0..5000 {
        frame.target("tree", [x as f32, 0.0]).available(x > 0);
    }
    drop(frame);
    let whole = &view(&inspector, json!({}))["map"];
    assert_eq!((&whole["leftOut"], &whole["extent"]["right"]), (&json!(5000), &json!(4999.0)));
    let near = &view(&inspector, json!({ "sight": { "left": -1, "top": -1, "right": 0.5, "bottom": 1 } }))["map"];
    assert_eq!(near["targets"], json!([{ "kind": "tree", "position": [0.0, 0.0], "note": null, "available": false }]));
}

#[test]
fn the_filter_takes_terms_as_people_type_them() {
    let inspector = serve();
    let mut frame = inspector.frame();
    for corn in 0..10 {
        let mood = if corn < 3 { farm::Mood::VeryCross } else { farm::Mood::Calm };
        let state = farm::State::new().with_corn(corn).with_sown(corn % 2 == 0).with_mood(mood);
        frame.agent(corn as u64, &Agent::<farm::Domain>::new(state)).name(format_args!("Émile {corn}"));
    }
    frame.agent(0, &Agent::<maze::Domain>::default());
    drop(frame);
    for (filter, matching) in [
        ("", 11),
        ("corn>6", 3),
        ("  CORN  >=  6 ", 4),
        ("corn >6 && sown", 1),
        ("corn != 0 !sown", 5),
        ("mood = verycross", 3),
        ("sown == false", 5),
        ("émile 7", 1),
        ("name: maze", 1),
        ("is:idle room<1", 1),
        ("goal:stocked", 0),
    ] {
        assert_eq!(view(&inspector, json!({ "filter": filter }))["matching"], matching, "{filter}");
    }
    for (filter, error) in
        [("cron > 1", "no fact `cron`"), ("mood = sad", "one of Calm, VeryCross"), ("sown < true", "== or !=")]
    {
        assert!(view(&inspector, json!({ "filter": filter }))["filterError"].as_str().unwrap().contains(error));
    }
}

#[test]
fn a_timeline_has_the_whole_plan_and_a_bounded_length() {
    let (inspector, mut agent) = (serve(), Agent::default());
    tick(&inspector, 1, &mut agent);
    let timeline = &view(&inspector, json!({ "agent": "0:1" }))["agent"]["timeline"];
    assert_eq!(column(timeline, "kind"), ["goalStarted", "planned", "stepStarted", "other", "stepEnded"]);
    assert_eq!(timeline[1]["plan"], json!({ "steps": [0, 1], "cost": 7, "isCutShort": false }));
    assert_eq!((&timeline[1]["facts"][1], &timeline[4]["facts"][1]), (&json!(false), &json!(true)));

    (0..500).for_each(|_| tick(&inspector, 1, &mut agent));
    let later = &view(&inspector, json!({ "agent": "0:1" }))["agent"];
    assert_eq!((later["timeline"].as_array().unwrap().len(), &later["timeline"][255]["tick"]), (256, &json!(501)));
    assert!(view(&inspector, json!({ "agent": "0:1", "seen": later["seen"] }))["agent"]["timeline"].is_null());
}

#[test]
fn a_large_and_cyclic_domain_is_laid_out_without_overlaps() {
    let inspector = serve();
    inspector.frame().agent(1, &Agent::<maze::Domain>::default());
    let graph = ask(&inspector, json!({ "graph": { "domain": 0, "goal": null } })).unwrap();
    let names = column(&graph["cards"], "name");
    assert!(names.len() == 80 && names.contains(&"take_key") && graph["isAbridged"] == true);
    let extent = |card: &Value, from: &str, size: &str| [card[from].as_f64().unwrap(), card[size].as_f64().unwrap()];
    let overlap = |[one, size]: [f64; 2], [other, other_size]: [f64; 2]| one < other + other_size && other < one + size;
    let cards = graph["cards"].as_array().unwrap();
    for (index, one) in cards.iter().enumerate() {
        for other in &cards[..index] {
            let along = |from, size| overlap(extent(one, from, size), extent(other, from, size));
            assert!(!(along("x", "width") && along("y", "height")), "{one} {other}");
        }
    }
}
