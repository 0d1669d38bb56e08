//! The `key: value` fields of actions, goals, checks and options.

use super::ast::{Binder, Effect, Expr, Field, Fields, Leg, Name, Operator, Value};
use super::input::{Kind, Token};
use super::parser::{Parsed, Parser};
use crate::diagnostics::{closest, listed};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Expr,
    Condition,
    Effects,
    Given,
    Duration,
    Legs,
    Flag,
}

/// A field, and the words that other planners use for it.
pub struct Key(&'static str, Shape, &'static [&'static str]);

pub const ACTION: &[Key] = &[
    Key("requires", Shape::Condition, &["pre", "precondition", "preconditions", "needs", "when", "if", "wants"]),
    Key("effects", Shape::Effects, &["eff", "post", "postconditions", "then"]),
    Key("cost", Shape::Expr, &["weight", "price"]),
    Key("at", Shape::Expr, &["target"]),
    Key("while", Shape::Condition, &["invariant"]),
    Key("duration", Shape::Duration, &["time", "takes"]),
];
pub const TRAVEL: &[Key] = &[
    Key("requires", Shape::Condition, &["pre", "precondition", "preconditions", "needs", "when", "if"]),
    Key("effects", Shape::Effects, &["eff", "post", "postconditions", "then"]),
    Key("cost", Shape::Expr, &["weight", "price"]),
];
pub const GOAL: &[Key] = &[
    Key("wants", Shape::Condition, &["requires", "condition", "conditions", "desired", "state"]),
    Key("priority", Shape::Expr, &["weight", "utility"]),
    Key("when", Shape::Condition, &["if"]),
    Key("then", Shape::Effects, &["effects"]),
];
pub const CHECK: &[Key] = &[
    Key("goal", Shape::Expr, &[]),
    Key("given", Shape::Given, &["start", "from", "state"]),
    Key("cost", Shape::Expr, &[]),
    Key("plan", Shape::Expr, &["steps"]),
    Key("uses", Shape::Expr, &[]),
    Key("avoids", Shape::Expr, &[]),
    Key("impossible", Shape::Flag, &["unreachable"]),
    Key("travel", Shape::Legs, &[]),
    Key("capability", Shape::Expr, &[]),
];
pub const OPTIONS: &[Key] = &[
    Key("max_steps", Shape::Expr, &["max_depth"]),
    Key("table_bytes", Shape::Expr, &[]),
    Key("max_rests", Shape::Expr, &[]),
    Key("max_conditions", Shape::Expr, &[]),
    Key("lean_agents", Shape::Expr, &[]),
    Key("lean_planner", Shape::Expr, &[]),
];

impl Parser<'_, '_> {
    /// Adds the fields between the next braces. `owner` is worded as in "an action".
    pub fn fields(&mut self, keys: &[Key], owner: &str, fields: &mut Fields) -> Parsed<()> {
        self.group("{", "`{`", |parser| {
            parser.entries(|parser| parser.field(keys, owner, fields));
            Ok(())
        })
    }

    fn field(&mut self, keys: &[Key], owner: &str, fields: &mut Fields) -> Parsed<()> {
        self.only_comments();
        let known = keys.iter().find(|key| key.0 == self.peek());
        let &Key(key, shape, _) = match known {
            Some(key) => key,
            None => self.unknown_key(keys, owner, fields)?,
        };
        let name = self.name("a field")?;
        if !self.eat(":") && !self.eat("=") && self.peek() != "{" && shape != Shape::Flag {
            return self.expected(&format!("`:` after `{}`", name.text));
        }
        let value = self.value(shape)?;
        if fields.get(key).is_none() {
            fields.0.push(Field { key, site: name.site, value });
            return Ok(());
        }
        self.skip_from(name.site, |_| true);
        if known.is_some() {
            let cure = if shape == Shape::Condition { "join the conditions with `&&`" } else { "keep one" };
            let first = fields.get(key).map(|field| field.site);
            self.diagnostics.clash(name.site, first, format!("`{key}` is given twice; {cure}"));
        }
        Ok(())
    }

    /// Reports the next word, and gives the key it was meant to be.
    fn unknown_key<'k>(&mut self, keys: &'k [Key], owner: &str, fields: &Fields) -> Parsed<&'k Key> {
        let (word, site) = (self.peek(), self.here());
        let names = || keys.iter().map(|key| key.0);
        let last = fields.0.last().and_then(|field| keys.iter().find(|key| key.0 == field.key));
        let keyed = self.at_word() && matches!(self.peek_past(1), ":" | "{");
        let spelt = closest(word, names()).filter(|_| self.at_word());
        let meant =
            keys.iter().find(|key| key.2.contains(&word)).or_else(|| keys.iter().find(|key| Some(key.0) == spelt));
        match (meant, last) {
            (Some(key), _) if keyed || key.1 == Shape::Flag => {
                self.diagnostics.error(site, format!("{owner} has no field `{word}`; did you mean `{}`?", key.0));
                Ok(key)
            }
            _ if keyed => {
                self.fail(site, format!("{owner} has no field `{word}`; it takes {}", listed(names(), "and")))
            }
            (_, Some(Key(key, Shape::Condition, _))) => {
                self.expected(&format!("a field (to add a condition to `{key}`, join it with `&&`)"))
            }
            _ => self.expected(&format!("a field of {owner} ({})", listed(names(), "or"))),
        }
    }

    fn value(&mut self, shape: Shape) -> Parsed<Value> {
        match shape {
            Shape::Expr | Shape::Condition => self.expr().map(Value::Expr),
            Shape::Effects | Shape::Given => self.group("{", "braces, as in `{ has_axe = true }`", |parser| {
                Ok(Value::Effects(parser.effects(&[], shape == Shape::Given)))
            }),
            Shape::Duration => self.duration().map(Value::Expr),
            Shape::Legs => self.group("{", "braces, as in `{ tree: 3, tree -> bed: 5 }`", |parser| {
                Ok(Value::Legs(parser.entries(Self::leg)))
            }),
            Shape::Flag if self.previous() != ":" || self.eat("true") => Ok(Value::Flag),
            Shape::Flag => self.expected("`true` (to ask that a plan exists, leave `impossible` out)"),
        }
    }

    /// The effects to the end of the group, which is within `loops`.
    fn effects(&mut self, loops: &[Rc<Binder>], given: bool) -> Vec<Effect> {
        let entries = self.entries(|parser| {
            parser.only_comments();
            if parser.peek() != "for" {
                return Ok(vec![parser.effect(loops, given)?]);
            }
            parser.advance();
            let loops = [loops, &[Rc::new(parser.binder()?)]].concat();
            parser.nested(|parser| parser.group("{", "`{`", |parser| Ok(parser.effects(&loops, given))))
        });
        entries.into_iter().flatten().collect()
    }

    fn effect(&mut self, loops: &[Rc<Binder>], given: bool) -> Parsed<Effect> {
        if self.peek() == "if" && self.peek_past(1) != "=" {
            let cure = "an effect cannot be inside an `if`; write `fact = if condition { value } else { fact }`";
            return self.fail(self.here(), cure);
        }
        let place = self.operand()?;
        let change = match self.peek() {
            "=" => None,
            ":" if given => None,
            "+=" if !given => Some(Operator::Add),
            "-=" if !given => Some(Operator::Sub),
            found => {
                let fact = self.diagnostics.input.quote(place.site);
                let cure = match (found, fact.strip_prefix('!')) {
                    ("" | "," | ";", Some(fact)) => format!("write `{fact} = false`"),
                    ("" | "," | ";", None) => format!("write `{fact} = true`"),
                    ("++", _) if !given => format!("write `{fact} += 1`"),
                    ("*=" | "/=" | "%=", _) if !given => format!("write `{fact} = {fact} {} ...`", &found[..1]),
                    _ => format!("write `{fact} = ...`"),
                };
                let site = if matches!(found, "" | "," | ";") { place.site } else { self.here() };
                let operators = if given { "`=`" } else { "`=`, `+=` or `-=`" };
                return self.fail(site, format!("expected {operators} and a value; {cure}"));
            }
        };
        self.advance();
        let value = self.expr()?;
        Ok(Effect { loops: loops.to_vec(), site: place.site.to(value.site), place, change, value })
    }

    /// A literal alone that is no duration is more likely a slip of the unit than of the type.
    fn duration(&mut self) -> Parsed<Expr> {
        let is_literal = matches!(self.token(), Some(Token { kind: Kind::Literal(_), .. }));
        let has_unit = matches!(self.peek().trim_start_matches(|letter: char| !letter.is_alphabetic()), "s" | "ms");
        if is_literal && !has_unit && matches!(self.peek_past(1), "," | ";" | "") {
            return self.expected("a duration such as `5s`, `1.5s` or `250ms`");
        }
        self.expr()
    }

    fn leg(&mut self) -> Parsed<Leg> {
        let first = self.operand()?;
        // Rust reads `<->` as `<-` and `>`, which a `macro_rules!` may hand on apart.
        let both_ways = self.eat("<");
        let arrow = self.eat("->") || both_ways && self.eat("-") && self.eat(">");
        if both_ways && !arrow {
            return self.expected("`<->`");
        }
        let (from, to) = if arrow { (Some(first), self.operand()?) } else { (None, first) };
        if !self.eat(":") && !self.eat("=") {
            return self.expected("`:` and a price, as in `tree -> bed: 5`");
        }
        let price = self.expr()?;
        let barred = matches!(price.word(), Some(Name { text, .. }) if text == "never");
        Ok(Leg { from, to, both_ways, price: (!barred).then_some(price) })
    }
}
