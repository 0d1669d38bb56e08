//! The types that `goap!` writes, used as a game uses them.

mod flags;
mod names;
mod run_time;
mod runtime_data;
mod rust_forms;
mod state;

goap_core::goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain shop {
        const LOT = 2;
        const PRICE: [i32; Item] = [1, 2, 5];
        enum Item { Tin, Iron, Gold }
        enum Place { Home, Market }
        targets { bed, stall[Item] }

        facts {
            has_cart: bool,
            at: Place = Market,
            coins: -3..=20 = 8,
            stock: [0..=9; Item] = [0, 1, 2],
            seen: [[bool; Place]; Item],
            #[sensed] #[saturating] fatigue: 0..=100,
        }

        action walk(to: Place) { cost: 1 + fatigue / 50, requires: at != to, effects: { at = to; fatigue += 60 } }
        action buy(item: Item, count: 1..=LOT) {
            at: stall[item],
            requires: at == Market,
            effects: { stock[item] += count; coins -= PRICE[item] * count },
        }
        action haggle(by: -1..=1) { effects: { coins += by } }
        action sleep { at: bed, duration: 250ms, effects: { fatigue = 0 } }
        capability buyer { buy, walk(Market) }

        goal own(item: Item) { wants: stock[item] >= LOT }
        goal save(sum: 9..=10) { wants: coins >= sum }
        goal rested { priority: fatigue, wants: fatigue == 0 }
    }
}
