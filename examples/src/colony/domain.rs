//! The colony's work, written the plain way: natural ranges, and nothing that is there to help the planner.

goap_core::goap! {
    /// A colonist who gathers, hauls, crafts and sells, and has to eat and sleep.
    pub domain colonist {
        include "src/colony/needs.goap";

        #[mirrors(crate::colony::Item)]
        enum Item { Log, Plank, Stone, Block, Ore, Coal, Ingot, Wheat, Flour, Bread, Chair, Tool }
        enum Station { Sawmill, Bench, Forge, Oven }
        enum Pile { North, East, West }

        table Recipe from "src/colony/recipes.csv" {
            station: Station,
            #[tunable(1..=60)] work: i32,
            takes: [i32; Item],
            gives: [i32; Item],
        }
        table Source { item: Item, amount: i32, #[tunable(1..=60)] work: i32 } = {
            Tree { item: Log, amount: 2, work: 8 },
            Rock { item: Stone, amount: 2, work: 10 },
            Vein { item: Ore, amount: 2, work: 12 },
            Field { item: Wheat, amount: 3, work: 6 },
        }
        table Ware { item: Item, lot: i32 } = {
            Planks { item: Plank, lot: 4 },
            Blocks { item: Block, lot: 2 },
            Loaves { item: Bread, lot: 2 },
            Chairs { item: Chair, lot: 1 },
            Tools { item: Tool, lot: 1 },
        }

        /// How many of an item make a load for a stockpile.
        const LOAD: [i32; Item] = { Ingot: 2, Chair: 1, Tool: 1, Coal: 3, Block: 3, Flour: 3, _: 6 };

        /// How much a colonist cares to stock the piles.
        #[tunable(0..=100)] const THRIFT = 30;
        /// How much a colonist cares to sell.
        #[tunable(0..=100)] const GREED = 20;

        targets { market, #[candidates(4)] source[Source], station[Station], stockpile[Pile] }

        facts {
            stock: [0..=30; Item],
            #[sensed] piled: [[0..=99; Item]; Pile],
            #[sensed] skill: [0..=10; Station],
            hauled: [bool; Item],
            sold: [bool; Ware],
        }

        let stored(i: Item) = sum(p: Pile, piled[p][i]);

        action gather(s: Source) { at: source[s], cost: s.work, duration: s.work * 200ms, effects: { stock[s.item] += s.amount } }

        action craft(r: Recipe) {
            at: station[r.station],
            requires: all(i: Item, stock[i] >= r.takes[i]),
            cost: r.work * 4 / (4 + skill[r.station]),
            duration: r.work * 150ms,
            effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
        }

        action take(p: Pile, i: Item) { at: stockpile[p], duration: 300ms, effects: { piled[p][i] -= 1; stock[i] += 1 } }

        action haul(p: Pile, i: Item) {
            at: stockpile[p],
            duration: 1s,
            effects: { stock[i] -= LOAD[i]; piled[p][i] += LOAD[i]; hauled[i] = true },
        }

        action sell(w: Ware) { at: market, duration: 1s, effects: { stock[w.item] -= w.lot; sold[w] = true } }
        action eat { duration: 2s, effects: { stock[Bread] -= 1; hunger = 0 } }

        /// Makes a load of what the stockpiles have nearly run out of.
        goal supply(i: Item) { priority: THRIFT, when: stored(i) < LOAD[i], wants: hauled[i], then: { hauled[i] = false } }
        goal trade(w: Ware) { priority: GREED, wants: sold[w], then: { sold[w] = false } }

        options { max_steps: 64 }
    }
}
