//! The proofs that generated code relies on: no overflow, no division by zero, and costs,
//! priorities and durations within their types.
//!
//! Unlike the other analyses, these refuse what they cannot decide.

use super::Checker;
use super::prover::{Prover, Verdict};
use crate::diagnostics::listed;
use crate::model::{Bounds, Clause, Effect, Expr, Family, Model, Operator, Owner, Travel};
use crate::syntax::Site;

const STEPS: u64 = 20_000_000;
const COSTS: Bounds = Bounds::new(0, u32::MAX as i64);
const FOR_EVERY_TUNING: &str = "a tunable can have any value in its range, so narrowing that may do too";
const NOT_NEGATIVE: Bounds = Bounds::new(0, i64::MAX);

#[derive(Clone, Copy)]
enum Hazard {
    DividesByZero,
    Overflows,
    BadIndex,
    NegativeCost,
    HugeCost,
    HugePriority,
    NegativeDuration,
}

/// A hazard that could not be ruled out.
struct Finding {
    hazard: Hazard,
    /// The divisor, the operation that overflows, or the value out of range.
    culprit: Expr,
    /// A state in which it happens, unless the prover gave up.
    state: Option<Vec<i64>>,
}

pub fn may_overflow(operator: Operator, left: Bounds, right: Bounds) -> bool {
    match operator {
        Operator::Div | Operator::Rem => left.low == i64::MIN && right.covers(Bounds::only(-1)),
        _ => [left.low, left.high].into_iter().any(|a| operator.fails(a, right.low) || operator.fails(a, right.high)),
    }
}

/// How many bits its magnitude needs at most, where a glance shows that it is safe.
fn plain_bits(expr: &Expr) -> Option<u32> {
    let bits = match expr {
        Expr::Const(value) => 64 - value.unsigned_abs().leading_zeros(),
        Expr::Fact(_) => 32,
        Expr::Not(operand) | Expr::Abs(operand) => plain_bits(operand)?,
        Expr::Binary(operator, sides) => match (operator, plain_bits(&sides[0])?, plain_bits(&sides[1])?) {
            (Operator::Div | Operator::Rem, ..) if matches!(sides[1].constant(), None | Some(0)) => return None,
            (Operator::Mul, left, right) => left + right,
            (_, left, right) => left.max(right) + 1,
        },
        _ => expr.children().try_fold(1, |most: u32, child| Some(most.max(plain_bits(child)?)))?,
    };
    if bits < 63 { Some(bits) } else { None }
}

fn chooses(expr: &Expr) -> bool {
    matches!(expr, Expr::Select(..)) || expr.children().any(chooses)
}

fn compare(left: &Expr, operator: Operator, right: i64) -> Expr {
    Expr::binary(operator, left.clone(), Expr::Const(right))
}

/// The condition under which an operation overflows.
fn overflow(operator: Operator, [a, b]: &[Expr; 2]) -> Expr {
    let beyond = |side, limit, undo| Expr::binary(side, a.clone(), Expr::binary(undo, Expr::Const(limit), b.clone()));
    let where_b = |sign, beyond| Expr::all([compare(b, sign, 0), beyond]);
    let (up, down) = (Operator::Gt, Operator::Lt);
    let negates_least = Expr::all([compare(a, Operator::Eq, i64::MIN), compare(b, Operator::Eq, -1)]);
    match operator {
        Operator::Add => Expr::any([
            where_b(up, beyond(up, i64::MAX, Operator::Sub)),
            where_b(down, beyond(down, i64::MIN, Operator::Sub)),
        ]),
        Operator::Sub => Expr::any([
            where_b(down, beyond(up, i64::MAX, Operator::Add)),
            where_b(up, beyond(down, i64::MIN, Operator::Add)),
        ]),
        Operator::Mul => {
            let outside =
                |above, below| Expr::any([beyond(up, above, Operator::Div), beyond(down, below, Operator::Div)]);
            let negative = Expr::all([compare(b, down, -1), outside(i64::MIN, i64::MAX)]);
            Expr::any([where_b(up, outside(i64::MAX, i64::MIN)), negative, negates_least])
        }
        _ => negates_least,
    }
}

struct Proof<'a> {
    model: &'a Model,
    prover: Prover,
    /// What is known to hold wherever the expression in hand is evaluated.
    guards: Vec<Expr>,
    findings: Vec<(Site, Finding)>,
}

impl Proof<'_> {
    fn rule_out(&mut self, hazard: Hazard, culprit: &Expr, condition: &Expr) -> Result<(), Finding> {
        let state = match self.prover.solve([condition].into_iter().chain(self.guards.iter().rev())) {
            Verdict::Impossible => return Ok(()),
            Verdict::Possible(witness) => Some(witness.state(self.model)),
            Verdict::Undecided => None,
        };
        Err(Finding { hazard, culprit: culprit.clone(), state })
    }

    fn safe(&mut self, expr: &Expr) -> Result<(), Finding> {
        if plain_bits(expr).is_some() && !(self.model.review.has_numeric_indices && chooses(expr)) {
            return Ok(());
        }
        let mark = self.guards.len();
        let result = self.safe_parts(expr);
        self.guards.truncate(mark);
        result
    }

    fn safe_parts(&mut self, expr: &Expr) -> Result<(), Finding> {
        match expr {
            Expr::All(operands) | Expr::Any(operands) => operands.iter().try_for_each(|operand| {
                self.safe(operand)?;
                self.guards.push(if matches!(expr, Expr::All(_)) {
                    operand.clone()
                } else {
                    Expr::not(operand.clone())
                });
                Ok(())
            }),
            Expr::Select(index, options) => {
                if self.model.review.has_numeric_indices {
                    self.within(index, Bounds::new(0, options.len() as i64 - 1), [Hazard::BadIndex; 2])?;
                } else {
                    self.safe(index)?;
                }
                (0..).zip(options.iter()).try_for_each(|(position, option)| {
                    self.guards.push(match (options.len(), position) {
                        (2, 0) if !matches!(**index, Expr::Select(..)) => Expr::not((**index).clone()),
                        (2, 1) => (**index).clone(),
                        _ => compare(index, Operator::Eq, position),
                    });
                    self.safe(option)?;
                    self.guards.pop();
                    Ok(())
                })
            }
            Expr::Binary(operator, sides) => {
                sides.iter().try_for_each(|side| self.safe(side))?;
                if matches!(operator, Operator::Div | Operator::Rem) {
                    self.rule_out(Hazard::DividesByZero, &sides[1], &compare(&sides[1], Operator::Eq, 0))?;
                }
                if may_overflow(*operator, self.prover.bounds(&sides[0]), self.prover.bounds(&sides[1])) {
                    self.rule_out(Hazard::Overflows, expr, &overflow(*operator, sides))?;
                }
                Ok(())
            }
            Expr::Abs(operand) => {
                self.safe(operand)?;
                self.rule_out(Hazard::Overflows, expr, &compare(operand, Operator::Eq, i64::MIN))
            }
            _ => expr.children().try_for_each(|child| self.safe(child)),
        }
    }

    fn within(&mut self, value: &Expr, range: Bounds, [below, above]: [Hazard; 2]) -> Result<(), Finding> {
        self.safe(value)?;
        if range.covers(self.prover.bounds(value)) {
            return Ok(());
        }
        self.rule_out(below, value, &compare(value, Operator::Lt, range.low))?;
        self.rule_out(above, value, &compare(value, Operator::Gt, range.high))
    }

    /// A clause is reported for the first member of its family that it fails in.
    fn prove(&mut self, clause: &Clause, proof: impl FnOnce(&mut Self, &Expr) -> Result<(), Finding>) {
        if self.findings.iter().all(|(site, _)| *site != clause.site)
            && let Err(finding) = proof(self, &clause.expr)
        {
            self.findings.push((clause.site, finding));
        }
    }

    /// Each is guarded by those before it, and all stay as guards for what follows.
    fn conditions(&mut self, clauses: &[Clause]) {
        self.guards.clear();
        for clause in clauses {
            self.prove(clause, Self::safe);
            self.guards.push(clause.expr.clone());
        }
    }

    fn effects(&mut self, owner: Owner, effects: &[Effect]) {
        let indices = self.model.review.place_indices.get(&owner);
        indices.into_iter().flatten().for_each(|choice| self.prove(choice, Self::safe));
        effects.iter().for_each(|effect| self.prove(&effect.value, Self::safe));
    }

    fn action(&mut self, member: usize) {
        let action = &self.model.actions.members[member];
        self.conditions(&action.holds);
        self.conditions(&action.requires);
        self.prove(&action.cost, |proof, cost| proof.within(cost, COSTS, [Hazard::NegativeCost, Hazard::HugeCost]));
        if let Some(duration) = &action.tuned_duration {
            self.prove(duration, |proof, time| proof.within(time, NOT_NEGATIVE, [Hazard::NegativeDuration; 2]));
        }
        action.picked_target.iter().for_each(|target| self.prove(target, Self::safe));
        self.effects(Owner::Action(member), &action.effects);
    }

    /// A journey that is too dear for a `u32` makes its plan overflow, as two dear steps do.
    fn travel(&mut self, travel: &Travel) {
        self.conditions(&travel.requires);
        self.prove(&travel.cost, |proof, cost| proof.within(cost, NOT_NEGATIVE, [Hazard::NegativeCost; 2]));
        self.effects(Owner::Travel, &travel.effects);
    }

    fn goal(&mut self, member: usize) {
        let goal = &self.model.goals.members[member];
        // A goal lasts after its `when` has lapsed, so `when` does not guard its priority.
        self.guards.clear();
        self.prove(&goal.priority, |proof, priority| proof.within(priority, Bounds::I32, [Hazard::HugePriority; 2]));
        self.conditions(&goal.when);
        self.conditions(&goal.wants);
        self.effects(Owner::Goal(member), &goal.then);
    }
}

impl Checker<'_, '_> {
    pub(super) fn arithmetic(&mut self) {
        let model = self.model;
        let mut proof = Proof { model, prover: Prover::new(model, STEPS), guards: Vec::new(), findings: Vec::new() };
        for family in &model.actions.families {
            self.family(family, &mut proof, Proof::action, Owner::Action);
        }
        for family in &model.goals.families {
            self.family(family, &mut proof, Proof::goal, Owner::Goal);
        }
        for clause in &model.never {
            proof.conditions(std::slice::from_ref(clause));
        }
        self.report("never", &mut proof);
        model.travel.iter().for_each(|travel| proof.travel(travel));
        self.report("travel", &mut proof);
        self.overlaps(&mut proof.prover);
    }

    /// The findings of something that the whole domain rests on.
    fn report(&mut self, owner: &str, proof: &mut Proof<'_>) {
        for (site, finding) in proof.findings.drain(..) {
            self.error(&self.model.item, site, self.finding(owner, site, &finding));
        }
    }

    fn family<'p>(
        &mut self,
        family: &Family,
        proof: &mut Proof<'p>,
        prove: fn(&mut Proof<'p>, usize),
        owner: fn(usize) -> Owner,
    ) {
        for member in family.members.clone() {
            let known = proof.findings.len();
            prove(proof, member);
            for (site, finding) in &proof.findings[known..] {
                let message = self.finding(&self.model.owner_label(owner(member)), *site, finding);
                self.member_error(family, owner(member), *site, message);
            }
        }
        proof.findings.clear();
    }

    fn finding(&self, owner: &str, site: Site, Finding { hazard, culprit, state }: &Finding) -> String {
        let text = self.quote(site);
        let (subject, cure) = match hazard {
            Hazard::DividesByZero => (
                format!("`{text}` in `{owner}`"),
                "rule that out first, with `&&` or `if`, or divide by `max(1, ...)`".to_owned(),
            ),
            Hazard::Overflows => {
                (format!("`{text}` in `{owner}`"), "narrow the ranges, or divide before multiplying".to_owned())
            }
            Hazard::BadIndex => {
                (format!("`{text}` in `{owner}`"), "rule that out first, with `&&`, `if` or `requires`".to_owned())
            }
            Hazard::NegativeCost => (
                format!("the cost of `{owner}`"),
                format!("a cost cannot be negative; write `max(0, {text})`, or rule that out in `requires`"),
            ),
            Hazard::HugeCost => {
                (format!("the cost of `{owner}`"), format!("a cost is at most {}; scale the costs down", COSTS.high))
            }
            Hazard::HugePriority => {
                (format!("the priority of `{owner}`"), "a priority must fit an `i32`; scale it down".to_owned())
            }
            Hazard::NegativeDuration => (
                format!("the duration of `{owner}`"),
                format!("a duration cannot be negative; rule that out in `requires`, or write `max(0s, {text})`"),
            ),
        };
        let cure = if self.model.is_tuned(culprit) { format!("{cure}\n{FOR_EVERY_TUNING}") } else { cure };
        let Some(state) = state else {
            let danger = match hazard {
                Hazard::DividesByZero => "never divides by zero",
                Hazard::Overflows => "never overflows 64 bits",
                Hazard::BadIndex => "keeps its indices in range",
                Hazard::NegativeCost | Hazard::NegativeDuration => "is never negative",
                Hazard::HugeCost | Hazard::HugePriority => "always fits 32 bits",
            };
            return format!("the compiler cannot prove that {subject} {danger}\n{cure}");
        };
        let what = match hazard {
            Hazard::DividesByZero => "divides by zero".to_owned(),
            Hazard::Overflows => "overflows 64 bits".to_owned(),
            Hazard::BadIndex => "has an index or argument out of range".to_owned(),
            Hazard::NegativeDuration => "is negative".to_owned(),
            _ => format!("is {}", culprit.evaluate(state)),
        };
        format!("{subject} {what}{}\n{cure}", self.situation(culprit, state))
    }

    /// " when `gold == 0` and `!has_axe`", for the facts that `expr` reads.
    pub(super) fn situation(&self, expr: &Expr, state: &[i64]) -> String {
        let tests: Vec<_> = expr.facts().into_iter().map(|fact| self.model.fact_test(fact, state[fact])).collect();
        if tests.is_empty() { String::new() } else { format!(" when {}", listed(tests, "and")) }
    }
}
