//! Mentions of actions, goals and targets by name: `walk`, `walk(Shop)`, `stall[item]`.

use super::Lowering;
use super::names::{Namespace, upper_snake};
use super::resolve::Dimension;
use super::term::Term;
use crate::diagnostics::{counted, listed};
use crate::model::{Capability, Choice, Family, Model, Type};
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

/// The `at` of an action, whose indices may use its parameters.
pub struct Destination {
    first: usize,
    indices: Vec<(Term, usize)>,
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
            let chosen =
                match arguments.get(position).filter(|argument| argument.word().is_none_or(|word| word.text != "_")) {
                    Some(argument) => {
                        let offset =
                            (self.constant_within(argument, (*ty).into(), range, &name.text)? - range.low) as usize;
                        offset..offset + 1
                    }
                    None => 0..count,
                };
            offsets = offsets.iter().flat_map(|outer| chosen.clone().map(move |inner| outer * count + inner)).collect();
        }
        Some(Choice { members: offsets.iter().map(|offset| first + offset).collect(), site: expr.site })
    }

    pub(super) fn target(&mut self, expr: &Expr) -> Option<Destination> {
        let Named { name, first, parameters, arguments } = self.named(expr, Mention::Target)?;
        if !self.is_indexed_fully(name, &Dimension::of(&parameters), arguments, expr.site) {
            return None;
        }
        let mut indices = Vec::new();
        for (argument, ty) in arguments.iter().zip(parameters) {
            let index = self.expect(argument, ty.into());
            if index.reads_facts() {
                let cure = "give the action a parameter, and require it to equal the fact";
                self.error(argument.site, format!("the target of an action cannot depend on a fact\n{cure}"));
            }
            indices.push((index, ty.bounds().count() as usize));
        }
        Some(Destination { first, indices, site: expr.site })
    }

    pub(super) fn ground_target(&mut self, target: &Destination, arguments: &[i64]) -> Option<usize> {
        let offset = target.indices.iter().try_fold(0, |offset, (index, length)| {
            Some(offset * length + index.ground(arguments).constant()? as usize)
        });
        if offset.is_none() && self.reported.insert(target.site) {
            self.error(target.site, "an index here divides by zero or overflows 64 bits");
        }
        Some(target.first + offset?)
    }

    pub(super) fn capabilities(&mut self, capabilities: &[ast::Capability], space: &mut Namespace) {
        for declared in self.unique(capabilities, "a capability", |each| &each.head) {
            let faults = self.faults;
            let choices = declared.actions.iter().filter_map(|action| self.choice(action, Mention::Action));
            let mut actions: Vec<_> = choices.flat_map(|choice| choice.members).collect();
            actions.sort_unstable();
            actions.dedup();
            let mut item = self.item(space, &declared.head, upper_snake);
            item.broken |= self.faults > faults;
            self.model.capabilities.push(Capability { item, actions });
        }
    }
}
