//! Questions in a domain whose journeys take time, and whose gate opens a route.

use crate::client::{ask, view};
use crate::game::serve;
use goap_core::{Actor, Agent, Waypoint, goap};
use serde_json::{Value, json};

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    pub domain village {
        enum Baker { Ann, Bob }
        facts {
            #[sensed] clock: 0..=2880 = 400,
            stamina: 0..=100 = 100,
            bread: bool,
            #[opens_routes] gate_open: bool,
            baker: Baker = Bob,
        }
        targets { bakery[Baker], lever }
        travel { cost: 2 * distance, effects: { clock += distance; stamina -= distance / 10 } }
        action wait { at: bakery[baker], requires: clock < 480, cost: 480 - clock, effects: { clock = 480 } }
        action buy { at: bakery[baker], requires: clock >= 480 && clock < 1020, effects: { bread = true } }
        action pull { at: lever, effects: { gate_open = true } }
        goal fed { wants: bread }
    }
}

pub struct Roads;

impl Actor<village::Domain> for Roads {
    fn travel_between(
        &mut self,
        from: Option<Waypoint<village::Domain>>,
        to: Waypoint<village::Domain>,
    ) -> Option<u32> {
        Some(match (from.map(Waypoint::target), to.target()) {
            (Some(here), there) if here == there => 0,
            (None, village::Target::Lever) => 5,
            _ if to.is_open(village::Fact::GateOpen) => 60,
            _ => 200,
        })
    }
}

fn what_if(mut question: Value) -> Value {
    let inspector = serve();
    view(&inspector, json!({ "agent": "0:1" }));
    inspector.frame().agent(1, &Agent::<village::Domain>::default()).costs(&mut Roads);
    (question["agent"], question["goal"]) = ("0:1".into(), 0.into());
    ask(&inspector, json!({ "whatIf": question })).unwrap()
}

#[test]
fn each_step_is_priced_with_its_journey_and_on_arrival() {
    let place = village::Target::Bakery(village::Baker::Bob).to_string();
    let items = json!([
        { "cost": 11, "travel": 10 },
        { "cost": 135, "travel": 120, "place": place },
        { "cost": 1, "travel": 0, "place": place },
    ]);
    let answer = what_if(json!({ "recalled": [1] }));
    assert_eq!(answer["plan"], json!({ "steps": [2, 0, 1], "cost": 147, "items": items }));
    assert_eq!(answer["recalled"]["cost"], 401);
}

#[test]
fn says_what_goes_wrong_on_the_way_and_what_is_missing() {
    let late = what_if(json!({ "facts": { "0": 1000 }, "recalled": [2, 1] }));
    assert!(late["diagnosis"].to_string().contains("by the time the agent arrives"), "{late}");
    assert_eq!(late["recalled"]["fault"], "`buy` does not apply on arrival");
    assert_eq!(late["missing"]["lacks"][0]["text"], "46 less `clock`");

    let tired = what_if(json!({ "facts": { "0": 500, "1": 2 }, "recalled": [1] }));
    assert_eq!(tired["recalled"]["fault"], "`travel` does not allow the journey to `buy`");
    assert_eq!(
        tired["missing"]["lacks"],
        json!([{ "text": "4 more `stamina`, which nothing makes", "fact": 1, "value": 6 }])
    );
}
