goap_core::goap! {
    domain camp {
        enum Tree { Oak, Ash }
        #[tunable] const CHOP = 8;
        #[tunable(60)] const HEW = 8;
        #[tuneable(1..=9)] const SAW = 8;
        #[tunable(1..=9)] const GIRTH: [i32; Tree] = { Oak: 12, _: 1 };
        #[tunable(9..=1)] const SPLIT = 5;
        #[tunable(0..=1)] const NIGHT = false;
        #[tunable(0..=1)] #[tunable(0..=2)] const STACK = 1;
        table Tool { #[tunable(0..=99)] price: 1..=9 } = { Axe { price: 5 } }
        facts { #[tunable(0..=5)] gold: 0..=20 }
    }
}

fn main() {
    let _ = (camp::tunable::GIRTH, camp::tunable::SPLIT);
}
