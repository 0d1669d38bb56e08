//! Numbers the resources so that a product comes before what it is made from.
//!
//! The planner pushes a shortfall through them in that order, and its bounds leave out a need that points
//! back. So any order is sound, and where recipes form cycles this one gives up the least telling edges.

use super::flow::Flow;
use super::resources::{ResourceId, Resources};
use crate::work::Work;
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, VecDeque};

/// The most edges to follow in looking for cycles. Past it, an edge is kept if its input can be had sooner than its product.
const MOST_WORK: u64 = 2_000_000;

/// From the most telling edge to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Every real recipe for the product needs it.
    Common,
    UsedUp,
    Tool,
    Salvage,
    /// An action's runs are charged to the first of its products, which should be the one with the fewest sources.
    ByProduct,
}

/// In the order in which they should be kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    kind: Kind,
    depth: usize,
    rule: usize,
    product: ResourceId,
    input: ResourceId,
}

/// The resources, in their new order.
pub fn products_first(resources: &Resources, flows: &[Flow]) -> Vec<ResourceId> {
    let count = resources.all.len();
    let mut producers = vec![Vec::new(); count];
    for (rule, flow) in flows.iter().enumerate() {
        flow.gives.iter().for_each(|&resource| producers[resource].push(rule));
    }
    let depths = depths(&producers, flows);
    let depth_of: Vec<_> = producers.iter().map(|rules| rules.iter().map(|&rule| depths[rule]).min()).collect();
    let mut graph =
        Graph { inputs: vec![Vec::new(); count], seen: vec![0; count], search: 0, work: Work::new(MOST_WORK) };
    for Edge { product, input, .. } in edges(resources, flows, &producers, &depths) {
        if graph.reaches(input, product).map_or(depth_of[input] < depth_of[product], |is_cyclic| !is_cyclic) {
            graph.inputs[product].push(input);
        }
    }
    let heights = graph.heights();
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|&resource| Reverse(heights[resource]));
    order
}

/// How many rules in a row it takes before each can run, starting with nothing that can be made.
fn depths(producers: &[Vec<usize>], flows: &[Flow]) -> Vec<usize> {
    let (mut users, mut unmet) = (vec![Vec::new(); producers.len()], vec![0; flows.len()]);
    for (rule, flow) in flows.iter().enumerate() {
        for &input in flow.needs.iter().filter(|&&input| !producers[input].is_empty()) {
            users[input].push(rule);
            unmet[rule] += 1;
        }
    }
    let mut depths = vec![usize::MAX; flows.len()];
    let mut ready: VecDeque<_> = (0..flows.len()).filter(|&rule| unmet[rule] == 0).map(|rule| (rule, 0)).collect();
    while let Some((rule, depth)) = ready.pop_front() {
        depths[rule] = depth;
        for user in flows[rule].gives.iter().flat_map(|&product| std::mem::take(&mut users[product])) {
            unmet[user] -= 1;
            ready.extend((unmet[user] == 0).then_some((user, depth + 1)));
        }
    }
    depths
}

/// Whether `undoer` takes a product of `maker`, and gives only what that took.
fn undoes(resources: &Resources, undoer: &Flow, maker: &Flow) -> bool {
    let mut returns = undoer.gives.iter().filter(|&&resource| !resources.is_room(resource));
    returns.all(|resource| maker.takes.contains(resource)) && !undoer.takes.is_disjoint(&maker.gives)
}

/// Of two rules that undo each other, the one that needs the other first.
fn is_salvage(resources: &Resources, flows: &[Flow], producers: &[Vec<usize>], depths: &[usize], rule: usize) -> bool {
    let makers = flows[rule].takes.iter().map(|&input| &producers[input]).min_by_key(|makers| makers.len());
    makers.into_iter().flatten().any(|&maker| {
        undoes(resources, &flows[rule], &flows[maker])
            && match depths[rule].cmp(&depths[maker]) {
                Ordering::Equal => rule > maker || !undoes(resources, &flows[maker], &flows[rule]),
                order => order.is_gt(),
            }
    })
}

fn edges(resources: &Resources, flows: &[Flow], producers: &[Vec<usize>], depths: &[usize]) -> Vec<Edge> {
    let is_salvage: Vec<_> =
        (0..flows.len()).map(|rule| is_salvage(resources, flows, producers, depths, rule)).collect();
    let draws_on_a_pile = |rule: usize| flows[rule].takes.iter().any(|&input| producers[input].is_empty());
    let is_real: Vec<_> = (0..flows.len()).map(|rule| !is_salvage[rule] && !draws_on_a_pile(rule)).collect();

    let mut edges = Vec::new();
    let mut add =
        |kind, rule: usize, product, input| edges.push(Edge { kind, depth: depths[rule], rule, product, input });
    for (rule, flow) in flows.iter().enumerate() {
        let Some(&main) = flow.gives.iter().min_by_key(|&&product| producers[product].len()) else { continue };
        let by_products = flow.gives.iter().filter(|&&other| producers[other].len() > producers[main].len());
        by_products.for_each(|&other| add(Kind::ByProduct, rule, main, other));
    }
    for (product, rules) in producers.iter().enumerate() {
        let is_common = |input| rules.iter().all(|&other| !is_real[other] || flows[other].needs.contains(&input));
        for &rule in rules {
            for &input in &flows[rule].needs {
                let kind = match () {
                    () if is_salvage[rule] => Kind::Salvage,
                    () if is_real[rule] && is_common(input) => Kind::Common,
                    () if flows[rule].takes.contains(&input) => Kind::UsedUp,
                    () => Kind::Tool,
                };
                add(kind, rule, product, input);
            }
        }
    }
    edges.sort_unstable();
    let mut known = BTreeSet::new();
    edges.retain(|edge| edge.product != edge.input && known.insert((edge.product, edge.input)));
    edges
}

/// For each resource, those that it is made from.
struct Graph {
    inputs: Vec<Vec<ResourceId>>,
    /// The number of the last search that met each.
    seen: Vec<u32>,
    search: u32,
    work: Work,
}

impl Graph {
    /// `None` once the work is spent.
    fn reaches(&mut self, from: ResourceId, to: ResourceId) -> Option<bool> {
        self.search += 1;
        let mut pending = vec![from];
        while let Some(resource) = pending.pop() {
            self.work.spend(1 + self.inputs[resource].len()).ok()?;
            for &input in &self.inputs[resource] {
                if input == to {
                    return Some(true);
                }
                if std::mem::replace(&mut self.seen[input], self.search) != self.search {
                    pending.push(input);
                }
            }
        }
        Some(false)
    }

    /// The longest chain of inputs under each resource. One on a cycle gets the longest that does not pass it.
    fn heights(&self) -> Vec<usize> {
        let (mut heights, mut is_met) = (vec![0; self.inputs.len()], vec![false; self.inputs.len()]);
        let mut pending: Vec<_> = (0..self.inputs.len()).map(|resource| (resource, false)).collect();
        while let Some((resource, has_inputs_done)) = pending.pop() {
            if has_inputs_done {
                heights[resource] = self.inputs[resource].iter().map(|&input| heights[input] + 1).max().unwrap_or(0);
            } else if !std::mem::replace(&mut is_met[resource], true) {
                pending.push((resource, true));
                pending.extend(self.inputs[resource].iter().map(|&input| (input, false)));
            }
        }
        heights
    }
}
