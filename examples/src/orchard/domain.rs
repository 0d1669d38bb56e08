//! What a picker can do. Goals have no priorities, since the game asks for them.

goap_core::goap! {
    /// A picker. There is no walk action: `at` says where to go, and a metre costs 1.
    pub domain picker {
        /// The apples in a full basket.
        const BASKET = 5;

        targets { apple, cart, table, hut }

        facts {
            #[sensed] apples: 0..=BASKET,
            #[sensed] apple_in_sight: bool = true,
            #[sensed] is_day: bool = true,
            sold: bool,
            eaten: bool,
        }

        action pick { at: apple, duration: 500ms, requires: is_day && apple_in_sight, effects: { apples += 1 } }
        action sell { at: cart, duration: 1s, requires: apples == BASKET, effects: { apples = 0; sold = true } }
        action eat { at: table, duration: 3s, requires: apples == BASKET, effects: { apples = 0; eaten = true } }
        action sleep { at: hut, effects: { is_day = true } }

        goal earn { wants: sold, then: { sold = false } }
        goal dine { wants: eaten, then: { eaten = false } }
        goal pass_the_night { wants: is_day }

        check a_basket_is_filled_first { goal: earn, plan: [pick, pick, pick, pick, pick, sell] }
    }
}
