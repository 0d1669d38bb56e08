//! The notes at the end of a save, each there only if it has something to say.
//!
//! Binary formats go by a variant's place, so a new kind of note goes at the end.

use super::candidates::{ReadCandidates, SavedCandidate, saved_candidates};
use super::journeys::{JourneyNote, ReadJourneys, journey_notes};
use crate::__private::{Bits, Sort};
use crate::agent::allowance::Allowance;
use crate::agent::goals::{Goals, order_number};
use crate::agent::order::{Demand, Term};
use crate::agent::step::Mark;
use crate::condition::Relation;
use crate::domain::sort_of;
use crate::save::{Change, Clipped, Loader, Name, load_text, number_of, resolve};
use crate::{Agent, Condition, Domain, Named, PlanError};
use core::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// `None` stands for the order.
type Subject<D> = Option<Name<<D as Domain>::Goal>>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields, bound = "")]
pub(super) enum Extra<D: Domain> {
    Order {
        priority: i32,
        compare: bool,
        #[serde(deserialize_with = "Option::deserialize")]
        failed: Option<PlanError>,
        retry: bool,
    },
    Wants(SavedTerm<D>),
    /// The step and the plan are the order's.
    OnOrder {
        withdrawn: bool,
    },
    /// The step's goal was lost in a migration, and the agent has yet to end it.
    GoalGone,
    Partial,
    Blocked(Subject<D>),
    RanOut(Subject<D>),
    Backoff {
        length: u16,
        left: u16,
    },
    CostWeight(u16),
    Penalty {
        #[serde(deserialize_with = "Option::deserialize")]
        goal: Subject<D>,
        points: i16,
    },
    Effort(u32),
    /// How much less than `plan_cost` a plan may have cost.
    Slack(u32),
    Candidate(SavedCandidate<D>),
    /// Searches look for a cheapest plan.
    Proof,
    Limit(u32),
    /// Its latest search failed, and the next has yet to end.
    Failing(Subject<D>),
    Waiting(Subject<D>),
    Lull {
        strikes: u8,
        left: u8,
    },
    FreshClaim,
    Journey(JourneyNote<D>),
}

pub(super) fn extras<D: Domain, T>(agent: &Agent<D, T>) -> impl Iterator<Item = Extra<D>> {
    let domain = agent.domain();
    let (goals, order) = (&agent.goals, order_number(domain));
    let subject = move |goal: usize| domain.goals().get(goal).map(Name::Known);
    let singles = [
        goals.has_order().then(|| Extra::Order {
            priority: goals.order.priority(),
            compare: goals.to_compare.contains(order),
            failed: goals.failures.of(order),
            retry: goals.doubted.and(goals.failures.goals).contains(order),
        }),
        agent.is_on_order().then_some(Extra::OnOrder { withdrawn: goals.is_order_withdrawn }),
        (agent.step.is_some() && goals.current.is_none()).then_some(Extra::GoalGone),
        (agent.route.is_partial && goals.current.is_some()).then_some(Extra::Partial),
        (!goals.backoff.goals.is_zero() || goals.backoff.left > 0)
            .then_some(Extra::Backoff { length: goals.backoff.length, left: goals.backoff.left }),
        (goals.cost_weight > 0).then_some(Extra::CostWeight(goals.cost_weight)),
        match goals.allowance.effort {
            0 => None,
            Allowance::PROOF => Some(Extra::Proof),
            effort => Some(Extra::Effort(effort)),
        },
        (goals.allowance.limit > 0).then_some(Extra::Limit(goals.allowance.limit)),
        (goals.lull.strikes > 0 || goals.lull.left > 0)
            .then_some(Extra::Lull { strikes: goals.lull.strikes, left: goals.lull.left }),
        agent.step.as_ref().is_some_and(|step| step.has(Mark::FreshClaim)).then_some(Extra::FreshClaim),
        (agent.route.slack > 0).then_some(Extra::Slack(agent.route.slack)),
    ];
    let terms = goals.order.terms.iter().map(move |&term| Extra::Wants(SavedTerm::Known(term, domain)));
    let of_goals = (0..=order).flat_map(move |goal| {
        [
            goals.blocked.and(goals.failures.goals).contains(goal).then(|| Extra::Blocked(subject(goal))),
            goals.backoff.goals.contains(goal).then(|| Extra::RanOut(subject(goal))),
            goals
                .failures
                .errors
                .goals()
                .without(goals.failures.goals)
                .contains(goal)
                .then(|| Extra::Failing(subject(goal))),
            goals.lull.waiting.contains(goal).then(|| Extra::Waiting(subject(goal))),
            (goals.penalty(goal) != 0).then(|| Extra::Penalty { goal: subject(goal), points: goals.penalty(goal) }),
        ]
    });
    singles
        .into_iter()
        .flatten()
        .chain(terms)
        .chain(of_goals.flatten())
        .chain(saved_candidates(agent).map(Extra::Candidate))
        .chain(journey_notes(agent).map(Extra::Journey))
}

/// What the extras say that only makes sense once all fields are read.
#[derive(Default)]
pub(super) struct Findings<D: Domain> {
    pub has_order: bool,
    pub is_order_lost: bool,
    pub is_on_order: bool,
    pub is_goal_gone: bool,
    pub is_claim_fresh: bool,
    pub candidates: ReadCandidates<D>,
    pub journeys: ReadJourneys<D>,
}

impl<D: Domain> Extra<D> {
    pub fn apply<T>(self, agent: &mut Agent<D, T>, findings: &mut Findings<D>, loader: &mut Loader<'_>) {
        let domain = agent.domain();
        let (goals, order) = (&mut agent.goals, order_number(domain));
        let mut number = |subject: Subject<D>| {
            subject.map_or(Some(order), |name| loader.goal(name.among(domain.goals())).map(Named::__index))
        };
        match self {
            Self::Order { priority, compare, failed, retry } => {
                (findings.has_order, goals.order.priority) = (true, priority);
                goals.to_compare.set(order, compare);
                goals.doubted.set(order, retry);
                failed.into_iter().for_each(|error| goals.failures.record(order, error));
            }
            Self::Wants(term) => findings.is_order_lost |= !term.add_to(goals, loader),
            Self::OnOrder { withdrawn } => (findings.is_on_order, goals.is_order_withdrawn) = (true, withdrawn),
            Self::GoalGone => findings.is_goal_gone = true,
            Self::Partial => agent.route.is_partial = true,
            Self::Blocked(goal) => number(goal).into_iter().for_each(|goal| goals.blocked.set(goal, true)),
            Self::RanOut(goal) => number(goal).into_iter().for_each(|goal| goals.backoff.goals.set(goal, true)),
            Self::Backoff { length, left } => (goals.backoff.length, goals.backoff.left) = (length, left),
            Self::Effort(expansions) => goals.allowance.effort = expansions.max(1),
            Self::Proof => goals.allowance.effort = Allowance::PROOF,
            Self::Limit(expansions) => goals.allowance.limit = expansions.max(1),
            Self::Failing(goal) => {
                number(goal).into_iter().for_each(|goal| goals.failures.errors.record(goal, PlanError::NoPlan))
            }
            Self::Waiting(goal) => number(goal).into_iter().for_each(|goal| goals.lull.waiting.set(goal, true)),
            Self::Lull { strikes, left } => (goals.lull.strikes, goals.lull.left) = (strikes, left),
            Self::FreshClaim => findings.is_claim_fresh = true,
            Self::Slack(slack) => agent.route.slack = slack,
            Self::Candidate(saved) => findings.candidates.add(saved, loader),
            Self::Journey(note) => _ = findings.journeys.add(domain, note),
            Self::CostWeight(percent) => goals.cost_weight = percent,
            Self::Penalty { goal, points } => number(goal).into_iter().for_each(|goal| goals.set_penalty(goal, points)),
        }
    }
}

/// A part of an order as text: `planks >= 7`, `lit == true`, `raise juice` or `lower dirt`.
pub(super) enum SavedTerm<D> {
    Known(Term, D),
    Gone(Clipped<96>),
    /// One for a loaded domain, which the reader did not know.
    #[cfg(feature = "alloc")]
    Spelt(alloc::string::String),
}

impl<D: Domain> SavedTerm<D> {
    fn of(domain: D, text: &str) -> Self {
        Self::parse(domain, text).map_or_else(|| Self::Gone(Clipped::of(text)), |term| Self::Known(term, domain))
    }

    fn parse(domain: D, text: &str) -> Option<Term> {
        let compared = Relation::ALL.into_iter().find_map(|each| Some((each, text.split_once(each.symbol())?)));
        let Some((relation, (fact, value))) = compared else { return Self::parse_extreme(domain, text) };
        let (fact, value) = (resolve(domain.facts(), fact.trim())?, value.trim());
        // A bound that a narrower range has made idle is no reason to drop the order.
        let condition = match relation {
            Relation::AtLeast => Condition::<D>::at_least(fact, value.parse().ok()?).ok()?,
            Relation::AtMost => Condition::at_most(fact, value.parse().ok()?).ok()?,
            _ => Condition::new(domain, fact.__index() as u16, relation, number_of::<D>(fact, value)?),
        };
        let (relation, value) = condition.comparison();
        Some(Term::new(condition.fact, Demand::Compare(relation, value)))
    }

    fn parse_extreme(domain: D, text: &str) -> Option<Term> {
        let (demand, fact) = match text.split_once(' ')? {
            ("raise", fact) => (Demand::Raise, fact),
            ("lower", fact) => (Demand::Lower, fact),
            _ => return None,
        };
        let fact = resolve(domain.facts(), fact)?;
        matches!(sort_of::<D>(fact), Sort::Int { .. }).then(|| Term::new(fact.__index() as u16, demand))
    }

    /// False if the order cannot be kept.
    fn add_to(self, goals: &mut Goals<D>, loader: &mut Loader<'_>) -> bool {
        goals.order.domain = goals.domain;
        let cure = match self {
            #[cfg(feature = "alloc")]
            Self::Spelt(text) => return Self::of(goals.domain, &text).add_to(goals, loader),
            Self::Known(term, _) if term.is_extreme() && goals.order.extreme().is_some() => {
                loader.damaged("its order has two numbers to raise or lower");
                return true;
            }
            Self::Known(term, _) if goals.order.try_add(term) => return true,
            Self::Known(..) => "raise the option `max_conditions`",
            Self::Gone(_) => "mark a new name with `#[was(..)]`",
        };
        let text = Clipped::<96>::of(&self);
        loader.adapt(
            Change::OrderDropped { condition: text.as_str() },
            format_args!("the domain cannot take the saved order's `{text}`: {cure}, or load the save as `Migrated`"),
        );
        false
    }
}

impl<D: Domain> Display for SavedTerm<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (domain, term) = match self {
            &Self::Known(term, domain) => (domain, term),
            #[cfg(feature = "alloc")]
            Self::Spelt(text) => return text.fmt(f),
            Self::Gone(text) => return text.fmt(f),
        };
        let fact = domain.facts().get(usize::from(term.fact())).ok_or(fmt::Error)?;
        match term.demand() {
            Demand::Compare(how, value) => {
                write!(f, "{fact} {} {}", how.symbol(), sort_of::<D>(fact).show(domain, value))
            }
            Demand::Raise => write!(f, "raise {fact}"),
            Demand::Lower => write!(f, "lower {fact}"),
        }
    }
}

impl<D: Domain> Serialize for SavedTerm<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.collect_str(self)
    }
}

impl<'de, D: Domain> Deserialize<'de> for SavedTerm<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_text(reader, "a condition", |text| {
            #[cfg(feature = "alloc")]
            if D::IS_LOADED {
                return Self::Spelt(text.into());
            }
            Self::of(D::ANY, text)
        })
    }
}
