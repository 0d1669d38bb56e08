//! The filter gives the result or says what is wrong, and never quietly matches nothing.

use crate::client::view;
use crate::game::{farm, maze, serve, tick};
use goap_core::Agent;
use goap_inspect::Inspector;
use serde_json::json;

/// Twenty farmers, of whom `picker 1` has a goal; a mouse of another domain; and `picker 99`, who left with a goal.
fn farmyard() -> Inspector {
    let (inspector, mut busy) = (serve(), Agent::default());
    tick(&inspector, 1, &mut busy);
    inspector.frame().agent(99, &busy).name("picker 99");
    let mut frame = inspector.frame();
    frame.agent(1, &busy).name("picker 1");
    for id in 2..=20 {
        let mood = if id < 5 { farm::Mood::VeryCross } else { farm::Mood::Calm };
        let idle = Agent::<farm::Domain>::new(farm::State::new().with_mood(mood));
        frame.agent(id, &idle).name(format_args!("picker {id}{}", if id == 20 { " and 7" } else { "" }));
    }
    frame.agent(0, &Agent::<maze::Domain>::default());
    drop(frame);
    inspector
}

#[test]
fn terms_combine_as_they_read() {
    let inspector = farmyard();
    for (filter, matching) in [
        ("is:acting || is:idle", 21),
        ("is:acting||mood==VeryCross", 4),
        ("is:acting OR not mood = calm and seed", 4),
        ("mood == Mood::VeryCross", 3),
        ("picker 7", 2),
        ("\"picker 7\"", 1),
        ("name: “Picker 20 and 7”", 1),
        ("name:pick", 21),
        ("goal:stocked", 1),
        ("is:goalless", 20),
        ("domain:maze is:goalless", 1),
        ("action:go( 7 )", 0),
        ("!sown", 19),
        ("!!sown", 1),
        ("is:gone goal:stocked", 1),
        ("picker 99", 1),
    ] {
        let answer = view(&inspector, json!({ "filter": filter }));
        assert_eq!((&answer["matching"], &answer["filterError"]), (&json!(matching), &json!(null)), "{filter}");
    }
}

#[test]
fn a_term_that_means_nothing_is_refused_with_the_choices() {
    let inspector = farmyard();
    for (filter, error) in [
        ("is:stuk", "`is:stuk` is unknown; `is:` takes `stuck`, "),
        ("goal:stoked", "there is no goal `stoked`; the goals are `stocked`, "),
        ("goal:", "`goal:` needs a name"),
        ("action:reep", "there is no action `reep`; the actions are `reap`, "),
        ("domain:form", "the domains are `farm`, `maze`"),
        ("gaol:out", "`gaol:` is unknown; a term may begin with `goal:`, "),
        ("!sowm", "the nearest words are `sow`, `sown`, "),
        ("corn", "`corn` is an integer in 0..=9, so test it with a sign"),
        ("key == maybe", "`key` takes true or false, not `maybe`"),
        ("corn > 2.5", "not `2.5`"),
        ("corn > 10", "`corn` takes an integer in 0..=9, not `10`"),
        ("is idle", "`is` needs a colon: write `is:idle`"),
        ("not goal stocked", "write `!goal:stocked`"),
        ("!name:pickr", "no agent is called `pickr`; the nearest names are `picker`, "),
        ("\"picker 77\"", "no agent is called `picker 77`"),
        ("corn >", "needs a value"),
        ("sown ||", "a term on each side"),
        ("sown !", "needs a term after it"),
        ("seed (sown || key)", "parentheses"),
        ("\"picker 7", "closing quote"),
    ] {
        let answer = view(&inspector, json!({ "filter": filter }));
        assert!(answer["filterError"].as_str().is_some_and(|text| text.contains(error)), "{filter}: {answer}");
        assert_eq!(answer["matching"], 0);
    }
}
