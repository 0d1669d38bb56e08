//! The ground domain: names resolved, parameters expanded, every value an integer.
//!
//! `false` and `true` are 0 and 1, and a variant is its position in its enum.

mod effect;
mod elements;
mod expr;
mod labels;
mod lower;
mod review;
pub mod slope;
mod travel;
mod tuning;

pub use effect::RangeEnd;
pub use elements::Elements;
pub use expr::Expr;
pub use goap_shared::{Bounds, Operator};
pub(crate) use lower::lower;
pub use review::{CellRead, Check, Choice, Claim, Leg, Netted, Overlap, Owner, Review, Usage};
pub use travel::Travel;
pub use tuning::Tunable;

use crate::syntax::{Lint, Site, ast, unconditional_parts};
use proc_macro2::Ident;
use quote::ToTokens;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;
use syn::{Attribute, Visibility};

/// A position in [`Model::facts`].
pub type FactId = usize;

pub struct Model {
    pub item: Item,
    pub visibility: Visibility,
    pub constants: Vec<Constant>,
    pub enums: Vec<Enum>,
    /// After the members of the last family come the tunables, the scale of the tables, and a journey's `distance`.
    pub facts: Grounded<Fact>,
    pub tunables: Vec<Tunable>,
    /// The inside of the domain under an empty name, and then each file that it reads.
    pub texts: Vec<(String, std::sync::Arc<str>)>,
    pub targets: Grounded<Target>,
    pub actions: Grounded<Action>,
    pub goals: Grounded<Goal>,
    /// A state is forbidden when any of these holds.
    pub never: Vec<Clause>,
    pub travel: Option<Travel>,
    /// Those with `#[opens_routes]`.
    pub route_facts: Vec<FactId>,
    pub capabilities: Vec<Capability>,
    pub options: Options,
    pub review: Review,
}

/// What every declaration has.
#[derive(Clone)]
pub struct Item {
    /// As the user wrote it, without `r#`: what `Display` prints.
    pub name: String,
    /// Its name in Rust: UpperCamelCase for types and variants, UPPER_SNAKE_CASE for constants and
    /// capabilities, unchanged for the domain. It points at the declaration.
    pub ident: Ident,
    /// Doc comments and the attributes to forward.
    pub attributes: Vec<Attribute>,
    pub allows: Vec<Lint>,
    /// What older saves may call it.
    pub former_names: Vec<String>,
    /// Its name in the input.
    pub site: Site,
    /// Whether it has an error. If so it is a stub, which only keeps its names in place.
    pub broken: bool,
}

impl Item {
    fn new(head: &ast::Head, ident: Ident) -> Self {
        Self {
            name: head.name.text.clone(),
            ident,
            attributes: head.attributes.forwarded.clone(),
            allows: head.attributes.allows.clone(),
            former_names: head.attributes.former_names.iter().map(|name| name.text.clone()).collect(),
            site: head.name.site,
            broken: head.broken,
        }
    }

    pub fn may_be_deprecated(&self) -> bool {
        let mut parts = self.attributes.iter().flat_map(|attribute| unconditional_parts(&attribute.meta));
        parts.any(|(_, meta)| meta.path().is_ident("deprecated"))
    }

    /// The lines of its doc comment, trimmed. Text that another macro makes is left out.
    pub fn doc_lines(&self) -> impl Iterator<Item = String> {
        self.attributes.iter().filter(|each| each.path().is_ident("doc")).filter_map(|each| {
            let value = each.meta.require_name_value().ok()?.value.to_token_stream();
            Some(syn::parse2::<syn::LitStr>(value).ok()?.value().trim().to_owned())
        })
    }
}

pub struct Constant {
    pub item: Item,
    /// The position in [`Model::enums`] of the table that it is a column of.
    pub table: Option<usize>,
    /// The type of one element. An integer's bounds cover every element.
    pub ty: Type,
    /// Array lengths, outermost first; empty for a single value.
    pub lengths: Vec<usize>,
    pub values: Rc<Elements>,
}

pub struct Enum {
    pub item: Item,
    /// Never empty.
    pub variants: Vec<Item>,
    /// The game's enums that have the same variants.
    pub mirrors: Vec<syn::Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    /// `id` is a position in [`Model::enums`].
    Enum {
        id: usize,
        variants: usize,
    },
    /// Within `i32` for facts and parameters.
    Int(Bounds),
}

impl Type {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Bool => Bounds::new(0, 1),
            Self::Enum { variants, .. } => Bounds::new(0, variants as i64 - 1),
            Self::Int(bounds) => bounds,
        }
    }
}

/// Declarations, and the members that their parameters or indices expand to.
pub struct Grounded<T> {
    pub families: Vec<Family>,
    /// Family by family, with the last parameter varying fastest. No combination is left out.
    pub members: Vec<T>,
}

impl<T> Default for Grounded<T> {
    fn default() -> Self {
        Self { families: Vec::new(), members: Vec::new() }
    }
}

/// One declaration of a fact, target, action or goal.
pub struct Family {
    pub item: Item,
    /// Parameter types, or for facts and targets the types that index them, outermost first.
    pub parameters: Vec<Type>,
    /// Never empty.
    pub members: Range<usize>,
}

impl Family {
    /// The parameter values of one of this family's members.
    pub fn arguments(&self, member: usize) -> Vec<i64> {
        let mut rest = (member - self.members.start) as u64;
        let mut arguments = vec![0; self.parameters.len()];
        for (argument, ty) in arguments.iter_mut().zip(&self.parameters).rev() {
            let bounds = ty.bounds();
            *argument = bounds.low + (rest % bounds.count()) as i64;
            rest /= bounds.count();
        }
        arguments
    }
}

#[derive(Clone, Copy)]
pub struct Target {
    /// The number in its `#[candidates]`.
    pub candidates: Option<usize>,
}

impl Target {
    /// The instances among which a search can choose.
    pub fn sites(self) -> usize {
        self.candidates.unwrap_or(1)
    }
}

pub struct Fact {
    pub ty: Type,
    pub default: i64,
    pub sensed: bool,
    /// Whether an agent leaves it to the world to bring about the effects on it.
    pub world_only: bool,
    pub saturating: bool,
    /// The snake_case name of its getter, which the elements of an array share.
    pub getter: Ident,
    /// Its constant in `Flags`, if it is a boolean.
    pub flag: Option<Ident>,
}

/// An expression and the tokens it came from.
#[derive(Clone)]
pub struct Clause {
    pub expr: Expr,
    pub site: Site,
}

impl Clause {
    fn new(expr: Expr, site: Site) -> Self {
        Self { expr, site }
    }
}

/// The value a fact takes, computed from the state before. It may lie outside the fact's range.
#[derive(Clone)]
pub struct Effect {
    pub fact: FactId,
    pub value: Clause,
}

pub struct Action {
    /// All must hold. A combination of parameters that can never run has a constant `false` here.
    pub requires: Vec<Clause>,
    /// At most one per fact.
    pub effects: Vec<Effect>,
    /// Within `u32` wherever `requires` holds.
    pub cost: Clause,
    /// The `while` conditions, which only the agent tests.
    pub holds: Vec<Clause>,
    /// A position in [`Model::targets`]: the first that it can be, if facts pick it.
    pub target: Option<usize>,
    /// That position, if facts pick it. No journey changes them.
    pub picked_target: Option<Clause>,
    /// With the facts and the tunables at their defaults.
    pub duration: Option<Duration>,
    /// In nanoseconds, if it reads facts or tunables.
    pub tuned_duration: Option<Clause>,
    pub uninterruptible: bool,
}

pub struct Goal {
    pub wants: Vec<Clause>,
    pub when: Vec<Clause>,
    /// Within `i32`.
    pub priority: Clause,
    /// At most one per fact. A value outside the fact's range is clamped.
    pub then: Vec<Effect>,
}

pub struct Capability {
    pub item: Item,
    /// Positions in [`Model::actions`].
    pub actions: Vec<usize>,
}

pub struct Options {
    pub max_steps: usize,
    pub table_bytes: usize,
    pub max_rests: usize,
    pub max_conditions: usize,
    pub lean_agents: bool,
    pub lean_planner: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_steps: 32,
            table_bytes: 256 * 1024,
            max_rests: 8,
            max_conditions: 4,
            lean_agents: false,
            lean_planner: false,
        }
    }
}

impl Model {
    /// The instances of all targets.
    pub fn sites(&self) -> usize {
        self.targets.members.iter().map(|target| target.sites()).sum()
    }

    /// The domain itself and every declaration that generates something.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let families = [&self.facts.families, &self.targets.families, &self.actions.families, &self.goals.families];
        std::iter::once(&self.item)
            .chain(self.constants.iter().map(|constant| &constant.item))
            .chain(self.enums.iter().flat_map(|declared| declared.variants.iter().chain([&declared.item])))
            .chain(families.into_iter().flatten().map(|family| &family.item))
            .chain(self.capabilities.iter().map(|capability| &capability.item))
    }

    /// Every value that `fact` can have.
    pub fn range(&self, fact: FactId) -> Bounds {
        self.facts.members[fact].ty.bounds()
    }

    /// Every fact's whole range: the box that interval arithmetic starts from.
    pub fn ranges(&self) -> Vec<Bounds> {
        self.facts.members.iter().map(|fact| fact.ty.bounds()).collect()
    }
}
