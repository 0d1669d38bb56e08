goap_core::goap! {
    domain d {
        table Ware from "tests/ui/data/prices.csv" { price: i32, rest: i32 }
        action buy(w: Ware) { cost: 1 + w.price }
        action rest(w: Ware) { duration: w.rest * 1s }
        action sell(w: Ware) { cost: w.prise }
        facts { gold: 0..=2 = Bread.price }
        action rob { effects: { gold = Rope.price } }
    }
}

goap_core::goap! {
    domain d1 {
        table Ware from "tests/ui/data/prices.csv" { price: 0..=9 }
    }
}

goap_core::goap! {
    domain d3 {
        table Ware from "tests/ui/data/ping.goap" { price: i32 }
    }
}

goap_core::goap! {
    domain d4 {
        table Ware { price: i32, all: bool } = {
            Bread { price: 1, weight: 2 },
            Rope {},
            Twine { price: Rope.price },
        }
    }
}

fn main() {}
