//! Numbers the resources so that a product comes before what it is made from.
//!
//! The planner pushes a shortfall through them in that order, and leaves out a need that points
//! back. So any order is sound, and where recipes form cycles this one gives up the least telling edges.

use super::recipe::Recipe;
use super::resources::ResourceId;
use crate::work::Work;
use std::cmp::Ordering;
use std::collections::{BTreeSet, VecDeque};

/// The most words of the closure to touch. Edges past it are left out.
const MOST_WORK: u64 = 3_000_000;

/// From the most telling edge to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    /// Every real recipe for the product needs it.
    Common,
    UsedUp,
    Tool,
    Salvage,
    /// An action's runs are charged to the first of its products, which should be the one with the fewest sources.
    ByProduct,
}

/// The resources, in their new order.
pub fn products_first(resources: usize, actions: &[Recipe]) -> Vec<ResourceId> {
    let mut below = Closure { rows: vec![vec![0; resources.div_ceil(64)]; resources], work: Work::new(MOST_WORK) };
    for (.., product, input) in edges(resources, actions) {
        below.add_unless_cyclic(product, input);
    }
    let mut order: Vec<_> = (0..resources).collect();
    order.sort_by_cached_key(|&resource| std::cmp::Reverse(below.count(resource)));
    order
}

/// How many actions in a row it takes before each can run, starting with nothing that can be made.
fn depths(resources: usize, actions: &[Recipe]) -> Vec<usize> {
    let mut is_made = vec![false; resources];
    actions.iter().flat_map(|recipe| recipe.gives.keys()).for_each(|&product| is_made[product] = true);
    let (mut users, mut unmet) = (vec![Vec::new(); resources], vec![0; actions.len()]);
    for (action, recipe) in actions.iter().enumerate() {
        for (&input, _) in recipe.takes.iter().filter(|&(&input, take)| take.is_need() && is_made[input]) {
            users[input].push(action);
            unmet[action] += 1;
        }
    }
    let mut depths = vec![usize::MAX; actions.len()];
    let mut ready: VecDeque<_> =
        (0..actions.len()).filter(|&action| unmet[action] == 0).map(|action| (action, 0)).collect();
    while let Some((action, depth)) = ready.pop_front() {
        depths[action] = depth;
        for user in actions[action].gives.keys().flat_map(|&product| std::mem::take(&mut users[product])) {
            unmet[user] -= 1;
            ready.extend((unmet[user] == 0).then_some((user, depth + 1)));
        }
    }
    depths
}

/// Each edge with its kind, and its action's depth and number, in the order in which they should be kept.
fn edges(resources: usize, actions: &[Recipe]) -> BTreeSet<(Edge, (usize, usize), ResourceId, ResourceId)> {
    let depths = depths(resources, actions);
    let rank = |action: usize| (depths[action], action);
    let mut producers = vec![Vec::new(); resources];
    let mut is_salvage = vec![false; actions.len()];
    for (action, recipe) in actions.iter().enumerate() {
        recipe.gives.keys().for_each(|&resource| producers[resource].push(action));
        // Of two actions that undo each other, the one that needs the other first counts as the salvage.
        for &undoer in &recipe.undone_by {
            is_salvage[undoer] |= match depths[undoer].cmp(&depths[action]) {
                Ordering::Equal => undoer > action || !actions[undoer].undone_by.contains(&action),
                order => order.is_gt(),
            };
        }
    }
    let needs = |action: usize| actions[action].takes.iter().filter(|(_, take)| take.is_need());
    let draws_on_a_pile = |action| needs(action).any(|(&input, take)| take.least > 0 && producers[input].is_empty());
    let is_real: Vec<_> = (0..actions.len()).map(|action| !is_salvage[action] && !draws_on_a_pile(action)).collect();

    let mut edges = BTreeSet::new();
    for (action, recipe) in actions.iter().enumerate() {
        let Some(&main) = recipe.gives.keys().min_by_key(|&&product| producers[product].len()) else { continue };
        let by_products = recipe.gives.keys().filter(|&&other| producers[other].len() > producers[main].len());
        edges.extend(by_products.map(|&other| (Edge::ByProduct, rank(action), main, other)));
    }
    for (product, producers) in producers.iter().enumerate() {
        let needed_by = |action: usize, input| actions[action].takes.get(&input).is_some_and(|take| take.is_need());
        let is_common = |input| producers.iter().all(|&other| !is_real[other] || needed_by(other, input));
        for &action in producers {
            for (&input, take) in needs(action) {
                let kind = match () {
                    () if is_salvage[action] => Edge::Salvage,
                    () if is_real[action] && is_common(input) => Edge::Common,
                    () if take.least > 0 => Edge::UsedUp,
                    () => Edge::Tool,
                };
                edges.insert((kind, rank(action), product, input));
            }
        }
    }
    edges
}

/// For each resource, the set of those that it is made from, directly or not.
struct Closure {
    rows: Vec<Vec<u64>>,
    work: Work,
}

impl Closure {
    fn reaches(&self, from: ResourceId, to: ResourceId) -> bool {
        self.rows[from][to / 64] >> (to % 64) & 1 != 0
    }

    fn count(&self, resource: ResourceId) -> u32 {
        self.rows[resource].iter().map(|word| word.count_ones()).sum()
    }

    fn add_unless_cyclic(&mut self, product: ResourceId, input: ResourceId) {
        if product == input || self.work.left() == 0 || self.reaches(input, product) || self.reaches(product, input) {
            return;
        }
        let mut gained = self.rows[input].clone();
        gained[input / 64] |= 1 << (input % 64);
        let mut work = self.rows.len();
        for above in 0..self.rows.len() {
            if above == product || self.reaches(above, product) {
                self.rows[above].iter_mut().zip(&gained).for_each(|(word, gained)| *word |= gained);
                work += gained.len();
            }
        }
        self.work.charge(work);
    }
}
