pub enum Item { Log, Stone }

goap_core::goap! {
    domain d {
        #[mirrors(Item)]
        enum Item { Log, Plank }
        #[mirrors(Item)]
        const LOGS = 1;
    }
}

goap_core::goap! { domain e { #[mirrors(Item)] enum Item { Log } } }

fn main() {}
