goap_core::goap! {
    domain camp {
        facts { flour: bool, heat: bool, bread: bool }
        action light_oven { effects: { heat = true } }
        action bake { requires: heat && flour, effects: { bread = true } }
        goal fed { wants: bread }
    }
}

fn main() {}
