goap_core::goap! {
    domain camp {
        enum Place { Home, Forest }
        facts { at: Plce, alive: boolean, seen: [bool; Plaec], here: Place, gold: 0..=9 }
        targets { tree }
        action walk { at: trea, requires: here == Forrest || here == Place::Cave, effects: { gld += 1 } }
        action rest { cost: mn(gold, 2) + distance(here), requires: mood > 2 }
        goal rich { wants: gold > 5 }
        capability lazy { rets }
        check wins { goal: ritch, capability: busy }
    }
}

fn main() {
    let _: camp::Place = camp::State::new().at();
}
