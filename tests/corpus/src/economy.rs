//! Domains as games write them: counts, recipes that undo each other, piles, tools, full inventories
//! and travel. Each is large enough to carry the estimates that see the world.

use super::Operator::{Add, And, Div, Eq, Ge, Gt, Le, Lt, Mul, Ne, Or, Sub};
use super::expressions::{assign, binary, change, is, number, set, whole};
use super::{Effect, Expr, Fact, Rule, Spec, State, Type, any_tuning};
use fastrand::Rng;

struct Economy {
    rng: Rng,
    spec: Spec,
    items: Vec<usize>,
    tools: Vec<usize>,
    skill: usize,
}

fn read(fact: usize) -> Expr {
    Expr::Read(whole(fact))
}

fn gain(fact: usize, amount: i64) -> Effect {
    change(whole(fact), if amount < 0 { Sub } else { Add }, number(amount.abs()))
}

/// Economy `index` of the corpus that `seed` names.
pub fn economy(seed: u64, index: usize) -> Spec {
    let rng = Rng::with_seed((seed << 20 | index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut economy = Economy { rng, spec: Spec::default(), items: Vec::new(), tools: Vec::new(), skill: 0 };
    economy.declare_facts(index);
    economy.add_recipes();
    let twists =
        [Economy::add_piles, Economy::add_salvage, Economy::add_burden, Economy::add_errand, Economy::add_oddities];
    for (position, twist) in twists.into_iter().enumerate() {
        if position == index % twists.len() || economy.rng.u8(..3) == 0 {
            twist(&mut economy);
        }
    }
    economy.add_goals();
    if (seed as usize + index).is_multiple_of(3) {
        economy.spec.make_tunable(true, &mut economy.rng);
    }
    economy.spec
}

/// A start with little of most things, and now and then a count that is nearly full.
pub fn frugal_state(spec: &Spec, rng: &mut Rng) -> State {
    let draw = |ty: Type| {
        let (low, high) = ty.ends();
        match rng.u8(..12) {
            0 => high - rng.i64(0..=1),
            1..=5 => low + rng.i64(0..=2).min(high - low),
            _ => low,
        }
    };
    [spec.types().map(draw).collect(), any_tuning(&spec.tunables, rng)].concat()
}

impl Economy {
    fn declare(&mut self, ty: Type, saturating: bool) -> usize {
        let slot = self.spec.facts.len();
        self.spec.facts.push(Fact { ty, length: None, saturating, slots: slot..slot + 1 });
        self.spec.defaults.push(ty.ends().0);
        slot
    }

    /// So many above the fact's low end.
    fn amount(&self, fact: usize, amount: i64) -> Expr {
        number(self.spec.facts[fact].ty.ends().0 + amount)
    }

    fn pick(&mut self, options: &[usize]) -> usize {
        options[self.rng.usize(..options.len())]
    }

    fn any_item(&mut self) -> usize {
        self.pick(&self.items.clone())
    }

    fn declare_facts(&mut self, index: usize) {
        let (least, most) = (i64::from(i32::MIN), i64::from(i32::MAX));
        self.spec.targets = [3, 0, 4, 9][index % 4];
        self.spec.candidates = [None, Some(3), Some(2)][index % 3];
        self.spec.cramped_bytes = 8192;
        self.spec.max_steps = if index % 7 == 6 { 5 } else { 32 };
        for _ in 0..5 {
            let width = [3, 4, 4, 30][self.rng.usize(..4)];
            let (low, high) = match self.rng.u8(..12) {
                0 => (least, least + width),
                1 => (most - width, most),
                2 => (1, most),
                3 => (least, most),
                _ => (0, width),
            };
            let is_saturating = self.rng.u8(..10) == 0;
            let item = self.declare(Type::Int(low, high), is_saturating);
            self.items.push(item);
        }
        self.tools = (0..2).map(|_| self.declare(Type::Bool, false)).collect();
        self.skill = self.declare(Type::Int(0, 4), false);
    }

    fn action(&mut self, conditions: Vec<Expr>, effects: Vec<Effect>) {
        let work = number(if self.rng.u8(..12) == 0 { 0 } else { self.rng.i64(2..=9) });
        let cost = match self.rng.u8(..10) {
            0..=1 => binary(binary(work, Mul, number(4)), Div, binary(number(4), Add, read(self.skill))),
            2 => Expr::If([is(self.tools[0], true), number(1), work].into()),
            _ => work,
        };
        let targets = self.spec.targets;
        let has_target = targets > 0 && self.rng.u8(..6) > 0;
        let target = has_target.then(|| Expr::Literal(Type::Enum(targets), self.rng.i64(0..targets as i64)));
        self.spec.actions.push(Rule { parameters: Vec::new(), conditions, effects, cost: Some(cost), target });
    }

    /// Effects that use up one or two of `inputs`.
    fn use_up(&mut self, inputs: &[usize]) -> Vec<Effect> {
        let mut inputs = inputs.to_vec();
        self.rng.shuffle(&mut inputs);
        inputs.truncate(self.rng.usize(1..=2));
        inputs.into_iter().map(|input| gain(input, -self.rng.i64(1..=2))).collect()
    }

    fn add_recipes(&mut self) {
        let (items, tools) = (self.items.clone(), self.tools.clone());
        for (position, &item) in items.iter().enumerate() {
            for alternative in 0..self.rng.usize(1..=2) {
                let mut effects = if position < 2 { Vec::new() } else { self.use_up(&items[..position]) };
                effects.push(gain(item, [1, 1, 2, 3][self.rng.usize(..4)]));
                if position + 1 < items.len() && self.rng.u8(..8) == 0 {
                    effects.push(gain(items[position + 1], 1));
                }
                let needs_tool = alternative > 0 && self.rng.bool() || position > 2 && self.rng.u8(..4) == 0;
                let conditions = Vec::from_iter(needs_tool.then(|| is(self.pick(&tools), true)));
                self.action(conditions, effects);
            }
        }
        for tool in tools {
            let (mut effects, is_guarded) = (self.use_up(&items[..3]), self.rng.u8(..4) > 0);
            effects.push(set(tool, true));
            self.action(Vec::from_iter(is_guarded.then(|| is(tool, false))), effects);
        }
    }

    fn add_piles(&mut self) {
        for _ in 0..2 {
            let (pile, item) = (self.declare(Type::Int(0, 3), false), self.any_item());
            self.action(Vec::new(), vec![gain(pile, -1), gain(item, 1)]);
            if self.rng.u8(..4) > 0 {
                // A load may earn a tool.
                let load = self.rng.i64(1..=2);
                let reward = self.rng.bool().then(|| set(self.tools[1], true));
                self.action(
                    Vec::new(),
                    [gain(item, -load)].into_iter().chain(reward).chain([gain(pile, load)]).collect(),
                );
            }
        }
    }

    /// Actions that take a recipe's product apart, for less than went in, as much, or more, or with something else.
    fn add_salvage(&mut self) {
        let makers: Vec<_> =
            (0..self.spec.actions.len()).filter(|&action| self.spec.actions[action].effects.len() > 1).collect();
        for _ in 0..3 {
            let maker = self.pick(&makers);
            let effects = &self.spec.actions[maker].effects;
            let (input, product) = (effects[0].place.fact, effects[effects.len() - 1].place.fact);
            let back = gain(input, [1, 1, 1, 2][self.rng.usize(..4)]);
            match self.tools.contains(&product) {
                true => self.action(vec![is(product, true)], vec![set(product, false), back]),
                false => {
                    let (taken, other) = ([1, 1, 2, 3][self.rng.usize(..4)], self.any_item());
                    let scrap = (self.rng.u8(..4) == 0 && other != product && other != input).then(|| gain(other, 1));
                    self.action(Vec::new(), [gain(product, -taken), back].into_iter().chain(scrap).collect());
                }
            }
        }
    }

    /// Limits that make it useful to get rid of things.
    fn add_burden(&mut self) {
        let (first, second) = (self.items[self.rng.usize(..2)], self.items[self.rng.usize(2..5)]);
        let held = |fact| binary(read(fact), Sub, self.amount(fact, 0));
        let weight = binary(held(first), Add, binary(held(second), Mul, number(2)));
        let too_many = binary(read(first), Gt, self.amount(first, 1));
        let few = binary(read(second), Lt, self.amount(second, 3));
        let action = self.rng.usize(..2);
        match self.rng.u8(..4) {
            0 => self.spec.never.push(binary(weight, Gt, number(5))),
            1 => self.spec.never.push(binary(too_many, And, is(self.tools[1], true))),
            2 => self.spec.actions[action].conditions.push(binary(weight, Le, number(3))),
            _ => self.spec.actions[action].conditions.push(few),
        }
        self.action(Vec::new(), vec![gain(first, -1)]);
        self.action(Vec::new(), vec![assign(whole(second), self.amount(second, 0))]);
    }

    /// A parcel to fetch and hand over, for a reward.
    fn add_errand(&mut self) {
        let parcel = self.declare(Type::Enum(3), false);
        let stage = |stage| Expr::Literal(Type::Enum(3), stage);
        let (reward, toll) = (self.items[4], self.items[0]);
        self.action(vec![binary(read(parcel), Eq, stage(0))], vec![assign(whole(parcel), stage(1)), gain(toll, -1)]);
        self.action(vec![binary(read(parcel), Eq, stage(1))], vec![assign(whole(parcel), stage(2)), gain(reward, 2)]);
        self.action(vec![binary(read(parcel), Ne, stage(0))], vec![assign(whole(parcel), stage(0))]);
    }

    /// Tiredness, a yield that depends on skill, and a condition with two ways to meet it.
    fn add_oddities(&mut self) {
        let is_saturating = self.rng.bool();
        let energy = self.declare(Type::Int(0, 3), is_saturating);
        self.spec.actions[0].conditions.push(binary(read(energy), Ge, number(1)));
        self.spec.actions[0].effects.push(gain(energy, -1));
        let rest = if self.rng.bool() { gain(energy, 2) } else { assign(whole(energy), number(3)) };
        self.action(Vec::new(), vec![rest]);
        let (item, either) =
            (self.any_item(), binary(is(self.tools[1], true), Or, binary(read(energy), Ge, number(3))));
        self.action(vec![either], vec![change(whole(item), Add, binary(read(self.skill), Div, number(2)))]);
    }

    fn add_goals(&mut self) {
        let (items, tools) = (self.items.clone(), self.tools.clone());
        for position in 1..items.len() {
            let (item, amount) = (items[position], self.rng.i64(1..=3));
            let mut conditions = vec![binary(read(item), Ge, self.amount(item, amount))];
            let other = self.pick(&items[..position]);
            conditions.extend(match self.rng.u8(..6) {
                0 => Some(is(self.pick(&tools), true)),
                1 => Some(binary(read(other), Ge, self.amount(other, 2))),
                2 => Some(binary(read(other), Eq, self.amount(other, 1))),
                3 => Some(binary(is(tools[0], true), Or, binary(read(other), Ge, self.amount(other, 3)))),
                _ => None,
            });
            self.spec.goals.push(Rule { conditions, ..Rule::default() });
        }
    }
}
