//! What the sailor can do, and what it costs.

goap_core::goap! {
    /// A sailor who needs a sword to open a box, and both to board. A metre's walk costs 1.
    pub domain sailor {
        const FORGING = 15;
        const PICKING_UP = 2;

        targets { forge, sword, box, boat }

        facts {
            has_sword: bool,
            box_open: bool,
            in_boat: bool,
            #[sensed] sword_on_ground: bool = true,
        }

        action forge_sword { at: forge, cost: FORGING, duration: 5s, effects: { has_sword = true } }
        action pick_up_sword {
            at: sword,
            cost: PICKING_UP,
            duration: 500ms,
            requires: sword_on_ground,
            while: sword_on_ground,
            effects: { has_sword = true },
        }
        action open_box { at: box, duration: 1s, requires: has_sword, effects: { box_open = true } }
        action board { at: boat, duration: 1s, requires: has_sword && box_open, effects: { in_boat = true } }

        goal aboard { wants: in_boat }

        check a_near_sword_is_picked_up {
            goal: aboard,
            travel: { forge: 10, sword: 15 },
            plan: [pick_up_sword, open_box, board],
            avoids: [forge_sword],
        }
        check a_far_sword_is_left { goal: aboard, travel: { forge: 10, sword: 30 }, uses: [forge_sword] }
        check a_missing_sword_is_forged { goal: aboard, given: { sword_on_ground = false }, uses: [forge_sword] }
    }
}
