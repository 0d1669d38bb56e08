//! A domain as it is being drawn. It takes only rules that some state shows to make sense, since
//! the compiler rightly rejects the others.

use super::{Effect, Expr, Fact, Rule, Spec, State, Type};
use fastrand::Rng;

/// How many states are searched for a witness.
const WITNESSES: usize = 160;

/// The scale of a domain's costs, which decides how wide its table entries are.
#[derive(Clone, Copy)]
pub enum Prices {
    Small,
    OftenFree,
    /// Up to this much, so that sums pass a byte, two bytes or a `u32`.
    UpTo(i64),
}

const PRICES: [Prices; 8] = {
    use Prices::{OftenFree, Small, UpTo};
    const HUGE: Prices = UpTo(u32::MAX as i64);
    [Small, HUGE, OftenFree, HUGE, Small, UpTo(30_000), OftenFree, UpTo(100)]
};

pub struct Draft {
    /// Its place in the corpus.
    pub index: usize,
    pub rng: Rng,
    pub spec: Spec,
    pub prices: Prices,
    /// The parameters of the rule being drawn.
    pub parameters: Vec<Type>,
    /// Facts that effects may change.
    pub fluents: Vec<usize>,
    /// Facts that conditions may read. The others only take up room.
    pub visible: Vec<usize>,
    witnesses: Vec<State>,
}

impl Draft {
    pub fn new(seed: u64, index: usize) -> Self {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index as u64);
        let spec = Spec {
            targets: [0, 0, 2, 3, 4][rng.usize(..5)],
            candidates: (index % 3 == 1).then_some(2),
            max_steps: [2, 3, 5, 32, 32, 32, 32, 32][rng.usize(..8)],
            cramped_bytes: [6, 16, 40, 100, 250][rng.usize(..5)],
            ..Spec::default()
        };
        let prices = PRICES[index % PRICES.len()];
        Self { index, rng, spec, prices, parameters: vec![], fluents: vec![], visible: vec![], witnesses: vec![] }
    }

    pub fn finish(mut self, is_tunable: bool) -> Spec {
        self.spec.defaults = self.spec.any_state(&mut self.rng);
        if is_tunable {
            let headroom = !matches!(self.prices, Prices::UpTo(most) if most > i32::MAX.into());
            self.spec.make_tunable(headroom, &mut self.rng);
        }
        self.spec
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    /// A fact that nothing reads or changes yet.
    pub fn declare(&mut self, ty: Type, length: Option<usize>) -> usize {
        let first = self.spec.facts.last().map_or(0, |fact| fact.slots.end);
        let saturating = matches!(ty, Type::Int(..)) && self.one_in(2);
        self.spec.facts.push(Fact { ty, length, saturating, slots: first..first + length.unwrap_or(1) });
        self.witnesses.clear();
        self.spec.facts.len() - 1
    }

    /// A fact that random rules read, but never change.
    pub fn fixed(&mut self, ty: Type) -> usize {
        let fact = self.declare(ty, None);
        self.visible.push(fact);
        fact
    }

    /// A fact that random rules read and change.
    pub fn fluent(&mut self, ty: Type, length: Option<usize>) -> usize {
        let fact = self.declare(ty, length);
        self.visible.push(fact);
        self.fluents.push(fact);
        fact
    }

    fn is_witnessed(&mut self, shows: impl Fn(&Spec, &State) -> bool) -> bool {
        if self.witnesses.is_empty() {
            self.witnesses = (0..WITNESSES).map(|_| self.spec.any_state(&mut self.rng)).collect();
        }
        self.witnesses.iter().any(|state| shows(&self.spec, state))
    }

    /// Whether `condition` is true in some states and false in others.
    pub fn varies(&mut self, condition: &Expr) -> bool {
        let choices = Rule { parameters: self.parameters.clone(), ..Rule::default() }.arguments();
        [0, 1].into_iter().all(|truth| {
            self.is_witnessed(|spec, state| {
                choices.iter().any(|each| spec.scope(state, each).value(condition) == truth)
            })
        })
    }

    /// Adds the action, with a cost and perhaps a target, if it can change some state.
    pub fn action(&mut self, mut rule: Rule) -> bool {
        rule.cost = rule.cost.or_else(|| (!self.one_in(6)).then(|| self.price()));
        if self.spec.targets > 0 && !self.one_in(3) {
            let ty = Type::Enum(self.spec.targets);
            let parameter = self.parameters.iter().position(|&each| each == ty).map(Expr::Parameter);
            rule.target = parameter.or_else(|| Some(self.literal(ty)));
        }
        rule.parameters = std::mem::take(&mut self.parameters);
        let choices = rule.arguments();
        let acts = self.is_witnessed(|spec, state| {
            choices.iter().any(|each| spec.scope(state, each).run(&rule).is_some_and(|(next, _)| next != *state))
        });
        let is_sensible = acts && rule.effects.iter().all(|effect| self.can_fit(effect, &choices));
        self.spec.actions.extend(is_sensible.then_some(rule));
        is_sensible
    }

    /// The compiler rejects a constant that never fits, even where the fact saturates.
    fn can_fit(&mut self, effect: &Effect, choices: &[Vec<i64>]) -> bool {
        let (low, high) = self.spec.facts[effect.place.fact].ty.ends();
        effect.change.is_some()
            || self.is_witnessed(|spec, state| {
                choices.iter().any(|each| (low..=high).contains(&spec.scope(state, each).value(&effect.value)))
            })
    }

    /// Adds the goal if, whatever its parameters, some permitted state meets it.
    pub fn goal(&mut self, conditions: Vec<Expr>) -> bool {
        let rule = Rule { parameters: std::mem::take(&mut self.parameters), conditions, ..Rule::default() };
        let can_hold = rule.arguments().iter().all(|arguments| {
            self.is_witnessed(|spec, state| spec.scope(state, arguments).meets(&rule) && !spec.forbids(state))
        });
        self.spec.goals.extend(can_hold.then_some(rule));
        can_hold
    }

    /// Draws until `attempt` has succeeded `count` times.
    pub fn repeat(&mut self, count: usize, mut attempt: impl FnMut(&mut Self) -> bool) {
        let successes = (0..200 * count).filter(|_| attempt(self)).take(count).count();
        assert_eq!(successes, count, "this shape of domain leaves too few sensible rules");
    }
}
