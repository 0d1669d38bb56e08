//! What the distance tables say of a state.

use super::Program;
use super::index::{Bundle, LANES, entry_in, holder};
use goap_compiler::compiled::{CompiledDomain, Group};
use goap_compiler::ids::TableId;
use goap_core::__private::{DEAD_END, Policy, Turn, entry, rebuilt_entry, rebuilt_total};
use std::collections::{BTreeMap, BTreeSet};

/// For all of a domain's bundles, which makes 4 MiB. Goals past that are slower, with the same estimates.
const MOST_ROWS: usize = 1 << 17;

pub struct Estimates {
    guides: Vec<Guide>,
    /// Per goal, its place in `guides`. `None` if it can never hold.
    of_goals: Vec<Option<usize>>,
    /// Per table.
    turns: Vec<Vec<Turn>>,
}

/// The greatest of some sums of tables.
struct Guide {
    /// It says nothing unless exactly one boolean of each holds.
    groups: Vec<Group>,
    /// Each lane has a table, and says whether that is the last of its sum.
    bundles: Vec<(Bundle, Vec<(TableId, bool)>)>,
}

impl Estimates {
    pub fn new(domain: &CompiledDomain) -> Self {
        let (mut guides, mut places, mut spare_rows) = (Vec::new(), BTreeMap::new(), MOST_ROWS);
        let of_goals = domain.goals.iter().map(|goal| {
            goal.wants.as_ref()?;
            Some(*places.entry(&goal.heuristic.sums).or_insert_with_key(|sums| {
                guides.push(Guide::new(domain, sums, &mut spare_rows));
                guides.len() - 1
            }))
        });
        let turns = domain.tables.iter().map(|indexed| {
            let turns = indexed.table.turns.iter();
            turns.map(|it| Turn { action: it.action as u16, cost: it.cost as u32, shift: it.shift as i32 }).collect()
        });
        Self { of_goals: of_goals.collect(), guides, turns: turns.collect() }
    }

    #[inline]
    fn guide(&self, goal: usize) -> Option<&Guide> {
        self.guides.get((*self.of_goals.get(goal)?)?)
    }
}

impl Guide {
    fn new(domain: &CompiledDomain, sums: &[Vec<TableId>], spare_rows: &mut usize) -> Self {
        let lanes = sums.iter().flat_map(|sum| sum.iter().zip(1..).map(|(&id, count)| (id, count == sum.len())));
        let lanes: Vec<_> = lanes.collect();
        let groups: BTreeSet<_> = lanes.iter().flat_map(|&(id, _)| domain.tables[id].groups()).collect();
        let bundles = lanes.chunks(LANES).map(|lanes| {
            let tables: Vec<_> = lanes.iter().map(|&(id, _)| &domain.tables[id]).collect();
            (Bundle::new(&tables, spare_rows), lanes.to_vec())
        });
        Self { groups: groups.into_iter().cloned().collect(), bundles: bundles.collect() }
    }

    /// `distance` reads an entry of each table in turn, in the form of [`rebuilt_entry`].
    #[inline(always)]
    fn estimate(&self, domain: &CompiledDomain, state: &[u64], mut distance: impl FnMut(TableId, u32) -> u64) -> u32 {
        if self.groups.iter().any(|group| holder(group, state).is_none()) {
            return 0;
        }
        let (mut greatest, mut sum) = (0, 0);
        for (bundle, lanes) in &self.bundles {
            let entries = bundle.entries(|lane| &domain.tables[lanes[lane].0], state);
            for (&(id, is_last), entry) in lanes.iter().zip(entries) {
                sum = distance(id, entry).saturating_add(sum);
                greatest = greatest.max(sum);
                sum = if is_last { 0 } else { sum };
            }
        }
        rebuilt_total(greatest)
    }
}

impl Program {
    /// Under the default tuning.
    pub fn estimate(&self, goal: usize, state: &[u64]) -> u32 {
        let Some(guide) = self.estimates.guide(goal) else { return DEAD_END };
        guide.estimate(&self.compiled, state, |id, index| {
            let table = &self.compiled.tables[id].table;
            let (distance, dead_end) = match table.width {
                1 => (entry::<1>(&table.bytes, index), 0xFF),
                2 => (entry::<2>(&table.bytes, index), 0xFFFF),
                3 => (entry::<3>(&table.bytes, index), 0xFF_FFFF),
                _ => (entry::<4>(&table.bytes, index), u32::MAX),
            };
            let is_dead_end = table.has_dead_ends && distance == dead_end;
            rebuilt_entry(&[if is_dead_end { DEAD_END } else { distance.min(DEAD_END - 1) }.to_le_bytes()], 0)
        })
    }

    /// From `distances`, which hold the goal's tables one after another.
    pub fn rebuilt_estimate(&self, goal: usize, state: &[u64], distances: &[[u8; 4]]) -> Option<u32> {
        let mut end = 0;
        Some(self.estimates.guide(goal)?.estimate(&self.compiled, state, |id, index| {
            let (table, first) = (&self.compiled.tables[id].table, end);
            end += (table.bytes.len() / table.width) as u32;
            rebuilt_entry(distances, first + index)
        }))
    }

    /// Under the default tuning.
    #[inline]
    pub fn policy(&self, goal: usize, state: &[u64]) -> Option<Policy<'_>> {
        let id = self.compiled.goals.get(goal).filter(|goal| goal.wants.is_some())?.heuristic.policy?;
        let (indexed, turns) = (&self.compiled.tables[id], &self.estimates.turns[usize::from(id)]);
        let (entry, table) = (entry_in(indexed, state)?, &indexed.table);
        Some(Policy { codes: &table.bytes, wide: table.width == 2, turns, entry })
    }
}
