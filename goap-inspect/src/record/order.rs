//! An order as plain data. The page keeps it, and so can ask about one that the agent has long since dropped.

use super::pick;
use goap_core::{Condition, Domain, FactType, Order, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct OrderData {
    pub text: String,
    pub priority: i32,
    /// A fact's number, a sign, and a value as a number.
    comparisons: Vec<(usize, String, i32)>,
    /// The fact to push as far as plans allow, and whether that is upward.
    extreme: Option<(usize, bool)>,
}

/// A number that an order raises or lowers. Its levels count from the worse end of its range.
#[derive(Clone, Copy)]
pub struct Extreme<D: Domain> {
    fact: D::Fact,
    is_raised: bool,
    low: i32,
    high: i32,
}

/// What an order wants, checked against its domain.
pub struct OrderWants<D: Domain> {
    pub conditions: Vec<Condition<D>>,
    pub extreme: Option<Extreme<D>>,
}

impl OrderData {
    pub fn of<D: Domain>(order: &Order<D>) -> Self {
        let comparison = |condition: Condition<D>| {
            let (fact, sign, number) = condition.__parts();
            (fact, sign.to_owned(), number)
        };
        Self {
            text: order.to_string(),
            priority: order.priority(),
            comparisons: order.conditions().map(comparison).collect(),
            extreme: order.__extreme(),
        }
    }

    pub fn to_order<D: Domain>(&self, domain: D) -> Result<Order<D>, String> {
        let OrderWants { conditions, extreme } = self.wants(domain)?;
        let order = match extreme {
            None => Order::new(conditions),
            Some(Extreme { fact, is_raised, .. }) => (if is_raised { Order::raise(fact) } else { Order::lower(fact) })
                .and_then(|order| conditions.into_iter().try_fold(order, Order::and)),
        };
        order.map(|order| order.with_priority(self.priority)).map_err(|error| error.to_string())
    }

    pub fn wants<D: Domain>(&self, domain: D) -> Result<OrderWants<D>, String> {
        let conditions = self.comparisons.iter().map(|(fact, sign, number)| condition(domain, *fact, sign, *number));
        let extreme = self.extreme.map(|(fact, is_raised)| Extreme::new(domain, fact, is_raised));
        Ok(OrderWants { conditions: conditions.collect::<Result<_, _>>()?, extreme: extreme.transpose()? })
    }
}

fn condition<D: Domain>(domain: D, fact: usize, sign: &str, number: i32) -> Result<Condition<D>, String> {
    let fact = pick(domain.facts(), fact, "fact")?;
    let value = match D::fact_type(fact) {
        FactType::Bool => Value::Bool(number != 0),
        FactType::Enum(variants) => Value::Variant(
            variants.get(number as usize).ok_or_else(|| format!("the domain has no variant number {number}"))?,
        ),
        _ => Value::Int(number),
    };
    let condition = match sign {
        "==" => Condition::equals(fact, value),
        "!=" => Condition::differs(fact, value),
        ">=" => Condition::at_least(fact, number),
        "<=" => Condition::at_most(fact, number),
        _ => return Err(format!("an order has no sign `{sign}`")),
    };
    condition.map_err(|error| error.to_string())
}

impl<D: Domain> Extreme<D> {
    fn new(domain: D, fact: usize, is_raised: bool) -> Result<Self, String> {
        let fact = pick(domain.facts(), fact, "fact")?;
        match D::fact_type(fact) {
            FactType::Int { low, high } => Ok(Self { fact, is_raised, low, high }),
            _ => Err(format!("`{fact}` is no integer to raise or lower")),
        }
    }

    pub fn top(self) -> u32 {
        self.high.abs_diff(self.low)
    }

    /// `level` must be no more than the [top](Self::top).
    pub fn reaching(self, level: u32) -> Condition<D> {
        let condition = if self.is_raised {
            Condition::at_least(self.fact, self.low.wrapping_add_unsigned(level))
        } else {
            Condition::at_most(self.fact, self.high.wrapping_sub_unsigned(level))
        };
        condition.expect("a level is within the fact's range")
    }

    pub fn text(self) -> String {
        format!("{} as {} as possible", self.fact, if self.is_raised { "high" } else { "low" })
    }
}
