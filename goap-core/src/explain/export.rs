//! The domain's graph of facts, actions and goals, for Graphviz and Mermaid.

use super::{ActionDefinition, Expression, GoalDefinition};
use crate::{Domain, Named};
use core::fmt::{self, Arguments, Display, Formatter, Write};

/// The domain's graph in Graphviz's DOT language.
///
/// Conditions lead from facts to the actions and goals that read them, dashed for `when` and
/// `while`. Effects lead from actions to facts.
pub fn dot<D: Domain>() -> impl Display {
    dot_of(D::ONLY)
}

/// [`dot`], for a loaded domain too.
pub fn dot_of(domain: impl Domain) -> impl Display {
    Graph(Language::Dot, domain)
}

/// The same graph as [`dot`], as a Mermaid flowchart.
pub fn mermaid<D: Domain>() -> impl Display {
    mermaid_of(D::ONLY)
}

/// [`mermaid`], for a loaded domain too.
pub fn mermaid_of(domain: impl Domain) -> impl Display {
    Graph(Language::Mermaid, domain)
}

#[derive(Clone, Copy)]
enum Language {
    Dot,
    Mermaid,
}

/// Nodes go by numbers, so that no name can be taken for a keyword.
#[derive(Clone, Copy)]
enum Node {
    Fact(usize),
    Action(usize),
    Goal(usize),
    Travel,
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(index) => write!(f, "f{index}"),
            Self::Action(index) => write!(f, "a{index}"),
            Self::Goal(index) => write!(f, "g{index}"),
            Self::Travel => f.write_str("t0"),
        }
    }
}

/// Text in quotes, with every character that the language would read as markup escaped.
struct Quoted<'a>(Language, Arguments<'a>);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        Escaper(self.0, f).write_fmt(self.1)?;
        f.write_char('"')
    }
}

struct Escaper<'a>(Language, &'a mut dyn Write);

impl Write for Escaper<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|each| match (self.0, each) {
            (Language::Dot, '"' | '\\') => write!(self.1, "\\{each}"),
            (Language::Dot, '&') => self.1.write_str("&amp;"),
            (Language::Mermaid, '"' | '#' | '&' | '<' | '>' | '|' | '`' | '*' | '_' | '%' | '[' | ']' | '\\') => {
                write!(self.1, "#{};", u32::from(each))
            }
            _ => self.1.write_char(each),
        })
    }
}

struct Graph<D>(Language, D);

impl<D: Domain> Graph<D> {
    fn node(&self, f: &mut Formatter<'_>, node: Node, label: Arguments<'_>) -> fmt::Result {
        let (shape, open, close) = match node {
            Node::Fact(_) => ("ellipse", "([", "])"),
            Node::Action(_) | Node::Travel => ("box", "[", "]"),
            Node::Goal(_) => ("hexagon", "{{", "}}"),
        };
        let label = Quoted(self.0, label);
        match self.0 {
            Language::Dot => writeln!(f, "    {node} [shape={shape}, label={label}];"),
            Language::Mermaid => writeln!(f, "    {node}{open}{label}{close}"),
        }
    }

    fn edge(&self, f: &mut Formatter<'_>, [from, to]: [Node; 2], dashed: bool, label: Arguments<'_>) -> fmt::Result {
        let (label, style, arrow) = (Quoted(self.0, label), ["solid", "dashed"], ["-->", "-.->"]);
        match self.0 {
            Language::Dot => writeln!(f, "    {from} -> {to} [style={}, label={label}];", style[usize::from(dashed)]),
            Language::Mermaid => writeln!(f, "    {from} {}|{label}| {to}", arrow[usize::from(dashed)]),
        }
    }

    fn rule(&self, f: &mut Formatter<'_>, node: Node, name: &dyn Display, rule: ActionDefinition<D>) -> fmt::Result {
        self.node(f, node, format_args!("{name} (cost {})", rule.cost()))?;
        self.conditions(f, node, false, rule.requires())?;
        self.conditions(f, node, true, rule.maintains())?;
        rule.effects()
            .try_for_each(|each| self.edge(f, [node, Node::Fact(each.fact.__index())], false, format_args!("{each}")))
    }

    fn conditions(
        &self,
        f: &mut Formatter<'_>,
        reader: Node,
        dashed: bool,
        conditions: impl Iterator<Item = Expression<D>>,
    ) -> fmt::Result {
        for condition in conditions {
            for fact in condition.facts() {
                self.edge(f, [Node::Fact(fact.__index()), reader], dashed, format_args!("{condition}"))?;
            }
        }
        Ok(())
    }
}

impl<D: Domain> Display for Graph<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Language::Dot => {
                writeln!(f, "digraph {} {{\n    rankdir=LR;", Quoted(self.0, format_args!("{}", self.1.name())))?
            }
            Language::Mermaid => writeln!(f, "flowchart LR")?,
        }
        for (index, fact) in self.1.facts().iter().enumerate() {
            self.node(f, Node::Fact(index), format_args!("{fact}"))?;
        }
        for (index, action) in self.1.actions().iter().enumerate() {
            self.rule(f, Node::Action(index), &action, ActionDefinition::of(action))?;
        }
        if let Some(travel) = ActionDefinition::__of_travel(self.1) {
            self.rule(f, Node::Travel, &"travel", travel)?;
        }
        for (index, goal) in self.1.goals().iter().enumerate() {
            let (node, definition) = (Node::Goal(index), GoalDefinition::<D>::of(goal));
            self.node(f, node, format_args!("{goal} (priority {})", definition.priority()))?;
            self.conditions(f, node, false, definition.wants())?;
            self.conditions(f, node, true, definition.when())?;
        }
        f.write_str(if matches!(self.0, Language::Dot) { "}\n" } else { "" })
    }
}
