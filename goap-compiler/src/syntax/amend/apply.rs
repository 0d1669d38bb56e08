//! Makes the changes, so that later stages see a domain that could have been written that way.

use super::Amendments;
use crate::diagnostics::{Diagnostics, closest};
use crate::syntax::Site;
use crate::syntax::ast::{Block, Element, Enum, Expr, ExprKind, Fields, Head, Items, Name, Value, Variable};
use crate::syntax::parser::Parser;
use std::collections::BTreeMap;

/// The declarations of one keyword, by name.
struct Directory {
    keyword: &'static str,
    positions: BTreeMap<String, usize>,
}

impl Directory {
    fn new<'h>(keyword: &'static str, heads: impl Iterator<Item = &'h Head>) -> Self {
        Self { keyword, positions: heads.map(|head| head.name.text.clone()).zip(0..).collect() }
    }
}

/// Where each name is removed.
type Removed = BTreeMap<String, Site>;

struct Amender<'a, 's> {
    diagnostics: &'a mut Diagnostics<'s>,
    /// Whether an earlier error may have hidden a declaration.
    is_in_doubt: bool,
}

impl Parser<'_, '_> {
    pub fn amend(&mut self, items: &mut Items) {
        let Amendments { replacements, removals, variants, rows, elements, actions } =
            std::mem::take(&mut self.amendments);
        let is_in_doubt = items.incomplete || items.foundations_broken;
        let errors = self.diagnostics.error_count();
        let mut amender = Amender { diagnostics: self.diagnostics, is_in_doubt };

        let tables = Directory::new("table", self.tables.iter().map(|table| &items.enums[table.id].head));
        let rows = rows.into_iter().filter_map(|(name, rows)| Some((amender.find(&tables, &name, "extend")?, rows)));
        let rows: Vec<_> = rows.collect();
        let variants = amender.owners_of_variants(items, &tables, variants);
        self.finish_tables(items, rows);

        let mut amender = Amender { diagnostics: self.diagnostics, is_in_doubt };
        amender.replace_and_remove(items, replacements, &removals);
        amender.add_elements(items, elements);
        variants.into_iter().for_each(|(id, variants)| items.enums[id].variants.extend(variants));
        amender.add_to_capabilities(items, actions);
        let [actions, goals] = ["action", "goal"].map(|keyword| removed(&removals, keyword));
        amender.forget(items, &actions, &goals);
        items.foundations_broken |= self.diagnostics.error_count() > errors;
    }
}

fn removed(removals: &[(&str, Name)], keyword: &str) -> Removed {
    let names = removals.iter().filter(|(of, _)| *of == keyword);
    names.map(|(_, name)| (name.text.clone(), name.site)).collect()
}

impl Amender<'_, '_> {
    fn find(&mut self, directory: &Directory, name: &Name, verb: &str) -> Option<usize> {
        let position = directory.positions.get(&name.text).copied();
        if position.is_none() && !self.is_in_doubt && !self.diagnostics.is_full() {
            let cure = match closest(&name.text, directory.positions.keys().map(String::as_str)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "add the file that declares it, or leave this out".to_owned(),
            };
            let problem = format!("there is no {} `{}` to {verb}", directory.keyword, name.text);
            self.diagnostics.error(name.site, format!("{problem}; {cure}"));
        }
        position
    }

    fn replace_and_remove(&mut self, items: &mut Items, new: Items, removals: &[(&str, Name)]) {
        let blocks = [
            ("action", &mut items.actions, new.actions),
            ("goal", &mut items.goals, new.goals),
            ("check", &mut items.checks, new.checks),
        ];
        for (keyword, blocks, new) in blocks {
            let directory = Directory::new(keyword, blocks.iter().map(|block| &block.head));
            let removed = removed(removals, keyword);
            self.replace(&directory, blocks, new, &removed, |block| &block.head);
            for (_, name) in removals.iter().filter(|(of, _)| *of == keyword) {
                self.find(&directory, name, "remove");
            }
            blocks.retain(|block| !removed.contains_key(&block.head.name.text));
        }
        let constants = Directory::new("const", items.constants.iter().map(|constant| &constant.head));
        self.replace(&constants, &mut items.constants, new.constants, &Removed::new(), |constant| &constant.head);
        let definitions = Directory::new("let", items.definitions.iter().map(|definition| &definition.head));
        self.replace(&definitions, &mut items.definitions, new.definitions, &Removed::new(), |each| &each.head);
        for option in new.options.0 {
            items.options.0.retain(|old| old.key != option.key);
            items.options.0.push(option);
        }
    }

    /// Each takes the place of its namesake, so that the others keep their numbers.
    fn replace<T>(
        &mut self,
        directory: &Directory,
        all: &mut [T],
        new: Vec<T>,
        removed: &Removed,
        head: fn(&T) -> &Head,
    ) {
        let mut replaced = BTreeMap::new();
        for replacement in new {
            let name = &head(&replacement).name;
            let Some(position) = self.find(directory, name, "replace") else { continue };
            let clash = match (replaced.get(&position), removed.get(&name.text)) {
                (Some(&other), _) => Some((other, "replaced twice")),
                (_, Some(&other)) => Some((other, "both replaced and removed")),
                _ => None,
            };
            if let Some((other, how)) = clash {
                let message = format!("the {} `{}` is {how}; keep one", directory.keyword, name.text);
                self.diagnostics.clash(name.site, Some(other), message);
            } else {
                replaced.insert(position, name.site);
                all[position] = replacement;
            }
        }
    }

    /// The position of the enum that each list of variants is for.
    fn owners_of_variants(
        &mut self,
        items: &Items,
        tables: &Directory,
        lists: Vec<(Name, Vec<Head>)>,
    ) -> Vec<(usize, Vec<Head>)> {
        let enums = Directory::new("enum", items.enums.iter().map(|declared| &declared.head));
        let with_owner = |(name, variants): (Name, _)| {
            if tables.positions.contains_key(&name.text) {
                self.diagnostics.error(name.site, format!("`{0}` is a table; write `extend table {0}`", name.text));
                return None;
            }
            Some((self.find(&enums, &name, "extend")?, variants))
        };
        lists.into_iter().filter_map(with_owner).collect()
    }

    /// The enums must not have been extended yet, since a list has a value for each variant that it was written for.
    fn add_elements(&mut self, items: &mut Items, lists: Vec<(Name, Vec<(Expr, Expr)>)>) {
        let constants = Directory::new("const", items.constants.iter().map(|constant| &constant.head));
        for (name, elements) in lists {
            let Some(position) = self.find(&constants, &name, "extend") else { continue };
            let constant = &mut items.constants[position];
            match by_key(constant, &items.enums) {
                Some(entries) => entries.extend(elements),
                None => self.diagnostics.error(
                    name.site,
                    format!(
                        "only an array with a type such as `[i32; Item]` can be extended; write `replace const {} = ...`",
                        name.text
                    ),
                ),
            }
        }
    }

    fn add_to_capabilities(&mut self, items: &mut Items, lists: Vec<(Name, Vec<Expr>)>) {
        let capabilities = Directory::new("capability", items.capabilities.iter().map(|each| &each.head));
        for (name, actions) in lists {
            if let Some(position) = self.find(&capabilities, &name, "extend") {
                items.capabilities[position].actions.extend(actions);
            }
        }
    }

    /// A capability loses what is removed. A check that rests on it is an error.
    fn forget(&mut self, items: &mut Items, actions: &Removed, goals: &Removed) {
        let capabilities = Directory::new("capability", items.capabilities.iter().map(|each| &each.head));
        for capability in &mut items.capabilities {
            let is_a_capability = |name: &Name| capabilities.positions.contains_key(&name.text);
            capability.actions.retain(|entry| removal(entry, actions).is_none_or(|(name, _)| is_a_capability(name)));
        }
        items.checks.retain_mut(|Block { head, fields, .. }| {
            drop_from_avoids(fields, actions);
            let first = |key, removed| fields.expr(key)?.entries().iter().find_map(|entry| removal(entry, removed));
            let needed = first("goal", goals).or_else(|| first("plan", actions)).or_else(|| first("uses", actions));
            if let Some((name, site)) = needed {
                let (check, name) = (&head.name.text, &name.text);
                self.diagnostics
                    .error(site, format!("the check `{check}` needs `{name}`; add `remove check {check};`"));
            }
            needed.is_none()
        });
    }
}

fn drop_from_avoids(fields: &mut Fields, actions: &Removed) {
    fields.0.retain_mut(|field| match (field.key, &mut field.value) {
        ("avoids", Value::Expr(Expr { kind: ExprKind::List(entries), .. })) => {
            entries.retain(|entry| removal(entry, actions).is_none());
            true
        }
        ("avoids", Value::Expr(only)) => removal(only, actions).is_none(),
        _ => true,
    });
}

/// The name in a mention such as `walk(Shop)`, and where it is removed.
fn removal<'e>(mention: &'e Expr, removed: &Removed) -> Option<(&'e Name, Site)> {
    let (ExprKind::Path(name, _) | ExprKind::Call(name, _)) = &mention.kind else { return None };
    Some((name, *removed.get(&name.text)?))
}

/// The entries of an array, which is rewritten by key if it is a list or one value for all.
fn by_key<'c>(constant: &'c mut Variable, enums: &[Enum]) -> Option<&'c mut Vec<(Expr, Expr)>> {
    let (index, value) = (constant.ty.as_ref()?.indices.first()?, constant.value.as_mut()?);
    let key = |text: &str, site| {
        let name = Name { text: text.to_owned(), raw: true, site };
        Expr { kind: ExprKind::Path(name, Vec::new()), site }
    };
    match (&mut value.kind, &index.values) {
        (ExprKind::Keyed(_), _) => {}
        (ExprKind::List(values), Element::Named(name)) => {
            let variants = &enums.iter().find(|declared| declared.head.name.text == name.text)?.variants;
            if variants.len() != values.len() {
                return None;
            }
            let entries = variants.iter().zip(values.drain(..));
            value.kind =
                ExprKind::Keyed(entries.map(|(head, value)| (key(&head.name.text, value.site), value)).collect());
        }
        (ExprKind::List(_), Element::Range { .. }) => return None,
        (kind, _) => {
            let for_all = Expr { kind: std::mem::replace(kind, ExprKind::Broken), site: value.site };
            value.kind = ExprKind::Keyed(vec![(key("_", value.site), for_all)]);
        }
    }
    if let ExprKind::Keyed(entries) = &mut value.kind { Some(entries) } else { None }
}
