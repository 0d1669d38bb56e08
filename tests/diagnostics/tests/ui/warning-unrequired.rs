#![deny(deprecated)]

goap_core::goap! {
    domain smithy {
        enum Item { Stencil, Diamond }
        table Recipe { takes: [i32; Item], gives: [i32; Item] } = {
            Mine { gives: { Diamond: 1 } },
            Copy { takes: { Stencil: 1, Diamond: 7 }, gives: { Stencil: 2 } },
        }
        facts { #[sensed] stock: [0..=20; Item], #[sensed] skill: 1..=3 }

        action craft(r: Recipe) { effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } } }
        action batch(r: Recipe, n: 1..=2) {
            requires: all(i: Item, stock[i] >= r.takes[i]),
            effects: { for i: Item { stock[i] = stock[i] - n * (r.takes[i] - r.gives[i]) } },
        }
        action master(r: Recipe) { effects: { for i: Item { stock[i] += r.gives[i] * skill / 2 - r.takes[i] } } }
        #[allow(unrequired)]
        action conjure(r: Recipe) { effects: { for i: Item { stock[i] -= r.takes[i] - r.gives[i] } } }
        action careful(r: Recipe) {
            requires: !any(i: Item, r.takes[i] > stock[i]),
            effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
        }
        goal stencils { wants: stock[Stencil] >= 2 }
    }
}

fn main() {}
