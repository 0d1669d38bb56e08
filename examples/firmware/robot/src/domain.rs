//! What the robot knows, can do, and wants.

/// One domain under two budgets for its tables, so that both ways of planning run on the chip.
macro_rules! courier_domain {
    ($(#[$docs:meta])* $name:ident, table_bytes: $table_bytes:tt, lean_agents: $is_lean:tt) => {
        goap::goap! {
            $(#[$docs])*
            pub domain $name {
                enum Place { Dock, Store, Hall, Lab }
                enum Parcel { Absent, Waiting, Held }

                const FULL = 7;
                const DISTANCE: [[i32; Place]; Place] = [[0, 2, 1, 3], [2, 0, 2, 4], [1, 2, 0, 2], [3, 4, 2, 0]];

                facts {
                    at: Place = Dock,
                    #[sensed] battery: 0..=7 = FULL,
                    #[sensed] parcel: Parcel,
                    #[sensed] door_open: bool,
                    #[sensed] spill: bool,
                }

                action drive(to: Place) {
                    cost: DISTANCE[at][to],
                    requires: at != to && (to != Lab || door_open),
                    while: to != Lab || door_open,
                    effects: { at = to; battery -= 1 },
                }
                action charge { cost: 3, requires: at == Dock, effects: { battery = FULL } }
                action bask { cost: 9, effects: { battery += 1 } }
                action open_door { requires: at == Hall && !door_open, effects: { door_open = true } }
                action pick_up { requires: at == Store && parcel == Waiting, effects: { parcel = Held } }
                #[uninterruptible]
                action hand_over { duration: 2s, requires: at == Lab && parcel == Held, effects: { parcel = Absent } }
                action mop { cost: 2, requires: at == Hall && spill, effects: { spill = false; battery -= 2 } }

                goal clean_up { priority: 30, wants: !spill }
                goal deliver { priority: 20, wants: parcel == Absent }
                goal stand_by { priority: 10, wants: at == Dock && battery == FULL }

                options { max_steps: 16, table_bytes: $table_bytes, lean_agents: $is_lean }
            }
        }
    };
}

#[cfg(not(feature = "full-agent"))]
courier_domain! {
    /// The robot's domain. Its tables are too small for a whole delivery, which takes a search.
    courier, table_bytes: 256, lean_agents: true
}

#[cfg(feature = "full-agent")]
courier_domain! {
    /// The robot's domain, for an agent with rests, hooks and a budget.
    courier, table_bytes: 256, lean_agents: false
}

courier_domain! {
    /// The same with room for exact tables, so that every plan is a walk down one.
    tabled, table_bytes: 4096, lean_agents: true
}
