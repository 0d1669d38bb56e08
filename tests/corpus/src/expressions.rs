//! Random expressions and effects, which never overflow, divide by zero or cost less than nothing.

use super::Operator::{Add, And, Div, Eq, Ge, Gt, Le, Lt, Max, Min, Mul, Ne, Or, Rem, Sub};
use super::draft::{Draft, Prices};
use super::{Effect, Expr, Operator, Place, Type};

pub fn number(value: i64) -> Expr {
    Expr::Literal(Type::Int(value, value), value)
}

pub fn binary(left: Expr, operator: Operator, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

pub fn whole(fact: usize) -> Place {
    Place { fact, index: None }
}

pub fn element(fact: usize, index: Expr) -> Place {
    Place { fact, index: Some(Box::new(index)) }
}

/// `fact` or `!fact`.
pub fn is(fact: usize, truth: bool) -> Expr {
    let read = Expr::Read(whole(fact));
    if truth { read } else { Expr::Not(Box::new(read)) }
}

pub fn assign(place: Place, value: Expr) -> Effect {
    Effect { place, change: None, value }
}

pub fn set(fact: usize, truth: bool) -> Effect {
    assign(whole(fact), Expr::Literal(Type::Bool, truth.into()))
}

pub fn change(place: Place, operator: Operator, value: Expr) -> Effect {
    Effect { place, change: Some(operator), value }
}

fn is_alike(left: Type, right: Type) -> bool {
    left == right || matches!((left, right), (Type::Int(..), Type::Int(..)))
}

impl Draft {
    pub fn literal(&mut self, ty: Type) -> Expr {
        Expr::Literal(ty, ty.landmark(&mut self.rng))
    }

    pub fn place(&mut self, fact: usize) -> Place {
        match self.spec.facts[fact].length {
            Some(length) => element(fact, self.index(length)),
            None => whole(fact),
        }
    }

    fn index(&mut self, length: usize) -> Expr {
        let ty = Type::Enum(length);
        let facts = self.visible.iter().filter(|&&fact| self.spec.facts[fact].ty == ty);
        let mut options: Vec<_> = facts
            .filter(|&&fact| self.spec.facts[fact].length.is_none())
            .map(|&fact| Expr::Read(whole(fact)))
            .collect();
        options.extend(self.parameters_like(ty));
        options.push(self.literal(ty));
        self.pick(&options)
    }

    fn parameters_like(&self, ty: Type) -> impl Iterator<Item = Expr> {
        (0..self.parameters.len()).filter(move |&position| is_alike(self.parameters[position], ty)).map(Expr::Parameter)
    }

    /// A fact or a parameter that can stand where a `ty` does, or else a constant.
    fn variable(&mut self, ty: Type) -> Expr {
        let facts: Vec<_> =
            self.visible.iter().copied().filter(|&fact| is_alike(self.spec.facts[fact].ty, ty)).collect();
        let mut options: Vec<_> = facts.into_iter().map(|fact| Expr::Read(self.place(fact))).collect();
        options.extend(self.parameters_like(ty));
        if options.is_empty() { self.literal(ty) } else { self.pick(&options) }
    }

    /// An entry of a new const array, with values up to `most`.
    pub fn lookup(&mut self, rows: (usize, Expr), columns: (usize, Expr), most: i64) -> Expr {
        let values = (0..rows.0).map(|_| (0..columns.0).map(|_| self.rng.i64(0..=most)).collect()).collect();
        self.spec.constants.push(values);
        Expr::Lookup(self.spec.constants.len() - 1, Box::new([rows.1, columns.1]))
    }

    pub fn arithmetic(&mut self, depth: u32) -> Expr {
        let small = Type::Int(-3, 4);
        if depth == 0 {
            return self.variable(small);
        }
        let left = self.arithmetic(depth - 1);
        let right = if self.one_in(3) { self.literal(small) } else { self.arithmetic(depth - 1) };
        match self.rng.u8(..10) {
            0 => Expr::Abs(Box::new(left)),
            1 => Expr::Negate(Box::new(left)),
            2 => binary(left, Mul, binary(binary(right, Min, number(3)), Max, number(-2))),
            3 => binary(left, self.pick(&[Div, Rem]), number(self.pick(&[2, 3, -2, -1, 5]))),
            4 => binary(left, self.pick(&[Div, Rem]), binary(Expr::Abs(Box::new(right)), Add, number(1))),
            5 => Expr::If(Box::new([self.condition(0), left, right])),
            _ => binary(left, self.pick(&[Add, Add, Sub, Sub, Min, Max]), right),
        }
    }

    /// A condition that is true in some states and false in others. At depth 0 it tests one fact.
    pub fn condition(&mut self, depth: u32) -> Expr {
        loop {
            let condition = self.any_condition(depth);
            if self.varies(&condition) {
                return condition;
            }
        }
    }

    fn any_condition(&mut self, depth: u32) -> Expr {
        let fact = self.pick(&self.visible.clone());
        let (ty, read) = (self.spec.facts[fact].ty, Expr::Read(self.place(fact)));
        let comparison = match ty {
            Type::Int(..) => self.pick(&[Eq, Ne, Lt, Le, Gt, Ge, Ge, Le]),
            _ => self.pick(&[Eq, Ne]),
        };
        match (if depth == 0 { u8::MAX } else { self.rng.u8(..8) }, ty) {
            (0..=1, _) => binary(self.condition(depth - 1), Or, self.condition(depth - 1)),
            (2, _) => Expr::Not(Box::new(binary(self.condition(depth - 1), And, self.condition(0)))),
            (3, _) => Expr::If(Box::new([self.condition(0), self.condition(depth - 1), self.condition(0)])),
            (4, _) => binary(read, comparison, self.variable(ty)),
            (5, Type::Int(..)) => binary(read, comparison, self.arithmetic(depth)),
            (6, Type::Int(..)) => {
                let (operator, by) = (self.pick(&[Div, Rem, Mul, Sub]), number(self.pick(&[2, 3, -2])));
                binary(binary(read, operator, by), comparison, self.literal(Type::Int(-2, 3)))
            }
            (_, Type::Bool) if self.rng.bool() => read,
            (_, Type::Bool) => Expr::Not(Box::new(read)),
            _ => binary(read, comparison, self.literal(ty)),
        }
    }

    /// At depth 0, it sets the fact to a constant or moves it by one.
    pub fn effect(&mut self, fact: usize, depth: u32) -> Effect {
        let (ty, place) = (self.spec.facts[fact].ty, self.place(fact));
        let direction = self.pick(&[Add, Add, Sub]);
        match (if depth == 0 { self.rng.u8(4..9) } else { self.rng.u8(..9) }, ty) {
            (0, _) => assign(place, self.variable(ty)),
            (1, Type::Int(..)) => change(place, direction, self.arithmetic(depth - 1)),
            (2, Type::Int(..)) => assign(place, self.arithmetic(depth)),
            (1..=2, Type::Bool) => assign(place, self.condition(depth - 1)),
            (3, _) => assign(place, Expr::If(Box::new([self.condition(0), self.literal(ty), self.variable(ty)]))),
            (5.., Type::Int(..)) => change(place, direction, number(ty.stride() * self.pick(&[1, 1, 1, 2, 3]))),
            _ => assign(place, self.literal(ty)),
        }
    }

    pub fn constant_price(&mut self) -> i64 {
        match self.prices {
            Prices::Small => self.rng.i64(1..=5),
            Prices::OftenFree => self.pick(&[0, 0, 0, 1, 1, 2]),
            Prices::UpTo(most) => {
                let any = self.rng.i64(0..=most / 2);
                self.pick(&[1, any, any, most / 3, most / 2, most / 2 + 1, most - 1, most])
            }
        }
    }

    pub fn price(&mut self) -> Expr {
        let price = self.constant_price();
        match self.rng.u8(..16) {
            0..=1 => Expr::If(Box::new([self.condition(0), number(price), number(self.constant_price())])),
            2 => binary(Expr::Abs(Box::new(self.arithmetic(1))), Min, number(price.max(4))),
            _ => number(price),
        }
    }
}
