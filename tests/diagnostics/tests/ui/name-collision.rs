goap_core::goap! {
    domain camp {
        const LUMBER = 1;
        enum Item { Tin, tin }
        enum Metal { Iron }
        facts { hasAxe: bool, has_axe: bool, fire: bool, set_fire: bool, stock: [bool; Metal], stock_iron: bool }
        action buy_axe {}
        action BuyAxe {}
        capability lumber { buy_axe }
    }
}

fn main() {}
