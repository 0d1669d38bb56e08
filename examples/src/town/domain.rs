//! The town's domain, compiled. Its text is a file of its own, so that `--mod` can load it too.

goap_core::goap! {
    /// One of the townsfolk, who works and trades to pay for meals and the rent.
    pub domain townsfolk {
        include "src/town/townsfolk.goap";
    }
}
