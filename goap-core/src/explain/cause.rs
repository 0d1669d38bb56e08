//! Why there is no plan: a tree of findings, and its text.

use super::Expression;
use crate::__private::Sort;
use crate::domain::{shown, sort_of};
use crate::{Domain, Named, PlanError};
use arrayvec::ArrayVec;
use core::fmt::{self, Display, Formatter};
use goap_shared::Bounds;

/// The most findings that a diagnosis holds.
pub(super) const FINDINGS: usize = 64;

/// Why the planner has no plan. It prints as an indented tree, from each want down to its root causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis<D: Domain> {
    pub(super) error: PlanError,
    pub(super) findings: ArrayVec<Finding<D>, FINDINGS>,
    pub(super) is_abridged: bool,
}

impl<D: Domain> Diagnosis<D> {
    /// What the planner said. Only [`PlanError::NoPlan`] has findings.
    pub fn error(&self) -> PlanError {
        self.error
    }

    /// The tree in reading order: each finding is followed by the deeper ones that account for it.
    pub fn findings(&self) -> &[Finding<D>] {
        &self.findings
    }

    /// Whether findings were left out, past the 64th or past the eighth action for one condition.
    pub fn is_abridged(&self) -> bool {
        self.is_abridged
    }
}

/// One line of a [`Diagnosis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding<D: Domain> {
    pub(super) depth: u8,
    pub(super) state: D::State,
    pub(super) cause: Cause<D>,
}

impl<D: Domain> Finding<D> {
    /// How many findings stand above it in the tree.
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// The state from which it is true: the start, or a later one that a finding has moved on to.
    /// In a later one, facts that have no bearing on the finding keep their values from the start.
    pub fn state(&self) -> D::State {
        self.state
    }

    /// What was found.
    pub fn cause(&self) -> Cause<D> {
        self.cause
    }
}

/// Something proved on the way from a want to the reason why it cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<D: Domain> {
    /// This goal cannot be reached.
    Goal(D::Goal),
    /// The goal wants this, and it can never hold.
    Wants(Expression<D>),
    /// The action could help, but it needs this, which can never hold.
    Needs(D::Action, Expression<D>),
    /// No action in the domain can make this true.
    NothingGives(Expression<D>),
    /// The query, a capability for one, leaves the action out.
    NotAllowed(D::Action),
    /// The hooks veto the action.
    Vetoed(D::Action),
    /// The hooks veto every journey that would take the agent to the action's target.
    NoRoute(D::Action, D::Target),
    /// From the finding's state, the journey to the action's target is this long, and needs this. With `None` it would
    /// break a `never`.
    CannotTravel(D::Action, D::Target, u32, Option<Expression<D>>),
    /// The action needs this, which does not hold when the agent gets to its target. The finding's state is that on arrival.
    OnArrival(D::Action, D::Target, Expression<D>),
    /// Journeys bear on this, but none that the agent can make brings it about.
    JourneysFallShort(Expression<D>),
    /// Wherever the action could be taken, `never` forbids its result.
    Forbidden(D::Action),
    /// The action is itself among those that wait on this.
    Circular(D::Action),
    /// The action cannot run, as an earlier finding says.
    Repeated(D::Action),
    /// The action can run, but never makes this true.
    FallsShort(D::Action, Expression<D>),
    /// The finding's state is the nearest to this that can be reached. The deeper ones start from there.
    Nearest(Expression<D>),
    /// The requirements of the action, or with `None` the wants, never hold at once.
    Conflict(Option<D::Action>),
    /// One of the conditions that are in conflict.
    Part(Expression<D>),
    /// In the finding's state the other parts of the conflict hold, and from there this can never hold.
    Excluded(Expression<D>),
    /// The search ran out of nodes before it could tell more.
    OutOfNodes,
}

/// The values of the facts that a condition reads, as ` (gold is 3)`.
pub(super) struct Readings<D: Domain>(pub Expression<D>, pub D::State);

impl<D: Domain> Display for Readings<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut opening = " (";
        // A false condition on one boolean leaves no doubt about its value.
        let is_plain = self.0.facts().all(|fact| sort_of::<D>(fact) == Sort::Bool) && self.0.facts().count() == 1;
        let (domain, state) = (self.0.domain, D::__pack(self.1));
        let value = |fact| domain.field(fact).map_or(Bounds::UNKNOWN, |field| Bounds::only(field.get(&state).into()));
        for fact in self.0.facts_in(self.0.reads_within(&value)).filter(|_| !is_plain) {
            write!(f, "{}{fact} is {}", core::mem::replace(&mut opening, ", "), shown::<D>(self.1, fact))?;
        }
        f.write_str(if opening == ", " { ")" } else { "" })
    }
}

impl<D: Domain> Display for Finding<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let now = |condition| Readings(condition, self.state);
        match self.cause {
            Cause::Goal(goal) => write!(f, "`{goal}` cannot be reached"),
            Cause::Wants(it) => write!(f, "it wants `{}`, which can never hold{}", it.as_condition(), now(it)),
            Cause::Needs(action, it) if it.is_implied() => {
                write!(f, "`{action}` needs `{}` to keep its effect in range{}", it.as_condition(), now(it))
            }
            Cause::Needs(action, it) => write!(f, "`{action}` needs `{}`{}", it.as_condition(), now(it)),
            Cause::NothingGives(it) => {
                write!(f, "no action gives `{}`", it.as_condition())?;
                it.facts().filter(|&fact| D::is_sensed(fact)).try_for_each(|fact| write!(f, "; `{fact}` is sensed"))
            }
            Cause::NotAllowed(action) => write!(f, "`{action}` is not among the allowed actions"),
            Cause::Vetoed(action) => write!(f, "the game vetoes `{action}`"),
            Cause::NoRoute(action, target) if D::of(target).is_offered(target.__index()) => {
                write!(f, "`{action}` happens at `{target}`, and the game offers no candidate that it knows a way to")
            }
            Cause::NoRoute(action, target) => {
                write!(f, "`{action}` happens at `{target}`, and the game knows no way there")
            }
            Cause::CannotTravel(action, target, distance, it) => {
                write!(f, "`{action}` happens at `{target}`, and the journey of {distance} there ")?;
                match it {
                    Some(it) => write!(f, "needs `{}`{}", it.as_condition(), now(it)),
                    None => f.write_str("would lead to a state that `never` forbids"),
                }
            }
            Cause::OnArrival(action, target, it) => {
                write!(
                    f,
                    "`{action}` needs `{}`, which is false by the time the agent arrives at `{target}`{}",
                    it.as_condition(),
                    now(it)
                )
            }
            Cause::JourneysFallShort(it) => {
                write!(f, "no journey that the agent can make gives `{}`", it.as_condition())
            }
            Cause::Forbidden(action) => write!(f, "`{action}` would always lead to a state that `never` forbids"),
            Cause::Circular(action) => write!(f, "`{action}` could give it, but is itself waiting on it"),
            Cause::Repeated(action) => write!(f, "`{action}` cannot run, as said above"),
            Cause::FallsShort(action, it) => {
                write!(f, "`{action}` can run, but never makes `{}` true", it.as_condition())
            }
            Cause::Nearest(it) => write!(f, "at best, the agent gets this near{}", now(it)),
            Cause::Conflict(Some(action)) => write!(f, "`{action}` needs these, which never hold together:"),
            Cause::Conflict(None) => f.write_str("it wants these, which never hold together:"),
            Cause::Part(it) => write!(f, "`{}`", it.as_condition()),
            Cause::Excluded(it) => {
                write!(f, "after the cheapest way to the rest, `{}` is out of reach{}", it.as_condition(), now(it))
            }
            Cause::OutOfNodes => f.write_str("the search ran out of nodes here: a larger planner can tell more"),
        }
    }
}

impl<D: Domain> Display for Diagnosis<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.findings.is_empty() {
            return self.error.fmt(f);
        }
        for (line, finding) in self.findings.iter().enumerate() {
            write!(f, "{}{:indent$}{finding}", if line == 0 { "" } else { "\n" }, "", indent = 2 * finding.depth())?;
        }
        f.write_str(if self.is_abridged { "\n(more findings are left out)" } else { "" })
    }
}
