//! Shares the bytes and the work between the goals, and builds each goal's tables.

use super::pattern_database::PatternDatabase;
use super::task::{Problem, Task};
use super::{Blueprint, Heuristic, Rationale, Table, Tables, encode, invariants, patterns};
use crate::ids::{IdVec, TableId};
use crate::model::Model;
use crate::work::Work;
use goap_shared::policy::STEP_BITS;
use std::collections::BTreeMap;

/// One table has at most this many entries, so that a path's steps fit [`STEP_BITS`].
const MOST_ENTRIES: usize = 1 << STEP_BITS;

/// The default budget then takes an unoptimised macro about a second and a half at most.
const BASE_WORK: u64 = 20_000_000;
const WORK_PER_BYTE: u64 = 400;

/// A task, and the goals that want just what it does.
struct Claimant {
    task: Task,
    goals: Vec<usize>,
}

/// What one claimant may use.
struct Share {
    /// The bytes for its pattern databases.
    bytes: usize,
    /// The bytes for one table of its whole task, which is worth more than a fair share.
    whole_bytes: usize,
    work: u64,
}

/// The tables built so far, each once, and the bytes that they leave.
struct Shelf {
    tables: IdVec<TableId, Table>,
    blueprints: Vec<Blueprint>,
    bytes_left: usize,
}

/// Fills in the distance tables, within `table_bytes`.
pub fn allot(model: &Model, tables: &mut Tables) {
    let bytes = model.options.table_bytes;
    let mut work = Work::new(BASE_WORK + WORK_PER_BYTE * bytes as u64);
    tables.rationales.fill(Rationale::TooIntricate);
    let claimants = claimants(model, tables, &mut work);

    // A byte of distance and a byte of policy for each state.
    let whole_bytes = claimants.iter().map(|claimant| claimant.task.whole_size().saturating_mul(2));
    let everything_fits = whole_bytes.fold(0, usize::saturating_add) <= bytes;
    let mut weight_left: u64 = claimants.iter().map(Claimant::weight).sum();
    let mut shelf = Shelf { tables: IdVec::default(), blueprints: Vec::new(), bytes_left: bytes };
    for (position, claimant) in claimants.iter().enumerate() {
        let by_weight =
            |whole: u64| (u128::from(whole) * u128::from(claimant.weight()) / u128::from(weight_left)) as u64;
        let bytes = by_weight(shelf.bytes_left as u64) as usize;
        let even_bytes = shelf.bytes_left / (claimants.len() - position);
        let whole_bytes = if everything_fits { shelf.bytes_left } else { bytes.max(even_bytes) };
        let share = Share { bytes, whole_bytes, work: by_weight(work.left()) };
        weight_left -= claimant.weight();

        let (heuristic, rationale) = shelf.stock(model, &claimant.task, &share, &mut work);
        for &goal in &claimant.goals {
            tables.heuristics[goal] = heuristic.clone();
            tables.rationales[goal] = rationale;
            tables.relevance[goal].keep_facts_of(&claimant.task.variables);
        }
    }
    (tables.tables, tables.blueprints) = (shelf.tables, shelf.blueprints);
}

/// The small go first, so that what they leave of their shares goes to the large.
fn claimants(model: &Model, tables: &Tables, work: &mut Work) -> Vec<Claimant> {
    let groups = work.lend(work.left() / 20, |work| invariants::find(model, &tables.steps, work));
    let problem = Problem { model, steps: &tables.steps, groups };

    let mut goals_by_wants: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (goal, wants) in tables.wants.iter().enumerate() {
        // The tables know only what actions do.
        let is_travelled = model.travelled_facts().any(|fact| tables.relevance[goal].needs[fact].matters());
        if let Some(wants) = wants.as_ref().filter(|_| !is_travelled) {
            goals_by_wants.entry(wants).or_default().push(goal);
        }
    }
    let work_for_each = work.left() / 2 / goals_by_wants.len().max(1) as u64;
    let mut claimants = Vec::new();
    for (wants, goals) in goals_by_wants {
        let relevance = &tables.relevance[goals[0]];
        if let Some(task) = work.lend(work_for_each, |work| Task::new(&problem, wants, relevance, work)) {
            claimants.push(Claimant { task, goals });
        }
    }
    claimants.sort_by_key(|claimant| claimant.task.whole_size());
    claimants
}

impl Claimant {
    /// Its claim grows with the bits of its states.
    fn weight(&self) -> u64 {
        let bits = self.task.variables.iter().map(|variable| variable.radix().next_power_of_two().ilog2());
        1 + bits.map(u64::from).sum::<u64>()
    }
}

impl Shelf {
    /// Builds one table of the whole task if that fits, and pattern databases otherwise.
    fn stock(&mut self, model: &Model, task: &Task, share: &Share, work: &mut Work) -> (Heuristic, Rationale) {
        let states = task.whole_size();
        if let Some((database, distances, policy)) =
            work.lend(work.left() / 2, |work| whole(task, model, share.whole_bytes, work))
        {
            let sums = vec![vec![self.keep(distances)]];
            let policy = policy.map(|policy| self.keep(policy));
            let blueprint = self.keep_blueprint(task, vec![vec![database]], policy.is_some());
            return (Heuristic { sums, policy, blueprint }, Rationale::Whole { states, exact: task.exact });
        }
        let partitions = work.lend(share.work, |work| patterns::choose(task, share.bytes.min(MOST_ENTRIES), work));
        let mut keep = |database| self.keep(encode::distances(task, database, 0));
        let sums = partitions.iter().map(|databases| databases.iter().map(&mut keep).collect()).collect();
        let blueprint = self.keep_blueprint(task, partitions, false);
        (Heuristic { sums, policy: None, blueprint }, Rationale::Patterns { states, bytes: share.bytes })
    }

    fn keep_blueprint(&mut self, task: &Task, sums: Vec<Vec<PatternDatabase>>, has_policy: bool) -> Option<usize> {
        self.blueprints.push(Blueprint::new(task, sums, has_policy)?);
        Some(self.blueprints.len() - 1)
    }

    fn keep(&mut self, table: Table) -> TableId {
        if let Some((id, _)) = self.tables.with_ids().find(|(_, kept)| **kept == table) {
            return id;
        }
        self.bytes_left -= table.size_in_bytes();
        self.tables.add(table)
    }
}

/// The distances over the whole task if they fit, and the policy too if it is exact and fits.
fn whole(task: &Task, model: &Model, room: usize, work: &mut Work) -> Option<(PatternDatabase, Table, Option<Table>)> {
    let size = task.whole_size();
    if size > room.min(MOST_ENTRIES) {
        return None;
    }
    let dearest = task.operators.iter().map(|operator| operator.cost).max().unwrap_or(0);
    let has_room_for_steps = dearest * size as u64 <= u64::MAX >> (STEP_BITS + 1);
    let is_exact = task.exact && has_room_for_steps;
    let step_bits = if is_exact { STEP_BITS } else { 0 };
    let costs: Vec<_> =
        task.operators.iter().map(|operator| operator.cost << step_bits | u64::from(is_exact)).collect();
    let database = PatternDatabase::solve(task, (0..task.variables.len()).collect(), &costs, work)?;
    let distances = encode::distances(task, &database, step_bits);
    let room = room.checked_sub(distances.size_in_bytes())?;
    let policy = if is_exact { encode::policy(task, &database, model.options.max_steps) } else { None };
    Some((database, distances, policy.filter(|policy| policy.size_in_bytes() <= room)))
}
