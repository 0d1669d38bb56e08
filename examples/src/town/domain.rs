//! The town's economy, written the plain way: natural ranges, and nothing that is there to help the planner.

goap_core::goap! {
    /// One of the townsfolk, who works and trades to pay for meals and the rent.
    pub domain townsfolk {
        enum Trade { Farmer, Forester, Miner, Smith, Weaver, Cook }
        enum Site { Field, Forest, Quarry, Forge, Workshop, Kitchen }
        enum Shop { Market, Corner, Wharf, Gate }

        table Item from "src/town/items.csv" { weight: i32, worth: i32 }
        table Recipe from "src/town/recipes.csv" {
            trade: Trade,
            site: Site,
            level: i32,
            work: i32,
            tools: [i32; Item],
            takes: [i32; Item],
            gives: [i32; Item],
        }
        table Meal { item: Item, fills: i32 } = {
            Fruit { item: Apple, fills: 15 },
            Loaf { item: Bread, fills: 40 },
            Wedge { item: Cheese, fills: 50 },
            Bowl { item: Stew, fills: 60 },
        }

        /// The most weight that a bag holds.
        const BAG = 40;
        /// The most of one item that a shop keeps.
        const SHELF = 60;

        targets { home, hall, site[Site], shop[Shop] }

        facts {
            purse: 0..=5000,
            bag: [0..=BAG; Item],
            chest: [0..=50; Item],
            #[sensed] stock: [[0..=SHELF; Item]; Shop],
            #[sensed] price: [[1..=500; Item]; Shop],
            #[sensed] skill: [0..=10; Trade],
            #[sensed] rent: 0..=2000,
            /// What the purse should hold when the present job is done.
            #[sensed] target: 0..=5000,
            #[sensed] #[saturating] hunger: 0..=100,
            #[sensed] tiredness: 0..=100,
        }

        never { sum(i: Item, bag[i] * i.weight) > BAG }

        action craft(r: Recipe) {
            at: site[r.site],
            requires: skill[r.trade] >= r.level && all(i: Item, bag[i] >= r.takes[i] + r.tools[i]),
            cost: r.work * 10 / (5 + skill[r.trade]),
            duration: r.work * 200ms,
            effects: { for i: Item { bag[i] += r.gives[i] * (20 + skill[r.trade]) / 20 - r.takes[i] } },
        }

        #[uninterruptible]
        action buy(s: Shop, i: Item) {
            at: shop[s],
            duration: 300ms,
            effects: { purse -= price[s][i]; stock[s][i] -= 1; bag[i] += 1 },
        }
        #[uninterruptible]
        action sell(s: Shop, i: Item) {
            at: shop[s],
            duration: 300ms,
            effects: { purse += price[s][i] * 3 / 4; stock[s][i] += 1; bag[i] -= 1 },
        }

        action stow(i: Item) { at: home, duration: 300ms, effects: { bag[i] -= 1; chest[i] += 1 } }
        action fetch(i: Item) { at: home, duration: 300ms, effects: { chest[i] -= 1; bag[i] += 1 } }

        action eat(m: Meal) { duration: 2s, effects: { bag[m.item] -= 1; hunger -= m.fills } }
        action sleep { at: home, cost: 10, duration: 8s, effects: { tiredness = 0 } }
        action pay_rent { at: hall, duration: 1s, effects: { purse -= rent; rent = 0 } }

        goal fed { priority: 100 + hunger, when: hunger >= 50, wants: hunger <= 20 }
        goal rested { priority: 60 + tiredness, when: tiredness >= 70, wants: tiredness <= 10 }
        goal housed { priority: 50, wants: rent == 0 }
        goal earn { priority: 10, wants: purse >= target }

        options { max_steps: 64 }
    }
}
