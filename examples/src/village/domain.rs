//! The village's work, and who may do which of it.

goap_core::goap! {
    /// A villager who fills the store when no need is pressing, and strolls when the store is full.
    pub domain villager {
        /// The most of each good that the store holds.
        const FULL = 20;

        enum Good { Food, Water }
        enum Need { Hunger, Thirst, Tiredness }

        targets { #[candidates(5)] bush, #[candidates(2)] deer, #[candidates(2)] well, store, hut, bench }

        facts {
            #[sensed] level: [0..=100; Need],
            #[sensed] stock: [0..=FULL; Good],
            carrying: [bool; Good],
            delivered: [bool; Good],
            refreshed: bool,
        }

        action pick_berries { at: bush, cost: 4, duration: 4s, effects: { carrying[Food] = true } }
        action hunt { at: deer, cost: 2, duration: 2s, effects: { carrying[Food] = true } }
        action draw_water { at: well, cost: 2, duration: 2s, effects: { carrying[Water] = true } }

        action deliver(good: Good) {
            at: store,
            duration: 500ms,
            requires: carrying[good] && stock[good] < FULL,
            while: stock[good] < FULL,
            effects: { carrying[good] = false; delivered[good] = true },
        }
        action take(good: Good) {
            at: store,
            duration: 500ms,
            requires: stock[good] > 0,
            while: stock[good] > 0,
            effects: { carrying[good] = true },
        }

        action eat { duration: 2s, requires: carrying[Food], effects: { carrying[Food] = false; level[Hunger] = 0 } }
        action drink { duration: 1s, requires: carrying[Water], effects: { carrying[Water] = false; level[Thirst] = 0 } }
        action sleep { at: hut, duration: 8s, effects: { level[Tiredness] = 0 } }
        action stroll { at: bench, duration: 3s, effects: { refreshed = true } }

        goal relieve(need: Need) { priority: 60 + level[need], when: level[need] >= 60, wants: level[need] <= 10 }
        goal stock_up(good: Good) {
            priority: 4 * (FULL - stock[good]),
            wants: delivered[good],
            then: { delivered[good] = false },
        }
        goal leisure { priority: 2, wants: refreshed, then: { refreshed = false } }

        capability everyone { take, eat, drink, sleep, stroll }
        capability gathering { pick_berries, draw_water, deliver }
        capability hunting { hunt, deliver }

        check elders_depend_on_the_store {
            goal: relieve(Hunger),
            given: { level[Hunger] = 60 },
            capability: everyone,
            impossible,
        }
    }
}
