//! What a survivor needs, and the ways to get it.

goap_core::goap! {
    /// A survivor who sees to safety first, then to the body, and mends the fence in the time left.
    pub domain survivor {
        /// The level at which a need makes its goal relevant.
        const PRESSING = 60;
        /// The level at which the goal is met.
        const EASED = 10;

        enum Need { Water, Food, Rest, Calm }
        const URGENCY: [i32; Need] = [60, 50, 40, 30];

        targets { well, supply_crate, bushes, bed, fire, cellar, woodpile, fence }

        facts {
            #[sensed] lack: [0..=100; Need],
            #[sensed] raid: bool,
            #[sensed] fence_broken: bool,
            has_water: bool,
            has_food: bool,
            has_plank: bool,
            mended: bool,
        }

        action draw_water { at: well, effects: { has_water = true } }
        action drink { requires: has_water, effects: { has_water = false; lack[Water] = 0 } }

        action search_crate { at: supply_crate, effects: { has_food = true } }
        action forage { at: bushes, cost: 25, effects: { has_food = true } }
        action eat { requires: has_food, effects: { has_food = false; lack[Food] = 0 } }

        action sleep { at: bed, effects: { lack[Rest] = 0 } }
        action doze { cost: 50, effects: { lack[Rest] = 0 } }
        action warm_up { at: fire, effects: { lack[Calm] = 0 } }
        action hide { at: cellar, effects: { raid = false } }

        action fetch_plank { at: woodpile, effects: { has_plank = true } }
        action mend { at: fence, requires: has_plank, effects: { has_plank = false; mended = true } }

        goal safety { priority: 100, when: raid, wants: !raid }
        goal ease(need: Need) { priority: URGENCY[need], when: lack[need] >= PRESSING, wants: lack[need] <= EASED }
        goal upkeep { priority: 10, when: fence_broken, wants: mended || !fence_broken, then: { mended = false } }

        check a_crate_beats_foraging { goal: ease(Food), given: { lack[Food] = PRESSING }, plan: [search_crate, eat] }
    }
}
