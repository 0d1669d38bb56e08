//! Domains that are small enough for brute force, and use most of the language.

macro_rules! mine {
    ($name:ident, $table_bytes:literal) => {
        goap_core::goap! {
            #[allow(unreachable, unused, dominated, unwritten)]
            pub domain $name {
                enum Place { Camp, Pit, Town }
                enum Ore { Tin, Iron }
                const PRICE: [0..=9; Ore] = [1, 3];
                facts {
                    at: Place,
                    coins: 0..=6,
                    ore: [0..=2; Ore],
                    #[saturating] vigour: -1..=2,
                    pick: bool,
                    lamp: bool,
                    #[sensed] flooded: bool,
                }
                targets { seam, stall }
                never { at == Pit && vigour < 0 }
                action go(to: Place) { cost: 2 + abs(vigour - 2), requires: at != to, effects: { at = to } }
                action dig(kind: Ore) {
                    at: seam,
                    cost: if pick { 1 } else { 4 },
                    requires: at == Pit && !flooded && (lamp || kind == Tin),
                    effects: { ore[kind] += 1; vigour -= 1 }
                }
                action sell(kind: Ore) { at: stall, requires: at == Town, effects: { ore[kind] -= 1; coins += PRICE[kind] } }
                action buy_pick { at: stall, requires: at == Town && !pick, effects: { coins -= 2; pick = true } }
                action buy_lamp { cost: 3, requires: at == Town && !lamp, effects: { coins -= 3; lamp = true } }
                action drop_pick { cost: 0, requires: pick, effects: { pick = false } }
                action nap { cost: 3, requires: at == Camp, effects: { vigour += 2 } }
                action beg { cost: 7, requires: at == Town, effects: { coins += 1 } }
                goal rich { wants: coins >= 5 }
                goal equipped { wants: pick && lamp && coins > 0 }
                goal stocked { wants: ore[Tin] + ore[Iron] == 3 && at == Camp }
                options { table_bytes: $table_bytes, max_steps: 200 }
            }
        }
    };
}

mine!(tabled, 100000);
mine!(untabled, 0);

goap_core::goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    pub domain vault {
        facts { key: bool, open: bool, gem: bool, fuse: bool, power: bool, alarm: bool, dial: 0..=9 }
        never { alarm && power }
        action unlock { requires: key, effects: { open = true } }
        action take_key { requires: open, effects: { key = true } }
        action force { cost: 5, requires: dial == 6 && power, effects: { open = true; alarm = true } }
        action crack { cost: 2, requires: dial == 8 && !power, effects: { open = true } }
        action turn { requires: power, effects: { dial += 2 } }
        action switch_on { effects: { power = fuse; fuse = false } }
        action grab { requires: open, effects: { gem = true; alarm = true } }
        action hush { cost: 2, requires: fuse, effects: { alarm = false } }
        goal heist { wants: gem }
        goal clean_heist { wants: gem && !alarm }
        goal lit { wants: power && fuse && dial > 0 }
    }
}
