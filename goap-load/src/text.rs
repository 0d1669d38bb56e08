//! Ids, values and conditions from text. This is for set-up: it may allocate.

use crate::program::{Catalogue, List, Text};
use crate::{Action, Class, Domain, Fact, Goal, State, Target};
use goap_core::__private::{Bits, Rules, Sort};
use goap_core::{ActionSet, Condition, Domain as _, Named, Names, Tunable, Tuning, Value};
use std::fmt;

/// Of the text that an error quotes.
const LONGEST_QUOTED: usize = 200;

/// Text that means nothing in a domain. It prints what is wrong and what to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError(String);

impl fmt::Display for TextError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for TextError {}

/// Each of these takes a name as it prints, give or take spaces around its arguments, and fails if there is none such.
impl<C: Class> Domain<C> {
    /// The action called `name`, such as `walk(Shop)`.
    pub fn action(self, name: &str) -> Result<Action, TextError> {
        self.look_up(self.actions(), "action", |names| &names.actions, name)
    }

    /// The goal called `name`.
    pub fn goal(self, name: &str) -> Result<Goal, TextError> {
        self.look_up(self.goals(), "goal", |names| &names.goals, name)
    }

    /// The fact called `name`, such as `stock[Log]`.
    pub fn fact(self, name: &str) -> Result<Fact, TextError> {
        self.look_up(self.facts(), "fact", |names| &names.facts, name)
    }

    /// The target called `name`. For the target of an action, see [`goap_core::Domain::target`].
    pub fn target_named(self, name: &str) -> Result<Target, TextError> {
        self.look_up(self.targets(), "target", |names| &names.targets, name)
    }

    /// The tunable called `name`, such as `Saw.work`.
    pub fn tunable(self, name: &str) -> Result<Tunable<Self>, TextError> {
        let position = self.ask(|program| program.names.tunables.position(name));
        let found = position.and_then(|position| self.tunables().nth(position));
        found.ok_or_else(|| self.unknown("tunable", name, |names| names.tunables.labels.clone()))
    }

    /// The elements of a constant such as `PRICE`, or of a table's column such as `Item.worth`, with the last index varying
    /// fastest. A boolean is 0 or 1, and a variant is its place in its enum. A tunable has the value that the text gives it.
    pub fn constant(self, name: &str) -> Result<impl Iterator<Item = i32> + use<C>, TextError> {
        let found =
            self.ask(|program| program.names.constant_values.get(program.names.constants.position(name)?).cloned());
        let runs = found.ok_or_else(|| self.unknown("constant", name, |names| names.constants.labels.clone()))?;
        Ok((0..runs.len()).flat_map(move |run| std::iter::repeat_n(runs[run].0, runs[run].1)))
    }

    /// The actions of the capability called `name`.
    pub fn capability(self, name: &str) -> Result<ActionSet<Self>, TextError> {
        let position = self.ask(|program| program.names.capabilities.position(name));
        let found = position.and_then(|position| self.capabilities().nth(position));
        let (_, members) =
            found.ok_or_else(|| self.unknown("capability", name, |names| names.capabilities.labels.clone()))?;
        Ok(self.set_of(members.ones()))
    }

    /// The action that is declared as `name`, with all values of its parameters: every `walk`.
    pub fn family(self, name: &str) -> Result<ActionSet<Self>, TextError> {
        let members = self.ask(|program| {
            Some(program.names.actions.families().iter().find(|it| *it.name == *name.trim())?.members.clone())
        });
        let declared = |names: &Catalogue| names.actions.families().iter().map(|it| it.name.clone()).collect();
        Ok(self.set_of(members.ok_or_else(|| self.unknown("action", name, declared))?))
    }

    /// A condition on one fact: `has_axe`, `!has_axe`, `at == Shop` or `stock[Log] >= 3`. The other
    /// operators are `!=`, `<=`, `<` and `>`.
    pub fn condition(self, text: &str) -> Result<Condition<Self>, TextError> {
        if text.contains("&&") || text.contains("||") {
            return Err(refusal(text, "a condition tests one fact; give each that must hold on its own"));
        }
        let Some((name, operator, value)) = split(text) else {
            let negated = text.trim_start().strip_prefix('!');
            let fact = self.fact(negated.unwrap_or(text))?;
            let hint =
                |_| TextError(format!("`{fact}` is not a `bool`; compare it with a value, as in `{fact} == ..`"));
            return Condition::equals(fact, negated.is_none()).map_err(hint);
        };
        let fact = self.fact(name)?;
        let condition = match (operator, self.value_for(fact, value)?) {
            ("==" | "=", value) => Condition::equals(fact, value),
            ("!=", value) => Condition::differs(fact, value),
            (">=", Value::Int(value)) => Condition::at_least(fact, value),
            ("<=", Value::Int(value)) => Condition::at_most(fact, value),
            (">", Value::Int(value)) if value < i32::MAX => Condition::at_least(fact, value + 1),
            ("<", Value::Int(value)) if value > i32::MIN => Condition::at_most(fact, value - 1),
            (_, Value::Int(_)) => return Err(refusal(text, "no integer is beyond that; compare with another")),
            _ => return Err(refusal(text, format_args!("`{fact}` is not an integer; write `==` or `!=`"))),
        };
        condition.map_err(|why| refusal(text, why))
    }

    fn set_of(self, positions: impl Iterator<Item = usize>) -> ActionSet<Self> {
        let actions = self.actions();
        ActionSet::__all_of(self) & positions.filter_map(|position| actions.get(position)).collect()
    }

    fn look_up<N: Named>(
        self,
        names: Names<N>,
        kind: &str,
        list: fn(&Catalogue) -> &List,
        name: &str,
    ) -> Result<N, TextError> {
        goap_core::__private::resolve(names, name)
            .ok_or_else(|| self.unknown(kind, name, |names| list(names).labels.clone()))
    }

    fn unknown(self, kind: &str, name: &str, known: impl FnOnce(&Catalogue) -> Vec<Text>) -> TextError {
        match self.ask(|program| Some(known(&program.names))) {
            Some(known) => unknown(kind, name, &known),
            None => TextError("the domain has been dropped; keep its `Loaded` while you use it".to_owned()),
        }
    }

    /// What `text` says, as a value of the fact's type. It may be out of range.
    fn value_for(self, fact: Fact, text: &str) -> Result<Value<'_>, TextError> {
        let sort = self.sort(fact.index()).unwrap_or(Sort::Bool);
        let value = match sort {
            Sort::Bool => text.parse().ok().map(Value::Bool),
            Sort::Int { .. } => integer(text).map(Value::Int),
            Sort::Enum { .. } => self.variant_number(fact.index(), text).map(|_| Value::Variant(text)),
        };
        let takes = sort.describe(self);
        value.ok_or_else(|| TextError(format!("`{fact}` cannot be `{}`; it takes {takes}", quoted(text))))
    }
}

impl<C: Class> State<C> {
    /// Sets a fact or a tunable from text such as `gold=12`, `has_axe = true` or `at=Shop`.
    ///
    /// # Errors
    ///
    /// If there is no such fact, or it cannot take the value. The state is then unchanged.
    pub fn assign(&mut self, text: &str) -> Result<(), TextError> {
        let Some((name, "=", value)) = split(text) else {
            return Err(refusal(text, "write a fact, `=` and a value, as in `gold=12`"));
        };
        let domain = self.domain();
        match (domain.fact(name), domain.tunable(name)) {
            (Ok(fact), _) => self.set(fact, domain.value_for(fact, value)?).map_err(|why| refusal(text, why)),
            (_, Ok(tunable)) => {
                let value = integer(value).ok_or_else(|| refusal(text, "a tunable takes an integer"))?;
                *self = Tuning::of(*self).with(tunable, value).map_err(|why| refusal(text, why))?.apply_to(*self);
                Ok(())
            }
            (Err(unknown), _) => Err(unknown),
        }
    }
}

/// The text before its first operator, that operator, and the text after it.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    const OPERATORS: [&str; 7] = ["==", "!=", ">=", "<=", "=", ">", "<"];
    text.char_indices().find_map(|(position, _)| {
        let (name, rest) = text.split_at(position);
        OPERATORS.into_iter().find_map(|operator| Some((name.trim(), operator, rest.strip_prefix(operator)?.trim())))
    })
}

fn integer(text: &str) -> Option<i32> {
    text.replace('_', "").parse().ok()
}

fn quoted(text: &str) -> String {
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    let mut quoted: String = letters.by_ref().take(LONGEST_QUOTED).collect();
    quoted.extend(letters.next().map(|_| "..."));
    quoted
}

fn refusal(text: &str, why: impl fmt::Display) -> TextError {
    TextError(format!("in `{}`: {why}", quoted(text)))
}

fn unknown(kind: &str, name: &str, known: &[Text]) -> TextError {
    const MOST_LISTED: usize = 8;
    let name = quoted(name);
    let distances = known.iter().map(|it| (strsim::osa_distance(&name.to_lowercase(), &it.to_lowercase()), it));
    let near = distances.filter(|&(distance, _)| distance <= name.len().div_ceil(3)).min_by_key(|near| near.0);
    let has_arguments = |it: &&Text| it.strip_prefix(&name).is_some_and(|it| it.starts_with(['(', '[']));
    let cure = match (known.iter().find(has_arguments).or(near.map(|near| near.1)), known.len()) {
        (Some(meant), _) => format!("did you mean `{meant}`?"),
        (None, 0) => "it declares none".to_owned(),
        (None, count @ ..=MOST_LISTED) => format!("it has `{}`", known[..count].join("`, `")),
        (None, count) => format!("it has `{}` and {} more", known[..MOST_LISTED].join("`, `"), count - MOST_LISTED),
    };
    TextError(format!("the domain has no {kind} `{name}`; {cure}"))
}
