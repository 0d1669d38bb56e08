//! Random rounds, in the forms that people write and in some that the planner can make nothing of.

use crate::Operator::{Add, And, Div, Eq, Ge, Gt, Le, Lt, Max, Mul, Or, Sub};
use crate::{Effect, Expr, Fact, Operator, Place, Rule, Spec, State, Type};
use fastrand::Rng;

const CLOCK: usize = 0;
const FUEL: usize = 1;
const GOLD: usize = 2;
const CUSTOMER: usize = 3;
const GATE: usize = 4;
const BRIDGE: usize = 5;
const LADEN: usize = 6;
const FIRST_ERRAND: usize = 7;

const DISTANCE: Expr = Expr::Parameter(0);

fn fact(fact: usize) -> Expr {
    Expr::Read(Place { fact, index: None })
}

fn number(value: i64) -> Expr {
    Expr::Literal(Type::Int(value, value), value)
}

fn truth(value: bool) -> Expr {
    Expr::Literal(Type::Bool, value.into())
}

fn not(operand: Expr) -> Expr {
    Expr::Not(operand.into())
}

fn op(left: Expr, operator: Operator, right: Expr) -> Expr {
    Expr::Binary(operator, [left, right].into())
}

fn is(read: usize, operator: Operator, value: i64) -> Expr {
    op(fact(read), operator, number(value))
}

fn effect(fact: usize, change: Option<Operator>, value: Expr) -> Effect {
    Effect { place: Place { fact, index: None }, change, value }
}

struct Draw {
    rng: Rng,
    spec: Spec,
    hours: i64,
    tank: i64,
}

/// Round `index` of those that `seed` names.
pub fn round(seed: u64, index: usize) -> Spec {
    let mut rng = Rng::with_seed(seed << 20 ^ index as u64 ^ 0x70AD);
    let (hours, tank, errands) = (rng.i64(24..=48), rng.i64(6..=14), rng.usize(1..=4));
    let candidates = (rng.u8(..4) == 0).then_some(2);
    let targets = if candidates.is_some() { 3 } else { rng.usize(3..=5) };
    let spec = Spec { targets, candidates, max_steps: 128, has_lean_planner: index % 6 == 5, ..Spec::default() };
    let mut draw = Draw { rng, spec, hours, tank };
    draw.facts(errands);
    draw.travel();
    (0..errands).for_each(|errand| draw.errand(errand));
    draw.comforts();
    draw.goals(errands);
    if index % 3 == 1 {
        // With this many, a search with an effort begins by supposing that open routes are best.
        draw.spec.route_facts = vec![GATE, BRIDGE, LADEN, FIRST_ERRAND];
    }
    if index % 4 == 3 {
        // With this many rules, a search with an effort begins without the steps that are only worth their journeys.
        let conditions = || vec![is(GOLD, Eq, 4), is(FUEL, Eq, 0)];
        let idle =
            || Rule { conditions: conditions(), effects: vec![effect(GOLD, None, number(0))], ..Rule::default() };
        draw.spec.actions.extend(std::iter::repeat_with(idle).take(64));
    }
    draw.spec
}

/// Most often early in the day, with fuel and with all still to do.
pub fn any_start(spec: &Spec, rng: &mut Rng) -> State {
    let mut start = spec.any_state(rng);
    if rng.u8(..4) > 0 {
        start[CLOCK] = rng.i64(0..10);
        start[FUEL] = spec.facts[FUEL].ty.ends().1 - rng.i64(0..4);
        start[FIRST_ERRAND..].fill(0);
    }
    start
}

impl Draw {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn amount(&mut self, most: i64) -> Expr {
        number(self.rng.i64(1..=most))
    }

    fn spot(&mut self) -> Expr {
        Expr::Literal(Type::Enum(self.spec.targets), self.rng.i64(0..self.spec.targets as i64))
    }

    fn facts(&mut self, errands: usize) {
        let numbers =
            [Type::Int(0, self.hours), Type::Int(0, self.tank), Type::Int(0, 4), Type::Enum(self.spec.targets)];
        for (slot, ty) in numbers.into_iter().chain(vec![Type::Bool; 3 + errands]).enumerate() {
            let saturating = matches!(ty, Type::Int(..)) && self.chance(20);
            self.spec.facts.push(Fact { ty, length: None, saturating, slots: slot..slot + 1 });
            self.spec.defaults.push(if slot == FUEL { self.tank } else { 0 });
        }
        self.spec.route_facts = [GATE, BRIDGE][..self.rng.usize(0..=2)].to_vec();
        if self.chance(15) {
            self.spec.never.push(op(fact(LADEN), And, is(FUEL, Lt, 2)));
        }
        if self.chance(10) {
            self.spec.never.push(op(not(fact(FIRST_ERRAND)), And, is(CLOCK, Gt, self.hours / 2)));
        }
    }

    fn by_distance(&mut self) -> Expr {
        match self.rng.u8(..12) {
            0 => Expr::If([fact(LADEN), op(number(2), Mul, DISTANCE), DISTANCE].into()),
            1 => op(DISTANCE, Div, number(2)),
            2 => op(op(DISTANCE, Add, number(1)), Div, number(2)),
            3 => op(DISTANCE, Add, self.amount(2)),
            4 => self.amount(2),
            _ => DISTANCE,
        }
    }

    fn travel(&mut self) {
        let mut travel = Rule::default();
        if self.chance(85) {
            travel.effects.push(effect(CLOCK, Some(Add), self.by_distance()));
        }
        if self.chance(60) {
            travel.effects.push(effect(FUEL, Some(Sub), self.by_distance()));
        }
        match self.rng.u8(..24) {
            0 => travel.effects.push(effect(GATE, None, truth(false))),
            1 => travel.effects.push(effect(GOLD, Some(Add), number(1))),
            2 => travel.effects.push(effect(LADEN, None, is(CLOCK, Gt, 12))),
            _ => {}
        }
        travel.conditions.extend(match self.rng.u8(..12) {
            0..=2 => Some(is(FUEL, Gt, 0)),
            3 => Some(op(DISTANCE, Le, number(5))),
            4 => Some(op(not(fact(LADEN)), Or, op(DISTANCE, Le, number(3)))),
            5 => Some(is(CLOCK, Ge, 3)),
            _ => None,
        });
        travel.cost = match self.rng.u8(..12) {
            0..=3 => Some(self.by_distance()),
            4 => Some(op(DISTANCE, Mul, DISTANCE)),
            5 => Some(op(DISTANCE, Add, op(fact(CLOCK), Div, number(8)))),
            6 => Some(op(DISTANCE, Add, op(number(self.tank), Sub, fact(FUEL)))),
            _ => None,
        };
        self.spec.travel = self.chance(90).then_some(travel);
    }

    fn errand(&mut self, errand: usize) {
        let (done, opens) = (FIRST_ERRAND + errand, self.rng.i64(2..=self.hours / 2));
        let target = if self.chance(15) { fact(CUSTOMER) } else { self.spot() };
        let mut rule = Rule { target: Some(target.clone()), cost: Some(self.amount(4)), ..Rule::default() };
        rule.effects.push(effect(done, None, truth(true)));
        if self.chance(50) {
            rule.conditions.push(if self.chance(8) { is(CLOCK, Eq, opens) } else { is(CLOCK, Ge, opens) });
            self.wait(opens, target);
        }
        if self.chance(60) {
            rule.conditions.push(is(CLOCK, Lt, opens + self.rng.i64(2..=self.hours / 2)));
        }
        if self.chance(40) {
            rule.effects.push(effect(CLOCK, Some(Add), self.amount(3)));
        }
        match self.rng.u8(..12) {
            0 | 1 => rule.effects.push(effect(LADEN, None, truth(true))),
            2 | 3 => rule.effects.push(effect(GOLD, Some(Sub), self.amount(2))),
            4 => rule.effects.push(effect(FUEL, Some(Sub), self.amount(3))),
            5 => rule.effects.push(effect(CUSTOMER, None, self.spot())),
            6 if errand > 0 => rule.conditions.push(fact(done - 1)),
            7 => rule.cost = Some(op(op(number(self.hours), Sub, fact(CLOCK)), Div, number(4))),
            _ => {}
        }
        self.spec.actions.push(rule);
    }

    fn wait(&mut self, until: i64, at: Expr) {
        let mut wait = Rule { target: self.chance(75).then_some(at), ..Rule::default() };
        match self.rng.u8(..8) {
            0 | 1 => return,
            2 => wait.effects.push(effect(CLOCK, None, op(fact(CLOCK), Max, number(until)))),
            form => {
                wait.conditions.push(is(CLOCK, Lt, until));
                wait.effects.push(effect(CLOCK, None, number(until)));
                let skipped = op(number(until), Sub, fact(CLOCK));
                wait.cost = Some(match form {
                    3 => self.amount(3),
                    4 => op(op(skipped, Add, number(self.rng.i64(0..3))), Div, self.amount(3)),
                    5 if self.rng.bool() => op(fact(FUEL), Add, op(skipped.clone(), Mul, skipped)),
                    _ => skipped,
                });
            }
        }
        self.spec.actions.push(wait);
    }

    /// What only makes errands possible, or journeys easier.
    fn comforts(&mut self) {
        let refill = match self.rng.bool() {
            true => effect(FUEL, None, number(self.tank)),
            false => effect(FUEL, Some(Add), number(4)),
        };
        let comforts = [
            (70, refill),
            (80, effect(GATE, None, truth(true))),
            (70, effect(BRIDGE, None, not(fact(BRIDGE)))),
            (50, effect(LADEN, None, truth(false))),
            (70, effect(GOLD, Some(Add), number(2))),
            (25, effect(CUSTOMER, None, self.spot())),
            (15, effect(CLOCK, Some(Add), number(3))),
            (8, effect(CLOCK, None, number(0))),
        ];
        for (percent, change) in comforts {
            let takes_time = change.place.fact != CLOCK && self.chance(25);
            let mut rule = Rule { cost: Some(number(self.rng.i64(0..4))), effects: vec![change], ..Rule::default() };
            rule.target = self.chance(85).then(|| self.spot());
            rule.effects.extend(takes_time.then(|| effect(CLOCK, Some(Add), self.amount(3))));
            if self.chance(percent) {
                self.spec.actions.push(rule);
            }
        }
    }

    fn goals(&mut self, errands: usize) {
        let all = (0..errands).map(|errand| fact(FIRST_ERRAND + errand)).collect();
        let besides = match self.rng.u8(..4) {
            0 => is(CLOCK, Le, self.hours / 2),
            1 => is(FUEL, Ge, self.tank / 2),
            2 => is(CLOCK, Ge, self.hours / 2),
            _ => is(GOLD, Ge, 3),
        };
        for conditions in [all, vec![fact(FIRST_ERRAND), besides]] {
            self.spec.goals.push(Rule { conditions, ..Rule::default() });
        }
    }
}
