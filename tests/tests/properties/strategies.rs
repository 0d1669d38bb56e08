//! Draws starts and queries for a domain.

use fastrand::Rng;
use goap_corpus::{Aim, Question, Reference, Relation, State, Type, World};
use proptest::collection::vec;
use proptest::prelude::*;

/// Which parts of a query vary.
#[derive(Clone, Copy, Default)]
pub struct Mix {
    pub goal_sets: bool,
    pub conditions: bool,
    pub bans: bool,
    pub surcharges: bool,
    pub travel: bool,
}

impl Mix {
    pub const EVERYTHING: Self = Self { goal_sets: true, conditions: true, bans: true, surcharges: true, travel: true };

    pub fn questions(self, reference: &'static Reference) -> impl Strategy<Value = Question> {
        let (actions, sites) =
            (reference.actions.len(), reference.spec.targets * reference.spec.candidates.unwrap_or(1));
        let most = |varies: bool| if varies { 1 + actions / 3 } else { 0 };
        let banned = sometimes(vec(0..actions, 0..=most(self.bans)));
        let added = sometimes(vec((0..actions, price()), 0..=2 * most(self.surcharges)));
        let rows = if self.travel { sites + 1 } else { 0 };
        let travel = sometimes(vec(vec(price(), sites), rows).prop_map(without_short_cuts));
        (starts(reference), self.aims(reference), banned, added, travel).prop_map(
            |(start, aim, banned, added, travel)| {
                let world = (!added.is_empty() || !travel.is_empty()).then_some(World { added, travel });
                Question { start, aim, banned, world }
            },
        )
    }

    fn aims(self, reference: &'static Reference) -> impl Strategy<Value = Aim> {
        let goal = 0..reference.goals.len();
        let conditions = vec(any::<u64>().prop_map(|seed| condition(reference, seed)), 0..=3);
        prop_oneof![
            2 => goal.clone().prop_map(Aim::Goal),
            2 * u32::from(self.goal_sets) => vec(goal, 0..=3).prop_map(Aim::CheapestOf),
            2 * u32::from(self.conditions) => conditions.prop_map(Aim::Conditions),
        ]
    }
}

pub fn starts(reference: &'static Reference) -> impl Strategy<Value = State> {
    any::<u64>().no_shrink().prop_map(|seed| reference.spec.any_state(&mut Rng::with_seed(seed)))
}

fn sometimes<T: Clone + std::fmt::Debug>(list: impl Strategy<Value = Vec<T>>) -> impl Strategy<Value = Vec<T>> {
    proptest::option::weighted(0.75, list).prop_map(Option::unwrap_or_default)
}

fn price() -> impl Strategy<Value = Option<u32>> {
    let price = prop_oneof![20 => 0..6u32, 4 => 0..200u32, 1 => u32::MAX - 3..];
    proptest::option::weighted(0.85, price)
}

/// Lowers each journey to its cheapest detour, as the planner's promise requires.
fn without_short_cuts(mut travel: Vec<Vec<Option<u32>>>) -> Vec<Vec<Option<u32>>> {
    for via in 0..travel.len().saturating_sub(1) {
        let onward = travel[via].clone();
        for row in &mut travel {
            let Some(there) = row[via] else { continue };
            for (direct, onward) in row.iter_mut().zip(&onward) {
                *direct = direct.iter().copied().chain(onward.map(|rest| there.saturating_add(rest))).min();
            }
        }
    }
    travel
}

/// Mostly on a fact that some action changes.
fn condition(reference: &Reference, seed: u64) -> (usize, Relation, i64) {
    let (spec, mut rng) = (&reference.spec, Rng::with_seed(seed));
    let changed = spec.actions[rng.usize(..spec.actions.len())].effects[0].place.fact;
    let fact = &spec.facts[if rng.u8(..8) == 0 { rng.usize(..spec.facts.len()) } else { changed }];
    let relations = [Relation::Equals, Relation::Equals, Relation::Differs, Relation::AtLeast, Relation::AtMost];
    let relation = relations[rng.usize(..if let Type::Int(..) = fact.ty { 5 } else { 3 })];
    (rng.usize(fact.slots.clone()), relation, fact.ty.landmark(&mut rng))
}
