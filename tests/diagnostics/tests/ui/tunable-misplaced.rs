goap_core::goap! {
    domain camp {
        enum Tree { Oak, Ash }
        #[tunable(1..=60)] const CHOP = 8;
        #[tunable(1..=9)] const GIRTH: [i32; Tree] = [3, 2];
        table Tool { #[tunable(0..=9)] price: i32 } = { Axe { price: 5 } }
        const HEW = 2 * CHOP;
        const SIZES = GIRTH;
        let spent = gold < CHOP;
        facts { gold: 0..=20, wood: 0..=CHOP }

        action chop { cost: if spent { HEW } else { CHOP }, requires: gold > CHOP, effects: { gold -= GIRTH[Oak] } }
        action buy(tool: Tool) { effects: { gold -= tool.price } }
        action rest { requires: spent, effects: { CHOP = 1 } }
        goal rich { when: all(tree: Tree, gold < GIRTH[tree]), wants: gold > 9 }
    }
}

fn main() {
    let _ = camp::tunable::CHOP;
}
