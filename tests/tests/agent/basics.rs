use goap_core::{Agent, Planner};
use goap_examples::camp;
use std::time::Duration;

#[test]
fn the_camp_woodcutter_stocks_up_with_one_search() {
    let mut planner = Planner::<camp::Domain, 256>::new();
    let mut agent = Agent::<camp::Domain>::new(camp::State::new());
    let met: Vec<_> = (0..20).filter_map(|_| agent.tick(&mut planner, &mut (), Duration::ZERO).met()).collect();
    assert_eq!(met, [camp::Goal::StockUp]);
    assert_eq!((agent.state().wood(), agent.state().gold(), planner.searches()), (6, 3, 1));
}
