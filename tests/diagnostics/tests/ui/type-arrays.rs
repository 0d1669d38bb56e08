goap_core::goap! {
    domain camp {
        enum Item { Tin, Iron }
        enum Place { Home, Forest, Shop }
        const PRICE = [1, 2];
        const WEIGHT: [i32; Item] = [1, 2, 3];
        facts { stock: [0..=9; Item], gold: 0..=9, at: Place, held: Item }
        targets { stall[Item] }
        action a { requires: stock > 0 && gold[Tin] > 0 }
        action b { cost: PRICE[at] + stock[0] }
        action c { at: stall }
        action e(items: [bool; Item], n: 0..=3 = 1) {}
    }
}

fn main() {}
