//! Builds a goal's tables from its blueprint: the compiler's backward searches and cost partitioning, with other costs.

use super::blueprint::{Graph, Operator, Words};
use crate::__private::{DEAD_END, Turn};
use crate::Domain;
use alloc::collections::{BinaryHeap, TryReserveError};
use alloc::vec::Vec;
use core::cmp::Reverse;
use goap_shared::policy::{ARRIVED, FIRST_TURN, NO_PLAN, OVERFLOW, STEP_BITS, TOO_LONG};

type Reserved<T> = Result<T, TryReserveError>;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct GoalTables {
    /// Table after table. It is empty where the compiler's tables still hold.
    pub distances: Vec<u32>,
    /// Two bytes for each entry of an exact table.
    pub codes: Vec<u8>,
    pub turns: Vec<Turn>,
}

/// What the backward search knows of an entry.
#[derive(Clone, Copy)]
struct Label {
    /// The cost to the goal, above [`STEP_BITS`] of steps.
    rank: u64,
    /// The first edge of the way there, as a policy's code.
    code: u32,
}

impl Label {
    const UNREACHED: Self = Self { rank: u64::MAX, code: NO_PLAN };

    fn cost(self) -> u64 {
        self.rank >> STEP_BITS
    }

    fn distance(self) -> u32 {
        if self.code == NO_PLAN { DEAD_END } else { self.cost().min(u64::from(DEAD_END) - 1) as u32 }
    }

    fn policy_code(self, max_steps: usize) -> u32 {
        match self.code {
            NO_PLAN => NO_PLAN,
            _ if self.cost() > u32::MAX.into() => OVERFLOW,
            _ if self.rank % (1 << STEP_BITS) > max_steps as u64 => TOO_LONG,
            code => code,
        }
    }
}

pub fn extend<T>(list: &mut Vec<T>, items: impl ExactSizeIterator<Item = T>) -> Reserved<()> {
    list.try_reserve_exact(items.len()).map(|()| list.extend(items))
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Reserved<Vec<T>> {
    let mut list = Vec::new();
    extend(&mut list, items).map(|()| list)
}

/// The tables under the tuning of `state`.
pub fn build<D: Domain>(blueprint: &'static [u8], state: D::Bits) -> Reserved<GoalTables> {
    let mut words = Words::new(blueprint);
    let has_policy = words.word() == 1;
    let operators = collect((0..words.number()).map(|_| Operator::read::<D>(&mut words, state)))?;
    build_sums(words, &operators, has_policy.then_some(D::MAX_STEPS))
}

/// `max_steps` is given if there is to be a policy.
fn build_sums(mut words: Words, operators: &[Operator], max_steps: Option<usize>) -> Reserved<GoalTables> {
    let mut tables = GoalTables::default();
    for _ in 0..words.number() {
        let mut costs = collect(operators.iter().map(|operator| operator.cost))?;
        for later_tables in (0..words.number()).rev() {
            let graph = Graph::read(&mut words);
            let labels = search(&graph, &costs)?;
            extend(&mut tables.distances, labels.iter().map(|label| label.distance()))?;
            if later_tables > 0 {
                saturate(&graph, &labels, &mut costs)?;
            }
            if let Some(max_steps) = max_steps {
                tables.add_policy(&graph, &labels, operators, max_steps)?;
            }
        }
    }
    Ok(tables)
}

/// Dijkstra's algorithm, backward from the goal.
fn search(graph: &Graph, costs: &[u32]) -> Reserved<Vec<Label>> {
    let mut labels = collect(core::iter::repeat_n(Label::UNREACHED, graph.entries))?;
    let mut open = BinaryHeap::new();
    for (entry, label) in labels.iter_mut().enumerate().filter(|(entry, _)| graph.is_goal(*entry)) {
        *label = Label { rank: 0, code: ARRIVED };
        open.try_reserve(1)?;
        open.push(Reverse((0, entry)));
    }
    while let Some(Reverse((rank, entry))) = open.pop() {
        if labels.get(entry).is_none_or(|label| label.rank != rank) {
            continue;
        }
        open.try_reserve(graph.edges().len())?;
        graph.each_arrival(entry, |arrival| {
            let step = costs.get(arrival.operator).map_or(0, |&cost| u64::from(cost) << STEP_BITS | 1);
            let through = rank.saturating_add(step).min(u64::MAX - 1);
            if let Some(label) = labels.get_mut(arrival.from).filter(|label| through < label.rank) {
                *label = Label { rank: through, code: FIRST_TURN.wrapping_add(arrival.edge as u32) };
                open.push(Reverse((through, arrival.from)));
            }
        });
    }
    Ok(labels)
}

/// Takes from `costs` only as much as keeps these distances, and leaves the rest for the next table.
fn saturate(graph: &Graph, labels: &[Label], costs: &mut [u32]) -> Reserved<()> {
    let mut needed = collect(core::iter::repeat_n(0, costs.len()))?;
    for (entry, after) in labels.iter().enumerate().filter(|(_, label)| label.code != NO_PLAN) {
        graph.each_arrival(entry, |arrival| {
            if let Some((needed, before)) = needed.get_mut(arrival.operator).zip(labels.get(arrival.from)) {
                *needed = before.distance().saturating_sub(after.distance()).max(*needed);
            }
        });
    }
    costs.iter_mut().zip(needed).for_each(|(cost, needed)| *cost = cost.saturating_sub(needed));
    Ok(())
}

impl GoalTables {
    /// It adds none if there are too many edges for a code of two bytes.
    fn add_policy(
        &mut self,
        graph: &Graph,
        labels: &[Label],
        operators: &[Operator],
        max_steps: usize,
    ) -> Reserved<()> {
        if graph.edges().len() > usize::from(u16::MAX) - FIRST_TURN as usize {
            return Ok(());
        }
        self.turns = collect(graph.edges().map(|(operator, shift)| {
            let Operator { action, cost } = operators.get(operator).copied().unwrap_or_default();
            Turn { action, cost, shift }
        }))?;
        self.codes =
            collect(labels.iter().map(|label| (label.policy_code(max_steps) as u16).to_le_bytes()))?.into_flattened();
        Ok(())
    }
}
