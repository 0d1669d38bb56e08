#![deny(deprecated)]

goap_core::goap! {
    domain camp {
        enum Place { Home, Cave, Shop }
        facts { at: Place, gold: 0..=9 }
        action go_shopping { effects: { at = Shop } }
        action work { requires: at == Shop && gold < 5, effects: { gold += 1 } }
        action mine { requires: at == Cave, effects: { gold += 3 } }
        goal visit(place: Place) { wants: at == place }
        goal show_off { when: gold > 7, wants: gold > 2 }
    }
}

fn main() {}
