goap_core::goap! {
    domain camp {
        struct Axe { sharp: bool }
        const STOCK 6;
        enum Place { Home(u8), Shop }
        facts { fed: bool gold: 0..=9, wood, tin: 0.., stock: [bool; 3], bag: Vec<bool> }
        action { cost: 1 }
        goal full { priority: 1 }
    }
}

fn main() {
    let _ = camp::State::new().with_fed(true).with_gold(3);
}
