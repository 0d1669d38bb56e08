//! Places a graph's cards: dagre lays out each connected component, and those are packed into columns.

use super::card::Card;
use super::link::Link;
use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use std::collections::BTreeMap;

/// The width of the page's panel, in heights.
const ASPECT: f64 = 2.2;
const GAP: f64 = 24.0;

/// Cards that routed links connect, laid out from the origin.
struct Component {
    cards: Vec<usize>,
    width: f64,
    height: f64,
}

pub fn lay_out(cards: &mut [Card], links: &mut [Link]) {
    let components: Vec<_> =
        connected(cards.len(), links).map(|members| Component::lay_out(members, cards, links)).collect();
    let heights = components.iter().scan(0.0, |sum, component| {
        *sum += component.height + GAP;
        Some(*sum)
    });
    let best = heights.map(|height| pack(&components, height)).min_by(|one, other| one.1.total_cmp(&other.1));
    for (component, [left, top]) in components.iter().zip(best.unwrap_or_default().0) {
        for &card in &component.cards {
            cards[card].x += left;
            cards[card].y += top;
        }
        let routes =
            links.iter_mut().filter(|link| component.cards.contains(&link.from)).flat_map(|link| &mut link.route);
        routes.flatten().for_each(|[x, y]| (*x, *y) = (*x + left, *y + top));
    }
}

fn connected(cards: usize, links: &[Link]) -> impl Iterator<Item = Vec<usize>> + use<> {
    let mut leaders: Vec<_> = (0..cards).collect();
    for link in links.iter().filter(|link| link.route.is_some()) {
        let (one, other) = (leaders[link.from], leaders[link.to]);
        leaders.iter_mut().filter(|leader| **leader == one.max(other)).for_each(|leader| *leader = one.min(other));
    }
    let mut components: BTreeMap<_, Vec<_>> = BTreeMap::new();
    leaders.into_iter().enumerate().for_each(|(card, leader)| components.entry(leader).or_default().push(card));
    components.into_values()
}

/// Each component's corner in columns of at most `height`, and the height of a panel that would show them all.
fn pack(components: &[Component], height: f64) -> (Vec<[f64; 2]>, f64) {
    let (mut left, mut top, mut right, mut bottom) = (0.0, 0.0, 0.0_f64, 0.0_f64);
    let place = |component: &Component| {
        if top > 0.0 && top + component.height > height {
            (left, top) = (right + 2.0 * GAP, 0.0);
        }
        let corner = [left, top];
        (right, bottom) = (right.max(left + component.width), bottom.max(top + component.height));
        top += component.height + GAP;
        corner
    };
    (components.iter().map(place).collect(), bottom.max(right / ASPECT))
}

impl Component {
    fn lay_out(members: Vec<usize>, cards: &mut [Card], links: &mut [Link]) -> Self {
        let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        for &member in &members {
            let Card { width, height, .. } = cards[member];
            graph.set_node(member.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        }
        let is_own = |link: &Link| link.route.is_some() && members.contains(&link.from);
        for link in links.iter().filter(|link| is_own(link)) {
            graph.set_edge(link.from.to_string(), link.to.to_string(), Some(EdgeLabel::default()), None);
        }
        let spacing = LayoutOptions { nodesep: 16.0, edgesep: 6.0, ranksep: 42.0, ..LayoutOptions::default() };
        dagre::layout(&mut graph, Some(LayoutOptions { rankdir: RankDir::LR, ..spacing }));
        for link in links.iter_mut().filter(|link| is_own(link)) {
            let edge = graph.edge(&link.from.to_string(), &link.to.to_string(), None);
            link.route = edge.map(|edge| edge.points.iter().map(|point| [point.x, point.y]).collect());
        }
        let (mut width, mut height) = (0.0_f64, 0.0_f64);
        for &member in &members {
            let card = &mut cards[member];
            let (x, y) = graph.node(&member.to_string()).and_then(|node| node.x.zip(node.y)).unwrap_or_default();
            (card.x, card.y) = (x - card.width / 2.0, y - card.height / 2.0);
            (width, height) = (width.max(card.x + card.width), height.max(card.y + card.height));
        }
        Self { cards: members, width, height }
    }
}
