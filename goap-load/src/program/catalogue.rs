//! All of a domain's names, which the model cannot keep, since it has tokens.

use super::lasting::lasting_list;
use goap_compiler::model::{Constant, Grounded, Item, Model, Type};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use unicode_normalization::UnicodeNormalization;

pub type Text = Arc<str>;

pub struct Catalogue {
    pub domain: Text,
    pub actions: List,
    pub goals: List,
    pub facts: List,
    pub targets: List,
    pub capabilities: List,
    pub tunables: List,
    pub constants: List,
    /// Per constant, each value with the number of neighbouring elements that have it.
    pub constant_values: Vec<Arc<[(i32, usize)]>>,
    pub tunable_source: Vec<Text>,
    pub texts: Vec<(Text, Text)>,
    pub docs: Vec<(&'static str, Text, Text)>,
    /// The variants of each.
    enums: Vec<List>,
    /// Per fact, its place in `enums`.
    fact_enums: Vec<Option<usize>>,
}

/// The names of one kind.
pub struct List {
    pub labels: Vec<Text>,
    /// By [`key`].
    positions: HashMap<Text, usize>,
    families: Vec<Family>,
    lasting: OnceLock<&'static [&'static str]>,
}

/// One declaration.
pub struct Family {
    pub name: Text,
    pub members: Range<usize>,
    former_names: Vec<String>,
    parameters: Vec<Type>,
}

impl Catalogue {
    pub fn new(model: &Model) -> Self {
        let enum_of = |ty| if let Type::Enum { id, .. } = ty { Some(id) } else { None };
        let tunables = || model.tunables.iter();
        let label = |Constant { table, item, .. }: &Constant| match table {
            Some(table) => format!("{}.{}", model.enums[*table].item.name, item.name).into(),
            None => item.name.as_str().into(),
        };
        let values = |it: &Constant| it.values.runs().iter().map(|run| (run.value as i32, run.offsets.len())).collect();
        Self {
            domain: model.item.name.as_str().into(),
            actions: List::grounded(&model.actions, |action| model.action_label(action)),
            goals: List::grounded(&model.goals, |goal| model.goal_label(goal)),
            facts: List::grounded(&model.facts, |fact| model.fact_label(fact)),
            targets: List::grounded(&model.targets, |target| model.target_label(target)),
            capabilities: List::of_items(model.capabilities.iter().map(|capability| &capability.item)),
            tunables: List::new(tunables().flat_map(|it| &it.labels).map(|it| it.as_str().into()).collect(), vec![]),
            constants: List::new(model.constants.iter().map(label).collect(), vec![]),
            constant_values: model.constants.iter().map(values).collect(),
            tunable_source: tunables().flat_map(|it| &it.source).map(|line| line.as_str().into()).collect(),
            texts: model.texts.iter().map(|(name, text)| (name.as_str().into(), text.clone())).collect(),
            docs: model.docs().map(|(kind, name, text)| (kind, name.into(), text.into())).collect(),
            enums: model.enums.iter().map(|declared| List::of_items(declared.variants.iter())).collect(),
            fact_enums: model.facts.members.iter().map(|fact| enum_of(fact.ty)).collect(),
        }
    }

    /// Those of the fact's enum.
    pub fn variants(&self, fact: usize) -> Option<&List> {
        self.enums.get((*self.fact_enums.get(fact)?)?)
    }

    /// Whether a word of a member of `list` was once `name`: its own at 0, and then each argument's.
    pub fn was_called(&self, list: &List, member: usize, word: usize, name: &str) -> Option<bool> {
        let family = list.family_of(member)?;
        let Some(position) = word.checked_sub(1) else { return Some(family.was_called(name)) };
        let &Type::Enum { id, .. } = family.parameters.get(position)? else { return None };
        Some(self.enums[id].family_of(family.argument(member, position)? as usize)?.was_called(name))
    }
}

impl List {
    fn new(labels: Vec<Text>, families: Vec<Family>) -> Self {
        let keys = labels.iter().map(|label| match key(label) {
            Cow::Borrowed(_) => label.clone(),
            Cow::Owned(key) => key.into(),
        });
        Self { positions: keys.zip(0..).collect(), labels, families, lasting: OnceLock::new() }
    }

    fn grounded<T>(grounded: &Grounded<T>, label: impl Fn(usize) -> String) -> Self {
        let families = grounded.families.iter();
        let labels = families.clone().flat_map(|family| family.members.clone()).map(|member| label(member).into());
        let families = families.map(|it| Family::new(&it.item, it.members.clone(), it.parameters.clone()));
        Self::new(labels.collect(), families.collect())
    }

    fn of_items<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let families: Vec<_> = items.zip(0..).map(|(item, at)| Family::new(item, at..at + 1, Vec::new())).collect();
        Self::new(families.iter().map(|family| family.name.clone()).collect(), families)
    }

    pub fn position(&self, text: &str) -> Option<usize> {
        self.positions.get(&*key(text)).copied()
    }

    /// The first member of the declaration that was once called `name`.
    pub fn former_position(&self, name: &str) -> Option<usize> {
        self.families.iter().find(|family| family.was_called(name)).map(|family| family.members.start)
    }

    pub fn families(&self) -> &[Family] {
        &self.families
    }

    pub fn family_of(&self, member: usize) -> Option<&Family> {
        self.families.get(self.families.partition_point(|family| family.members.end <= member))
    }

    pub fn lasting(&self) -> &'static [&'static str] {
        self.lasting.get_or_init(|| lasting_list(self.labels.iter().map(|label| &**label)))
    }
}

impl Family {
    fn new(item: &Item, members: Range<usize>, parameters: Vec<Type>) -> Self {
        Self { name: item.name.as_str().into(), members, former_names: item.former_names.clone(), parameters }
    }

    fn was_called(&self, name: &str) -> bool {
        self.former_names.iter().any(|former| former == name)
    }

    /// The last parameter varies fastest.
    pub fn argument(&self, member: usize, position: usize) -> Option<i32> {
        let (own, later) = self.parameters.get(position..)?.split_first()?;
        let stride: u64 = later.iter().map(|ty| ty.bounds().count()).product();
        let offset = (member - self.members.start) as u64 / stride % own.bounds().count();
        Some((own.bounds().low + offset as i64) as i32)
    }
}

/// A name without the spaces that may stand around it and its arguments, and in the form that the loader gives accents.
fn key(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(char::is_whitespace) {
        return text.into();
    }
    let pieces = text.split_inclusive(is_mark).flat_map(|piece| {
        let word = piece.trim_end_matches(is_mark);
        [word.trim(), &piece[word.len()..]]
    });
    pieces.flat_map(UnicodeNormalization::nfc).collect::<String>().into()
}

fn is_mark(letter: char) -> bool {
    "()[],".contains(letter)
}
