//! The structure, fitted to the packed state, and the memory that the largest task made from it needs.

use super::Packer;
use super::reflection::Writer;
use crate::model::Expr;
use crate::structure::{self, Records, most_levels};
use goap_shared::structure::{Effect, Formula, Limit, MOST_TOURED_EXACTLY, MOST_TOURED_SITES, TOURED_TARGETS, effect};

/// A first plan can be far longer than what it is trimmed to.
const SPARE_RUNS: usize = 512;

/// More remembered tours than this are seldom looked up again.
const MOST_TOURS: usize = 1024;

/// Beside room for two sums over all facts, as of weights, since most compare only a few.
const TERMS_PER_SUM: usize = 4;

pub struct CompiledStructure {
    pub records: Records,
    pub formulas: Vec<Formula>,
    pub expressions: Vec<u8>,
    /// The words of a state.
    pub words: usize,
    /// How many tours are worth remembering: a power of two.
    pub tours: usize,
    /// Each length of `goap_core`'s `Shape` that depends on the domain alone, by its name there.
    pub lengths: Vec<(&'static str, usize)>,
}

impl Packer<'_> {
    pub(super) fn structure(&self) -> Option<CompiledStructure> {
        let mut records = structure::build(self.model, self.tables)?;
        for (fact, record) in records.facts.iter_mut().enumerate() {
            let field = self.layout.fields[fact];
            (record.word, record.shift, record.mask) = (field.word as u32, field.shift, field.mask() as u32);
        }
        let mut writer = Writer::new(self.model);
        let write = |(expr, formula): &(Expr, Formula)| Formula { expression: writer.expr(expr), ..*formula };
        let formulas = records.formulas.iter().map(write).collect();
        let words = self.layout.words.count;
        let tours = 1 << (self.model.targets.members.len() + 1).min(MOST_TOURS.ilog2() as usize);
        let lengths = [task_lengths(&records, words), self.search_lengths(), self.journey_lengths(&records)].concat();
        Some(CompiledStructure { records, formulas, expressions: writer.bytes, words, tours, lengths })
    }

    /// All zero where a journey only costs its distance.
    fn journey_lengths(&self, records: &Records) -> Vec<(&'static str, usize)> {
        let (sites, with_travel) = (self.model.sites(), |count| records.travel.map_or(0, |_| count));
        vec![
            ("Travelled", records.travel.map_or(0, |travel| travel.rule.effects.range().len())),
            ("TimedRules", with_travel(records.rules.len())),
            ("TimedWords", with_travel(1 + self.layout.words.count + records.sums.div_ceil(2))),
            ("Ways", with_travel((sites + 1) * sites)),
        ]
    }

    fn search_lengths(&self) -> Vec<(&'static str, usize)> {
        let mut offered: Vec<_> = self.model.targets.members.iter().map(|target| target.sites()).collect();
        offered.sort_by_key(|&sites| std::cmp::Reverse(sites));
        let (places, sites) = (offered.len().min(TOURED_TARGETS), self.model.sites());
        vec![
            ("Sites", sites),
            ("Places", places),
            ("Legs", (sites + 1) * (places + sites)),
            ("TourWidth", offered.iter().take(MOST_TOURED_EXACTLY).sum::<usize>().min(MOST_TOURED_SITES)),
            ("Steps", self.model.options.max_steps + SPARE_RUNS),
        ]
    }
}

/// What a task takes that keeps every rule.
fn task_lengths(records: &Records, words: usize) -> Vec<(&'static str, usize)> {
    let (facts, resources, rules) = (records.facts.len(), records.resources.len(), records.rules.len());
    let tests = || records.rules.iter().flat_map(|rule| rule.tests.range()).map(|row| &records.formulas[row].0);
    let ends =
        |limit: &Limit| usize::from(limit.low > 0) + usize::from(limit.high < records.facts[limit.fact as usize].top);
    let levels = records.limits.iter().map(ends).sum::<usize>() + tests().map(most_levels).sum::<usize>();
    let sides = |each: &Effect| match records.facts[each.fact as usize] {
        fact if fact.has_variants && each.kind != effect::SET => fact.top as usize + 1,
        fact if fact.has_variants || each.kind == effect::ADD => 1,
        _ => 2,
    };
    let outputs = records.effects.iter().map(sides).sum::<usize>() + records.sum_links;
    // What a constant increment lowers has a level already, for the fact's range.
    let irregular = records.effects.iter().filter(|each| each.kind != effect::ADD).count();
    let reads = records.formulas.iter().map(|(_, each)| each.rises_with.range().len() + each.falls_with.range().len());
    // So is any condition of a goal that a journey may fulfil.
    let is_test = |limit: &&Limit| {
        records.travel.is_some() || limit.is_outside || records.facts[limit.fact as usize].has_variants
    };
    vec![
        ("Words", words),
        ("StateWords", 1 + words + records.sums.div_ceil(2)),
        ("Facts", facts),
        ("FactWords", facts.div_ceil(64)),
        ("Resources", resources),
        ("ResourceWords", resources.div_ceil(64)),
        ("Queue", 2 * resources),
        ("Rules", rules),
        ("RuleWords", rules.div_ceil(64)),
        ("Goals", records.objectives.iter().map(|goal| goal.rules.range().len()).sum::<usize>().max(1)),
        // A made-up goal may name every resource.
        ("Levels", levels + resources),
        ("Tests", records.formulas.len() + records.limits.iter().filter(is_test).count()),
        ("Inputs", levels + 2 * irregular + records.sum_links),
        ("Outputs", outputs),
        ("Changes", records.effects.len() + records.sum_links),
        ("Formulas", records.formulas.len()),
        ("Reads", reads.sum()),
        ("Sums", records.sums),
        ("Terms", tests().map(Expr::terms).sum::<usize>().min(2 * facts + TERMS_PER_SUM * records.sums)),
    ]
}
