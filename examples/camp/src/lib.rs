//! A first domain. It has a package of its own, so that its example builds without the inspector and the games.

goap_core::goap! {
    /// A woodcutter who may buy an axe, and has to eat.
    pub domain camp {
        const STOCK = 6;
        enum Place { Home, Forest, Shop }

        facts {
            has_axe: bool,
            at: Place = Home,
            gold: 0..=20 = 8,
            wood: 0..=10,
            #[sensed] #[saturating] hunger: 0..=100,
            #[sensed] wolf_near: bool,
        }

        action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
        action buy_axe { requires: at == Shop && !has_axe, effects: { gold -= 5; has_axe = true } }
        action chop { cost: 3 + hunger / 50, requires: at == Forest && has_axe && !wolf_near, effects: { wood += 2 } }
        action gather { cost: 4, requires: at == Forest && !wolf_near, effects: { wood += 1 } }
        action eat { requires: at == Home, effects: { hunger -= 40 } }

        goal stock_up { priority: 10, wants: wood >= STOCK && at == Home }
        goal fed { priority: hunger, when: hunger > 60, wants: hunger <= 20 }

        check an_axe_pays_off { goal: stock_up, uses: [buy_axe], cost: 16 }

        options { max_steps: 32 }
    }
}
