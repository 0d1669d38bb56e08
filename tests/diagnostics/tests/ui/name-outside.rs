goap_core::goap! {
    domain camp {
        facts { wood: 0..=9, #[was(wood)] logs: 0..=9, #[sensed(only)] rain: bool, #[sensed(always)] sun: bool }
        action chop { cost: crate::tuning::CHOP, effects: { wood += tuning::YIELD } }
        #[cfg_attr(all(), cfg(any()))]
        action cheat { effects: { wood = 9 } }
        #[cfg_attr(test, uninterruptible)]
        action hold { requires: crate::game::Item::Axe == 1 }
        goal dry { wants: !rain, then: { rain = true } }
        #[was(quick)]
        check fast { goal: dry }
    }
}

fn main() {}
