goap_core::goap! {
    domain camp {
        facts { gold: 0..=20, friends: 0..=5, stars: 0..=2_000_000_000 }
        action haggle { cost: 5 - gold }
        action share { effects: { gold = gold / friends } }
        action split(ways: 0..=3) { cost: 12 / ways }
        action gaze { cost: stars * 3 }
        action count { requires: stars * stars * stars > 1 }
        goal fame { priority: stars + stars, wants: friends > 2 }
    }
}

fn main() {}
