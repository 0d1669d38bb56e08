//! Builds a goal's tables from its blueprint: the compiler's backward searches and cost partitioning, with other costs.

use super::blueprint::{Graph, Operator, Words};
use super::tournament::{Tournament, UNREACHED};
use crate::__private::{DEAD_END, Turn};
use crate::Domain;
use goap_shared::backward::{self, Frontier};
use goap_shared::policy::{ARRIVED, FIRST_TURN, STEP_BITS, verdict};

/// Where one goal's tables go.
pub struct Destination<'a> {
    /// Table after table.
    pub distances: &'a mut [[u8; 4]],
    /// One for each entry and each edge of an exact table. Both are empty for any other.
    pub codes: &'a mut [[u8; 2]],
    pub turns: &'a mut [Turn],
}

/// A number for each operator.
type PerOperator = [[u8; 4]];

/// The memory that [`build`] works in, for a blueprint whose largest table has so many `entries`.
pub const fn scratch_bytes(entries: usize, operators: usize) -> usize {
    Tournament::bytes(entries).saturating_add(operators.saturating_mul(2 * 4))
}

/// The tables under the tuning of `state`. `None` if the memory is not what the blueprint asks for.
pub fn build<D: Domain>(
    domain: D,
    blueprint: &[u8],
    state: D::Bits,
    to: Destination,
    scratch: &mut [u8],
) -> Option<()> {
    let Destination { mut distances, codes, turns } = to;
    let mut words = Words::new(blueprint);
    let count = words.number();
    let (numbers, scratch) = scratch.split_at_mut_checked(count.checked_mul(2 * 4)?)?;
    let (costs, spare) = numbers.as_chunks_mut().0.split_at_mut_checked(count)?;
    let operators = words;
    let price = |costs: &mut PerOperator, actions: &mut PerOperator| {
        let mut words = operators;
        for (cost, action) in costs.iter_mut().zip(actions) {
            let operator = Operator::read(domain, &mut words, state);
            (*cost, *action) = (operator.cost.to_ne_bytes(), u32::from(operator.action).to_ne_bytes());
        }
        words
    };
    words = price(costs, spare);
    for _ in 0..words.number() {
        price(costs, spare);
        for later_tables in (0..words.number()).rev() {
            let graph = Graph::read(&mut words);
            let mut tournament = Tournament::new(graph.entries, scratch)?;
            Search { graph: &graph, costs, tournament: &mut tournament, codes }.run();
            let table = distances.split_off_mut(..graph.entries)?;
            for (entry, distance) in table.iter_mut().enumerate() {
                *distance = distance_of(tournament.rank(entry)).to_le_bytes();
            }
            finish_policy(&tournament, codes, domain.max_steps());
            for (turn, (operator, shift)) in turns.iter_mut().zip(graph.edges()) {
                *turn = Turn { action: number(spare, operator) as u16, cost: number(costs, operator), shift };
            }
            if later_tables > 0 {
                saturate(&graph, table, costs, spare);
            }
        }
    }
    Some(())
}

fn number(numbers: &PerOperator, operator: usize) -> u32 {
    numbers.get(operator).map_or(0, |&bytes| u32::from_ne_bytes(bytes))
}

fn distance_of(rank: u64) -> u32 {
    if rank == UNREACHED { DEAD_END } else { (rank >> STEP_BITS).min(u64::from(DEAD_END) - 1) as u32 }
}

/// What the backward search knows. An entry's rank is its cost above [`STEP_BITS`] of steps.
struct Search<'a, 'm> {
    graph: &'a Graph<'a>,
    costs: &'a PerOperator,
    tournament: &'a mut Tournament<'m>,
    codes: &'a mut [[u8; 2]],
}

impl Search<'_, '_> {
    fn run(mut self) {
        let graph = self.graph;
        (0..graph.entries).filter(|&entry| graph.is_goal(entry)).for_each(|entry| self.reach(entry, 0, ARRIVED));
        backward::search(graph, &mut self);
    }

    #[inline]
    fn reach(&mut self, entry: usize, rank: u64, code: u32) {
        if self.tournament.improve(entry, rank)
            && let Some(first_edge) = self.codes.get_mut(entry)
        {
            *first_edge = (code as u16).to_le_bytes();
        }
    }
}

impl Frontier for Search<'_, '_> {
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.tournament.pop().map(|entry| (entry, self.tournament.rank(entry)))
    }

    #[inline]
    fn relax(&mut self, source: usize, edge: usize, rank: u64) {
        let step = u64::from(number(self.costs, self.graph.operator(edge))) << STEP_BITS | 1;
        self.reach(source, rank.saturating_add(step).min(UNREACHED - 1), FIRST_TURN.wrapping_add(edge as u32));
    }
}

/// Marks the entries from which there is no plan to give.
fn finish_policy(tournament: &Tournament, codes: &mut [[u8; 2]], max_steps: usize) {
    for (entry, code) in codes.iter_mut().enumerate() {
        if let Some(refusal) = verdict(tournament.rank(entry), max_steps) {
            *code = (refusal as u16).to_le_bytes();
        }
    }
}

/// Takes from `costs` only as much as keeps these distances, and leaves the rest for the next table.
fn saturate(graph: &Graph, distances: &[[u8; 4]], costs: &mut PerOperator, needed: &mut PerOperator) {
    let distance = |entry: usize| match distances.get(entry).map(|&bytes| u32::from_le_bytes(bytes)) {
        None | Some(DEAD_END) => UNREACHED,
        Some(distance) => distance.into(),
    };
    needed.fill([0; 4]);
    backward::each_need(graph, graph.entries, distance, |edge, need| {
        if let Some(needed) = needed.get_mut(graph.operator(edge)) {
            *needed = u32::try_from(need).unwrap_or(u32::MAX).max(u32::from_ne_bytes(*needed)).to_ne_bytes();
        }
    });
    for (cost, &needed) in costs.iter_mut().zip(&*needed) {
        *cost = u32::from_ne_bytes(*cost).saturating_sub(u32::from_ne_bytes(needed)).to_ne_bytes();
    }
}
