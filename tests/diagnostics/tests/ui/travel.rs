goap_core::goap! {
    domain misplaced {
        facts { clock: 0..=99, here: bool }
        targets { shop }
        travel { effects: { clock += distance } }
        travel { cost: 2 * distance }
        action go { at: shop, cost: distance, effects: { here = true } }
    }
}

goap_core::goap! {
    domain doors {
        facts { #[opens_routes] tide: 0..=3, #[opens_routes] door: [bool; 0..9] }
    }
}

goap_core::goap! {
    domain moving_target {
        facts { turn: 0..=1, met: bool }
        targets { npc[0..2] }
        travel { effects: { turn = 1 - turn } }
        action meet { at: npc[turn], effects: { met = true } }
    }
}

goap_core::goap! {
    domain unproved {
        facts { #[sensed] clock: 0..=999, #[sensed] guest: 0..=2, met: bool }
        targets { npc[0..2] }
        travel { cost: distance - 5, effects: { clock += distance } }
        action wait { duration: (480 - clock) * 1s, effects: { clock = 480 } }
        action meet { at: npc[guest], requires: clock >= 480, effects: { met = true } }
    }
}

goap_core::goap! {
    domain checked {
        facts { clock: 0..=999, #[opens_routes] gate: bool, bread: bool }
        targets { shop, lever }
        travel { effects: { clock += distance } }
        action pull { at: lever, effects: { gate = true } }
        action buy { at: shop, requires: clock < 100, effects: { bread = true } }
        goal fed { wants: bread }
        check the_gate_is_in_time { goal: fed, travel: { lever: 5, shop: if gate { 60 } else { 200 } }, plan: [pull, buy], cost: 67 }
        check the_long_way_is_not { goal: fed, travel: { lever: 50, shop: if gate { 60 } else { never } }, plan: [pull, buy] }
    }
}

fn main() {}
