//! The rules that tasks are made from, in the bytes that the planner reads.

use goap_compiler::compiled::CompiledStructure;
use goap_core::__private::{node_words, remembered_tours, scratch_nodes};
use goap_shared::structure::{Record, Rows, Structure};

pub struct Tables {
    rows: [Vec<u8>; 10],
    expressions: Vec<u8>,
    sums: u32,
    sum_links: u32,
    lengths: Vec<(&'static str, usize)>,
}

impl Tables {
    pub fn new(structure: CompiledStructure) -> Self {
        let CompiledStructure { records, formulas, expressions, words, tours, mut lengths } = structure;
        lengths.extend([
            ("Tours", remembered_tours(tours)),
            ("NodeWords", node_words(words)),
            ("ScratchNodes", scratch_nodes(words)),
        ]);
        let rows = [
            bytes(&records.facts),
            bytes(&records.resources),
            bytes(&records.rules),
            bytes(&records.actions),
            bytes(&records.objectives),
            bytes(&records.limits),
            bytes(&records.effects),
            bytes(&formulas),
            bytes(&records.lists),
            bytes(records.travel.as_slice()),
        ];
        Self { rows, expressions, sums: records.sums as u32, sum_links: records.sum_links as u32, lengths }
    }

    #[inline]
    pub fn view(&self) -> Structure<'_> {
        let [facts, resources, rules, actions, objectives, limits, effects, formulas, lists, travel] = &self.rows;
        Structure {
            facts: Rows::new(facts),
            resources: Rows::new(resources),
            rules: Rows::new(rules),
            actions: Rows::new(actions),
            objectives: Rows::new(objectives),
            limits: Rows::new(limits),
            effects: Rows::new(effects),
            formulas: Rows::new(formulas),
            lists: Rows::new(lists),
            travel: Rows::new(travel),
            expressions: &self.expressions,
            sums: self.sums,
            sum_links: self.sum_links,
        }
    }

    pub fn length(&self, name: &str) -> Option<usize> {
        self.lengths.iter().find(|(known, _)| *known == name).map(|&(_, length)| length)
    }
}

fn bytes(records: &[impl Record]) -> Vec<u8> {
    let mut bytes = Vec::new();
    records.iter().for_each(|record| record.write(&mut |word| bytes.extend(word.to_le_bytes())));
    bytes
}
