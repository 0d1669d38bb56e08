//! The domain as text: expressions, DOT and Mermaid.

use crate::domains::tabled;
use goap_core::explain::{ActionDefinition, dot, mermaid};
use goap_core::goap;

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain graph {
        enum Side { End, Größe }
        facts { end: [0..=2000000000; Side], node: bool, side: Side }
        action subgraph {
            cost: (end[End] / 1000 + 1) * 2,
            requires: end[Größe] < 1500000000 || !(node && side == Größe),
            while: node,
            effects: { side = if node { End } else { Größe } }
        }
        goal click { wants: side == End }
    }
}

#[test]
fn clauses_print_in_the_domains_language() {
    let sell = ActionDefinition::<tabled::Domain>::of(tabled::Action::Sell(tabled::Ore::Iron));
    let requires: Vec<_> = sell.requires().map(|it| (it.to_string(), it.is_implied())).collect();
    assert_eq!(requires, [("at == Town".into(), false), ("ore[Iron] >= 1".into(), true), ("coins <= 3".into(), true)]);
    assert_eq!(sell.effects().map(|it| it.to_string()).collect::<Vec<_>>(), ["ore[Iron] -= 1", "coins += 3"]);
    let dig = ActionDefinition::<tabled::Domain>::of(tabled::Action::Dig(tabled::Ore::Tin));
    assert_eq!(dig.cost().to_string(), "if pick { 1 } else { 4 }");
}

#[test]
fn dot_keeps_names_and_operators_as_text() {
    let text = dot::<graph::Domain>().to_string();
    for line in [
        "digraph \"graph\" {",
        "a0 [shape=box, label=\"subgraph (cost (end[End] / 1000 + 1) * 2)\"];",
        "f1 -> a0 [style=solid, label=\"end[Größe] < 1500000000 || !(node &amp;&amp; side == Größe)\"];",
        "f2 -> a0 [style=dashed, label=\"node\"];",
        "a0 -> f3 [style=solid, label=\"side = if node { End } else { Größe }\"];",
        "f3 -> g0 [style=solid, label=\"side == End\"];",
    ] {
        assert!(text.lines().any(|each| each.trim() == line), "{line} is not in\n{text}");
    }
}

#[test]
fn mermaid_escapes_its_own_markup() {
    let text = mermaid::<graph::Domain>().to_string();
    assert!(text.starts_with("flowchart LR\n    f0([\"end#91;End#93;\"])\n"), "{text}");
    assert!(
        text.contains("f1 -->|\"end#91;Größe#93; #60; 1500000000 #124;#124; !(node #38;#38; side == Größe)\"| a0"),
        "{text}"
    );
    assert!(text.contains("g0{{\"click (priority 0)\"}}"), "{text}");
}
