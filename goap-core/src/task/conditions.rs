//! A rule's conditions as levels of resources, as far as they are linear, and as tests where they are not.

use super::known::{admits, formula};
use super::linear::{Atom, Linear, LinearRoom};
use super::model::Test;
use super::{Request, Want, fitted};
use crate::__private::source::{Kind, Operator};
use crate::formula::Formula;
use crate::memory::{List, records, room};
use goap_shared::Bounds;
use goap_shared::structure::{Fact, Limit, RISE, ROOM, Rule, Span, effect};

records! {
    /// A weighted sum of stored values. Its level is how far it stands above its least value.
    pub struct Sum {
        pub least: i64,
        /// In [`Conditions::addends`].
        pub addends: Span,
    }

    pub struct Addend {
        pub weight: i64,
        pub fact: u32,
    }

    /// The conditions of one rule.
    pub struct Clause {
        /// In [`Conditions::levels`].
        pub levels: Span,
        /// In the task's tests.
        pub tests: Span,
    }
}

room! {
    pub struct Conditions in ConditionsRoom {
        values {
            /// How often rules may touch the sums so far.
            sum_links: u32,
        }
        lists {
            /// Of the domain's resources, whose first numbers are left for the sums.
            pub levels: [Want; Levels],
            /// They last for the whole query, so that one can be enforced.
            pub sums: [Sum; Sums],
            pub addends: [Addend; Terms],
        }
        parts {
            pub linear: Linear in LinearRoom,
        }
    }
}

/// What is left of a condition once its levels are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rest {
    Nothing,
    /// The levels are needed, but not enough.
    Test,
    /// It cannot hold during this query.
    Impossible,
}

impl Rest {
    fn of(truth: Bounds) -> Self {
        truth.single().map_or(Self::Test, |truth| if truth != 0 { Self::Nothing } else { Self::Impossible })
    }
}

/// The domain's number for one of a fact's resources.
pub fn resource_of(request: &Request<'_>, fact: &Fact, side: u32) -> u32 {
    request.structure.lists.row(fact.resources.start.wrapping_add(side))
}

impl Conditions<'_> {
    pub fn forget_sums(&mut self) {
        *self.sum_links = 0;
        self.sums.clear();
        self.addends.clear();
    }

    /// `None` if the rule can never apply during this query.
    pub fn of(&mut self, request: &Request<'_>, rule: &Rule, tests: &mut List<'_, Test>) -> Option<Clause> {
        let (first_level, first_test) = (self.levels.count(), tests.count());
        let limits = rule.limits.numbers().map(|row| Test { row, is_limit: true });
        for test in limits.chain(rule.tests.numbers().map(|row| Test { row, is_limit: false })) {
            let rest = match test.is_limit {
                true => self.limit(request, &request.structure.limits.row(test.row)),
                false => self.condition(request, rule, formula(request.structure, test.row), true),
            };
            match rest {
                Rest::Nothing => {}
                Rest::Test => _ = tests.push(test),
                Rest::Impossible => {
                    self.levels.truncate(first_level);
                    tests.truncate(first_test);
                    return None;
                }
            }
        }
        Some(Clause { levels: self.levels.since(first_level), tests: tests.since(first_test) })
    }

    pub fn limit(&mut self, request: &Request<'_>, limit: &Limit) -> Rest {
        let fact = request.fact(limit.fact);
        if request.is_constant(&fact) {
            return Rest::of(Bounds::only(admits(limit, request.stored(&fact)).into()));
        }
        let (low, high) = (i64::from(limit.low), i64::from(limit.high));
        // What lies outside one end of a range is a range too.
        match limit.is_outside {
            false => self.within(request, &fact, low, high),
            true if low == 0 => self.within(request, &fact, high + 1, i64::MAX),
            true if limit.high >= fact.top => self.within(request, &fact, 0, low - 1),
            true => Rest::Test,
        }
    }

    /// The fact's stored value must lie between these.
    fn within(&mut self, request: &Request<'_>, fact: &Fact, low: i64, high: i64) -> Rest {
        let (low, high) = (low.max(0), high.min(fact.top.into()));
        if low > high {
            return Rest::Impossible;
        }
        let room = fact.top.wrapping_sub(high as u32);
        let mut require = |side, level: u32| {
            if level > 0 {
                self.levels.push(Want { resource: resource_of(request, fact, side), level });
            }
        };
        if !fact.has_variants {
            require(RISE, low as u32);
            require(ROOM, room);
        } else if low == high {
            require(low as u32, 1);
        } else if low > 0 || room > 0 {
            return Rest::Test;
        }
        Rest::Nothing
    }

    /// `formula` must have this `truth`.
    fn condition(&mut self, request: &Request<'_>, rule: &Rule, formula: Formula, truth: bool) -> Rest {
        let rest_of = |part| Rest::of(if truth { request.bounds(part) } else { request.bounds(part).negated() });
        match (formula.kind(), truth) {
            (Kind::Not, _) => self.condition(request, rule, formula.operand(0), !truth),
            (Kind::Fact(fact), _) => self
                .limit(request, &Limit { fact: fact as u32, low: truth.into(), high: truth.into(), is_outside: false }),
            (Kind::All, true) | (Kind::Any, false) => {
                formula.operands().map(|part| self.condition(request, rule, part, truth)).max().unwrap_or(Rest::Nothing)
            }
            (Kind::All | Kind::Any, _) => {
                let mut possible = formula.operands().filter(|&part| rest_of(part) != Rest::Impossible);
                match (possible.next(), possible.next()) {
                    (Some(only), None) => self.condition(request, rule, only, truth),
                    _ => rest_of(formula),
                }
            }
            (Kind::Select, _) => {
                let mut options = formula.options(request.bounds(formula.operand(0)));
                match (options.next(), options.next()) {
                    (Some(only), None) => self.condition(request, rule, only, truth),
                    _ => rest_of(formula),
                }
            }
            (Kind::Binary(operator), _) => {
                let sides = [formula.operand(0), formula.operand(1)];
                self.comparison(request, rule, operator, sides, truth).unwrap_or_else(|| rest_of(formula))
            }
            _ => rest_of(formula),
        }
    }

    /// `None` if it says nothing linear.
    fn comparison(
        &mut self,
        request: &Request<'_>,
        rule: &Rule,
        operator: Operator,
        sides: [Formula; 2],
        truth: bool,
    ) -> Option<Rest> {
        let [left, right] = sides;
        let mut exceeds = |greater, lesser, by: i64| {
            self.linear.difference(request, greater, lesser)?;
            *self.linear.constant = self.linear.constant.checked_sub(by)?;
            self.is_not_negative(request, rule)
        };
        match (operator, truth) {
            (Operator::Ge, true) | (Operator::Lt, false) => exceeds(left, right, 0),
            (Operator::Gt, true) | (Operator::Le, false) => exceeds(left, right, 1),
            (Operator::Le, true) | (Operator::Gt, false) => exceeds(right, left, 0),
            (Operator::Lt, true) | (Operator::Ge, false) => exceeds(right, left, 1),
            (Operator::Eq, true) | (Operator::Ne, false) => self.equality(request, left, right).or_else(|| {
                let one_way = self.comparison(request, rule, Operator::Ge, sides, true)?;
                Some(one_way.max(self.comparison(request, rule, Operator::Le, sides, true)?))
            }),
            _ => None,
        }
    }

    /// Of one fact and a constant, which for an enum is no pair of levels.
    fn equality(&mut self, request: &Request<'_>, left: Formula, right: Formula) -> Option<Rest> {
        self.linear.difference(request, left, right)?;
        let &[atom @ Atom { weight: 1 | -1, .. }] = self.linear.atoms.all() else { return None };
        let fact = request.fact(atom.fact(request)?);
        let stored = self.linear.constant.checked_mul(-atom.weight)?.checked_sub(fact.low.into())?;
        Some(self.within(request, &fact, stored, stored))
    }

    /// The linear form must be zero or more.
    fn is_not_negative(&mut self, request: &Request<'_>, rule: &Rule) -> Option<Rest> {
        let rest = self.loosen(request, rule)?;
        let mut constant = *self.linear.constant;
        for atom in self.linear.atoms.all() {
            constant = constant.checked_add(atom.weight.checked_mul(request.fact(atom.fact(request)?).low.into())?)?;
        }
        let levels = match *self.linear.atoms.all() {
            [] => Rest::of(Bounds::only((constant >= 0).into())),
            [atom] => {
                let (fact, bound) =
                    (request.fact(atom.fact(request)?), constant.checked_div_euclid(atom.weight.checked_abs()?)?);
                match atom.weight > 0 {
                    true => self.within(request, &fact, bound.checked_neg()?, i64::MAX),
                    false => self.within(request, &fact, 0, bound),
                }
            }
            _ => self.sum_at_least(request, constant.checked_neg()?)?,
        };
        Some(rest.max(levels))
    }

    /// Takes the atoms that can be no part of a sum at their greatest, which leaves a weaker condition.
    ///
    /// Where the rule gives one of the facts a computed value, as in paying a price that trades move, the
    /// condition is about that fact. A sum for each price would tell no more, and every trade would touch them all.
    fn loosen(&mut self, request: &Request<'_>, rule: &Rule) -> Option<Rest> {
        let effects = request.structure.effects.rows(rule.effects);
        let computed = effects.filter(|each| matches!(each.kind, effect::SHIFT | effect::ASSIGN)).map(|each| each.fact);
        let atoms = self.linear.atoms.all();
        let mut facts = atoms.iter().filter_map(|atom| atom.fact(request));
        let subject = facts.find(|&fact| atoms.len() > 1 && computed.clone().any(|other| other == fact));
        let (count, mut constant) = (atoms.len(), Some(*self.linear.constant));
        self.linear.atoms.retain(|atom| {
            let is_kept = atom.fact(request).is_some_and(|fact| {
                subject.is_none_or(|subject| subject == fact) && (count == 1 || !request.fact(fact).has_variants)
            });
            if !is_kept {
                let most = Some(atom.bounds(request).high).filter(|&most| most < i64::MAX);
                constant = constant.zip(most).and_then(|(constant, most)| constant.checked_add(most));
            }
            is_kept
        });
        *self.linear.constant = constant?;
        Some(if self.linear.atoms.count() as usize == count { Rest::Nothing } else { Rest::Test })
    }

    /// The atoms, which are all facts, must add up to `bound` or more as they are stored.
    fn sum_at_least(&mut self, request: &Request<'_>, bound: i64) -> Option<Rest> {
        let (mut range, mut writers) = (Bounds::only(0), 0usize);
        for atom in self.linear.atoms.all() {
            // A journey would have to count the sum again.
            let fact = request.fact(atom.fact(request).filter(|&fact| !request.is_travelled(fact))?);
            let term = Bounds::new(0, fact.top.into()).combine(Operator::Mul, Bounds::only(atom.weight));
            (range, writers) = (range.combine(Operator::Add, term), writers.saturating_add(fact.writers.range().len()));
        }
        if bound <= range.low || bound > range.high {
            return Some(if bound > range.high { Rest::Impossible } else { Rest::Nothing });
        }
        i32::try_from(range.count()).ok()?;
        let links = fitted(writers.min(request.structure.rules.count()));
        let resource = self.known_sum(request).or_else(|| self.new_sum(request, range.low, links))?;
        self.levels.push(Want { resource, level: bound.abs_diff(range.low) as u32 });
        Some(Rest::Nothing)
    }

    /// Whether `want` is of a sum that stays too low wherever `levels` are met.
    pub fn rule_out(&self, request: &Request<'_>, levels: Span, want: Want) -> bool {
        if want.resource >= request.structure.sums {
            return false;
        }
        let sum = self.sums[want.resource];
        let most = self.addends.span(sum.addends).iter().fold(0i64, |most, addend| {
            let fact = request.fact(addend.fact);
            let required = |side| {
                let own =
                    self.levels.span(levels).iter().filter(|each| each.resource == resource_of(request, &fact, side));
                own.map(|each| each.level).max().unwrap_or(0)
            };
            let best = if addend.weight > 0 { fact.top.saturating_sub(required(ROOM)) } else { required(RISE) };
            most.saturating_add(addend.weight.saturating_mul(best.into()))
        });
        most.saturating_sub(sum.least) < want.level.into()
    }

    fn known_sum(&self, request: &Request<'_>) -> Option<u32> {
        let atoms = self.linear.atoms.all();
        let is_same =
            |(addend, atom): (&Addend, &Atom)| addend.weight == atom.weight && Some(addend.fact) == atom.fact(request);
        (0..self.sums.count()).find(|&sum| {
            let addends = self.addends.span(self.sums[sum].addends);
            addends.len() == atoms.len() && addends.iter().zip(atoms).all(is_same)
        })
    }

    /// `None` if there is no room for it.
    fn new_sum(&mut self, request: &Request<'_>, least: i64, links: u32) -> Option<u32> {
        let links = self.sum_links.saturating_add(links);
        if self.sums.room() == 0
            || self.addends.room() < self.linear.atoms.count()
            || links > request.structure.sum_links
        {
            return None;
        }
        *self.sum_links = links;
        let first = self.addends.count();
        for atom in self.linear.atoms.all() {
            self.addends.push(Addend { weight: atom.weight, fact: atom.fact(request)? });
        }
        Some(self.sums.push(Sum { least, addends: self.addends.since(first) }))
    }
}

impl Test {
    /// The resources of which more can make it hold, in the structure's lists.
    pub(super) fn helpers(self, structure: &goap_shared::structure::Structure) -> Span {
        match self.is_limit {
            true => structure.facts.row(structure.limits.row(self.row).fact).resources,
            false => structure.formulas.row(self.row).rises_with,
        }
    }

    pub(super) fn holds_at_start(self, request: &Request<'_>) -> bool {
        if !self.is_limit {
            return request.at_start(formula(request.structure, self.row)) != 0;
        }
        let limit = request.structure.limits.row(self.row);
        admits(&limit, request.stored(&request.fact(limit.fact)))
    }
}
