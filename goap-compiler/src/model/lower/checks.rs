//! `check` blocks: their start, their goal and what they claim.

use super::Lowering;
use super::mentions::Mention;
use super::types::Kind;
use crate::model::{Bounds, Check, Claim, Elements, FactId, Item, Leg};
use crate::syntax::Site;
use crate::syntax::ast::{self, Block, Expr, Fields, Value};
use std::collections::BTreeMap;

const COSTS: Bounds = Bounds::new(0, u32::MAX as i64);

impl Lowering<'_, '_> {
    pub(super) fn checks(&mut self, checks: &[Block]) {
        for block in self.unique(checks, "a check", |each| &each.head) {
            let (fields, faults) = (&block.fields, self.faults);
            let goal = self.checked_goal(block);
            let given = self.given(fields.effects("given"));
            let capability = fields.expr("capability").and_then(|name| self.capability(name));
            let legs = if let Some(Value::Legs(legs)) = fields.value("travel") { &legs[..] } else { &[] };
            let travel = legs.iter().filter_map(|leg| self.legs(leg)).flatten().collect();
            let claims = self.claims(fields);
            if let Some(goal) = goal.filter(|_| self.faults == faults && !block.head.broken) {
                // Nothing is generated for a check, so it needs no Rust name of its own.
                let item = Item::new(&block.head, self.model.item.ident.clone());
                self.model.review.checks.push(Check { item, goal, given, capability, travel, claims });
            }
        }
    }

    fn checked_goal(&mut self, block: &Block) -> Option<usize> {
        let Some(expr) = block.fields.expr("goal") else {
            if !block.head.broken {
                let name = &block.head.name;
                self.error(name.site, format!("`{}` does not say what to plan for; add `goal: name`", name.text));
            }
            return None;
        };
        let members = self.choice(expr, Mention::Goal)?.members;
        if members.len() > 1 {
            let example = self.model.goal_label(members[0]);
            self.error(expr.site, format!("a check plans for one goal; give its arguments, as in `{example}`"));
        }
        Some(members[0])
    }

    fn given(&mut self, assignments: &[ast::Effect]) -> Vec<(FactId, i64)> {
        let mut given = BTreeMap::new();
        for assignment in assignments {
            self.for_each(&assignment.loops, assignment.site, &mut |lowering| {
                let Some((first, values)) = lowering.given_values(assignment) else { return };
                let twice = (first..).zip(values.to_vec()).find(|&(fact, value)| given.insert(fact, value).is_some());
                if let Some((fact, _)) = twice {
                    let label = lowering.model.fact_label(fact);
                    lowering.error(assignment.site, format!("`{label}` is given twice; keep one"));
                }
            });
        }
        given.into_iter().collect()
    }

    /// A fact or a row of an array, as its first element and the values from there on.
    fn given_values(&mut self, assignment: &ast::Effect) -> Option<(FactId, Elements)> {
        let (name, symbol, indices) = self.place(&assignment.place)?;
        let Some(family) = symbol.family else {
            self.faults += 1;
            return None;
        };
        let Some((outer, inner)) = symbol.dimensions.split_at_checked(indices.len()) else {
            self.is_indexed_fully(name, &symbol.dimensions, indices, assignment.place.site);
            return None;
        };
        let mut row = 0;
        for (index, dimension) in indices.iter().zip(outer) {
            let (ty, range) = (dimension.index_type(), dimension.index_type().bounds());
            row = row * dimension.length
                + (self.constant_within(index, ty.into(), range, &name.text)? - range.low) as usize;
        }
        let first = self.model.facts.families[family].members.start;
        let values = self.values(&assignment.value, self.model.facts.members[first].ty, inner, name)?;
        self.may_list(name, values.count()).then(|| (first + row * values.count(), values))
    }

    fn capability(&mut self, expr: &Expr) -> Option<usize> {
        let Some(name) = expr.word() else {
            self.error(expr.site, "expected the name of one capability");
            return None;
        };
        let names: Vec<_> = self.model.capabilities.iter().map(|each| each.item.name.clone()).collect();
        let Some(position) = names.iter().position(|known| *known == name.text) else {
            self.unknown(
                name,
                "unknown capability",
                &names,
                &format!("declare it with `capability {} {{ ... }}`", name.text),
            );
            return None;
        };
        self.faults += usize::from(self.model.capabilities[position].item.broken);
        Some(position)
    }

    fn legs(&mut self, leg: &ast::Leg) -> Option<Vec<Leg>> {
        let from = leg.from.as_ref().and_then(|from| self.choice(from, Mention::Target)).map(|from| from.members);
        let prices = self.prices(leg.price.as_ref());
        let (to, prices) = (self.choice(&leg.to, Mention::Target)?.members, prices?);
        let back = from.clone().filter(|_| leg.both_ways);
        let back = back.map(|from| Leg { from: Some(to.clone()), to: from, prices: prices.clone() });
        Some([Leg { from, to, prices }].into_iter().chain(back).collect())
    }

    fn claims(&mut self, fields: &Fields) -> Vec<(Claim, Site)> {
        let mut claims = Vec::new();
        for field in &fields.0 {
            let Value::Expr(expr) = &field.value else { continue };
            let mut choices =
                || expr.entries().iter().filter_map(|each| self.choice(each, Mention::Action)).collect::<Vec<_>>();
            match field.key {
                "plan" => claims.push((Claim::Plan(choices()), expr.site)),
                "uses" | "avoids" => claims.extend(choices().into_iter().map(|choice| {
                    let site = choice.site;
                    (if field.key == "uses" { Claim::Uses(choice) } else { Claim::Avoids(choice) }, site)
                })),
                "cost" => {
                    let cost = self.constant_within(expr, Kind::Int, COSTS, "cost");
                    claims.extend(cost.map(|cost| (Claim::Cost(cost.unsigned_abs()), expr.site)));
                }
                _ => {}
            }
        }
        if let Some(impossible) = fields.get("impossible") {
            if let Some(other) = ["cost", "plan", "uses", "avoids"].into_iter().find(|key| fields.get(key).is_some()) {
                self.error(
                    impossible.site,
                    format!("`impossible` says there is no plan, but `{other}` describes one; keep one"),
                );
            }
            claims.push((Claim::Impossible, impossible.site));
        }
        claims
    }
}
