//! Mentions of actions, goals and targets by name: `walk`, `walk(Shop)`, `stall[item]`.

use super::Lowering;
use super::names::{Namespace, upper_snake};
use super::resolve::Dimension;
use super::term::{Element, Store};
use crate::diagnostics::{counted, listed};
use crate::limits;
use crate::model::{Capability, Choice, Clause, Family, Model, Type};
use crate::syntax::ast::{self, Expr, ExprKind, Name};

#[derive(Clone, Copy)]
pub enum Mention {
    Action,
    Goal,
    Target,
}

impl Mention {
    fn noun(self) -> &'static str {
        match self {
            Self::Action => "action",
            Self::Goal => "goal",
            Self::Target => "target",
        }
    }

    fn families(self, model: &Model) -> &[Family] {
        match self {
            Self::Action => &model.actions.families,
            Self::Goal => &model.goals.families,
            Self::Target => &model.targets.families,
        }
    }
}

/// The `at` of an action, whose indices may use its parameters and read facts.
pub struct Destination {
    element: Element,
    site: crate::syntax::Site,
}

/// A mention whose name is resolved.
struct Named<'e> {
    name: &'e Name,
    first: usize,
    parameters: Vec<Type>,
    arguments: &'e [Expr],
}

impl Lowering<'_, '_> {
    fn named<'e>(&mut self, expr: &'e Expr, mention: Mention) -> Option<Named<'e>> {
        let noun = mention.noun();
        let (ExprKind::Path(name, arguments) | ExprKind::Call(name, arguments)) = &expr.kind else {
            self.error(expr.site, format!("expected the name of one {noun}"));
            return None;
        };
        let families = mention.families(&self.model);
        match families.iter().find(|family| family.item.name == name.text) {
            Some(family) if !family.item.broken => {
                return Some(Named {
                    name,
                    first: family.members.start,
                    parameters: family.parameters.clone(),
                    arguments,
                });
            }
            Some(_) => self.faults += 1,
            None => {
                let names: Vec<_> = families.iter().map(|family| family.item.name.clone()).collect();
                let cure = match mention {
                    Mention::Target => format!("declare it with `targets {{ {} }}`", name.text),
                    _ if names.is_empty() => "the domain has none".to_owned(),
                    _ => format!("the domain has {}", listed(&names, "and")),
                };
                self.unknown(name, &format!("unknown {noun}"), &names, &cure);
            }
        }
        None
    }

    /// A bare name stands for all its members, and `_` for all values of one parameter.
    pub(super) fn choice(&mut self, expr: &Expr, mention: Mention) -> Option<Choice> {
        let Named { name, first, parameters, arguments } = self.named(expr, mention)?;
        if !arguments.is_empty() && arguments.len() != parameters.len() {
            let wanted = counted(parameters.len(), "argument");
            self.error(expr.site, format!("`{}` takes {wanted}, found {}", name.text, arguments.len()));
            return None;
        }
        let mut offsets = vec![0];
        for (position, ty) in parameters.iter().enumerate() {
            let (range, count) = (ty.bounds(), ty.bounds().count() as usize);
            let chosen = match arguments.get(position).filter(|argument| !argument.is_wildcard()) {
                Some(argument) => {
                    let offset =
                        (self.constant_within(argument, (*ty).into(), range, &name.text)? - range.low) as usize;
                    offset..offset + 1
                }
                None => 0..count,
            };
            self.may_list(name, offsets.len() * chosen.len()).then_some(())?;
            offsets = offsets.iter().flat_map(|outer| chosen.clone().map(move |inner| outer * count + inner)).collect();
        }
        Some(Choice { members: offsets.iter().map(|offset| first + offset).collect(), site: expr.site })
    }

    pub(super) fn target(&mut self, expr: &Expr, action: &Family) -> Option<Destination> {
        let Named { name, first, parameters, arguments } = self.named(expr, Mention::Target)?;
        let element = self.indexed(name, &Store::Facts(first), &Dimension::of(&parameters), arguments, expr.site)?;
        let picked = element.indices.iter().filter(|(index, _)| index.reads_facts());
        if let Some(choices) = picked.map(|&(_, length)| length).reduce(usize::saturating_mul) {
            self.picks = self.picks.saturating_add(choices.saturating_mul(action.members.len()));
            if self.picks > limits::ACTIONS {
                let cure = "an action counts once for each target that a fact can pick for it; use fewer of those";
                self.exceed(name, self.picks, limits::ACTIONS, "choices of a target", cure);
                return None;
            }
            let size = element.size(1);
            self.afford(name, &[size], size.saturating_mul(action.members.len())).then_some(())?;
        }
        Some(Destination { element, site: expr.site })
    }

    /// The first target that it may be, and which it is if facts pick that. It need have none where the action is not `possible`.
    pub(super) fn ground_target(
        &mut self,
        Destination { element, site }: &Destination,
        arguments: &[i64],
        possible: bool,
    ) -> Option<(usize, Option<Clause>)> {
        let number = element.number(arguments);
        if let Some(target) = number.constant() {
            return Some((target as usize, None));
        }
        let read = number.facts();
        let travelled = self.model.travelled_facts().find(|fact| read.contains(fact));
        if let Some(fact) = travelled
            && self.reported.insert(*site)
        {
            let problem =
                format!("`travel` changes `{}`, so it cannot say where a journey leads", self.model.fact_label(fact));
            self.error(*site, format!("{problem}\npick the target by another fact, or by a parameter"));
        }
        if !read.is_empty() {
            let picked = Some(Clause::new(number, *site)).filter(|_| possible);
            return Some((element.least_number(arguments)?, picked));
        }
        if possible && self.reported.insert(*site) {
            let problem = "an index here is out of range, divides by zero or overflows 64 bits";
            self.error(*site, format!("for some parameters {problem}; rule those out in `requires`"));
        }
        None
    }

    pub(super) fn capabilities(&mut self, capabilities: &[ast::Capability], space: &mut Namespace) {
        let declared = self.unique(capabilities, "a capability", |each| &each.head);
        for capability in &declared {
            let item = self.item(space, &capability.head, upper_snake);
            self.model.capabilities.push(Capability { item, actions: Vec::new() });
        }
        let includes =
            declared.iter().map(|each| each.actions.iter().filter_map(|entry| self.included(entry)).collect());
        let includes = includes.collect();
        for position in self.dependency_order(includes, "move what they share to a capability of its own") {
            let faults = self.faults;
            let mut actions = Vec::new();
            for entry in &declared[position].actions {
                if let Some((other, name)) = self.included(entry) {
                    if !self.may_list(name, self.model.capabilities[other].actions.len()) {
                        break;
                    }
                    self.faults += usize::from(self.model.capabilities[other].item.broken);
                    actions.extend_from_slice(&self.model.capabilities[other].actions);
                } else if let Some(choice) = self.choice(entry, Mention::Action) {
                    actions.extend(choice.members);
                }
            }
            actions.sort_unstable();
            actions.dedup();
            let capability = &mut self.model.capabilities[position];
            capability.item.broken |= self.faults > faults;
            capability.actions = actions;
        }
    }

    /// The capability that an entry of another names. An action of the same name comes first.
    fn included<'e>(&self, entry: &'e Expr) -> Option<(usize, &'e Name)> {
        let name = entry.word()?;
        let position = self.model.capabilities.iter().position(|each| each.item.name == name.text)?;
        self.model.actions.families.iter().all(|family| family.item.name != name.text).then_some((position, name))
    }
}
