goap_core::goap! {
    domain camp {
        facts { #[saturating] fed: bool, #[cfg(debug_assertions)] cheat: bool, #[sensed, saturating] gold: 0..=9 }
        #[sensed]
        action eat { #[uninterruptible] duration: 2s }
        #[inline]
        goal full { wants: fed }
    }
}

fn main() {}
