//! Actions, goals and `never`: each is typed once, then expanded over its parameters.

use super::Lowering;
use super::effects::Assignment;
use super::names::{self, Namespace, upper_camel};
use super::resolve::Binding;
use super::term::{Term, Turns};
use super::types::{Kind, combinations};
use crate::limits;
use crate::model::{Action, Bounds, Clause, Effect, Expr, Family, Goal, Operator, Owner, Type};
use crate::syntax::ast::{self, Block, ExprKind, Name, Variable};
use crate::syntax::{Marker, Site};

/// A term and its tokens.
type Written = (Term, Site);

type TypeOf<L> = fn(&mut L, &ast::Type) -> Type;

/// The parts that actions, goals and `travel` share.
pub(super) struct Template {
    /// `requires` or `wants`.
    pub conditions: Vec<Written>,
    /// `while` or `when`.
    side_conditions: Vec<Written>,
    /// `cost` or `priority`.
    pub number: Written,
    pub assignments: Turns<Assignment>,
}

impl Template {
    /// The ground size of each field.
    pub fn sizes(&self) -> [usize; 4] {
        let size = |terms: &[Written]| terms.iter().map(|(term, _)| term.size()).fold(0, usize::saturating_add);
        [size(&self.conditions), size(&self.side_conditions), self.number.0.size(), self.assignments.size()]
    }

    /// The ground size of all of `family`. Past `room` it is only an upper bound.
    fn total_size(&self, family: &Family, room: usize) -> usize {
        let roughly = self.sizes().into_iter().fold(0, usize::saturating_add).saturating_mul(family.members.len());
        if !self.is_sparse() {
            return roughly;
        }
        let mut total = 0;
        for arguments in family.members.clone().map(|member| family.arguments(member)) {
            let sizes = self.terms().map(|term| term.size_at(&arguments)).chain([self.assignments.size_at(&arguments)]);
            total = sizes.fold(total, usize::saturating_add);
            if total > room {
                return roughly;
            }
        }
        total
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.conditions.iter().chain(&self.side_conditions).chain([&self.number]).map(|(term, _)| term)
    }

    fn is_sparse(&self) -> bool {
        self.assignments.is_sparse() || self.terms().any(Term::is_sparse)
    }

    /// Stands in for one with an error.
    fn stub(site: Site) -> Self {
        let never = (Term::Const(0), site);
        Self {
            conditions: vec![never.clone()],
            side_conditions: Vec::new(),
            number: never,
            assignments: Turns::default(),
        }
    }
}

/// How actions or goals are written and limited.
pub(super) struct Sort {
    /// In the order of the fields of [`Template`].
    keys: [&'static str; 4],
    default_number: i64,
    limit: usize,
    unit: &'static str,
}

pub(super) const ACTIONS: Sort =
    Sort { keys: ["requires", "while", "cost", "effects"], default_number: 1, limit: limits::ACTIONS, unit: "actions" };
const GOALS: Sort =
    Sort { keys: ["wants", "when", "priority", "then"], default_number: 0, limit: limits::GOALS, unit: "goals" };

impl Lowering<'_, '_> {
    pub(super) fn actions(&mut self, actions: &[Block]) {
        let ranges = self.model.ranges();
        let mut space = Namespace::new("Action::", names::VARIANTS);
        for block in self.unique(actions, "an action", |each| &each.head) {
            let first = self.model.actions.members.len();
            let Some((mut family, template)) = self.family(block, &ACTIONS, first, &mut space) else { continue };
            let faults = self.faults;
            let destination = block.fields.expr("at").and_then(|at| self.target(at, &family));
            let timing = block.fields.expr("duration").map(|duration| self.timing(duration, &family));
            family.item.broken |= self.faults > faults;
            self.note_cells(Owner::Action(first), &family);
            let uninterruptible = block.head.attributes.marker(Marker::Uninterruptible).is_some();
            for member in family.members.clone() {
                let arguments = family.arguments(member);
                let requires = ground_conditions(&template.conditions, &arguments, &ranges);
                let possible = !matches!(requires[..], [Clause { expr: Expr::Const(0), .. }]);
                let (cost, site) = &template.number;
                let is_sound = !family.item.broken;
                let timing = timing.as_ref().filter(|_| is_sound);
                let duration = timing.and_then(|timing| self.ground_duration(timing, member, &arguments, possible));
                let destination = destination.as_ref().filter(|_| is_sound);
                let (target, picked_target) =
                    destination.and_then(|at| self.ground_target(at, &arguments, possible)).unzip();
                let picked_target = picked_target.flatten();
                let action = Action {
                    requires,
                    effects: if possible {
                        self.effects(&template.assignments, &arguments, Owner::Action(member))
                    } else {
                        Vec::new()
                    },
                    cost: Clause::new(if possible { cost.ground(&arguments) } else { Expr::Const(0) }, *site),
                    holds: ground_conditions(
                        if possible { &template.side_conditions } else { &[] },
                        &arguments,
                        &ranges,
                    ),
                    target,
                    picked_target,
                    duration,
                    tuned_duration: timing.filter(|_| possible).and_then(|timing| timing.tuned(&arguments)),
                    uninterruptible,
                };
                self.model.actions.members.push(action);
            }
            self.model.actions.families.push(family);
        }
        self.leave_declaration();
    }

    pub(super) fn goals(&mut self, goals: &[Block]) {
        let ranges = self.model.ranges();
        let mut space = Namespace::new("Goal::", names::VARIANTS);
        for block in self.unique(goals, "a goal", |each| &each.head) {
            let first = self.model.goals.members.len();
            let Some((mut family, template)) = self.family(block, &GOALS, first, &mut space) else { continue };
            if block.fields.get("wants").is_none() && !block.head.broken {
                let message = format!("`{}` does not say what it wants; add `wants: condition`", family.item.name);
                self.error(family.item.site, message);
                family.item.broken = true;
            }
            self.note_cells(Owner::Goal(first), &family);
            for member in family.members.clone() {
                let arguments = family.arguments(member);
                let goal = Goal {
                    wants: ground_conditions(&template.conditions, &arguments, &ranges),
                    when: ground_conditions(&template.side_conditions, &arguments, &ranges),
                    priority: Clause::new(template.number.0.ground(&arguments), template.number.1),
                    then: self.effects(&template.assignments, &arguments, Owner::Goal(member)),
                };
                self.refuse_world_only(&goal.then);
                self.model.goals.members.push(goal);
            }
            self.model.goals.families.push(family);
        }
        self.leave_declaration();
    }

    fn refuse_world_only(&mut self, then: &[Effect]) {
        for Effect { fact, value } in then {
            if self.model.facts.members[*fact].world_only && self.reported.insert(value.site) {
                let name = &self.model.facts.family_of(*fact).item.name;
                let cure = "remove this, or make the fact plain `#[sensed]`";
                self.error(value.site, format!("only the world sets `{name}`, so `then` cannot; {cure}"));
            }
        }
    }

    pub(super) fn never(&mut self, conditions: &[ast::Expr]) {
        if let Some(excess) = conditions.get(limits::JOINS) {
            let message = format!("`never` has more than {} entries, which is the limit; combine some", limits::JOINS);
            return self.error(excess.site, message);
        }
        for condition in conditions {
            let faults = self.faults;
            let term = self.expect(condition, Kind::Bool);
            let name = Name { text: "never".to_owned(), raw: false, site: condition.site };
            if self.faults == faults && self.afford(&name, &[term.size()], term.size()) {
                self.model.never.push(Clause::new(term.ground(&[]), condition.site));
            }
        }
    }

    /// Leaves the block's parameters in scope. Gives nothing where not even one member fits.
    fn family(
        &mut self,
        block: &Block,
        sort: &Sort,
        first: usize,
        space: &mut Namespace,
    ) -> Option<(Family, Template)> {
        let (name, faults) = (&block.head.name, self.faults);
        let mut parameters = self.declare_parameters(&block.parameters, Self::element_type);
        let template = self.template(block, sort);
        if !self.has_few_parameters(name, parameters.len()) {
            parameters.clear();
        }
        let total = first.saturating_add(combinations(&parameters));
        if total > sort.limit {
            let cure = "each combination of parameters counts as one; use fewer parameters or narrower ranges";
            self.exceed(name, total, sort.limit, sort.unit, cure);
            shrink(&mut parameters, sort.limit - first);
        }
        if first == sort.limit {
            self.excused.insert(name.text.clone());
            return None;
        }
        let count = combinations(&parameters);
        let item = self.item(space, &block.head, upper_camel);
        let mut family = Family { item, parameters, members: first..first + count };
        family.item.broken |= self.faults > faults
            || !self.afford(name, &template.sizes(), template.total_size(&family, limits::TERMS - self.terms));
        let template = if family.item.broken { Template::stub(name.site) } else { template };
        Some((family, template))
    }

    /// Starts a declaration, with only its parameters in scope.
    pub(super) fn declare_parameters(&mut self, declared: &[Variable], type_of: TypeOf<Self>) -> Vec<Type> {
        self.leave_declaration();
        let declared = self.unique(declared, "a parameter", |each| &each.head);
        let typed: Vec<_> = declared.iter().map(|parameter| self.parameter_type(parameter, type_of)).collect();
        for (position, (parameter, &(_, kind))) in declared.iter().zip(&typed).enumerate() {
            self.scope.push(Binding { name: parameter.head.name.text.clone(), term: Term::Parameter(position), kind });
        }
        self.parameter_bounds = typed.iter().map(|(ty, _)| ty.bounds()).collect();
        typed.into_iter().map(|(ty, _)| ty).collect()
    }

    pub(super) fn leave_declaration(&mut self) {
        self.scope.clear();
        self.column_reads.clear();
    }

    fn parameter_type(&mut self, parameter: &Variable, type_of: TypeOf<Self>) -> (Type, Kind) {
        let faults = self.faults;
        let Some(written) = &parameter.ty else { return (Type::Bool, Kind::Unknown) };
        let ty = type_of(self, written);
        if !written.indices.is_empty() {
            self.error(written.site, "a parameter cannot be an array; make it the enum, and index a fact with it");
        }
        if let Some(value) = &parameter.value {
            self.error(value.site, "a parameter has no default, since the planner tries every value; remove this");
        }
        (ty, if self.faults == faults { ty.into() } else { Kind::Unknown })
    }

    pub(super) fn template(&mut self, block: &Block, sort: &Sort) -> Template {
        let [conditions, side_conditions, number, effects] = sort.keys;
        let [conditions, side_conditions] = [conditions, side_conditions].map(|key| {
            let mut conjuncts = Vec::new();
            block.fields.expr(key).inspect(|condition| self.conjuncts(condition, &mut conjuncts));
            conjuncts
        });
        let number = match block.fields.expr(number) {
            Some(number) => (self.with_tunables(|lowering| lowering.expect(number, Kind::Int)), number.site),
            None => (Term::Const(sort.default_number), block.head.name.site),
        };
        Template { conditions, side_conditions, number, assignments: self.assignments(block.fields.effects(effects)) }
    }

    fn conjuncts(&mut self, condition: &ast::Expr, conjuncts: &mut Vec<Written>) {
        match &condition.kind {
            ExprKind::Chain(first, rest) if rest[0].0 == ast::Operator::And => {
                self.conjuncts(first, conjuncts);
                rest.iter().for_each(|(_, operand)| self.conjuncts(operand, conjuncts));
            }
            _ => conjuncts.push((self.expect(condition, Kind::Bool), condition.site)),
        }
    }
}

/// Leaves out what always holds. What never does is the only clause.
pub(super) fn ground_conditions(conditions: &[Written], arguments: &[i64], ranges: &[Bounds]) -> Vec<Clause> {
    let mut clauses = Vec::with_capacity(conditions.len());
    for (term, site) in conditions {
        match term.ground(arguments) {
            Expr::Const(0) => return vec![Clause::new(Expr::FALSE, *site)],
            Expr::Const(_) => {}
            Expr::All(operands) => {
                // An `all` over a table's row asks for `stock >= 0` of each item that the row leaves out.
                let telling = operands.iter().filter(|operand| !is_met_by_range(operand, ranges));
                clauses.extend(telling.map(|operand| Clause::new(operand.clone(), *site)));
            }
            expr => clauses.push(Clause::new(expr, *site)),
        }
    }
    clauses
}

fn is_met_by_range(condition: &Expr, ranges: &[Bounds]) -> bool {
    let Expr::Binary(Operator::Ge | Operator::Le, sides) = condition else { return false };
    matches!(**sides, [Expr::Fact(_), Expr::Const(_)]) && condition.bounds(ranges).low != 0
}

/// Makes the parameters fit `room` members, keeping their Rust types if that is enough.
fn shrink(parameters: &mut Vec<Type>, room: usize) {
    for ty in parameters.iter_mut() {
        if let Type::Int(bounds) = ty {
            *bounds = Bounds::only(bounds.low);
        }
    }
    if combinations(parameters) > room {
        parameters.clear();
    }
}
