//! A domain with what the courier's lacks: several words of state, targets, `never`, arithmetic,
//! and enough actions for the planner to narrow its searches.

macro_rules! depot_domain {
    ($(#[$docs:meta])* $name:ident, table_bytes: $table_bytes:tt, lean_planner: $is_lean:tt $(, candidates: $candidates:tt)? $(, tunable: $range:expr)?) => {
        goap::goap! {
            $(#[$docs])*
            pub domain $name {
                enum Part { Bolt, Nut, Gear, Belt, Cell, Lens }

                $(#[tunable($range)])? const REACH = 2;

                targets { $(#[candidates($candidates)])? shelf[Part], bench }

                facts {
                    #[sensed] stock: [0..=255; Part] = 200,
                    bin: [0..=3; Part],
                    #[saturating] heat: -20..=100,
                    built: 0..=2,
                }

                action take(part: Part) { at: shelf[part], cost: REACH + abs(heat) / 30, effects: { stock[part] -= 1; bin[part] += 1 } }
                action put_back(part: Part) { at: shelf[part], effects: { stock[part] += 1; bin[part] -= 1 } }
                action salvage(part: Part) { at: bench, cost: 4, effects: { bin[part] += 2; heat += 45 } }
                action cool { cost: 3, duration: REACH * 1s, effects: { heat -= 60 } }
                action build { at: bench, effects: { bin[Bolt] -= 2; bin[Gear] -= 1; built += 1 } }

                never { heat > 90 }

                goal gearbox { priority: 2, wants: built >= 1 }
                goal spare(part: Part) { wants: bin[part] >= 2 }

                options { max_steps: 3, table_bytes: $table_bytes, lean_planner: $is_lean }
            }
        }
    };
}

depot_domain! {
    /// A depot where a robot fills a bin from the shelves.
    depot, table_bytes: 512, lean_planner: true
}

depot_domain! {
    /// The same with a task, so that its searches see hooks and take an effort, and with
    /// several shelves for each part and a tunable cost.
    large_depot, table_bytes: 4096, lean_planner: false, candidates: 2, tunable: 1..=9
}
