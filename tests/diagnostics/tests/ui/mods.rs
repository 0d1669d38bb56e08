goap_core::goap! {
    domain clash {
        facts { fed: bool }
        action eat { effects: { fed = true } }
        include "tests/ui/data/feast.goap";
        include "tests/ui/data/famine.goap";
    }
}

goap_core::goap! {
    domain misdirected {
        enum Item { Log }
        table Recipe { work: i32 } = { Saw { work: 1 } }
        const N = 1;
        facts { fed: bool }
        action eat { effects: { fed = true } }
        goal full { wants: fed }
        check eats { goal: full, uses: [eat] }

        extend enum Itme { Honey }
        extend enum Recipe { Brew }
        extend table Item { Honey }
        extend table Recipe { Brew }
        extend const N { Log: 1 }
        replace action eat { effects: { fed = true } }
        remove action eat;
        remove goal rich;
    }
}

goap_core::goap! {
    domain malformed {
        extend facts { fed: bool }
        remove enum Item;
        remove action walk(Shop);
        extend table Recipe from "tests/ui/data/prices.csv" { work: i32 }
    }
}

fn main() {}
