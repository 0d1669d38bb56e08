goap_core::goap! {
    domain d {
        include "tests/ui/data/ping.goap";
    }
}

goap_core::goap! {
    domain d1 {
        include "tests/ui/data/missing.goap";
        goal g { wants: fed }
    }
}

goap_core::goap! {
    domain d2 {
        include "tests/ui/data/slips.goap";
    }
}

goap_core::goap! {
    domain d3 {
        include "tests/ui/data/unclosed.goap";
    }
}

goap_core::goap! {
    domain d4 {
        include needs;
    }
}

fn main() {}
