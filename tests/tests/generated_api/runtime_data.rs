//! What generated code tells the agent and the inspector.

use goap_core::__private::{Bits, Compiled, Sizes};
use goap_core::{Domain as _, Named, goap};
use store::{Action, Domain, Fact, Item, State};

goap! {
    /// A store.
    ///
    ///   It is small.
    domain store {
        enum Item { #[was(Pewter, Lead)] Tin, Iron }
        facts {
            /// What is on the shelves.
            #[was(shelf)] stock: [0..=9; Item],
            held: Item,
            #[sensed(only)] open: bool,
        }
        #[was(move)]
        action put { effects: { stock[held] += 1; open = true } }
        action take(item: Item, count: 0..=1) { effects: { held = item; stock[Iron] -= count } }
        #[was(porter)]
        capability clerk { put }
    }
}

fn facts_in(bits: <Domain as Sizes>::Bits) -> Vec<Fact> {
    let is_in = |fact: &Fact| !bits.and(Domain::FIELDS[fact.__index()].bits()).is_zero();
    Fact::ALL.iter().copied().filter(is_in).collect()
}

#[test]
fn an_effect_writes_only_the_facts_that_it_assigns() {
    let written = |action: Action, state| facts_in(Domain::written(action.__index(), Domain::__pack(state)));
    assert_eq!(written(Action::Put, State::new()), [Fact::Stock(Item::Tin), Fact::Open]);
    assert_eq!(written(Action::Put, State::new().with_held(Item::Iron)), [Fact::Stock(Item::Iron), Fact::Open]);
    assert_eq!(written(Action::Take(Item::Tin, 0), State::new()), [Fact::Held]);
    assert_eq!(facts_in(Domain::WORLD_ONLY), [Fact::Open]);
}

#[test]
fn former_names_are_kept_word_by_word() {
    assert_eq!(Action::Put.__was(0), ["move"]);
    assert_eq!(Fact::Stock(Item::Tin).__was(0), ["shelf"]);
    assert_eq!(Action::Take(Item::Tin, 1).__was(1), ["Pewter", "Lead"]);
    assert!(Action::Take(Item::Iron, 1).__was(1).is_empty());
    assert_eq!(Domain::former_value(Fact::Held.__index(), "Lead"), Some(0));
    assert_eq!(Domain::former_value(Fact::Open.__index(), "Lead"), None);
    assert_eq!(Domain::FORMER_CAPABILITIES, [("porter", "clerk")]);
    assert!("Pewter".parse::<Item>().is_err());
}

#[test]
fn doc_comments_are_kept_as_text() {
    let expected = [("domain", "store", "A store.\n\nIt is small."), ("fact", "stock", "What is on the shelves.")];
    assert_eq!(Domain::DOCS, expected);
}
