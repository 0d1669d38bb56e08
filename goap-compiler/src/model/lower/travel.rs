//! The `travel` block, the facts that open routes, and the prices of a check that read those.

use super::Lowering;
use super::resolve::Binding;
use super::term::{Element, Store, Term};
use super::types::Kind;
use crate::limits;
use crate::model::{Bounds, Clause, Expr, Item, Owner, Travel};
use crate::syntax::Marker;
use crate::syntax::ast::{self, Block, Name, Use, Variable};

pub const DISTANCE: &str = "distance";

/// A distance of 0 is no journey.
const DISTANCES: Bounds = Bounds::new(1, i32::MAX as i64);

/// What `never` stands for within a price. No price is near it.
const BARRED: i64 = i64::MIN / 2;

impl Lowering<'_, '_> {
    pub(super) fn route_facts(&mut self, facts: &[&Variable]) {
        for fact in facts {
            let Some(site) = fact.head.attributes.marker(Marker::OpensRoutes) else { continue };
            let (name, symbol) = (&fact.head.name, self.symbols[&fact.head.name.text].clone());
            let Some(family) = symbol.family else { continue };
            self.model.review.usage[family].read = true;
            let members = self.model.facts.families[family].members.clone();
            let (total, most) = (self.model.route_facts.len() + members.len(), self.most_route_facts());
            if symbol.kind != Kind::Bool {
                let problem =
                    format!("only a `bool` can open routes, and `{}` is {}", name.text, self.describe(symbol.kind));
                self.error(site, format!("{problem}\ndeclare a `bool` for each way that can be open or shut"));
            } else if total > most {
                let cure = match most < limits::ROUTE_FACTS {
                    true => {
                        "a planner keeps each journey for each combination of them; declare fewer of them, or fewer targets"
                    }
                    false => "each element of an array counts; let the travel hook see to the doors that no plan opens",
                };
                self.exceed(name, total, most, "facts that open routes", cure);
            } else {
                self.model.route_facts.extend(members);
            }
        }
    }

    fn most_route_facts(&self) -> usize {
        let journeys = (self.model.sites() + 1) * self.model.sites().max(1);
        ((limits::JOURNEYS / journeys).max(1).ilog2() as usize).min(limits::ROUTE_FACTS)
    }

    pub(super) fn travel(&mut self, blocks: &[Block]) {
        let Some((block, others)) = blocks.split_first() else { return };
        for other in others {
            let cure = "every journey follows the same rules; join the two, and choose between them with `if`";
            self.error(other.head.name.site, format!("the domain has a `travel` block already\n{cure}"));
        }
        let (name, faults, distance) = (&block.head.name, self.faults, self.model.facts.members.len());
        self.add_hidden_fact(DISTANCES, DISTANCES.low);
        let term = Term::Element(Element { store: Store::Facts(distance), indices: Vec::new() });
        self.declare_parameters(&[], Self::element_type);
        self.scope.push(Binding { name: DISTANCE.to_owned(), term, kind: Kind::Int });
        let template = self.template(block, &super::behaviour::ACTIONS);
        let sizes = template.sizes();
        let is_sound = self.faults == faults && !block.head.broken && self.afford(name, &sizes, sizes.iter().sum());
        let item = Item::new(&block.head, self.model.item.ident.clone());
        let mut travel = Travel {
            item,
            distance,
            requires: Vec::new(),
            effects: Vec::new(),
            cost: Clause::new(Expr::Fact(distance), name.site),
        };
        if is_sound {
            travel.requires = super::behaviour::ground_conditions(&template.conditions, &[], &self.model.ranges());
            travel.effects = self.effects(&template.assignments, &[], Owner::Travel);
            if block.fields.get("cost").is_some() {
                travel.cost = Clause::new(template.number.0.ground(&[]), template.number.1);
            }
        }
        self.model.travel = Some(travel);
        self.leave_declaration();
    }

    pub(super) fn misplaced_distance(&mut self, name: &Name) {
        let cure = "move this into `travel { ... }`, hand `distance` to a `let` as an argument, or declare a fact of that name";
        self.excused.insert(name.text.clone());
        self.error(name.site, format!("`distance` is the length of a journey, and only `travel` knows that\n{cure}"));
    }

    /// The price of a check's leg for each combination of route facts. `None` within is for a barred way.
    pub(super) fn prices(&mut self, price: Option<&ast::Expr>) -> Option<Vec<Option<u64>>> {
        let (combinations, costs) = (1usize << self.model.route_facts.len(), Bounds::new(0, u32::MAX.into()));
        let Some(price) = price else { return Some(vec![None; combinations]) };
        if !self.names_a_fact(price) {
            let price = self.constant_within(price, Kind::Int, costs, "travel")?;
            return Some(vec![Some(price.unsigned_abs()); combinations]);
        }
        let faults = self.faults;
        self.scope.push(Binding { name: "never".to_owned(), term: Term::Const(BARRED), kind: Kind::Int });
        let term = self.expect(price, Kind::Int);
        self.scope.pop();
        let name = Name { text: "travel".to_owned(), raw: false, site: price.site };
        let expr =
            (self.faults == faults && self.afford(&name, &[term.size()], term.size())).then(|| term.ground(&[]))?;
        let routes = self.model.route_facts.clone();
        let prices = (0..combinations as i64).map(|open| {
            match expr.substitute(&|fact| routes.iter().position(|&each| each == fact).map(|bit| open >> bit & 1)) {
                Expr::Const(BARRED) => Some(None),
                other => other
                    .constant()
                    .filter(|&price| costs.covers(Bounds::only(price)))
                    .map(|price| Some(price.unsigned_abs())),
            }
        });
        let prices: Option<_> = prices.collect();
        if prices.is_none() {
            let form = "as in `if gate_open { 5 } else { never }`";
            self.error(
                price.site,
                format!(
                    "a price is `never` or within `{costs}`, and reads only facts marked `#[opens_routes]`, {form}"
                ),
            );
        }
        prices
    }

    fn names_a_fact(&self, expr: &ast::Expr) -> bool {
        let mut found = false;
        expr.each_use(&mut |used| {
            let Use::Value(name) = used else { return };
            found |= self.symbols.get(&name.text).is_some_and(|symbol| symbol.family.is_some());
        });
        found
    }
}
