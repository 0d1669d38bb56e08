//! Effects: from assignments as written to one new value per fact.

use super::Lowering;
use super::blanks::Blanks;
use super::netting::Amounts;
use super::resolve::Symbol;
use super::term::{Element, Store, Term, Turns, fold};
use super::types::Kind;
use super::typing::arithmetic;
use crate::diagnostics::closest;
use crate::limits;
use crate::model::{Bounds, Clause, Effect, Expr, FactId, Netted, Operator, Overlap, Owner};
use crate::syntax::Site;
use crate::syntax::ast::{self, ExprKind, Name, Use};
use std::collections::BTreeMap;
use std::rc::Rc;

/// An effect that still has parameters.
pub struct Assignment {
    first: FactId,
    place: Element,
    change: Option<Operator>,
    value: Term,
    is_looped: bool,
    site: Site,
}

impl Assignment {
    /// Its operator and value. A `for` gives the effects that one would write by hand: none for
    /// `+= 0`, and `-= 2` for `+= -2`.
    fn ground(&self, arguments: &[i64]) -> Option<(Option<Operator>, Expr)> {
        match (self.change, self.value.ground(arguments)) {
            (Some(_), Expr::Const(0)) if self.is_looped => None,
            (Some(Operator::Add), Expr::Const(amount)) if self.is_looped && (-i64::MAX..0).contains(&amount) => {
                Some((Some(Operator::Sub), Expr::Const(-amount)))
            }
            plain => Some(plain),
        }
    }

    /// What it takes and gives back, if it does both to an element of an array.
    fn netted(&self, action: usize, arguments: &[i64]) -> Option<Netted> {
        if self.place.indices.is_empty() || !matches!(self.value, Term::Binary(..)) {
            return None;
        }
        let amounts = Amounts::of(&self.value, &self.place, arguments);
        let Amounts { given, taken } = if self.change == Some(Operator::Sub) { amounts.negated() } else { amounts };
        if given.size == 0 || !taken.is_from_a_table || taken.depends_on_facts {
            return None;
        }
        let fact = self.first + self.place.offset(arguments)?;
        let is_a_change = self.change.is_some() || self.value.ground(arguments).facts().contains(&fact);
        is_a_change.then_some(Netted { action, fact, taken: taken.size, site: self.site })
    }

    /// Whether it leaves its fact as it is.
    fn is_idle(&self, blanks: &mut Blanks) -> bool {
        let Some(value) = blanks.indices(&self.place).and_then(|_| blanks.residue(&self.value)) else { return false };
        if self.change.is_some() { value.bounds == Bounds::only(0) } else { value.element == Some(&self.place) }
    }

    fn size(&self) -> usize {
        let indices = self.place.indices.iter().fold(0, |size: usize, (index, _)| size.saturating_add(index.size()));
        self.place.size(self.value.size().saturating_add(indices).saturating_add(2))
    }
}

/// One fact that an assignment changes where `condition` holds.
struct Hit {
    fact: FactId,
    condition: Expr,
    value: Expr,
    is_looped: bool,
    site: Site,
}

impl Lowering<'_, '_> {
    /// The fact that `place` names, and the indices after it.
    pub(super) fn place<'e>(&mut self, place: &'e ast::Expr) -> Option<(&'e Name, Rc<Symbol>, &'e [ast::Expr])> {
        let ExprKind::Path(name, indices) = &place.kind else {
            self.error(place.site, "expected a fact to assign to, as in `gold = 5` or `stock[item] = 5`");
            return None;
        };
        let what = match self.symbols.get(&name.text).cloned() {
            _ if self.binding(name).is_some() => "parameter",
            None if self.definitions.contains_key(&name.text) => "`let`",
            Some(symbol) if matches!(symbol.store, Store::Facts(_)) => return Some((name, symbol, indices)),
            Some(_) => "constant",
            None if self.excuse(name) => return None,
            None => {
                let facts: Vec<_> = self.model.facts.families.iter().map(|family| family.item.name.clone()).collect();
                self.unknown(name, "unknown fact", &facts, "declare it in `facts`");
                return None;
            }
        };
        self.error(
            name.site,
            format!("`{}` is a {what}, and only a fact can change; put a fact on the left", name.text),
        );
        None
    }

    /// A misspelt fact counts as the one that was likely meant.
    pub(super) fn note_writes<'b>(&mut self, blocks: impl Iterator<Item = &'b ast::Block>) {
        if self.diagnostics.is_full() {
            self.model.review.foundations_broken = true;
            return;
        }
        let mut guesses = BTreeMap::new();
        for block in blocks {
            let mut families = Vec::new();
            for effect in block.fields.effects("effects").iter().chain(block.fields.effects("then")) {
                effect.place.each_use(&mut |used| {
                    let Use::Value(name) = used else { return };
                    let facts = self.model.facts.families.iter().map(|family| family.item.name.as_str());
                    let guess = || closest(&name.text, facts).and_then(|meant| self.symbols[meant].family);
                    let known = self.symbols.get(&name.text).map(|symbol| symbol.family);
                    let is_unknown = known.is_none() && self.excused.contains(&name.text);
                    families.extend(if is_unknown {
                        *guesses.entry(&name.text).or_insert_with(guess)
                    } else {
                        known.flatten()
                    });
                });
            }
            self.model.review.writes.push((block.head.name.site, families));
        }
    }

    pub(super) fn assignments(&mut self, effects: &[ast::Effect]) -> Turns<Assignment> {
        let mut assignments = Turns::default();
        for effect in effects {
            self.for_each(&effect.loops, effect.site, &mut |lowering| {
                let terms = lowering.expansion.terms;
                let Some(assignment) = lowering.assignment(effect) else { return };
                let trivial_if =
                    lowering.excuse_turn(terms, |blanks| assignment.is_looped && assignment.is_idle(blanks));
                let size = assignment.size();
                assignments.push(assignment, size, trivial_if);
            });
        }
        assignments
    }

    fn assignment(&mut self, effect: &ast::Effect) -> Option<Assignment> {
        let Some((name, symbol, indices)) = self.place(&effect.place) else {
            self.expect(&effect.value, Kind::Unknown);
            return None;
        };
        if effect.change.is_some() && !matches!(symbol.kind, Kind::Int | Kind::Unknown) {
            let message = format!(
                "only a number can grow or shrink, and `{}` is {}; use `=`",
                name.text,
                self.describe(symbol.kind)
            );
            self.error(effect.site, message);
            return None;
        }
        let place = self.element(name, &symbol, indices, effect.place.site);
        let value = self.expect(&effect.value, symbol.kind);
        let (family, place) = (symbol.family?, place?);
        let first = self.model.facts.families[family].members.start;
        let usage = &mut self.model.review.usage[family];
        usage.written = true;
        // Unless the fact saturates, its old value decides whether the action applies.
        usage.read |= effect.change.is_some() && !self.model.facts.members[first].saturating;
        Some(Assignment {
            first,
            place,
            change: effect.change.and_then(arithmetic),
            value,
            is_looped: !effect.loops.is_empty(),
            site: effect.site,
        })
    }

    pub(super) fn effects(&mut self, assignments: &Turns<Assignment>, arguments: &[i64], owner: Owner) -> Vec<Effect> {
        let mut hits = Vec::new();
        for assignment in assignments.live(arguments) {
            if self.model.review.has_numeric_indices {
                let choices =
                    assignment.place.index_choices(arguments).map(|choice| Clause::new(choice, assignment.site));
                self.model.review.place_indices.entry(owner).or_default().extend(choices);
            }
            if let Owner::Action(action) = owner {
                self.model.review.netted.extend(assignment.netted(action, arguments));
            }
            let Some((change, value)) = assignment.ground(arguments) else { continue };
            for (offset, condition) in assignment.place.candidates(arguments) {
                let fact = assignment.first + offset;
                let value = match change {
                    Some(operator) => fold(operator, Expr::Fact(fact), value.clone()),
                    None => value.clone(),
                };
                hits.push(Hit { fact, condition, value, is_looped: assignment.is_looped, site: assignment.site });
            }
        }
        hits.sort_by_key(|hit| hit.fact);
        let mut effects: Vec<_> = hits.chunk_by(|a, b| a.fact == b.fact).map(|hits| self.merge(hits, owner)).collect();
        effects.sort_by_key(|effect| effect.value.site);
        effects
    }

    /// The one effect of all the hits on a fact. `check` proves that no two of them meet.
    fn merge(&mut self, hits: &[Hit], owner: Owner) -> Effect {
        let Hit { fact, site, .. } = hits[0];
        let mut value = Expr::Fact(fact);
        if let Some(excess) = hits.get(limits::EFFECTS_PER_FACT) {
            let most = limits::EFFECTS_PER_FACT;
            if self.reported.insert(excess.site) {
                self.error(excess.site, format!("more than {most} effects can change one fact here; combine them"));
            }
            self.model.review.foundations_broken = true;
            return Effect { fact, value: Clause::new(value, site) };
        }
        for (position, hit) in hits.iter().enumerate() {
            for earlier in &hits[..position] {
                let condition = Expr::all([earlier.condition.clone(), hit.condition.clone()]);
                self.model.review.overlaps.push(Overlap {
                    owner,
                    fact,
                    condition,
                    earlier: earlier.site,
                    later: hit.site,
                    is_looped: earlier.is_looped && hit.is_looped,
                });
            }
            value = Expr::select(hit.condition.clone(), vec![value, hit.value.clone()]);
        }
        Effect { fact, value: Clause::new(value, site) }
    }
}
