//! Tunable constants. Each element is a fact that no action writes and that the generated `Fact` leaves out.

use super::{Expr, FactId, Model};
use std::ops::Range;

/// One `#[tunable]` declaration.
pub struct Tunable {
    /// A position in [`Model::constants`].
    pub constant: usize,
    pub members: Range<FactId>,
    /// Per member: `CHOP`, `WEIGHT[Log]` or `Saw.work`.
    pub labels: Vec<String>,
    /// Lines to paste, each after its file's name and a line break, with a [hole](Self::hole) for each value. A row
    /// may have cells of several tunables, so the last has the rows of all.
    pub source: Vec<String>,
}

impl Tunable {
    /// What stands for the value of the member with this number, counted over all tunables.
    pub fn hole(number: usize) -> String {
        format!("\0{number}\0")
    }
}

impl Model {
    /// The facts that are tunables.
    pub fn tuned(&self) -> Range<FactId> {
        match (self.tunables.first(), self.tunables.last()) {
            (Some(first), Some(last)) => first.members.start..last.members.end,
            _ => self.facts.members.len()..self.facts.members.len(),
        }
    }

    /// The fact that holds the share of the tables' distances that is sound under a state's tuning.
    pub fn table_scale(&self) -> Option<FactId> {
        self.tunables.last().map(|last| last.members.end)
    }

    pub fn is_tuned(&self, expr: &Expr) -> bool {
        !self.tunables.is_empty() && expr.facts().last().is_some_and(|fact| self.tuned().contains(fact))
    }

    /// The largest parts of `expr` that read facts but no tunable.
    pub fn untuned_parts<'e>(&self, expr: &'e Expr) -> Vec<&'e Expr> {
        match expr {
            Expr::Const(_) => Vec::new(),
            _ if self.is_tuned(expr) => expr.children().flat_map(|child| self.untuned_parts(child)).collect(),
            _ => vec![expr],
        }
    }

    /// `expr` with each tunable at its default.
    pub fn at_defaults(&self, expr: &Expr) -> Expr {
        let tuned = self.tuned();
        expr.substitute(&|fact| tuned.contains(&fact).then(|| self.facts.members[fact].default))
    }

    pub(super) fn tunable_label(&self, fact: FactId) -> Option<&String> {
        let tunable = self.tunables.iter().find(|tunable| tunable.members.contains(&fact))?;
        tunable.labels.get(fact - tunable.members.start)
    }
}
