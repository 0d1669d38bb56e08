//! Ground things, spelt as a user would write them.

use super::{FactId, Family, Grounded, Model, Owner, Type};

impl<T> Grounded<T> {
    pub fn family_of(&self, member: usize) -> &Family {
        &self.families[self.families.partition_point(|family| family.members.end <= member)]
    }
}

impl Model {
    /// `true`, `Shop` or `5`. The value must be within the type.
    pub fn spell(&self, ty: Type, value: i64) -> String {
        match ty {
            Type::Bool => (value != 0).to_string(),
            Type::Enum { id, .. } => self.enums[id].variants[value as usize].name.clone(),
            Type::Int(_) => value.to_string(),
        }
    }

    /// `stock[Tin]`.
    pub fn fact_label(&self, fact: FactId) -> String {
        if self.travel.as_ref().is_some_and(|travel| travel.distance == fact) {
            return "distance".to_owned();
        }
        let declared = || self.label(self.facts.family_of(fact), fact, ["[", "][", "]"]);
        self.tunable_label(fact).cloned().unwrap_or_else(declared)
    }

    /// `walk(Shop)`.
    pub fn action_label(&self, action: usize) -> String {
        self.label(self.actions.family_of(action), action, ["(", ", ", ")"])
    }

    pub fn goal_label(&self, goal: usize) -> String {
        self.label(self.goals.family_of(goal), goal, ["(", ", ", ")"])
    }

    pub fn target_label(&self, target: usize) -> String {
        self.label(self.targets.family_of(target), target, ["[", "][", "]"])
    }

    pub fn owner_label(&self, owner: Owner) -> String {
        match owner {
            Owner::Action(action) => self.action_label(action),
            Owner::Goal(goal) => self.goal_label(goal),
            Owner::Travel => "travel".to_owned(),
        }
    }

    /// `gold == 5`, `has_axe` or `!has_axe`.
    pub fn fact_test(&self, fact: FactId, value: i64) -> String {
        match (self.facts.members[fact].ty, self.fact_label(fact)) {
            (Type::Bool, label) if value == 0 => format!("!{label}"),
            (Type::Bool, label) => label,
            (ty, label) => format!("{label} == {}", self.spell(ty, value)),
        }
    }

    /// The kind, name and doc comment of each declaration that has one.
    pub fn docs(&self) -> impl Iterator<Item = (&'static str, &str, String)> {
        let kinds =
            [("fact", &self.facts.families), ("action", &self.actions.families), ("goal", &self.goals.families)];
        let items =
            kinds.into_iter().flat_map(|(kind, families)| families.iter().map(move |family| (kind, &family.item)));
        let tunables = self.tunables.iter().map(|tunable| ("tunable", &self.constants[tunable.constant].item));
        [("domain", &self.item)].into_iter().chain(items).chain(tunables).filter_map(|(kind, item)| {
            let text = item.doc_lines().collect::<Vec<_>>().join("\n");
            (!text.is_empty()).then_some((kind, item.name.as_str(), text))
        })
    }

    fn label(&self, family: &Family, member: usize, [open, between, close]: [&str; 3]) -> String {
        let values = family.parameters.iter().zip(family.arguments(member));
        let values: Vec<_> = values.map(|(ty, value)| self.spell(*ty, value)).collect();
        let name = &family.item.name;
        if values.is_empty() { name.clone() } else { format!("{name}{open}{}{close}", values.join(between)) }
    }
}
