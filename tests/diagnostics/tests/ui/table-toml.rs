goap_core::goap! {
    domain d2 {
        table Ware from "tests/ui/data/prices.toml" { price: i32 }
    }
}

fn main() {}
