//! Conditions that hold in no state at all, and values that lie outside a fact's range.
//!
//! Parameters often rule each other out on purpose, so a declaration is only at fault when every
//! one of its members is.

use super::Checker;
use super::prover::{Prover, simple_test};
use crate::diagnostics::listed;
use crate::model::{Bounds, Clause, Effect, Expr, FactId, Family, Operator, Owner, Type};
use crate::syntax::{Lint, Site};

const STEPS: u64 = 1_500_000;

type Problem = (Site, String);

fn is_ruled_out(clauses: &[Clause]) -> bool {
    matches!(clauses, [Clause { expr: Expr::Const(0), .. }])
}

fn exprs(clauses: &[Clause]) -> impl Iterator<Item = &Expr> {
    clauses.iter().map(|clause| &clause.expr)
}

impl<'a> Checker<'a, '_> {
    /// Tells whether `never` is free of errors.
    pub(super) fn conditions(&mut self) -> bool {
        let (model, prover) = (self.model, &mut Prover::new(self.model, STEPS));
        for family in &model.actions.families {
            let action = |member: usize| &model.actions.members[member];
            self.family_conditions(
                family,
                Owner::Action,
                prover,
                &|at| [&action(at).requires, &action(at).holds],
                &|at| &action(at).effects,
            );
        }
        for family in &model.goals.families {
            let goal = |member: usize| &model.goals.members[member];
            self.family_conditions(family, Owner::Goal, prover, &|at| [&goal(at).wants, &goal(at).when], &|at| {
                &goal(at).then
            });
        }
        for family in self.subject_to(Lint::Unreachable, &model.actions.families) {
            if let Some((site, message)) = self.overrun(family, prover) {
                let is_live = |member: &usize| !is_ruled_out(&model.actions.members[*member].requires);
                let example = family.members.clone().find(is_live).unwrap_or(family.members.start);
                self.member_error(family, Owner::Action(example), site, message);
            }
        }
        for clause in model.never.iter().filter(|_| !model.item.allows.contains(&Lint::Unreachable)) {
            let clauses = std::slice::from_ref(clause);
            let problem = if prover.refutes([&Expr::not(clause.expr.clone())]) {
                let cure = "`never` names what is forbidden, not what must hold";
                Some((
                    clause.site,
                    format!("`{}` always holds, so no action could ever run\n{cure}", self.quote(clause.site)),
                ))
            } else {
                self.contradiction(clauses, prover).or_else(|| self.idle_comparison(clauses))
            };
            problem.into_iter().for_each(|(site, message)| self.error(&model.item, site, message));
        }
        self.is_sound(&model.item)
    }

    fn family_conditions(
        &mut self,
        family: &Family,
        owner: fn(usize) -> Owner,
        prover: &mut Prover,
        conditions: &dyn Fn(usize) -> [&'a Vec<Clause>; 2],
        effects: &dyn Fn(usize) -> &'a Vec<Effect>,
    ) {
        if !self.is_sound(&family.item) {
            return;
        }
        let live = || family.members.clone().filter(|&member| !is_ruled_out(conditions(member)[0]));
        let mut problems = self.stray_values(live().map(effects));
        for field in [0, 1].into_iter().filter(|_| !self.allows(&family.item, Lint::Unreachable)) {
            let members: Vec<_> = if field == 0 { family.members.clone().collect() } else { live().collect() };
            let lists: Vec<_> = members.into_iter().map(|member| &conditions(member)[field][..]).collect();
            let telling = lists.iter().find(|clauses| !is_ruled_out(clauses)).or(lists.first());
            if lists.iter().all(|clauses| prover.refutes(exprs(clauses))) {
                problems.extend(telling.and_then(|clauses| self.contradiction(clauses, prover)));
            } else if lists.iter().all(|clauses| is_ruled_out(clauses) || self.idle_comparison(clauses).is_some()) {
                problems.extend(telling.and_then(|clauses| self.idle_comparison(clauses)));
            }
        }
        let example = owner(live().next().unwrap_or(family.members.start));
        problems.into_iter().for_each(|(site, message)| self.member_error(family, example, site, message));
    }

    /// Constants that every member assigns, and that none has within the fact's range.
    fn stray_values(&self, mut members: impl Iterator<Item = &'a Vec<Effect>>) -> Vec<Problem> {
        let is_stray = |effect: &Effect| matches!(effect.value.expr, Expr::Const(value) if !self.model.range(effect.fact).covers(Bounds::only(value)));
        let mut strays: Vec<_> = members.next().into_iter().flatten().filter(|effect| is_stray(effect)).collect();
        while !strays.is_empty()
            && let Some(effects) = members.next()
        {
            strays
                .retain(|stray| effects.iter().any(|effect| effect.value.site == stray.value.site && is_stray(effect)));
        }
        let problem = |effect: &Effect| {
            let (fact, range) = (self.model.fact_label(effect.fact), self.model.range(effect.fact));
            let value = effect.value.expr.evaluate(&[]);
            (
                effect.value.site,
                format!("{value} is out of range for `{fact}`; choose a value in `{range}`, or widen the range"),
            )
        };
        strays.into_iter().map(problem).collect()
    }

    /// Blames the first clause that cannot hold with those before it, and names the fewest of those.
    fn contradiction(&self, clauses: &[Clause], prover: &mut Prover) -> Option<Problem> {
        const MOST_WEIGHED: usize = 256;
        let ends: Vec<_> = (0..clauses.len()).collect();
        let last = ends.partition_point(|&last| !prover.refutes(exprs(&clauses[..=last])));
        let (culprit, mut others) = (clauses.get(last)?, clauses[..last].to_vec());
        for position in (0..last).rev().take(MOST_WEIGHED) {
            let without = others.remove(position);
            if !prover.refutes(exprs(&others).chain([&culprit.expr])) {
                others.insert(position, without);
            }
        }
        let text = self.quote(culprit.site);
        let message = if others.is_empty() {
            format!("`{text}` can never hold{}", self.range_note(&culprit.expr))
        } else {
            let others = listed(others.iter().map(|other| self.quote(other.site)), "and");
            format!("`{text}` can never hold together with {others}\nchange one of them, or join them with `||`")
        };
        Some((culprit.site, message))
    }

    fn range_note(&self, expr: &Expr) -> String {
        let numbers =
            expr.facts().into_iter().filter(|&fact| matches!(self.model.facts.members[fact].ty, Type::Int(_)));
        let ranges: Vec<_> =
            numbers.map(|fact| format!("{}: {}", self.model.fact_label(fact), self.model.range(fact))).collect();
        match expr {
            Expr::Const(_) => "\nchange it, or if that is intended, put `#[allow(unreachable)]` on its item".to_owned(),
            _ if ranges.is_empty() => "\nchange or remove it".to_owned(),
            _ => format!(", given {}\nchange the condition, or widen the range", listed(ranges, "and")),
        }
    }

    /// A test of a fact against a value it cannot have, which `||` or `!=` keeps from being a contradiction.
    fn idle_comparison(&self, clauses: &[Clause]) -> Option<Problem> {
        clauses.iter().find_map(|clause| {
            let (fact, value) = self.stray_test(&clause.expr)?;
            let (label, range) = (self.model.fact_label(fact), self.model.range(fact));
            let cure = "change the value, or widen the range";
            Some((
                clause.site,
                format!("`{label}` is always in `{range}`, so comparing it with {value} decides nothing\n{cure}"),
            ))
        })
    }

    fn stray_test(&self, expr: &Expr) -> Option<(FactId, i64)> {
        match expr {
            Expr::Const(_) | Expr::Fact(_) | Expr::Select(..) => None,
            Expr::Binary(operator, sides) => {
                let [Expr::Fact(fact), Expr::Const(value)] = **sides else { return None };
                let (_, low, high) = if *operator == Operator::Ne { (fact, value, value) } else { simple_test(expr)? };
                let range = self.model.range(fact);
                (low > range.high || high < range.low).then_some((fact, value))
            }
            _ => expr.children().find_map(|child| self.stray_test(child)),
        }
    }

    /// An effect that leaves its fact's range whenever the action's conditions hold.
    fn overrun(&self, family: &Family, prover: &mut Prover) -> Option<Problem> {
        let mut overrun = None;
        for action in &self.model.actions.members[family.members.clone()] {
            if !is_ruled_out(&action.requires) {
                let effect = action.effects.iter().find(|effect| {
                    let limits = self.model.range_limits(effect, prover.bounds(&effect.value.expr));
                    !limits.is_empty() && prover.refutes(limits.iter().chain(exprs(&action.requires)))
                })?;
                overrun.get_or_insert(effect);
            }
        }
        let Effect { fact, value } = overrun?;
        let (text, label, range) = (self.quote(value.site), self.model.fact_label(*fact), self.model.range(*fact));
        let problem =
            format!("`{text}` always takes `{label}` out of `{range}`, so `{}` can never run", family.item.name);
        Some((value.site, format!("{problem}\nwiden the range, or mark the fact `#[saturating]`")))
    }
}
