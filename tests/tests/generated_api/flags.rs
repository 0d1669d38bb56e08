//! `Flags`, at each width.

use crate::shop::{Flags, Item, Place, State};
use goap_core::{Domain as _, FactType, Value, goap};

#[test]
fn flags_work_as_bitflags_do() {
    let (cart, tin) = (Flags::HAS_CART, Flags::SEEN_TIN_HOME);
    let mut flags = cart | tin;
    assert_eq!((flags.bits(), Flags::all().bits(), (!flags).bits()), (0b11, 0b111_1111, 0b111_1100));
    assert_eq!([flags & tin, flags - tin, flags ^ cart], [tin, cart, tin]);
    assert!(flags.contains(cart) && !cart.contains(flags) && cart.intersects(flags) && !cart.intersects(tin));
    assert_eq!(format!("{flags:?} {:?}", Flags::default()), "Flags(HAS_CART | SEEN_TIN_HOME) Flags()");
    flags.remove(cart);
    flags.toggle(cart | tin);
    assert_eq!(flags, cart);
    flags.set(tin, true);
    flags -= cart;
    assert_eq!(flags, tin);
    assert_eq!((Flags::from_name("HAS_CART"), Flags::from_name("has_cart")), (Some(cart), None));
}

#[test]
fn bits_that_are_no_facts_never_reach_a_state() {
    assert_eq!((Flags::from_bits(1), Flags::from_bits(1 << 7)), (Some(Flags::HAS_CART), None));
    assert_eq!(Flags::from_bits_truncate(u64::MAX), Flags::all());
    assert_eq!(State::new().with_flags(Flags::from_bits_retain(u64::MAX)), State::new().with_flags(Flags::all()));
    assert_eq!(
        State::new().with_flags(Flags::SEEN_IRON_MARKET),
        State::new().with_seen(Item::Iron, Place::Market, true)
    );
}

/// Checks that each flag stands for its own boolean, among numbers that push them across words.
macro_rules! each_flag_is_its_fact {
    ($test:ident, $count:literal, $all_bits:expr, $($booleans:tt)*) => {
        #[test]
        fn $test() {
            goap! {
                #[allow(unreachable, unused, dominated, unwritten)]
                domain many {
                    enum Eight { A, B, C, D, E, F, G, H }
                    enum Five { A, B, C, D, E }
                    facts { wide: [0..=1_000_000; Five] = 777_777, $($booleans)* }
                }
            }
            use many::{Domain, Flags, State};
            let booleans = Domain::FACTS.iter().filter(|&&fact| Domain::fact_type(fact) == FactType::Bool);
            assert_eq!((Flags::all().iter().count(), Flags::all().bits()), ($count, $all_bits));
            let full = State::new().with_flags(Flags::all());
            for (&fact, (name, flag)) in booleans.zip(Flags::all().iter_names()) {
                let mut state = State::new();
                Domain::set_value(&mut state, fact, Value::Bool(true)).unwrap();
                assert_eq!((state.flags(), full.with_flags(flag)), (flag, state));
                assert_eq!(name, fact.to_string().replace('[', "_").replace(']', "").to_uppercase());
                assert_eq!(Flags::from_bits(flag.bits()), Some(flag));
            }
            assert!(full.flags().is_all() && (!full.flags()).is_empty());
            assert_eq!(full.flags().into_iter().collect::<Flags>(), Flags::all());
            assert_eq!(full.with_flags(Flags::empty()), State::new());
        }
    };
}

each_flag_is_its_fact!(no_booleans, 0, 0u64,);
each_flag_is_its_fact!(one_full_word, 64, u64::MAX, grid: [[bool; Eight]; Eight]);
each_flag_is_its_fact!(one_past_a_word, 65, (1u128 << 65) - 1, grid: [[bool; Eight]; Eight], extra: bool);
each_flag_is_its_fact!(two_hundred, 200, [u64::MAX, u64::MAX, u64::MAX, 0xFF], cube: [[[bool; Five]; Five]; Eight]);
