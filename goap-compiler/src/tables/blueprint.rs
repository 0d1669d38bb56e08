//! Keeps how a goal's tables were made, so that the runtime can make them again for a tuning.
//!
//! [`goap_shared::blueprint`] describes the format.

use super::cases::Pricing;
use super::matcher::Matcher;
use super::pattern_database::PatternDatabase;
use super::task::{AbstractOperator, Task};
use goap_shared::blueprint::{FIRST_FORMULA, FIXED, SCALED};
use goap_shared::policy::FIRST_TURN;

pub struct Blueprint {
    operators: Vec<AbstractOperator>,
    /// Each in the order in which its tables take their shares of the costs.
    sums: Vec<Vec<PatternDatabase>>,
    has_policy: bool,
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Blueprint {
    /// `None` if no tuning can change these tables.
    pub(super) fn new(task: &Task, sums: Vec<Vec<PatternDatabase>>, has_policy: bool) -> Option<Self> {
        let is_tuned = !sums.is_empty() && task.operators.iter().any(|operator| operator.pricing != Pricing::Fixed);
        is_tuned.then(|| Self { operators: task.operators.clone(), sums, has_policy })
    }

    fn tables(&self) -> impl Iterator<Item = &PatternDatabase> {
        self.sums.iter().flatten()
    }

    pub fn entries(&self) -> impl Iterator<Item = usize> {
        self.tables().map(|table| table.distances.len())
    }

    pub fn operators(&self) -> usize {
        self.operators.len()
    }

    /// The entries and the edges of the table that gets a policy. Any edge may become a turn, whose code has two bytes.
    pub fn policy_size(&self) -> Option<(usize, usize)> {
        let fits = |table: &&PatternDatabase| table.edges.len() + FIRST_TURN as usize <= u16::MAX.into();
        let table = self.tables().find(|_| self.has_policy).filter(fits)?;
        Some((table.distances.len(), table.edges.len()))
    }

    /// `formula_of` numbers the cost of an action among the domain's tuned costs.
    pub fn encode(&self, mut formula_of: impl FnMut(usize) -> usize) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.list(&self.operators, |writer, operator| {
            let (pricing, facts) = match &operator.pricing {
                Pricing::Fixed => (FIXED, &[][..]),
                Pricing::Loose => (SCALED, &[][..]),
                Pricing::At(facts) => (FIRST_FORMULA + formula_of(operator.action) as u32, &facts[..]),
            };
            writer.words([operator.action as u32, operator.cost as u32, pricing]);
            writer.list(facts, |writer, &(fact, value)| writer.words([fact as u32, value as u32]));
        });
        writer.list(&self.sums, |writer, sum| writer.list(sum, Writer::table));
        writer.0
    }
}

impl Writer {
    fn words<const COUNT: usize>(&mut self, words: [u32; COUNT]) {
        self.0.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
    }

    fn number(&mut self, number: usize) {
        self.words([number as u32]);
    }

    fn list<T>(&mut self, entries: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(entries.len());
        entries.iter().for_each(|entry| write(self, entry));
    }

    fn set(&mut self, members: &[bool]) {
        let mut bytes = vec![0; members.len().div_ceil(32) * 4];
        let (bits, mut member) = (&mut bytes[..], 0);
        while member < members.len() {
            bits[member / 8] |= (members[member] as u8) << (member % 8);
            member += 1;
        }
        self.number(bytes.len() / 4);
        self.0.append(&mut bytes);
    }

    fn table(&mut self, table: &PatternDatabase) {
        let Matcher { words, split, low, high } = &table.arrivals;
        self.number(table.distances.len());
        self.list(&table.edges, |writer, edge| writer.words([edge.operator as u32, edge.shift as u32]));
        self.set(&table.goals);
        self.set(&table.forbidden);
        self.words([*words as u32, *split as u32]);
        for rows in [low, high] {
            self.number(rows.len());
            rows.iter().for_each(|word| self.0.extend_from_slice(&word.to_le_bytes()));
        }
    }
}
