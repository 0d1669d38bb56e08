//! Proves that conditions can never be brought about together.
//!
//! It searches a projection, in which a few facts are tracked and the rest may have any value they
//! can ever have. No path there means no path at all. A path there is tried on the whole state,
//! and whatever stops it joins the tracked facts.

use super::rules::{Rule, World};
use super::states::States;
use crate::model::{Bounds, Expr, FactId};
use crate::work::{Spent, Work};
use std::collections::BTreeSet;

/// What storing or looking up a state counts as.
const STATE_STEPS: usize = 8;

/// All that a projection reaches, none of which satisfies the conditions.
pub struct Proof {
    tracked: Vec<FactId>,
    states: States,
}

impl Proof {
    /// Boxes that together cover every reachable state.
    pub fn boxes<'p>(&'p self, world: &'p World) -> impl Iterator<Item = Vec<Bounds>> + 'p {
        (0..self.states.len()).map(|id| self.whole_box(world, id))
    }

    /// One of those furthest from the start.
    pub fn last_box(&self, world: &World) -> Vec<Bounds> {
        self.whole_box(world, self.states.len() - 1)
    }

    fn whole_box(&self, world: &World, id: usize) -> Vec<Bounds> {
        let mut state = world.hull.clone();
        self.load(id, &mut state);
        state
    }

    /// Whether some reachable state may satisfy all the conditions.
    pub fn admits(&self, world: &World, conditions: &[&Expr]) -> bool {
        let mut state = world.hull.clone();
        (0..self.states.len()).any(|id| {
            self.load(id, &mut state);
            may_hold(conditions, &state)
        })
    }

    /// Covers the values that a tracked fact comes to have.
    pub fn values(&self, fact: FactId) -> Option<BTreeSet<i64>> {
        let field = self.states.fields[self.tracked.binary_search(&fact).ok()?];
        Some((0..self.states.len()).map(|id| field.read(self.states.get(id))).collect())
    }

    fn load(&self, id: usize, state: &mut [Bounds]) {
        let words = self.states.get(id);
        for (fact, field) in self.tracked.iter().zip(&self.states.fields) {
            state[*fact] = Bounds::only(field.read(words));
        }
    }
}

pub fn may_hold(conditions: &[&Expr], state: &[Bounds]) -> bool {
    conditions.iter().all(|condition| condition.bounds(state).high != 0)
}

/// Gives nothing where the conditions may be reachable.
pub fn disprove(world: &World, conditions: &[&Expr], work: &mut Work) -> Result<Option<Proof>, Spent> {
    let mut tracked = BTreeSet::new();
    let mut wanted: Vec<_> = conditions.iter().flat_map(|condition| condition.facts()).collect();
    if !may_hold(conditions, &world.hull) {
        let mut states = States::new([]);
        states.intern(&[0]);
        return Ok(Some(Proof { tracked: Vec::new(), states }));
    }
    loop {
        tracked.extend(wanted.into_iter().filter(|&fact| !world.is_free(fact) && world.hull[fact].single().is_none()));
        let ranges = tracked.iter().map(|&fact| world.hull[fact]);
        let mut proof = Proof { states: States::new(ranges), tracked: tracked.iter().copied().collect() };
        let Some(path) = search(world, &mut proof, conditions, work)? else { return Ok(Some(proof)) };
        let is_new =
            |fact: &FactId| !tracked.contains(fact) && !world.is_free(*fact) && world.hull[*fact].single().is_none();
        let Some(obstacle) = first_obstacle(world, &path, conditions, work)? else { return Ok(None) };
        wanted = obstacle.facts().into_iter().filter(is_new).collect();
        if wanted.is_empty() {
            // The path went wrong earlier, in an effect computed from a fact that is not tracked.
            let effects = path.iter().flat_map(|rule| &rule.effects).filter(|(fact, _)| tracked.contains(fact));
            wanted = effects.flat_map(|(_, value)| value.facts()).filter(is_new).collect();
        }
        if wanted.is_empty() {
            return Ok(None);
        }
    }
}

/// The condition that first stops the path on the whole state.
fn first_obstacle<'r>(
    world: &World<'r>,
    path: &[&'r Rule],
    conditions: &[&'r Expr],
    work: &mut Work,
) -> Result<Option<&'r Expr>, Spent> {
    let mut state = world.start.clone();
    for rule in path {
        work.spend(world.weight(rule))?;
        match world.attempt(rule, &mut state) {
            Ok(results) => {
                let lasting = rule.effects.iter().zip(results).filter(|((fact, _), _)| !world.is_free(*fact));
                lasting.for_each(|((fact, _), result)| state[*fact] = result);
            }
            Err(blocker) => return Ok(Some(blocker.expr())),
        }
    }
    Ok(conditions.iter().copied().find(|condition| !may_hold(&[condition], &state)))
}

/// A rule as the projection sees it.
struct Projected<'r> {
    whole: &'r Rule,
    rule: Rule,
    /// For each effect, the position of its fact among those tracked.
    fields: Vec<usize>,
}

fn project<'r>(world: &World<'r>, tracked: &[FactId], work: &mut Work) -> Result<Vec<Projected<'r>>, Spent> {
    let mut field_of = vec![None; world.hull.len()];
    tracked.iter().enumerate().for_each(|(field, &fact)| field_of[fact] = Some(field));
    let (mut projected, mut hull) = (Vec::new(), world.hull.clone());
    for &whole in &world.rules {
        work.spend(1 + whole.effects.len())?;
        if whole.effects.iter().all(|(fact, _)| field_of[*fact].is_none()) {
            continue;
        }
        work.spend(STATE_STEPS + 4 * world.weight(whole))?;
        if world.attempt(whole, &mut hull).is_ok() {
            let conditions = whole.conditions.iter().filter(|condition| reads(&condition.expr, &field_of));
            let effects: Vec<_> = whole.effects.iter().filter(|(fact, _)| field_of[*fact].is_some()).cloned().collect();
            let fields = effects.iter().filter_map(|(fact, _)| field_of[*fact]).collect();
            projected.push(Projected {
                whole,
                rule: Rule::new(whole.owner, conditions.cloned().collect(), effects),
                fields,
            });
        }
    }
    Ok(projected)
}

fn reads(expr: &Expr, field_of: &[Option<usize>]) -> bool {
    match expr {
        Expr::Const(_) => false,
        Expr::Fact(fact) => field_of[*fact].is_some(),
        _ => expr.children().any(|child| reads(child, field_of)),
    }
}

/// Breadth first. Gives a path to the conditions, or leaves all that it reached in `proof`.
fn search<'r>(
    world: &World<'r>,
    proof: &mut Proof,
    conditions: &[&Expr],
    work: &mut Work,
) -> Result<Option<Vec<&'r Rule>>, Spent> {
    work.spend(world.hull.len() / 8)?;
    let rules = project(world, &proof.tracked, work)?;
    let test_steps = proof.tracked.len() + conditions.iter().map(|condition| condition.terms()).sum::<usize>();
    let steps = test_steps + rules.iter().map(|each| world.weight(&each.rule)).sum::<usize>();
    let (mut state, mut words) = (world.hull.clone(), vec![0; proof.states.width]);
    for (fact, field) in proof.tracked.iter().zip(&proof.states.fields) {
        field.write(&mut words, world.start[*fact].low);
    }
    proof.states.intern(&words);
    let mut parents: Vec<Option<(usize, &Rule)>> = vec![None];
    let mut current = 0;
    while current < proof.states.len() {
        work.spend(steps)?;
        proof.load(current, &mut state);
        if may_hold(conditions, &state) {
            let mut path: Vec<_> = std::iter::successors(parents[current], |(parent, _)| parents[*parent]).collect();
            path.reverse();
            return Ok(Some(path.into_iter().map(|(_, rule)| rule).collect()));
        }
        for each in &rules {
            let Ok(results) = world.attempt(&each.rule, &mut state) else { continue };
            words.copy_from_slice(proof.states.get(current));
            branch(&mut proof.states, &mut words, &each.fields, &results, work)?;
            parents.resize(proof.states.len(), Some((current, each.whole)));
        }
        current += 1;
    }
    Ok(None)
}

/// Adds a state for every combination of the values that the effects can give.
fn branch(
    states: &mut States,
    words: &mut [u64],
    fields: &[usize],
    results: &[Bounds],
    work: &mut Work,
) -> Result<(), Spent> {
    let (Some(&field), Some(result)) = (fields.first(), results.first()) else {
        states.intern(words);
        return work.spend(STATE_STEPS + words.len());
    };
    for value in result.low..=result.high {
        states.fields[field].write(words, value);
        branch(states, words, &fields[1..], &results[1..], work)?;
    }
    work.spend(2)
}
