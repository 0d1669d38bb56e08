//! `defmt` support for the types that are generic over a domain. They read as `Display` or `Debug` has them.

use crate::{ActionSet, Domain, Event, Plan};
use defmt::{Format, Formatter, write};

impl<D: Domain<Action: Format>> Format for Plan<D> {
    fn format(&self, f: Formatter<'_>) {
        if self.actions().is_empty() {
            write!(f, "nothing to do");
        }
        list(f, self.actions(), |action| log_value(f, action));
        write!(f, " (cost {=u32})", self.cost());
    }
}

impl<D: Domain<Action: Format>> Format for ActionSet<D> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{{");
        list(f, self.iter(), |action| log_value(f, &action));
        write!(f, "}}");
    }
}

impl<D: Domain<Action: Format, Goal: Format>> Format for Event<D> {
    fn format(&self, f: Formatter<'_>) {
        match self {
            Self::GoalStarted(goal) => write!(f, "GoalStarted({})", goal),
            Self::GoalEnded(goal, why) => write!(f, "GoalEnded({}, {})", goal, why),
            Self::Planned(goal, why) => write!(f, "Planned({}, {})", goal, why),
            Self::SearchFailed(goal, error) => write!(f, "SearchFailed({}, {})", goal, error),
            Self::StepStarted(action) => write!(f, "StepStarted({})", action),
            Self::ActionEntered(action) => write!(f, "ActionEntered({})", action),
            Self::StepEnded(action, why) => write!(f, "StepEnded({}, {})", action, why),
            Self::GoalBlocked(goal, action) => write!(f, "GoalBlocked({}, {})", goal, action),
            Self::Unproved { cost, lower_bound } => {
                write!(f, "Unproved {{ cost: {=u32}, lower_bound: {=u32} }}", cost, lower_bound);
            }
            Self::OtherDomain => write!(f, "OtherDomain"),
            Self::OrderStarted => write!(f, "OrderStarted"),
            Self::OrderEnded(why) => write!(f, "OrderEnded({})", why),
            Self::OrderPlanned(why) => write!(f, "OrderPlanned({})", why),
            Self::OrderSearchFailed(error) => write!(f, "OrderSearchFailed({})", error),
            Self::OrderBlocked(action) => write!(f, "OrderBlocked({})", action),
        }
    }
}

/// Logs each of `facts` with its value.
pub fn log_state<Fact: Format + Copy>(f: Formatter<'_>, facts: &[Fact], log_value_of: impl Fn(Fact)) {
    write!(f, "State {{ ");
    list(f, facts, |&fact| {
        write!(f, "{}: ", fact);
        log_value_of(fact);
    });
    write!(f, " }}");
}

/// Logs `value` as part of another.
pub fn log_value(f: Formatter<'_>, value: &impl Format) {
    write!(f, "{}", value);
}

fn list<T>(f: Formatter<'_>, items: impl IntoIterator<Item = T>, log: impl Fn(T)) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            write!(f, ", ");
        }
        log(item);
    }
}
