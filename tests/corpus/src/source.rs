//! A description as `goap!` source.

use super::{Effect, Expr, Fact, Operator, Place, Rule, Spec, Tunable, Type, paraphrase};
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

/// How much room a domain's distance tables get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    On,
    Off,
    Cramped,
}

impl Tables {
    pub const ALL: [Self; 3] = [Self::On, Self::Off, Self::Cramped];
}

/// The parts of an action or a goal, as text.
pub(super) struct Wording {
    /// The `let`s that the rest use.
    pub lets: String,
    pub conditions: Vec<String>,
    pub cost: Option<String>,
    pub effects: Vec<String>,
}

impl Wording {
    fn plain(rule: &Rule) -> Self {
        Self {
            lets: String::new(),
            conditions: rule.conditions.iter().map(Expr::to_string).collect(),
            cost: rule.cost.as_ref().map(Expr::to_string),
            effects: rule.effects.iter().map(Effect::to_string).collect(),
        }
    }
}

impl Spec {
    /// The `table_bytes` option, where it is not left at its default.
    pub fn table_bytes(&self, tables: Tables) -> Option<usize> {
        match tables {
            Tables::On => None,
            Tables::Off => Some(0),
            Tables::Cramped => Some(self.cramped_bytes),
        }
    }

    /// With cramped tables it is paraphrased, so that the same answers test the language's other forms.
    pub fn source(&self, name: &str, tables: Tables) -> String {
        let (allow, items) = ("#[allow(unreachable, unused, dominated, unwritten)]", self.inside(tables));
        format!("goap_core::goap! {{ {allow} domain {name} {{\n    {items}\n}} }}\n")
    }

    /// What stands between the domain's braces.
    pub fn inside(&self, tables: Tables) -> String {
        let indirect = tables == Tables::Cramped;
        let mut items: Vec<_> = self.enums().into_iter().map(declared_enum).collect();
        items.extend(self.enums().into_iter().filter(|_| indirect).map(paraphrase::numbering));
        for (index, rows) in self.constants.iter().enumerate() {
            items.push(if indirect { paraphrase::table(index, rows) } else { format!("const C{index} = {rows:?};") });
        }
        for (index, Tunable { low, high, default }) in self.tunables.iter().enumerate() {
            items.push(format!("#[tunable({low}..={high})] const K{index} = {default};"));
        }
        let facts = self.facts.iter().enumerate().map(|(index, fact)| self.fact(index, fact, indirect));
        items.push(format!("facts {{ {} }}", join(facts, ", ")));
        let candidates = self.candidates.map_or(String::new(), |count| format!("#[candidates({count})] "));
        items.extend((self.targets > 0).then(|| format!("targets {{ {candidates}spot[E{}] }}", self.targets)));
        items.extend(
            (!self.never.is_empty()).then(|| {
                format!("never {{ {} }}", join(self.never.iter().map(|each| self.worded(each, indirect)), ", "))
            }),
        );
        for (index, rule) in self.actions.iter().enumerate() {
            items.push(self.block(["action", "requires"], &format!("a{index}"), rule, indirect));
        }
        for (index, rule) in self.goals.iter().enumerate() {
            items.push(self.block(["goal", "wants"], &format!("g{index}"), rule, indirect));
        }
        let room = self.table_bytes(tables).map(|bytes| format!(", table_bytes: {bytes}")).unwrap_or_default();
        if let Some(travel) = &self.travel {
            items.push(self.block(["travel", "requires"], "", travel, false).replace("p0", "distance"));
        }
        let lean = if self.has_lean_planner { ", lean_planner: true" } else { "" };
        items.push(format!("options {{ max_steps: {}{room}{lean} }}", self.max_steps));
        items.join("\n    ")
    }

    fn worded(&self, expr: &Expr, indirect: bool) -> String {
        if indirect { self.expr(expr) } else { expr.to_string() }
    }

    fn block(&self, [keyword, key]: [&str; 2], name: &str, rule: &Rule, indirect: bool) -> String {
        let parameters =
            join(rule.parameters.iter().enumerate().map(|(position, ty)| format!("p{position}: {ty}")), ", ");
        let parameters = if parameters.is_empty() { parameters } else { format!("({parameters})") };
        let Wording { lets, conditions, cost, effects } =
            if indirect { self.paraphrase(name, rule, &parameters) } else { Wording::plain(rule) };
        let fields = [
            rule.target.as_ref().map(|target| format!("at: spot[{}]", self.worded(target, indirect))),
            cost.map(|cost| format!("cost: {cost}")),
            (!conditions.is_empty()).then(|| format!("{key}: {}", conditions.join(" && "))),
            (!effects.is_empty()).then(|| format!("effects: {{ {} }}", effects.join("; "))),
        ];
        format!("{lets}{keyword} {name}{parameters} {{ {} }}", join(fields.into_iter().flatten(), ", "))
    }

    fn enums(&self) -> BTreeSet<usize> {
        let parameters = self.actions.iter().chain(&self.goals).flat_map(|rule| rule.parameters.iter().copied());
        let types =
            self.types().chain(parameters).filter_map(|ty| if let Type::Enum(size) = ty { Some(size) } else { None });
        types
            .chain(self.facts.iter().filter_map(|fact| fact.length))
            .chain(self.constants.iter().flat_map(|rows| [rows.len(), rows[0].len()]))
            .chain([self.targets])
            .filter(|&size| size > 0)
            .collect()
    }

    fn fact(&self, index: usize, fact: &Fact, indirect: bool) -> String {
        let (ty, marker) = (fact.ty, if fact.saturating { "#[saturating] " } else { "" });
        let marker = if self.route_facts.contains(&index) { "#[opens_routes] " } else { marker };
        let defaults = join(self.defaults[fact.slots.clone()].iter().map(|&value| Expr::Literal(ty, value)), ", ");
        match fact.length {
            Some(length) if indirect => {
                format!("{marker}f{index}: {} = [{defaults}]", paraphrase::array_type(ty, length))
            }
            Some(length) => format!("{marker}f{index}: [{ty}; E{length}] = [{defaults}]"),
            None => format!("{marker}f{index}: {ty} = {defaults}"),
        }
    }
}

pub(super) fn join(parts: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn declared_enum(size: usize) -> String {
    format!("enum E{size} {{ {} }}", join((0..size).map(|variant| format!("V{variant}")), ", "))
}

pub(super) fn symbol(operator: Operator) -> &'static str {
    ["&&", "||", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "min", "max"][operator as usize]
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "bool"),
            Self::Enum(size) => write!(f, "E{size}"),
            Self::Int(low, high) => write!(f, "{low}..={high}"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "f{}", self.fact)?;
        self.index.iter().try_for_each(|index| write!(f, "[{index}]"))
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}= {}", self.place, self.change.map_or("", symbol), self.value)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(Type::Bool, value) => write!(f, "{}", *value != 0),
            Self::Literal(Type::Enum(size), value) => write!(f, "E{size}::V{value}"),
            Self::Literal(Type::Int(..), value) => write!(f, "{value}"),
            Self::Parameter(position) => write!(f, "p{position}"),
            Self::Tunable(index) => write!(f, "K{index}"),
            Self::Read(place) => place.fmt(f),
            Self::Lookup(constant, at) => write!(f, "C{constant}[{}][{}]", at[0], at[1]),
            Self::Not(operand) => write!(f, "!{operand}"),
            Self::Negate(operand) => write!(f, "-({operand})"),
            Self::Abs(operand) => write!(f, "abs({operand})"),
            Self::Binary(operator @ (Operator::Min | Operator::Max), sides) => {
                write!(f, "{}({}, {})", symbol(*operator), sides[0], sides[1])
            }
            Self::Binary(operator, sides) => write!(f, "({} {} {})", sides[0], symbol(*operator), sides[1]),
            Self::If(parts) => write!(f, "(if {} {{ {} }} else {{ {} }})", parts[0], parts[1], parts[2]),
        }
    }
}
