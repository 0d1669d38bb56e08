goap_core::goap! {
    domain camp {
        enum Item { Tin, Iron }
        facts { gold: 0..=20, stock: [0..=9; Item], held: Item }
        action work { effects: { gold += 2; gold -= 1 } }
        action swap(a: Item, b: Item) { effects: { stock[a] -= 1; stock[b] += 1 } }
        action smelt { effects: { stock[held] -= 1; stock[Iron] += 1 } }
        action fine(a: Item) { requires: a != held, effects: { stock[a] -= 1; stock[held] += 1 } }
    }
}

fn main() {}
