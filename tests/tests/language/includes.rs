use goap_core::__private::Compiled;
use goap_core::{Domain, Planner, goap};
use std::time::Duration;

goap! {
    domain wolf {
        include "tests/language/data/needs.goap";
        include "tests/language/data/../data/body.goap";
        facts { fed: bool }
        action hunt { requires: !tired, effects: { fed = true } }
        goal sated { wants: fed }
        capability hunter { creature, hunt }
    }
}

goap! { domain sheep { include "tests/language/data/needs.goap" } }

#[test]
fn domains_share_what_a_file_declares() {
    let plan = Planner::<wolf::Domain, 64>::new().plan(wolf::State::new(), wolf::Goal::Sated).unwrap();
    assert_eq!(plan.actions(), [wolf::Action::Sleep, wolf::Action::Hunt]);
    assert_eq!(wolf::HUNTER.iter().collect::<Vec<_>>(), plan.actions());
    assert_eq!(sheep::Domain::duration(sheep::Action::Sleep), Some(Duration::from_millis(1500)));
    assert_eq!(sheep::State::new().with_größe(1).größe(), 1);
    assert_eq!(sheep::Domain::DOCS, [("action", "sleep", "Restores the sleeper.")]);
}

goap! { domain trail { include r#"tests/language/data/syntax.goap"# } }

#[test]
fn a_file_has_rusts_own_strings_and_comments() {
    let expected = [("action", "blaze", "Marks the\n    way."), ("goal", "found", r##"Reads "#1" \ ]"##)];
    assert_eq!(trail::Domain::DOCS, expected);
}
