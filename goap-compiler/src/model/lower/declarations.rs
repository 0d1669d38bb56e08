//! Enums, facts, targets and options.

use super::Lowering;
use super::names::{self, Namespace, snake, upper_camel, upper_snake};
use super::resolve::{Dimension, Symbol};
use super::term::Store;
use super::types::{Kind, combinations};
use crate::diagnostics::plain;
use crate::limits;
use crate::model::{Bounds, Enum, Fact, Family, Item, Target, Type, Usage};
use crate::syntax::Marker;
use crate::syntax::ast::{self, Name, Variable};
use proc_macro2::Ident;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The names that facts take in the generated code.
struct FactNames {
    variants: Namespace,
    methods: Namespace,
    flags: Namespace,
}

impl Lowering<'_, '_> {
    pub(super) fn enums(&mut self, enums: &[ast::Enum]) {
        let mut types = Namespace::new("", names::TYPES);
        for declared in self.unique(enums, "an enum", |each| &each.head) {
            let mut item = self.item(&mut types, &declared.head, upper_camel);
            let mut space = Namespace::new(format!("{}::", item.name), names::VARIANTS);
            let mut heads = self.unique(&declared.variants, "a variant", |head| head);
            if heads.len() > limits::VARIANTS {
                let message =
                    format!("`{}` has {} variants, and the limit is {}", item.name, heads.len(), limits::VARIANTS);
                self.error(item.site, message);
                heads.truncate(limits::VARIANTS);
                item.broken = true;
            }
            let mut variants: Vec<_> = heads.iter().map(|head| self.item(&mut space, head, upper_camel)).collect();
            if variants.is_empty() {
                if !item.broken {
                    self.error(item.site, format!("`{}` has no variants; give it at least one", item.name));
                }
                item.broken = true;
                variants.push(Item {
                    ident: Ident::new("Missing", item.ident.span()),
                    attributes: Vec::new(),
                    ..item.clone()
                });
            }
            let positions = heads.iter().zip(0..);
            self.variants
                .push(positions.map(|(head, at)| (upper_camel(&head.name.text), at)).collect::<BTreeMap<_, _>>());
            let mut by_plain_name = BTreeMap::new();
            for (variant, position) in variants.iter().zip(0..) {
                by_plain_name.entry(plain(&variant.name)).and_modify(|shared| *shared = None).or_insert(Some(position));
            }
            self.plain_variants.push(by_plain_name);
            self.model.enums.push(Enum { item, variants, mirrors: declared.head.attributes.mirrors.clone() });
            self.variant_spaces.push(space);
        }
    }

    /// Makes the facts' names known, so that a constant which uses one is told why it cannot.
    pub(super) fn announce_facts<'d>(&mut self, facts: &'d [Variable]) -> Vec<&'d Variable> {
        let facts = self.unique(facts, "a fact", |each| &each.head);
        for fact in &facts {
            self.symbols.insert(fact.head.name.text.clone(), Rc::new(Symbol::broken(true)));
            self.symbol_sites.insert(fact.head.name.text.clone(), fact.head.name.site);
        }
        facts
    }

    /// Gives the bits that they take.
    pub(super) fn facts(&mut self, facts: &[&Variable]) -> usize {
        let mut names = FactNames {
            variants: Namespace::new("Fact::", names::VARIANTS),
            methods: Namespace::new("State::", names::METHODS),
            flags: Namespace::new("Flags::", &[]),
        };
        let mut bits = 0;
        for declared in facts {
            self.fact(declared, &mut names, &mut bits);
        }
        bits
    }

    fn fact(&mut self, declared: &Variable, names: &mut FactNames, bits: &mut usize) {
        let (name, faults) = (&declared.head.name, self.faults);
        let ty = declared.ty.as_ref().map_or(Type::Bool, |ty| self.element_type(ty));
        let indices = declared.ty.as_ref().map_or_else(Vec::new, |ty| self.index_types(&ty.indices));
        if !self.has_room_for_fact(name, ty, &indices, bits) {
            return;
        }
        let (first, dimensions) = (self.model.facts.members.len(), Dimension::of(&indices));
        let sound = self.faults == faults && declared.ty.is_some();
        let defaults =
            declared.value.as_ref().filter(|_| sound).and_then(|value| self.values(value, ty, &dimensions, name));
        let saturating = declared.head.attributes.marker(Marker::Saturating);
        if let Some(site) = saturating.filter(|_| sound && !matches!(ty, Type::Int(_))) {
            self.error(
                site,
                format!("only a number can saturate, and `{}` is {}", name.text, self.describe(ty.into())),
            );
        }

        let prefixes: &[&str] =
            if let Type::Int(_) = ty { &["", "with_", "set_", "try_set_"] } else { &["", "with_", "set_"] };
        let getter = self.claim(&mut names.methods, name, snake(&name.text), prefixes);
        let item = self.item(&mut names.variants, &declared.head, upper_camel);
        let family = Family { item, members: first..first + combinations(&indices), parameters: indices };
        for member in family.members.clone() {
            let flag = (ty == Type::Bool).then(|| self.flag(&mut names.flags, name, &family, member));
            self.model.facts.members.push(Fact {
                ty,
                default: defaults.as_ref().map_or(ty.bounds().low, |values| values.run_at(member - first).value),
                sensed: declared.head.attributes.marker(Marker::Sensed).is_some(),
                world_only: declared.head.attributes.marker(Marker::SensedOnly).is_some(),
                saturating: saturating.is_some() && matches!(ty, Type::Int(_)),
                getter: getter.clone(),
                flag,
            });
        }
        if sound {
            let family = Some(self.model.facts.families.len());
            let symbol =
                Symbol { kind: ty.into(), dimensions, store: Store::Facts(first), family, written: Rc::default() };
            self.symbols.insert(name.text.clone(), Rc::new(symbol));
        }
        self.model.facts.families.push(family);
        self.model.review.usage.push(Usage { skipped: self.excused.contains(&name.text), ..Usage::default() });
    }

    pub(super) fn has_room_for_fact(&mut self, name: &Name, ty: Type, indices: &[Type], bits: &mut usize) -> bool {
        let count = combinations(indices);
        let width = (ty.bounds().count() - 1).checked_ilog2().map_or(0, |highest| highest as usize + 1);
        let total_bits = count.saturating_mul(width).saturating_add(*bits);
        let total = count.saturating_add(self.model.facts.members.len());
        if total_bits > limits::STATE_BITS {
            let cure = "narrow the ranges, shorten the arrays, or split the domain";
            self.exceed(name, total_bits, limits::STATE_BITS, "bits of state", cure);
        } else if total > limits::FACTS {
            self.exceed(name, total, limits::FACTS, "facts", "each element of an array counts; use fewer");
        } else if self.has_few_parameters(name, indices.len()) {
            *bits = total_bits;
            return true;
        }
        false
    }

    pub(super) fn has_few_parameters(&mut self, name: &Name, count: usize) -> bool {
        if count > limits::PARAMETERS {
            let message =
                format!("`{}` has {count} parameters or indices, and the limit is {}", name.text, limits::PARAMETERS);
            self.error(name.site, message);
        }
        count <= limits::PARAMETERS
    }

    fn flag(&mut self, flags: &mut Namespace, name: &Name, family: &Family, member: usize) -> Ident {
        let mut flag = upper_snake(&name.text);
        for (ty, value) in family.parameters.iter().zip(family.arguments(member)) {
            let index = self.model.spell(*ty, value).replace('-', "minus_");
            flag = format!("{}_{}", flag.trim_end_matches('_'), upper_snake(&index));
        }
        self.claim(flags, name, flag, &[""])
    }

    pub(super) fn targets(&mut self, targets: &[ast::Target]) {
        let mut space = Namespace::new("Target::", names::VARIANTS);
        for declared in self.unique(targets, "a target", |each| &each.head) {
            let (name, faults) = (&declared.head.name, self.faults);
            let parameters = self.index_types(&declared.indices);
            let first = self.model.targets.members.len();
            let end = first.saturating_add(combinations(&parameters));
            let target = Target { candidates: declared.head.attributes.candidates };
            let sites = (end - first).saturating_mul(target.sites()).saturating_add(self.model.sites());
            if sites > limits::TARGETS {
                let cure = match sites > end {
                    true => "each index and each candidate counts; declare fewer",
                    false => "each index counts; let the game choose among those of one kind",
                };
                self.exceed(name, sites, limits::TARGETS, "targets", cure);
            } else if self.has_few_parameters(name, parameters.len()) {
                let mut item = self.item(&mut space, &declared.head, upper_camel);
                item.broken |= self.faults > faults;
                self.model.targets.members.resize(end, target);
                self.model.targets.families.push(Family { item, parameters, members: first..end });
                continue;
            }
            self.excused.insert(name.text.clone());
        }
    }

    pub(super) fn options(&mut self, fields: &ast::Fields) {
        if let Some(steps) = self.option(fields, "max_steps", Bounds::new(1, limits::MAX_STEPS as i64)) {
            self.model.options.max_steps = steps;
        }
        let most_bytes = if self.input.is_loaded() { limits::LOADED_TABLE_BYTES } else { limits::TABLE_BYTES };
        if let Some(bytes) = self.option(fields, "table_bytes", Bounds::new(0, most_bytes)) {
            self.model.options.table_bytes = bytes;
        }
        if let Some(rests) = self.option(fields, "max_rests", Bounds::new(1, limits::MAX_RESTS)) {
            self.model.options.max_rests = rests;
        }
        if let Some(conditions) = self.option(fields, "max_conditions", Bounds::new(0, limits::MAX_CONDITIONS)) {
            self.model.options.max_conditions = conditions;
        }
        let is_lean = fields.expr("lean_planner").and_then(|expr| self.constant(expr, Kind::Bool)) == Some(1);
        self.model.options.lean_planner = is_lean;
        if fields.expr("lean_agents").and_then(|expr| self.constant(expr, Kind::Bool)) == Some(1) {
            self.make_agents_lean(fields);
        }
    }

    fn make_agents_lean(&mut self, fields: &ast::Fields) {
        for (key, parts) in [("max_rests", "rests"), ("max_conditions", "orders")] {
            if let Some(expr) = fields.expr(key) {
                self.error(expr.site, format!("lean agents have no {parts}; remove `{key}` or `lean_agents`"));
            }
        }
        let options = &mut self.model.options;
        (options.lean_agents, options.max_rests, options.max_conditions) = (true, 0, 0);
    }

    fn option(&mut self, fields: &ast::Fields, key: &str, range: Bounds) -> Option<usize> {
        self.constant_within(fields.expr(key)?, Kind::Int, range, key).map(|value| value as usize)
    }
}
