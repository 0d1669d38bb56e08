//! Lays the recipes out as the records that the planner reads.

use super::recipe::{Recipe, Take};
use super::resources::{Reading, ResourceId, Resources};
use crate::model::Model;
use goap_shared::structure::{Gauge, Input, NONE, Objective, Operator, Output, Resource, Span, reading};

/// The tables of `goap_shared::structure::Structure`.
#[derive(Default)]
pub struct Records {
    pub resources: Vec<Resource>,
    pub operators: Vec<Operator>,
    pub objectives: Vec<Objective>,
    pub facts: Vec<Span>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub lists: Vec<u32>,
}

fn append<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Span {
    let start = table.len() as u32;
    table.extend(rows);
    Span { start, end: table.len() as u32 }
}

struct Tabulator<'a> {
    resources: &'a Resources,
    /// Each resource's place in the new order.
    numbers: Vec<u32>,
    tables: Records,
}

impl Records {
    pub fn new(
        model: &Model,
        resources: &Resources,
        order: &[ResourceId],
        actions: &[Recipe],
        goals: &[Recipe],
        outgrows_tables: &[bool],
    ) -> Self {
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&resource, number)| numbers[resource] = number);
        let mut tabulator = Tabulator { resources, numbers, tables: Self::default() };
        for (action, (recipe, declared)) in (0..).zip(actions.iter().zip(&model.actions.members)) {
            tabulator.add_operator(action, recipe, declared.target);
        }
        for (recipe, &outgrows_tables) in goals.iter().zip(outgrows_tables) {
            let needs = tabulator.inputs(NONE, recipe, |_, _| true);
            let reads = tabulator.list(recipe.guards.iter().copied());
            tabulator.tables.objectives.push(Objective { needs, reads, outgrows_tables });
        }
        for of_fact in &resources.of_fact {
            let span = tabulator.list(of_fact.clone());
            tabulator.tables.facts.push(span);
        }
        tabulator.add_resources(order, actions);
        tabulator.tables
    }
}

impl Tabulator<'_> {
    fn list(&mut self, resources: impl Iterator<Item = ResourceId>) -> Span {
        append(&mut self.tables.lists, resources.map(|resource| self.numbers[resource]))
    }

    /// The takes that `is_listed` accepts, given whether an action changes their fact.
    fn inputs(&mut self, action: u32, recipe: &Recipe, is_listed: impl Fn(&Take, bool) -> bool) -> Span {
        let Self { resources, numbers, tables } = self;
        let is_written = |resource: ResourceId| resources.is_written[resources.all[resource].0];
        let listed = recipe.takes.iter().filter(|&(&resource, take)| is_listed(take, is_written(resource)));
        let inputs = listed.map(|(&resource, take)| Input {
            resource: numbers[resource],
            action,
            needs: take.needs,
            least_taken: take.least,
            most_taken: take.most,
            mirror: take.mirror.map_or(NONE, |mirror| numbers[mirror]),
        });
        append(&mut tables.inputs, inputs)
    }

    fn add_operator(&mut self, action: u32, recipe: &Recipe, target: Option<usize>) {
        let outputs = recipe.gives.iter().map(|(&resource, give)| Output {
            resource: self.numbers[resource],
            action,
            least: give.least,
            most: give.most,
            ceiling: give.ceiling.unwrap_or(NONE),
        });
        let operator = Operator {
            outputs: append(&mut self.tables.outputs, outputs),
            needs: self.inputs(action, recipe, |take, is_written| is_written && take.is_need()),
            fixed_needs: self.inputs(action, recipe, |_, is_written| !is_written),
            limits: self.inputs(action, recipe, |take, is_written| is_written && !take.is_need()),
            reads: self.list(recipe.reads.iter().copied()),
            guards: self.list(recipe.guards.iter().copied()),
            guards_only_spare_it: recipe.guards_only_spare_it,
            undone_product: recipe.undone_product.map_or(NONE, |product| self.numbers[product]),
            undone_by: append(&mut self.tables.lists, recipe.undone_by.iter().map(|&undoer| undoer as u32)),
            target: target.map_or(0, |target| target as u32 + 1),
        };
        self.tables.operators.push(operator);
    }

    fn add_resources(&mut self, order: &[ResourceId], actions: &[Recipe]) {
        let tables = &mut self.tables;
        let mut producers = vec![Vec::new(); order.len()];
        tables.outputs.iter().zip(0..).for_each(|(output, row)| producers[output.resource as usize].push(row));
        let mut users = vec![Vec::new(); order.len()];
        for row in tables.operators.iter().flat_map(|operator| operator.needs.range()) {
            users[tables.inputs[row].resource as usize].push(row as u32);
        }
        let mut is_in_a_pair = vec![false; self.resources.of_fact.len()];
        for maker in actions.iter().filter(|recipe| !recipe.undone_by.is_empty()) {
            for recipe in maker.undone_by.iter().map(|&undoer| &actions[undoer]).chain([maker]) {
                recipe.gives.keys().for_each(|&resource| is_in_a_pair[self.resources.all[resource].0] = true);
            }
        }
        for ((&resource, producers), users) in order.iter().zip(producers).zip(users) {
            let (fact, read_as) = self.resources.all[resource];
            let range = self.resources.ranges[fact];
            let (reading, base) = match read_as {
                Reading::Rise => (reading::RISE, 0),
                Reading::Room => (reading::ROOM, range.high - range.low),
                Reading::Variant(variant) => (reading::VARIANT, variant),
            };
            let record = Resource {
                gauge: Gauge { reading, base: base as u32, ..Gauge::default() },
                producers: append(&mut tables.lists, producers),
                users: append(&mut tables.lists, users),
                spoils_undoing: read_as == Reading::Room && is_in_a_pair[fact],
            };
            tables.resources.push(record);
        }
    }
}
