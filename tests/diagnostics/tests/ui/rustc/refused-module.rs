goap_core::goap! {
    domain d1 {
        include "tests/ui/data/missing.goap";
    }
}

// The names that a refused domain lacks are not reported as well.
pub use d1::Action;

fn main() {}
