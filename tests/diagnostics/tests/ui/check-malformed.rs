goap_core::goap! {
    domain camp {
        enum Item { Tin, Iron }
        facts { has: [bool; Item] }
        action take(item: Item) { effects: { has[item] = true } }
        goal own(item: Item) { wants: has[item] }
        check aimless { cost: 1 }
        check vague { goal: own }
        check torn { goal: own(Tin), impossible, cost: 1 }
        check greedy { goal: own(Tin), uses: [take(Tin, Iron)] }
    }
}

fn main() {}
